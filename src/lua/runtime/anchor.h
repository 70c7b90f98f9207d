// A world's anchor table: its user value, which keeps alive all that the world refers to.
#ifndef OBB_LUA_RUNTIME_ANCHOR_H
#define OBB_LUA_RUNTIME_ANCHOR_H

#include "lua/runtime/errors.h"

enum {
  ANCHOR_SHAPES = 1, // the shape of slot i, at index i + 1. It is replaced when the world grows
  ANCHOR_STORE,      // the World and its blocks of memory
  ANCHOR_HOOKS,      // the values of the hooks: see lua/world/hooks.h
  ANCHOR_OWNERS,     // an owner → the handle of its newest hook
  ANCHOR_LOOPS,      // once `collisions` has been called: see lua/world/collisions.h
  ANCHOR_SAVED,      // while it has snapshots: a block of theirs → the user data or tile that it stands for
  ANCHOR_COUNT = ANCHOR_SAVED
};

// Here a world is given by its index on the stack, which is positive.
static inline void push_anchored(lua_State *L, int world, int key) {
  lua_getuservalue(L, world);
  lua_rawgeti(L, -1, key);
  lua_replace(L, -2);
}

static inline void push_shapes_table(lua_State *L, int world) { push_anchored(L, world, ANCHOR_SHAPES); }

// Pushes the anchor, the table of shapes and then the shape, which suits a result.
static inline void push_tables_and_shape(lua_State *L, int world, int slot) {
  lua_getuservalue(L, world);
  lua_rawgeti(L, -1, ANCHOR_SHAPES);
  lua_rawgeti(L, -1, slot + 1);
}

static inline void push_shape(lua_State *L, int world, int slot) {
  push_tables_and_shape(L, world, slot);
  lua_replace(L, -3);
  lua_pop(L, 1);
}

static inline void check_world_is_alive(lua_State *L, Object *world) {
  if (world_of(world)->is_finalized) obb_argument_error(L, 1, "the World has been finalized");
}

#endif
