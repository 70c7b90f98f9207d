// Work on a whole tree. A new tree's nodes are all full but the last of each level, so building one is only a
// matter of ordering the shapes until each run of 8, 64, 512... lies close together.
#include "world/lanes.h"
#include "world/tree.h"

// A tree is rebuilt when its nodes have grown, or shrunk, by this much: the mean of each level, summed.
#define MAX_DISTORTION 0.6F

enum { LOOK_AHEAD = 8 };         // how many nodes ahead a refit prefetches: a new tree's lie in order
enum { MAX_SELECT_ROUNDS = 48 }; // beyond which the order is left rough, at a cost in speed alone

// Returns the axis along which the items are most spread. Items that are so close together, for their
// distance, that single precision cannot tell are first measured anew from one of them.
static int widest_axis(Item *items, int count, bool may_blur) {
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
  if (!may_blur || largest((Vector){first[0], first[1], first[2]}) <= BLURRED * spread[axis]) return axis;
  const Shape *shape = member_shape(items[0].member);
  Vector from = shape_extent(shape, shape->dimensions).center;
  for (int i = 0; i < count; i++) items[i] = item_for(items[i].member, from);
  return widest_axis(items, count, false);
}

// Brings the items below the pivot to the front, without a branch, and says how many they are.
static int partition(Item *items, int count, int axis, float pivot) {
  int below = 0;
  for (int i = 0; i < count; i++) {
    Item item = items[i];
    bool is_below = items[i].center[axis] < pivot;
    items[i] = items[below];
    items[below] = item;
    below += is_below;
  }
  return below;
}

static float choose_pivot(const Item *items, int count, int axis, uint32_t round) {
  float samples[3];
  for (uint32_t i = 0; i < 3; i++) {
    // Steps of the golden ratio, which no pattern follows.
    uint32_t fraction = (3 * round + i + 1) * 2654435769U;
    samples[i] = items[(uint64_t)fraction * (uint64_t)count >> 32].center[axis];
  }
  return float_max(float_min(samples[0], samples[1]),
                   float_min(float_max(samples[0], samples[1]), samples[2]));
}

// Brings the `wanted` lowest items to the front.
static void select_lowest(Item *items, int count, int wanted, int axis) {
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

static void cut_into_runs(Item *items, int count, int run) {
  if (count <= run) return;
  int left = (count + run - 1) / run / 2 * run;
  select_lowest(items, count, left, widest_axis(items, count, true));
  cut_into_runs(items, left, run);
  cut_into_runs(items + left, count - left, run);
}

// Returns a new node of that level. `origin` is the last that a node was given.
static int build_node(Forest *forest, int level, Item *items, int count, Origin *origin) {
  int node = obb_node_take(forest, *origin), run = 1 << 3 * (level - 1), lanes = 0;
  Child children[LANES];
  if (level > 1) cut_into_runs(items, count, run);
  for (int i = 0; i < count && level == 2; i++) prefetch_member(items[i].member, forest->dimensions);
  for (int start = 0; start < count; start += run) {
    int length = count - start < run ? count - start : run;
    children[lanes++] = level == 1
                            ? (Child){.member = items[start].member}
                            : (Child){.node = build_node(forest, level - 1, items + start, length, origin)};
  }
  forest->links[node].origin = *origin;
  for (int lane = 0; lane < lanes; lane++) obb_node_put(forest, node, level, children[lane]);
  obb_node_seal(forest, node, level);
  *origin = forest->links[node].origin;
  return node;
}

static int height_for(int count) {
  int height = 1;
  while ((count - 1) >> 3 * height > 0) height++;
  return height;
}

int obb_tree_nodes_for(int count) { return count / (LANES - 1) + height_for(count); }

void obb_tree_build(Forest *forest, Tree *tree, Item *items, int count) {
  *tree = (Tree){.count = count};
  if (count == 0) return;
  tree->height = height_for(count);
  tree->root = build_node(forest, tree->height, items, count, &(Origin){0});
}

// From its lane, which spares a visit to the shape.
static Item item_at(const Forest *forest, int node, int lane) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  Bounds bounds = lane_bounds(lanes, lane, forest->dimensions);
  Member *member = lanes->children[lane].member;
  if (forest->has_origins) return item_for(member, ZERO);
  const float *low = bounds.low, *high = bounds.high;
  return (Item){{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, 0}, member};
}

static Item *dismantle(Forest *forest, int node, int level, Item *items) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  for (unsigned left = forest->links[node].lanes; left; left &= left - 1) {
    int lane = first_bit(left);
    if (level > 1) {
      items = dismantle(forest, (int)lanes->children[lane].node, level - 1, items);
    } else {
      *items++ = item_at(forest, node, lane);
    }
  }
  obb_node_give_back(forest, node);
  return items;
}

int obb_tree_dismantle(Forest *forest, Tree *tree, Item *items) {
  if (tree->height) dismantle(forest, tree->root, tree->height, items);
  tree->height = 0;
  return tree->count;
}

typedef struct Refit {
  Forest *forest;
  float distortion; // of each node, times the lowest nodes that it holds
} Refit;

// Returns how many of the lowest nodes it holds.
static int refit(Refit *state, int node, int level) {
  Forest *forest = state->forest;
  int dimensions = forest->dimensions, weight = level == 1;
  const Link *link = &forest->links[node];
  if (node + LOOK_AHEAD < forest->used) prefetch_node(forest, node + LOOK_AHEAD, dimensions);
  for (unsigned left = level > 1 ? link->lanes : 0; left; left &= left - 1)
    weight += refit(state, (int)node_at(forest, node, dimensions)->children[first_bit(left)].node, level - 1);
  if (link->place == NOWHERE) return weight;
  Bounds bounds = obb_node_bounds(forest, node);
  set_lane_bounds(node_at(forest, link->place / LANES, dimensions), link->place % LANES,
                  bounds_for(forest, bounds, node, link->place / LANES), dimensions);
  float size = bounds_size(bounds);
  state->distortion += (float)weight * fabsf(size - link->size) / float_min(size, link->size);
  return weight;
}

bool obb_tree_refit(Forest *forest, const Tree *tree) {
  Refit state = {forest, 0};
  int weight = tree->height ? refit(&state, tree->root, tree->height) : 0;
  return state.distortion <= MAX_DISTORTION * (float)weight;
}
