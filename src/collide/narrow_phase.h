// The queries of queries.h on two convex parts, other than those in overlap.h. Each tries a kernel first, and
// unpacks the pair for the general code only if that declines.
#ifndef OBB_COLLIDE_NARROW_PHASE_H
#define OBB_COLLIDE_NARROW_PHASE_H

#include "collide/distance.h"
#include "collide/manifold.h"
#include "collide/sat.h"
#include "collide/shape_cast.h"

INTERNAL void obb_parts_separation(const Shape *a, const Shape *b, Separation *separation);

// Returns whether they touch.
INTERNAL bool obb_parts_manifold(const Shape *a, const Shape *b, Manifold *manifold);

INTERNAL void obb_parts_distance(const Shape *a, const Shape *b, Distance *distance);
INTERNAL Distance obb_point_distance(Vector point, const Shape *b); // for a point outside it

// With the slop as the allowance.
INTERNAL bool obb_parts_cast(const Shape *a, const Vector *step, const Shape *b, Impact *impact);
INTERNAL Vector obb_parts_impact_point(const Shape *a, const Vector *step, const Shape *b,
                                       const Impact *impact);

#endif
