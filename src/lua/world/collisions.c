// `for a, b in world:collisions()`, without garbage even if the loop breaks.
//
// A world has one iterator, a closure over a fixed set of cursors. Each loop borrows a cursor, and its state
// is a ticket: a number that names the cursor and is never issued twice. So an old ticket cannot step a later
// loop.
//
// Lua does not say when a loop breaks. So when the cursors run out, an unfinished loop is taken to have
// broken if it is not recent and its ticket is no longer on its thread's stack, where a `for` keeps it. If
// none has, the whole set is left to its loops and then to the collector, and the world gets a new one.
#include "lua/world/collisions.h"

#include "lua/runtime/dispatch.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"
#include "world/collisions.h"

#define WORLD_INDEX lua_upvalueindex(3)
#define ANCHOR_INDEX lua_upvalueindex(4)
#define LOOPS_INDEX lua_upvalueindex(5)

enum {
  CURSORS = 16,
  RECENT_LOOPS = 8,     // spared in any case, for iterators that are stepped by hand and kept in a table
  MAX_STACK_DEPTH = 200 // searching a stack takes time by the square of its depth
};

typedef struct Loop {
  double ticket;           // CURSORS times a serial number, plus the loop's index; or 0 if the cursor is free
  const lua_State *thread; // that started it, only to compare; NULL if the fast path did
  Cursor cursor;
} Loop;

typedef struct Loops {
  const World *world;
  Loop loops[CURSORS];
  int open_count;
  double last_serial, last_ticket;
  double last_reclaimed; // the highest ticket that was taken to have broken
} Loops;

// NULL unless the ticket is that of an open loop.
static inline Loop *loop_for(Loops *loops, double ticket) {
  if (!(ticket > 0 && ticket <= loops->last_ticket)) return NULL;
  Loop *loop = &loops->loops[(uint64_t)(int64_t)ticket % CURSORS];
  return loop->ticket == ticket ? loop : NULL;
}

static void close_loop(Loops *loops, Loop *loop) {
  ASSERT(loop->ticket != 0 && loops->open_count > 0);
  loop->ticket = 0;
  loops->open_count--;
}

// Takes a free cursor, and returns the ticket.
static double open_loop(Loops *loops, const Cursor *cursor, const lua_State *thread) {
  ASSERT(loops->open_count < CURSORS);
  int index = 0;
  while (loops->loops[index].ticket != 0) index++;
  loops->last_ticket = ++loops->last_serial * CURSORS + index;
  loops->loops[index] = (Loop){loops->last_ticket, thread, *cursor};
  loops->open_count++;
  return loops->last_ticket;
}

// A bit for each loop whose ticket is in a local variable of the running thread, or may be.
static unsigned loops_on_stack(lua_State *L, Loops *loops) {
  unsigned found = 0;
  lua_Debug frame;
  for (int level = 1; lua_getstack(L, level, &frame); level++) {
    if (level > MAX_STACK_DEPTH) return ~0U;
    for (int local = 1; lua_getlocal(L, &frame, local); local++) {
      const Loop *loop = lua_type(L, -1) == LUA_TNUMBER ? loop_for(loops, lua_tonumber(L, -1)) : NULL;
      if (loop) found |= 1U << (loop - loops->loops);
      lua_pop(L, 1);
    }
  }
  return found;
}

static void reclaim_broken_loops(lua_State *L, Loops *loops) {
  unsigned running = loops_on_stack(L, loops);
  double first_recent = (loops->last_serial + 1 - RECENT_LOOPS) * CURSORS;
  for (int i = 0; i < CURSORS; i++) {
    Loop *loop = &loops->loops[i];
    if (loop->thread != L || running >> i & 1 || loop->ticket >= first_recent) continue;
    loops->last_reclaimed = larger(loops->last_reclaimed, loop->ticket);
    close_loop(loops, loop);
  }
}

// Puts the next pair's slots in the results. Refuses a ticket that may have been reclaimed.
static inline int step_loop(Loops *loops, double ticket, bool advances, double *results) {
  Loop *loop = loop_for(loops, ticket);
  if (!loop) return ticket <= loops->last_reclaimed ? REFUSED : MISS;
  const SlotPair *pair = obb_cursor_step(&loop->cursor, loops->world, advances);
  if (!pair) {
    close_loop(loops, loop);
    return MISS;
  }
  results[0] = pair->a;
  results[1] = pair->b;
  return DONE;
}

// The world itself, as the state, stands for the latest ticket.
static double check_ticket(lua_State *L, const Loops *loops) {
  double ticket = lua_tonumber(L, 1);
  if (ticket != 0) return ticket;
  if (!lua_rawequal(L, 1, WORLD_INDEX)) obb_call_error(L, "the iterator takes the state that came with it");
  return loops->last_ticket;
}

static int iterate(lua_State *L) {
  Loops *loops = lua_touserdata(L, LOOPS_INDEX);
  double slots[2];
  int outcome = step_loop(loops, check_ticket(L, loops), true, slots);
  if (outcome == REFUSED) obb_call_error(L, "this loop has ended, or was set aside for too long");
  if (outcome == MISS) {
    lua_pushnil(L);
    return 1;
  }
  lua_rawgeti(L, ANCHOR_INDEX, ANCHOR_SHAPES);
  lua_rawgeti(L, -1, (int)slots[0] + 1);
  lua_rawgeti(L, -2, (int)slots[1] + 1);
  return 2;
}

// Gives the world a new set of cursors, and pushes its table.
static Loops *push_new_loops(lua_State *L) {
  lua_createtable(L, LOOPS_ITERATOR, 0);
  lua_pushvalue(L, KEPT_INDEX);
  lua_pushvalue(L, BINDING_INDEX);
  lua_pushvalue(L, 1);
  lua_getuservalue(L, 1);
  Loops *loops = new_block(L, sizeof *loops);
  *loops = (Loops){world_of(lua_touserdata(L, 1))};
  lua_pushvalue(L, -1);
  lua_rawseti(L, -7, LOOPS_MEMORY);
  lua_pushcclosure(L, iterate, 5);
  lua_rawseti(L, -2, LOOPS_ITERATOR);
  lua_getuservalue(L, 1);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, ANCHOR_LOOPS);
  lua_pop(L, 1);
  return loops;
}

// Pushes the table of a set that has a free cursor.
static Loops *push_loops(lua_State *L) {
  push_anchored(L, 1, ANCHOR_LOOPS);
  if (lua_isnil(L, -1)) return push_new_loops(L);
  lua_rawgeti(L, -1, LOOPS_MEMORY);
  Loops *loops = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (loops->open_count == CURSORS) reclaim_broken_loops(L, loops);
  return loops->open_count < CURSORS ? loops : push_new_loops(L);
}

static int collisions(lua_State *L) {
  World *world = world_of(obb_read_arguments(L).self);
  Cursor cursor;
  while (!obb_cursor_start(&cursor, world)) obb_grow_buffers(L, world);
  Loops *loops = push_loops(L);
  lua_rawgeti(L, -1, LOOPS_ITERATOR);
  lua_pushnumber(L, open_loop(loops, &cursor, L));
  return 2;
}

// The fast path cannot tell which thread it is on, so a loop that it starts is never reclaimed. It may
// therefore start one only while no other is open.
static int serve_fast_path(Object *self, Object *other, Call *call) {
  Loops *loops = (Loops *)other;
  if (call->numbers[0] != LOOP_START)
    return step_loop(loops, call->numbers[1], call->numbers[0] == LOOP_ADVANCE, call->results);
  Cursor cursor;
  if (loops->open_count > 0 || !obb_cursor_start(&cursor, world_of(self))) return REFUSED;
  call->results[0] = open_loop(loops, &cursor, NULL);
  return DONE;
}

const Method obb_collisions_methods[] = {{"collisions", serve_fast_path, WORLDS, .function = collisions},
                                         {NULL}};
