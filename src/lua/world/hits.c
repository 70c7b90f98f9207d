#include "lua/world/hits.h"

#include "lua/world/events.h"

// Pops a value into the record under it.
static void set_field(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  lua_insert(L, -2);
  lua_rawset(L, -3);
}

static void set_vector(lua_State *L, const char *const names[3], Vector v, int dimensions) {
  for (int i = 0; i < 3; i++) {
    lua_pushstring(L, names[i]);
    if (i < dimensions) {
      lua_pushnumber(L, component(v, i) + 0.0);
    } else {
      lua_pushnil(L);
    }
    lua_rawset(L, -3);
  }
}

// Pushes the table of spare records, or nil.
static void push_spares(lua_State *L, int out) {
  push_kept(L, KEPT_RECORDS);
  lua_pushvalue(L, out);
  lua_rawget(L, -2);
  lua_replace(L, -2);
}

static void push_record(lua_State *L, int out, int position) {
  int record = lua_gettop(L) + 1;
  lua_rawgeti(L, out, position);
  if (lua_istable(L, record)) return;
  push_spares(L, out);
  if (lua_istable(L, -1)) lua_rawgeti(L, -1, position);
  if (!lua_istable(L, -1)) lua_createtable(L, 0, 9);
  lua_replace(L, record);
  lua_settop(L, record);
  lua_pushvalue(L, record);
  lua_rawseti(L, out, position);
}

void obb_write_hit(lua_State *L, int out, int position, const Candidate *candidate, int dimensions) {
  push_record(L, out, position);
  lua_insert(L, -2);
  set_field(L, "other");
  lua_pushstring(L, obb_response_names[candidate->response]);
  set_field(L, "response");
  if (candidate->part.number == WHOLE_SHAPE) {
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, candidate->part.number);
  }
  set_field(L, "part");
  lua_pushnumber(L, candidate->depth);
  set_field(L, "depth");
  set_vector(L, (const char *const[]){"x", "y", "z"}, candidate->point, dimensions);
  set_vector(L, (const char *const[]){"nx", "ny", "nz"}, candidate->normal, dimensions);
  lua_pop(L, 1);
}

// Pops a record into the spares. It lets go of its shape, so that the spares keep nothing alive.
static void spare(lua_State *L, int out, int position) {
  lua_pushboolean(L, false);
  set_field(L, "other");
  push_spares(L, out);
  if (lua_isnil(L, -1)) {
    lua_newtable(L);
    lua_replace(L, -2);
    push_kept(L, KEPT_RECORDS);
    lua_pushvalue(L, out);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  lua_insert(L, -2);
  lua_rawseti(L, -2, position);
  lua_pop(L, 1);
}

void obb_trim_hits(lua_State *L, int out, int length) {
  for (int position = length + 1, top = lua_gettop(L);; position++) {
    lua_rawgeti(L, out, position);
    int type = lua_type(L, -1);
    if (type == LUA_TTABLE) spare(L, out, position);
    lua_settop(L, top);
    if (type == LUA_TNIL) return;
    lua_pushnil(L);
    lua_rawseti(L, out, position);
  }
}
