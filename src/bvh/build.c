// Building a BVH, top down: all of it, or a share at a time.
//
// Leaves of like size are packed. Every node but the last of each level is full, so it is enough to order the
// leaves until each run of 8, 64, 512... lies close together. In a long-lived tree, leaves of mixed sizes, as
// a level has, are divided by area instead, which takes longer and more nodes.
#include "bvh/bvh.h"

enum {
  SPARE_SHARE = 40,   // dividing by area may take one more node for this many leaves
  MAX_AREA_DEPTH = 6, // below it leaves are packed, which bounds the height on any input
  UNIT = LANES * LANES
};

typedef struct Builder {
  NodePool *pool;
  Origin origin; // of the last finished node, which carries on to the next
} Builder;

static int height_for(int count) {
  int height = 1;
  while ((count - 1) >> 3 * height > 0) height++;
  return height;
}

int obb_bvh_nodes_for(int leaf_count) {
  int nodes = 0;
  for (int level = height_for(leaf_count); level > 0; level--) nodes += ((leaf_count - 1) >> 3 * level) + 1;
  return nodes;
}

static Child fill_node(Builder *builder, int node, const Child *children, int count, bool of_leaves) {
  NodePool *pool = builder->pool;
  int level = 1;
  for (int lane = 0; lane < count && !of_leaves; lane++)
    if (children[lane].level >= level) level = children[lane].level + 1;
  pool->infos[node].origin = builder->origin;
  for (int lane = 0; lane < count; lane++) obb_node_add_child(pool, node, level, children[lane]);
  obb_node_finish(pool, node, level);
  builder->origin = pool->infos[node].origin;
  return (Child){.node = node, .level = level};
}

// The run of that length from `start`, or what is left.
static ItemRange run_at(ItemRange range, int start, int length) {
  return (ItemRange){range.items + start, range.count - start < length ? range.count - start : length};
}

// The items are all leaves or all nodes.
static Child pack(Builder *builder, ItemRange range, bool of_leaves) {
  NodePool *pool = builder->pool;
  if (range.count == 1 && !of_leaves) return range.items->child;
  int node = obb_node_allocate(pool, builder->origin), run = 1 << 3 * (height_for(range.count) - 1),
      count = 0;
  Child children[LANES];
  for (int i = 0; i < range.count && run == LANES && of_leaves; i++)
    prefetch_leaf(range.items[i].child.leaf, pool->dimensions);
  if (run > 1) obb_split_into_runs(of_leaves ? pool : NULL, range, run);
  for (int start = 0; start < range.count; start += run)
    children[count++] =
        run == 1 ? range.items[start].child : pack(builder, run_at(range, start, run), of_leaves);
  return fill_node(builder, node, children, count, of_leaves && run == 1);
}

// It may take `spare` nodes more than packing could. Each lane gets its share of what is left of those.
static Child build(Builder *builder, ItemRange range, int spare, int depth) {
  NodePool *pool = builder->pool;
  bool is_detail = depth > 0 && range.count <= LANES * UNIT; // of a mixed scene, where area still gains
  if (range.count <= LANES || depth == MAX_AREA_DEPTH || !(is_detail || obb_has_mixed_sizes(range)))
    return pack(builder, range, true);
  ItemRange lanes[LANES];
  int count = obb_split_by_area(pool, range, lanes);
  spare += obb_bvh_nodes_for(range.count) - 1;
  for (int i = 0; i < count; i++) spare -= obb_bvh_nodes_for(lanes[i].count);
  if (spare < 0) {
    obb_recenter_items(pool, range);
    return pack(builder, range, true);
  }
  int node = obb_node_allocate(pool, builder->origin);
  Child children[LANES];
  for (int i = 0, leaves = range.count; i < count; leaves -= lanes[i++].count) {
    int before = nodes_left(pool);
    children[i] = build(builder, lanes[i], (int)((int64_t)spare * lanes[i].count / leaves), depth + 1);
    spare += obb_bvh_nodes_for(lanes[i].count) - (before - nodes_left(pool));
  }
  return fill_node(builder, node, children, count, false);
}

static void set_root(BVH *tree, Child root) {
  ASSERT(root.level <= MAX_HEIGHT);
  tree->root = root.node;
  tree->height = root.level;
}

void obb_bvh_build(NodePool *pool, BVH *tree, BuildItem *items, int count) {
  ASSERT(tree->height == 0);
  *tree = (BVH){.leaf_count = count, .is_long_lived = tree->is_long_lived};
  if (count == 0) return;
  int unused = nodes_left(pool) - obb_bvh_nodes_for(count), spare = count / SPARE_SHARE + LANES;
  ASSERT(unused >= 0);
  spare = spare < unused / 2 ? spare : unused / 2;
  Builder builder = {pool};
  ItemRange all = {items, count};
  set_root(tree, tree->is_long_lived ? build(&builder, all, spare, 0) : pack(&builder, all, true));
}

// Reads the bounds from the lane where it can, which spares a cache miss on the leaf.
static BuildItem leaf_item(const NodePool *pool, const Node *node, int lane) {
  if (pool->has_origins) return build_item(pool, node->children[lane].leaf, ZERO);
  return item_of(node->children[lane], aabb_extent(lane_aabb(node, lane, pool->dimensions)));
}

// Frees a subtree, and returns the end of its leaves.
static BuildItem *dismantle(NodePool *pool, Child top, BuildItem *items) {
  const Node *node = node_at(pool, top.node, pool->dimensions);
  for (unsigned left = pool->infos[top.node].used_lanes; left; left &= left - 1) {
    if (top.level > 1) {
      items = dismantle(pool, node->children[first_bit(left)], items);
    } else {
      *items++ = leaf_item(pool, node, first_bit(left));
    }
  }
  obb_node_free(pool, top.node);
  return items;
}

int obb_bvh_dismantle(NodePool *pool, BVH *tree, BuildItem *items) {
  if (tree->height) dismantle(pool, root_of(tree), items);
  int count = tree->leaf_count;
  *tree = (BVH){.is_long_lived = tree->is_long_lived};
  return count;
}

// Repacking. A unit is a subtree of at most two levels. A sweep crosses the tree along an axis in a few
// steps. Each step deals the leaves of one slab of units into new units, and packs the few nodes above all
// the units anew. The next sweep cuts its slabs elsewhere, so no border between them lasts.

enum { SWEEP_STEPS = 7, LEAST_TO_REPACK = 32 * UNIT };

static BuildItem unit_item(const NodePool *pool, Child unit) {
  return item_of(unit, aabb_world_extent(obb_node_aabb(pool, unit.node), node_origin(pool, unit.node)));
}

// Appends the units of a subtree. There are no more of them than leaves.
static void list_units(const NodePool *pool, Child top, ItemRange *units) {
  if (top.level <= 2) {
    units->items[units->count++] = unit_item(pool, top);
    return;
  }
  for (unsigned left = pool->infos[top.node].used_lanes; left; left &= left - 1)
    list_units(pool, child_at(pool, top.node * LANES + first_bit(left)), units);
}

static void free_above_units(NodePool *pool, Child top) {
  if (top.level <= 2) return;
  for (unsigned left = pool->infos[top.node].used_lanes; left; left &= left - 1)
    free_above_units(pool, child_at(pool, top.node * LANES + first_bit(left)));
  obb_node_free(pool, top.node);
}

// By turns the widest axis and the next widest, unless that is much narrower.
static int sweep_axis(ItemRange units, bool is_odd) {
  float spread[4];
  obb_items_spread(units, spread);
  int widest = spread[1] > spread[0], next = !widest;
  if (spread[2] > spread[next]) next = 2;
  if (spread[next] > spread[widest]) {
    next = widest;
    widest = 2;
  }
  return is_odd && spread[next] > spread[widest] / 2 ? next : widest;
}

// Brings the units that the sweep has yet to reach to the end, and returns them.
static ItemRange stale_units(const NodePool *pool, ItemRange units) {
  int fresh = 0;
  for (int i = 0; i < units.count; i++) {
    BuildItem item = units.items[i];
    if (pool->infos[item.child.node].is_stale) continue;
    units.items[i] = units.items[fresh];
    units.items[fresh++] = item;
  }
  return run_at(units, fresh, units.count);
}

bool obb_bvh_repack(NodePool *pool, BVH *tree, BuildItem *items) {
  if (tree->leaf_count < LEAST_TO_REPACK || pool->has_origins) return false;
  ItemRange units = {items, 0};
  list_units(pool, root_of(tree), &units);
  if (units.count > tree->leaf_count / (UNIT / 2) || nodes_left(pool) < units.count) return false;
  if (tree->steps_left == 0) {
    tree->is_odd_sweep = !tree->is_odd_sweep;
    tree->steps_left = (uint8_t)(SWEEP_STEPS - tree->is_odd_sweep);
    tree->sweep_axis = (uint8_t)sweep_axis(units, tree->is_odd_sweep);
    for (int i = 0; i < units.count; i++) pool->infos[items[i].child.node].is_stale = true;
  }
  free_above_units(pool, root_of(tree));

  // The slab is the end of the list. Its leaves go after that, and their new units take its place.
  ItemRange stale = stale_units(pool, units), leaves = {items + units.count, 0};
  int slab = stale.count / tree->steps_left--, most = tree->leaf_count / (2 * UNIT);
  slab = slab < most ? slab : most;
  obb_select_lowest(stale, stale.count - slab, tree->sweep_axis);
  for (; slab > 0; slab--) {
    BuildItem *end = dismantle(pool, items[--units.count].child, leaves.items + leaves.count);
    leaves.count = (int)(end - leaves.items);
  }
  ASSERT(leaves.items + leaves.count <= items + tree->leaf_count);
  Builder builder = {pool};
  obb_split_into_runs(pool, leaves, UNIT);
  for (int start = 0; start < leaves.count; start += UNIT)
    items[units.count++] = unit_item(pool, pack(&builder, run_at(leaves, start, UNIT), true));
  set_root(tree, pack(&builder, units, false));
  return true;
}
