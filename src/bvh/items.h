// The items that a BVH is built from, and the ways to divide them.
#ifndef OBB_BVH_ITEMS_H
#define OBB_BVH_ITEMS_H

#include "bvh/node.h"

enum { BY_SIZE = 3 };                                         // as an axis
enum { SHARE_BITS = 7, WHOLE_SHARE = (1 << SHARE_BITS) - 1 }; // see BuildItem

// A leaf or a node on its way into a tree.
typedef struct BuildItem {
  // Its center, and then the sum of its half sizes. The last bits of that give the shares of x and y.
  float keys[4];
  Child child;
} BuildItem;

static inline BuildItem item_of(Child child, Extent extent) {
  Vector center = extent.center, half = extent.half;
  double size = half.x + half.y + half.z + SLOP, unit = WHOLE_SHARE / size;
  BuildItem item = {{(float)center.x, (float)center.y, (float)center.z}, child};
  int32_t bits = float_bits((float)size) >> 2 * SHARE_BITS;
  bits = (bits << SHARE_BITS | (int32_t)(half.x * unit + 0.5)) << SHARE_BITS | (int32_t)(half.y * unit + 0.5);
  memcpy(&item.keys[BY_SIZE], &bits, sizeof bits);
  return item;
}

// The center is taken relative to `from`, which all items that are compared must share.
static inline BuildItem build_item(const NodePool *pool, Leaf leaf, Vector from) {
  Extent extent = leaf_extent(pool, leaf);
  extent.center = subtract(extent.center, from);
  extent.half.z *= pool->dimensions == 3;
  return item_of((Child){.leaf = leaf}, extent);
}

typedef struct ItemRange {
  BuildItem *items;
  int count;
} ItemRange;

// How far apart their keys lie.
INTERNAL void obb_items_spread(ItemRange range, float spread[4]);

// Recomputes the centers of leaves, relative to one of them.
INTERNAL void obb_recenter_items(const NodePool *pool, ItemRange range);

// Brings the `wanted` items with the lowest keys to the front.
INTERNAL void obb_select_lowest(ItemRange range, int wanted, int axis);

// Orders them by median splits along the widest axis, until each run of that many lies close together. If
// they are leaves, a pool lets it recompute centers that floats cannot tell apart; otherwise it is NULL.
INTERNAL void obb_split_into_runs(const NodePool *pool, ItemRange range, int run);

// Whether some are much larger than most. Median splits would let those swell every node above them.
INTERNAL bool obb_has_mixed_sizes(ItemRange range);

// Divides more than LANES leaves among the lanes of a node by the surface area heuristic (SAH), and returns
// how many lanes that took. Each lane's centers may end up relative to a point of its own.
INTERNAL int obb_split_by_area(const NodePool *pool, ItemRange range, ItemRange lanes[LANES]);

#endif
