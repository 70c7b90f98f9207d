// Runs bare.lua where no file of obb can be found. Usage: bare few|all
// With "few" the state has never had require, io, debug or ffi; with "all" it has every standard library.
#include "host.h"

#include <string.h>

static void open_library(lua_State *L, const char *name, lua_CFunction open) {
  lua_pushcfunction(L, open);
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
  lua_setglobal(L, name);
}

int main(int count, char **arguments) {
  if (count != 2) return EXIT_FAILURE;
  lua_State *L = luaL_newstate();
  if (strcmp(arguments[1], "all") == 0) {
    luaL_openlibs(L);
  } else {
    open_library(L, "_G", luaopen_base);
    open_library(L, "string", luaopen_string);
    open_library(L, "table", luaopen_table);
    open_library(L, "math", luaopen_math);
  }
  push_script(L, "bare");
  lua_pushstring(L, arguments[1]);
  push_script(L, "scenario");
  push_host(L);
  succeed(L, lua_pcall(L, 3, 0, 0));
  lua_close(L);
  return EXIT_SUCCESS;
}
