// What lua/obb/fast.lua needs to call the operations itself.
#include "lua/module/module.h"
#include "lua/runtime/tables.h"
#include "world/collisions.h"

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

static void push_method(lua_State *L, const Method *method, int dimensions) {
  static const char *const gives[] = {"own",     "self", "boolean",     "numbers",
                                      "numbers", "hit",  "number_list", "shape_list"};
  lua_newtable(L);
  write_word(L, "name", method->name);
  write_word(L, "gives", gives[method->gives]);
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
  write_flag(L, "is_of_world", method->selves == WORLDS);
  write_flag(L, "takes_filter", method->takes_filter);
  write_flag(L, "takes_out", method->takes_out);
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

int obb_describe_fast_path(lua_State *L) {
  Library *library = library_of(L);
  if (library->has_fast_path) return 0;
  lua_newtable(L);
  write_word(L, "call_type", "struct {" EXPANDED_TEXT(CALL_FIELDS) "} *");
  write_address(L, "call", &library->call);
  write_number(L, "list_room", LIST_ROOM);
  write_number(L, "cursor_bytes", sizeof(Cursor));
  write_types(L, "shapes", SHAPES);
  write_kept(L, "anchors", KEPT_ANCHORS);
  write_kept(L, "holders", KEPT_HOLDERS);
  write_kept(L, "records", KEPT_RECORDS);
  write_methods(L);
  library->has_fast_path = true;
  return 1;
}
