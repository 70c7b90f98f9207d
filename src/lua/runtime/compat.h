// What differs between Lua 5.1 (and LuaJIT) and 5.5.
#ifndef OBB_LUA_RUNTIME_COMPAT_H
#define OBB_LUA_RUNTIME_COMPAT_H

#include "math/base.h"

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv // a table, in Lua 5.2 too
#define lua_setuservalue lua_setfenv
#endif

// Before Lua 5.3 a userdata can hold only a table, so a shape's user data is a field of a "holder". A shape
// whose geometry is in a block of its own has a holder in every version, since it has two values to keep.
#define USER_VALUES_ARE_TABLES (LUA_VERSION_NUM < 503)
enum { HOLDER_VALUE = 1, HOLDER_GEOMETRY };

// Bypass the PLT for the hottest calls of the API.
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__)
#define CALLED_DIRECTLY(function) extern __typeof__(function) function __attribute__((noplt))
CALLED_DIRECTLY(lua_gettop);
CALLED_DIRECTLY(lua_type);
CALLED_DIRECTLY(lua_touserdata);
CALLED_DIRECTLY(lua_getmetatable);
CALLED_DIRECTLY(lua_topointer);
CALLED_DIRECTLY(lua_settop);
CALLED_DIRECTLY(lua_pushnil);
CALLED_DIRECTLY(lua_pushboolean);
CALLED_DIRECTLY(lua_pushnumber);
CALLED_DIRECTLY(lua_pushvalue);
CALLED_DIRECTLY(lua_rawgeti);
#if LUA_VERSION_NUM >= 502
CALLED_DIRECTLY(lua_tonumberx);
#endif
#endif

// Pushes plain memory. A size that can pass 4 GB is worked out in 64 bits, since a size_t may have only 32.
static inline void *new_block(lua_State *L, uint64_t bytes) {
  if (bytes > PTRDIFF_MAX) luaL_error(L, "not enough memory");
#if LUA_VERSION_NUM >= 504
  return lua_newuserdatauv(L, (size_t)bytes, 0);
#else
  return lua_newuserdata(L, (size_t)bytes);
#endif
}

// False if a script has stopped it. Lua 5.1 cannot tell, and LuaJIT can, with 5.2's number for the request.
static inline bool is_collector_running(lua_State *L) {
#ifdef LUA_GCISRUNNING
  return lua_gc(L, LUA_GCISRUNNING, 0) > 0;
#else
  return lua_gc(L, 9, 0) != 0;
#endif
}

// As an integer, where Lua has integers that hold all 32 bits unsigned.
static inline void push_bits(lua_State *L, double bits) {
#if LUA_VERSION_NUM >= 503
  if (bits <= (double)LUA_MAXINTEGER) {
    lua_pushinteger(L, (lua_Integer)bits);
    return;
  }
#endif
  lua_pushnumber(L, bits);
}

// A float holds neither a coordinate nor a mask.
_Static_assert(sizeof(lua_Number) >= sizeof(double),
               "obb needs a Lua whose numbers are doubles: build it without LUA_32BITS");

// Raises if the running Lua has other numbers than the headers that obb was built with. Before 5.3 it cannot
// tell.
static inline void check_number_types(lua_State *L) {
#if LUA_VERSION_NUM >= 503
  luaL_checkversion(L);
#else
  (void)L;
#endif
}

// Whether the value at an index is that very string.
static inline bool is_word(lua_State *L, int index, const char *word) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
  return text && length == strlen(word) && memcmp(text, word, length) == 0;
}

#endif
