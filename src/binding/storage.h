// A world's memory, all of which belongs to Lua.
//
// The world's user value is its anchor table, which holds its shapes by slot, its hooks and its store. The
// store holds the World and its blocks. Shapes point into those without keeping the world alive, so the
// library holds the store too, until the world's finalizer has let go of every shape.
//
// Anything that allocates may run a finalizer, and so may change the world.
#ifndef OBB_STORAGE_H
#define OBB_STORAGE_H

#include "binding/errors.h"

enum { ANCHOR_SHAPES = 1, ANCHOR_STORE, ANCHOR_HOOKS };

// Worlds are given by their index on the stack, which is positive.
static inline void push_anchored(lua_State *L, int world, int key) {
  lua_getuservalue(L, world);
  lua_rawgeti(L, -1, key);
  lua_replace(L, -2);
}

// Slot i is at index i + 1. The table is replaced when the world grows.
static inline void push_shapes_table(lua_State *L, int world) { push_anchored(L, world, ANCHOR_SHAPES); }

INTERNAL void obb_push_shape(lua_State *L, int world, int slot);

static inline void check_world_is_alive(lua_State *L, Object *world) {
  if (world_of(world)->is_finalized) obb_argument_error(L, 1, "the World has been finalized");
}

// Pushes a new, empty world.
INTERNAL void obb_new_world(lua_State *L, int dimensions);

// The rest work on the world that is the running method's self.

// Lets the collector have the world's memory.
INTERNAL void obb_release_store(lua_State *L);

// Tries to make room for one more shape.
INTERNAL void obb_make_room(lua_State *L, World *world);

// Gives each buffer the size that it wants.
INTERNAL void obb_grow_buffers(lua_State *L, World *world);

// Drops the shape of a slot that has become vacant.
INTERNAL void obb_forget_shape(lua_State *L, int slot);

// Closes up the vacant slots if they are most of them. Allocates nothing.
INTERNAL void obb_tidy_slots(lua_State *L, World *world);

#endif
