#include "mover/depenetrate.h"

#include "collide/manifold.h"
#include "mover/push_planes.h"
#include "mover/push_search.h"
#include "mover/tiles.h"

enum { MAX_ATTEMPTS = 16 }; // so that a move ends even if its callbacks keep changing the world

// In narrow-phase tests. A body gets enough to be searched through; a crowd, enough to try a few ways.
enum { BODY_BUDGET = 4000, BODY_BUDGET_PER_SOLID = 40, LOOSE_BUDGET = 250, LOOSE_BUDGET_PER_SOLID = 8 };

// Sets the contact of a candidate that the mover starts in, asks about it and reports it. Returns false if the
// mover is clear of it.
static bool meet_overlap(Move *move, Candidate *candidate, Separation *separation) {
  bool is_there = candidate_proxy(move, candidate);
  if (is_there) candidate->depth = 0;
  if (!is_there || candidate->response == RESPONSE_IGNORE ||
      !parts_collide(proxy_shape(move->mover), candidate_shape(move, candidate)))
    return false;
  ConvexPair pair;
  candidate_pair(move, candidate, ZERO, &pair);
  *separation = obb_separation(&pair);
  if (separation->gap >= -SLOP) return true;
  candidate->depth = -separation->gap;
  candidate->normal = separation->normal;
  candidate->point = obb_manifold_center(&pair, separation->normal);
  obb_ask_response(move, candidate, candidate->normal);
  report_hit(move, candidate);
  return true;
}

// Fills in the start of a push. Returns the solid that the mover is deepest in, or NULL, and how it overlaps that.
static Candidate *meet_overlaps(Push *push, Separation *deepest) {
  Move *move = push->move;
  Candidate *deepest_solid = NULL;
  obb_gather_near_mover(move, ZERO, ZERO, 0);
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *candidate = move->queue[i];
    Separation separation;
    if (!meet_overlap(move, candidate, &separation) || !may_be_solid(move, candidate)) continue;
    push->overlap_count += candidate->depth > 0;
    push->has_met_loose |= candidate->depth > 0 && !is_static(move, candidate);
    if (is_static(move, candidate)) push->deepest_static = larger(push->deepest_static, -separation.gap);
    if (-separation.gap <= push->deepest) continue;
    push->deepest = -separation.gap;
    *deepest = separation;
    deepest_solid = candidate;
  }
  return deepest_solid;
}

// Whether a solid that is not static is one of several tiles, rather than one of a crowd.
static bool is_tiled(Push *push, Candidate solid) {
  Move *move = push->move;
  obb_push_gather(push, ZERO, ZERO, 0);
  if (!candidate_proxy(move, &solid) || is_static(move, &solid)) return false;
  for (int i = 0; i < move->queue_count; i++)
    if (may_be_solid(move, move->queue[i]) && !is_static(move, move->queue[i]) &&
        obb_are_butted(candidate_shape(move, &solid), candidate_shape(move, move->queue[i])))
      return true;
  return false;
}

static bool is_near_enough(const Push *push) {
  return push->is_found && length(push->best) <= NEAR_ENOUGH * push->deepest;
}

static void find_push(Push *push, Candidate deepest_solid, Separation deepest) {
  const Shape *shape = proxy_shape(push->move->mover);
  Vector half = shape_extent(shape).half;
  double diagonal = 2 * length((Vector){half.x, half.y, shape->dimensions == 3 ? half.z : 0});
  push->limit = push->overlap_count ? push->deepest + diagonal : MAX_GRAZE_PUSH;
  push->budget = BODY_BUDGET + BODY_BUDGET_PER_SOLID * push->overlap_count;
  obb_try_contact_planes(push, deepest);
  if (is_near_enough(push) || !is_running(push->move)) return;
  bool is_crowd = push->has_met_loose && !is_tiled(push, deepest_solid);
  if (is_crowd && push->is_found) return;
  obb_try_push_near(push, ZERO);
  if (is_near_enough(push) || !is_running(push->move) || push->overlap_count == 0) return;
  obb_search_for_push(push, is_crowd || !push->has_met_loose ? LOOSE_BUDGET + LOOSE_BUDGET_PER_SOLID * push->overlap_count : push->budget);
}

// Asks about what the best push passes through, and reports what lets it. Returns false if something that
// was taken for a sensor blocks it.
static bool meet_crossed(Push *push) {
  Move *move = push->move;
  bool is_clear = true;
  obb_gather_near_mover(move, ZERO, push->best, 0);
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *candidate = move->queue[i];
    if (!candidate_proxy(move, candidate) || candidate->hit_index != NO_INDEX) continue;
    bool was_solid = may_be_solid(move, candidate), is_known = candidate->response != RESPONSE_NONE || !move->ask;
    if (candidate->response == RESPONSE_IGNORE || (was_solid && is_known)) continue;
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

// Returns false if what it has found no longer holds, because of a callback.
static bool attempt_push(Move *move) {
  Push push = {move};
  Separation deepest = {0};
  int edit_count = move->edit_count;
  const Candidate *deepest_solid = meet_overlaps(&push, &deepest);
  if (!is_running(move) || move->edit_count != edit_count) return false;
  if (push.deepest <= FREE_DEPTH) return true;
  find_push(&push, *deepest_solid, deepest);
  if (!is_running(move) || move->edit_count != edit_count) return false;
  if (push.is_found && push.overlap_count > 0) {
    if (!meet_crossed(&push) || !is_running(move) || move->edit_count != edit_count) return false;
    obb_set_exit_normals(&push);
  }
  if (is_running(move)) move->displacement = push.best;
  return true;
}

void obb_depenetrate(Move *move) {
  ASSERT(is_zero(move->displacement));
  for (int i = 0; i < MAX_ATTEMPTS && is_running(move); i++)
    if (attempt_push(move)) return;
}
