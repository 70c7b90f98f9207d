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

// Widens the lanes above a place until they hold it.
static void widen_above(Forest *forest, int place) {
  for (int above = forest->links[place / LANES].place; above != NOWHERE;
       above = forest->links[place / LANES].place) {
    Bounds bounds = bounds_for(forest, bounds_at(forest, place), place / LANES, above / LANES);
    if (holds(bounds_at(forest, above), bounds)) return;
    set_bounds_at(forest, above, merge(bounds_at(forest, above), bounds));
    place = above;
  }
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

// Moves half of a full node to a new sibling, and returns the sibling's place. Their parent has a free lane.
static int split(Forest *forest, int node, int level) {
  float centers[LANES] = {0};
  spread_centers(forest, node, centers);
  int sibling = obb_node_take(forest, forest->links[node].origin), above = forest->links[node].place;
  for (int lane = 0; lane < LANES; lane++) {
    int rank = 0;
    for (int other = 0; other < LANES; other++)
      rank += (centers[other] < centers[lane]) | ((centers[other] == centers[lane]) & (other < lane));
    if (rank < LANES / 2) continue;
    obb_node_put(forest, sibling, level, child_at(forest, node * LANES + lane));
    obb_node_vacate(forest, node * LANES + lane);
  }
  obb_node_seal(forest, node, level);
  obb_node_seal(forest, sibling, level);
  obb_node_measure(forest, above, level + 1);
  obb_node_put(forest, above / LANES, level + 1, (Child){.node = sibling});
  widen_above(forest, above);
  widen_above(forest, forest->links[sibling].place);
  return forest->links[sibling].place;
}

static void add_root(Forest *forest, Tree *tree) {
  int root = obb_node_take(forest, tree->height ? forest->links[tree->root].origin : (Origin){0});
  if (tree->height) obb_node_put(forest, root, tree->height + 1, (Child){.node = tree->root});
  tree->root = root;
  tree->height++;
}

// The place in a node whose center is nearest to a point.
static int nearest_place(const Forest *forest, int node, Vector point) {
  Vector local = subtract(point, origin_point(node_origin(forest, node)));
  const Node *lanes = node_at(forest, node, forest->dimensions);
  float distances[LANES] = {0};
  for (int axis = 0; axis < forest->dimensions; axis++) {
    float center = (float)(2 * component(local, axis));
    for (int lane = 0; lane < LANES; lane++)
      distances[lane] += fabsf(lanes->sides[2 * axis][lane] + lanes->sides[2 * axis + 1][lane] - center);
  }
  int best = first_bit(forest->links[node].lanes);
  // An empty lane's distance is NaN, which never wins.
  for (int lane = 0; lane < LANES; lane++) best = distances[lane] < distances[best] ? lane : best;
  return node * LANES + best;
}

void obb_tree_insert(Forest *forest, Tree *tree, Member *member) {
  Vector center = shape_extent(member_shape(member), forest->dimensions).center;
  if (tree->height == 0 || is_full(forest, tree->root)) add_root(forest, tree);
  int node = tree->root;
  for (int level = tree->height; level > 1; level--) {
    int place = nearest_place(forest, node, center), child = (int)child_at(forest, place).node;
    if (is_full(forest, child)) {
      int sibling = split(forest, child, level - 1);
      if (nearest_place(forest, node, center) == sibling) place = sibling;
    }
    node = (int)child_at(forest, place).node;
  }
  obb_node_put(forest, node, 1, (Child){.member = member});
  widen_above(forest, member->place);
  tree->count++;
  tree->edits++;
}

// Bounds only shrink here. Growing around a lane that has moved would hide it from obb_tree_has_lost.
static void tighten(Forest *forest, int node) {
  for (int above = forest->links[node].place; above != NOWHERE; above = forest->links[node].place) {
    Bounds old = bounds_at(forest, above),
           tight = bounds_for(forest, obb_node_bounds(forest, node), node, above / LANES);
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
  int node = member->place / LANES, above = forest->links[node].place;
  if (above == NOWHERE) return false;
  return !holds(bounds_at(forest, above),
                bounds_for(forest, bounds_at(forest, member->place), node, above / LANES));
}
