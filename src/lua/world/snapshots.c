// save, restore and checksum.
#include "lua/runtime/dispatch.h"
#include "lua/shape/grid.h"
#include "lua/shape/user_data.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"
#include "world/checksum.h"
#include "world/snapshot.h"

// Its user value is a table of these.
enum { SNAPSHOT_WORLD = 1, SNAPSHOT_PAIRS };

typedef struct SnapshotObject {
  Object object;
  World *world; // NULL once it has been finalized
  Snapshot snapshot;
} SnapshotObject;

// The keeper. The world is at index 1 of the stack, and a snapshot at index 2.

enum { SNAPSHOT_INDEX = 2, SHAPES_INDEX, SAVED_INDEX, SHAPE_INDEX };

static Proxy *proxy_of_slot(void *L, int slot) {
  lua_rawgeti(L, SHAPES_INDEX, slot + 1);
  Object *shape = lua_touserdata(L, SHAPE_INDEX);
  lua_settop(L, SAVED_INDEX);
  return proxy_of(shape);
}

static bool keep_value(void *L, int slot, int key, Block block) {
  lua_rawgeti(L, SHAPES_INDEX, slot + 1);
  if (key == USER_DATA) {
    obb_push_user_data(L, SHAPE_INDEX);
  } else {
    obb_push_tile(L, SHAPE_INDEX, key);
  }
  bool is_there = !lua_isnil(L, -1);
  lua_rawseti(L, SAVED_INDEX, (int)block);
  lua_settop(L, SAVED_INDEX);
  return is_there;
}

// The table has no item for NO_BLOCK.
static void give_value(void *L, int slot, int key, Block block) {
  lua_rawgeti(L, SHAPES_INDEX, slot + 1);
  lua_rawgeti(L, SAVED_INDEX, (int)block);
  if (key == USER_DATA) {
    obb_store_user_data(L, SHAPE_INDEX);
  } else {
    obb_return_tile(L, SHAPE_INDEX, key);
  }
  lua_settop(L, SAVED_INDEX);
}

static void drop_value(void *L, Block block) {
  lua_pushnil(L);
  lua_rawseti(L, SAVED_INDEX, (int)block);
}

// It lasts until something allocates, which may replace the tables.
static Keeper push_keeper(lua_State *L, World *world) {
  Keeper keeper = {.context = L, proxy_of_slot, obb_forget_shape, keep_value, give_value, drop_value};
  obb_keeper_start(&keeper, world);
  lua_settop(L, SNAPSHOT_INDEX);
  push_shapes_table(L, 1);
  push_anchored(L, 1, ANCHOR_SAVED);
  library_of(L)->call.clock++;
  return keeper;
}

// The methods.

static void check_is_idle(lua_State *L, const WorldObject *self) {
  if (self->callback_depth > 0 || self->is_updating)
    obb_call_error(L, "not allowed inside a hook, filter or response of the World");
}

static Snapshot *check_snapshot(lua_State *L, Object *self) {
  SnapshotObject *object = (SnapshotObject *)to_object(L, SNAPSHOT_INDEX);
  if (!is_one_of((Object *)object, SNAPSHOTS)) obb_type_error(L, SNAPSHOT_INDEX, "Snapshot");
  check_world_is_alive(L, self);
  if (!object->world) obb_argument_error(L, SNAPSHOT_INDEX, "the Snapshot has been finalized");
  if (object->world != world_of(self))
    obb_argument_error(L, SNAPSHOT_INDEX, "the Snapshot is another World's");
  return &object->snapshot;
}

static void new_snapshot(lua_State *L, WorldObject *self) {
  int type = type_in(TYPE_SNAPSHOT, dimensions_of(&self->object));
  lua_createtable(L, SNAPSHOT_PAIRS, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, SNAPSHOT_WORLD);
  SnapshotObject *object = (SnapshotObject *)obb_new_object(L, type, sizeof *object);
  lua_replace(L, SNAPSHOT_INDEX);
  lua_setuservalue(L, SNAPSHOT_INDEX);
  object->world = self->world;
  self->has_new_snapshots |= self->world->history.snapshot_count++ > 0;
}

static void make_room_to_save(lua_State *L, WorldObject *self, Snapshot *snapshot) {
  if (snapshot->pairs.wanted <= snapshot->pairs.bytes) {
    obb_grow_history(L, self);
  } else if (obb_push_grown_buffer(L, &snapshot->pairs)) {
    lua_getuservalue(L, SNAPSHOT_INDEX);
    lua_insert(L, -2);
    lua_rawseti(L, -2, SNAPSHOT_PAIRS);
  }
}

static int save(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  lua_settop(L, SNAPSHOT_INDEX);
  check_is_idle(L, self);
  if (lua_isnil(L, SNAPSHOT_INDEX)) {
    obb_start_journal(L, self->world);
    new_snapshot(L, self);
  }
  for (;;) {
    Snapshot *snapshot = check_snapshot(L, &self->object); // each time, since making room runs finalizers
    Keeper keeper = push_keeper(L, self->world);
    if (self->world->history.pool.capacity > 0 && obb_world_save(&keeper, snapshot)) break;
    make_room_to_save(L, self, snapshot);
  }
  obb_tidy_slots(L, self->world);
  lua_settop(L, SNAPSHOT_INDEX);
  return 1;
}

static int restore(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  Snapshot *snapshot = check_snapshot(L, &self->object);
  check_is_idle(L, self);
  Keeper keeper = push_keeper(L, self->world);
  if (!obb_world_restore(&keeper, snapshot))
    obb_argument_error(L, SNAPSHOT_INDEX, "one of its shapes is now in another world");
  obb_tidy_slots(L, self->world);
  lua_settop(L, 1);
  return 1;
}

static int finalize(lua_State *L) {
  SnapshotObject *object = (SnapshotObject *)to_object(L, 1);
  if (!is_one_of((Object *)object, SNAPSHOTS) || !object->world) return 0;
  World *world = object->world;
  lua_settop(L, 1);
  push_anchored(L, 1, SNAPSHOT_WORLD);
  lua_insert(L, 1);
  Keeper keeper = push_keeper(L, world);
  obb_snapshot_free(&keeper, &object->snapshot);
  object->world = NULL;
  if (world->history.snapshot_count == 0) obb_release_history(L, world);
  return 0;
}

static int checksum(lua_State *L) {
  World *world = world_of(obb_read_arguments(L).self);
  obb_start_journal(L, world);
  uint64_t digest = obb_world_checksum(world);
  char text[16];
  for (int i = (int)sizeof text - 1; i >= 0; i--, digest >>= 4) text[i] = "0123456789abcdef"[digest & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

const Method obb_snapshot_methods[] = {{"save", NULL, WORLDS, .values = 1, .function = save},
                                       {"restore", NULL, WORLDS, .values = 1, .function = restore},
                                       {"checksum", NULL, WORLDS, .function = checksum},
                                       {"__gc", NULL, SNAPSHOTS, .function = finalize},
                                       {NULL}};
