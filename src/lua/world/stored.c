// toTable and fromTable, and the stored format of worlds.
//
// The table numbers a world's shapes from 1, and then the removed shapes whose exits are due. A removed one
// says after how many of the others it was added, which gives the order of the slots.
#include "lua/runtime/dispatch.h"
#include "lua/shape/format.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"

// Writing. Any allocation may change the world, so its state is first copied without one.

typedef struct StoredSlot {
  int after; // how many members come before it
  int again; // for a removed shape that is a member too, its number as that; or 0
} StoredSlot;

typedef struct StoredWorld {
  int members, removed_count, pair_count;
  TouchingPair *pairs; // by numbers in place of slots
  StoredSlot *removed;
} StoredWorld;

// Fills the list on top of the stack with the shapes, by their numbers.
static void copy_state(lua_State *L, World *world, StoredWorld *copy) {
  const WorldState *state = &world->state;
  int32_t *numbers = world->scratch, members = 0;
  for (int slot = 0; slot < state->slot_count; slot++) numbers[slot] = proxy_in(state, slot) ? ++members : 0;
  for (int i = 0; i < state->touching_count; i++) {
    if (!is_touching(&touching_pairs(state)[i])) continue;
    SlotPair slots = (copy->pairs[copy->pair_count++] = touching_pairs(state)[i]).slots;
    if (!numbers[slots.a]) numbers[slots.a] = NO_INDEX;
    if (!numbers[slots.b]) numbers[slots.b] = NO_INDEX;
  }
  for (int slot = 0; slot < state->slot_count; slot++) {
    if (!numbers[slot]) continue;
    push_shape(L, 1, slot);
    const Proxy *proxy = proxy_of(lua_touserdata(L, -1));
    if (numbers[slot] == NO_INDEX) {
      copy->removed[copy->removed_count++] =
          (StoredSlot){copy->members, proxy->world == world ? numbers[proxy->slot] : 0};
      numbers[slot] = members + copy->removed_count;
    } else {
      copy->members++;
    }
    lua_rawseti(L, -2, numbers[slot]);
  }
  for (TouchingPair *pair = copy->pairs; pair < copy->pairs + copy->pair_count; pair++)
    pair->slots = (SlotPair){numbers[pair->slots.a], numbers[pair->slots.b]};
}

// Pushes the copy's memory, and then its list of shapes.
static StoredWorld push_copy(lua_State *L, World *world) {
  const WorldState *state = &world->state;
  for (;; lua_pop(L, 2)) {
    int slots = state->slot_count, pairs = state->touching_count;
    TouchingPair *memory = new_block(L, sizeof *memory * (size_t)pairs + sizeof(StoredSlot) * (size_t)slots);
    lua_createtable(L, slots, 0);
    if (state->slot_count > slots || state->touching_count > pairs) continue;
    StoredWorld copy = {.pairs = memory, .removed = (StoredSlot *)(memory + pairs)};
    copy_state(L, world, &copy);
    return copy;
  }
}

static void push_stored_item(lua_State *L, int list, int number) {
  lua_rawgeti(L, list, number);
  obb_push_stored(L, lua_gettop(L));
  lua_remove(L, -2);
}

static void write_two(lua_State *L, const char *name, uint32_t first, uint32_t second) {
  lua_createtable(L, 2, 0);
  push_bits(L, first);
  lua_rawseti(L, -2, 1);
  push_bits(L, second);
  lua_rawseti(L, -2, 2);
  lua_setfield(L, -2, name);
}

static void write_removed(lua_State *L, const StoredWorld *copy, int shapes) {
  lua_createtable(L, copy->removed_count, 0);
  for (int i = 0; i < copy->removed_count; i++) {
    lua_createtable(L, 0, 2);
    write_bits(L, "after", (uint32_t)copy->removed[i].after);
    if (copy->removed[i].again) {
      push_bits(L, copy->removed[i].again);
    } else {
      push_stored_item(L, shapes, copy->members + i + 1);
    }
    lua_setfield(L, -2, "shape");
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "removed");
}

static void write_touching(lua_State *L, const StoredWorld *copy) {
  lua_createtable(L, copy->pair_count, 0);
  for (int i = 0; i < copy->pair_count; i++) {
    const TouchingPair *pair = &copy->pairs[i];
    lua_createtable(L, 0, 2);
    write_two(L, "pair", (uint32_t)pair->slots.a, (uint32_t)pair->slots.b);
    write_two(L, "layers", pair->layers[0], pair->layers[1]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "touching");
}

static void push_stored_world(lua_State *L, Object *self) {
  StoredWorld copy = push_copy(L, world_of(self));
  int shapes = lua_gettop(L);
  obb_push_heading(L, type_of(self), 3);
  lua_createtable(L, copy.members, 0);
  for (int number = 1; number <= copy.members; number++) {
    push_stored_item(L, shapes, number);
    lua_rawseti(L, -2, number);
  }
  lua_setfield(L, -2, "shapes");
  write_removed(L, &copy, shapes);
  write_touching(L, &copy);
}

static int to_table(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  luaL_checkstack(L, FORMAT_STACK, NULL);
  if (is_one_of(self, WORLDS)) {
    push_stored_world(L, self);
  } else {
    obb_push_stored(L, 1);
  }
  return 1;
}

// Reading. The new world is at index 1 of the stack, where no script can reach it.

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
  if (obb_check_list(source, 2, "two numbers expected") != 2)
    obb_source_error(source, "two numbers expected");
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

const Method obb_stored_methods[] = {{"toTable", NULL, SHAPES | RAYS | WORLDS, .function = to_table},
                                     {"fromTable", .function = from_table},
                                     {NULL}};
