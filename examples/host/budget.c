#include "budget.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>

// Stands before every block, so that whoever paid for it is repaid when it is freed.
typedef union Receipt {
  Account *payer;
  max_align_t alignment;
} Receipt;

// Whoever makes a block grow pays for all of it.
static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
  Meter *meter = context;
  Receipt *receipt = block ? (Receipt *)block - 1 : NULL;
  Account *old_payer = block ? receipt->payer : NULL;
  if (!block) old_size = 0;
  if (new_size == 0) {
    if (old_payer) old_payer->bytes -= old_size;
    free(receipt);
    return NULL;
  }

  bool grows = new_size > old_size;
  Account *payer = grows ? meter->running : old_payer;
  if (grows && payer && new_size - (payer == old_payer ? old_size : 0) > BYTES_A_MOD - payer->bytes)
    return NULL;
  receipt = realloc(receipt, sizeof *receipt + new_size);
  if (!receipt) return NULL;
  if (old_payer) old_payer->bytes -= old_size;
  if (payer) payer->bytes += new_size;
  receipt->payer = payer;
  return receipt + 1;
}

static Meter *meter_of(lua_State *L) {
  void *meter = NULL;
  lua_getallocf(L, &meter);
  return meter;
}

// Runs before each of a mod's instructions and calls, those that C makes too. Past a budget it raises every
// time, so a mod that catches the error fails again at its next step.
static void on_step(lua_State *L, lua_Debug *step) {
  Meter *meter = meter_of(L);
  Account *account = meter->running;
  if (++account->instructions > INSTRUCTIONS_A_FRAME) account->overrun = "instruction";
  bool may_be_slow = step->event != LUA_HOOKCOUNT || account->instructions % 256 == 0;
  if (may_be_slow && account->ticks + (clock() - meter->started) > TICKS_A_FRAME) account->overrun = "time";
  if (account->overrun) luaL_error(L, "over budget");
}

static int open_account(lua_State *L) {
  Meter *meter = meter_of(L);
  if (meter->count == MAX_MODS) return luaL_error(L, "too many mods");
  lua_pushlightuserdata(L, &meter->accounts[meter->count++]);
  return 1;
}

// As luaL_error, without the place of the game's own call.
static int fail(lua_State *L, const char *format, const char *detail) {
  lua_pushfstring(L, format, detail);
  return lua_error(L);
}

// Calls a function on an account. Its errors come out as strings, which can be shown without running any more
// of the mod's code.
static int run(lua_State *L) {
  Meter *meter = meter_of(L);
  Account *account = lua_touserdata(L, 1);
  if (meter->running) return luaL_error(L, "a mod is running already");

  meter->running = account;
  meter->started = clock();
  lua_sethook(L, on_step, LUA_MASKCOUNT | LUA_MASKCALL, 1);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
  lua_sethook(L, NULL, 0, 0);
  account->ticks += clock() - meter->started;
  meter->running = NULL;

  if (account->overrun) return fail(L, "over its %s budget", account->overrun);
  if (status == LUA_ERRMEM) return fail(L, "over its %s budget", "memory");
  if (status == LUA_OK) return lua_gettop(L) - 1;
  if (lua_type(L, -1) == LUA_TSTRING) return lua_error(L);
  return fail(L, "raised a %s value", luaL_typename(L, -1));
}

// Bills the running mod for a service that takes few instructions but is not cheap.
static int charge(lua_State *L) {
  Account *account = meter_of(L)->running;
  if (account) account->instructions += (long)luaL_checkinteger(L, 1);
  return 0;
}

lua_State *new_metered_state(Meter *meter) { return lua_newstate(allocate, meter); }

void push_budget(lua_State *L) {
  static const luaL_Reg functions[] = {{"open_account", open_account}, {"run", run}, {"charge", charge}, {0}};
  luaL_newlib(L, functions);
}

void start_frame(lua_State *L) {
  Meter *meter = meter_of(L);
  bool is_tight = false;
  for (Account *account = meter->accounts; account < meter->accounts + meter->count; account++) {
    account->instructions = 0;
    account->ticks = 0;
    if (account->bytes > BYTES_A_MOD / 2) is_tight = true;
  }
  // Garbage counts against a mod, and the collector paces itself by the whole state.
  if (is_tight) lua_gc(L, LUA_GCCOLLECT);
}
