#include "lua/world/storage.h"

#include "world/image.h"

enum { STORE_WORLD = 1, STORE_SLOTS, STORE_HISTORY, STORE_BUFFERS };
enum { BUFFER_COUNT = 3 };

// Pops a value into the store, whose fields exist already.
static void set_stored(lua_State *L, int key) {
  push_anchored(L, 1, ANCHOR_STORE);
  lua_insert(L, -2);
  lua_rawseti(L, -2, key);
  lua_pop(L, 1);
}

// Pops a key and a value into one of the library's tables.
static void set_kept(lua_State *L, int table) {
  push_kept(L, table);
  lua_insert(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

static World *push_anchor(lua_State *L, int dimensions) {
  lua_createtable(L, ANCHOR_COUNT, 0);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_SHAPES);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_HOOKS);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_OWNERS);
  lua_createtable(L, STORE_BUFFERS + BUFFER_COUNT, 0);
  World *world = new_block(L, sizeof *world);
  obb_world_init(world, dimensions);
  lua_rawseti(L, -2, STORE_WORLD);
  lua_rawseti(L, -2, ANCHOR_STORE);
  return world;
}

void obb_new_world(lua_State *L, int dimensions) {
  World *world = push_anchor(L, dimensions);
  ((WorldObject *)obb_new_object(L, type_in(TYPE_WORLD, dimensions), sizeof(WorldObject)))->world = world;
  int object = lua_gettop(L);
  lua_pushvalue(L, object - 1);
  lua_setuservalue(L, object);
  push_anchored(L, object, ANCHOR_STORE);
  lua_pushboolean(L, true);
  set_kept(L, KEPT_STORES);
  if (!library_of(L)->has_fast_path) return;
  lua_pushvalue(L, object);
  lua_pushvalue(L, object - 1);
  set_kept(L, KEPT_ANCHORS);
}

// Pops a key, and removes it from one of the library's tables. It looks first, since setting a missing key to
// nil may allocate.
static void unset_kept(lua_State *L, int table) {
  push_kept(L, table);
  lua_pushvalue(L, -2);
  lua_rawget(L, -2);
  bool is_there = !lua_isnil(L, -1);
  lua_pop(L, is_there ? 2 : 3);
  if (!is_there) return;
  lua_pushnil(L);
  set_kept(L, table);
}

void obb_release_store(lua_State *L) {
  push_anchored(L, 1, ANCHOR_STORE);
  unset_kept(L, KEPT_STORES);
  lua_pushvalue(L, 1);
  unset_kept(L, KEPT_ANCHORS);
}

void obb_forget_shape(void *context, int slot) {
  lua_State *L = context;
  push_shapes_table(L, 1);
  lua_pushnil(L);
  lua_rawseti(L, -2, slot + 1);
  lua_pop(L, 1);
}

static void compact(lua_State *L, World *world) {
  int kept = 0;
  push_shapes_table(L, 1);
  for (int slot = 0; slot < world->state.slot_count; slot++) {
    if (is_vacant(&world->state, slot) || kept++ == slot) continue;
    lua_rawgeti(L, -1, slot + 1);
    lua_rawseti(L, -2, kept);
    lua_pushnil(L);
    lua_rawseti(L, -2, slot + 1);
  }
  lua_pop(L, 1);
  obb_world_compact(world);
  library_of(L)->call.clock++;
}

void obb_tidy_slots(lua_State *L, World *world) {
  if (world->state.vacant_count > world->state.slot_count / 2 + 16) compact(L, world);
}

// Pops a new table, and makes it one of the anchor's, with the first `count` items of the one that it
// replaces.
static void replace_anchored_list(lua_State *L, int key, int count) {
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, key);
  for (int index = 1; index <= count; index++) {
    lua_rawgeti(L, -1, index);
    lua_rawseti(L, -4, index);
  }
  lua_pushvalue(L, -3);
  lua_rawseti(L, -3, key);
  lua_pop(L, 3);
}

static bool has_journal(const World *world) { return world->state.journal.entries != NULL; }

// Does nothing if a finalizer meanwhile gives the world more than that.
static void resize(lua_State *L, World *world, int capacity, bool with_journal) {
  int top = lua_gettop(L);
  if (capacity > MAX_SLOTS) obb_call_error(L, "the World is full");
  lua_createtable(L, capacity, 0);
  void *memory = new_block(L, obb_world_bytes(world_dimensions(world), capacity, with_journal));
  if (capacity >= world->capacity && with_journal >= has_journal(world)) {
    obb_world_relocate(world, memory, capacity, with_journal);
    set_stored(L, STORE_SLOTS);
    replace_anchored_list(L, ANCHOR_SHAPES, world->state.slot_count);
    library_of(L)->call.clock++;
  }
  lua_settop(L, top);
}

void obb_reserve_slots(lua_State *L, World *world, int count) {
  while (world->capacity < count) resize(L, world, count, has_journal(world));
}

void obb_start_journal(lua_State *L, World *world) {
  while (!has_journal(world)) resize(L, world, world->capacity, true);
}

// Growth is by an eighth, which keeps a world small at the cost of copying each slot nine times in all.
void obb_make_room(lua_State *L, World *world) {
  if (world->state.vacant_count > world->state.slot_count / 16) {
    compact(L, world);
  } else {
    obb_reserve_slots(L, world, world->capacity + world->capacity / 8 + 24);
  }
}

bool obb_push_grown_buffer(lua_State *L, Buffer *buffer) {
  if (buffer->wanted <= buffer->bytes) return false;
  size_t bytes = buffer->wanted + buffer->wanted / 4 + 512;
  buffer->wanted = 0; // first, so that a failed allocation is not tried again by the next call
  void *memory = new_block(L, bytes);
  if (bytes <= buffer->bytes) { // a finalizer has grown it meanwhile
    lua_pop(L, 1);
    return false;
  }
  if (buffer->bytes) memcpy(memory, buffer->memory, buffer->bytes);
  *buffer = (Buffer){memory, bytes, 0};
  return true;
}

void obb_grow_buffers(lua_State *L, World *world) {
  Buffer *buffers[BUFFER_COUNT] = {&world->pair_space, &world->collisions.pairs, &world->state.touching};
  if (world->pair_space.wanted > 2 * sizeof(SlotPair) * MAX_PAIRS) {
    for (int i = 0; i < BUFFER_COUNT; i++) buffers[i]->wanted = 0;
    obb_call_error(L, lua_pushfstring(L, "more than %d pairs of shapes meet", MAX_PAIRS));
  }
  for (int i = 0; i < BUFFER_COUNT; i++)
    if (obb_push_grown_buffer(L, buffers[i])) set_stored(L, STORE_BUFFERS + i);
}

// The history.

// A snapshot looks small to the collector, since its blocks are in the pool. If dropped ones only made the
// pool grow, they would be collected ever more rarely. So before it grows past a quarter of Lua's memory,
// this collects them. Returns whether that has left half of it free, which pays for the collection.
static bool reclaim_dropped_snapshots(lua_State *L, WorldObject *self) {
  const BlockPool *pool = &self->world->history.pool;
  if (!self->has_new_snapshots || !is_collector_running(L) ||
      (int)(pool_bytes(pool, pool->capacity) / 256) < lua_gc(L, LUA_GCCOUNT, 0))
    return false;
  self->has_new_snapshots = false;
  lua_gc(L, LUA_GCCOLLECT, 0);
  return pool->live_count < pool->capacity / 2;
}

void obb_grow_history(lua_State *L, WorldObject *self) {
  World *world = self->world;
  BlockPool *pool = &world->history.pool;
  if (reclaim_dropped_snapshots(L, self)) return;
  if (pool->capacity == MAX_BLOCKS) obb_call_error(L, "the World's snapshots are too large");
  double wanted = larger(1.5 * pool->capacity, pool->live_count + 1.125 * world->state.journal.changed_count);
  int capacity = (int)smaller(wanted + 4 * EDIT_BLOCKS, MAX_BLOCKS), top = lua_gettop(L);
  pool->block_bytes = image_bytes(world_dimensions(world));
  lua_createtable(L, capacity, 0);
  void *memory = new_block(L, pool_bytes(pool, capacity));
  if (capacity > pool->capacity) { // unless a finalizer has grown it meanwhile
    obb_pool_relocate(pool, memory, capacity);
    set_stored(L, STORE_HISTORY);
    replace_anchored_list(L, ANCHOR_SAVED, pool->used - 1);
  }
  lua_settop(L, top);
}

void obb_release_history(lua_State *L, World *world) {
  BlockPool *pool = &world->history.pool;
  ASSERT(pool->live_count == 0);
  *pool = (BlockPool){.block_bytes = pool->block_bytes};
  lua_pushnil(L);
  set_stored(L, STORE_HISTORY);
  lua_pushnil(L);
  replace_anchored_list(L, ANCHOR_SAVED, 0);
}
