#include "lua/runtime/filter.h"

#include "lua/runtime/tables.h"

// The key and the value are on top of the stack. Pops the value.
static void read_filter_field(lua_State *L, int argument, Call *call) {
  if (is_word(L, -2, "mask")) {
    call->mask = obb_pop_bits((Source){L, argument, "mask"});
    call->filter |= FILTER_MASK;
  } else if (is_word(L, -2, "sensors")) {
    call->filter |= obb_pop_boolean((Source){L, argument, "sensors"}) ? FILTER_SENSORS : FILTER_NO_SENSORS;
  } else if (is_word(L, -2, "ignore")) {
    call->ignored = to_object(L, -1);
    if (!is_one_of(call->ignored, SHAPES)) obb_source_type_error((Source){L, argument, "ignore"}, "shape");
    call->filter |= FILTER_IGNORE;
    lua_pop(L, 1);
  } else {
    obb_argument_error(L, argument, "unknown key: %s", obb_quote_value(L, -2));
  }
}

void obb_read_filter(lua_State *L, int argument, Call *call) {
  int type = lua_type(L, argument);
  call->state = L;
  call->filter_index = argument;
  if (type == LUA_TNUMBER) {
    call->filter = FILTER_MASK;
    call->mask = lua_tonumber(L, argument);
  } else if (type == LUA_TFUNCTION) {
    call->filter = FILTER_FUNCTION;
  } else if (type == LUA_TTABLE) {
    for (lua_pushnil(L); lua_next(L, argument);) read_filter_field(L, argument, call);
  } else if (type > LUA_TNIL) {
    obb_type_error(L, argument, "number, table or function");
  }
}
