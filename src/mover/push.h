// The state of one depenetration, which its parts share. depenetrate.h says how it goes.
#ifndef OBB_MOVER_PUSH_H
#define OBB_MOVER_PUSH_H

#include "mover/candidates.h"
#include "mover/planes.h"

#define FREE_DEPTH (SLOP / 2) // a push leaves no overlap deeper than this
#define EXIT_TOLERANCE (SLOP / 4)

typedef struct Push {
  Move *move;

  // The start.
  int overlap_count;                  // of the solids that it is deeper in than the slop
  int loose_count;                    // of the loose shapes that those belong to
  uint64_t last_loose_id, deepest_id; // of the last of those shapes; of the one that it is deepest in
  double deepest;        // of the overlaps with solids, even those within the slop. No push is shorter
  Vector way_out;        // the normal of that overlap
  double deepest_static; // of those with static solids, deeper than the slop; or 0
  double limit;          // no push is longer

  // What is left to spend. The broad phase may give a few candidates more or fewer, depending on its history,
  // so those are never counted: a result must not depend on them.
  int budget;       // roughly in narrow-phase tests
  int loose_budget; // for finding a loose solid in the way, which costs far more the first time

  // Progress.
  bool has_met_loose; // a loose solid has been in the way
  bool is_found;
  Vector best;
} Push;

static inline bool can_go_on(const Push *push) {
  return is_running(push->move) && push->budget > 0 && push->loose_budget > 0;
}

// Whether it is still there, and blocks the mover or might by default.
static inline bool may_be_solid(const Move *move, Candidate *candidate) {
  const Proxy *proxy = candidate_proxy(move, candidate);
  return proxy && (candidate->response == RESPONSE_NONE ? default_response(move, proxy) != RESPONSE_CROSS
                                                        : is_blocking(candidate->response));
}

// Takes a candidate that may be solid and is in the way, and asks about it if need be. A mover that starts
// with only grazes is freed without asking.
INTERNAL bool obb_confirm_solid(Push *push, Candidate *candidate);

// As obb_gather_near_mover, and pays for testing what it finds.
INTERNAL void obb_push_gather(Push *push, Vector from, Vector segment, double margin);

// The rest take a candidate that is still there.

static inline bool is_static(const Move *move, const Candidate *candidate) {
  return !is_loose(candidate_owner(move, candidate));
}

// A quick bound from above on the mover's depth in it: the depth of their bounds.
static inline double most_depth(const Push *push, const Candidate *candidate, Vector displacement) {
  const Shape *shape = candidate_shape(push->move, candidate);
  Extent other = shape_extent(shape);
  Vector offset = add(subtract(push->move->bounds.center, other.center), displacement);
  Vector depths = subtract(add(push->move->bounds.half, other.half), absolute(offset));
  double depth = smaller(smaller(depths.x, depths.y), shape->dimensions == 3 ? depths.z : INFINITY);
  return depth + 2 * push->move->rounding + DOUBLE_NOISE * max_abs(other.half);
}

// An "exit" of a solid is a plane among the pushes, beyond which the mover is clear of that solid. Every
// direction gives one.
static inline Plane exit_along(const Move *move, const Candidate *solid, Vector direction) {
  ConvexPair pair;
  candidate_pair(move, solid, ZERO, &pair);
  AxisSeparation axis = obb_separation_along(&pair, direction);
  return (Plane){axis.normal, -axis.front, EXIT_TOLERANCE};
}

#endif
