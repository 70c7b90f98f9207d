#include "collide/overlap.h"

#include "collide/distance.h"

// A canonical order of two shapes, so that a test rounds alike whichever of them asks.
static bool precedes(const Shape *a, const Shape *b) {
  if (a->kind != b->kind) return a->kind < b->kind;
  if (a->vertex_count != b->vertex_count) return a->vertex_count < b->vertex_count;
  if (center_precedes(a, b) || center_precedes(b, a)) return center_precedes(a, b);
  const double *u = shape_placed_vertices(a), *v = shape_placed_vertices(b);
  for (int i = 0; i < a->vertex_count * a->dimensions; i++)
    if (u[i] != v[i]) return u[i] < v[i];
  return false;
}

static bool collide_as_pair(const Shape *a, const Shape *b) {
  ConvexPair pair;
  bool swap = precedes(b, a);
  pair_init(&pair, swap ? b : a, ZERO, swap ? a : b);
  if (pair_radius(&pair) == 0) return obb_sat_cores_overlap(&pair);
  ClosestPoints closest = obb_closest_points(&pair);
  double gap = closest.distance - pair_radius(&pair);
  if (gap <= 0 || gap > obb_pair_noise(&pair)) return gap <= 0;
  // A gap that rounding could have made is a touch, so that whole numbers touch exactly.
  return gap <= obb_pair_noise_along(&pair, normalize(closest.direction)) || obb_sat_cores_overlap(&pair);
}

// A ball against a box or a ball is too simple to be worth unpacking, unless they nearly touch.
SPECIALIZED bool collide_with_ball(const Shape *shape, const Shape *ball, int dimensions) {
  Vector offset = subtract(load_vector(ball->numbers, dimensions), load_vector(shape->numbers, dimensions));
  Vector half = load_vector(shape->numbers + row_start(ROW_HALF, dimensions), dimensions);
  if (shape->kind == KIND_BOX) offset = shape_inverse_rotate(shape, offset, dimensions);
  double distance = length(highest(subtract(absolute(offset), half), ZERO));
  double gap = distance - (shape->radius + ball->radius);
  return fabs(gap) > 1e-14 * (distance + max_abs(half)) ? gap < 0 : collide_as_pair(shape, ball);
}

bool obb_parts_collide_general(const Shape *a, const Shape *b) {
  if (!has_box_core(shape_kind(a)) || !has_box_core(shape_kind(b))) return collide_as_pair(a, b);
  const Shape *ball = b->kind == KIND_BALL ? b : a, *other = ball == b ? a : b;
  return a->dimensions == 2 ? collide_with_ball(other, ball, 2) : collide_with_ball(other, ball, 3);
}

bool obb_parts_touch_general(const Shape *a, const Shape *b) {
  if (parts_collide(a, b)) return true;
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  return obb_separation(&pair).gap <= SLOP && obb_closest_points(&pair).distance - pair_radius(&pair) <= SLOP;
}

// The gap along any direction is a lower bound, so the widest of some guesses is the best of them. The true
// direction is a SAT axis, or perpendicular to one edge, or runs from vertex to vertex as `direction` does.
static Separation search_directions(const ConvexPair *pair, Vector direction) {
  Separation best = obb_sat_max_separation(pair);
  if (is_zero(direction)) return best;
  direction = normalize(direction);
  best = widest(best, obb_separation_along(pair, direction));
  const Convex *both[2] = {&pair->a, &pair->b};
  for (int k = 0; k < 2; k++) {
    for (int i = 0; i < convex_edge_count(both[k]); i++) {
      Vector edge = convex_edge_direction(both[k], i);
      best = widest(best, obb_separation_along(pair, cross(edge, cross(direction, edge))));
    }
  }
  return best;
}

// Rounding tilts the direction between very close cores, and can pick a vertex in place of the face beside
// it. The gap along a tilted direction falls short of the distance. A ball against a box or a ball is safe
// from this.
static bool is_true_direction(const ConvexPair *pair, ClosestPoints closest) {
  if (is_zero(closest.direction)) return false;
  if (has_box_core(pair->a.kind) && has_box_core(pair->b.kind)) return true;
  return obb_separation_along(pair, closest.direction).front + pair_radius(pair) >=
         closest.distance - 4 * obb_pair_noise(pair);
}

Separation obb_separation(const ConvexPair *pair) {
  if (pair_radius(pair) == 0) return obb_sat_max_separation(pair);
  ClosestPoints closest = obb_closest_points(pair);
  if (!is_true_direction(pair, closest)) return search_directions(pair, closest.direction);
  return (Separation){normalize(closest.direction), closest.distance - pair_radius(pair)};
}
