#include "lua/runtime/errors.h"

#include <stdarg.h>
#include <stdio.h>

void obb_raise(lua_State *L) {
  lua_error(L);
  abort(); // never reached, but not every Lua says so
}

static _Noreturn void raise_at_caller(lua_State *L) {
  luaL_where(L, 1);
  lua_insert(L, -2);
  lua_concat(L, 2);
  obb_raise(L);
}

void obb_argument_error(lua_State *L, int argument, const char *format, ...) {
  const Method *method = binding_of(L)->method;
  va_list values;
  va_start(values, format);
  const char *cause = lua_pushvfstring(L, format, values);
  va_end(values);
  if (method->selves && argument == 1) {
    lua_pushfstring(L, "calling '%s' on bad self (%s)", method->name, cause);
  } else {
    lua_pushfstring(L, "bad argument #%d to '%s' (%s)", argument - (method->selves != 0), method->name,
                    cause);
  }
  raise_at_caller(L);
}

void obb_call_error(lua_State *L, const char *cause) {
  lua_pushfstring(L, "bad call to '%s' (%s)", binding_of(L)->method->name, cause);
  raise_at_caller(L);
}

const char *obb_describe_value(lua_State *L, int index) {
  const Object *object = to_object(L, index);
  if (!object) return lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
  if (type_of(object) == TYPE_HOOK) return obb_type_name(TYPE_HOOK);
  return lua_pushfstring(L, "%dD %s", dimensions_of(object), obb_type_name(type_of(object)));
}

const char *obb_quote_value(lua_State *L, int index) {
  if (lua_isboolean(L, index)) return lua_toboolean(L, index) ? "true" : "false";
  if (lua_type(L, index) == LUA_TNUMBER) {
    char text[32];
    snprintf(text, sizeof text, "%.14g", lua_tonumber(L, index));
    return lua_pushfstring(L, "%s", text);
  }
  if (lua_type(L, index) != LUA_TSTRING) return obb_describe_value(L, index);
  return lua_pushfstring(L, "'%s'", lua_tostring(L, index));
}

void obb_type_error(lua_State *L, int argument, const char *expected) {
  obb_argument_error(L, argument, "%s expected, got %s", expected, obb_describe_value(L, argument));
}

int obb_last_argument(lua_State *L) {
  int last = lua_gettop(L);
  while (last > 0 && lua_isnil(L, last)) last--;
  return last;
}

void obb_check_end(lua_State *L, int last) {
  for (int index = last + 1, top = lua_gettop(L); index <= top; index++)
    if (!lua_isnil(L, index)) obb_argument_error(L, index, "too many arguments");
}

int obb_optional_dimensions(lua_State *L, int argument, int usual) {
  if (lua_isnoneornil(L, argument)) return usual;
  double dimensions = check_number(L, argument);
  if (dimensions != 2 && dimensions != 3) obb_argument_error(L, argument, "dimensions must be 2 or 3");
  return (int)dimensions;
}
