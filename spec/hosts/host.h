// What the test hosts share. They run from the repository's root, on Lua 5.4, 5.1 or LuaJIT.
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <math.h>
#include <obb.h>
#include <stdio.h>
#include <stdlib.h>

static inline void succeed(lua_State *L, int status) {
  if (status == 0) return;
  fprintf(stderr, "%s\n", lua_tostring(L, -1));
  exit(EXIT_FAILURE);
}

// Pushes what a file of this folder returns.
static inline void push_script(lua_State *L, const char *name) {
  succeed(L, luaL_loadfile(L, lua_pushfstring(L, "spec/hosts/%s.lua", name)));
  succeed(L, lua_pcall(L, 0, 1, 0));
  lua_remove(L, -2);
}

static inline int copy_shape(lua_State *L) {
  obb_Shape shape;
  if (!obb_toshape(L, 1, &shape)) return 0;
  obb_pushshape(L, &shape);
  return 1;
}

static inline int cast_along_x(lua_State *L) {
  obb_Ray ray = {{lua_tonumber(L, 2), lua_tonumber(L, 3), 0}, {1, 0, 0}, HUGE_VAL};
  obb_Hit hit;
  if (!obb_castray(L, 1, &ray, 0, &hit)) return 0;
  lua_pushnumber(L, hit.distance);
  return 2;
}

static inline void set_function(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, name);
}

// Pushes obb.h as a script can use it: open(), copy(shape) and cast(world, x, y).
static inline void push_host(lua_State *L) {
  lua_newtable(L);
  set_function(L, "open", luaopen_obb);
  set_function(L, "copy", copy_shape);
  set_function(L, "cast", cast_along_x);
}

#endif
