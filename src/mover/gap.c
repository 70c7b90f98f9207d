#include "mover/gap.h"

#include "collide/kernels/triangles.h"

static const Shape *mesh_of(const Move *move, const Candidate *candidate) {
  const Shape *whole = proxy_shape(candidate_owner(move, candidate));
  return whole->kind == KIND_MESH ? whole : NULL;
}

static double triangle_magnitude(const Triangle *triangle) {
  return max_abs(triangle->corners[0]) + max_abs(triangle->corners[1]) + max_abs(triangle->corners[2]);
}

// The separation is at that displacement, and `magnitude` bounds the numbers that it came from.
static void remember(const Move *move, Candidate *candidate, Separation separation, Vector displacement,
                     double magnitude) {
  double noise = 4 * (move->rounding + DOUBLE_NOISE * magnitude);
  candidate->clear_normal = separation.normal;
  candidate->clear_offset = dot(separation.normal, displacement) - separation.gap - SLOP / 4 + noise;
}

// Of two separations, the one that stays wider along a segment.
static Separation wider_along(Separation a, Separation b, Vector segment) {
  return a.gap + smaller(dot(a.normal, segment), 0) >= b.gap + smaller(dot(b.normal, segment), 0) ? a : b;
}

// For a mover without a radius: the best of the world's axes, or else the triangle's normal.
static bool passes_triangle(const Move *move, Candidate *candidate, const Shape *own, const Shape *mesh,
                            Vector displacement, Vector segment) {
  Triangle triangle;
  place_triangle(mesh, candidate->part, displacement, &triangle);
  Bounds bounds = triangle_bounds(&triangle);
  Extent extent = shape_extent(own);
  Vector above = subtract(subtract(extent.center, extent.half), bounds.high),
         below = subtract(bounds.low, add(extent.center, extent.half));
  double magnitude = triangle_magnitude(&triangle) + max_abs(extent.center) + max_abs(extent.half) +
                     max_abs(shape_get(mesh, ROW_POSITION));
  Separation best = {ZERO, -INFINITY};
  UNROLLED for (int i = 0; i < 3; i++) {
    best = wider_along(best, (Separation){world_axis(i), component(above, i)}, segment);
    best = wider_along(best, (Separation){negate(world_axis(i)), component(below, i)}, segment);
  }
  remember(move, candidate, best, displacement, magnitude);
  if (is_surely_clear(move, candidate, displacement, segment)) return true;
  Vector normal = normalize(triangle_normal(&triangle));
  Interval span = obb_shape_project(own, normal), plane = EMPTY_INTERVAL;
  for (int i = 0; i < 3; i++) plane = interval_with(plane, dot(normal, triangle.corners[i]));
  best = wider_along((Separation){normal, span.low - plane.high},
                     (Separation){negate(normal), plane.low - span.high}, segment);
  remember(move, candidate, best, displacement, magnitude);
  return is_surely_clear(move, candidate, displacement, segment);
}

bool obb_may_overlap_part(const Move *move, Candidate *candidate, const Vector *displacement) {
  const Shape *mesh = mesh_of(move, candidate);
  if (!mesh) return true;
  const Shape *own = mover_shape(move, candidate->mover_part);
  TrianglePair pair;
  Separation separation;
  if (!pair_with_triangle(&pair, own, *displacement, mesh, candidate->part))
    return !passes_triangle(move, candidate, own, mesh, *displacement, ZERO);
  if (!triangle_kernels()->separation(&pair, &separation)) return true;
  remember(move, candidate, separation, *displacement,
           triangle_magnitude(&pair.triangle) + max_abs(pair.end) + max_abs(pair.span) + pair.radius);
  return !is_surely_clear(move, candidate, *displacement, ZERO);
}

Verdict obb_cast_at_part(const Move *move, Candidate *candidate, const Vector *segment, double limit,
                         Impact *impact) {
  const Shape *mesh = mesh_of(move, candidate);
  if (!mesh) return VERDICT_UNSURE;
  const Shape *own = mover_shape(move, candidate->mover_part);
  TrianglePair pair;
  if (pair_with_triangle(&pair, own, move->displacement, mesh, candidate->part))
    return triangle_kernels()->cast(&pair, segment, limit, candidate->allowance, impact);
  return passes_triangle(move, candidate, own, mesh, move->displacement, times(*segment, limit))
             ? VERDICT_NO
             : VERDICT_UNSURE;
}
