// Chooses axes on a copy of the points, moved to the origin and scaled to about 1, then measures the box on
// the points as they came.
#include "build/fit.h"

#include "build/calipers.h"
#include "build/fit_axes.h"
#include "math/predicates.h"

typedef struct Cloud {
  const double *numbers;
  size_t count;
  int dimensions;
} Cloud;

// Sized for 2D, which needs more than 3D.
size_t obb_fit_bytes(size_t count) { return (2 * count + 2) * sizeof(Point); }

static Vector point_of(Cloud cloud, size_t index) {
  return load_vector(cloud.numbers + index * (size_t)cloud.dimensions, cloud.dimensions);
}

// Where a point lies as seen from the first.
static Vector offset_of(Cloud cloud, size_t index) {
  return subtract(point_of(cloud, index), point_of(cloud, 0));
}

// A power of two that brings the longest offset near 1.
static double magnification(Cloud cloud) {
  double reach = 0;
  for (size_t i = 1; i < cloud.count; i++) reach = larger(reach, max_abs(offset_of(cloud, i)));
  return unit_scale(reach);
}

// Of the four angles that give the same box, the one nearest to zero.
static double choose_angle(Cloud cloud, Point *points) {
  double scale = magnification(cloud);
  for (size_t i = 0; i < cloud.count; i++) {
    Vector v = times(offset_of(cloud, i), scale);
    points[i] = (Point){v.x, v.y};
  }
  Point side = obb_tightest_direction(points, points + cloud.count, cloud.count);
  if (fabs(side.y) > fabs(side.x)) side = (Point){side.y, -side.x};
  return obb_angle_of(side.x < 0 ? (Point){-side.x, -side.y} : side);
}

static Quaternion choose_quaternion(Cloud cloud, Vector *points) {
  double scale = magnification(cloud);
  for (size_t i = 0; i < cloud.count; i++) points[i] = times(offset_of(cloud, i), scale);
  double blur = DOUBLE_NOISE * (1 + max_abs(point_of(cloud, 0)) * scale); // a thinner box is flat
  return obb_fit_axes(points, cloud.count, smaller(blur, 0x1p-10));
}

static Vector find_center(Cloud cloud, const Vector axes[3]) {
  Vector low = ZERO, high = ZERO, shift = ZERO;
  for (size_t i = 1; i < cloud.count; i++) {
    Vector v = along_axes(offset_of(cloud, i), axes);
    low = lowest(low, v);
    high = highest(high, v);
  }
  for (int k = 0; k < 3; k++) shift = advance(shift, axes[k], component(midpoint(low, high), k));
  return add(point_of(cloud, 0), shift);
}

// Rounds exactly as the test for containing a point does, so that every point passes it.
static Vector find_size(Cloud cloud, Vector center, const Vector axes[3]) {
  Vector half = ZERO;
  for (size_t i = 0; i < cloud.count; i++)
    half = highest(half, absolute(along_axes(subtract(point_of(cloud, i), center), axes)));
  return times(half, 2);
}

Fit obb_fit(const double *numbers, size_t count, int dimensions, void *memory) {
  Cloud cloud = {numbers, count, dimensions};
  Fit fit = {.quaternion = NO_ROTATION};
  Vector axes[3] = {ZERO, ZERO, ZERO};
  if (dimensions == 2) {
    fit.angle = choose_angle(cloud, memory);
    Point direction = obb_cos_sin(fit.angle);
    axes[0] = (Vector){direction.x, direction.y, 0};
    axes[1] = perpendicular(axes[0]);
  } else {
    fit.quaternion = choose_quaternion(cloud, memory);
    obb_quaternion_axes(fit.quaternion, axes);
  }
  fit.center = find_center(cloud, axes);
  fit.size = find_size(cloud, fit.center, axes);
  return fit;
}
