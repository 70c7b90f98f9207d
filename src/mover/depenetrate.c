#include "mover/depenetrate.h"

#include "collide/manifold.h"
#include "mover/gap.h"
#include "mover/push_planes.h"
#include "mover/push_search.h"
#include "mover/tiles.h"

enum {
  MAX_ATTEMPTS = 16,  // so that a move ends even if its callbacks keep changing the world
  FEW_LOOSE = 12,     // a mover that starts in more loose solids is in a crowd, unless they are tiles
  MAX_TILE_CHECKS = 4 // of those, to tell which
};

// The start.

// Sets the contact if the mover is deeper in the candidate than the slop. The gap is 0 if it is clear. A hit
// whose shape has gone keeps its old contact.
static Separation measure_overlap(Move *move, Candidate *candidate) {
  if (!candidate_proxy(move, candidate)) return (Separation){0};
  candidate->depth = 0;
  if (candidate->response == RESPONSE_IGNORE || !may_overlap(move, candidate, ZERO)) return (Separation){0};
  const Shape *own = mover_shape(move, candidate->mover_part), *other = candidate_shape(move, candidate);
  if (!parts_collide(own, other)) return (Separation){0};
  ConvexPair pair;
  pair_init(&pair, own, ZERO, other);
  Separation separation = obb_separation(&pair);
  if (separation.gap >= -SLOP) return separation;
  candidate->depth = -separation.gap;
  candidate->normal = separation.normal;
  candidate->point = obb_manifold_center(&pair, separation.normal);
  return separation;
}

// Meets the queued siblings from `first` on. If the mover is in any deeper than the slop, it asks about the
// deepest and reports that. Returns the index after them.
static int meet_siblings(Push *push, int first, Separation *deepest) {
  Move *move = push->move;
  Candidate *worst = NULL;
  Separation least = {0};
  int end = first, count = 0;
  for (; end < move->queue_count && are_siblings(move->queue[end], move->queue[first]); end++) {
    Separation separation = measure_overlap(move, move->queue[end]);
    count += separation.gap < -SLOP;
    if (separation.gap >= least.gap) continue;
    least = separation;
    worst = move->queue[end];
  }
  if (!worst) return end;
  if (count > 0) {
    obb_ask_response(move, worst, worst->normal);
    report_hit(move, worst);
  }
  if (!may_be_solid(move, worst)) return end;
  if (least.gap < deepest->gap) {
    *deepest = least;
    push->deepest_id = worst->handle.id;
  }
  push->overlap_count += count;
  if (is_static(move, worst)) {
    push->deepest_static = larger(push->deepest_static, worst->depth);
  } else if (count > 0 && worst->handle.id != push->last_loose_id) {
    push->loose_count++;
    push->last_loose_id = worst->handle.id;
  }
  return end;
}

// Describes the start in `push`.
static void meet_overlaps(Push *push) {
  Move *move = push->move;
  Separation deepest = {0};
  obb_gather_near_mover(move, ZERO, ZERO, 0);
  for (int i = 0; i < move->queue_count && is_running(move);) i = meet_siblings(push, i, &deepest);
  push->deepest = -deepest.gap;
  push->way_out = deepest.normal;
  push->has_met_loose = push->loose_count > 0;
}

// How hard to look.

static bool may_be_loose(const Move *move, Candidate *candidate) {
  return may_be_solid(move, candidate) && !is_static(move, candidate);
}

// Whether the loose candidate of that index is butted against another and overlaps none, of those that a
// push could reach.
static bool is_tile(const Push *push, int index) {
  Move *move = push->move;
  Extent own = extent_expand(shape_extent(candidate_shape(move, &move->candidates[index])), SLOP);
  Extent region = extent_intersection(own, extent_expand(move->bounds, push->limit + SLOP));
  obb_gather_on_path(move, (SweptExtent){region, ZERO, 1}, move->candidates[index].mover_part);
  Candidate *solid = &move->candidates[index];
  bool is_butted = false;
  for (int i = 0; i < move->queue_count && candidate_proxy(move, solid); i++) {
    Candidate *other = move->queue[i];
    if (other->handle.id == solid->handle.id || !may_be_loose(move, other) ||
        most_depth(push, other, ZERO) < -push->limit)
      continue;
    Joint joint = obb_joint(candidate_shape(move, solid), neighbour_shape(move, other));
    if (joint == JOINT_OVERLAP) return false;
    is_butted |= joint == JOINT_BUTT;
  }
  return is_butted;
}

// Loose tiles are a level that was not marked static, and no crowd.
static bool starts_in_tiles(const Push *push) {
  Move *move = push->move;
  for (int i = 0, checked = 0; i < move->candidate_count && checked < MAX_TILE_CHECKS; i++) {
    if (move->candidates[i].depth == 0 || !may_be_loose(move, &move->candidates[i])) continue;
    if (is_tile(push, i)) return true;
    checked++;
  }
  return false;
}

// Both grow with the solids that the mover starts in, as each trial push does. A body's budget is enough to
// search all but the most rugged; a crowd's, to try a few ways.
static int budget_for(int solids) {
  return (int)smaller(smaller(300 + 400.0 * solids, 4000 + 40.0 * solids), 1e9);
}
static int loose_budget_for(int loose_solids) { return 100 + 10 * loose_solids; }

static void find_push(Push *push) {
  Move *move = push->move;
  push->limit = push->overlap_count > 0 ? push->deepest + 2 * length(move->bounds.half) : MAX_GRAZE_PUSH;
  push->budget = budget_for(push->overlap_count);
  push->loose_budget = INT32_MAX;
  obb_try_contact_planes(push);
  bool is_near_enough = push->is_found && length(push->best) <= NEAR_ENOUGH * push->deepest;
  if (is_near_enough || push->overlap_count == 0 || !is_running(move)) return;
  if (!starts_in_tiles(push)) {
    if (push->loose_count > FEW_LOOSE) return;
    push->loose_budget = loose_budget_for(push->loose_count);
  }
  obb_search_for_push(push);
}

// Making the push.

// Asks about what the best push passes through, and reports what lets it. Returns false if something that was
// taken for a sensor blocks it.
static bool meet_crossed(const Push *push) {
  Move *move = push->move;
  bool is_clear = true;
  obb_gather_near_mover(move, ZERO, push->best, 0);
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *candidate = move->queue[i];
    if (!candidate_proxy(move, candidate) || candidate->hit_index != NO_INDEX) continue;
    bool was_solid = may_be_solid(move, candidate);
    bool is_settled = candidate->response != RESPONSE_NONE || !move->ask;
    if (candidate->response == RESPONSE_IGNORE || (was_solid && is_settled)) continue;
    ConvexPair pair;
    Impact impact;
    candidate_pair(move, candidate, ZERO, &pair);
    if (!obb_shape_cast(&pair, push->best, SLOP, &impact)) continue;
    candidate->normal = impact.normal;
    candidate->point = obb_impact_point(&pair, push->best, &impact);
    obb_ask_response(move, candidate, candidate->normal);
    if (!is_blocking(candidate->response)) report_hit(move, candidate);
    is_clear &= was_solid || !is_blocking(candidate->response);
  }
  return is_clear;
}

static bool is_undisturbed(const Move *move, int edit_count) {
  return is_running(move) && move->edit_count == edit_count;
}

// Returns false if a callback has spoilt what it found.
static bool attempt_push(Move *move) {
  Push push = {move};
  int edit_count = move->edit_count;
  meet_overlaps(&push);
  if (push.deepest > FREE_DEPTH && !move->skips_push && is_undisturbed(move, edit_count)) find_push(&push);
  if (push.is_found && push.overlap_count > 0 && is_undisturbed(move, edit_count)) {
    if (!meet_crossed(&push)) return false;
    if (is_undisturbed(move, edit_count)) obb_set_exit_normals(&push);
  }
  if (!is_undisturbed(move, edit_count)) return false;
  move->displacement = push.best;
  return true;
}

// A one-way shape that only stood in the way of a trial push has not been met, and the slide may yet come to
// it from an open side.
static void reopen_one_way_shapes(Move *move) {
  for (Candidate *candidate = move->candidates; candidate < end_of_candidates(move); candidate++)
    if (candidate->is_one_way && candidate->hit_index == NO_INDEX) candidate->response = RESPONSE_ONE_WAY;
}

void obb_depenetrate(Move *move) {
  ASSERT(is_zero(move->displacement));
  for (int i = 0; i < MAX_ATTEMPTS && is_running(move); i++)
    if (attempt_push(move)) break;
  reopen_one_way_shapes(move);
}
