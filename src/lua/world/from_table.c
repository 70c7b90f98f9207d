// obb.fromTable, and the reading of a world's stored format. to_table.c says how its shapes are numbered.
//
// The new world is at index 1 of the stack, where no script can reach it.
#include "lua/shape/format.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"

typedef struct List {
  Source source;
  int index, count; // on the stack; of its items
} List;

typedef struct Reader {
  lua_State *L;
  World *world;
  List members, removed, touching;
  int32_t *slots; // by number
} Reader;

static List push_list(const Record *table, const char *name, int limit) {
  Source source = obb_push_field(table, name);
  return (List){source, lua_gettop(source.L),
                (int)obb_check_list(source, (size_t)limit, "the list is longer than a World can hold")};
}

// Pushes it.
static Record read_item(const List *list, int item) {
  lua_rawgeti(list->source.L, list->index, item);
  return obb_check_record(item_source(&list->source, "item", item));
}

static Proxy *read_shape(const Reader *reader, Record table) {
  Heading heading = obb_read_heading(&table, SHAPES);
  if (heading.dimensions != world_dimensions(reader->world))
    obb_source_error(obb_push_field(&table, "dimensions"), "must be the World's");
  return proxy_of(obb_read_stored(&table, heading));
}

// Pops a shape into a slot of the table that keeps them alive.
static void anchor_shape(lua_State *L, int slot) {
  push_shapes_table(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot + 1);
  lua_pop(L, 1);
}

// Gives every number its slot, all of them vacant.
static void read_order(const Reader *reader) {
  lua_State *L = reader->L;
  int members = reader->members.count, after = 0, top = lua_gettop(L);
  for (int i = 1; i <= reader->removed.count; i++, lua_settop(L, top)) {
    Record item = read_item(&reader->removed, i);
    obb_check_keys(&item, KEYS("after", "shape"));
    int next = obb_pop_whole(obb_push_field(&item, "after"), "number", after, members);
    while (after < next) reader->slots[++after] = obb_world_add_slot(reader->world);
    reader->slots[members + i] = obb_world_add_slot(reader->world);
  }
  while (after < members) reader->slots[++after] = obb_world_add_slot(reader->world);
}

static void read_members(const Reader *reader) {
  lua_State *L = reader->L;
  for (int i = 1, top = lua_gettop(L); i <= reader->members.count; i++, lua_settop(L, top)) {
    Proxy *proxy = read_shape(reader, read_item(&reader->members, i));
    anchor_shape(L, reader->slots[i]);
    obb_world_fill_slot(reader->world, reader->slots[i], proxy);
  }
}

// Pushes a list of two, whose items come next on the stack, the first on top.
static Source push_two(const Record *item, const char *name) {
  Source source = obb_push_field(item, name);
  check_tuple(source, 2, "two numbers expected");
  lua_rawgeti(source.L, -1, 2);
  lua_rawgeti(source.L, -2, 1);
  return source;
}

static TouchingPair read_pair(const Reader *reader, const Record *item, SlotPair previous) {
  obb_check_keys(item, KEYS("pair", "layers"));
  int count = reader->members.count + reader->removed.count;
  Source source = push_two(item, "pair");
  TouchingPair pair = {.phase = PHASE_STAY};
  pair.slots.a = reader->slots[obb_pop_whole(source, "shape", 1, count)];
  pair.slots.b = reader->slots[obb_pop_whole(source, "shape", 1, count)];
  if (pair.slots.a >= pair.slots.b) obb_source_error(source, "the first shape must be the earlier added");
  if (pair_key(pair.slots) <= pair_key(previous)) obb_source_error(source, "the pairs are out of order");
  source = push_two(item, "layers");
  for (int i = 0; i < 2; i++) pair.layers[i] = obb_pop_bits(source);
  return pair;
}

static void read_touching(const Reader *reader) {
  lua_State *L = reader->L;
  WorldState *state = &reader->world->state;
  if (!buffer_reserve(&state->touching, sizeof(TouchingPair) * (size_t)reader->touching.count))
    obb_grow_buffers(L, reader->world);
  SlotPair previous = {0, 0};
  for (int i = 1, top = lua_gettop(L); i <= reader->touching.count; i++, lua_settop(L, top)) {
    Record item = read_item(&reader->touching, i);
    TouchingPair pair = read_pair(reader, &item, previous);
    touching_pairs(state)[state->touching_count++] = pair;
    obb_touching_count(state, previous = pair.slots);
  }
}

static void read_removed(const Reader *reader) {
  lua_State *L = reader->L;
  for (int i = 1, top = lua_gettop(L); i <= reader->removed.count; i++, lua_settop(L, top)) {
    int slot = reader->slots[reader->members.count + i];
    Record item = read_item(&reader->removed, i);
    if (is_vacant(&reader->world->state, slot))
      obb_source_error(item.source, "no pair in 'touching' names it");
    Source source = obb_push_field(&item, "shape");
    if (lua_type(L, -1) == LUA_TNUMBER) {
      int again = reader->slots[obb_pop_whole(source, "shape", 1, reader->members.count)];
      if (again < slot) obb_source_error(source, "a shape that was added again must come later");
      push_shape(L, 1, again);
    } else {
      read_shape(reader, obb_check_record(source));
    }
    anchor_shape(L, slot);
  }
}

static void read_world(Record *table, int dimensions) {
  lua_State *L = table->source.L;
  obb_check_keys(table, KEYS("format", "type", "dimensions", "shapes", "removed", "touching"));
  obb_new_world(L, dimensions);
  lua_insert(L, 1);
  table->index++;
  Reader reader = {L, world_of(lua_touserdata(L, 1))};
  reader.members = push_list(table, "shapes", MAX_SLOTS);
  reader.removed = push_list(table, "removed", MAX_SLOTS);
  reader.touching = push_list(table, "touching", MAX_PAIRS);
  int count = reader.members.count + reader.removed.count;
  obb_reserve_slots(L, reader.world, count);
  reader.slots = new_block(L, sizeof *reader.slots * ((size_t)count + 1));
  read_order(&reader);
  read_members(&reader);
  read_touching(&reader);
  read_removed(&reader);
  lua_settop(L, 1);
}

static int from_table(lua_State *L) {
  if (!lua_istable(L, 1)) obb_type_error(L, 1, "table");
  obb_check_end(L, 1);
  lua_settop(L, 1);
  luaL_checkstack(L, FORMAT_STACK, NULL);
  Record table = argument_record(L, 1);
  Heading heading = obb_read_heading(&table, SHAPES | RAYS | WORLDS);
  if (heading.kind == TYPE_WORLD) {
    read_world(&table, heading.dimensions);
  } else {
    obb_read_stored(&table, heading);
  }
  return 1;
}

const Method obb_from_table_functions[] = {{"fromTable", .function = from_table}, {NULL}};
