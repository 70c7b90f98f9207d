// The loop over collisions. Its iterator is a closure over a cursor, and its state is the world. An iterator
// that has reached its end serves the next loop, so loops make no garbage unless they nest or break.
#include "world/collisions.h"
#include "lua/runtime/dispatch.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"

#define CURSOR_INDEX lua_upvalueindex(3)
#define ITERATOR_INDEX lua_upvalueindex(4)

static int give_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static int iterate(lua_State *L) {
  Object *self = to_object(L, 1);
  if (!is_one_of(self, WORLDS)) obb_type_error(L, 1, "World");
  Cursor *cursor = lua_touserdata(L, CURSOR_INDEX);
  // A script may have kept this iterator, which by now serves someone else's loop.
  if (cursor->world != world_of(self)) return give_nil(L);
  const SlotPair *pair = obb_cursor_step(cursor, world_of(self), true);
  if (!pair) {
    cursor->world = NULL;
    lua_rawgeti(L, ITERATOR_INDEX, 1);
    lua_rawseti(L, KEPT_INDEX, KEPT_LOOP);
    return give_nil(L);
  }
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, ANCHOR_SHAPES);
  lua_rawgeti(L, -1, pair->a + 1);
  lua_rawgeti(L, -2, pair->b + 1);
  return 2;
}

// A C closure cannot name itself, so it is kept in a table among its upvalues.
static void push_new_iterator(lua_State *L) {
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, KEPT_INDEX);
  lua_pushvalue(L, BINDING_INDEX);
  *(Cursor *)new_block(L, sizeof(Cursor)) = (Cursor){0};
  lua_pushvalue(L, -4);
  lua_pushcclosure(L, iterate, 4);
  lua_pushvalue(L, -1);
  lua_rawseti(L, -3, 1);
  lua_replace(L, -2);
}

static int collisions(lua_State *L) {
  World *world = world_of(obb_read_arguments(L).self);
  push_kept(L, KEPT_LOOP);
  lua_pushnil(L);
  lua_rawseti(L, KEPT_INDEX, KEPT_LOOP);
  if (lua_isnil(L, -1)) push_new_iterator(L);
  lua_getupvalue(L, -1, 3);
  Cursor *cursor = lua_touserdata(L, -1);
  lua_pop(L, 1);
  while (!obb_cursor_start(cursor, world)) obb_grow_buffers(L, world);
  cursor->world = world;
  lua_pushvalue(L, 1);
  return 2;
}

enum { START, GO_ON, LOOK_AGAIN };

// For the fast path, whose `other` is a cursor and whose one number is one of the above.
static int run_cursor(Object *self, Object *other, Call *call) {
  Cursor *cursor = (Cursor *)other;
  if (call->numbers[0] == START) return obb_cursor_start(cursor, world_of(self)) ? DONE : REFUSED;
  const SlotPair *pair = obb_cursor_step(cursor, world_of(self), call->numbers[0] == GO_ON);
  if (pair) give_number(give_number(call->results, pair->a), pair->b);
  return pair != NULL;
}

const Method obb_collisions_methods[] = {{"collisions", run_cursor, WORLDS, .function = collisions}, {NULL}};
