#include "bvh/items.h"

#include "bvh/bins.h"

enum { MAX_SELECT_ROUNDS = 48 }; // after these quickselect leaves the order rough, which costs only speed
enum { MIXED_RATIO = 2 };        // of the largest size to the mean

static Box key_bounds(ItemRange range) {
  Box keys = empty_box();
  for (int i = 0; i < range.count; i++) {
    Four four = four_load(range.items[i].keys);
    keys = box_union(keys, (Box){four, four});
  }
  return keys;
}

void obb_items_spread(ItemRange range, float spread[4]) { box_sizes(key_bounds(range), spread); }

void obb_recenter_items(const NodePool *pool, ItemRange range) {
  Vector from = leaf_extent(pool, range.items->child.leaf).center;
  for (int i = 0; i < range.count; i++) range.items[i] = build_item(pool, range.items[i].child.leaf, from);
}

// With a pool, it first recenters them if floats can hardly tell them apart.
static Box sharp_key_bounds(const NodePool *pool, ItemRange range) {
  Box keys = key_bounds(range);
  float spread[4];
  box_sizes(keys, spread);
  const float *first = range.items->keys;
  if (!pool || max_abs((Vector){first[0], first[1], first[2]}) <=
                   BLUR_DISTANCE * float_max(float_max(spread[0], spread[1]), spread[2]))
    return keys;
  obb_recenter_items(pool, range);
  return key_bounds(range);
}

// Median splits.

static int widest_axis(Box keys) {
  float spread[4];
  box_sizes(keys, spread);
  int axis = spread[1] > spread[0];
  return spread[2] > spread[axis] ? 2 : axis;
}

// Brings the items below the pivot to the front, without a branch, and returns their number.
static int partition(BuildItem *items, int count, int axis, float pivot) {
  int below = 0;
  for (int i = 0; i < count; i++) {
    BuildItem item = items[i];
    bool is_below = items[i].keys[axis] < pivot;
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
    samples[i] = items[(uint64_t)fraction * (uint64_t)count >> 32].keys[axis];
  }
  return float_max(float_min(samples[0], samples[1]),
                   float_min(float_max(samples[0], samples[1]), samples[2]));
}

// Quickselect.
void obb_select_lowest(ItemRange range, int wanted, int axis) {
  BuildItem *items = range.items;
  int count = range.count;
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

void obb_split_into_runs(const NodePool *pool, ItemRange range, int run) {
  if (range.count <= run) return;
  int left = (range.count + run - 1) / run / 2 * run;
  obb_select_lowest(range, left, widest_axis(sharp_key_bounds(pool, range)));
  obb_split_into_runs(pool, (ItemRange){range.items, left}, run);
  obb_split_into_runs(pool, (ItemRange){range.items + left, range.count - left}, run);
}

// Splits by area. Besides the axes of space they try the size, which sets large leaves apart.

bool obb_has_mixed_sizes(ItemRange range) {
  double sum = 0, largest = 0;
  for (int i = 0; i < range.count; i++) {
    sum += range.items[i].keys[BY_SIZE];
    largest = larger(largest, range.items[i].keys[BY_SIZE]);
  }
  return largest * range.count > MIXED_RATIO * sum;
}

// A 2D leaf is given a depth so great that a box's area is in proportion to its perimeter.
static inline Box item_box(const BuildItem *item, int dimensions) {
  float unit = item->keys[BY_SIZE] * (1.0F / WHOLE_SHARE);
  int32_t bits = float_bits(item->keys[BY_SIZE]), x = bits >> SHARE_BITS & WHOLE_SHARE,
          y = bits & WHOLE_SHARE;
  Four center = four_load(item->keys);
  Four half = four_of((float)x * unit, (float)y * unit,
                      dimensions == 2 ? 1e18F : (float)abs(WHOLE_SHARE - x - y) * unit, 0);
  return (Box){four_subtract(center, half), four_add(center, half)};
}

typedef struct Lane {
  ItemRange range;
  double area;
} Lane;

// Shortens the lane, and returns the rest. One side is a multiple of LANES, so that its nodes can be full.
static Lane split_lane(const NodePool *pool, Lane *lane) {
  ItemRange range = lane->range;
  Ruler ruler = ruler_over(sharp_key_bounds(pool, range), BINS);
  Bins bins[4];
  for (int axis = 0; axis < 4; axis++) clear_bins(&bins[axis]);
  for (int i = 0; i < range.count; i++) {
    float marks[4];
    Box box = item_box(range.items + i, pool->dimensions);
    measure(&ruler, four_load(range.items[i].keys), marks);
    UNROLLED for (int axis = 0; axis < 4; axis++) add_to_bin(&bins[axis], (int)marks[axis], box);
  }
  Cut best = {INFINITY, {lane->area / 2, lane->area / 2}, .before = range.count / 2};
  for (int axis = 0; axis < 4; axis++) consider_bins(&best, &bins[axis], axis, range.count, LANES);
  int before = best.before, after = range.count - before;
  int to_left = -before & (LANES - 1), to_right = -after & (LANES - 1);
  bool grows_left =
      to_left < after && (to_right >= before || to_left * best.areas[1] <= to_right * best.areas[0]);
  before += grows_left ? to_left : -to_right;
  obb_select_lowest(range, before, best.axis);
  *lane = (Lane){{range.items, before}, best.areas[0]};
  return (Lane){{range.items + before, range.count - before}, best.areas[1]};
}

int obb_split_by_area(const NodePool *pool, ItemRange range, ItemRange lanes[LANES]) {
  ASSERT(range.count > LANES);
  Lane list[LANES] = {{range, 1}};
  int count = 1;
  for (; count < LANES; count++) {
    Lane *largest = NULL;
    for (Lane *lane = list; lane < list + count; lane++)
      if (lane->range.count > LANES && (!largest || lane->area > largest->area)) largest = lane;
    if (!largest) break;
    list[count] = split_lane(pool, largest);
  }
  for (int i = 0; i < count; i++) lanes[i] = list[i].range;
  return count;
}
