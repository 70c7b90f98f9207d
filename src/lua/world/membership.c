// Making a world, and its shapes coming and going.
#include "lua/runtime/dispatch.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"

static int new_world(lua_State *L) {
  int dimensions = obb_optional_dimensions(L, 1, 2);
  obb_check_end(L, 1);
  obb_new_world(L, dimensions);
  return 1;
}

static int add_shape(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  World *world = world_of(arguments.self);
  Proxy *proxy = proxy_of(arguments.other);
  while (!proxy->world && world->state.slot_count == world->capacity) obb_make_room(L, world);
  check_world_is_alive(L, arguments.self);
  if (proxy->world)
    obb_argument_error(L, 2, "the shape is already in %s world", proxy->world == world ? "this" : "another");
  push_shapes_table(L, 1);
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, world->state.slot_count + 1);
  obb_world_add(world, proxy);
  lua_pushvalue(L, 2);
  return 1;
}

static void take_out(lua_State *L, World *world, Proxy *proxy) {
  obb_world_remove(world, proxy);
  if (is_vacant(&world->state, proxy->slot)) obb_forget_shape(L, proxy->slot);
  library_of(L)->call.clock++;
}

static void take_out_all(lua_State *L, World *world) {
  for (int slot = 0; slot < world->state.slot_count; slot++)
    if (proxy_in(&world->state, slot)) take_out(L, world, proxy_in(&world->state, slot));
  obb_tidy_slots(L, world);
}

static int has(Object *self, Object *other, Call *call) { return proxy_of(other)->world == world_of(self); }

static int remove_shape(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  bool was_there = has(arguments.self, arguments.other, arguments.call);
  if (was_there) take_out(L, world_of(arguments.self), proxy_of(arguments.other));
  obb_tidy_slots(L, world_of(arguments.self));
  lua_pushboolean(L, was_there);
  return 1;
}

static int clear(lua_State *L) {
  take_out_all(L, world_of(obb_read_arguments(L).self));
  lua_pushvalue(L, 1);
  return 1;
}

static int count(Object *self, Object *other, Call *call) { return world_of(self)->state.shape_count; }

static int length_of(lua_State *L) {
  lua_pushinteger(L, world_of(obb_read_arguments(L).self)->state.shape_count);
  return 1;
}

// The world stays whole and empty, since another finalizer may already have handed it back to a script.
static int finalize(lua_State *L) {
  Object *self = to_object(L, 1);
  if (!is_one_of(self, WORLDS)) return 0;
  world_of(self)->is_finalized = true;
  take_out_all(L, world_of(self));
  obb_release_store(L);
  return 0;
}

const Method obb_membership_methods[] = {
    {"World", .function = new_world},
    {"add", NULL, WORLDS, .others = SHAPES, .function = add_shape},
    {"remove", NULL, WORLDS, .others = SHAPES, .any_dimensions = true, .function = remove_shape},
    {"has", has, WORLDS, GIVES_BOOLEAN, .others = SHAPES, .any_dimensions = true},
    {"clear", NULL, WORLDS, .function = clear},
    {"__len", count, WORLDS, .values = 1, .function = length_of},
    {"__gc", NULL, WORLDS, .function = finalize},
    {NULL}};
