// Meters the memory, instructions and time that each mod uses in one Lua state.
#ifndef BUDGET_H
#define BUDGET_H

#include <lua.h>
#include <stddef.h>
#include <time.h>

enum {
  MAX_MODS = 64,
  BYTES_A_MOD = 1 << 20,
  INSTRUCTIONS_A_FRAME = 200000,
  TICKS_A_FRAME = CLOCKS_PER_SEC / 2, // a backstop: one instruction may copy a megabyte, or call C
};

typedef struct Account {
  size_t bytes;
  long instructions;
  clock_t ticks;
  const char *overrun; // the budget that it has passed, if any
} Account;

// Starts as zeros, and outlives its state.
typedef struct Meter {
  Account accounts[MAX_MODS];
  int count;
  Account *running; // NULL while the game itself runs
  clock_t started;
} Meter;

lua_State *new_metered_state(Meter *meter);

// Pushes a table of the functions open_account(), run(account, fn, ...) and charge(instructions).
void push_budget(lua_State *L);

// Renews every mod's instructions and time.
void start_frame(lua_State *L);

#endif
