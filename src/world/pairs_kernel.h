// The walk that finds pairs, compiled once for each kind of Lanes like that of a beam.
//
// Each lowest node of the moving tree is a group. It is paired with itself, with all that comes after it in
// its own tree, and with the static tree. So static shapes cost nothing unless a moving one is near.
#ifndef OBB_PAIRS_KERNEL_H
#define OBB_PAIRS_KERNEL_H

// Lanes of a node that have yet to be looked into.
typedef struct Branch {
  const Node *node;
  unsigned lanes;
  int level;
} Branch;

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

// Where a group starts looking: in itself, to the right of each of its ancestors, and at the static root.
KERNEL Branch *starting_branches(const Forest *forest, int group, Bounds bounds, Branch *top,
                                 int dimensions) {
  const Tree *fixed = &forest->trees[1];
  if (fixed->height) {
    const Node *root = node_at(forest, fixed->root, dimensions);
    *top = (Branch){root, lanes_overlapping(root, bounds, dimensions), fixed->height};
    top += top->lanes != 0;
  }
  int level = 2;
  for (int place = forest->links[group].place; place != NOWHERE; place = forest->links[place / LANES].place) {
    const Node *node = node_at(forest, place / LANES, dimensions);
    *top = (Branch){node, lanes_overlapping(node, bounds, dimensions) & lanes_after(place % LANES), level++};
    top += top->lanes != 0;
  }
  *top = (Branch){node_at(forest, group, dimensions), forest->links[group].lanes, 1};
  return top + 1;
}

KERNEL bool pair_group(const Forest *forest, int index, Batch *batch, int dimensions) {
  const Node *group = node_at(forest, index, dimensions);
  Bounds bounds = obb_node_bounds(forest, index);
  Branch stack[2 * MAX_HEIGHT + 2], *top = starting_branches(forest, index, bounds, stack, dimensions);
  while (top > stack) {
    Branch branch = top[-1];
    int lane = first_bit(branch.lanes);
    top[-1].lanes &= branch.lanes - 1;
    top -= top[-1].lanes == 0;
    unsigned near = lanes_overlapping(group, lane_bounds(branch.node, lane, dimensions), dimensions);
    if (branch.node == group) near &= lanes_after(lane);
    if (near == 0) continue;
    if (branch.level == 1) {
      if (!emit(batch, branch.node->children[lane].member, group, near, dimensions)) return false;
      continue;
    }
    const Node *child = node_at(forest, branch.node->children[lane].node, dimensions);
    *top = (Branch){child, lanes_overlapping(child, bounds, dimensions), branch.level - 1};
    top += top->lanes != 0;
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
