// Cuts a region into few convex pieces.
#ifndef OBB_BUILD_DECOMPOSE_H
#define OBB_BUILD_DECOMPOSE_H

#include "build/region.h"

// `count` pieces, whose points follow one another in `points`: piece i has sizes[i] of them.
typedef struct Pieces {
  int count;
  const int *sizes;
  const Point *points;
} Pieces;

// The working memory that the region needs, in bytes.
INTERNAL uint64_t obb_decompose_bytes(const Region *region);

// Each piece is a valid polygon: convex, with area, of at most MAX_POLYGON_POINTS, and wound as the region
// is. The result lives in `memory`. A region that is nowhere wider than rounding may give no pieces.
INTERNAL Pieces obb_decompose(const Region *region, void *memory);

#endif
