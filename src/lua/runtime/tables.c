#include "lua/runtime/tables.h"

void obb_source_error(Source source, const char *cause) {
  if (source.item) cause = lua_pushfstring(source.L, "%s: %s", source.item, cause);
  if (source.field) obb_argument_error(source.L, source.argument, "field '%s': %s", source.field, cause);
  obb_argument_error(source.L, source.argument, "%s", cause);
}

void obb_source_type_error(Source source, const char *expected) {
  const char *found = obb_describe_value(source.L, -1);
  obb_source_error(source, lua_pushfstring(source.L, "%s expected, got %s", expected, found));
}

void obb_check_keys(lua_State *L, int argument, const char *const *names) {
  for (lua_pushnil(L); lua_next(L, argument); lua_pop(L, 1)) {
    const char *const *name = names;
    while (*name && !is_word(L, -2, *name)) name++;
    if (!*name) obb_argument_error(L, argument, "unknown key: %s", obb_quote_value(L, -2));
  }
}

Source obb_push_field(lua_State *L, int argument, const char *name) {
  lua_pushstring(L, name);
  lua_rawget(L, argument);
  return (Source){L, argument, name};
}

bool obb_has_field(lua_State *L, int argument, const char *name) {
  obb_push_field(L, argument, name);
  bool is_there = !lua_isnil(L, -1);
  lua_pop(L, 1);
  return is_there;
}

double obb_pop_number(Source source) {
  if (lua_type(source.L, -1) != LUA_TNUMBER) obb_source_type_error(source, "number");
  double number = lua_tonumber(source.L, -1);
  lua_pop(source.L, 1);
  return number;
}

bool obb_pop_boolean(Source source) {
  if (!lua_isboolean(source.L, -1)) obb_source_type_error(source, "boolean");
  bool value = lua_toboolean(source.L, -1);
  lua_pop(source.L, 1);
  return value;
}

uint32_t obb_pop_bits(Source source) {
  uint32_t bits = 0;
  if (!obb_to_bits(obb_pop_number(source), &bits)) obb_source_error(source, NOT_BITS);
  return bits;
}

// Which part of a vector the key at an index names: 0 to 3 by number, 4 to 7 by letter, or else -1.
static int vector_part(lua_State *L, int key) {
  static const char *const letters[] = {"x", "y", "z", "w"};
  bool is_number = lua_type(L, key) == LUA_TNUMBER;
  for (int i = 0; i < 4; i++)
    if (is_number ? lua_tonumber(L, key) == i + 1 : is_word(L, key, letters[i])) return is_number ? i : 4 + i;
  return -1;
}

int obb_pop_vector(Source source, double *numbers, int count) {
  lua_State *L = source.L;
  double parts[4] = {0};
  unsigned seen = 0;
  if (!lua_istable(L, -1)) obb_source_type_error(source, "vector");
  for (lua_pushnil(L); lua_next(L, -2);) {
    int part = vector_part(L, -2);
    if (part < 0)
      obb_source_error(source, lua_pushfstring(L, "unknown key in a vector: %s", obb_quote_value(L, -2)));
    parts[part % 4] = obb_pop_number(source);
    seen |= 1U << part;
  }
  lua_pop(L, 1);
  if (seen % 16 == 0) seen /= 16;
  int found = seen == 3 ? 2 : seen == 7 ? 3 : seen == 15 ? 4 : 0;
  if (count == 0 && found != 2 && found != 3) obb_source_error(source, "vector of 2 or 3 numbers expected");
  if (count != 0 && found != count)
    obb_source_error(source, lua_pushfstring(L, "vector of %d numbers expected", count));
  memcpy(numbers, parts, sizeof(double) * (size_t)found);
  return found;
}

// The length operator is not asked, since a table with holes can make it say anything.
size_t obb_check_list(Source source, size_t limit, const char *too_long) {
  lua_State *L = source.L;
  size_t length = 0;
  double last = 0;
  if (!lua_istable(L, -1)) obb_source_type_error(source, "list");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    double key = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
    if (key < 1 || key != floor(key))
      obb_source_error(source, lua_pushfstring(L, "unknown key in a list: %s", obb_quote_value(L, -2)));
    if (++length > limit) obb_source_error(source, too_long);
    last = larger(last, key);
  }
  if (last != (double)length) obb_source_error(source, "the list has holes");
  return length;
}

void obb_apply(Source source, Operation *operation, Object *object, const double *numbers, int count) {
  Call *call = &library_of(source.L)->call;
  memcpy(call->numbers, numbers, sizeof(double) * (size_t)count);
  call->given = count;
  if (operation(object, NULL, call) == REFUSED) obb_source_error(source, call->fault);
}

void obb_apply_field(lua_State *L, const char *name, Operation *operation, Object *object, int count) {
  double numbers[4];
  Source source = obb_push_field(L, 1, name);
  if (count == 1) {
    numbers[0] = obb_pop_number(source);
  } else {
    obb_pop_vector(source, numbers, count);
  }
  obb_apply(source, operation, object, numbers, count);
}

void obb_push_numbers(lua_State *L, const double *numbers, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, numbers[i] + 0.0);
    lua_rawseti(L, -2, i + 1);
  }
}
