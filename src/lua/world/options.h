// The options of `walk` and `shove`. They become numbers of the Call, after the step, where the fast path
// also puts them.
#ifndef OBB_LUA_WORLD_OPTIONS_H
#define OBB_LUA_WORLD_OPTIONS_H

#include "lua/runtime/dispatch.h"

// The place of each among the numbers. Bit `1 << place` of the Call's `options` says that it was given.
typedef enum Option {
  OPTION_UP = 3, // takes three
  OPTION_SLOPE = OPTION_UP + 3,
  OPTION_STEP,
  OPTION_SNAP,
  OPTION_MASK,
  OPTION_RESPOND, // no number
  OPTION_END
} Option;

_Static_assert(OPTION_RESPOND * sizeof(double) <= sizeof((Call *)0)->numbers, "a Call holds the options");

static inline bool has_option(const Call *call, Option option) { return call->options >> option & 1; }

static inline double option_or(const Call *call, Option option, double usual) {
  return has_option(call, option) ? call->numbers[option] : usual;
}

// Reads the table, or nil, that comes before `out`, with the options whose bits are `allowed`. Returns the
// index on the stack of `respond`, or 0.
INTERNAL int obb_read_options(lua_State *L, const Arguments *arguments, unsigned allowed);

INTERNAL bool obb_check_options(Call *call, int dimensions);

// Raises what was refused: an option, or any other argument.
INTERNAL _Noreturn void obb_raise_options_refusal(lua_State *L, const Arguments *arguments);

#endif
