// The pair traversal, compiled once for each instruction set as cast_kernel.h is.
//
// Each level-1 node of the tree is a group of up to eight leaves, which are tested together. A group is
// paired with itself, with everything to its right in its own tree, and with the other tree. So the other
// tree costs nothing where no group is near.
//
// What overlaps cannot be predicted. So each stage lists its findings without a branch, for the next to take.
#ifndef OBB_BVH_PAIRS_KERNEL_H
#define OBB_BVH_PAIRS_KERNEL_H

enum { MAX_MEETINGS = 4 }; // few, so that the prefetches of a large world are spread among the other work

// Two groups that are near each other.
typedef struct Meeting {
  int own, other;
  uint64_t pairs; // a byte for each lane of the other, with a bit for each own lane that overlaps it
} Meeting;

typedef struct Meetings {
  Meeting list[MAX_MEETINGS + LANES];
  int count;
} Meetings;

// The lanes of a node that have yet to be visited.
typedef struct Branch {
  int node;
  unsigned lanes;
} Branch;

KERNEL Lanes gaps_along(const Node *node, const AABB *box, int axis) {
  return lanes_max(lanes_subtract(lanes_load(node->bounds[2 * axis]), lanes_splat(box->high[axis])),
                   lanes_subtract(lanes_splat(box->low[axis]), lanes_load(node->bounds[2 * axis + 1])));
}

KERNEL unsigned lanes_overlapping(const Node *node, AABB box, int dimensions) {
  Lanes gaps = lanes_max(gaps_along(node, &box, 0), gaps_along(node, &box, 1));
  return lanes_at_most(dimensions == 3 ? lanes_max(gaps, gaps_along(node, &box, 2)) : gaps, lanes_splat(0));
}

KERNEL unsigned lanes_after(int lane) { return ALL_LANES & ~1U << lane; }

// The lanes of one node that overlap a lane of another.
KERNEL unsigned lanes_near(const NodePool *pool, int node, int other, int lane, int dimensions,
                           bool has_origins) {
  AABB box = lane_aabb(node_at(pool, other, dimensions), lane, dimensions);
  if (has_origins) box = aabb_for_node(pool, box, other, node);
  return lanes_overlapping(node_at(pool, node, dimensions), box, dimensions);
}

KERNEL uint64_t pairs_of(const NodePool *pool, Meeting meeting, int dimensions, bool has_origins) {
  uint64_t pairs = 0;
  UNROLLED for (int lane = 0; lane < LANES; lane++) {
    if (has_origins && !(pool->infos[meeting.other].used_lanes >> lane & 1)) continue;
    pairs |= (uint64_t)lanes_near(pool, meeting.own, meeting.other, lane, dimensions, has_origins)
             << LANES * lane;
  }
  uint64_t each_once = 0x0080C0E0F0F8FCFE; // within a group
  return pairs & (each_once | (0 - (uint64_t)(meeting.own != meeting.other)));
}

// Adds the pairs of all the meetings to the batch. Returns false to stop.
KERNEL bool hold_meetings(const NodePool *pool, Meetings *meetings, PairBatch *batch, int dimensions,
                          bool has_origins) {
  Meeting *end = meetings->list;
  for (int i = 0; i < meetings->count; i++) {
    Meeting meeting = meetings->list[i];
    meeting.pairs = pairs_of(pool, meeting, dimensions, has_origins);
    *end = meeting;
    end += meeting.pairs != 0;
  }
  meetings->count = 0;
  if (!batch->flush(batch)) return false; // the last call's pairs, whose prefetches have finished by now
  for (Meeting *meeting = meetings->list; meeting < end; meeting += meeting->pairs == 0) {
    unsigned bit = (unsigned)take_bit(&meeting->pairs);
    Leaf *pair = batch->pairs[batch->count++];
    prefetch_leaf(pair[0] = node_at(pool, meeting->other, dimensions)->children[bit / LANES].leaf,
                  dimensions);
    prefetch_leaf(pair[1] = node_at(pool, meeting->own, dimensions)->children[bit % LANES].leaf, dimensions);
    if (batch->count == PAIR_BATCH_SIZE && !batch->flush(batch)) return false;
  }
  return true;
}

// Lists the group's meetings. Returns false to stop.
KERNEL bool pair_group(const NodePool *pool, int group, const BVH *other, Meetings *meetings,
                       PairBatch *batch, int dimensions, bool has_origins) {
  // It looks at the other root, to the right of each of its ancestors, and in itself.
  Branch stack[MAX_HEIGHT * LANES + 2], *top = stack;
  const NodeInfo *infos = pool->infos;
  int above = infos[group].lane_id;
  AABB box = has_origins || above == NO_INDEX
                 ? obb_node_aabb(pool, group)
                 : lane_aabb(node_at(pool, above / LANES, dimensions), above % LANES, dimensions);
  if (other->height == 1) meetings->list[meetings->count++] = (Meeting){group, other->root};
  if (other->height > 1) *top++ = (Branch){other->root, ALL_LANES};
  for (int lane_id = above; lane_id != NO_INDEX; lane_id = infos[lane_id / LANES].lane_id)
    *top++ = (Branch){lane_id / LANES, lanes_after(lane_id % LANES)};
  meetings->list[meetings->count++] = (Meeting){group, group};
  for (;;) {
    if (meetings->count >= MAX_MEETINGS && !hold_meetings(pool, meetings, batch, dimensions, has_origins))
      return false;
    if (top == stack) return true;
    Branch branch = *--top;
    const Node *node = node_at(pool, branch.node, dimensions);
    branch.lanes &=
        lanes_overlapping(node, has_origins ? aabb_for_node(pool, box, group, branch.node) : box, dimensions);
    int count = meetings->count;
    for (; branch.lanes; branch.lanes &= branch.lanes - 1) {
      int lane = first_bit(branch.lanes);
      Child child = node->children[lane];
      bool is_near = lanes_near(pool, group, branch.node, lane, dimensions, has_origins) != 0;
      *top = (Branch){child.node, ALL_LANES};
      top += is_near & (child.level > 1);
      meetings->list[count].own = group;
      meetings->list[count].other = child.node;
      count += is_near & (child.level == 1);
    }
    meetings->count = count;
  }
}

KERNEL void find_pairs_in(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch,
                          int dimensions, bool has_origins) {
  Meetings meetings;
  meetings.count = 0;
  Child stack[MAX_HEIGHT * LANES] = {root_of(tree)};
  for (int count = tree->height > 0; count > 0;) {
    Child top = stack[--count];
    if (top.level == 1 && !pair_group(pool, top.node, other, &meetings, batch, dimensions, has_origins))
      return;
    for (unsigned lanes = top.level > 1 ? pool->infos[top.node].used_lanes : 0; lanes; lanes &= lanes - 1) {
      stack[count] = node_at(pool, top.node, dimensions)->children[first_bit(lanes)];
      prefetch_node(pool, stack[count++].node, dimensions);
    }
  }
  if (hold_meetings(pool, &meetings, batch, dimensions, has_origins)) batch->flush(batch);
}

KERNEL void find_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  if (pool->has_origins) {
    find_pairs_in(pool, tree, other, batch, pool->dimensions, true);
  } else if (pool->dimensions == 2) {
    find_pairs_in(pool, tree, other, batch, 2, false);
  } else {
    find_pairs_in(pool, tree, other, batch, 3, false);
  }
}

#endif
