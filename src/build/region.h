// Turns an outline and its holes, which may touch, into loops round faces that have no holes.
#ifndef OBB_BUILD_REGION_H
#define OBB_BUILD_REGION_H

#include "build/outline.h"

// Loop i has sizes[i] points, and the loops follow one another in `points`. A loop may pass a point more than
// once, and runs both ways along a bridge to each of its holes. Otherwise no point lies on an edge.
typedef struct Region {
  int loop_count, point_count;
  const int *sizes;
  const Point *points;
  const int *twins; // for the edge from each point: the other side of its bridge, by its place in the loop,
                    // or NO_INDEX
  int winding;      // of the loops, and of the outline: 1 with the inside on the left, or else -1
  bool is_simple;   // whether it is one outline that does not touch itself
} Region;

typedef struct RegionFault {
  enum {
    REGION_SOUND,
    REGION_NO_AREA,
    REGION_CROSSING, // a contour crosses itself
    REGION_TWIST,    // it does so at a corner or along an edge, and `at` is on a loop that this makes
    REGION_OVERLAP,  // a hole has area that is outside the outline, or in another hole
  } kind;
  Point at;
  int contour, other; // the one at fault; for an overlap, the outline or an earlier hole
} RegionFault;

// The working memory that the contours need, in bytes.
INTERNAL uint64_t obb_region_bytes(const Contour *contours, int count);

// The first contour is the outline and the rest are holes, each in either winding; their signs are set here.
// The region lives in `memory`. An overlap is found without its `contour` and `other`.
INTERNAL RegionFault obb_region_trace(Region *region, Contour *contours, int count, void *memory);

// Completes the fault that obb_region_trace has just found, in the same memory.
INTERNAL RegionFault obb_region_blame(RegionFault fault, const Contour *contours, int count, void *memory);

#endif
