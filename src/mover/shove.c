// The file reads from the bottom up: obb_shove, the stages of a task, and the stack of tasks.
#include "mover/shove.h"

#include "mover/cast.h"
#include "mover/shove_moves.h"

enum {
  MAX_ROUNDS = 8,  // of one push
  MAX_PUSHES = 64, // of one member, so that every shove ends
  MAX_PASSES = 8   // over the riders
};

static void push_task(Shove *shove, Task task) {
  shove->needs_room |= shove->task_count == shove->room;
  if (!shove->needs_room) shove->tasks[shove->task_count++] = task;
}

static void task_shape(Shove *shove, const Proxy *proxy, Stage stage, int pusher) {
  int index = obb_find_member(shove, proxy);
  shove->needs_room |= index == NO_INDEX && shove->member_count == shove->room;
  if (!shove->needs_room)
    push_task(shove, (Task){stage, index == NO_INDEX ? obb_add_member(shove, proxy) : index, pusher});
}

// Lists the loose shapes on a sweep of the top task's member as the world's results, nearest first.
static int sweep_member(const Shove *shove, Vector sweep, int most) {
  World *world = shove->move->world;
  if (is_zero(sweep) || world->capacity == 0) return 0;
  Query query;
  query_with_shape(&query, QUERY_SWEEP_LOOSE, member_proxy(shove, top_task(shove)->member), sweep);
  query.max_results = most;
  return world_query(world, &query);
}

static const Proxy *shape_met(const Shove *shove, int index) {
  World *world = shove->move->world;
  return proxy_in(&world->state, world_results(world)[index].slot);
}

// Gives a task to each of those that yields, the nearest on top.
static void task_those_met(Shove *shove, Vector sweep, Stage stage) {
  const Task *task = top_task(shove);
  for (int i = sweep_member(shove, sweep, ALL_RESULTS); i-- > 0;)
    if (obb_yields(shove, task, shape_met(shove, i)))
      task_shape(shove, shape_met(shove, i), stage, task->member);
}

// The same for the nearest alone. That is quicker to find, if it yields.
static void task_nearest(Shove *shove, Vector sweep) {
  const Task *task = top_task(shove);
  int count = sweep_member(shove, sweep, 1), i = 0;
  if (count > 0 && !obb_yields(shove, task, shape_met(shove, 0)))
    count = sweep_member(shove, sweep, ALL_RESULTS);
  while (i < count && !obb_yields(shove, task, shape_met(shove, i))) i++;
  if (i < count) task_shape(shove, shape_met(shove, i), STAGE_BEGIN, task->member);
}

// Also counts the push. Riders are found only at the first, before their carrier moves.
static void find_riders(Shove *shove) {
  if (shove->members[top_task(shove)->member].push_count++ == 0)
    task_those_met(shove, times(shove->up, PROBE_MARGIN), STAGE_BOARD);
}

static Mark mark(const Shove *shove) { return (Mark){shove->undo_count, shove->crushed_count}; }

// Those that were stuck under a push that ends well, or under a rider, have merely stayed where they were.
static void end_task(Shove *shove, bool has_failed) {
  const Task *task = &shove->tasks[--shove->task_count];
  Member *member = &shove->members[task->member];
  member->is_active = false;
  if (has_failed) {
    member->stuck_along = task->normal;
    member->may_retry = false;
    obb_list_as_crushed(shove, member);
  }
  if (!has_failed && task->member != SHOVER)
    obb_unlist_as_crushed(shove, task->begun.crushed_count, shove->crushed_count);
}

static void board(Shove *shove, const Task *task) {
  Member *rider = &shove->members[task->member];
  if (rider->carrier == NO_INDEX && obb_stands_on_pusher(shove)) rider->carrier = task->pusher;
  shove->task_count--;
}

// Another shape may have pushed it back in, or one part of the shover into the next.
static void check(Shove *shove, Task *task) {
  if (obb_is_pressed_in(shove, task)) obb_list_as_crushed(shove, &shove->members[task->member]);
  shove->task_count--;
}

static void begin(Shove *shove, Task *task) {
  shove->members[task->member].is_active = true;
  shove->members[task->member].task = shove->task_count - 1;
  task->begun = mark(shove);
  task->efficiency = 1;
  task->stage = task->pusher == NO_INDEX ? STAGE_PLAN : STAGE_MEASURE;
  if (task->pusher == NO_INDEX) find_riders(shove);
}

static Task *task_of(const Shove *shove, int member) {
  Task *task = &shove->tasks[shove->members[member].task];
  ASSERT(shove->members[member].is_active && task->member == member);
  return task;
}

// Ends a push that still owes its pusher that much. Of the shapes that are stuck on one plan, only those that
// stop the pusher first are crushed; but nothing stops the shover.
static void end_push(Shove *shove, const Task *task, double owed) {
  Task *pushing = task_of(shove, task->pusher);
  end_task(shove, owed > 0);
  if (task->pusher == SHOVER || pushing->is_cut) return;
  double share = owed > 0 ? larger(1 - owed / length(pushing->plan), 0) : 1;
  if (shove->undo_count > task->begun.undo_count) pushing->used_share = larger(pushing->used_share, share);
  if (owed == 0) return;
  double slack = (share - pushing->share) * length(pushing->plan);
  if (slack > SLOP) obb_unlist_as_crushed(shove, task->begun.crushed_count, shove->crushed_count);
  if (slack < -SLOP) obb_unlist_as_crushed(shove, pushing->planned.crushed_count, task->begun.crushed_count);
  pushing->share = smaller(pushing->share, share);
  pushing->is_held |= obb_may_nest(shove, task->member, task->pusher);
}

static void measure(Shove *shove, Task *task) {
  Member *member = &shove->members[task->member];
  const Task *pushing = task_of(shove, task->pusher);
  task->sweep = pushing->is_cut ? times(pushing->plan, pushing->share) : pushing->plan;
  double owed = obb_shortfall(shove, task);
  if (owed <= SLOP / 2 || !member_proxy(shove, task->member) || !member_proxy(shove, task->pusher)) {
    end_push(shove, task, 0);
    return;
  }
  member->pusher = task->pusher;
  member->pusher_count = shove->members[task->pusher].push_count;
  bool is_stuck = !member->may_retry && dot(member->stuck_along, task->normal) > 0.99;
  if (is_stuck || task->round == MAX_ROUNDS || member->push_count >= MAX_PUSHES) {
    end_push(shove, task, owed);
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
  task->used_share = 0;
  task->is_held = task->is_cut = false;
  task->planned = mark(shove);
  if (task->member != SHOVER) {
    if (!obb_slide_member(shove, task, task->wanted, AMONG_WALLS)) {
      end_task(shove, false);
      return;
    }
    task->plan = shove->move->displacement;
  }
  task->stage = STAGE_PUSH_REST;
  task_nearest(shove, task->plan);
}

// How much of the wanted step a displacement makes, away from the pusher.
static double efficiency_of(const Task *task, Vector made) {
  double wanted = dot(task->wanted, task->normal);
  return wanted > 0 ? dot(made, task->normal) / wanted : 0;
}

static void slide(Shove *shove, Task *task) {
  if (!task->is_cut && (task->used_share - task->share) * length(task->plan) > SLOP) {
    task->is_cut = true;
    obb_take_back_slides(shove, task->planned.undo_count);
    task_those_met(shove, times(task->plan, task->share), STAGE_BEGIN);
    return;
  }
  Proxy *proxy = member_proxy(shove, task->member);
  Vector step = task->is_held ? times(task->wanted, task->share) : task->wanted;
  bool is_sound = task->member == SHOVER || obb_slide_member(shove, task, step, AMONG_ALL);
  if (is_sound)
    obb_place_member(shove, task->member, proxy,
                     task->member == SHOVER ? add(proxy_position(proxy), step) : move_position(shove->move));
  if (!is_sound || task->pusher == NO_INDEX) {
    end_task(shove, false);
    return;
  }
  // A first slide may meet what its plan did not foresee: a shape that is stuck, or one around a bend.
  double least = COS_60 * COS_60, efficiency = efficiency_of(task, shove->move->displacement);
  bool is_stopped = efficiency < least && (task->round > 0 || efficiency_of(task, task->plan) < least);
  task->efficiency = efficiency < least ? 1 : smaller(efficiency, 1);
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
    task_those_met(shove, task->plan, STAGE_BEGIN);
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
  shove->member_count = shove->task_count = shove->undo_count = shove->crushed_count = 0;
  shove->table = (HashTable){0};
  shove->needs_room = false;
  obb_add_member(shove, shover);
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
