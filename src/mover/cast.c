#include "mover/cast.h"

#include "collide/manifold.h"
#include "collide/overlap.h"
#include "mover/gap.h"

// Whether the segment enters the candidate; if so, sets the impact. If the mover is in it already, the
// allowance becomes that depth, so that entering means going deeper.
static bool cast_mover(Move *move, Candidate *candidate, const Vector *segment, double limit, CastKind kind) {
  Impact impact;
  if (!cast_at(move, candidate, segment, limit, &impact)) return false;
  candidate->toi = impact.toi;
  candidate->impact_normal = impact.normal;
  if (!impact.starts_deep) return true;
  if (kind == CAST_TRIAL || candidate->response == RESPONSE_ONE_WAY) return false;
  candidate->is_entered = true;
  ConvexPair pair;
  candidate_pair(move, candidate, move->displacement, &pair);
  double depth = -obb_separation(&pair).gap;
  candidate->allowance = larger(candidate->allowance, depth) + SLOP / 1000 + obb_pair_noise(&pair);
  return obb_shape_cast(&pair, *segment, candidate->allowance, &impact);
}

static bool are_both_flat(const Move *move, const Candidate *candidate) {
  return obb_is_flat(mover_shape(move, candidate->mover_part)) &&
         obb_is_flat(candidate_shape(move, candidate));
}

// The mover's surface shields its anchor, unless it is in the candidate already, or both are so flat that
// they would pass through each other within the slop.
static bool cast_at_candidate(Move *move, Candidate *candidate, const Vector *segment, double limit,
                              CastKind kind) {
  bool is_hit = cast_mover(move, candidate, segment, limit, kind);
  candidate->stops_anchor = false;
  if (!candidate->is_entered && (is_hit || !move->may_be_flat || !are_both_flat(move, candidate)))
    return is_hit;
  Impact impact;
  if (!obb_cast_anchor(move, candidate, move->displacement, *segment, &impact)) return is_hit;
  candidate->stops_anchor = !is_hit || impact.toi < candidate->toi;
  if (candidate->stops_anchor) {
    candidate->toi = impact.toi;
    candidate->impact_normal = impact.normal;
  }
  return true;
}

static bool will_block(const Move *move, const Candidate *candidate) {
  if (candidate->response != RESPONSE_NONE) return is_blocking(candidate->response);
  return !move->ask && default_response(move, candidate_owner(move, candidate)) == RESPONSE_SLIDE;
}

// `margin` is the fraction of the segment, after a solid, beyond which candidates may be left out.
static void cast_segment(Move *move, Vector segment, CastKind kind, double margin) {
  obb_gather_near_mover(move, move->displacement, segment, move->may_be_flat ? ANCHOR_RADIUS : 0);
  int count = 0;
  double limit = 1;
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *candidate = move->queue[i];
    if (!can_be_met(move, candidate) || !cast_at_candidate(move, candidate, &segment, limit, kind)) continue;
    move->queue[count++] = candidate;
    if (candidate->toi + margin < limit && will_block(move, candidate)) limit = candidate->toi + margin;
  }
  sort_by_toi(move, count);
}

void obb_cast_segment(Move *move, Vector segment) { cast_segment(move, segment, CAST_REAL, 1); }

// Whether the mover is within the slop of a queued candidate, at an earlier fraction of the segment.
static bool is_touched_at(const Candidate *candidate, Vector segment, double toi) {
  double speed = larger(-dot(candidate->impact_normal, segment), max_abs(segment) / 64);
  return (candidate->toi - toi) * speed <= SLOP;
}

// Asks about the queue in order, and cuts it after the solids that are touched first.
static void ask_up_to_solid(Move *move, double limit, Clearance *clearance) {
  int count = 0, first_solid = NO_INDEX;
  clearance->toi = limit;
  for (; count < move->queue_count && !is_interrupted(move); count++) {
    Candidate *candidate = move->queue[count];
    if (!candidate_proxy(move, candidate)) continue;
    if (!is_touched_at(candidate, clearance->segment, clearance->toi)) break;
    move->displacement = clearance_point(clearance, candidate->toi);
    obb_ask_response(move, candidate, candidate->impact_normal);
    if (first_solid != NO_INDEX || !is_blocking(candidate->response)) continue;
    first_solid = count;
    clearance->toi = smaller(candidate->toi, limit);
  }
  move->displacement = clearance->from;
  move->queue_count = count;
  clearance->first_solid = first_solid == NO_INDEX ? count : first_solid;
}

void obb_find_clearance(Move *move, Vector segment, double limit, CastKind kind, Clearance *clearance) {
  clearance->from = move->displacement;
  clearance->segment = segment;
  for (int edit_count = -1; edit_count != move->edit_count && is_running(move);) {
    cast_segment(move, segment, kind, PROBE_MARGIN / larger(max_abs(segment), PROBE_MARGIN));
    edit_count = move->edit_count;
    ask_up_to_solid(move, limit, clearance);
  }
  if (!is_running(move)) clearance->toi = clearance->first_solid = move->queue_count = 0;
}

void obb_take_clearance(Move *move, const Clearance *clearance) {
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *candidate = move->queue[i];
    if (candidate->response != RESPONSE_CROSS || candidate->toi >= clearance->toi ||
        !can_be_met(move, candidate))
      continue;
    ConvexPair pair;
    candidate_pair(move, candidate, clearance_point(clearance, candidate->toi), &pair);
    candidate->normal = candidate->impact_normal;
    candidate->point = obb_manifold_center(&pair, candidate->normal);
    report_hit(move, candidate);
  }
  move->displacement = clearance_point(clearance, clearance->toi);
}
