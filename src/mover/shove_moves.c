#include "mover/shove_moves.h"

#include "mover/footing.h"
#include "mover/move_by.h"
#include "mover/one_way.h"
#include "mover/slide.h"

// Whether a task may push it. A rider does not push its own carrier.
bool obb_yields(const Shove *shove, const Task *task, const Proxy *proxy) {
  if (!is_loose(proxy) || proxy->is_sensor || proxy->is_moving || !(proxy->layers & shove->mask) ||
      handle_of(shove, proxy).id > shove->last_id)
    return false;
  int index = obb_find_member(shove, proxy);
  if (index == NO_INDEX) return true;
  return !shove->members[index].is_active &&
         (task->pusher != NO_INDEX || index != shove->members[task->member].carrier);
}

static bool is_pusher(const void *context, const Proxy *proxy) {
  return proxy == member_proxy(context, top_task(context)->pusher);
}

// A shape with parts may hold its pusher, or what it pushes. The wall on the far side must not stop the one
// that moves first, or second. So the two pass through each other, and the shortfall keeps them apart.
static bool is_obstacle(const void *context, const Proxy *proxy) {
  const Shove *shove = context;
  if (!may_nest(shove->move->mover, proxy)) return true;
  int index = obb_find_member(shove, proxy), own = top_task(shove)->member;
  if (index == NO_INDEX) return true;
  const Member *member = &shove->members[index];
  return !member->is_active &&
         (member->pusher != own || member->pusher_count != shove->members[own].push_count);
}

static bool is_wall(const void *context, const Proxy *proxy) {
  return is_obstacle(context, proxy) && !obb_yields(context, top_task(context), proxy);
}

// None frees its mover first, since that could throw it sideways.
static Move *new_move(Shove *shove, bool (*admits)(const void *, const Proxy *)) {
  Move *move = shove->move, old = *move;
  *move = (Move){old.world,         member_proxy(shove, top_task(shove)->member),
                 old.storage,       old.ask,
                 .admits = admits,  .context = shove,
                 .skips_push = true};
  move_set_memory(move, old.candidates, old.room);
  return move;
}

// Whether the latest move has a result: no script has changed its mover.
static bool is_move_sound(Shove *shove) {
  MoveStatus status = shove->move->status;
  shove->needs_room |= status == MOVE_NO_ROOM;
  return status == MOVE_RUNNING || status == MOVE_STOPPED;
}

// A shover that is in no world cannot be a candidate. It is met by a plain sweep, and no hook is asked.
static bool meets_outsider(const Shove *shove, Vector segment, Impact *impact) {
  const Proxy *shover = shove->shover;
  SweepHit hit;
  if (shover->is_sensor || !shapes_sweep(proxy_shape(member_proxy(shove, top_task(shove)->member)), &segment,
                                         proxy_shape(shover), &hit))
    return false;
  *impact = hit.impact;
  return is_one_way(shover) ? !impact->starts_deep && is_closed_side(shover, impact->normal)
                            : dot(impact->normal, segment) < 0;
}

static bool has_outside_pusher(const Shove *shove) {
  return top_task(shove)->pusher == SHOVER && shove->members[SHOVER].handle.id == 0;
}

bool obb_stands_on_pusher(Shove *shove) {
  Impact impact;
  if (has_outside_pusher(shove))
    return meets_outsider(shove, times(shove->up, -PROBE_MARGIN), &impact) &&
           impact.toi * PROBE_MARGIN <= SLOP && dot(impact.normal, shove->up) >= COS_60;
  Move *move = new_move(shove, is_pusher);
  Footing footing;
  obb_begin_move(move, ZERO, 2 * PROBE_MARGIN);
  obb_find_footing(move, &(Stance){shove->up, COS_60, 0}, 0, CAST_REAL, &footing);
  return is_move_sound(shove) && footing.support.is_ground;
}

// For a solid that the mover started in: how far ahead of its start the mover must be. It leaves by the front
// if that is near. If it is well inside and sticks out in front, it keeps its place. One that is only sunk
// into the side, as a rider may be, owes nothing.
static double lead_owed(const Move *move, const Candidate *solid, Vector forward) {
  double cosine = dot(solid->normal, forward);
  if (cosine >= COS_60) return solid->depth / cosine;
  Interval own = shape_projection(proxy_shape(move->mover), forward);
  bool sticks_out = own.high > obb_shape_project(candidate_shape(move, solid), forward).high;
  return sticks_out && solid->depth > (own.high - own.low) / 16 ? 0 : -INFINITY;
}

// How far forward the end of a path must be put, to stay in front of the plane that the path enters.
static double distance_owed(Vector path, double toi, Vector normal, Vector forward) {
  double cosine = dot(normal, forward);
  return cosine > 0 ? (1 - toi) * smaller(-dot(normal, path) / cosine, 4 * length(path)) : 0;
}

// The member and its pusher are taken to move straight, from where they were when the shove began. So what is
// inside a cabin is not met by its front wall.
static Vector gained_on_pusher(const Shove *shove, const Task *task) {
  return subtract(distance_moved(&shove->members[task->member]),
                  distance_moved(&shove->members[task->pusher]));
}

static double shortfall(Shove *shove, Task *task) {
  Vector path = subtract(gained_on_pusher(shove, task), task->sweep);
  Vector forward = task->normal = normalize(task->sweep);
  if (has_outside_pusher(shove)) {
    Impact impact;
    if (!meets_outsider(shove, path, &impact)) return 0;
    task->normal = impact.normal;
    return distance_owed(path, impact.toi, impact.normal, forward);
  }
  Move *move = new_move(shove, is_pusher);
  Clearance clearance;
  obb_begin_move(move, path, 0);
  obb_find_clearance(move, path, 1, CAST_REAL, &clearance);
  if (!is_move_sound(shove)) return 0;
  double most = 0;
  for (int i = clearance.first_solid; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    double owed =
        is_known_solid(move, solid) ? distance_owed(path, solid->toi, solid->impact_normal, forward) : 0;
    if (owed > most) task->normal = solid->impact_normal;
    most = larger(most, owed);
  }
  for (Candidate *solid = move->candidates; solid < end_of_candidates(move); solid++)
    if (solid->depth > 0 && is_known_solid(move, solid))
      most = larger(most, lead_owed(move, solid, forward) - dot(path, forward));
  return most;
}

// Takes a measure of the member where it began, relative to its pusher.
static double at_relative_start(Shove *shove, Task *task, double (*measure)(Shove *, Task *)) {
  Proxy *proxy = member_proxy(shove, task->member);
  Vector position = proxy_position(proxy), origin = subtract(position, gained_on_pusher(shove, task));
  bool has_gained = !proxy_is_at(proxy, origin);
  if (has_gained) obb_proxy_move_to(proxy, origin);
  double result = measure(shove, task);
  if (has_gained && proxy_is_at(proxy, origin)) obb_proxy_move_to(proxy, position);
  return result;
}

static double depth_in_pusher(Shove *shove, Task *task) {
  const Proxy *pusher = member_proxy(shove, task->pusher);
  const Shape *own = proxy_shape(member_proxy(shove, task->member));
  if (!shapes_collide(own, proxy_shape(pusher))) return 0;
  if (has_outside_pusher(shove)) {
    Separation separation;
    shapes_penetration(own, proxy_shape(pusher), &separation);
    return pusher->is_sensor || is_one_way(pusher) ||
                   !proxies_match(pusher, member_proxy(shove, task->member))
               ? 0
               : -separation.gap;
  }
  Move *move = new_move(shove, is_pusher);
  double depth = 0;
  obb_begin_move(move, ZERO, 0);
  for (Candidate *solid = move->candidates; is_move_sound(shove) && solid < end_of_candidates(move); solid++)
    if (is_known_solid(move, solid)) depth = larger(depth, solid->depth);
  return depth;
}

double obb_shortfall(Shove *shove, Task *task) { return at_relative_start(shove, task, shortfall); }

bool obb_is_pressed_in(Shove *shove, Task *task) {
  double depth = depth_in_pusher(shove, task);
  return depth > 2 * SLOP && member_proxy(shove, task->member) && can_go_on(shove) &&
         depth > at_relative_start(shove, task, depth_in_pusher) + 2 * SLOP;
}

// A shape that is pushed stops where it would be squirted out: in a
// direction that is far from both the push and the pusher's normal.
bool obb_slide_member(Shove *shove, const Task *task, Vector step, Among among) {
  Move *move = new_move(shove, among == AMONG_WALLS ? is_wall : is_obstacle);
  Slide slide;
  obb_begin_move(move, step, 0);
  aim_slide(&slide, move, step);
  while (is_running(move) && obb_slide_on(&slide) && !is_zero(slide.segment)) {
    Vector way = normalize(slide.segment);
    if (task->pusher != NO_INDEX && larger(dot(way, normalize(task->sweep)), dot(way, task->normal)) < COS_60)
      break;
  }
  return is_move_sound(shove);
}
