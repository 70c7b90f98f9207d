// Makes contours that touch up to rounding touch exactly, as snap rounding does.
#ifndef OBB_BUILD_SNAP_H
#define OBB_BUILD_SNAP_H

#include "build/outline.h"

// The working memory that the contours need, in bytes.
INTERNAL uint64_t obb_snap_bytes(const Contour *contours, int count);

// Welds points that are equal up to the rounding of the first contour, then bends each edge through the
// points that lie on it up to that rounding. No new point is made. The contours' points then live in
// `memory`, and may repeat. Snapping stops when it has tripled their number.
INTERNAL void obb_snap_contours(Contour *contours, int count, void *memory);

#endif
