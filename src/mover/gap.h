// The gap between the mover and a candidate, and casts across it, by the quickest way that serves.
//
// A mesh may have thousands of triangles near a mover, and a move looks at each several times. So these
// test a triangle without placing it as a shape, and remember for each candidate a plane of displacements
// beyond which the mover is clear of it. Neither changes any result.
#ifndef OBB_MOVER_GAP_H
#define OBB_MOVER_GAP_H

#include "collide/sat.h"
#include "collide/shape_cast.h"
#include "mover/move.h"

// These take a candidate for which candidate_proxy has just given a proxy, and the mover's displacement.

// Whether its remembered plane shows that the mover at most grazes it, all along a segment. A callback that
// edits the world may have moved it.
static inline bool is_surely_clear(const Move *move, const Candidate *candidate, Vector from,
                                   Vector segment) {
  double along = dot(candidate->clear_normal, from) + smaller(dot(candidate->clear_normal, segment), 0);
  return along > candidate->clear_offset && move->edit_count == 0;
}

// Whether the mover may be deeper in it than a quarter of the slop. A false is certain, and cheap.
INTERNAL bool obb_may_overlap(const Move *move, Candidate *candidate, Vector displacement);

// As obb_shape_cast, but it may miss an impact that comes after that fraction of the segment.
INTERNAL bool obb_cast_at(const Move *move, Candidate *candidate, Vector displacement, Vector segment,
                          double limit, double allowance, Impact *impact);

#endif
