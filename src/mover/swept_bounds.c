#include "mover/swept_bounds.h"

#include "shape/convex.h"

enum { LOOSE_BOUNDS = 4 }; // the ratio of volumes above which an Extent fits too badly

// Every side is a little longer, so that a flat shape has a volume.
static double volume(Vector half, double padding, int dimensions) {
  return (half.x + padding) * (half.y + padding) * (dimensions == 3 ? half.z + padding : 1);
}

bool obb_is_slender(const Shape *shape, Extent bounds) {
  double padding = max_abs(bounds.half) / 1024;
  double loose = volume(bounds.half, padding, shape->dimensions) / LOOSE_BOUNDS;
  switch (shape_kind(shape)) {
  case KIND_BOX: return volume(shape_get(shape, ROW_HALF), padding, shape->dimensions) < loose;
  case KIND_POLYGON: return obb_polygon_area(shape) / 4 < loose;
  case KIND_CAPSULE: {
    Vector span = subtract(shape_placed_vertex(shape, 1), shape_placed_vertex(shape, 0));
    return volume((Vector){length(span) / 2}, padding + shape->radius, shape->dimensions) < loose;
  }
  case KIND_BALL: return false;
  case KIND_HULL: return obb_hull_volume(shape) / 8 < loose;
  }
  UNREACHABLE();
}

static void add_slab(KDOP *kdop, const Convex *convex, Vector normal, Vector segment, double margin) {
  ASSERT(kdop->count < MAX_SLABS);
  Interval span = convex_project(convex, normal, &(SupportHint){0});
  double along = dot(normal, segment), swell = convex->radius + margin;
  kdop->slabs[kdop->count].normal = normal;
  kdop->slabs[kdop->count++].span =
      (Interval){span.low + smaller(along, 0) - swell, span.high + larger(along, 0) + swell};
}

// The slabs lie across the shape's own axes, across the world's, and along the segment.
void obb_bound_sweep(const Shape *shape, Vector from, Vector segment, double margin, KDOP *kdop) {
  Convex convex;
  Vector axes[3];
  kdop->origin = shape_get(shape, ROW_POSITION);
  kdop->count = 0;
  obb_convex_init(&convex, shape, &kdop->origin);
  obb_convex_fitted_axes(&convex, axes);
  convex.center = add(convex.center, from);
  margin += SLOP + 16 * DOUBLE_NOISE * (max_abs(kdop->origin) + convex_magnitude(&convex) + max_abs(segment));
  for (int i = 0; i < shape->dimensions; i++) add_slab(kdop, &convex, axes[i], segment, margin);
  for (int i = 0; i < shape->dimensions; i++) add_slab(kdop, &convex, world_axis(i), segment, margin);
  for (int i = shape->dimensions == 2 ? 2 : 0; i < 3; i++) {
    Vector across = normalize(cross(segment, axes[i]));
    if (!is_zero(across)) add_slab(kdop, &convex, across, segment, margin);
  }
}
