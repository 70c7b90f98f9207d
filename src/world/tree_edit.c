// Changes to a tree, one shape at a time. As in a B-tree, full nodes split and the tree grows at its root, so
// no order of arrival can make it deep.
#include "world/tree.h"

static Bounds bounds_at(const Forest *forest, int place) {
  return lane_bounds(node_at(forest, place / LANES, forest->dimensions), place % LANES, forest->dimensions);
}

static void set_bounds_at(Forest *forest, int place, Bounds bounds) {
  set_lane_bounds(node_at(forest, place / LANES, forest->dimensions), place % LANES, bounds,
                  forest->dimensions);
}

static Child child_at(const Forest *forest, int place) {
  return node_at(forest, place / LANES, forest->dimensions)->children[place % LANES];
}

static bool is_full(const Forest *forest, int node) { return forest->links[node].lanes == ALL_LANES; }

static Bounds merge(Bounds a, Bounds b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = float_min(a.low[axis], b.low[axis]);
    a.high[axis] = float_max(a.high[axis], b.high[axis]);
  }
  return a;
}

static Bounds intersect(Bounds a, Bounds b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = float_max(a.low[axis], b.low[axis]);
    a.high[axis] = float_min(a.high[axis], b.high[axis]);
  }
  return a;
}

static bool holds(Bounds outer, Bounds inner) {
  bool inside = true;
  for (int axis = 0; axis < 3; axis++)
    inside &= (outer.low[axis] <= inner.low[axis]) & (inner.high[axis] <= outer.high[axis]);
  return inside;
}

// Measures a node that has just been filled.
static Bounds seal(Forest *forest, int node) {
  Bounds bounds = obb_node_bounds(forest, node);
  forest->links[node].size = bounds_size(bounds);
  return bounds;
}

// Twice the centers of a full node's lanes, along the axis where they are most spread.
static void spread_centers(const Forest *forest, int node, float centers[LANES]) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  float widest = -1;
  for (int axis = 0; axis < forest->dimensions; axis++) {
    float along[LANES], low = INFINITY, high = -INFINITY;
    for (int lane = 0; lane < LANES; lane++) {
      along[lane] = lanes->sides[2 * axis][lane] + lanes->sides[2 * axis + 1][lane];
      low = float_min(low, along[lane]);
      high = float_max(high, along[lane]);
    }
    if (axis == 0 || high - low > widest) memcpy(centers, along, sizeof along);
    widest = float_max(widest, high - low);
  }
}

// Moves half of a full node to a new sibling. Their parent has a free lane.
static void split(Forest *forest, int node, int level) {
  float centers[LANES] = {0};
  spread_centers(forest, node, centers);
  int sibling = obb_node_take(forest), above = forest->links[node].place;
  for (int lane = 0; lane < LANES; lane++) {
    int rank = 0, place = node * LANES + lane;
    for (int other = 0; other < LANES; other++)
      rank += (centers[other] < centers[lane]) | ((centers[other] == centers[lane]) & (other < lane));
    if (rank < LANES / 2) continue;
    obb_node_put(forest, sibling, level, child_at(forest, place), bounds_at(forest, place));
    obb_node_vacate(forest, place);
  }
  set_bounds_at(forest, above, seal(forest, node));
  obb_node_put(forest, above / LANES, level + 1, (Child){.node = sibling}, seal(forest, sibling));
}

static void add_root(Forest *forest, Tree *tree) {
  int root = obb_node_take(forest);
  if (tree->height)
    obb_node_put(forest, root, tree->height + 1, (Child){.node = tree->root}, seal(forest, tree->root));
  tree->root = root;
  tree->height++;
}

// The place in a node whose center is nearest to that of the bounds.
static int nearest_place(const Forest *forest, int node, Bounds bounds) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  float distances[LANES] = {0};
  for (int axis = 0; axis < forest->dimensions; axis++) {
    float center = bounds.low[axis] + bounds.high[axis];
    for (int lane = 0; lane < LANES; lane++)
      distances[lane] += fabsf(lanes->sides[2 * axis][lane] + lanes->sides[2 * axis + 1][lane] - center);
  }
  int best = first_bit(forest->links[node].lanes);
  for (int lane = 0; lane < LANES; lane++)
    best = distances[lane] < distances[best] ? lane : best; // empty: NaN
  return node * LANES + best;
}

void obb_tree_insert(Forest *forest, Tree *tree, Member *member) {
  int dimensions = forest->dimensions;
  Bounds bounds = bounds_around(shape_extent(member_shape(member), dimensions), forest->origin, dimensions);
  if (tree->height == 0 || is_full(forest, tree->root)) add_root(forest, tree);
  int node = tree->root;
  for (int level = tree->height; level > 1; level--) {
    int place = nearest_place(forest, node, bounds);
    if (is_full(forest, (int)child_at(forest, place).node)) {
      int full = (int)child_at(forest, place).node;
      int sibling = node * LANES + first_bit(~(unsigned)forest->links[node].lanes);
      split(forest, full, level - 1);
      if (nearest_place(forest, node, bounds) == sibling) place = sibling;
    }
    set_bounds_at(forest, place, merge(bounds_at(forest, place), bounds));
    node = (int)child_at(forest, place).node;
  }
  obb_node_put(forest, node, 1, (Child){.member = member}, bounds);
  tree->count++;
  tree->edits++;
}

// Bounds only shrink here. Growing around a lane that has moved would hide it from obb_tree_has_lost.
static void tighten(Forest *forest, int node) {
  for (int above = forest->links[node].place; above != NOWHERE; above = forest->links[node].place) {
    Bounds old = bounds_at(forest, above), tight = obb_node_bounds(forest, node);
    if (holds(tight, old)) return;
    set_bounds_at(forest, above, intersect(old, tight));
    node = above / LANES;
  }
}

void obb_tree_remove(Forest *forest, Tree *tree, Member *member) {
  int place = member->place;
  member->place = NOWHERE;
  tree->edits++;
  if (--tree->count == 0) tree->height = 0;
  while (place != NOWHERE) {
    int node = place / LANES;
    obb_node_vacate(forest, place);
    if (forest->links[node].lanes) {
      tighten(forest, node);
      return;
    }
    place = forest->links[node].place;
    obb_node_give_back(forest, node);
  }
}

bool obb_tree_has_lost(const Forest *forest, const Member *member) {
  int above = forest->links[member->place / LANES].place;
  return above != NOWHERE && !holds(bounds_at(forest, above), bounds_at(forest, member->place));
}
