// Casting the mover along one straight segment from the move's displacement, at all of its candidates.
//
// A mover that could not be freed may go on, but no deeper. That alone would let it slip through a thin wall
// that it is more than halfway across, so its anchor (anchor.h) is cast too, and stops like a second mover.
#ifndef OBB_MOVER_CAST_H
#define OBB_MOVER_CAST_H

#include "mover/anchor.h"
#include "mover/candidates.h"

#define SNAP_GAP (SLOP / 100)      // a gap this small, at a contact, is rounding and is closed
#define PROBE_MARGIN (1024 * SLOP) // how far a cast must go past a solid, to tell a hit from a graze

typedef enum CastKind {
  CAST_REAL,
  CAST_TRIAL // from a place that the mover may never reach. It passes over what it starts in
} CastKind;

// Queues the candidates that the segment enters, earliest first.
INTERNAL void obb_cast_segment(Move *move, Vector segment);

// How far a segment is clear. The queue holds what it passes through, and then the solids that end it.
typedef struct Clearance {
  Vector from, segment;
  double toi;      // the limit, if nothing blocks it
  int first_solid; // in the queue; its count if there is none
} Clearance;

// The displacement at a fraction of its segment.
static inline Vector clearance_point(const Clearance *clearance, double toi) {
  return advance(clearance->from, clearance->segment, toi);
}

// Casts and asks, but neither moves the mover nor reports a hit. Solids after that fraction of the segment
// are not asked about, and end nothing.
INTERNAL void obb_find_clearance(Move *move, Vector segment, double limit, CastKind kind,
                                 Clearance *clearance);

// Moves the mover as far as the latest clearance, and reports what it crosses.
INTERNAL void obb_take_clearance(Move *move, const Clearance *clearance);

// Whether a callback has ended the move or changed the world, so that the queue is no longer to be trusted.
static inline bool is_interrupted(const Move *move) { return !is_running(move) || move->is_stale; }

// Whether it is still there, and the mover is not already passing through it for good.
static inline bool can_be_met(const Move *move, Candidate *candidate) {
  bool is_passed = candidate->response == RESPONSE_IGNORE ||
                   (candidate->response == RESPONSE_CROSS && candidate->hit_index != NO_INDEX);
  return !is_passed && candidate_proxy(move, candidate);
}

// A candidate of the latest cast, and whichever of the mover and its anchor reaches it.
static inline void impact_pair(Move *move, const Candidate *candidate, ConvexPair *pair) {
  if (candidate->stops_anchor) {
    obb_anchor_pair(move, candidate, move->displacement, pair);
  } else {
    candidate_pair(move, candidate, move->displacement, pair);
  }
}

#endif
