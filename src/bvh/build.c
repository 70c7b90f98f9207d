// Building and refitting a whole BVH. The build is top-down, by median splits along the widest axis. Every
// node but the last of each level is full, so it only has to order the leaves until each run of 8, 64, 512...
// lies close together.
#include "bvh/bvh.h"
#include "math/lanes.h"

// A node's distortion is |size - built size| / the smaller of the two. A refit asks for a rebuild when the
// mean distortions of the levels add up to more than this.
#define MAX_DISTORTION 0.6F

enum { LOOK_AHEAD = 8 };         // how many nodes ahead a refit prefetches; a built tree is in memory order
enum { MAX_SELECT_ROUNDS = 48 }; // after these quickselect leaves the order rough, which costs only speed

// Returns the axis along which the centers are most spread. If floats cannot tell them apart, and it
// `may_rebase`, the centers are first recomputed relative to one of them.
static int widest_axis(const NodePool *pool, BuildItem *items, int count, bool may_rebase) {
  Four low = four_load(items[0].center), high = low;
  for (int i = 1; i < count; i++) {
    low = four_min(low, four_load(items[i].center));
    high = four_max(high, four_load(items[i].center));
  }
  float spread[4];
  four_store(spread, four_subtract(high, low));
  int axis = spread[1] > spread[0];
  axis = spread[2] > spread[axis] ? 2 : axis;
  const float *first = items[0].center;
  if (!may_rebase || max_abs((Vector){first[0], first[1], first[2]}) <= BLUR_DISTANCE * spread[axis])
    return axis;
  Vector from = leaf_extent(pool, items[0].leaf).center;
  for (int i = 0; i < count; i++) items[i] = build_item(pool, items[i].leaf, from);
  return widest_axis(pool, items, count, false);
}

// Brings the items below the pivot to the front, without a branch, and returns their number.
static int partition(BuildItem *items, int count, int axis, float pivot) {
  int below = 0;
  for (int i = 0; i < count; i++) {
    BuildItem item = items[i];
    bool is_below = items[i].center[axis] < pivot;
    items[i] = items[below];
    items[below] = item;
    below += is_below;
  }
  return below;
}

static float choose_pivot(const BuildItem *items, int count, int axis, uint32_t round) {
  float samples[3];
  for (uint32_t i = 0; i < 3; i++) {
    // The median of three, at golden-ratio steps so that no regular order of the input defeats it.
    uint32_t fraction = (3 * round + i + 1) * 2654435769U;
    samples[i] = items[(uint64_t)fraction * (uint64_t)count >> 32].center[axis];
  }
  return float_max(float_min(samples[0], samples[1]),
                   float_min(float_max(samples[0], samples[1]), samples[2]));
}

// Quickselect: brings the `wanted` lowest items to the front.
static void select_lowest(BuildItem *items, int count, int wanted, int axis) {
  for (uint32_t round = 0; round < MAX_SELECT_ROUNDS && wanted > 0 && wanted < count; round++) {
    float pivot = choose_pivot(items, count, axis, round);
    int below = partition(items, count, axis, pivot);
    if (below == 0) {
      below = partition(items, count, axis, nextafterf(pivot, INFINITY));
      if (below >= wanted) return; // all equal
    }
    if (below >= wanted) {
      count = below;
    } else {
      items += below;
      count -= below;
      wanted -= below;
    }
  }
}

static void split_into_runs(const NodePool *pool, BuildItem *items, int count, int run) {
  if (count <= run) return;
  int left = (count + run - 1) / run / 2 * run;
  select_lowest(items, count, left, widest_axis(pool, items, count, true));
  split_into_runs(pool, items, left, run);
  split_into_runs(pool, items + left, count - left, run);
}

// Returns a new node of that level. `origin` carries the last finished node's origin on to the next.
static int build_node(NodePool *pool, int level, BuildItem *items, int count, Origin *origin) {
  int node = obb_node_allocate(pool, *origin), run = 1 << 3 * (level - 1), lanes = 0;
  Child children[LANES];
  if (level > 1) split_into_runs(pool, items, count, run);
  for (int i = 0; i < count && level == 2; i++) prefetch_leaf(items[i].leaf, pool->dimensions);
  for (int start = 0; start < count; start += run) {
    int length = count - start < run ? count - start : run;
    children[lanes++] = level == 1
                            ? (Child){.leaf = items[start].leaf}
                            : (Child){.node = build_node(pool, level - 1, items + start, length, origin)};
  }
  pool->infos[node].origin = *origin;
  for (int lane = 0; lane < lanes; lane++) obb_node_add_child(pool, node, level, children[lane]);
  obb_node_finish(pool, node, level);
  *origin = pool->infos[node].origin;
  return node;
}

static int height_for(int count) {
  int height = 1;
  while ((count - 1) >> 3 * height > 0) height++;
  return height;
}

int obb_bvh_nodes_for(int leaf_count) { return leaf_count / (LANES - 1) + height_for(leaf_count); }

void obb_bvh_build(NodePool *pool, BVH *tree, BuildItem *items, int count) {
  ASSERT(tree->height == 0 && nodes_left(pool) >= (count ? obb_bvh_nodes_for(count) : 0));
  *tree = (BVH){.leaf_count = count};
  if (count == 0) return;
  tree->height = height_for(count);
  tree->root = build_node(pool, tree->height, items, count, &(Origin){0});
}

// Reads the center from the lane where it can, which spares a cache miss on the leaf.
static BuildItem item_at(const NodePool *pool, int node, int lane) {
  const Node *lanes = node_at(pool, node, pool->dimensions);
  AABB box = lane_aabb(lanes, lane, pool->dimensions);
  Leaf leaf = lanes->children[lane].leaf;
  if (pool->has_origins) return build_item(pool, leaf, ZERO);
  const float *low = box.low, *high = box.high;
  return (BuildItem){{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, 0}, leaf};
}

static BuildItem *dismantle(NodePool *pool, int node, int level, BuildItem *items) {
  const Node *lanes = node_at(pool, node, pool->dimensions);
  for (unsigned left = pool->infos[node].used_lanes; left; left &= left - 1) {
    int lane = first_bit(left);
    if (level > 1) {
      items = dismantle(pool, (int)lanes->children[lane].node, level - 1, items);
    } else {
      *items++ = item_at(pool, node, lane);
    }
  }
  obb_node_free(pool, node);
  return items;
}

int obb_bvh_dismantle(NodePool *pool, BVH *tree, BuildItem *items) {
  if (tree->height) dismantle(pool, tree->root, tree->height, items);
  int count = tree->leaf_count;
  *tree = (BVH){0};
  return count;
}

typedef struct Refit {
  NodePool *pool;
  float distortion; // summed over the nodes, each weighted as `refit` returns
} Refit;

// Returns the number of level-1 nodes in the subtree.
static int refit(Refit *state, int node, int level) {
  NodePool *pool = state->pool;
  int dimensions = pool->dimensions, weight = level == 1;
  const NodeInfo *info = &pool->infos[node];
  if (node + LOOK_AHEAD < pool->used) prefetch_node(pool, node + LOOK_AHEAD, dimensions);
  for (unsigned left = level > 1 ? info->used_lanes : 0; left; left &= left - 1)
    weight += refit(state, (int)node_at(pool, node, dimensions)->children[first_bit(left)].node, level - 1);
  if (info->lane_id == NO_INDEX) return weight;
  AABB box = obb_node_aabb(pool, node);
  set_aabb_at(pool, info->lane_id, aabb_for_node(pool, box, node, info->lane_id / LANES));
  float size = aabb_size(box);
  state->distortion += (float)weight * fabsf(size - info->built_size) / float_min(size, info->built_size);
  return weight;
}

bool obb_bvh_refit(NodePool *pool, const BVH *tree) {
  Refit state = {pool, 0};
  int weight = tree->height ? refit(&state, tree->root, tree->height) : 0;
  return state.distortion <= MAX_DISTORTION * (float)weight;
}
