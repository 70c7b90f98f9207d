#include "geometry/ray.h"

#include <float.h>

#define ENDLESS 1e270 // as good as infinite, and zero times it is zero
#define GRAZING 1e-3  // the sine of an angle to a side that magnifies rounding too much

void obb_ray_set(Ray *ray, Vector origin, Vector direction, double length) {
  Vector step = moderate(direction);
  double stride = sqrt(dot(step, step));
  if ((step.x != 0) + (step.y != 0) + (step.z != 0) == 1) { // then normalising is exact, and so are distances
    step = divide(step, largest(step));
    stride = 1;
  }
  double limit = length / stride * (1 + 0x1p-51); // rounded up, so that a ray hits what it ends on
  *ray = (Ray){ray->dimensions, origin, step, limit, stride, length};
}

void obb_ray_set_to(Ray *ray, Vector origin, Vector end) {
  Vector span = subtract(end, origin);
  obb_ray_set(ray, origin, is_zero(span) ? world_axis(0) : span, length(span));
}

// A ray in the frame of a box.
typedef struct LocalRay {
  Vector origin, step, half;
} LocalRay;

SPECIALIZED LocalRay localize(const Ray *ray, const Shape *box, int dimensions) {
  Vector offset = subtract(ray->origin, load_vector(box->numbers, dimensions));
  return (LocalRay){shape_unturn(box, offset, dimensions), shape_unturn(box, ray->step, dimensions),
                    load_vector(box->numbers + row_start(ROW_HALF, dimensions), dimensions)};
}

// Positive when the ray starts outside a slab and either does not head in or ends before it gets there.
static inline double slab_gap(double origin, double step, double half, double limit) {
  double inward = larger(-copysign(1, origin) * step, 0);
  return fabs(origin) - (half + inward * limit);
}

// Positive when the ray's line passes beside the box, as seen along the third axis.
static inline double line_gap(double u, double v, double step_u, double step_v, double half_u,
                              double half_v) {
  return fabs(u * step_v - v * step_u) - (half_u * fabs(step_v) + half_v * fabs(step_u));
}

// Separating axes, with no division and no branch: six in 3D, three in 2D.
SPECIALIZED bool meets_box(LocalRay ray, double limit, int dimensions) {
  Vector o = ray.origin, d = ray.step, h = ray.half;
  limit = smaller(limit, ENDLESS);
  double gap = larger(larger(slab_gap(o.x, d.x, h.x, limit), slab_gap(o.y, d.y, h.y, limit)),
                      line_gap(o.x, o.y, d.x, d.y, h.x, h.y));
  if (dimensions == 2) return gap <= 0;
  double beside = larger(line_gap(o.y, o.z, d.y, d.z, h.y, h.z), line_gap(o.z, o.x, d.z, d.x, h.z, h.x));
  return larger(larger(gap, slab_gap(o.z, d.z, h.z, limit)), beside) <= 0;
}

// From inside or on the box: the normal of the side that the ray starts on, if any, and that it most opposes.
static Vector starting_normal(const LocalRay *ray, const Shape *box) {
  Vector normal = ZERO, excess = ZERO; // a corner pivot's half sizes are rounded up
  if (box->corner_pivot)
    excess = times(add(absolute(shape_unturn(box, load_vector(box->numbers, 2), 2)), ray->half), 0x1p-51);
  double least = INFINITY;
  for (int i = 0; i < box->dimensions; i++) {
    double origin = component(ray->origin, i), step = component(ray->step, i);
    double side = origin != 0 ? copysign(1, origin) : step > 0 ? -1 : 1;
    if (fabs(origin) < component(ray->half, i) - component(excess, i) || side * step >= least) continue;
    least = side * step;
    normal = times(shape_axis(box, i, box->dimensions), side);
  }
  return normal;
}

// The hit is in the last slab that the ray enters, of a box that is larger by `padding`.
SPECIALIZED RayHit enter_slabs(const LocalRay *ray, const Shape *box, double padding, int dimensions) {
  Vector outside = subtract(absolute(ray->origin), add(ray->half, (Vector){padding, padding, padding}));
  Vector speed = highest(absolute(ray->step), (Vector){DBL_MIN, DBL_MIN, DBL_MIN});
  double x = outside.x / speed.x, y = outside.y / speed.y, z = dimensions == 3 ? outside.z / speed.z : 0;
  double t = larger(larger(x, y), z), origins[3] = {ray->origin.x, ray->origin.y, ray->origin.z};
  int axis = (x < t) + ((x < t) & (y < t));
  if (t <= 0) return (RayHit){0, ZERO};
  return (RayHit){t, times(shape_axis(box, axis, dimensions), copysign(1, origins[axis]))};
}

// Along a side, the time of entry is all rounding, and may lie past the box. Then the ray hits where it first
// comes within rounding of it.
static RayHit settle_graze(const LocalRay *ray, const Shape *box, RayHit hit) {
  double noise = 1e-15 * (largest(ray->origin) + largest(ray->half));
  Vector outside = subtract(absolute(advance(ray->origin, ray->step, hit.t)), ray->half);
  if (largest(highest(outside, ZERO)) <= noise) return hit;
  RayHit padded = enter_slabs(ray, box, noise, box->dimensions);
  return (RayHit){smaller(padded.t, hit.t), padded.t > 0 ? padded.normal : hit.normal};
}

// The separating axes decide, so `collides` can't disagree.
SPECIALIZED bool cast_box(const Ray *ray, const Shape *box, RayHit *hit, int dimensions) {
  LocalRay local = localize(ray, box, dimensions);
  if (!meets_box(local, ray->limit, dimensions)) return false;
  *hit = enter_slabs(&local, box, 0, dimensions);
  hit->t = smaller(hit->t, smaller(ray->limit, ENDLESS));
  if (hit->t == 0) {
    hit->normal = starting_normal(&local, box);
  } else if (dot(hit->normal, ray->step) > -GRAZING * ray->stride) {
    *hit = settle_graze(&local, box, *hit);
  }
  return true;
}

bool obb_raycast(const Ray *ray, const Shape *shape, RayHit *hit) {
  if (shape->kind != KIND_BOX) return obb_raycast_general(ray, shape, hit);
  return shape->dimensions == 2 ? cast_box(ray, shape, hit, 2) : cast_box(ray, shape, hit, 3);
}

bool obb_ray_collides(const Ray *ray, const Shape *shape) {
  RayHit hit;
  if (shape->kind != KIND_BOX) return obb_raycast_general(ray, shape, &hit);
  if (shape->dimensions == 2) return meets_box(localize(ray, shape, 2), ray->limit, 2);
  return meets_box(localize(ray, shape, 3), ray->limit, 3);
}

bool obb_contains(const Shape *shape, Vector point) {
  Ray stub = ray_at_point(point, shape->dimensions);
  return obb_ray_collides(&stub, shape);
}
