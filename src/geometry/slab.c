#include "geometry/slab.h"

enum { FEW_POINTS = 24 }; // quicker to project one by one than to search

static inline Interval project_polygon(const Core *polygon, Vector axis, Extremes *extremes) {
  Interval span = {INFINITY, -INFINITY};
  if (polygon->count > FEW_POINTS && obb_climb_to_extremes(polygon, axis, extremes, &span)) return span;
  for (int i = 0; i < polygon->count; i++) {
    double along = corner_along(polygon, i, axis);
    span = (Interval){smaller(span.low, along), larger(span.high, along)};
  }
  return span;
}

// Through actual corners, so that a corner that two cores share has one projection.
SPECIALIZED Interval project(const Core *core, Vector axis, Extremes *extremes) {
  if (core->kind == KIND_POLYGON) return project_polygon(core, axis, extremes);
  if (core->kind == KIND_CAPSULE) {
    double first = dot(axis, core_point(core, 0)), second = dot(axis, core_point(core, 1));
    return (Interval){smaller(first, second), larger(first, second)};
  }
  Vector local = core_unturn(core, axis), half = core->half;
  Vector signs = {copysign(half.x, local.x), copysign(half.y, local.y), copysign(half.z, local.z)};
  Vector corner = core_turn(core, signs);
  return (Interval){dot(axis, subtract(core->center, corner)), dot(axis, add(core->center, corner))};
}

SPECIALIZED Vector edge_normal(const Core *polygon, int index) {
  Vector from = load_vector(polygon->points + 2 * (ptrdiff_t)index, 2);
  Vector to = load_vector(polygon->points + 2 * (ptrdiff_t)core_next(polygon, index), 2);
  return moderate(perpendicular(subtract(to, from)));
}

// Every core brings a full frame of axes, even a flat one, a segment or a point, and even a polygon, which
// an extreme scale may have flattened. That is what separates cores that lie in one line or plane.
SPECIALIZED Vector pair_axis(const Pair *pair, int index) {
  const Core *cores[2] = {&pair->b, &pair->a};
  for (int i = 0; i < 2; i++) {
    int edges = cores[i]->kind == KIND_POLYGON ? cores[i]->count : 0;
    if (index < edges) return edge_normal(cores[i], index);
    index -= edges;
  }
  int dimensions = pair->a.dimensions;
  if (index < dimensions) return pair->b.axes[index];
  if (index < 2 * dimensions) return pair->a.axes[index - dimensions];
  return obb_common_normal(pair->a.axes[index / 3 - 2], pair->b.axes[index % 3]);
}

static bool has_face_on(const Core *core, int axis) {
  if (core->kind != KIND_CAPSULE) return core->kind == KIND_BOX;
  return core->dimensions == 2 && axis == 1 && !is_zero(subtract(core_point(core, 1), core_point(core, 0)));
}

Owner obb_slab_owner(const Pair *pair, int index) {
  int b_edges = pair->b.kind == KIND_POLYGON ? pair->b.count : 0;
  int a_edges = pair->a.kind == KIND_POLYGON ? pair->a.count : 0;
  int axis = index - b_edges - a_edges, dimensions = pair->a.dimensions;
  if (axis < 0) return index < b_edges ? OWNER_B : OWNER_A;
  if (axis < dimensions) return has_face_on(&pair->b, axis) ? OWNER_B : OWNER_NONE;
  return axis < 2 * dimensions && has_face_on(&pair->a, axis - dimensions) ? OWNER_A : OWNER_NONE;
}

SPECIALIZED double box_reach(const Core *core, Vector axis) {
  return dot(absolute(core_unturn(core, axis)), core->half);
}

SPECIALIZED Slab slab_along(const Pair *pair, Vector axis, Trail *trail) {
  Vector normal = normalize(axis);
  if (is_zero(normal)) return (Slab){ZERO, -INFINITY, -INFINITY};
  double radius = pair_radius(pair);
  if (pair->a.count == 0 && pair->b.count == 0) {
    double distance = dot(normal, subtract(pair->a.center, pair->b.center));
    double reach = box_reach(&pair->a, normal) + box_reach(&pair->b, normal) + radius;
    return (Slab){normal, distance - reach, -distance - reach};
  }
  Interval a = project(&pair->a, normal, &trail->a), b = project(&pair->b, normal, &trail->b);
  return (Slab){normal, a.low - b.high - radius, b.low - a.high - radius};
}

Slab obb_slab_along(const Pair *pair, Vector axis) { return slab_along(pair, axis, &(Trail){0}); }

Slab obb_general_slab(const Pair *pair, int index, Trail *trail) {
  return slab_along(pair, pair_axis(pair, index), trail);
}

bool obb_cores_meet(const Pair *pair) {
  Trail trail = {0};
  for (int i = slab_count(pair) - 1; i >= 0; i--) {
    Vector axis = pair_axis(pair, i);
    Interval a = project(&pair->a, axis, &trail.a), b = project(&pair->b, axis, &trail.b);
    if (a.low > b.high || b.low > a.high) return false;
  }
  return true;
}

Separation obb_widest_slab(const Pair *pair) {
  if (pair->a.kind == KIND_BOX && pair->b.kind == KIND_BOX) return obb_widest_box_slab(pair);
  Separation best = {ZERO, -INFINITY};
  Trail trail = {0};
  for (int i = 0, count = slab_count(pair); i < count; i++)
    best = widest(best, slab_along(pair, pair_axis(pair, i), &trail));
  return best;
}
