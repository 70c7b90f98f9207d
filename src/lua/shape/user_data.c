#include "lua/shape/user_data.h"

#include "lua/runtime/dispatch.h"
#include "lua/shape/methods.h"

static bool uses_holder(const Object *shape) {
  return USER_VALUES_ARE_TABLES || is_one_of(shape, HOLDING_GEOMETRY);
}

void obb_push_user_data(lua_State *L, int shape) {
  if (!((Object *)lua_touserdata(L, shape))->has_user_value) {
    lua_pushnil(L);
    return;
  }
  lua_getuservalue(L, shape);
  if (!uses_holder(lua_touserdata(L, shape))) return;
  lua_rawgeti(L, -1, HOLDER_VALUE);
  lua_remove(L, -2);
}

static void add_holder(lua_State *L, int shape) {
  lua_createtable(L, is_one_of(lua_touserdata(L, shape), HOLDING_GEOMETRY) ? HOLDER_GEOMETRY : HOLDER_VALUE,
                  0);
  if (library_of(L)->has_fast_path) {
    push_kept(L, KEPT_HOLDERS);
    lua_pushvalue(L, shape);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  lua_setuservalue(L, shape);
}

// Pops a value into a field of the shape's holder.
static void hold(lua_State *L, int shape, int field) {
  Object *object = lua_touserdata(L, shape);
  if (!object->has_user_value) add_holder(L, shape);
  object->has_user_value = true;
  lua_getuservalue(L, shape);
  lua_insert(L, -2);
  lua_rawseti(L, -2, field);
  lua_pop(L, 1);
}

void obb_keep_geometry(lua_State *L, int shape) { hold(L, shape, HOLDER_GEOMETRY); }

void obb_push_geometry(lua_State *L, int shape) {
  lua_getuservalue(L, shape);
  lua_rawgeti(L, -1, HOLDER_GEOMETRY);
  lua_remove(L, -2);
}

Object *obb_push_bare_copy(lua_State *L, int shape) {
  Object *self = lua_touserdata(L, shape);
  const Shape *from = shape_of(self);
  ASSERT(from->kind != KIND_GRID);
  Object *copy = obb_new_blank_shape(L, from->kind, from->dimensions, bytes_of_shape(from));
  memcpy(shape_of(copy), from, bytes_of_shape(from));
  if (!is_one_of(self, HOLDING_GEOMETRY)) return copy;
  obb_push_geometry(L, shape);
  obb_keep_geometry(L, lua_gettop(L) - 1);
  return copy;
}

void obb_store_user_data(lua_State *L, int shape) {
  Object *object = lua_touserdata(L, shape);
  if (!object->has_user_value && lua_isnil(L, -1)) {
    lua_pop(L, 1);
  } else if (uses_holder(object)) {
    hold(L, shape, HOLDER_VALUE);
  } else {
    lua_setuservalue(L, shape);
    object->has_user_value = true;
  }
}

static int has_user_value(Object *self, Object *other, Call *call) { return self->has_user_value; }

static int note_user_data(Object *self, Object *other, Call *call) {
  note_new_value(proxy_of(self));
  return DONE;
}

static int get_user_data(lua_State *L) {
  obb_read_arguments(L);
  obb_push_user_data(L, 1);
  return 1;
}

static int set_user_data(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  lua_settop(L, 2);
  obb_store_user_data(L, 1);
  note_new_value(proxy_of(self));
  return 1;
}

const Method obb_user_data_methods[] = {
    {"getUserData", has_user_value, SHAPES, .function = get_user_data},
    {"setUserData", note_user_data, SHAPES, .values = 1, .function = set_user_data},
    {NULL}};
