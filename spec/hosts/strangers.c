// Another C module's uninitialised userdata is never taken for one of obb's, even in the very bytes of one
// that has been collected.
#include "host.h"

#include <string.h>

enum { MAX_FREED = 4096 };

// An allocator that hands freed blocks out again untouched, as malloc may.
typedef struct Heap {
  int count;
  void *blocks[MAX_FREED];
  size_t sizes[MAX_FREED];
} Heap;

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
  Heap *heap = context;
  if (size == 0 && memory && heap->count < MAX_FREED) {
    heap->blocks[heap->count] = memory;
    heap->sizes[heap->count++] = old_size;
    return NULL;
  }
  if (size == 0) {
    free(memory);
    return NULL;
  }
  for (int i = 0; !memory && i < heap->count; i++) {
    if (heap->sizes[i] != size) continue;
    void *block = heap->blocks[i];
    heap->blocks[i] = heap->blocks[--heap->count];
    heap->sizes[i] = heap->sizes[heap->count];
    return block;
  }
  return realloc(memory, size);
}

// locate(userdata): its address and size.
static int locate(lua_State *L) {
  lua_pushlightuserdata(L, lua_touserdata(L, 1));
#if LUA_VERSION_NUM == 501
  lua_pushinteger(L, (lua_Integer)lua_objlen(L, 1));
#else
  lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
#endif
  return 2;
}

// stranger(size [, metatable]): an uninitialised userdata.
static int stranger(lua_State *L) {
  lua_settop(L, 2);
  lua_newuserdata(L, (size_t)lua_tointeger(L, 1));
  lua_pushvalue(L, 2);
  lua_setmetatable(L, -2);
  return 1;
}

int main(void) {
  static Heap heap;
  lua_State *L = lua_newstate(allocate, &heap);
  if (!L) return EXIT_FAILURE;
  luaL_openlibs(L);
  push_script(L, "strangers");
  push_host(L);
  set_function(L, "locate", locate);
  set_function(L, "stranger", stranger);
  succeed(L, lua_pcall(L, 1, 0, 0));
  lua_close(L);
  return EXIT_SUCCESS;
}
