#include "lua/runtime/callbacks.h"

enum {
  SCRATCH_MEMORY = 0,       // the key in a scratch table; the positive ones are its user's
  MOST_KEPT_BYTES = 4 << 20 // one with more is reused only until the collector finds it
};

static bool is_too_deep(Library *library) { return library->is_too_deep |= library->depth >= MAX_DEPTH; }

bool obb_call_back(lua_State *L, int arguments) {
  Library *library = library_of(L);
  if (is_too_deep(library)) {
    lua_pop(L, arguments + 1);
    push_kept(L, KEPT_TOO_DEEP);
    return false;
  }
  WorldObject *self = lua_touserdata(L, 1);
  ASSERT(is_one_of(&self->object, WORLDS));
  library->depth++;
  self->callback_depth++;
  int status = lua_pcall(L, arguments, 1, 0);
  self->callback_depth--;
  if (--library->depth == 0) library->is_too_deep = false;
  return status == 0;
}

void obb_check_depth(lua_State *L) {
  if (!is_too_deep(library_of(L))) return;
  push_kept(L, KEPT_TOO_DEEP);
  obb_call_error(L, lua_tostring(L, -1));
}

// Pushes it, unless it has been collected.
static bool take_big_scratch(lua_State *L) {
  library_of(L)->may_have_big_scratch = false;
  push_kept(L, KEPT_BIG_SCRATCH);
  lua_rawgeti(L, -1, 1);
  lua_remove(L, -2);
  if (lua_istable(L, -1)) return true;
  lua_pop(L, 1);
  return false;
}

int obb_borrow_scratch(lua_State *L) {
  Library *library = library_of(L);
  if (library->may_have_big_scratch && take_big_scratch(L)) return lua_gettop(L);
  if (library->scratch_count == 0) {
    lua_newtable(L);
    return lua_gettop(L);
  }
  push_kept(L, KEPT_SCRATCH);
  lua_rawgeti(L, -1, library->scratch_count);
  lua_pushnil(L);
  lua_rawseti(L, -3, library->scratch_count--);
  lua_replace(L, -2);
  return lua_gettop(L);
}

void obb_return_scratch(lua_State *L, int scratch) {
  Library *library = library_of(L);
  lua_rawgeti(L, scratch, SCRATCH_MEMORY);
  bool is_big = lua_isuserdata(L, -1) && lua_rawlen(L, -1) > MOST_KEPT_BYTES;
  lua_pop(L, 1);
  if (!is_big && library->scratch_count == MAX_DEPTH) return;
  library->may_have_big_scratch |= is_big;
  push_kept(L, is_big ? KEPT_BIG_SCRATCH : KEPT_SCRATCH);
  lua_pushvalue(L, scratch);
  lua_rawseti(L, -2, is_big ? 1 : ++library->scratch_count);
  lua_pop(L, 1);
}

void *obb_scratch_memory(lua_State *L, int scratch, size_t size, int *count) {
  lua_rawgeti(L, scratch, SCRATCH_MEMORY);
  void *memory = lua_touserdata(L, -1);
  size_t bytes = memory ? lua_rawlen(L, -1) : 0;
  uint64_t wanted = size * (uint64_t)*count;
  if (wanted > bytes) {
    void *larger_memory = new_block(L, 2 * wanted);
    if (memory) memcpy(larger_memory, memory, bytes);
    lua_rawseti(L, scratch, SCRATCH_MEMORY);
    memory = larger_memory;
    bytes = (size_t)(2 * wanted);
  }
  lua_pop(L, 1);
  *count = bytes / size < INT32_MAX ? (int)(bytes / size) : INT32_MAX;
  return memory;
}
