#include "mover/swept_bounds.h"

#include "shape/convex.h"

enum { LOOSE_BOUNDS = 4 }; // the ratio of volumes above which an Extent fits too badly

static double add_slab(KDOP *kdop, const Convex *convex, Vector normal, Vector segment, double margin) {
  ASSERT(kdop->count < MAX_SLABS);
  Interval span = convex_project(convex, normal, &(SupportHint){0});
  double along = dot(normal, segment), swell = convex->radius + margin;
  kdop->slabs[kdop->count].normal = normal;
  kdop->slabs[kdop->count++].span =
      (Interval){span.low + smaller(along, 0) - swell, span.high + larger(along, 0) + swell};
  return span.high - span.low + 2 * convex->radius;
}

// The slabs lie across the world's axes, across the shape's own, and along the segment.
bool obb_bound_sweep(const Shape *shape, Vector from, Vector segment, double margin, KDOP *kdop) {
  Convex convex;
  Vector axes[3];
  kdop->origin = shape_get(shape, ROW_POSITION);
  kdop->count = 0;
  obb_convex_init(&convex, shape, &kdop->origin);
  obb_convex_fitted_axes(&convex, axes);
  convex.center = add(convex.center, from);
  margin += SLOP + 16 * DOUBLE_NOISE * (max_abs(kdop->origin) + convex_magnitude(&convex) + max_abs(segment));
  double least = max_abs(shape_extent(shape).half) / 1024; // so that a flat shape has a volume
  double ratio = 1;
  for (int i = 0; i < shape->dimensions; i++) {
    ratio *= least + add_slab(kdop, &convex, world_axis(i), segment, margin);
    ratio /= least + add_slab(kdop, &convex, axes[i], segment, margin);
  }
  if (!(ratio > LOOSE_BOUNDS)) return false;
  for (int i = shape->dimensions == 2 ? 2 : 0; i < 3; i++)
    add_slab(kdop, &convex, normalize(cross(segment, axes[i])), segment, margin);
  return true;
}
