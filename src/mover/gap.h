// The gap between the mover and a candidate, and casts across it, by the quickest way that serves.
//
// A mesh may have thousands of triangles near a mover, and a move looks at each several times. So these test
// a triangle without placing it as a shape, and remember for each a plane of displacements beyond which the
// mover is clear of it. Neither changes any result.
#ifndef OBB_MOVER_GAP_H
#define OBB_MOVER_GAP_H

#include "collide/kernels/verdict.h"
#include "collide/shape_cast.h"
#include "mover/candidates.h"

// These take a candidate for which candidate_proxy has just given a proxy, and the mover's displacement.

// Whether its remembered plane shows that the mover at most grazes it, all along a segment. A callback that
// edits the world may have moved it.
static inline bool is_surely_clear(const Move *move, const Candidate *candidate, Vector from,
                                   Vector segment) {
  double along = dot(candidate->clear_normal, from) + smaller(dot(candidate->clear_normal, segment), 0);
  return along > candidate->clear_offset && move->edit_count == 0;
}

// For a part of a composite shape: the work of may_overlap and cast_at, below.
INTERNAL bool obb_may_overlap_part(const Move *move, Candidate *candidate, const Vector *displacement);
INTERNAL Verdict obb_cast_at_part(const Move *move, Candidate *candidate, const Vector *segment, double limit,
                                  Impact *impact);

// Whether the mover may be deeper in it than a quarter of the slop. A false is certain, and cheap.
static inline bool may_overlap(const Move *move, Candidate *candidate, Vector displacement) {
  return candidate->part.number == WHOLE_SHAPE || (!is_surely_clear(move, candidate, displacement, ZERO) &&
                                                   obb_may_overlap_part(move, candidate, &displacement));
}

// As obb_shape_cast from the move's displacement, with the candidate's allowance. It may miss an impact that
// comes after `limit`, a fraction of the segment.
static inline bool cast_at(const Move *move, Candidate *candidate, const Vector *segment, double limit,
                           Impact *impact) {
  if (candidate->part.number != WHOLE_SHAPE) {
    if (is_surely_clear(move, candidate, move->displacement, times(*segment, limit))) return false;
    Verdict verdict = obb_cast_at_part(move, candidate, segment, limit, impact);
    if (verdict != VERDICT_UNSURE) return verdict == VERDICT_YES;
  }
  ConvexPair pair;
  candidate_pair(move, candidate, move->displacement, &pair);
  return obb_shape_cast(&pair, *segment, candidate->allowance, impact);
}

#endif
