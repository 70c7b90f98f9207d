#include "lua/world/options.h"

#include "lua/runtime/tables.h"

#define RIGHT_ANGLE 1.5707963267949 // rounded up

static const char *const NAMES[OPTION_END] = {
    [OPTION_UP] = "up",     [OPTION_SLOPE] = "slope", [OPTION_STEP] = "step",
    [OPTION_SNAP] = "snap", [OPTION_MASK] = "mask",   [OPTION_RESPOND] = "respond"};

// The key is under the top of the stack.
static int find_option(lua_State *L, int argument, unsigned allowed) {
  for (int option = OPTION_UP; option < OPTION_END; option++)
    if (NAMES[option] && allowed >> option & 1 && is_word(L, -2, NAMES[option])) return option;
  obb_argument_error(L, argument, "unknown key: %s", obb_quote_value(L, -2));
}

// Nothing here allocates unless it raises, so no finalizer can overwrite the Call.
int obb_read_options(lua_State *L, const Arguments *arguments, unsigned allowed) {
  Call *call = arguments->call;
  int argument = arguments->last - 1, respond = 0;
  call->options = 0;
  if (lua_isnil(L, argument)) return 0;
  if (!lua_istable(L, argument)) obb_type_error(L, argument, "table");
  lua_pushnil(L); // a place for `respond`
  for (lua_pushnil(L); lua_next(L, argument);) {
    int option = find_option(L, argument, allowed);
    Source source = {L, argument, NAMES[option]};
    call->options |= 1 << option;
    if (option == OPTION_UP) {
      obb_pop_vector(source, call->numbers + option, dimensions_of(arguments->self));
    } else if (option == OPTION_RESPOND) {
      if (!lua_isfunction(L, -1)) obb_source_type_error(source, "function");
      respond = lua_gettop(L) - 2;
      lua_replace(L, respond);
    } else {
      call->numbers[option] = obb_pop_number(source);
    }
  }
  return respond;
}

bool obb_check_options(Call *call, int dimensions) {
  double slope = option_or(call, OPTION_SLOPE, 0);
  if (!(slope >= 0 && slope <= RIGHT_ANGLE))
    return refuse(call, OPTION_SLOPE, "an angle in radians from 0 to pi / 2 expected");
  if (!obb_to_bits(option_or(call, OPTION_MASK, 0), &(uint32_t){0}))
    return refuse(call, OPTION_MASK, NOT_BITS);
  return (!has_option(call, OPTION_UP) || obb_check_direction(call, OPTION_UP, dimensions)) &&
         (!has_option(call, OPTION_STEP) || check_size(call, OPTION_STEP)) &&
         (!has_option(call, OPTION_SNAP) || check_size(call, OPTION_SNAP));
}

void obb_raise_options_refusal(lua_State *L, const Arguments *arguments) {
  int option = arguments->call->culprit;
  if (option < OPTION_UP) obb_raise_refusal(L, arguments);
  obb_source_error((Source){L, arguments->last - 1, NAMES[option < OPTION_SLOPE ? OPTION_UP : option]},
                   arguments->call->fault);
}
