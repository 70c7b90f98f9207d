// A shape's user data, the block of its geometry, and cloning, which shares both.
#include "lua/runtime/dispatch.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"

static bool uses_holder(const Object *shape) {
  return USER_VALUES_ARE_TABLES || is_one_of(shape, SHARING_GEOMETRY);
}

static void push_user_data(lua_State *L, int shape) {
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
  lua_createtable(L, is_one_of(lua_touserdata(L, shape), SHARING_GEOMETRY) ? HOLDER_GEOMETRY : HOLDER_VALUE,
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

// Pops the value.
static void store_user_data(lua_State *L, int shape) {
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

static int get_user_data(lua_State *L) {
  obb_read_arguments(L);
  push_user_data(L, 1);
  return 1;
}

static int set_user_data(lua_State *L) {
  obb_read_arguments(L);
  lua_settop(L, 2);
  store_user_data(L, 1);
  return 1;
}

static int clone(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  size_t bytes = lua_rawlen(L, 1);
  Object *copy = obb_new_object(L, type_of(self), bytes);
  memcpy(copy + 1, self + 1, bytes - sizeof(Object));
  if (is_one_of(self, RAYS)) return 1;
  const Proxy *proxy = proxy_of(self);
  *proxy_of(copy) = (Proxy){.lane_id = NO_INDEX,
                            .is_static = proxy->is_static,
                            .is_sensor = proxy->is_sensor,
                            .layers = proxy->layers,
                            .mask = proxy->mask};
  int index = lua_gettop(L);
  if (is_one_of(self, SHARING_GEOMETRY)) {
    lua_getuservalue(L, 1);
    lua_rawgeti(L, -1, HOLDER_GEOMETRY);
    obb_keep_geometry(L, index);
    lua_pop(L, 1);
  }
  push_user_data(L, 1);
  store_user_data(L, index);
  return 1;
}

const Method obb_user_data_methods[] = {
    {"getUserData", has_user_value, SHAPES, .function = get_user_data},
    {"setUserData", has_user_value, SHAPES, .values = 1, .function = set_user_data},
    {"clone", NULL, SHAPES | RAYS, .function = clone},
    {NULL}};
