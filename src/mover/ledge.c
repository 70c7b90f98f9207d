// The mover is taken a hair into the wall, and lifted to the lowest place where it is free. If it has ground
// under it there, that is a ledge. So neither its speed nor a roof that it fits under makes a difference.
// Where it finds a steep face instead, it looks further in.
#include "mover/ledge.h"

#include "mover/gap.h"

#define HAIR (64 * SLOP)

enum { MAX_TRIALS = 20, MAX_TURNS = 2, MAX_LIFTS = 64 };

static bool is_in(const Move *move, Candidate *candidate, Vector at, Separation *separation) {
  if (!may_overlap(move, candidate, at)) return false;
  *separation = separation_at(move, candidate, at);
  return separation->gap < -candidate->allowance;
}

// Raises `*lift` until the mover is clear of a candidate. Returns false if that is above `highest`.
//
// The candidates were gathered at a lower lift. One that the mover was not in there waits for the next pass,
// since whether it was gathered at all depends on the form of the broad phase.
static bool lift_over(Move *move, const Stance *stance, Candidate *candidate, double gathered, double highest,
                      double *lift) {
  Vector up = stance->up, from = move->displacement, at = advance(from, up, *lift);
  Separation separation;
  if (!is_in(move, candidate, at, &separation) ||
      (*lift != gathered && !is_in(move, candidate, advance(from, up, gathered), &(Separation){0})))
    return true;
  move->displacement = at;
  obb_ask_response(move, candidate, separation.normal);
  move->displacement = from;
  if (!is_running(move) || !is_known_solid(move, candidate)) return true;
  ConvexPair pair;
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
      if (!can_be_met(move, move->queue[i]) || lift_over(move, stance, move->queue[i], before, highest, lift))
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
  Separation separation = separation_at(move, wall, move->displacement);
  Vector away = normalize(level_part(stance, separation.normal));
  Vector along = advance(*inward, away, -smaller(dot(*inward, away), 0));
  if (separation.gap > HAIR || dot(along, straight) < 0.01) return false;
  *inward = normalize(along);
  return true;
}

// What the mover finds at some distance into the wall.
typedef enum Finding { FINDING_NOTHING, FINDING_TOO_HIGH, FINDING_STEEP, FINDING_GROUND } Finding;

typedef struct Trial {
  double lift, contact; // the contact's height is from the lifted feet
  double solid_top;     // likewise
  Support support;
  Candidate *culprit; // what it rests on, or cannot be lifted over; or NULL
} Trial;

static Finding try_place(Move *move, const Stance *stance, double highest, Vector offset, Trial *trial) {
  Vector start = move->displacement;
  Finding finding = FINDING_TOO_HIGH;
  move->displacement = add(start, offset);
  if (find_lift(move, stance, highest, &trial->lift, &trial->culprit)) {
    Footing footing;
    move->displacement = advance(move->displacement, stance->up, trial->lift);
    obb_find_footing(move, stance, 0, CAST_TRIAL, &footing);
    trial->support = footing.support;
    finding = FINDING_NOTHING;
    if (trial->lift > 0 && footing.support.index != NO_INDEX) {
      trial->culprit = &move->candidates[footing.support.index];
      trial->contact = obb_contact_height(move, stance, &footing);
      trial->solid_top = obb_top_height(move, stance, trial->culprit);
      finding = trial->lift + trial->contact > highest ? FINDING_TOO_HIGH
                : footing.support.is_ground            ? FINDING_GROUND
                                                       : FINDING_STEEP;
    }
  }
  move->displacement = start;
  return finding;
}

// The latest trial, at the ledge's distance, is steep. Each next one goes as far in as takes the contact to
// the top of its solid, until one goes too far; from then on they bisect. A riser is steeper than ground, and
// so is narrow.
static bool search_riser(Move *move, const Stance *stance, double highest, Trial *trial, Ledge *ledge) {
  double width = highest * smaller(stance->cosine / sqrt(1 - stance->cosine * stance->cosine), 2);
  width /= larger(-dot(normalize(level_part(stance, trial->support.normal)), ledge->inward), 0.5);
  double steep = ledge->distance, too_far = INFINITY;
  for (int i = 0; i < MAX_TRIALS && too_far - steep > width / 64 && is_running(move); i++) {
    if (too_far < INFINITY) {
      ledge->distance = (steep + too_far) / 2;
    } else {
      double room = highest - trial->lift - trial->contact, climb = trial->solid_top - trial->contact;
      if (room < 4 * HAIR || steep >= width) break;
      Vector normal = trial->support.normal;
      double run = dot(normal, stance->up) / larger(-dot(normal, ledge->inward), 0.01);
      // A tread may stick out of a tall face.
      run = climb <= room ? run * climb + HAIR : run * smaller(room - HAIR, highest / 4);
      ledge->distance = smaller(steep + (i == 0 ? run : larger(run, width / 12)), width);
    }
    Finding finding = try_place(move, stance, highest, times(ledge->inward, ledge->distance), trial);
    if (finding == FINDING_GROUND) return true;
    *(finding == FINDING_STEEP ? &steep : &too_far) = ledge->distance;
  }
  return false;
}

// A steep face that holds back that level step.
static bool is_riser(Finding finding, const Trial *trial, Vector level) {
  return finding == FINDING_STEEP && dot(trial->support.normal, level) < 0;
}

static bool found(const Trial *trial, double top, Ledge *ledge) {
  ledge->least_rise = trial->lift;
  ledge->top = top;
  ledge->face = trial->support.face;
  return true;
}

// A round foot is clear once it is as high as its contact.
static bool found_at(const Trial *trial, Ledge *ledge) {
  return found(trial, trial->contact > SLOP ? trial->lift + trial->contact : trial->lift, ledge);
}

// Goes on from a trial at the end of the level step. Leaves the ledge alone if it fails.
static bool search_ahead(Move *move, const Stance *stance, double highest, Vector level, Finding finding,
                         Trial *end, Ledge *ledge) {
  Ledge ahead = {.inward = normalize(level), .distance = length(level)};
  if (finding != FINDING_GROUND &&
      !(is_riser(finding, end, level) && search_riser(move, stance, highest, end, &ahead)))
    return false;
  *ledge = ahead;
  return found_at(end, ledge);
}

// The first trial is on a steep face. The walker's own way comes first, since straight in is also sideways.
static bool find_past_riser(Move *move, const Stance *stance, double highest, Vector level, Trial *first,
                            Ledge *ledge) {
  Trial end;
  if (dot(normalize(level), ledge->inward) > 0.5 &&
      search_ahead(move, stance, highest, level, try_place(move, stance, highest, level, &end), &end, ledge))
    return true;
  ledge->distance = HAIR;
  return search_riser(move, stance, highest, first, ledge) && found_at(first, ledge);
}

// The first trial stands on an edge with a steep normal, and must go on rising as it rolls over that. It may
// still be on the way up when its step ends, or have come onto a steep face.
static bool find_past_edge(Move *move, const Stance *stance, double highest, Vector level, const Trial *first,
                           Ledge *ledge) {
  Trial end;
  Finding finding = try_place(move, stance, highest, level, &end);
  if (finding == FINDING_GROUND && dot(end.support.normal, level) < 0 && end.lift >= first->lift)
    return found(first, end.lift, ledge);
  if (is_riser(finding, &end, level) && search_ahead(move, stance, highest, level, finding, &end, ledge))
    return true;
  // The contact of a flat foot runs along the edge, and may end at its top.
  return first->contact > SLOP
             ? found_at(first, ledge)
             : found(first, clamp(first->lift + first->solid_top, first->lift, highest), ledge);
}

bool obb_find_ledge(Move *move, const Stance *stance, double highest, Vector normal, Vector segment,
                    Ledge *ledge) {
  Vector straight = negate(normalize(level_part(stance, normal))), level = level_part(stance, segment);
  Trial trial;
  highest += 2 * HAIR; // its top may rise over that distance
  *ledge = (Ledge){.inward = straight};
  Finding finding = try_place(move, stance, highest, times(straight, HAIR), &trial);
  if (finding == FINDING_NOTHING) { // corner to corner, the normal leads past it
    straight = ledge->inward = normalize(level);
    finding = try_place(move, stance, highest, times(straight, HAIR), &trial);
  }
  for (int turns = 0; turns < MAX_TURNS && finding == FINDING_TOO_HIGH && trial.culprit &&
                      turn_along(move, stance, trial.culprit, straight, &ledge->inward);
       turns++)
    finding = try_place(move, stance, highest, times(ledge->inward, HAIR), &trial);
  if (finding == FINDING_STEEP) return find_past_riser(move, stance, highest, level, &trial, ledge);
  if (finding != FINDING_GROUND) return false;
  return is_walkable(stance, trial.support.normal)
             ? found_at(&trial, ledge)
             : find_past_edge(move, stance, highest, level, &trial, ledge);
}
