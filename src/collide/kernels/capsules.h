// Two capsules, by the distance between their segments (Ericson, 5.1.9).
#ifndef OBB_COLLIDE_KERNELS_CAPSULES_H
#define OBB_COLLIDE_KERNELS_CAPSULES_H

#include "collide/kernels/verdict.h"

// Whether they are within `margin`. The formula loses half the digits when the segments are nearly parallel,
// hence the wide tolerance. Nothing branches, since where the nearest points lie cannot be predicted.
SPECIALIZED Verdict capsules_meet(const Shape *a, const Shape *b, double margin, int dimensions) {
  const double *ends_a = a->numbers + vertices_start(dimensions),
               *ends_b = b->numbers + vertices_start(dimensions);
  Vector from_a = load_vector(ends_a, dimensions),
         u = subtract(load_vector(ends_a + dimensions, dimensions), from_a);
  Vector from_b = load_vector(ends_b, dimensions),
         v = subtract(load_vector(ends_b + dimensions, dimensions), from_b);
  Vector centers = subtract(load_vector(a->numbers, dimensions), load_vector(b->numbers, dimensions));
  Vector offset = add(centers, subtract(from_a, from_b));
  double uu = dot_in(u, u, dimensions), uv = dot_in(u, v, dimensions), vv = dot_in(v, v, dimensions);
  double along_u = dot_in(u, offset, dimensions), along_v = dot_in(v, offset, dimensions);
  double s = clamp((uv * along_v - vv * along_u) / larger(uu * vv - uv * uv, 1e-200), 0, 1);
  double t = clamp((uv * s + along_v) * (1 / (vv + 1e-200)), 0, 1);
  s = clamp((uv * t - along_u) * (1 / (uu + 1e-200)), 0, 1);
  Vector between = advance(advance(offset, u, s), v, -t);
  double square = dot_in(between, between, dimensions), reach = a->radius + b->radius + margin;
  double size = uu + vv + dot_in(offset, offset, dimensions) + dot_in(centers, centers, dimensions) * 1e-12;
  if (fabs(square - reach * reach) <= 1e-6 * size + 1e-40) return VERDICT_UNSURE;
  return square < reach * reach ? VERDICT_YES : VERDICT_NO;
}

#endif
