// Angles and quaternions. The C library's trigonometry differs between platforms, so none of it is used.
#ifndef OBB_MATH_ROTATION_H
#define OBB_MATH_ROTATION_H

#include "math/vector.h"

typedef struct Quaternion {
  double x, y, z, w;
} Quaternion;

#define NO_ROTATION ((Quaternion){0, 0, 0, 1})

// The cosine and sine of a finite angle. Within 1e-15 (relative) of a quarter turn they are exactly 0 and ±1.
INTERNAL Point obb_cos_sin(double angle);

// Adds two angles. A sum within rounding of a multiple of a quarter turn snaps to it, so errors do not build
// up.
INTERNAL double obb_angle_add(double first, double angle);

// The angle, in [-π, π], of a direction that is not zero.
INTERNAL double obb_angle_of(Point direction);

// Scales to length 1. A quaternion that already has it, as far as doubles can tell, is returned unchanged.
INTERNAL Quaternion obb_quaternion_normalize(Quaternion q);

// The rotation `first`, followed by `second`. Quarter turns build up no error.
INTERNAL Quaternion obb_quaternion_compose(Quaternion first, Quaternion second);

// The rotation `first`, followed by one about a unit world axis.
INTERNAL Quaternion obb_quaternion_rotate(Quaternion first, double angle, Vector axis);

// Where a unit quaternion takes x, y and z. An axis within rounding of a world axis is exactly that axis.
INTERNAL void obb_quaternion_axes(Quaternion q, Vector axes[3]);

// Whether one of a list of unit axes is roughly orthogonal to those before it.
static inline bool is_square_to_earlier(const Vector *axes, int index) {
  for (int i = 0; i < index; i++)
    if (fabs(dot(axes[index], axes[i])) > MATRIX_NOISE) return false;
  return true;
}

// The reverse of obb_quaternion_axes, for right-handed unit axes that are roughly orthogonal.
INTERNAL Quaternion obb_quaternion_from_axes(const Vector axes[3]);

#endif
