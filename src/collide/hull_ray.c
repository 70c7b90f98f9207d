// The ray is clipped to the planes of the faces (Ericson, 5.3.8). Each plane is uncertain by its tolerance,
// and beyond a sharp edge two such planes overlap far from the hull. So a hit near an edge is checked by
// distance.
#include "collide/hull_ray.h"

#include "collide/overlap.h"
#include "collide/shape_cast.h"

#define LEAST_SCALE 1e-250 // dividing by less could overflow

// In the space of the hull's geometry.
typedef struct LocalRay {
  Vector origin, step;
  Vector magnitudes; // of the numbers that went into the origin and the planes
} LocalRay;

static LocalRay localize(const Ray *ray, const Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE), offset = shape_get(shape, ROW_OFFSET);
  Vector sizes = highest(absolute(scale), (Vector){LEAST_SCALE, LEAST_SCALE, LEAST_SCALE});
  scale = (Vector){copysign(sizes.x, scale.x), copysign(sizes.y, scale.y), copysign(sizes.z, scale.z)};
  Vector origin = subtract(ray->origin, shape_get(shape, ROW_CENTER)), far = absolute(origin);
  far = (Vector){dot(far, absolute(shape_axis(shape, 0, 3))), dot(far, absolute(shape_axis(shape, 1, 3))),
                 dot(far, absolute(shape_axis(shape, 2, 3)))};
  return (LocalRay){subtract(divide_each(shape_inverse_rotate(shape, origin, 3), scale), offset),
                    divide_each(shape_inverse_rotate(shape, ray->step, 3), scale),
                    add(add(shape_hull(shape)->reach, absolute(offset)), divide_each(far, sizes))};
}

static double tolerance_of(const LocalRay *ray, const HullFace *face) {
  return 2 * hull_tolerance(ray->magnitudes, face->normal);
}

typedef struct Clipping {
  Interval near; // the times at which the ray is within tolerance of every plane, or behind it
  double enters; // when it crosses the last plane
} Clipping;

static bool clip(const Hull *hull, const LocalRay *ray, double limit, Clipping *clipping) {
  Interval near = {0, limit};
  double enters = 0;
  for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
    double height = dot(face->normal, ray->origin) - face->offset, speed = -dot(face->normal, ray->step);
    double excess = height - tolerance_of(ray, face);
    if (excess > 0 && excess > speed * near.high) return false;
    if (speed < 0) near.high = smaller(near.high, excess / speed);
    if (excess <= 0) continue;
    near.low = larger(near.low, excess / speed);
    enters = larger(enters, height / speed);
  }
  *clipping = (Clipping){near, smaller(enters, near.high)};
  return near.low <= near.high;
}

// Counts the planes that the ray is on at `t`. The normal is that of the one that it most opposes, or zero.
static int find_faces(const Convex *convex, const Ray *ray, const LocalRay *local, RayHit *hit) {
  const Hull *hull = shape_hull(convex->shape);
  Vector point = advance(local->origin, local->step, hit->t);
  double least = INFINITY;
  bool is_flat = hull->rank == 2; // then its two sides are one plane, and the ray is on that
  int count = is_flat;
  hit->normal = ZERO;
  for (int i = 0; i < hull->face_count; i++) {
    const HullFace *face = &hull->faces[i];
    if (dot(face->normal, point) - face->offset < -tolerance_of(local, face)) continue;
    Vector normal = normalize(obb_hull_face_normal(convex, i));
    if (dot(normal, ray->step) < least) hit->normal = normal;
    least = smaller(least, dot(normal, ray->step));
    count += !is_flat || i >= 2;
  }
  return count;
}

bool obb_ray_cast_hull(const Ray *ray, const Shape *shape, RayHit *hit) {
  LocalRay local = localize(ray, shape);
  Clipping clipping;
  if (!clip(shape_hull(shape), &local, ray->limit, &clipping)) return false;
  ConvexPair pair;
  pair_init_point(&pair, ray->origin, shape);
  hit->t = clipping.enters;
  if (find_faces(&pair.b, ray, &local, hit) <= 1) return true;

  // As far out as a point may be that the hull dropped as coplanar, and the rounding of this one.
  double tolerance = 2 * (DOUBLE_NOISE * length(pair.b.half) + ROUNDING * max_abs(pair.b.center));
  pair.a.center = times(ray->step, hit->t);
  if (obb_separation(&pair).gap <= tolerance) return true;
  Impact impact;
  double span = clipping.near.high - clipping.near.low;
  pair.a.center = times(ray->step, clipping.near.low);
  if (!obb_first_approach(&pair, times(ray->step, span), tolerance, &impact)) return false;
  *hit = (RayHit){smaller(clipping.near.low + impact.toi * span, clipping.near.high), impact.normal};
  return true;
}
