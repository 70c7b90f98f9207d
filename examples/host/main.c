// A small game with mods. A player walks down a corridor, past a turning fan, toward an exit behind glass.
// Usage, from the repository's root: host [FOLDER OF MODS]
#include "budget.h"

#include <glob.h>
#include <lauxlib.h>
#include <lualib.h>
#include <obb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOME "examples/host/"

enum { FRAMES = 120, STEP = 4, EXIT_X = 400 };
enum { PLAYER_LAYER = 1, WALL_LAYER = 2, GLASS_LAYER = 4, ITEM_LAYER = 8 };

// Places on the stack of run_game. Those from WORLD on are also the arguments of play_frame.
enum { FOLDER = 1, MODULE, WORLD, PLAYER, FAN };

// Leaves the shape on the stack.
static void add_shape(lua_State *L, const obb_Shape *shape) {
  obb_pushshape(L, shape);
  obb_callmethod(L, WORLD, "add", 1, 1);
}

static void add_wall(lua_State *L, double x, double y, double width, double height, uint32_t layers) {
  obb_Shape wall = obb_defaultshape(OBB_BOX, 2);
  wall.pose = (obb_Pose){.position = {x, y}};
  wall.size[0] = width;
  wall.size[1] = height;
  wall.layers = layers;
  wall.is_static = true;
  add_shape(L, &wall);
}

// Pushes the world, the player and the fan.
static void build_level(lua_State *L) {
  lua_getfield(L, MODULE, "World");
  lua_call(L, 0, 1);
  obb_Shape player = obb_defaultshape(OBB_BALL, 2);
  player.radius = 8;
  player.layers = PLAYER_LAYER;
  add_shape(L, &player);
  add_wall(L, 150, 30, 36, 4, WALL_LAYER);

  add_wall(L, 200, -55, 440, 10, WALL_LAYER);
  add_wall(L, 200, 55, 440, 10, WALL_LAYER);
  add_wall(L, 425, 0, 10, 120, WALL_LAYER);
  add_wall(L, 300, 0, 4, 100, GLASS_LAYER);
  lua_settop(L, FAN);
}

static void push_layers(lua_State *L) {
  static const struct {
    const char *name;
    int bit;
  } layers[] = {{"player", PLAYER_LAYER}, {"wall", WALL_LAYER}, {"glass", GLASS_LAYER}, {"item", ITEM_LAYER}};
  lua_newtable(L);
  for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
    lua_pushinteger(L, layers[i].bit);
    lua_setfield(L, -2, layers[i].name);
  }
}

static void push_script(lua_State *L, const char *path) {
  if (luaL_loadfile(L, path) != LUA_OK) lua_error(L);
}

// Pushes the function that mods.lua returns.
static void push_mod_loader(lua_State *L) {
  push_script(L, HOME "mods.lua");
  lua_pushvalue(L, MODULE);
  lua_pushvalue(L, WORLD);
  push_layers(L);
  push_budget(L);
  push_script(L, HOME "library.lua");
  lua_call(L, 0, 1);
  lua_call(L, 5, 1);
}

static void load_mods(lua_State *L) {
  push_mod_loader(L);
  int loader = lua_gettop(L);
  glob_t found = {0};
  if (glob(lua_pushfstring(L, "%s/*.lua", lua_tostring(L, FOLDER)), 0, NULL, &found) != 0) {
    printf("[game] no mods in %s\n", lua_tostring(L, FOLDER));
  }
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *name = strrchr(found.gl_pathv[i], '/') + 1;
    lua_pushvalue(L, loader);
    lua_pushlstring(L, name, strlen(name) - strlen(".lua"));
    lua_pushstring(L, found.gl_pathv[i]);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK) printf("[game] skipped %s: %s\n", name, lua_tostring(L, -1));
    lua_settop(L, loader);
  }
  globfree(&found);
  lua_settop(L, FAN);
}

// The only place where hooks run: "respond" in moveBy, and the others in update.
static int play_frame(lua_State *L) {
  enum { world = 1, player, fan, frame };
  obb_setpose(L, fan, &(obb_Pose){.position = {150, 30}, .angle = 0.1 * lua_tonumber(L, frame)});
  lua_pushvalue(L, player);
  lua_pushnumber(L, STEP);
  lua_pushnumber(L, 0);
  obb_callmethod(L, world, "moveBy", 3, 0);
  obb_callmethod(L, world, "update", 0, 0);
  return 0;
}

static void report(lua_State *L) {
  obb_Shape player;
  obb_toshape(L, PLAYER, &player);
  const double *at = player.pose.position;
  printf("[game] the player ends at %.0f, %.0f, %s the exit\n", at[0], at[1],
         at[0] < EXIT_X ? "short of" : "at");

  obb_Hit hit;
  lua_pushinteger(L, WALL_LAYER | GLASS_LAYER);
  obb_Ray behind = {.origin = {at[0], at[1]}, .direction = {-1, 0}, .length = 1000};
  if (obb_castray(L, WORLD, &behind, -1, &hit))
    printf("[game] the way back is shut %.0f behind\n", hit.distance);
}

static int run_game(lua_State *L) {
  // No io, os, package or debug: what is never opened cannot leak.
  static const luaL_Reg libraries[] = {
      {"_G", luaopen_base}, {"string", luaopen_string}, {"table", luaopen_table}, {"math", luaopen_math}};
  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
    luaL_requiref(L, libraries[i].name, libraries[i].func, true);
  }
  lua_settop(L, FOLDER);
  luaopen_obb(L);
  build_level(L);
  load_mods(L);

  for (int frame = 1; frame <= FRAMES; frame++) {
    start_frame(L);
    lua_pushcfunction(L, play_frame);
    for (int index = WORLD; index <= FAN; index++) lua_pushvalue(L, index);
    lua_pushinteger(L, frame);
    // A mod may have put the player where it cannot move, such as the edge of space. That costs one frame.
    if (lua_pcall(L, 4, 0, 0) != LUA_OK) printf("[game] frame %d: %s\n", frame, lua_tostring(L, -1));
    lua_settop(L, FAN);
  }
  report(L);
  return 0;
}

int main(int count, char **arguments) {
  Meter meter = {0};
  lua_State *L = new_metered_state(&meter);
  if (!L) return EXIT_FAILURE;
  lua_pushcfunction(L, run_game);
  lua_pushstring(L, count > 1 ? arguments[1] : HOME "mods");
  int status = lua_pcall(L, 1, 0, 0);
  if (status != LUA_OK) fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return status == LUA_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
