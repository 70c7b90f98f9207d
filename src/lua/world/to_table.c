// toTable, and the writing of a world's stored format.
//
// The table numbers a world's shapes from 1, and then the removed shapes whose exits are due. A removed one
// says after how many of the others it was added, which gives the order of the slots.
//
// Any allocation may change the world, so its state is first copied without one.
#include "lua/runtime/anchor.h"
#include "lua/runtime/dispatch.h"
#include "lua/shape/format.h"
#include "lua/world/methods.h"
#include "world/touching.h"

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

const Method obb_to_table_methods[] = {{"toTable", NULL, SHAPES | RAYS | WORLDS, .function = to_table},
                                       {NULL}};
