// There are two rules.
//
// The anchor enters no solid. But if it starts buried, it may pass through the rest of that body, for as long
// as it has not come out.
//
// The rest of the mover enters no solid either, and goes no deeper in one, so that it is not squeezed between
// two that it could never pass. Again it may cross the seams of the body that it starts in.
#include "mover/push_path.h"

#include "mover/anchor.h"
#include "mover/tiles.h"

// The candidates on the path are queued by when they are entered. Whether this one forms a body with one that
// comes before it, or that the mover starts in. Such a neighbour is usually near it in the queue.
static bool joins_earlier(Push *push, int index, const Crossing *crossing) {
  Move *move = push->move;
  Candidate *solid = move->queue[index];
  for (int i = 2; i < 2 * move->queue_count && can_go_on(push); i++) {
    int at = i & 1 ? index + i / 2 : index - i / 2;
    if (at < 0 || at >= move->queue_count || (at > index && move->queue[at]->toi >= 0)) continue;
    Candidate *other = move->queue[at];
    push->work += i % 8 == 0; // most are plainly apart
    if (!candidate_proxy(move, other)) continue;
    if (other->handle.id == solid->handle.id ||
        obb_are_tiles(candidate_shape(move, solid), candidate_shape(move, other), crossing,
                      is_static(move, solid) == is_static(move, other)))
      return true;
  }
  return false;
}

// The anchor's rule.

typedef enum Burial { BURIED_NOWHERE, BURIED_IN_LOOSE, BURIED_IN_STATIC } Burial;

#define STARTS_INSIDE (-1) // as a time of impact

// At the start.
static Separation anchor_separation(Move *move, const Candidate *solid) {
  ConvexPair pair;
  obb_anchor_pair(move, solid, ZERO, &pair);
  return obb_separation(&pair);
}

static bool is_anchor_held(Push *push, Vector displacement) {
  Move *move = push->move;
  for (int i = 0; i < move->queue_count; i++)
    if (may_be_solid(move, move->queue[i]) && obb_holds_anchor(move, move->queue[i], displacement)) return true;
  return false;
}

// An anchor on the very surface is not buried, but one on a seam is.
static bool would_leave_surface_inward(Push *push, Vector trial) {
  Vector nudge = times(normalize(trial), ANCHOR_RADIUS);
  return is_anchor_held(push, nudge) && !is_anchor_held(push, negate(nudge));
}

static Burial queue_anchor_path(Push *push, Vector trial) {
  Move *move = push->move;
  Burial burial = BURIED_NOWHERE;
  int count = 0;
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    if (!may_be_solid(move, solid)) continue;
    push->work++;
    bool is_inside = solid->depth > 0 && obb_holds_anchor(move, solid, ZERO);
    if (!is_inside && !obb_cast_anchor(move, solid, ZERO, trial, &solid->toi)) continue;
    if (!obb_confirm_solid(push, solid)) continue;
    if (is_inside) solid->toi = STARTS_INSIDE;
    if (is_inside && burial != BURIED_IN_STATIC) burial = is_static(move, solid) ? BURIED_IN_STATIC : BURIED_IN_LOOSE;
    move->queue[count++] = solid;
  }
  sort_by_toi(move, count);
  return burial;
}

// The fraction of the push at which the anchor leaves a solid.
static double anchor_exit(Move *move, const Candidate *solid, Vector trial) {
  ConvexPair pair;
  Impact impact;
  obb_anchor_pair(move, solid, trial, &pair);
  return obb_shape_cast(&pair, negate(trial), SLOP, &impact) ? 1 - impact.toi : 0;
}

static bool keeps_anchor_rule(Push *push, Vector trial, Burial *burial, Plane *detour) {
  Move *move = push->move;
  Vector anchor = obb_anchor(move);
  *burial = BURIED_NOWHERE;
  if (obb_depth_of_point(proxy_shape(move->mover), anchor) > push->deepest + length(trial) + 2 * ANCHOR_RADIUS)
    return true; // no solid is near enough
  Extent start = extent_expand((Extent){add(proxy_position(move->mover), anchor)}, 2 * ANCHOR_RADIUS);
  obb_gather_on_path(move, (SweptExtent){start, trial, 1});
  if (would_leave_surface_inward(push, trial)) return false;
  *burial = queue_anchor_path(push, trial);
  Crossing crossing = {proxy_shape(move->mover), trial, true};
  double buried_until = STARTS_INSIDE;
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *solid = move->queue[i];
    if (!candidate_proxy(move, solid)) continue;
    bool is_in_body = solid->toi == STARTS_INSIDE || (*burial == BURIED_IN_STATIC && is_static(move, solid));
    if (solid->toi > buried_until || (!is_in_body && !joins_earlier(push, i, &crossing))) {
      *detour = exit_along(move, solid, anchor_separation(move, solid).normal);
      return false;
    }
    buried_until = larger(buried_until, anchor_exit(move, solid, trial));
  }
  return true;
}

// The mover's rule.

// How deep the mover may go in a static solid on its way. A body has no one depth, so if the mover starts in
// one there is no limit; except that loose solids must not squeeze it through a slit.
static double static_allowance(const Push *push, Burial burial) {
  if (push->deepest_static <= SLOP) return SLOP;
  return burial == BURIED_IN_STATIC || !push->has_met_loose ? INFINITY : push->deepest_static + SLOP;
}

// For a solid that the mover starts in. Depth is concave along a straight line, so a push that does not deepen
// the overlap at first never does. One that draws the anchor back is let off: most of a mover may be on the far
// side of a thin wall.
static bool goes_deeper(Push *push, const Candidate *solid, Vector trial) {
  if (dot(solid->normal, trial) >= -EXIT_TOLERANCE) return false;
  Separation anchor = anchor_separation(push->move, solid);
  return anchor.gap < -ANCHOR_RADIUS || dot(anchor.normal, trial) <= 0;
}

static bool enters(Push *push, Candidate *solid, Vector trial, double allowance) {
  ConvexPair pair;
  Impact impact;
  obb_push_pair(push, solid, ZERO, &pair);
  if (!obb_shape_cast(&pair, trial, allowance, &impact)) return false;
  solid->toi = impact.toi;
  return true;
}

// The mover M cannot cross a solid to reach an exit on its far side, but it can pass beside it. This gives
// the plane through M that grazes the edge E, where the side that faces M meets the side of that exit.
//
//                    . the plane
//            E .  '
//        . '   +-------+ the exit
//   M '        | solid |
static Plane exit_past_silhouette(Push *push, const Candidate *solid, Vector trial) {
  Separation near = separation_at(push, solid, ZERO);
  Plane far = exit_along(push->move, solid, separation_at(push, solid, trial).normal);
  return exit_along(push->move, solid, advance(times(far.normal, larger(near.gap, 0)), near.normal, far.offset));
}

static bool keeps_mover_rule(Push *push, Vector trial, Burial burial, Plane *detour) {
  Move *move = push->move;
  double allowance = static_allowance(push, burial);
  int count = 0;
  obb_push_gather(push, ZERO, trial, 0);
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    if (!may_be_solid(move, solid) || (allowance == INFINITY && is_static(move, solid))) continue;
    solid->toi = STARTS_INSIDE;
    if (solid->depth > 0 || (enters(push, solid, trial, SLOP) && obb_confirm_solid(push, solid)))
      move->queue[count++] = solid;
  }
  sort_by_toi(move, count);
  Crossing crossing = {proxy_shape(move->mover), trial, burial != BURIED_NOWHERE};
  for (int i = 0; i < move->queue_count && is_running(move); i++) {
    Candidate *solid = move->queue[i];
    if (!candidate_proxy(move, solid) || (solid->depth > 0 && !goes_deeper(push, solid, trial))) continue;
    if (is_static(move, solid) && !enters(push, &(Candidate){solid->handle, solid->part}, trial, allowance)) continue;
    if (joins_earlier(push, i, &crossing)) continue;
    *detour = solid->depth > 0 ? (Plane){solid->normal, 0, EXIT_TOLERANCE} : exit_past_silhouette(push, solid, trial);
    return false;
  }
  return true;
}

bool obb_is_path_clear(Push *push, Vector trial, Plane *detour) {
  Burial burial = BURIED_NOWHERE;
  return is_running(push->move) && keeps_anchor_rule(push, trial, &burial, detour) &&
         keeps_mover_rule(push, trial, burial, detour) && is_running(push->move);
}
