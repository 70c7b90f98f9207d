#include "collide/overlap.h"

#include "collide/distance.h"
#include "collide/epa.h"
#include "collide/gauss_map.h"
#include "collide/kernels/capsules.h"
#include "collide/kernels/rings.h"
#include "collide/kernels/triangles.h"

// -1, 0 or 1, in lexicographic order.
static int compare_numbers(const double *a, const double *b, int count) {
  for (int i = 0; i < count; i++)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

static bool hull_precedes(const Hull *a, const Hull *b) {
  int order = a->vertex_count - b->vertex_count;
  for (int i = 0; i < a->vertex_count && order == 0; i++) {
    Vector u = a->vertices[i], v = b->vertices[i];
    order = compare_numbers((const double[]){u.x, u.y, u.z}, (const double[]){v.x, v.y, v.z}, 3);
  }
  return order < 0;
}

// A canonical order of two shapes, so that a test rounds alike whichever of them asks.
static bool precedes(const Shape *a, const Shape *b) {
  if (a->kind != b->kind) return a->kind < b->kind;
  if (a->vertex_count != b->vertex_count) return a->vertex_count < b->vertex_count;
  int dimensions = a->dimensions;
  int count =
      has_box_core(shape_kind(a)) ? dimensions : vertices_start(dimensions) + a->vertex_count * dimensions;
  int order = compare_numbers(a->numbers, b->numbers, count);
  return order != 0 ? order < 0 : a->kind == KIND_HULL && hull_precedes(shape_hull(a), shape_hull(b));
}

static bool is_large(const Convex *convex) {
  return convex->kind == KIND_HULL || convex->vertex_count > MAX_RING_CORNERS;
}

// Whether the surfaces are within `margin`. A gap that rounding could have made is none.
static bool is_within_by_gjk(const ConvexPair *pair, double margin) {
  double reach = pair_radius(pair) + margin;
  Simplex simplex;
  double blur = 32 * obb_pair_noise(pair); // how far rounding can dent a polygon
  obb_gjk(pair, (Interval){reach, reach + 2 * blur}, &simplex);
  double gap = simplex.distance - reach;
  if (gap <= 0 || gap > blur) return gap <= 0;
  return gap <= obb_pair_noise_along(pair, normalize(simplex.direction)) ||
         (!has_hull(pair) && obb_sat_cores_overlap(pair));
}

static NOT_INLINE bool collide_as_pair(const Shape *a, const Shape *b) {
  ConvexPair pair;
  bool swap = precedes(b, a);
  pair_init(&pair, swap ? b : a, ZERO, swap ? a : b);
  if (is_large(&pair.a) || is_large(&pair.b)) return is_within_by_gjk(&pair, 0);
  if (pair_radius(&pair) == 0) return obb_sat_cores_overlap(&pair);
  ClosestPoints closest = obb_closest_points(&pair);
  double gap = closest.distance - pair_radius(&pair);
  if (gap <= 0 || gap > obb_pair_noise(&pair)) return gap <= 0;
  // A gap that rounding could have made is a touch, so that whole numbers touch exactly.
  return gap <= obb_pair_noise_along(&pair, normalize(closest.direction)) || obb_sat_cores_overlap(&pair);
}

// A ball against a box or a ball is too simple to be worth unpacking, unless they nearly touch.
SPECIALIZED bool collide_with_ball(const Shape *shape, const Shape *ball, int dimensions) {
  Vector offset =
      subtract(shape_get_in(ball, ROW_CENTER, dimensions), shape_get_in(shape, ROW_CENTER, dimensions));
  Vector half = shape_get_in(shape, ROW_HALF, dimensions);
  if (shape->kind == KIND_BOX) offset = shape_inverse_rotate(shape, offset, dimensions);
  double distance = length(highest(subtract(absolute(offset), half), ZERO));
  double gap = distance - (shape->radius + ball->radius);
  return fabs(gap) > 1e-14 * (distance + max_abs(half)) ? gap < 0 : collide_as_pair(shape, ball);
}

static NOT_INLINE Verdict verdict_without_rings(const Shape *a, const Shape *b, double margin) {
  if (are_capsules(a, b))
    return a->dimensions == 2 ? capsules_meet(a, b, margin, 2) : capsules_meet(a, b, margin, 3);
  bool are_apart = a->dimensions == 2 ? are_bounds_apart(a, b, margin, 2) : are_bounds_apart(a, b, margin, 3);
  return are_apart ? VERDICT_NO : VERDICT_UNSURE;
}

// Whether the shapes are within `margin`, if their bounds or a kernel can tell.
SPECIALIZED Verdict verdict_within(const Shape *a, const Shape *b, double margin) {
  RingPair rings;
  return !are_capsules(a, b) && pair_rings(&rings, a, b) ? ring_kernels()->meet(&rings, margin)
                                                         : verdict_without_rings(a, b, margin);
}

bool obb_parts_collide_general(const Shape *a, const Shape *b) {
  if (!has_box_core(shape_kind(a)) || !has_box_core(shape_kind(b))) {
    Verdict verdict = verdict_within(a, b, 0);
    return verdict == VERDICT_UNSURE ? collide_as_pair(a, b) : verdict == VERDICT_YES;
  }
  const Shape *ball = b->kind == KIND_BALL ? b : a, *other = ball == b ? a : b;
  return a->dimensions == 2 ? collide_with_ball(other, ball, 2) : collide_with_ball(other, ball, 3);
}

bool obb_parts_touch_general(const Shape *a, const Shape *b) {
  Verdict verdict = verdict_within(a, b, SLOP);
  if (verdict != VERDICT_UNSURE) return verdict == VERDICT_YES;
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  if (is_large(&pair.a) || is_large(&pair.b))
    return is_within_by_gjk(&pair, SLOP) || (obb_pair_noise(&pair) > SLOP / 16 && parts_collide(a, b));
  return parts_collide(a, b) || (obb_separation(&pair).gap <= SLOP &&
                                 obb_closest_points(&pair).distance - pair_radius(&pair) <= SLOP);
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

static NOT_INLINE Separation separation_with_hull(const ConvexPair *pair) {
  Simplex simplex;
  Separation separation;
  TrianglePair with_triangle;
  if (as_triangle_pair(&with_triangle, pair) && triangle_kernels()->separation(&with_triangle, &separation))
    return separation;
  obb_gjk(pair, ANY_DISTANCE, &simplex);
  if (simplex.distance > 0)
    return (Separation){normalize(simplex.direction), simplex.distance - pair_radius(pair)};
  return obb_epa(&simplex, &separation) ? separation
                                        : obb_widest_edge_axis(pair, obb_sat_max_separation(pair));
}

static NOT_INLINE Separation separation_with_radius(const ConvexPair *pair) {
  ClosestPoints closest = obb_closest_points(pair);
  if (!is_true_direction(pair, closest)) return search_directions(pair, closest.direction);
  return (Separation){normalize(closest.direction), closest.distance - pair_radius(pair)};
}

Separation obb_separation(const ConvexPair *pair) {
  RingPair rings;
  Separation separation;
  if (as_ring_pair(&rings, pair) && ring_kernels()->separation(&rings, &separation)) return separation;
  if (has_hull(pair)) return separation_with_hull(pair);
  return pair_radius(pair) == 0 ? obb_sat_max_separation(pair) : separation_with_radius(pair);
}
