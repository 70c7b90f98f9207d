// A world's memory, all of which belongs to Lua.
//
// It hangs from the store, a table in the world's anchor. Proxies point into that memory without keeping the
// world alive, so the library holds the store too, until the world's finalizer has let go of every shape.
//
// Anything that allocates may run a finalizer, and so may change the world.
#ifndef OBB_LUA_WORLD_STORAGE_H
#define OBB_LUA_WORLD_STORAGE_H

#include "lua/runtime/anchor.h"
#include "world/touching.h"

// Pushes a new, empty world.
INTERNAL void obb_new_world(lua_State *L, int dimensions);

// The rest work on the world that is the running method's self.

// Lets the collector have the world's memory.
INTERNAL void obb_release_store(lua_State *L);

// Tries to make room for one more shape.
INTERNAL void obb_make_room(lua_State *L, World *world);

// Makes room for that many slots in all, without closing up any.
INTERNAL void obb_reserve_slots(lua_State *L, World *world, int count);

INTERNAL void obb_start_journal(lua_State *L, World *world);

// Gives each of the world's buffers the size that it wants.
INTERNAL void obb_grow_buffers(lua_State *L, World *world);

// The same for any buffer. If it returns true, it has pushed the new memory, for the caller to keep alive.
INTERNAL bool obb_push_grown_buffer(lua_State *L, Buffer *buffer);

// Tries to make room in the pool that the snapshots share; and lets go of that pool once it is empty.
INTERNAL void obb_grow_history(lua_State *L, WorldObject *self);
INTERNAL void obb_release_history(lua_State *L, World *world);

// Drops the shape of a slot that has become vacant. Its context is the lua_State.
INTERNAL Vacated obb_forget_shape;

// Closes up the vacant slots if they are most of them. Allocates nothing.
INTERNAL void obb_tidy_slots(lua_State *L, World *world);

#endif
