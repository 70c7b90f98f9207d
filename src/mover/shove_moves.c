#include "mover/shove_moves.h"

#include "mover/footing.h"
#include "mover/move_by.h"
#include "mover/one_way.h"
#include "mover/slide.h"

bool obb_yields(const Shove *shove, const Task *task, const Proxy *proxy) {
  if (!is_loose(proxy) || proxy->is_sensor || proxy->is_moving || !(proxy->layers & shove->mask) ||
      handle_of(shove, proxy).id > shove->last_id)
    return false;
  int index = obb_find_member(shove, proxy);
  if (index == NO_INDEX) return true;
  const Member *member = &shove->members[index];
  return !member->is_active && (is_zero(member->stuck_along) || task->round == 0) &&
         (task->pusher != NO_INDEX || index != shove->members[task->member].carrier);
}

static bool has_parts(const Proxy *proxy) { return is_composite(proxy_shape(proxy)); }

bool obb_may_nest(const Shove *shove, int first, int second) {
  const Proxy *a = member_proxy(shove, first), *b = member_proxy(shove, second);
  if (has_parts(a) || has_parts(b)) return true;
  ConvexPair pair;
  Vector offset = subtract(distance_moved(&shove->members[second]), distance_moved(&shove->members[first]));
  pair_init(&pair, proxy_shape(a), offset, proxy_shape(b));
  return obb_separation(&pair).gap < -SLOP;
}

// A pusher and what it pushes move one after the other. If one is in the other, that would be stopped by the
// far wall, or by the rule against going deeper. So they pass through each other, and the shortfall keeps
// them apart.
static bool is_obstacle(const void *context, const Proxy *proxy) {
  const Shove *shove = context;
  const Task *task = top_task(shove);
  int index = obb_find_member(shove, proxy);
  if (index == NO_INDEX) return true;
  const Member *member = &shove->members[index];
  bool is_pushed =
      has_parts(proxy) || has_parts(shove->move->mover)
          ? member->pusher == task->member && member->pusher_count == shove->members[task->member].push_count
          : !is_zero(distance_moved(member)) && obb_yields(shove, task, proxy);
  return !(member->is_active || is_pushed) || !obb_may_nest(shove, task->member, index);
}

static bool is_wall(const void *context, const Proxy *proxy) {
  return is_obstacle(context, proxy) && !obb_yields(context, top_task(context), proxy);
}

// Without `admits`, the pusher is the only candidate. None frees its mover first, since that could throw it
// sideways.
static Move *new_move(Shove *shove, bool (*admits)(const void *, const Proxy *)) {
  Move *move = shove->move, old = *move;
  *move = (Move){old.world,         member_proxy(shove, top_task(shove)->member),
                 old.storage,       old.ask,
                 .admits = admits,  .context = shove,
                 .skips_push = true};
  if (!admits) move->only = &shove->members[top_task(shove)->pusher].handle;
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
  Move *move = new_move(shove, NULL);
  Footing footing;
  obb_begin_move(move, ZERO, 2 * PROBE_MARGIN);
  obb_find_footing(move, &(Stance){shove->up, COS_60, 0}, 0, CAST_REAL, &footing);
  return is_move_sound(shove) && footing.support.is_ground;
}

// For a solid that the mover started in: how far ahead of its start the mover must be. It leaves the shover
// by the front if that is near. Otherwise it keeps its place, so that a heap is not spread out; and one that
// is only sunk into the side, as a rider may be, owes nothing.
static double lead_owed(const Move *move, const Task *task, const Candidate *solid, Vector forward) {
  Interval own = shape_projection(proxy_shape(move->mover), forward);
  double cosine = dot(solid->normal, forward), size = own.high - own.low;
  if (cosine >= COS_60)
    return task->pusher == SHOVER && solid->depth <= cosine * size / 2 ? solid->depth / cosine : 0;
  bool sticks_out = own.high > obb_shape_project(candidate_shape(move, solid), forward).high;
  return sticks_out && solid->depth > size / 16 ? 0 : -INFINITY;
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
  Move *move = new_move(shove, NULL);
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
      most = larger(most, lead_owed(move, task, solid, forward) - dot(path, forward));
  return most;
}

// Takes a measure of the member where it began, relative to its pusher.
static double at_relative_start(Shove *shove, Task *task, double (*measure)(Shove *, Task *)) {
  Proxy *proxy = member_proxy(shove, task->member);
  Vector position = proxy_position(proxy);
  Vector origin = within_limits(subtract(position, gained_on_pusher(shove, task)));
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
  Move *move = new_move(shove, NULL);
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

// A slide squirts a shape out if it is far from both the push and the pusher's normal, or does less than half
// as much as the push to clear the pusher.
static bool is_squirted(const Task *task, Vector segment) {
  Vector way = normalize(segment), forward = normalize(task->sweep);
  double clearing = dot(way, task->normal);
  return larger(dot(way, forward), clearing) < COS_60 || clearing < COS_60 * dot(forward, task->normal);
}

bool obb_slide_member(Shove *shove, const Task *task, Vector step, Among among) {
  Move *move = new_move(shove, among == AMONG_WALLS ? is_wall : is_obstacle);
  Slide slide;
  obb_begin_move(move, step, 0);
  aim_slide(&slide, move, step);
  while (is_running(move) && obb_slide_on(&slide) && !is_zero(slide.segment)) {
    if (task->pusher != NO_INDEX && is_squirted(task, slide.segment)) break;
  }
  return is_move_sound(shove);
}
