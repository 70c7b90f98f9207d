#include "geometry/pair.h"

static void use_world_axes(Core *core) {
  for (int i = 0; i < 3; i++) core->axes[i] = world_axis(i);
}

// Not normalised, so that typed numbers stay exact.
static void use_capsule_axes(Core *core) {
  int dimensions = core->dimensions;
  Vector span =
      subtract(load_vector(core->points + dimensions, dimensions), load_vector(core->points, dimensions));
  if (is_zero(span)) return;
  core->axes[0] = moderate(span);
  core->axes[1] = any_perpendicular(core->axes[0]);
  core->axes[2] = moderate(cross(core->axes[0], core->axes[1]));
}

SPECIALIZED void unpack(Core *core, const Shape *shape, Vector origin, int dimensions) {
  core->kind = (Kind)shape->kind;
  core->dimensions = dimensions;
  core->count = shape->count;
  core->points = shape_placed_points(shape);
  core->radius = shape->radius;
  core->center =
      subtract(load_vector(shape->numbers + row_start(ROW_CENTER, dimensions), dimensions), origin);
  core->half = load_vector(shape->numbers + row_start(ROW_HALF, dimensions), dimensions);
  if (shape->kind == KIND_BOX) {
    for (int i = 0; i < 3; i++)
      core->axes[i] = i < dimensions ? shape_axis(shape, i, dimensions) : world_axis(i);
    return;
  }
  use_world_axes(core);
  if (shape->kind == KIND_CAPSULE) use_capsule_axes(core);
}

void obb_pair_init(Pair *pair, const Shape *a, Vector shift, const Shape *b) {
  Vector origin = shape_get(a, ROW_POSITION);
  if (a->dimensions == 2) {
    unpack(&pair->a, a, origin, 2);
    unpack(&pair->b, b, origin, 2);
  } else {
    unpack(&pair->a, a, origin, 3);
    unpack(&pair->b, b, origin, 3);
  }
  pair->a.center = add(pair->a.center, shift);
  pair->origin = origin;
}

void obb_pair_init_point(Pair *pair, Vector point, const Shape *b) {
  pair->a = (Core){.kind = KIND_BALL, .dimensions = b->dimensions};
  use_world_axes(&pair->a);
  unpack(&pair->b, b, point, b->dimensions);
  pair->origin = point;
}

double obb_pair_size(const Pair *pair) {
  return core_size(&pair->a) + core_size(&pair->b) + pair_radius(pair);
}

static double core_size_along(const Core *core, Vector weights) {
  if (core->kind == KIND_CAPSULE)
    return dot(weights, highest(absolute(core_point(core, 0)), absolute(core_point(core, 1))));
  double size = dot(weights, absolute(core->center));
  for (int i = 0; i < 3; i++) size += dot(weights, absolute(core->axes[i])) * component(core->half, i);
  return size;
}

double obb_pair_noise_along(const Pair *pair, Vector normal) {
  Vector weights = absolute(normal);
  return 0x1p-51 *
         (core_size_along(&pair->a, weights) + core_size_along(&pair->b, weights) + pair_radius(pair));
}

// The rounding error of a short cross product points anywhere, even along the two edges, and would tilt the
// axis enough to give long beams a false depth. Taking a's direction out of b first keeps it square to both.
Vector obb_common_normal(Vector a, Vector b) {
  Vector normal = cross(a, b);
  double square = dot(normal, normal), most = dot(a, a) * dot(b, b);
  if (square > NEARLY_PARALLEL * most) return normal;
  if (square <= 1e-30 * most) return ZERO;
  return moderate(cross(a, subtract(times(b, dot(a, a)), times(a, dot(a, b)))));
}
