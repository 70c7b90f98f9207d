// Sums the edges of contours into segments that do not overlap. Edges that run both ways along a line cancel,
// as the two sides of a keyhole's bridge do.
#ifndef OBB_BUILD_SEGMENTS_H
#define OBB_BUILD_SEGMENTS_H

#include "build/arena.h"
#include "build/outline.h"

typedef struct Segment {
  Point from, to; // in the order of point_precedes
  int weight;     // how many more edges run this way along it than back; never 0
  int wedge;      // for the plane sweep: the one at `from`,
  int helper;     // and the latest one in the gap above
} Segment;

typedef struct SegmentSum {
  Segment *edges; // those added so far
  int edge_count;
  struct EdgeEnd *ends, *spare;
  Segment *segments;
} SegmentSum;

static inline int most_segments(int edge_count) { return 2 * edge_count; }

// An empty sum with room for that many edges.
INTERNAL SegmentSum obb_segments_lay_out(Arena *arena, int capacity);

INTERNAL void obb_segments_add(SegmentSum *sum, const Contour *contour);

// Fills `segments`, returns how many there are, and leaves the sum empty. No segment passes the end of an
// edge of its own line.
INTERNAL int obb_segments_finish(SegmentSum *sum);

#endif
