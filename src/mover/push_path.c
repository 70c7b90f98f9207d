// There are two rules.
//
// The anchor enters no solid. But if it starts buried, it may pass through the rest of that body, for as long
// as it has not come out.
//
// The rest of the mover enters no solid either, and goes no deeper in one, so that it is not squeezed between
// two that it could never pass. Again it may cross the seams of the body that it starts in.
//
// Each rule queues the solids on its path by their time of impact, and goes through them in that order.
#include "mover/push_path.h"

#include "mover/anchor.h"
#include "mover/tiles.h"

#define STARTS_INSIDE (-1) // as a time of impact

// What the anchor starts in.
typedef enum Burial { BURIED_NOWHERE, BURIED_IN_LOOSE, BURIED_IN_STATIC } Burial;

typedef struct Path {
  Push *push;
  Move *move;
  Vector trial;
  Burial burial;
  bool is_of_anchor; // which rule is being checked
  Plane detour;
} Path;

// Bodies.

// Static solids that touch are one body. Once any trial has met a loose solid they too must be flush, or a
// crowd could squeeze the mover out through the corner of a room.
static bool are_one_body(const Path *path, const Candidate *solid, Candidate *other) {
  const Move *move = path->move;
  if (!is_known_solid(move, other)) return false;
  if (other->handle.id == solid->handle.id) return !is_same_part(other->part, solid->part);
  const Shape *a = candidate_shape(move, solid), *b = neighbour_shape(move, other);
  if (is_static(move, solid) && is_static(move, other) && !path->push->has_met_loose)
    return parts_touch(a, b);
  if (path->burial != BURIED_NOWHERE && is_static(move, solid) == is_static(move, other) &&
      obb_have_same_span(a, b))
    return true;
  return !path->is_of_anchor && obb_share_exit(a, b, mover_shape(move, solid->mover_part), path->trial);
}

// Takes the index of a solid in the queue. One that is entered on the way must join one that is reached
// before it; one that is there from the start may join any. The search goes outward, since neighbours in
// space are usually neighbours in the queue.
static bool joins_queued(const Path *path, int index) {
  Candidate **queue = path->move->queue;
  int end = queue[index]->toi == STARTS_INSIDE ? path->move->queue_count : index;
  for (int distance = 1; (distance <= index || index + distance < end) && can_go_on(path->push); distance++) {
    path->push->budget -= distance % 4 == 0; // most are plainly apart
    if (distance <= index && are_one_body(path, queue[index], queue[index - distance])) return true;
    if (index + distance < end && are_one_body(path, queue[index], queue[index + distance])) return true;
  }
  return false;
}

// A body may also be joined by solids that are off the path. Those that have been in the way of any trial
// stand for them.
static bool joins_known(const Path *path, const Candidate *solid) {
  if (!can_go_on(path->push)) return false;
  path->push->budget -= 1 + path->push->overlap_count / 8;
  for (Candidate *other = path->move->candidates; other < end_of_candidates(path->move); other++)
    if (other != solid && are_one_body(path, solid, other)) return true;
  return false;
}

// The anchor's rule.

// Of the anchor's ball, at the start.
static Separation anchor_separation(Move *move, const Candidate *solid) {
  ConvexPair pair;
  obb_anchor_pair(move, solid, ZERO, &pair);
  return obb_separation(&pair);
}

static bool is_anchor_held(Move *move, Vector displacement) {
  for (int i = 0; i < move->queue_count; i++)
    if (is_known_solid(move, move->queue[i]) && obb_holds_anchor(move, move->queue[i], displacement))
      return true;
  return false;
}

// An anchor on the very surface of a body is not buried, though one on a seam is.
static bool goes_in_from_surface(const Path *path) {
  Vector nudge = times(normalize(path->trial), ANCHOR_RADIUS);
  return is_anchor_held(path->move, nudge) && !is_anchor_held(path->move, negate(nudge));
}

// Also sets the burial.
static void queue_anchor_path(Path *path, int mover_part) {
  Move *move = path->move;
  Extent start = {add(proxy_position(move->mover), obb_anchor(move, mover_part))};
  obb_gather_on_path(move, (SweptExtent){extent_expand(start, ANCHOR_RADIUS), path->trial, 1}, mover_part);
  int count = 0;
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    if (!may_be_solid(move, solid)) continue;
    bool is_inside = obb_holds_anchor(move, solid, ZERO);
    Impact impact = {STARTS_INSIDE};
    if (!is_inside && !obb_cast_anchor(move, solid, ZERO, path->trial, &impact)) continue;
    solid->toi = impact.toi;
    if (!obb_confirm_solid(path->push, solid)) continue;
    if (is_inside && path->burial != BURIED_IN_STATIC)
      path->burial = is_static(move, solid) ? BURIED_IN_STATIC : BURIED_IN_LOOSE;
    move->queue[count++] = solid;
  }
  sort_by_toi(move, count);
}

// The fraction of the push at which the anchor leaves a solid.
static double anchor_exit(const Path *path, const Candidate *solid) {
  ConvexPair pair;
  Impact impact;
  obb_anchor_pair(path->move, solid, path->trial, &pair);
  return obb_shape_cast(&pair, negate(path->trial), SLOP, &impact) ? 1 - impact.toi : 0;
}

static bool keeps_anchor_rule(Path *path, int mover_part) {
  Move *move = path->move;
  double clearance = obb_depth_in_mover(move, mover_part, obb_anchor(move, mover_part)) - path->push->deepest;
  if (clearance > length(path->trial) + 2 * ANCHOR_RADIUS) return true; // no solid is near enough
  queue_anchor_path(path, mover_part);
  if (!is_running(move) || goes_in_from_surface(path)) return false;
  if (move->queue_count == 0 || move->queue[move->queue_count - 1]->toi == STARTS_INSIDE) return true;
  double buried_until = STARTS_INSIDE;
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    if (!candidate_proxy(move, solid)) continue;
    bool is_in_body =
        solid->toi == STARTS_INSIDE || (path->burial == BURIED_IN_STATIC && is_static(move, solid));
    if (solid->toi > buried_until || (!is_in_body && !joins_queued(path, i))) {
      path->detour = exit_along(move, solid, anchor_separation(move, solid).normal);
      return false;
    }
    buried_until = larger(buried_until, anchor_exit(path, solid));
  }
  return true;
}

// Leaves the deepest burial of any anchor. Any part serves for an anchor that all share.
static bool keep_anchor_rules(Path *path) {
  Move *move = path->move;
  if (!is_compound_move(move)) return keeps_anchor_rule(path, WHOLE_SHAPE);
  int count = obb_is_anchor_at_position(move) ? 1 : part_count(proxy_shape(move->mover));
  Burial deepest = BURIED_NOWHERE;
  bool is_kept = true;
  for (int part = 1; part <= count && is_kept; part++) {
    path->burial = BURIED_NOWHERE;
    is_kept = keeps_anchor_rule(path, part);
    deepest = path->burial > deepest ? path->burial : deepest;
  }
  path->burial = deepest;
  path->push->budget -= count / 4;
  return is_kept;
}

// The mover's rule.

static bool cast_mover(const Path *path, const Candidate *solid, double allowance, Impact *impact) {
  ConvexPair pair;
  candidate_pair(path->move, solid, ZERO, &pair);
  return obb_shape_cast(&pair, path->trial, allowance, impact);
}

// A mover that is buried in static solids must be let through whatever its anchor may pass, so those are left
// out.
static void queue_mover_path(const Path *path) {
  Move *move = path->move;
  obb_push_gather(path->push, ZERO, path->trial, 0);
  int count = 0;
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    Impact impact = {STARTS_INSIDE};
    if (!may_be_solid(move, solid) || (path->burial == BURIED_IN_STATIC && is_static(move, solid))) continue;
    if (solid->depth == 0 &&
        !(cast_mover(path, solid, SLOP, &impact) && obb_confirm_solid(path->push, solid)))
      continue;
    solid->toi = impact.toi;
    move->queue[count++] = solid;
  }
  sort_by_toi(move, count);
}

// For a solid that the mover starts in. Depth is concave along a straight line, so a push that is not against
// the normal never deepens the overlap; where normals tie, one against it may not either. A push that draws
// the anchor back is let off: most of a mover may be on the far side of a thin wall.
static bool goes_deeper(const Path *path, const Candidate *solid) {
  if (dot(solid->normal, path->trial) >= -EXIT_TOLERANCE) return false;
  bool draws_anchor_back = !obb_holds_anchor(path->move, solid, ZERO) &&
                           dot(anchor_separation(path->move, solid).normal, path->trial) > 0;
  return !draws_anchor_back && cast_mover(path, solid, solid->depth + SLOP, &(Impact){0});
}

// The mover M cannot cross a solid to reach an exit on its far side, but it can pass beside it. This gives
// the plane through M that grazes the edge E, where the side that faces M meets the side of that exit.
//
//                    . the plane
//            E .  '
//        . '   +-------+ the exit
//   M '        | solid |
static Plane exit_past_silhouette(const Path *path, const Candidate *solid) {
  const Move *move = path->move;
  Separation near = separation_at(move, solid, ZERO);
  Plane far = exit_along(move, solid, separation_at(move, solid, path->trial).normal);
  return exit_along(move, solid, advance(times(far.normal, larger(near.gap, 0)), near.normal, far.offset));
}

static bool keeps_mover_rule(Path *path) {
  Move *move = path->move;
  double allowance = path->push->deepest_static + SLOP; // in any static solid
  queue_mover_path(path);
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *solid = move->queue[i];
    if (!candidate_proxy(move, solid) || (solid->depth > 0 && !goes_deeper(path, solid))) continue;
    if (is_static(move, solid) && !cast_mover(path, solid, allowance, &(Impact){0})) continue;
    bool may_be_in_body =
        is_static(move, solid) ? path->push->deepest_static > 0 : obb_holds_anchor(move, solid, ZERO);
    if (joins_queued(path, i) || (may_be_in_body && joins_known(path, solid))) continue;
    path->detour =
        solid->depth > 0 ? (Plane){solid->normal, 0, EXIT_TOLERANCE} : exit_past_silhouette(path, solid);
    return false;
  }
  return is_running(move);
}

bool obb_is_path_clear(Push *push, Vector trial, Plane *detour) {
  Path path = {push, push->move, trial, BURIED_NOWHERE, .is_of_anchor = true};
  bool is_clear = is_running(push->move) && keep_anchor_rules(&path);
  path.is_of_anchor = false;
  is_clear = is_clear && keeps_mover_rule(&path);
  *detour = path.detour;
  return is_clear;
}
