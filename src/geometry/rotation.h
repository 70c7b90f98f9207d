// Angles and quaternions. The C library's trigonometry differs between platforms, so none of it is used.
#ifndef OBB_ROTATION_H
#define OBB_ROTATION_H

#include "geometry/vector.h"

typedef struct Quaternion {
  double x, y, z, w;
} Quaternion;

#define UNTURNED ((Quaternion){0, 0, 0, 1})

// The cosine and sine of a finite angle. Within 1e-15 (relative) of a quarter turn they are exactly 0 and ±1.
INTERNAL Point obb_direction_of(double angle);

// The sum, which within rounding of a multiple of a quarter turn is that multiple, so errors do not build up.
INTERNAL double obb_angle_turn(double first, double angle);

// The angle, in [-π, π], of a direction that is not zero.
INTERNAL double obb_angle_of(Point direction);

// Scales to length 1. A quaternion that already has it, as far as doubles can tell, is returned unchanged.
INTERNAL Quaternion obb_quaternion_normalize(Quaternion q);

// The rotation `first`, followed by a turn about a unit world axis. Quarter turns build up no error.
INTERNAL Quaternion obb_quaternion_turn(Quaternion first, double angle, Vector axis);

// Where a unit quaternion takes x, y and z. An axis within rounding of a world axis is exactly that axis.
INTERNAL void obb_quaternion_axes(Quaternion q, Vector axes[3]);

// The reverse, for right-handed unit axes that are roughly square to one another.
INTERNAL Quaternion obb_quaternion_from_axes(const Vector axes[3]);

#endif
