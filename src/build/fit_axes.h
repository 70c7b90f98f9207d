// The search for the axes of a tight box around 3D points.
#ifndef OBB_BUILD_FIT_AXES_H
#define OBB_BUILD_FIT_AXES_H

#include "math/rotation.h"

// Takes one point or more, with coordinates near 1 or below, in time proportional to their number. Sizes
// under `blur`, which is above zero, count as equal to it, so that flat boxes compare by area.
INTERNAL Quaternion obb_fit_axes(const Vector *points, size_t count, double blur);

#endif
