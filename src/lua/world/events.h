// Running a world's hooks. The world is the running method's self.
#ifndef OBB_LUA_WORLD_EVENTS_H
#define OBB_LUA_WORLD_EVENTS_H

#include "lua/world/hooks.h"
#include "mover/move.h"

INTERNAL extern const char *const obb_response_names[RESPONSE_IGNORE + 1];

// The events that one call fires.
typedef struct Firing {
  lua_State *L;
  WorldObject *self;
  int failure; // the index on the stack of the first error that no hook took
  bool has_failed;
} Firing;

// Pushes a place for the failure, and makes room on the stack for all that follows.
INTERNAL Firing obb_begin_firing(lua_State *L, Object *self);

// Runs an event's hooks with the `count` values on top of the stack, and leaves them there. `layers` are
// those of the two shapes that come first, or NULL for "error". Returns the first answer to "respond". Never
// raises.
INTERNAL Response obb_fire(Firing *firing, Event event, const uint32_t layers[2], int count);

// Raises the failure, if there was one.
INTERNAL void obb_end_firing(const Firing *firing);

// Returns whether the value on top of the stack is an answer.
INTERNAL bool obb_to_response(lua_State *L, Response *response);

#define ANSWERS "'slide', 'stop', 'bounce', 'cross', 'ignore', false or nil"

// Raises for its argument, a hook's wrong answer. It is called protected, since making the message may fail.
INTERNAL int obb_raise_wrong_answer(lua_State *L);

#endif
