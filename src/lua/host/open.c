// Opens the module for a host: the C part, and the Lua parts from memory.
#include "obb.h"

#include "lua/host/scripts.h"
#include "lua/module/module.h"

#define PARTS_INDEX lua_upvalueindex(1) // as package.loaded

static int require_part(lua_State *L);

static const Script *script_named(const char *name) {
  const Script *script = obb_scripts;
  while (script->name && strcmp(script->name, name) != 0) script++;
  return script->name ? script : NULL;
}

// Pushes what the script returns. Its `require` keeps what it loads in the table at `parts`.
static void run_script(lua_State *L, const Script *script, int parts) {
  const char *source = lua_pushfstring(L, "=%s", script->name);
  if (luaL_loadbuffer(L, (const char *)script->text, script->length, source) != 0) lua_error(L);
  lua_replace(L, -2);
  lua_pushstring(L, script->name);
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, require_part, 1);
  lua_call(L, 2, 1);
}

// What is no part of obb, such as zlib, comes from the state's own `require`, if it has one.
static int require_other(lua_State *L) {
  lua_getglobal(L, "require");
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

static int require_part(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  lua_getfield(L, PARTS_INDEX, name);
  if (!lua_isnil(L, -1)) return 1;
  const Script *script = script_named(name);
  if (!script) return require_other(L);
  run_script(L, script, PARTS_INDEX);
  lua_pushvalue(L, -1);
  lua_setfield(L, PARTS_INDEX, name);
  return 1;
}

// Each load has parts of its own, down to the module table, so no script can alter what another one got.
static void load_apart(lua_State *L, const char *name, const char *core_name) {
  lua_newtable(L);
  obb_push_module(L);
  lua_setfield(L, -2, core_name);
  run_script(L, script_named(name), lua_gettop(L));
  lua_replace(L, -2);
}

static const char *const add_on_names[] = {"tiled", "draw", "model", NULL};

static void push_add_on(lua_State *L, const char *name) {
  load_apart(L, lua_pushfstring(L, "obb.%s", name), "obb");
  lua_replace(L, -2);
}

// The module's __index. An add-on costs nothing, and needs no standard library, until it is asked for.
static int load_add_on(lua_State *L) {
  const char *const *name = add_on_names;
  while (*name && !is_word(L, 2, *name)) name++;
  if (!*name) return 0;
  lua_settop(L, 2);
  push_add_on(L, *name);
  lua_pushvalue(L, -1);
  lua_insert(L, 2);
  lua_rawset(L, 1);
  return 1;
}

static int open_preloaded_add_on(lua_State *L) {
  push_add_on(L, lua_tostring(L, lua_upvalueindex(1)));
  return 1;
}

// Pushes package.preload, or something that is no table.
static void push_preload_table(lua_State *L) {
  static const char *const keys[] = {"package", "preload"};
  lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
  for (int i = 0; i < 2 && lua_istable(L, -1); i++) {
    lua_getfield(L, -1, keys[i]);
    lua_replace(L, -2);
  }
}

// When `require` opens the module, it can then find "obb.tiled" and the rest, and takes these before any
// files of another version. It passes the module's name; a host's own call may have anything at that index.
static void preload_add_ons(lua_State *L) {
  int top = lua_gettop(L), preload = top + 1;
  if (top == 0 || lua_type(L, 1) != LUA_TSTRING) return;
  const char *module = lua_tostring(L, 1);
  push_preload_table(L);
  bool is_required = lua_istable(L, preload);
  if (is_required && !is_word(L, 1, "obb")) {
    lua_getfield(L, preload, module);
    is_required = lua_tocfunction(L, -1) == luaopen_obb;
  }
  for (const char *const *name = add_on_names; is_required && *name; name++) {
    const char *key = lua_pushfstring(L, "%s.%s", module, *name);
    lua_getfield(L, preload, key);
    if (lua_isnil(L, -1)) {
      lua_pushstring(L, *name);
      lua_pushcclosure(L, open_preloaded_add_on, 1);
      lua_setfield(L, preload, key);
    }
    lua_settop(L, preload);
  }
  lua_settop(L, top);
}

// Only the first opening may bring in the fast path: later, scripts may have changed the globals.
static bool may_speed_up(lua_State *L) {
  push_kept_from_registry(L);
  bool is_first = lua_isnil(L, -1);
  lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
  if (lua_istable(L, -1)) {
    lua_getfield(L, -1, "jit");
    lua_replace(L, -2);
  }
  bool has_jit = lua_istable(L, -1);
  lua_pop(L, 2);
  return is_first && has_jit;
}

EXPORTED int luaopen_obb(lua_State *L) {
  luaL_checkstack(L, 8, NULL);
  preload_add_ons(L);
  if (may_speed_up(L)) {
    load_apart(L, "obb.init", "obb.core");
  } else {
    obb_push_module(L);
  }
  lua_createtable(L, 0, 2);
  lua_pushcfunction(L, load_add_on);
  lua_setfield(L, -2, "__index");
  lua_pushliteral(L, "obb");
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
  return 1;
}
