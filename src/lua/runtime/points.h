// Lists of points from scripts.
#ifndef OBB_LUA_RUNTIME_POINTS_H
#define OBB_LUA_RUNTIME_POINTS_H

#include "lua/runtime/tables.h"

typedef struct Points {
  double *numbers;
  size_t count;
  int dimensions;
} Points;

// Replaces a flat list or a list of vectors, on top of the stack, with a block of its coordinates. With 0
// dimensions, a flat list is 2D and vectors tell their own.
INTERNAL Points obb_read_points(Source source, int dimensions, size_t limit);

// The same for a model's vertices. These may also be rows of one length, with more numbers after the
// coordinates, or any values that have the fields x, y and z. So it may run a script's __index.
INTERNAL Points obb_read_vertices(Source source, int dimensions, size_t limit);

#endif
