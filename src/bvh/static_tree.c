// Top down: a node starts with one lane, and splits a lane in two until it has eight. Large ranges are split
// by binned SAH. Small ones are sorted, and cut only at multiples of eight, so that the lowest nodes, which
// are most of them, come out full.
#include "bvh/static_tree.h"

#include "bvh/bins.h"

enum {
  SMALL = LANES * LANES,            // so many leaves fit under one node and its children
  SAH_DEPTH = MAX_STATIC_DEPTH - 12 // below it ranges are halved, which bounds the depth on any input
};

static inline Box item_box(const StaticItem *item) {
  return (Box){four_load((const float *)item), four_load(item->high)};
}
static inline Four doubled_center(Box box) { return four_add(box.low, box.high); }

typedef struct Range {
  StaticItem *items;
  int count;
  double area;
} Range;

static Ruler ruler_for(Range range, int steps) {
  Box centers = empty_box();
  for (int i = 0; i < range.count; i++) {
    Four center = doubled_center(item_box(range.items + i));
    centers = box_union(centers, (Box){center, center});
  }
  return ruler_over(centers, steps);
}

// Shortens the range to its first `count` items, and returns the rest.
static Range divide_range(Range *range, int count, const double areas[2]) {
  ASSERT(count > 0 && count < range->count);
  Range rest = {range->items + count, range->count - count, areas[1]};
  *range = (Range){range->items, count, areas[0]};
  return rest;
}

static Range halve(Range *range) {
  return divide_range(range, range->count / 2, (const double[]){range->area / 2, range->area / 2});
}

// Large ranges.

static Range split_by_bins(Range *range) {
  Ruler ruler = ruler_for(*range, BINS);
  StaticItem *items = range->items;
  Bins bins[3];
  float marks[4];
  for (int axis = 0; axis < 3; axis++) clear_bins(&bins[axis]);
  for (int i = 0; i < range->count; i++) {
    Box box = item_box(items + i);
    measure(&ruler, doubled_center(box), marks);
    UNROLLED for (int axis = 0; axis < 3; axis++) add_to_bin(&bins[axis], (int)marks[axis], box);
  }
  Cut best = {INFINITY};
  for (int axis = 0; axis < 3; axis++) consider_bins(&best, &bins[axis], axis, range->count, 1);
  if (best.cost == INFINITY) return halve(range);
  int before = 0;
  for (int i = 0; i < range->count; i++) { // Lomuto's partition, without a branch
    StaticItem item = items[i];
    measure(&ruler, doubled_center(item_box(&item)), marks);
    items[i] = items[before];
    items[before] = item;
    before += marks[best.axis] < (float)best.at;
  }
  return divide_range(range, before, best.areas);
}

// Small ranges.

static int nodes_for(int count) { return (count + LANES - 1) / LANES; }

// Sorts by counting the keys below each, which has no branch. The keys differ, and are padded with large
// ones.
static void rank_keys(const int32_t *keys, int count, uint8_t *order) {
  for (int i = 0; i < count; i++) {
    int32_t below[4] = {0};
    for (int j = 0; j < count; j += 4)
      for (int k = 0; k < 4; k++) below[k] += keys[j + k] < keys[i];
    order[below[0] + below[1] + below[2] + below[3]] = (uint8_t)i;
  }
}

static void consider_ranks(Cut *best, Range range, const uint8_t *order, int axis) {
  Box after[SMALL], box = empty_box();
  for (int i = range.count - 1; i > 0; i--) after[i] = box = box_union(box, item_box(range.items + order[i]));
  box = empty_box();
  for (int i = 1; i < range.count; i++) {
    box = box_union(box, item_box(range.items + order[i - 1]));
    if (i % LANES == 0 || (range.count - i) % LANES == 0)
      consider(best, (Cut){0, {box_area(box), box_area(after[i])}, axis, i, i}, range.count, LANES);
  }
}

static Range split_by_ranks(Range *range) {
  ASSERT(range->count > LANES && range->count <= SMALL);
  Ruler ruler = ruler_for(*range, 1 << 20);
  int32_t keys[3][SMALL + 4];
  uint8_t orders[3][SMALL] = {{0}};
  StaticItem items[SMALL];
  for (int i = 0; i < range->count + 4; i++) {
    float marks[4] = {1 << 21, 1 << 21, 1 << 21};
    if (i < range->count) measure(&ruler, doubled_center(item_box(range->items + i)), marks);
    for (int axis = 0; axis < 3; axis++) keys[axis][i] = (int32_t)marks[axis] * SMALL + i;
  }
  Cut best = {INFINITY};
  for (int axis = 0; axis < 3; axis++) {
    rank_keys(keys[axis], range->count, orders[axis]);
    consider_ranks(&best, *range, orders[axis], axis);
  }
  for (int i = 0; i < range->count; i++) items[i] = range->items[orders[best.axis][i]];
  memcpy(range->items, items, sizeof *items * (size_t)range->count);
  return divide_range(range, best.at, best.areas);
}

// Planning.

// The lane to split next, or NULL. Large ones come first. A small one is split only if its whole node can
// then be done without, since splitting it halfway would leave two nodes that are half empty.
static Range *lane_to_split(Range *lanes, int count, bool is_too_deep) {
  Range *best = NULL;
  for (Range *lane = lanes; lane < lanes + count; lane++) {
    bool is_large = lane->count > SMALL;
    if (!is_large && (lane->count <= LANES || nodes_for(lane->count) > LANES - count + 1)) continue;
    bool is_better = !best || (is_too_deep || is_large != (best->count > SMALL) ? lane->count > best->count
                                                                                : lane->area > best->area);
    if (is_better) best = lane;
  }
  return best;
}

static void plan_node(StaticPlan *plan, Range range, int depth) {
  ASSERT(depth < MAX_STATIC_DEPTH);
  Range lanes[LANES] = {range};
  int count = 1;
  if (range.count <= LANES) {
    for (count = 0; count < range.count; count++) lanes[count] = (Range){range.items + count, 1};
  }
  for (Range *lane = NULL; count < LANES && (lane = lane_to_split(lanes, count, depth >= SAH_DEPTH));
       count++) {
    memmove(lane + 1, lane, sizeof *lane * (size_t)(lanes + count - lane));
    lane[1] = (lane->count <= SMALL ? split_by_ranks : depth < SAH_DEPTH ? split_by_bins : halve)(lane);
  }
  plan->node_count++;
  plan->outline[plan->outline_length++] = count;
  for (int i = 0; i < count; i++) plan->outline[plan->outline_length++] = lanes[i].count;
  for (int i = 0; i < count; i++)
    if (lanes[i].count > 1) plan_node(plan, lanes[i], depth + 1);
}

// There are fewer nodes than leaves, and each takes two numbers of the outline, as each leaf takes one.
size_t obb_static_plan_bytes(int leaf_count) {
  return (sizeof(StaticItem) + 3 * sizeof(int32_t)) * ((size_t)leaf_count + 1);
}

StaticPlan obb_static_plan_start(void *memory, int leaf_count, Vector point_among_leaves) {
  Origin origin = {(float)point_among_leaves.x, (float)point_among_leaves.y, (float)point_among_leaves.z};
  return (StaticPlan){memory, (int32_t *)((StaticItem *)memory + leaf_count), .origin = origin};
}

size_t obb_static_plan_finish(StaticPlan *plan) {
  plan_node(plan, (Range){plan->items, plan->item_count, 1}, 0);
  return sizeof(StaticNode) * (size_t)plan->node_count + CACHE_LINE;
}

// Writing.

typedef struct Writer {
  const StaticItem *item; // the next of each
  const int32_t *outline;
  StaticNode *nodes;
  int node_count;
} Writer;

// Returns its bounds.
static Box write_node(Writer *writer) {
  StaticNode *node = writer->nodes + writer->node_count++;
  const int32_t *sizes = writer->outline + 1;
  int count = *writer->outline;
  Box whole = empty_box();
  writer->outline += 1 + count;
  for (int lane = 0; lane < LANES; lane++) {
    Box box = empty_box();
    node->children[lane] = NO_CHILD;
    if (lane < count && sizes[lane] == 1) {
      node->children[lane] = ~(int32_t)writer->item->leaf;
      box = item_box(writer->item++);
    } else if (lane < count) {
      node->children[lane] = writer->node_count;
      box = write_node(writer);
    }
    float ends[2][4];
    four_store(ends[0], box.low);
    four_store(ends[1], box.high);
    UNROLLED for (int row = 0; row < 6; row++) node->bounds[row][lane] = ends[row % 2][row / 2];
    whole = box_union(whole, box);
  }
  return whole;
}

StaticTree obb_static_tree_write(const StaticPlan *plan, void *memory) {
  char *aligned = (char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
  Writer writer = {plan->items, plan->outline, (StaticNode *)aligned};
  write_node(&writer);
  ASSERT(writer.node_count == plan->node_count && writer.item == plan->items + plan->item_count);
  return (StaticTree){writer.nodes, plan->origin};
}
