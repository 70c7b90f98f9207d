// Work on a whole tree. A new tree's nodes are all full but the last of each level, so building one is only a
// matter of ordering the shapes until each run of 8, 64, 512... lies close together.
#include "world/lanes.h"
#include "world/tree.h"

// A tree is rebuilt when its nodes have grown, or shrunk, by this much: the mean of each level, summed.
#define MAX_DISTORTION 0.6F

enum { MAX_SELECT_ROUNDS = 48 }; // beyond which the order is left rough, at a cost in speed alone

static int widest_axis(const Item *items, int count) {
  Four low = four_load(items[0].center), high = low;
  for (int i = 1; i < count; i++) {
    low = four_min(low, four_load(items[i].center));
    high = four_max(high, four_load(items[i].center));
  }
  float spread[4];
  four_store(spread, four_subtract(high, low));
  int axis = spread[1] > spread[0];
  return spread[2] > spread[axis] ? 2 : axis;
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
    uint32_t fraction =
        (3 * round + i + 1) * 2654435769U; // steps of the golden ratio, which no pattern follows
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
  select_lowest(items, count, left, widest_axis(items, count));
  cut_into_runs(items, left, run);
  cut_into_runs(items + left, count - left, run);
}

// Fills an empty node, and returns its bounds.
static Bounds fill(Forest *forest, int node, int level, Item *items, int count) {
  int run = 1 << 3 * (level - 1);
  if (level > 1) cut_into_runs(items, count, run);
  for (int i = 0; i < count && level == 2; i++) prefetch_member(items[i].member, forest->dimensions);
  for (int start = 0; start < count; start += run) {
    if (level == 1) {
      obb_node_put_member(forest, node, items[start].member);
      continue;
    }
    int child = obb_node_take(forest);
    Bounds bounds = fill(forest, child, level - 1, items + start, count - start < run ? count - start : run);
    obb_node_put(forest, node, level, (Child){.node = child}, bounds);
  }
  Bounds bounds = obb_node_bounds(forest, node);
  forest->links[node].size = bounds_size(bounds);
  return bounds;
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
  tree->root = obb_node_take(forest);
  fill(forest, tree->root, tree->height, items, count);
}

static Item *dismantle(Forest *forest, int node, int level, Item *items) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  for (unsigned left = forest->links[node].lanes; left; left &= left - 1) {
    int lane = first_bit(left);
    if (level > 1) {
      items = dismantle(forest, (int)lanes->children[lane].node, level - 1, items);
    } else {
      *items++ = item_in(lane_bounds(lanes, lane, forest->dimensions), lanes->children[lane].member);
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
  for (unsigned left = level > 1 ? link->lanes : 0; left; left &= left - 1)
    weight += refit(state, (int)node_at(forest, node, dimensions)->children[first_bit(left)].node, level - 1);
  if (link->place == NOWHERE) return weight;
  Bounds bounds = obb_node_bounds(forest, node);
  set_lane_bounds(node_at(forest, link->place / LANES, dimensions), link->place % LANES, bounds, dimensions);
  float size = bounds_size(bounds);
  state->distortion += (float)weight * fabsf(size - link->size) / float_min(size, link->size);
  return weight;
}

bool obb_tree_refit(Forest *forest, const Tree *tree) {
  Refit state = {forest, 0};
  int weight = tree->height ? refit(&state, tree->root, tree->height) : 0;
  return state.distortion <= MAX_DISTORTION * (float)weight;
}
