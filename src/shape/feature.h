// The support feature of a core: the vertex, edge or face that it presents to a direction.
#ifndef OBB_SHAPE_FEATURE_H
#define OBB_SHAPE_FEATURE_H

#include "shape/convex.h"

#define END_ON 1e-3 // an edge whose sine to the direction is below this counts as its end vertex

// In coordinates along two unit `tangents` from `center`.
typedef struct Feature {
  int rank; // 0 for a vertex, which has only its center; 1 for an edge; 2 for a 3D face
  Vector center, tangents[2];
  Point half;      // it lies within these half sizes
  bool is_polygon; // it is a face that does not fill them
  int corner_count;
  Point corners[MAX_HULL_CORNERS]; // in order around it, from the first tangent toward the second
} Feature;

// The feature that faces a unit direction most squarely. A polygon's vertices within `tolerance` of level
// count as part of it.
INTERNAL void obb_support_feature(const Convex *convex, Vector direction, double tolerance, Feature *feature);

// The outward unit normal that is nearest to `direction`, among the core's true faces; or zero if none faces
// that way. Given a point, only faces whose planes pass within `tolerance` of it count.
INTERNAL Vector obb_nearest_face(const Convex *convex, Vector direction, const Vector *point,
                                 double tolerance);

// Whether a contact's normal is that of a face, but for the tilt that rounding gives it.
static inline bool is_same_face(Vector face, Vector normal) { return dot(face, normal) >= 1 - 1e-9; }

#endif
