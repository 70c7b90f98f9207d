// How a world keeps its hooks. The world is the running method's self.
//
// Each event has a linked list. Adding a hook appends it, and the list is sorted when it next fires. Removing
// one marks it, and the marked ones are swept out once they outnumber the rest and no event is under way. So
// `on` and `off` take constant time, amortised, and a hook may call them while an event walks the list.
#ifndef OBB_LUA_WORLD_HOOKS_H
#define OBB_LUA_WORLD_HOOKS_H

#include "lua/runtime/anchor.h"

INTERNAL extern const char *const obb_event_names[EVENTS];

// The userdata that scripts get as a handle. It keeps nothing alive.
typedef struct Hook {
  Object object;
  Event event;
  uint32_t between[2];
  double priority;
  uint64_t serial; // rises with each hook added to the world
  bool has_owner, is_removed;
  int index;                  // of its values
  struct Hook *next;          // in its event's list
  struct Hook *older, *newer; // among the hooks of its owner that have not been removed
} Hook;

// The world's ANCHOR_HOOKS is a flat list of these values, for each hook that is linked. A function or owner
// that is missing or has been let go of is false.
typedef enum HookValue { HOOK_HANDLE = 1, HOOK_FUNCTION, HOOK_OWNER, HOOK_VALUES = HOOK_OWNER } HookValue;

static inline int hook_key(int index, HookValue value) { return index * HOOK_VALUES + (int)value; }

// `values` is the index of that list on the stack.
static inline void push_hook_value(lua_State *L, int values, const Hook *hook, HookValue value) {
  lua_rawgeti(L, values, hook_key(hook->index, value));
}

// Puts the list in the order of running: by priority, and then as added. Allocates nothing.
INTERNAL void obb_sort_hooks(HookList *list);

// Unlinks the removed hooks, if it is time to. Allocates nothing.
INTERNAL void obb_sweep_hooks(lua_State *L, WorldObject *self, int values);

#endif
