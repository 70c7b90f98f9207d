// The 3D convex hull of points.
#ifndef OBB_BUILD_HULL_H
#define OBB_BUILD_HULL_H

#include "shape/hull.h"

enum { MIN_HULL_LIMIT = 4, MAX_HULL_POINTS = 1 << 26 };

// The working memory that `count` points need, in bytes.
INTERNAL uint64_t obb_hull_scratch_bytes(int count);

// `numbers` holds one point or more, of three numbers each, and the result lies in `scratch`. Corners within
// hull_tolerance of the others' hull are dropped, and no point is more than 1.5 times that beyond a face.
//
// If that takes more than `most` corners, it keeps those that stand out furthest. With a `most` of 0, it
// returns NULL if it takes more than MAX_HULL_CORNERS.
INTERNAL const Hull *obb_build_hull(const double *numbers, int count, int most, void *scratch);

// The same for at most MAX_HULL_CORNERS points, dropping only those that are exactly inside. The vertices of
// a hull give that hull again, to the bit.
INTERNAL const Hull *obb_rebuild_hull(const double *numbers, int count, void *scratch);

// Packs a hull into a block of its own, which starts with the copy.
INTERNAL uint64_t obb_hull_bytes(const Hull *hull);
INTERNAL const Hull *obb_copy_hull(const Hull *hull, void *block);

// With OBB_DEBUG only. Returns NULL, or the first invariant that is broken.
INTERNAL const char *obb_hull_find_fault(const Hull *hull);

#endif
