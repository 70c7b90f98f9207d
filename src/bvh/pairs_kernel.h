// The pair traversal, compiled once for each instruction set as cast_kernel.h is.
//
// Each level-1 node of the tree is a group of up to eight leaves, which are tested together. A group is
// paired with itself, with everything to its right in its own tree, and with the other tree. So the other
// tree costs nothing where no group is near.
#ifndef OBB_BVH_PAIRS_KERNEL_H
#define OBB_BVH_PAIRS_KERNEL_H

// The lanes of a node that have yet to be visited.
typedef struct Branch {
  int node, level; // of an ancestor of the group, any level above 1
  unsigned lanes;
} Branch;

typedef struct Group {
  const NodePool *pool;
  int node;
  AABB box;
} Group;

KERNEL unsigned overlaps_along(const Node *node, const AABB *box, int axis) {
  return lanes_at_most(lanes_load(node->bounds[2 * axis]), lanes_splat(box->high[axis])) &
         lanes_at_most(lanes_splat(box->low[axis]), lanes_load(node->bounds[2 * axis + 1]));
}

KERNEL unsigned lanes_overlapping(const Node *node, AABB box, int dimensions) {
  unsigned lanes = overlaps_along(node, &box, 0) & overlaps_along(node, &box, 1);
  return dimensions == 3 ? lanes & overlaps_along(node, &box, 2) : lanes;
}

KERNEL unsigned lanes_after(int lane) { return ALL_LANES & ~1U << lane; }

// Pairs a leaf with some lanes of a group. Returns false to stop.
KERNEL bool emit(PairBatch *batch, Leaf leaf, const Node *group, unsigned lanes, int dimensions) {
  prefetch_leaf(leaf, dimensions);
  for (; lanes; lanes &= lanes - 1) {
    Leaf other = group->children[first_bit(lanes)].leaf;
    prefetch_leaf(other, dimensions);
    batch->pairs[batch->count][0] = leaf;
    batch->pairs[batch->count++][1] = other;
  }
  return batch->count < PAIR_BATCH_SIZE || batch->flush(batch);
}

// Pushes those of `lanes` that overlap the group, if any do. Returns the new top.
KERNEL Branch *push_branch(Branch *top, const Group *group, int node, int level, unsigned lanes,
                           int dimensions) {
  AABB box = aabb_for_node(group->pool, group->box, group->node, node);
  *top = (Branch){node, level,
                  lanes & lanes_overlapping(node_at(group->pool, node, dimensions), box, dimensions)};
  return top + (top->lanes != 0);
}

// Where a group starts looking: at the other root, to the right of each of its ancestors, and in itself.
KERNEL Branch *starting_branches(Branch *top, const Group *group, const BVH *other, int dimensions) {
  const NodeInfo *infos = group->pool->infos;
  if (other->height) top = push_branch(top, group, other->root, other->height, ALL_LANES, dimensions);
  for (int lane_id = infos[group->node].lane_id; lane_id != NO_INDEX;
       lane_id = infos[lane_id / LANES].lane_id)
    top = push_branch(top, group, lane_id / LANES, 2, lanes_after(lane_id % LANES), dimensions);
  *top = (Branch){group->node, 1, infos[group->node].used_lanes};
  return top + 1;
}

KERNEL bool pair_group(const NodePool *pool, int index, const BVH *other, PairBatch *batch, int dimensions) {
  Group group = {pool, index, obb_node_aabb(pool, index)};
  const Node *own = node_at(pool, index, dimensions);
  Branch stack[2 * MAX_HEIGHT + 2], *top = starting_branches(stack, &group, other, dimensions);
  while (top > stack) {
    Branch branch = top[-1];
    const Node *node = node_at(pool, branch.node, dimensions);
    int lane = first_bit(branch.lanes);
    top[-1].lanes &= branch.lanes - 1;
    top -= top[-1].lanes == 0;
    unsigned near = lanes_overlapping(
        own, aabb_for_node(pool, lane_aabb(node, lane, dimensions), branch.node, index), dimensions);
    if (node == own) near &= lanes_after(lane);
    if (near == 0) continue;
    Child child = node->children[lane];
    if (branch.level > 1) {
      top = push_branch(top, &group, child.node, child.level, ALL_LANES, dimensions);
    } else if (!emit(batch, child.leaf, own, near, dimensions)) {
      return false;
    }
  }
  return true;
}

KERNEL void find_pairs_in(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch,
                          int dimensions) {
  Child stack[MAX_HEIGHT * LANES] = {root_of(tree)};
  for (int count = tree->height > 0; count > 0;) {
    Child top = stack[--count];
    if (top.level == 1 && !pair_group(pool, top.node, other, batch, dimensions)) return;
    for (unsigned lanes = top.level > 1 ? pool->infos[top.node].used_lanes : 0; lanes; lanes &= lanes - 1) {
      stack[count] = node_at(pool, top.node, dimensions)->children[first_bit(lanes)];
      prefetch_node(pool, stack[count++].node, dimensions);
    }
  }
  batch->flush(batch);
}

KERNEL void find_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  if (pool->dimensions == 2) {
    find_pairs_in(pool, tree, other, batch, 2);
  } else {
    find_pairs_in(pool, tree, other, batch, 3);
  }
}

#endif
