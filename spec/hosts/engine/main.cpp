// Stands in for the engines of docs/engines.md, and runs that page's C++, which the check puts in page.cpp.
// Usage: engine love|whole|defold LUA_CODE. "whole" preloads luaopen_obb, as "obb" and as "vendor.boxes".
#include <cstdio>
#include <lua.hpp>
#include <string>

#include "page.cpp"

static void preload(lua_State *L, const char *name, lua_CFunction open) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, open);
  lua_setfield(L, -2, name);
  lua_pop(L, 2);
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  std::string engine = arguments[1];
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  dmExtension::Params params = {L};
  if (engine == "love") {
    for (const luaL_Reg *module = modules; module->name; module++) preload(L, module->name, module->func);
  } else if (engine == "whole") {
    preload(L, "obb", luaopen_obb);
    preload(L, "vendor.boxes", luaopen_obb);
  } else if (start_extension(&params) != dmExtension::RESULT_OK || lua_gettop(L) != 0) {
    return 1;
  }
  if (luaL_dostring(L, arguments[2])) std::puts(lua_tostring(L, -1));
  if (engine == "defold") end_extension(&params);
  lua_close(L);
  return 0;
}
