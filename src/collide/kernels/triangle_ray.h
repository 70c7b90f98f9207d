// A ray against a triangle (Woop, Benthin and Wald, Watertight Ray/Triangle Intersection, 2013). A shear
// makes the ray an axis, and the signs of three areas then tell whether it passes inside. Within rounding of
// an edge the kernel declines, so that a ray finds no gap even at a T-junction.
#ifndef OBB_COLLIDE_KERNELS_TRIANGLE_RAY_H
#define OBB_COLLIDE_KERNELS_TRIANGLE_RAY_H

#include "collide/kernels/verdict.h"
#include "shape/ray.h"
#include "shape/triangle.h"

typedef struct Shear {
  int axes[3];      // the ray's longest comes last
  double origin[3]; // in that order
  double slopes[2];
  double noise; // of a coordinate
} Shear;

// `reach` bounds the coordinates of the triangles.
static inline void shear_along(Shear *shear, const Ray *ray, double reach) {
  Vector sizes = absolute(ray->step);
  const double *origin = &ray->origin.x, *step = &ray->step.x;
  int z = (sizes.y > sizes.x) | (sizes.z > larger(sizes.x, sizes.y)) << 1; // 3 means 2
  z -= z == 3;
  int x = z == 0, y = 2 - (z == 2);
  *shear = (Shear){{x, y, z},
                   {origin[x], origin[y], origin[z]},
                   {step[x] / step[z], step[y] / step[z]},
                   8 * DOUBLE_NOISE * (max_abs(ray->origin) + reach) + 1e-100};
}

static inline Point sheared(const Shear *shear, const Vector *corner) {
  const double *numbers = &corner->x;
  double z = numbers[shear->axes[2]] - shear->origin[2];
  return (Point){numbers[shear->axes[0]] - shear->origin[0] - shear->slopes[0] * z,
                 numbers[shear->axes[1]] - shear->origin[1] - shear->slopes[1] * z};
}

// The normal faces the ray, and its largest component is ±1. So a hit on an upright triangle is exact.
static inline Verdict ray_cast_triangle(const Ray *ray, const Shear *shear, const Triangle *triangle,
                                        RayHit *hit) {
  const Vector *corners = triangle->corners;
  Point a = sheared(shear, corners), b = sheared(shear, corners + 1), c = sheared(shear, corners + 2);
  double u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
  double noise = shear->noise * ((fabs(a.x) + fabs(a.y)) + (fabs(b.x) + fabs(b.y)) + (fabs(c.x) + fabs(c.y)));
  double inside = larger(smaller(smaller(u, v), w), -larger(larger(u, v), w));
  if (inside < -noise) return VERDICT_NO;
  if (inside <= noise) return VERDICT_UNSURE;
  Vector normal = triangle_normal(triangle);
  normal = divide(normal, copysign(max_abs(normal), -dot(normal, ray->step)));
  double height = dot(normal, subtract(ray->origin, corners[0])), speed = -dot(normal, ray->step);
  double within = smaller(height, speed * ray->limit - height);
  *hit = (RayHit){height / speed, normal};
  return within > shear->noise ? VERDICT_YES : within < -shear->noise ? VERDICT_NO : VERDICT_UNSURE;
}

#endif
