// The C side of the fast path, and its protocol.
//
// LuaJIT cannot compile a call to a lua_CFunction. So lua/obb/fast.lua replaces each method that has an
// operation (runtime/call.h) with a Lua function that calls that operation through the FFI. This file
// describes the methods to it, with every constant that it needs. A fast function:
//
//   1. checks the metatables and types of its arguments;
//   2. stores the numbers and the filter in the state's one Call, and runs the operation;
//   3. reads the outcome, the results and the Call's clock before it decides anything;
//   4. turns slots into shapes through the world's anchor table, and fills any list.
//
// A finalizer can run whenever a trace exits at a branch, and may call obb. So step 2 has no branch between
// its stores and the operation, except in reading a filter. Any call that sets a filter, overwrites the list,
// or frees or moves slots ticks the clock. If it ticks while a filter is read, or during step 4, the C
// function does the call again.
//
// Whatever is unusual, and whatever the operation refuses, goes to the C function by a tail call. So all
// errors come from there, and name the caller's line.
#include "lua/module/module.h"

#include "lua/runtime/tables.h"
#include "lua/world/collisions.h"
#include "lua/world/events.h"
#include "lua/world/hits.h"
#include "lua/world/options.h"
#include "lua/world/rays.h"

#define TEXT(...) #__VA_ARGS__
#define EXPANDED_TEXT(...) TEXT(__VA_ARGS__)

static void write_number(lua_State *L, const char *name, size_t number) {
  lua_pushnumber(L, (lua_Number)number);
  lua_setfield(L, -2, name);
}

static void write_address(lua_State *L, const char *name, const void *address) {
  lua_pushlightuserdata(L, (void *)address);
  lua_setfield(L, -2, name);
}

static void write_kept(lua_State *L, const char *name, int key) {
  push_kept(L, key);
  lua_setfield(L, -2, name);
}

// As a set of metatables, if there are any.
static void write_types(lua_State *L, const char *name, unsigned types) {
  if (!types) return;
  lua_newtable(L);
  for (int type = 0; type < TYPE_COUNT; type++) {
    if (!(types >> type & 1)) continue;
    push_kept(L, KEPT_METATABLES + type);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, name);
}

// The metatable of the first type, which is a box's if boxes are among them.
static void write_usual(lua_State *L, const char *name, unsigned types) {
  if (types) write_kept(L, name, KEPT_METATABLES + first_bit(types));
}

static const char *gives_name(Gives gives) {
  switch (gives) {
  case GIVES_OWN: return "own";
  case GIVES_SELF: return "self";
  case GIVES_BOOLEAN: return "boolean";
  case GIVES_NUMBERS:
  case GIVES_BITS: return "numbers"; // LuaJIT has no integers
  case GIVES_HIT: return "hit";
  case GIVES_NUMBER_LIST: return "number_list";
  case GIVES_SHAPE_LIST: return "shape_list";
  }
  UNREACHABLE();
}

static void push_method(lua_State *L, const Method *method, int dimensions) {
  lua_newtable(L);
  write_word(L, "name", method->name);
  write_word(L, "gives", gives_name(method->gives));
  write_address(L, "address", &method->operation);
  write_number(L, "dimensions", (size_t)dimensions);
  write_types(L, "selves", method->selves & types_in(dimensions));
  write_types(L, "others", method->others & types_in(dimensions));
  write_usual(L, "usual_self", method->selves & types_in(dimensions));
  write_usual(L, "usual_other", method->others & types_in(dimensions));
  write_number(L, "numbers", method->numbers[dimensions - 2]);
  write_number(L, "optional", method->optional[dimensions - 2]);
  write_number(L, "results", method->results[dimensions - 2]);
  write_flag(L, "is_flag", method->is_flag);
  write_flag(L, "or_false", method->or_false);
  write_flag(L, "is_of_world", method->selves == WORLDS);
  write_flag(L, "takes_filter", method->takes_filter);
  write_flag(L, "takes_out", method->takes_out);
  write_flag(L, "gives_part", method->gives_part);
}

static void write_methods(lua_State *L) {
  int count = 0;
  lua_newtable(L);
  for (int list = 0; obb_method_list(list); list++) {
    for (const Method *method = obb_method_list(list); method->name; method++) {
      for (int dimensions = 2; dimensions <= 3; dimensions++) {
        if (!method->operation || !(method->selves & types_in(dimensions))) continue;
        push_method(L, method, dimensions);
        lua_rawseti(L, -2, ++count);
      }
    }
  }
  lua_setfield(L, -2, "methods");
}

#define CONSTANT(name)                                                                                       \
  { #name, name }

static void write_constants(lua_State *L) {
  static const struct {
    const char *name;
    int value;
  } constants[] = {
      CONSTANT(LIST_ROOM),         CONSTANT(FILTER_MASK),   CONSTANT(FILTER_IGNORE), CONSTANT(FILTER_SENSORS),
      CONSTANT(FILTER_NO_SENSORS), CONSTANT(ANCHOR_SHAPES), CONSTANT(ANCHOR_LOOPS),  CONSTANT(LOOPS_MEMORY),
      CONSTANT(LOOPS_ITERATOR),    CONSTANT(LOOP_START),    CONSTANT(LOOP_ADVANCE),  CONSTANT(LOOP_REPEAT),
      CONSTANT(HIT_SLOT),          CONSTANT(HIT_RESPONSE),  CONSTANT(HIT_DEPTH),     CONSTANT(HIT_POINT),
      CONSTANT(HIT_NORMAL),        CONSTANT(HIT_NUMBERS),   CONSTANT(HIT_PART),      CONSTANT(HOLDER_VALUE),
      CONSTANT(OPTION_UP),         CONSTANT(OPTION_SLOPE),  CONSTANT(OPTION_STEP),   CONSTANT(OPTION_SNAP),
      CONSTANT(OPTION_MASK),       CONSTANT(RAYS_AT_ONCE)};
  lua_newtable(L);
  for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
    write_number(L, constants[i].name, (size_t)constants[i].value);
  lua_setfield(L, -2, "constants");
}

static void write_response_names(lua_State *L) {
  lua_newtable(L);
  for (int response = RESPONSE_SLIDE; response <= RESPONSE_IGNORE; response++) {
    lua_pushstring(L, obb_response_names[response]);
    lua_rawseti(L, -2, response);
  }
  lua_setfield(L, -2, "responses");
}

// compile(source, name) is `load`, which a game may have taken as the name of a function of its own.
static int compile(lua_State *L) {
  size_t length = 0;
  const char *source = luaL_checklstring(L, 1, &length);
  return luaL_loadbuffer(L, source, length, luaL_checkstring(L, 2)) == 0 ? 1 : lua_error(L);
}

int obb_describe_fast_path(lua_State *L) {
  Library *library = library_of(L);
  if (library->has_fast_path) return 0;
  lua_newtable(L);
  write_word(L, "call_type", "struct {" EXPANDED_TEXT(CALL_FIELDS) "} *");
  write_address(L, "call", &library->call);
  write_constants(L);
  write_response_names(L);
  lua_pushcfunction(L, compile);
  lua_setfield(L, -2, "compile");
  write_types(L, "shapes", SHAPES);
  write_kept(L, "anchors", KEPT_ANCHORS);
  write_kept(L, "holders", KEPT_HOLDERS);
  write_kept(L, "iterator", KEPT_ITERATOR);
  write_kept(L, "records", KEPT_RECORDS);
  write_methods(L);
  library->has_fast_path = true;
  return 1;
}
