// Oriented boxes around points.
#ifndef OBB_BUILD_FIT_H
#define OBB_BUILD_FIT_H

#include "math/rotation.h"

typedef struct Fit {
  Vector center, size;
  double angle;          // in 2D
  Quaternion quaternion; // in 3D
} Fit;

// The working memory that `count` points need, in bytes.
INTERNAL size_t obb_fit_bytes(size_t count);

// `numbers` holds one point or more, of `dimensions` numbers each. The box contains them all, rounding
// included. In 2D it has the least area; in 3D it is no larger than the axis-aligned or principal-axes box.
INTERNAL Fit obb_fit(const double *numbers, size_t count, int dimensions, void *memory);

#endif
