// The separating axis test (SAT). Two convex cores are apart exactly when their projections on one of the
// pair's axes are; and when they overlap, the shortest way out is along one of those axes (Ericson, Real-Time
// Collision Detection, 5.2.1).
// Two boxes have shortcuts: kernels/box_box.h for a yes or no, and sat.c for the depth.
//
// The axes are, in this order: the listed face normals of `b`, and of `a`; the frame of `b`, and of `a`; and
// in 3D the cross product of each edge of `a` with each edge of `b`. Even a flat core, a segment or a point
// brings a whole frame, which is what separates cores that lie in one line or plane.
#ifndef OBB_COLLIDE_SAT_H
#define OBB_COLLIDE_SAT_H

#include "collide/pair.h"

// How far `a` is beyond `b` along a unit normal, which points out of `b`. The gap is negative for an overlap.
typedef struct Separation {
  Vector normal;
  double gap;
} Separation;

// Both directions of one axis: `front` is the gap along the normal and `back` the gap against it. A
// degenerate axis has a zero normal and gaps of minus infinity.
typedef struct AxisSeparation {
  Vector normal;
  double front, back;
} AxisSeparation;

static inline Separation front_of(AxisSeparation axis) { return (Separation){axis.normal, axis.front}; }
static inline Separation back_of(AxisSeparation axis) { return (Separation){negate(axis.normal), axis.back}; }

// The widest of `best` and the axis's two directions; on a tie, the earliest.
static inline Separation widest(Separation best, AxisSeparation axis) {
  if (axis.front > best.gap) best = front_of(axis);
  return axis.back > best.gap ? back_of(axis) : best;
}

// Along any axis, of any length. Here and below, gaps allow for the radii.
INTERNAL AxisSeparation obb_separation_along(const ConvexPair *pair, Vector axis);

// Goes through a pair's axes:
//
//   for (SatAxes axes = sat_axes(pair); sat_next(&axes);) use(sat_separation(&axes));
//
// Each axis leaves hints for the next, so that the whole loop is linear in the vertices of a polygon.
typedef struct SatAxes {
  const ConvexPair *pair;
  int index, count;
  SupportHint hints[2]; // for `a` and `b`
} SatAxes;

static inline int sat_axis_count(const ConvexPair *pair) {
  const Convex *a = &pair->a, *b = &pair->b;
  return convex_face_count(a) + convex_face_count(b) + 2 * a->dimensions +
         convex_edge_count(a) * convex_edge_count(b);
}

static inline SatAxes sat_axes(const ConvexPair *pair) { return (SatAxes){pair, -1, sat_axis_count(pair)}; }
static inline bool sat_next(SatAxes *axes) { return ++axes->index < axes->count; }

// sat_separation, for all but two 2D boxes.
INTERNAL AxisSeparation obb_sat_general_separation(SatAxes *axes);

// Two 2D boxes, the common case in a move, are inlined.
enum { RECTANGLE_AXES = 4 };

static inline bool are_rectangles(const ConvexPair *pair) {
  return pair->a.dimensions == 2 && pair->a.kind == KIND_BOX && pair->b.kind == KIND_BOX;
}

SPECIALIZED AxisSeparation rectangle_separation(const ConvexPair *pair, int index) {
  const Convex *a = &pair->a, *b = &pair->b;
  const Convex *owner = index < 2 ? b : a, *other = index < 2 ? a : b;
  Vector axis = owner->frame[index & 1];
  double distance = axis.x * (a->center.x - b->center.x) + axis.y * (a->center.y - b->center.y);
  double along = axis.x * other->frame[0].x + axis.y * other->frame[0].y;
  double across = axis.x * other->frame[1].x + axis.y * other->frame[1].y;
  double reach = (index & 1 ? owner->half.y : owner->half.x) +
                 (fabs(along) * other->half.x + fabs(across) * other->half.y);
  return (AxisSeparation){axis, distance - reach, -distance - reach};
}

// Along the current axis.
SPECIALIZED AxisSeparation sat_separation(SatAxes *axes) {
  return are_rectangles(axes->pair) ? rectangle_separation(axes->pair, axes->index)
                                    : obb_sat_general_separation(axes);
}

// Which core, if either, has a face that the current axis is the normal of.
typedef enum FaceOwner { FACE_OF_NEITHER, FACE_OF_A, FACE_OF_B } FaceOwner;

INTERNAL FaceOwner obb_sat_face_owner(const SatAxes *axes);

// Whether the current axis is that of a hull's face which the other shape is surely more than `depth` behind.
// It takes one support point, where sat_separation takes four.
INTERNAL bool obb_sat_is_behind_face(const SatAxes *axes, double depth);

// Whether the cores overlap or touch, ignoring the radii. No axis is normalised, so whole numbers touch
// exactly.
INTERNAL bool obb_sat_cores_overlap(const ConvexPair *pair);

// The widest gap on any axis: minus the penetration depth while the cores overlap, and otherwise a lower
// bound on the distance.
INTERNAL Separation obb_sat_max_separation(const ConvexPair *pair);

#endif
