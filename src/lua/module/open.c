// Makes the module table and, once in each Lua state, the metatables and all else that obb keeps.
#include "lua/module/module.h"

#include "lua/runtime/callbacks.h"
#include "lua/runtime/dispatch.h"
#include "lua/world/collisions.h"
#include "lua/world/events.h"
#include "math/arithmetic.h"

static void push_function(lua_State *L, int kept, const Method *method) {
  push_method_function(L, kept, method, method->function ? method->function : obb_dispatch);
}

static void keep_weak_table(lua_State *L, int kept, int key, const char *mode) {
  lua_createtable(L, 1, 0); // so that setting the first item cannot raise
  lua_createtable(L, 0, 1);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_rawseti(L, kept, key);
}

static void keep_values(lua_State *L, int kept) {
  static const Method describe = {"describe", .function = obb_describe_fast_path};
  static const Method wrong_answer = {"respond", .function = obb_raise_wrong_answer};
  memset(new_block(L, sizeof(Library)), 0, sizeof(Library));
  lua_rawseti(L, kept, KEPT_LIBRARY);
  lua_newtable(L);
  lua_rawseti(L, kept, KEPT_STORES);
  lua_createtable(L, MAX_DEPTH, 0);
  lua_rawseti(L, kept, KEPT_SCRATCH);
  keep_weak_table(L, kept, KEPT_BIG_SCRATCH, "v");
  keep_weak_table(L, kept, KEPT_RECORDS, "k");
  keep_weak_table(L, kept, KEPT_ANCHORS, "kv");
  keep_weak_table(L, kept, KEPT_HOLDERS, "kv");
  lua_pushfstring(L, "obb's callbacks are nested more than %d deep", MAX_DEPTH);
  lua_rawseti(L, kept, KEPT_TOO_DEEP);
  push_function(L, kept, &wrong_answer);
  lua_rawseti(L, kept, KEPT_WRONG_ANSWER);
  for (int event = 0; event < EVENTS; event++) {
    lua_pushstring(L, obb_event_names[event]);
    lua_rawseti(L, kept, KEPT_EVENTS + event);
  }
  push_function(L, kept, &describe);
  lua_setfield(L, kept, "describe");
}

static void keep_metatable(lua_State *L, int kept, int type) {
  Library *library = library_in(L, kept);
  lua_createtable(L, 0, 8);
  library->metatables[metatable_slot(library, lua_topointer(L, -1))] = lua_topointer(L, -1);
  lua_newtable(L);
  lua_setfield(L, -2, "__index");
  lua_pushstring(L, obb_type_name(type));
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, obb_type_name(type));
  lua_setfield(L, -2, "__metatable");
  lua_rawseti(L, kept, KEPT_METATABLES + type);
}

static void register_method(lua_State *L, int kept, const Method *method) {
  int function = lua_gettop(L) + 1;
  push_function(L, kept, method);
  for (int type = 0; type < TYPE_COUNT; type++) {
    if (!(method->selves >> type & 1)) continue;
    lua_rawgeti(L, kept, KEPT_METATABLES + type);
    if (method->name[0] != '_') lua_getfield(L, -1, "__index");
    lua_pushvalue(L, function);
    lua_setfield(L, -2, method->name);
    lua_settop(L, function);
  }
  lua_pop(L, 1);
}

// It enters the registry only when it is whole, in case memory runs out.
static void push_kept_table(lua_State *L) {
  int kept = lua_gettop(L) + 1;
  push_kept_from_registry(L);
  if (lua_istable(L, kept)) return;
  lua_pop(L, 1);
  lua_createtable(L, KEPT_COUNT, 1);
  keep_values(L, kept);
  obb_keep_iterator(L, kept);
  for (int type = 0; type < TYPE_COUNT; type++)
    if (obb_type_name(type)) keep_metatable(L, kept, type);
  for (int list = 0; obb_method_list(list); list++)
    for (const Method *method = obb_method_list(list); method->name; method++)
      if (method->selves) register_method(L, kept, method);
  lua_pushlightuserdata(L, (void *)&obb_registry_key);
  lua_pushvalue(L, kept);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

void obb_push_module(lua_State *L) {
  check_number_types(L);
  if (!obb_is_arithmetic_exact())
    luaL_error(L, "obb needs exact arithmetic: build it with -fno-fast-math -ffp-contract=off");
  luaL_checkstack(L, 10, NULL);
  push_kept_table(L);
  int kept = lua_gettop(L);
  lua_newtable(L);
  for (int list = 0; obb_method_list(list); list++) {
    for (const Method *method = obb_method_list(list); method->name; method++) {
      if (method->selves) continue;
      push_function(L, kept, method);
      lua_setfield(L, -2, method->name);
    }
  }
  lua_pushliteral(L, OBB_VERSION);
  lua_setfield(L, -2, "_VERSION");
  lua_pushnumber(L, SLOP);
  lua_setfield(L, -2, "slop");
  lua_remove(L, kept);
}
