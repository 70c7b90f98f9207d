// Errors for misuse. Each is raised at the caller's line, and names the function, the argument and the cause.
#ifndef OBB_LUA_RUNTIME_ERRORS_H
#define OBB_LUA_RUNTIME_ERRORS_H

#include "lua/runtime/library.h"

// The argument is given by its index on the stack. Formats are those of lua_pushfstring.
INTERNAL _Noreturn void obb_argument_error(lua_State *L, int argument, const char *format, ...);
INTERNAL _Noreturn void obb_type_error(lua_State *L, int argument, const char *expected);

// For a call that is wrong as a whole.
INTERNAL _Noreturn void obb_call_error(lua_State *L, const char *cause);

// Raises the value on top of the stack.
INTERNAL _Noreturn void obb_raise(lua_State *L);

// Such as "string" or "3D OBB". May push it.
INTERNAL const char *obb_describe_value(lua_State *L, int index);

// The value itself if it is a boolean, a number or a string, which is quoted; else as above.
INTERNAL const char *obb_quote_value(lua_State *L, int index);

// Raises unless every argument after `last` is nil.
INTERNAL void obb_check_end(lua_State *L, int last);

// The index of the last argument that is not nil.
INTERNAL int obb_last_argument(lua_State *L);

// 2 or 3, or `usual` if the argument is nil.
INTERNAL int obb_optional_dimensions(lua_State *L, int argument, int usual);

static inline double check_number(lua_State *L, int argument) {
  if (lua_type(L, argument) != LUA_TNUMBER) obb_type_error(L, argument, "number");
  return lua_tonumber(L, argument);
}

#endif
