// How world:raycastEach shares its work with the fast path.
//
// The operation takes the addresses of up to RAYS_AT_ONCE Ray objects in the Call's list. Its numbers are how
// many there are, and the clock from before they were stored. It leaves there a slot, or -1, and a distance
// for each.
#ifndef OBB_LUA_WORLD_RAYS_H
#define OBB_LUA_WORLD_RAYS_H

#include "lua/runtime/call.h"

enum { RAYS_AT_ONCE = 512 };

_Static_assert(2 * RAYS_AT_ONCE <= LIST_ROOM, "the list holds their results");

#endif
