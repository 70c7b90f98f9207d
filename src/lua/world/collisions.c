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
  World *world;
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

// One step of a loop. The ticket is the first argument, and the rest are at these indexes.
static inline int iterate(lua_State *L, int world, int anchor, int memory) {
  Loops *loops = lua_touserdata(L, memory);
  double slots[2], ticket = lua_tonumber(L, 1);
  if (ticket == 0) { // the world itself, as the state, stands for the latest ticket
    if (!lua_rawequal(L, 1, world)) obb_call_error(L, "the iterator takes the state that came with it");
    ticket = loops->last_ticket;
  }
  int outcome = step_loop(loops, ticket, true, slots);
  if (outcome == REFUSED) obb_call_error(L, "this loop has ended, or was set aside for too long");
  if (outcome == MISS) {
    lua_pushnil(L);
    return 1;
  }
  lua_rawgeti(L, anchor, ANCHOR_SHAPES);
  lua_rawgeti(L, -1, (int)slots[0] + 1);
  lua_rawgeti(L, -2, (int)slots[1] + 1);
  return 2;
}

// make_iterator replaces the world, its anchor and its Loops, on top of the stack, with a closure over them.
#if LUA_VERSION_NUM == 501

// A LuaJIT trace keeps alive each closure that it calls, and so would keep its world. The exception is a Lua
// function that has been instantiated three times or more, so the iterator is such a function.
static const char ITERATOR_MAKER[] =
    "local shared = ...\n"
    "local function make(world, anchor, memory)\n"
    "  return function(ticket) return shared.step(ticket, world, anchor, memory) end\n"
    "end\n"
    "make() make() make()\n"
    "return make";

static int step(lua_State *L) { return iterate(L, 2, 3, 4); }

void obb_keep_iterator(lua_State *L, int kept) {
  static const Method method = {"collisions"};
  if (luaL_loadbuffer(L, ITERATOR_MAKER, sizeof ITERATOR_MAKER - 1, "=obb.collisions") != 0) obb_raise(L);
  lua_createtable(L, 0, 1);
  push_method_function(L, kept, &method, step);
  lua_setfield(L, -2, "step");
  lua_pushvalue(L, -1);
  lua_rawseti(L, kept, KEPT_ITERATOR);
  lua_call(L, 1, 1);
  lua_rawseti(L, kept, KEPT_ITERATOR_MAKER);
}

static void make_iterator(lua_State *L) {
  push_kept(L, KEPT_ITERATOR_MAKER);
  lua_insert(L, -4);
  lua_call(L, 3, 1);
}

#else

static int step(lua_State *L) {
  return iterate(L, lua_upvalueindex(3), lua_upvalueindex(4), lua_upvalueindex(5));
}

void obb_keep_iterator(lua_State *L, int kept) {}

static void make_iterator(lua_State *L) {
  lua_pushvalue(L, KEPT_INDEX);
  lua_insert(L, -4);
  lua_pushvalue(L, BINDING_INDEX);
  lua_insert(L, -4);
  lua_pushcclosure(L, step, 5);
}

#endif

// Gives the world a new set of cursors, and pushes its table.
static Loops *push_new_loops(lua_State *L) {
  lua_createtable(L, LOOPS_ITERATOR, 0);
  int table = lua_gettop(L);
  lua_pushvalue(L, 1);
  lua_getuservalue(L, 1);
  Loops *loops = new_block(L, sizeof *loops);
  *loops = (Loops){world_of(lua_touserdata(L, 1))};
  lua_pushvalue(L, -1);
  lua_rawseti(L, table, LOOPS_MEMORY);
  make_iterator(L);
  lua_rawseti(L, table, LOOPS_ITERATOR);
  lua_getuservalue(L, 1);
  lua_pushvalue(L, table);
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
  if (loops->open_count > 0 || !obb_cursor_start(&cursor, loops->world)) return REFUSED;
  call->results[0] = open_loop(loops, &cursor, NULL);
  return DONE;
}

const Method obb_collisions_methods[] = {{"collisions", serve_fast_path, WORLDS, .function = collisions},
                                         {NULL}};
