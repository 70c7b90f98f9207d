// Cuts a simple outline into few convex pieces.
#ifndef OBB_BUILD_DECOMPOSE_H
#define OBB_BUILD_DECOMPOSE_H

#include "math/vector.h"

// `count` pieces, whose points follow one another in `points`: piece i has sizes[i] of them.
typedef struct Pieces {
  int count;
  const int *sizes;
  const Point *points;
} Pieces;

// The working memory that an outline of `count` points needs, in bytes.
INTERNAL size_t obb_decompose_bytes(int count);

// Takes an outline that obb_outline_tidy called convex or concave. Each piece is a valid polygon: convex,
// with area, of at most MAX_POLYGON_POINTS, and wound as the outline is. The result lives in `memory`. An
// outline that is nowhere wider than rounding may give no pieces.
INTERNAL Pieces obb_decompose(const Point *points, int count, void *memory);

#endif
