// The state of one depenetration, which its parts share. depenetrate.h says how it goes.
#ifndef OBB_MOVER_PUSH_H
#define OBB_MOVER_PUSH_H

#include "collide/overlap.h"
#include "mover/candidates.h"
#include "mover/planes.h"

#define FREE_DEPTH (SLOP / 2) // a push must leave no overlap deeper than this
#define EXIT_TOLERANCE (SLOP / 4)

typedef struct Push {
  Move *move;

  // The start.
  int overlap_count;     // of solids deeper than the slop
  double deepest;        // of the overlaps with solids, even those within the slop. No push is shorter
  double deepest_static; // the same among static solids
  double limit;          // no push is longer

  // Progress.
  bool has_met_loose; // a solid that is not static has been in the way
  int work, budget;   // counted in narrow-phase tests
  bool is_found;
  Vector best;
} Push;

static inline bool can_go_on(const Push *push) { return is_running(push->move) && push->work < push->budget; }

// Whether it is still there, and blocks the mover or would by default.
static inline bool may_be_solid(const Move *move, Candidate *candidate) {
  const Proxy *proxy = candidate_proxy(move, candidate);
  return proxy && is_blocking(candidate->response == RESPONSE_NONE ? default_response(move, proxy)
                                                                   : candidate->response);
}

// For a candidate that is still there.
static inline bool is_static(const Move *move, const Candidate *candidate) {
  return proxy_in(&move->world->state, candidate->handle.slot)->is_static;
}

// Takes a candidate that may be solid and is in the way, and asks about it if need be. Mere grazes are mended
// without asking.
INTERNAL bool obb_confirm_solid(Push *push, Candidate *candidate);

// These do as their namesakes, and count the work.
INTERNAL void obb_push_gather(Push *push, Vector from, Vector segment, double margin);
INTERNAL void obb_push_pair(Push *push, const Candidate *candidate, Vector displacement, ConvexPair *pair);

static inline Separation separation_at(Push *push, const Candidate *candidate, Vector displacement) {
  ConvexPair pair;
  obb_push_pair(push, candidate, displacement, &pair);
  return obb_separation(&pair);
}

// An "exit" of a solid is a plane among the pushes, beyond which the mover is clear of that solid. Every
// direction gives one.
static inline Plane exit_along(const Move *move, const Candidate *solid, Vector normal) {
  ConvexPair pair;
  candidate_pair(move, solid, ZERO, &pair);
  AxisSeparation axis = obb_separation_along(&pair, normal);
  return (Plane){axis.normal, -axis.front, EXIT_TOLERANCE};
}

#endif
