// What obb keeps in a Lua state. Every C function reaches it through its two upvalues.
#ifndef OBB_LUA_RUNTIME_LIBRARY_H
#define OBB_LUA_RUNTIME_LIBRARY_H

#include "lua/runtime/call.h"

#define OBB_VERSION "0.1.0"

#define KEPT_INDEX lua_upvalueindex(1)
#define BINDING_INDEX lua_upvalueindex(2)

// The keys of the table of kept values.
enum {
  KEPT_LIBRARY = 1,
  KEPT_STORES,       // a set of the memory of the worlds that have not been finalized
  KEPT_SCRATCH,      // a stack of scratch tables
  KEPT_RECORDS,      // weak: an `out` table → the hit records trimmed from it
  KEPT_LOOP,         // an iterator over collisions that has ended
  KEPT_TOO_DEEP,     // an error message, made beforehand since it is needed where nothing may raise
  KEPT_WRONG_ANSWER, // obb_raise_wrong_answer, likewise
  KEPT_ANCHORS,      // weak, for the fast path: a world → its anchor table
  KEPT_HOLDERS,      // the same: a shape → the table that holds its user data
  KEPT_EVENTS,       // the first of the events' names
  KEPT_METATABLES = KEPT_EVENTS + EVENTS,
  KEPT_COUNT = KEPT_METATABLES + TYPE_COUNT
};

typedef struct Library {
  Call call;
  int depth;        // of the callbacks under way
  bool is_too_deep; // until the outermost of them returns
  int scratch_count;
  bool has_fast_path;
} Library;

typedef struct Binding {
  const Method *method;
  Library *library;
} Binding;

static inline const Binding *binding_of(lua_State *L) { return lua_touserdata(L, BINDING_INDEX); }
static inline Library *library_of(lua_State *L) { return binding_of(L)->library; }
static inline void push_kept(lua_State *L, int key) { lua_rawgeti(L, KEPT_INDEX, key); }

#endif
