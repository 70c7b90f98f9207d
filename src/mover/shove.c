// The file reads from the bottom up: obb_shove, the stages of a task, the moves that they make, and members.
#include "mover/shove.h"

#include "mover/footing.h"
#include "mover/move_by.h"
#include "mover/one_way.h"
#include "mover/slide.h"

enum {
  SHOVER = 0,      // its index
  MAX_ROUNDS = 8,  // of one push
  MAX_PUSHES = 64, // of one member, so that every shove ends
  MAX_PASSES = 8   // over the riders
};

// A slide that turns further from its push is stopped, and a rider stands on no steeper face.
#define COS_60 (0.5 - 1e-9)

// Members.

static int *bucket_of(const Shove *shove, uint64_t id) {
  return &shove->members[id * 0x9E3779B97F4A7C15U >> 33 & (uint64_t)(shove->bucket_count - 1)]
              .first_in_bucket;
}

static void hash_member(Shove *shove, int index) {
  int *bucket = bucket_of(shove, shove->members[index].handle.id);
  shove->members[index].next_in_bucket = *bucket;
  *bucket = index;
}

static Handle handle_of(const Shove *shove, const Proxy *proxy) {
  World *world = shove->move->world;
  return proxy->world == world ? handle_at(&world->state, proxy->slot) : (Handle){0};
}

static int find_member(const Shove *shove, const Proxy *proxy) {
  uint64_t id = handle_of(shove, proxy).id;
  int index = *bucket_of(shove, id);
  while (index != NO_INDEX && shove->members[index].handle.id != id)
    index = shove->members[index].next_in_bucket;
  return index;
}

static int add_member(Shove *shove, const Proxy *proxy) {
  int index = shove->member_count++;
  shove->members[index] = (Member){handle_of(shove, proxy), proxy_position(proxy), proxy_position(proxy),
                                   NO_INDEX, .pusher = NO_INDEX};
  if (shove->member_count < 2 * shove->bucket_count) {
    hash_member(shove, index);
    return index;
  }
  shove->bucket_count = shove->member_count;
  for (int i = 0; i <= index; i++) shove->members[i].first_in_bucket = NO_INDEX;
  for (int i = 0; i <= index; i++) hash_member(shove, i);
  return index;
}

// NULL if a script has removed it.
static Proxy *member_proxy(const Shove *shove, int index) {
  return index == SHOVER ? shove->shover
                         : resolve_handle(&shove->move->world->state, &shove->members[index].handle);
}

static Vector distance_moved(const Member *member) { return subtract(member->end, member->start); }

static void place_member(Shove *shove, int index, Proxy *proxy, Vector position) {
  Member *member = &shove->members[index];
  if (!proxy_is_at(proxy, member->end)) member->start = proxy_position(proxy); // a script has placed it
  member->end = position;
  if (!proxy_is_at(proxy, position)) obb_proxy_move_to(proxy, position);
  if (index == SHOVER) shove->shover_version = proxy->version;
}

// A script that changes the shover ends the shove, as it would a move.
static bool can_go_on(const Shove *shove) {
  return !shove->needs_room && shove->shover->version == shove->shover_version;
}

// Whether a task may push it. A rider does not push its own carrier.
static bool yields(const Shove *shove, const Task *task, const Proxy *proxy) {
  if (!is_loose(proxy) || proxy->is_sensor || proxy->is_moving || !(proxy->layers & shove->mask) ||
      handle_of(shove, proxy).id > shove->last_id)
    return false;
  int index = find_member(shove, proxy);
  if (index == NO_INDEX) return true;
  return !shove->members[index].is_active &&
         (task->pusher != NO_INDEX || index != shove->members[task->member].carrier);
}

// Moves. Each is for the task on top of the stack, whose shapes are still there.

static Task *top_task(const Shove *shove) { return &shove->tasks[shove->task_count - 1]; }

static bool is_pusher(const void *context, const Proxy *proxy) {
  return proxy == member_proxy(context, top_task(context)->pusher);
}

// A shape with parts may hold its pusher, or what it pushes. The wall on the far side must not stop the one
// that moves first, or second. So the two pass through each other, and the shortfall keeps them apart.
static bool may_nest(const Proxy *a, const Proxy *b) {
  return is_composite(proxy_shape(a)) || is_composite(proxy_shape(b));
}

static bool is_obstacle(const void *context, const Proxy *proxy) {
  const Shove *shove = context;
  if (!may_nest(shove->move->mover, proxy)) return true;
  int index = find_member(shove, proxy), own = top_task(shove)->member;
  if (index == NO_INDEX) return true;
  const Member *member = &shove->members[index];
  return !member->is_active &&
         (member->pusher != own || member->pusher_count != shove->members[own].push_count);
}

static bool is_wall(const void *context, const Proxy *proxy) {
  return is_obstacle(context, proxy) && !yields(context, top_task(context), proxy);
}

// None frees its mover first, since that could throw it sideways.
static Move *new_move(Shove *shove, bool (*admits)(const void *, const Proxy *)) {
  Move *move = shove->move, old = *move;
  *move = (Move){
      old.world, member_proxy(shove, top_task(shove)->member), old.storage, old.ask, NULL, admits, shove,
      true};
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

static bool stands_on_pusher(Shove *shove) {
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

// How much further the member must go along its pusher's sweep. Sets the task's normal.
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

// As obb_move_by. A shape that is pushed stops where it would be squirted out: in a
// direction that is far from both the push and the pusher's normal.
static Vector slide_member(Shove *shove, const Task *task, Vector step,
                           bool (*admits)(const void *, const Proxy *)) {
  Move *move = new_move(shove, admits);
  Slide slide;
  obb_begin_move(move, step, 0);
  aim_slide(&slide, move, step);
  while (is_running(move) && obb_slide_on(&slide) && !is_zero(slide.segment)) {
    Vector way = normalize(slide.segment);
    if (task->pusher != NO_INDEX && larger(dot(way, normalize(task->sweep)), dot(way, task->normal)) < COS_60)
      break;
  }
  return obb_finish_move(move);
}

// Tasks.

static void push_task(Shove *shove, Task task) {
  shove->needs_room |= shove->task_count == shove->room;
  if (!shove->needs_room) shove->tasks[shove->task_count++] = task;
}

// Gives the shapes on a sweep of the top task's member a task each, the nearest on top.
static void task_those_met(Shove *shove, Vector sweep, Stage stage, int most) {
  const Task *task = top_task(shove);
  World *world = shove->move->world;
  if (is_zero(sweep)) return;
  Query query;
  query_with_shape(&query, QUERY_SWEEP_LOOSE, member_proxy(shove, task->member), sweep);
  query.max_results = most;
  for (int i = world->capacity > 0 ? world_query(world, &query) : 0; i-- > 0 && !shove->needs_room;) {
    const Proxy *proxy = proxy_in(&world->state, world_results(world)[i].slot);
    if (!yields(shove, task, proxy)) continue;
    int index = find_member(shove, proxy);
    shove->needs_room |= index == NO_INDEX && shove->member_count == shove->room;
    if (!shove->needs_room)
      push_task(shove, (Task){stage, index == NO_INDEX ? add_member(shove, proxy) : index, task->member});
  }
}

// Riders are found before their carrier first moves.
static void find_riders(Shove *shove) {
  if (shove->members[top_task(shove)->member].push_count++ == 0)
    task_those_met(shove, times(shove->up, PROBE_MARGIN), STAGE_BOARD, ALL_RESULTS);
}

static void list_as_crushed(Shove *shove, Member *member) {
  if (!member->is_crushed) shove->crushed[shove->crushed_count++] = member;
  member->is_crushed = true;
}

// Those that failed under a push that ends well, or under a rider, have merely stayed where they were.
static void end_task(Shove *shove, bool has_failed) {
  const Task *task = &shove->tasks[--shove->task_count];
  Member *member = &shove->members[task->member];
  member->is_active = false;
  member->is_stuck |= has_failed;
  if (has_failed) list_as_crushed(shove, member);
  while (!has_failed && task->member != SHOVER && shove->crushed_count > task->crushed_count)
    shove->crushed[--shove->crushed_count]->is_crushed = false;
}

static void board(Shove *shove, const Task *task) {
  Member *rider = &shove->members[task->member];
  if (rider->carrier == NO_INDEX && stands_on_pusher(shove)) rider->carrier = task->pusher;
  shove->task_count--;
}

// Another shape may have pushed it back in, or one part of the shover into the next.
static void check(Shove *shove, Task *task) {
  double depth = depth_in_pusher(shove, task);
  if (depth > 2 * SLOP && member_proxy(shove, task->member) && can_go_on(shove) &&
      depth > at_relative_start(shove, task, depth_in_pusher) + 2 * SLOP)
    list_as_crushed(shove, &shove->members[task->member]);
  shove->task_count--;
}

static void begin(Shove *shove, Task *task) {
  shove->members[task->member].is_active = true;
  shove->members[task->member].task = shove->task_count - 1;
  task->crushed_count = shove->crushed_count;
  task->efficiency = 1;
  task->stage = task->pusher == NO_INDEX ? STAGE_PLAN : STAGE_MEASURE;
  if (task->pusher == NO_INDEX) find_riders(shove);
}

static Task *task_of(const Shove *shove, int member) {
  Task *task = &shove->tasks[shove->members[member].task];
  ASSERT(shove->members[member].is_active && task->member == member);
  return task;
}

static void measure(Shove *shove, Task *task) {
  Member *member = &shove->members[task->member];
  Task *pushing = task_of(shove, task->pusher);
  task->sweep = times(pushing->plan, pushing->share);
  double owed = is_zero(task->sweep) ? 0 : at_relative_start(shove, task, shortfall);
  if (owed <= SLOP / 2 || !member_proxy(shove, task->member) || !member_proxy(shove, task->pusher)) {
    end_task(shove, false);
    return;
  }
  member->pusher = task->pusher;
  member->pusher_count = shove->members[task->pusher].push_count;
  if (member->is_stuck || task->round == MAX_ROUNDS || member->push_count >= MAX_PUSHES) {
    if (task->pusher != SHOVER) pushing->share = larger(pushing->share - owed / length(pushing->plan), 0);
    pushing->is_held |= may_nest(member_proxy(shove, task->member), member_proxy(shove, task->pusher));
    end_task(shove, true);
    return;
  }
  task->wanted = times(normalize(task->sweep), owed / task->efficiency);
  task->stage = STAGE_PLAN;
  find_riders(shove);
}

// The nearest is pushed first and alone, since in a row that clears the way of all the others.
static void plan(Shove *shove, Task *task) {
  task->plan = task->wanted;
  task->share = 1;
  task->is_held = false;
  if (task->member != SHOVER) {
    slide_member(shove, task, task->wanted, is_wall);
    if (!is_move_sound(shove)) {
      end_task(shove, false);
      return;
    }
    task->plan = shove->move->displacement;
  }
  task->stage = STAGE_PUSH_REST;
  task_those_met(shove, task->plan, STAGE_BEGIN, 1);
}

static double efficiency_of(Vector made, Vector wanted) {
  return dot(made, normalize(wanted)) / length(wanted);
}

static void slide(Shove *shove, Task *task) {
  Proxy *proxy = member_proxy(shove, task->member);
  Vector step = task->is_held ? times(task->wanted, task->share) : task->wanted;
  Vector end = task->member == SHOVER ? add(proxy_position(proxy), task->wanted)
                                      : slide_member(shove, task, step, is_obstacle);
  bool is_sound = task->member == SHOVER || is_move_sound(shove);
  if (is_sound) place_member(shove, task->member, proxy, end);
  if (!is_sound || task->pusher == NO_INDEX) {
    end_task(shove, false);
    return;
  }
  // A plan is taken as straight, so a first slide that bends may meet a shape that has not been pushed.
  double least = COS_60 * COS_60, efficiency = efficiency_of(shove->move->displacement, task->wanted);
  bool is_stopped =
      efficiency < least && (task->round > 0 || efficiency_of(task->plan, task->wanted) < least ||
                             shove->crushed_count > task->crushed_count);
  task->efficiency = efficiency < least ? 1 : efficiency;
  task->round = is_stopped ? MAX_ROUNDS : task->round + 1;
  task->stage = STAGE_MEASURE;
}

static void run_stage(Shove *shove, Task *task) {
  switch (task->stage) {
  case STAGE_BOARD: board(shove, task); return;
  case STAGE_CHECK: check(shove, task); return;
  case STAGE_BEGIN: begin(shove, task); return;
  case STAGE_MEASURE: measure(shove, task); return;
  case STAGE_PLAN: plan(shove, task); return;
  case STAGE_PUSH_REST:
    task->stage = STAGE_SLIDE;
    task_those_met(shove, task->plan, STAGE_BEGIN, ALL_RESULTS);
    return;
  case STAGE_SLIDE: slide(shove, task); return;
  }
  UNREACHABLE();
}

// Does a task, and all that come of it.
static void run(Shove *shove, Task first) {
  push_task(shove, first);
  while (shove->task_count > 0 && can_go_on(shove)) {
    Task *task = top_task(shove);
    if (member_proxy(shove, task->member) &&
        (task->pusher == NO_INDEX || member_proxy(shove, task->pusher))) {
      run_stage(shove, task);
    } else if (task->stage <= STAGE_BEGIN) {
      shove->task_count--;
    } else {
      end_task(shove, false);
    }
  }
}

// Carriers come before their riders, as a rule, so one pass does. Returns whether any carrier had moved.
static bool carry_riders(Shove *shove) {
  bool has_news = false;
  for (int i = SHOVER + 1; i < shove->member_count && can_go_on(shove); i++) {
    Member *rider = &shove->members[i];
    if (rider->carrier == NO_INDEX) continue;
    Vector moved = distance_moved(&shove->members[rider->carrier]),
           left = subtract(moved, distance_moved(rider));
    if (is_zero(subtract(moved, rider->followed))) continue;
    rider->followed = moved;
    has_news = true;
    double rounding = 0x1p-50 * max_abs(rider->end);
    if (dot(left, moved) > 0 && max_abs(left) > rounding && rider->push_count < MAX_PUSHES)
      run(shove, (Task){STAGE_BEGIN, i, NO_INDEX, .wanted = left});
  }
  return has_news;
}

static bool was_added_earlier(const void *a, const void *b) {
  return (*(Member *const *)a)->handle.id < (*(Member *const *)b)->handle.id;
}

bool obb_shove(Shove *shove) {
  ASSERT(shove->room > 0 && !shove->move->grow && !shove->move->mover->is_moving);
  Proxy *shover = shove->shover = shove->move->mover;
  shove->shover_version = shover->version;
  shove->last_id = shove->move->world->last_id;
  shove->member_count = shove->task_count = shove->crushed_count = shove->bucket_count = 0;
  shove->needs_room = false;
  add_member(shove, shover);
  shover->is_moving = true;
  run(shove, (Task){STAGE_BEGIN, SHOVER, NO_INDEX, .wanted = shove->step});
  for (int pass = 0; pass < MAX_PASSES && carry_riders(shove);) pass++;
  for (int i = SHOVER + 1; i < shove->member_count && can_go_on(shove); i++)
    if (!shove->members[i].is_crushed) run(shove, (Task){STAGE_CHECK, i, SHOVER});
  shover->is_moving = false;
  shove->move->mover = shover;
  merge_sort(shove->crushed, shove->crushed + shove->room, (size_t)shove->crushed_count, sizeof(Member *),
             was_added_earlier);
  return !shove->needs_room;
}

void obb_undo_shove(Shove *shove) {
  for (int i = 0; i < shove->member_count; i++) {
    Member *member = &shove->members[i];
    Proxy *proxy = member_proxy(shove, i);
    Vector start = member->start;
    if (!proxy || !proxy_is_at(proxy, member->end)) member->end = start;
    if (is_zero(distance_moved(member))) continue;
    obb_proxy_move_to(proxy, start);
    member->start = member->end;
    member->end = start;
  }
}
