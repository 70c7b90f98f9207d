// What obb keeps in a Lua state. Every C function reaches it through its two upvalues.
#ifndef OBB_LUA_RUNTIME_LIBRARY_H
#define OBB_LUA_RUNTIME_LIBRARY_H

#include "lua/runtime/call.h"

#define OBB_VERSION "0.2.0"

#define KEPT_INDEX lua_upvalueindex(1)
#define BINDING_INDEX lua_upvalueindex(2)

// Its address is the registry's key for the table of kept values.
INTERNAL extern const char obb_registry_key;

// The keys of that table.
enum {
  KEPT_LIBRARY = 1,
  KEPT_STORES,       // a set of the memory of the worlds that have not been finalized
  KEPT_SCRATCH,      // a stack of scratch tables
  KEPT_BIG_SCRATCH,  // weak: a list of one that is too large to keep for good, or of none
  KEPT_RECORDS,      // weak: an `out` table → the hit records trimmed from it
  KEPT_TOO_DEEP,     // an error message, made beforehand since it is needed where nothing may raise
  KEPT_WRONG_ANSWER, // obb_raise_wrong_answer, likewise
  KEPT_ANCHORS,      // weak, for the fast path: a world → its anchor table
  KEPT_HOLDERS,      // the same: a shape → the table that holds its user data
  KEPT_ITERATOR, // on Lua 5.1 and LuaJIT: a table with the `step` of all loops, which the fast path replaces
  KEPT_ITERATOR_MAKER, // the same: a function that makes a world's iterator
  KEPT_EVENTS,         // the first of the events' names
  KEPT_METATABLES = KEPT_EVENTS + EVENTS,
  KEPT_COUNT = KEPT_METATABLES + TYPE_COUNT
};

enum { METATABLE_SLOTS = 256 };

typedef struct Library {
  Call call;
  const void *metatables[METATABLE_SLOTS]; // a hash set of their addresses, with linear probing
  int depth;                               // of the callbacks under way
  bool is_too_deep;                        // until the outermost of them returns
  int scratch_count;
  bool may_have_big_scratch;
  bool has_fast_path;
} Library;

typedef struct Binding {
  const Method *method;
  Library *library;
} Binding;

static inline const Binding *binding_of(lua_State *L) { return lua_touserdata(L, BINDING_INDEX); }
static inline Library *library_of(lua_State *L) { return binding_of(L)->library; }
static inline void push_kept(lua_State *L, int key) { lua_rawgeti(L, KEPT_INDEX, key); }

// Pushes the table of kept values, or nil if obb has not been opened. For code that has no upvalues.
static inline void push_kept_from_registry(lua_State *L) {
  lua_pushlightuserdata(L, (void *)&obb_registry_key);
  lua_rawget(L, LUA_REGISTRYINDEX);
}

static inline Library *library_in(lua_State *L, int kept) {
  lua_rawgeti(L, kept, KEPT_LIBRARY);
  Library *library = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return library;
}

// Pushes a method's C function, with its two upvalues. `kept` is the index of the table of kept values.
static inline void push_method_function(lua_State *L, int kept, const Method *method,
                                        lua_CFunction function) {
  lua_pushvalue(L, kept);
  Binding *binding = new_block(L, sizeof *binding);
  *binding = (Binding){method, library_in(L, kept)};
  lua_pushcclosure(L, function, 2);
}

// Where an address is in the set of metatables, or else the empty slot where it would go.
static inline unsigned metatable_slot(const Library *library, const void *address) {
  unsigned slot = (uintptr_t)address / sizeof(void *) % METATABLE_SLOTS;
  while (library->metatables[slot] != address && library->metatables[slot])
    slot = (slot + 1) % METATABLE_SLOTS;
  return slot;
}

// Whether the value at an index is one of obb's metatables.
//
// Only the metatable can tell obb's userdata from another module's. The bytes cannot: a foreign userdata may
// be uninitialised, in memory where one of obb's has just been freed.
static inline bool is_own_metatable(lua_State *L, int index, const Library *library) {
  return library->metatables[metatable_slot(library, lua_topointer(L, index))];
}

// NULL for any value that this library did not make.
static inline Object *to_object_of(lua_State *L, int index, const Library *library) {
  Object *object = lua_touserdata(L, index);
  if (!object || !lua_getmetatable(L, index)) return NULL;
  bool is_own = is_own_metatable(L, -1, library);
  lua_pop(L, 1);
  return is_own ? object : NULL;
}

static inline Object *to_object(lua_State *L, int index) { return to_object_of(L, index, library_of(L)); }

#endif
