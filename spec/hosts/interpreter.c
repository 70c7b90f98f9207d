// Runs a script in a host that has obb linked in. Usage: interpreter FILE
#include "host.h"

int main(int count, char **arguments) {
  if (count != 2) return EXIT_FAILURE;
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  set_function(L, "obb", luaopen_obb);
  succeed(L, luaL_dofile(L, arguments[1]));
  lua_close(L);
  return EXIT_SUCCESS;
}
