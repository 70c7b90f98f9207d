// The mover is taken a hair into the wall, and lifted to the lowest place where it is free. If it has ground
// under it there, that is a ledge. So neither its speed nor a roof that it fits under makes a difference.
// Where it finds a steep face instead, it looks further in.
#include "mover/ledge.h"

#include "collide/overlap.h"
#include "mover/gap.h"

#define HAIR (64 * SLOP)

enum { MAX_TRIALS = 16, MAX_TURNS = 3, MAX_LIFTS = 64 };

// Raises `*lift` until the mover is clear of a candidate. Returns false if that is above `highest`.
static bool lift_over(Move *move, const Stance *stance, Candidate *candidate, double highest, double *lift) {
  ConvexPair pair;
  Vector up = stance->up, from = move->displacement, at = advance(from, up, *lift);
  if (!obb_may_overlap(move, candidate, at)) return true;
  candidate_pair(move, candidate, at, &pair);
  Separation separation = obb_separation(&pair);
  if (separation.gap >= -candidate->allowance) return true;
  move->displacement = at;
  obb_ask_response(move, candidate, separation.normal);
  move->displacement = from;
  if (!is_running(move) || !is_known_solid(move, candidate)) return true;
  Impact impact;
  highest = clamp(obb_top_height(move, stance, candidate) + HAIR, *lift, highest); // a long cast rounds more
  candidate_pair(move, candidate, advance(from, up, highest), &pair);
  if (!obb_shape_cast(&pair, times(up, *lift - highest), SLOP / 2, &impact) || impact.starts_deep)
    return false;
  *lift = highest - impact.toi * (highest - *lift);
  return true;
}

// The least lift that frees the mover at the move's displacement. If there is none, it returns false and sets
// the solid to blame, if one is.
static bool find_lift(Move *move, const Stance *stance, double highest, double *lift, Candidate **culprit) {
  *lift = 0;
  *culprit = NULL;
  for (int pass = 0; pass < MAX_LIFTS; pass++) {
    double before = *lift;
    obb_gather_near_mover(move, advance(move->displacement, stance->up, *lift), ZERO, 0);
    for (int i = 0; i < move->queue_count && is_running(move); i++) {
      if (!can_be_met(move, move->queue[i]) || lift_over(move, stance, move->queue[i], highest, lift))
        continue;
      *culprit = move->queue[i];
      return false;
    }
    if (!is_running(move)) return false;
    if (*lift == before && !move->is_stale) return true;
  }
  return false;
}

// In a corner, the way onto the ledge may lie along the tall wall beside it.
static bool turn_along(const Move *move, const Stance *stance, const Candidate *wall, Vector straight,
                       Vector *inward) {
  ConvexPair pair;
  candidate_pair(move, wall, move->displacement, &pair);
  Separation separation = obb_separation(&pair);
  Vector away = normalize(level_part(stance, separation.normal));
  Vector along = advance(*inward, away, -smaller(dot(*inward, away), 0));
  if (separation.gap > HAIR || dot(along, straight) < 0.01) return false;
  *inward = normalize(along);
  return true;
}

// How much further in the contact would be at the top of its solid, or as high as it may be.
static double run_to_top(const Move *move, const Stance *stance, const Footing *footing, double contact,
                         double most, Vector inward) {
  double top = smaller(obb_top_height(move, stance, &move->candidates[footing->support.index]), most);
  return (top - contact) * dot(footing->support.normal, stance->up) /
             larger(-dot(footing->support.normal, inward), 0.01) +
         HAIR;
}

bool obb_find_ledge(Move *move, const Stance *stance, double highest, Vector normal, Vector segment,
                    Ledge *ledge) {
  Vector start = move->displacement, straight = negate(normalize(level_part(stance, normal))),
         inward = straight;
  double cosine = stance->cosine;
  double furthest = highest * smaller(cosine / sqrt(1 - cosine * cosine), 2); // a riser's steeper than ground
  double distance = HAIR;
  bool is_found = false;
  highest += 2 * HAIR; // its top may rise over that distance
  for (int trial = 0, turns = 0; trial < MAX_TRIALS && !is_found && distance <= furthest + 4 * HAIR;
       trial++) {
    double lift = 0;
    Candidate *culprit = NULL;
    move->displacement = advance(start, inward, distance);
    if (!find_lift(move, stance, highest, &lift, &culprit)) {
      move->displacement = start;
      if (!culprit || turns++ >= MAX_TURNS || !turn_along(move, stance, culprit, straight, &inward)) break;
      continue;
    }
    if (lift == 0 && turns++ == 0) { // corner to corner, the normal leads past it
      straight = inward = normalize(level_part(stance, segment));
      continue;
    }
    Footing footing;
    move->displacement = advance(move->displacement, stance->up, lift);
    obb_find_footing(move, stance, 0, CAST_TRIAL, &footing);
    if (lift == 0 || footing.support.index == NO_INDEX) break;
    double contact = obb_contact_height(move, stance, &footing);
    if (lift + contact > highest) break;
    is_found = footing.support.is_ground;
    *ledge = (Ledge){lift, contact > SLOP ? lift + contact : lift, inward, distance > HAIR ? distance : 0,
                     footing.support.face};
    if (is_found) break;
    double run = run_to_top(move, stance, &footing, contact, highest - lift, inward);
    distance += trial == 0 ? run : larger(run, furthest / (MAX_TRIALS - 4));
  }
  move->displacement = start;
  return is_found;
}
