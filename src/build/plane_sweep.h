// Finds the boundary of what some contours enclose, or a place where they cross.
#ifndef OBB_BUILD_PLANE_SWEEP_H
#define OBB_BUILD_PLANE_SWEEP_H

#include "build/arena.h"
#include "build/segments.h"

// An angle of the inside at a point of the boundary. A point where the boundary touches itself has several.
typedef struct Wedge {
  Point at;
  int previous, next; // along the boundary, which has the inside on its left
  int sees; // if the inside lies all round its left: an earlier wedge in plain sight. Otherwise NO_INDEX
} Wedge;

typedef enum SweepResult {
  SWEEP_SOUND,
  SWEEP_CROSSING,    // two segments cross at `fault`
  SWEEP_BAD_WINDING, // none do, but an area that begins at `fault` is neither inside nor outside
} SweepResult;

typedef struct PlaneSweep {
  int winding;   // round the inside: 1 or -1. Given as 0, it is that of the first area met, if there is one
  Wedge *wedges; // in the order of their points
  int wedge_count;
  bool has_pinch; // whether the boundary touches itself
  Point fault;

  struct SweepEvent *events, *spare;
  Segment **status; // the segments that the sweep line meets, from the bottom up
  int active;       // how many
} PlaneSweep;

// Each point splits at most one segment, and there is a wedge for each piece. That leaves room for the two
// wedges of a bridge to each hole, since a hole has three points of its own.
static inline int most_wedges(int point_count) { return most_segments(point_count) + 2 * point_count; }

// For the segments of contours that have that many points.
INTERNAL PlaneSweep obb_plane_sweep_lay_out(Arena *arena, int point_count);

// Every test is exact. The segments are used up.
INTERNAL SweepResult obb_plane_sweep(PlaneSweep *sweep, Segment *segments, int count);

#endif
