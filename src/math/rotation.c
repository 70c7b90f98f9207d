#include "math/rotation.h"

#define QUARTER_TURN 1.5707963267948966
#define SNAP 1e-15 // how near, relatively, an angle must be to a quarter turn to count as one

// π/2 in three components. The first two have 26 bits each, so their products with a count below 2^27 are
// exact.
#define QUARTER_HIGH 0x1.921fb5p+0
#define QUARTER_MIDDLE 0x1.110b46p-26
#define QUARTER_LOW 0x1.1a62633145c07p-54
#define QUARTER_ERROR 6.123233995736766e-17 // π/2 - QUARTER_TURN
#define LARGE_ANGLE 2e8

// Taylor series to the 17th power, which is below rounding for |x| <= π/4. Terms are paired up to shorten
// the chain of dependent operations.
static Point small_cos_sin(double x) {
  double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
  double sine = (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880)) +
                x8 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) +
                      x4 * (-1.0 / 1307674368000 + x2 * (1.0 / 355687428096000)));
  double cosine = (-1.0 / 2 + x2 * (1.0 / 24)) + x4 * (-1.0 / 720 + x2 * (1.0 / 40320)) +
                  x8 * ((-1.0 / 3628800 + x2 * (1.0 / 479001600)) +
                        x4 * (-1.0 / 87178291200 + x2 * (1.0 / 20922789888000)));
  return (Point){1 + x2 * cosine, x + x * x2 * sine};
}

// Takes whole turns off a large angle. fmod is exact; the second term repays its divisor's rounding.
static double unwind(double angle) {
  double rest = fmod(angle, 4 * QUARTER_TURN);
  return rest - fmod((angle - rest) * (QUARTER_ERROR / QUARTER_TURN), 4 * QUARTER_TURN);
}

Point obb_cos_sin(double angle) {
  double snap = SNAP * fabs(angle);
  if (fabs(angle) > LARGE_ANGLE) angle = unwind(angle);
  int32_t quarters = (int32_t)(angle * (1 / QUARTER_TURN) + copysign(0.5, angle));
  double rest = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  Point small = small_cos_sin(fabs(rest) <= snap ? 0 : rest);
  // Looked up, not branched on: the quadrant of a spinning crowd is unpredictable.
  double cosines[4] = {small.x, 0 - small.y, 0 - small.x, small.y};
  return (Point){cosines[(uint32_t)quarters & 3], cosines[((uint32_t)quarters + 3) & 3]};
}

double obb_angle_add(double first, double angle) {
  double sum = first + angle, quarters = floor(sum / QUARTER_TURN + 0.5) * QUARTER_TURN;
  return fabs(sum) <= LARGE_ANGLE && fabs(sum - quarters) <= SNAP * fabs(first) ? quarters : sum;
}

// From the nearest quarter turn, each step adds the tangent of what is left, which cubes the error.
double obb_angle_of(Point direction) {
  Vector goal = rescale_pow2((Vector){direction.x, direction.y, 0});
  double quarters = fabs(goal.y) > fabs(goal.x) ? 1 : goal.x < 0 ? 2 : 0;
  double angle = (goal.y < 0 ? 0 - quarters : quarters) * QUARTER_TURN;
  for (int step = 0; step < 5; step++) {
    Point guess = obb_cos_sin(angle);
    angle += (guess.x * goal.y - guess.y * goal.x) / (guess.x * goal.x + guess.y * goal.y);
  }
  return angle;
}

Quaternion obb_quaternion_normalize(Quaternion q) {
  double square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
  if (fabs(square - 1) <= SNAP) return q;
  double size = sqrt(square);
  return (Quaternion){q.x / size, q.y / size, q.z / size, q.w / size};
}

// A product of quarter turns about the world axes has only these components, and their negatives.
static bool snap_component(double *value) {
  static const double exact[] = {0, 0.5, 0.7071067811865476, 1};
  for (int i = 0; i < 4; i++) {
    if (fabs(fabs(*value) - exact[i]) > 2 * SNAP) continue;
    *value = copysign(exact[i], *value);
    return true;
  }
  return false;
}

static Quaternion snap_quaternion(Quaternion q) {
  Quaternion near = q;
  return snap_component(&near.w) && snap_component(&near.x) && snap_component(&near.y) &&
                 snap_component(&near.z)
             ? near
             : q;
}

Quaternion obb_quaternion_compose(Quaternion first, Quaternion second) {
  Vector spin = {second.x, second.y, second.z}, old = {first.x, first.y, first.z};
  Vector v = add(add(times(old, second.w), times(spin, first.w)), cross(spin, old));
  Quaternion product = {v.x, v.y, v.z, second.w * first.w - dot(spin, old)};
  return snap_quaternion(obb_quaternion_normalize(product));
}

Quaternion obb_quaternion_rotate(Quaternion first, double angle, Vector axis) {
  Point half = obb_cos_sin(angle / 2);
  Vector spin = times(axis, half.y);
  return obb_quaternion_compose(first, (Quaternion){spin.x, spin.y, spin.z, half.x});
}

// A quaternion's error of SNAP in each component can grow to several times that in an axis.
static Vector snap_axis(Vector axis) {
  double noise = 8 * SNAP;
  Vector kept = {fabs(axis.x) > noise ? axis.x : 0, fabs(axis.y) > noise ? axis.y : 0,
                 fabs(axis.z) > noise ? axis.z : 0};
  int components = (kept.x != 0) + (kept.y != 0) + (kept.z != 0);
  return components == 1 ? divide(kept, max_abs(kept)) : kept;
}

void obb_quaternion_axes(Quaternion q, Vector axes[3]) {
  double k = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  double xx = k * q.x * q.x, yy = k * q.y * q.y, zz = k * q.z * q.z;
  double xy = k * q.x * q.y, yz = k * q.y * q.z, zx = k * q.z * q.x;
  double xw = k * q.x * q.w, yw = k * q.y * q.w, zw = k * q.z * q.w;
  axes[0] = snap_axis((Vector){1 - (yy + zz), xy + zw, zx - yw});
  axes[1] = snap_axis((Vector){xy - zw, 1 - (zz + xx), yz + xw});
  axes[2] = snap_axis((Vector){zx + yw, yz - xw, 1 - (xx + yy)});
}

// Each row is the quaternion times four times one of its components. That of the largest component rounds
// least.
Quaternion obb_quaternion_from_axes(const Vector axes[3]) {
  Vector x = axes[0], y = axes[1], z = axes[2];
  Quaternion rows[4] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
  double components[4] = {rows[0].w, rows[1].x, rows[2].y, rows[3].z};
  int best = 0;
  for (int i = 1; i < 4; i++) best = components[i] > components[best] ? i : best;
  return obb_quaternion_normalize(rows[best]);
}
