// A working copy of 3D points, sorted into the cells of a coarse grid. Near points are then near in memory,
// and a search can pass over whole cells.
#ifndef OBB_BUILD_POINT_GRID_H
#define OBB_BUILD_POINT_GRID_H

#include "build/arena.h"
#include "math/vector.h"

typedef struct PointCell {
  Vector low, high; // of its points
  int first, count;
} PointCell;

typedef struct PointGrid {
  Vector *points; // times `scale`, and fit for the exact 3D predicates. There is room for one more
  PointCell *cells;
  int count, side; // points in all; cells along each axis
  double scale;    // a power of two
} PointGrid;

INTERNAL PointGrid obb_point_grid_lay_out(Arena *arena, int count);

// `numbers` holds three for each point.
INTERNAL void obb_point_grid_fill(PointGrid *grid, const double *numbers);

// The point with the greatest normal · point, if that exceeds `offset`; or NULL.
INTERNAL const Vector *obb_point_grid_furthest(const PointGrid *grid, Vector normal, double offset);

#endif
