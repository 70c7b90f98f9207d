// The walk that finds pairs, compiled once for each kind of Lanes like that of a beam.
//
// Each lowest node of the moving tree is a group. It is paired with itself, with all that comes after it in
// its own tree, and with the static tree. So static shapes cost nothing unless a moving one is near.
#ifndef OBB_PAIRS_KERNEL_H
#define OBB_PAIRS_KERNEL_H

// Lanes of a node that have yet to be looked into.
typedef struct Branch {
  int node, level;
  unsigned lanes;
} Branch;

typedef struct Group {
  const Forest *forest;
  int node;
  Bounds bounds;
} Group;

KERNEL unsigned overlaps_along(const Node *node, const Bounds *bounds, int axis) {
  return lanes_at_most(lanes_load(node->sides[2 * axis]), lanes_splat(bounds->high[axis])) &
         lanes_at_most(lanes_splat(bounds->low[axis]), lanes_load(node->sides[2 * axis + 1]));
}

KERNEL unsigned lanes_overlapping(const Node *node, Bounds bounds, int dimensions) {
  unsigned lanes = overlaps_along(node, &bounds, 0) & overlaps_along(node, &bounds, 1);
  return dimensions == 3 ? lanes & overlaps_along(node, &bounds, 2) : lanes;
}

KERNEL unsigned lanes_after(int lane) { return ALL_LANES & ~1U << lane; }

// Pairs a shape with some lanes of a group. Says whether to go on.
KERNEL bool emit(Batch *batch, Member *member, const Node *group, unsigned lanes, int dimensions) {
  prefetch_member(member, dimensions);
  for (; lanes; lanes &= lanes - 1) {
    Member *other = group->children[first_bit(lanes)].member;
    prefetch_member(other, dimensions);
    batch->pairs[batch->count][0] = member;
    batch->pairs[batch->count++][1] = other;
  }
  return batch->count < BATCH_SIZE || batch->take(batch);
}

// Adds those of some lanes of a node that overlap the group, if any do. Returns the new top.
KERNEL Branch *push_branch(Branch *top, const Group *group, int node, int level, unsigned lanes,
                           int dimensions) {
  Bounds bounds = bounds_for(group->forest, group->bounds, group->node, node);
  *top = (Branch){node, level,
                  lanes & lanes_overlapping(node_at(group->forest, node, dimensions), bounds, dimensions)};
  return top + (top->lanes != 0);
}

// Where a group starts looking: at the static root, to the right of each of its ancestors, and in itself.
KERNEL Branch *starting_branches(Branch *top, const Group *group, int dimensions) {
  const Link *links = group->forest->links;
  const Tree *fixed = &group->forest->trees[1];
  if (fixed->height) top = push_branch(top, group, fixed->root, fixed->height, ALL_LANES, dimensions);
  for (int place = links[group->node].place, level = 2; place != NOWHERE; place = links[place / LANES].place)
    top = push_branch(top, group, place / LANES, level++, lanes_after(place % LANES), dimensions);
  *top = (Branch){group->node, 1, links[group->node].lanes};
  return top + 1;
}

KERNEL bool pair_group(const Forest *forest, int index, Batch *batch, int dimensions) {
  Group group = {forest, index, obb_node_bounds(forest, index)};
  const Node *own = node_at(forest, index, dimensions);
  Branch stack[2 * MAX_HEIGHT + 2], *top = starting_branches(stack, &group, dimensions);
  while (top > stack) {
    Branch branch = top[-1];
    const Node *node = node_at(forest, branch.node, dimensions);
    int lane = first_bit(branch.lanes);
    top[-1].lanes &= branch.lanes - 1;
    top -= top[-1].lanes == 0;
    unsigned near = lanes_overlapping(
        own, bounds_for(forest, lane_bounds(node, lane, dimensions), branch.node, index), dimensions);
    if (node == own) near &= lanes_after(lane);
    if (near == 0) continue;
    if (branch.level > 1) {
      top = push_branch(top, &group, (int)node->children[lane].node, branch.level - 1, ALL_LANES, dimensions);
    } else if (!emit(batch, node->children[lane].member, own, near, dimensions)) {
      return false;
    }
  }
  return true;
}

KERNEL void walk_pairs_in(const Forest *forest, Batch *batch, int dimensions) {
  const Tree *moving = &forest->trees[0];
  int nodes[MAX_HEIGHT * LANES] = {moving->root}, levels[MAX_HEIGHT * LANES] = {moving->height};
  for (int count = moving->height > 0; count > 0;) {
    count--;
    int node = nodes[count], level = levels[count];
    if (level == 1 && !pair_group(forest, node, batch, dimensions)) return;
    for (unsigned lanes = level > 1 ? forest->links[node].lanes : 0; lanes; lanes &= lanes - 1) {
      nodes[count] = (int)node_at(forest, node, dimensions)->children[first_bit(lanes)].node;
      prefetch_node(forest, nodes[count], dimensions);
      levels[count++] = level - 1;
    }
  }
  batch->take(batch);
}

KERNEL void walk_pairs(const Forest *forest, Batch *batch) {
  if (forest->dimensions == 2) {
    walk_pairs_in(forest, batch, 2);
  } else {
    walk_pairs_in(forest, batch, 3);
  }
}

#endif
