// The anchor: a point of the mover that enters no solid, however deep the rest of the mover is in it. That is
// what keeps a mover on its own side of a wall. Only one that starts buried may cross seams (push_path.c).
//
// It is the mover's position if that is strictly inside, so that turning cannot move it; otherwise the middle
// of the core, and a compound then has one for each part. It is cast as a tiny ball, and so stops short of a
// solid and fits through no seam.
#ifndef OBB_MOVER_ANCHOR_H
#define OBB_MOVER_ANCHOR_H

#include "collide/shape_cast.h"
#include "mover/move.h"

#define ANCHOR_RADIUS (4 * SLOP)

INTERNAL bool obb_is_anchor_at_position(Move *move);

// The one that serves a part of the mover, relative to the mover's position.
INTERNAL Vector obb_anchor(Move *move, int mover_part);

// How far a point, relative to the mover's position, is from the outside of a part of it. Negative outside.
INTERNAL double obb_depth_in_mover(const Move *move, int mover_part, Vector point);

// Whether a convex shape is too thin for the slop's rules.
INTERNAL bool obb_is_flat(const Shape *shape);

// These take a candidate for which candidate_proxy has just given a proxy, and the mover's displacement.

// The anchor's ball is `a`, and the candidate is `b`.
INTERNAL void obb_anchor_pair(Move *move, const Candidate *candidate, Vector displacement, ConvexPair *pair);

// Whether the anchor is in the candidate or on it.
INTERNAL bool obb_holds_anchor(Move *move, const Candidate *candidate, Vector displacement);

// Whether the anchor would run into the candidate along `segment`; if so, sets the impact. It does not if it
// starts inside.
INTERNAL bool obb_cast_anchor(Move *move, const Candidate *candidate, Vector displacement, Vector segment,
                              Impact *impact);

#endif
