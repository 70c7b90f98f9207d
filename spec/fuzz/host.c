// The libFuzzer program. It hands each input to the function that spec/fuzz/$FUZZ_TARGET.lua returns, in a
// Lua state of its own, so that an input which fails does so again alone. Run it from the repository's root.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_obb_core(lua_State *L);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

enum { LINE_COUNTERS = 1 << 14 };

// libFuzzer reads these beside the compiler's own counters.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t line_counters[LINE_COUNTERS];

// Outlives the inputs, with the function of compile.lua at the bottom of its stack.
static lua_State *compiler;

// host.fail(message). Unlike an error, it cannot be swallowed by a hook's or a finalizer's caller.
static int fail(lua_State *L) {
  luaL_traceback(L, L, lua_tostring(L, 1), 1);
  (void)fprintf(stderr, "FAULT: %s\n", lua_tostring(L, -1));
  abort();
}

static void count_line(lua_State *L, lua_Debug *place) {
  lua_getinfo(L, "S", place);
  unsigned hash = (unsigned)place->currentline;
  for (const char *letter = place->short_src; *letter; letter++) hash = hash * 31 + (uint8_t)*letter;
  line_counters[hash % LINE_COUNTERS]++;
}

// host.trace(): from now on, lines of Lua guide the search as branches of C do.
static int trace(lua_State *L) {
  lua_sethook(L, count_line, LUA_MASKLINE, 0);
  return 0;
}

// The __index of package.preload.
static int find_module(lua_State *L) {
  lua_settop(compiler, 1);
  lua_pushvalue(compiler, 1);
  lua_pushstring(compiler, lua_tostring(L, 2));
  lua_call(compiler, 1, 1);
  size_t size = 0;
  const char *bytecode = lua_tolstring(compiler, -1, &size);
  if (bytecode && luaL_loadbuffer(L, bytecode, size, "=bytecode")) return lua_error(L);
  return bytecode != NULL;
}

static void set_function(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, name);
}

static void offer_modules(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "loaded");
  lua_newtable(L);
  set_function(L, "fail", fail);
  set_function(L, "trace", trace);
  lua_setfield(L, -2, "spec.fuzz.host");
  lua_getfield(L, -2, "preload");
  set_function(L, "obb.core", luaopen_obb_core);
  lua_newtable(L);
  set_function(L, "__index", find_module);
  lua_setmetatable(L, -2);
  lua_pop(L, 3);
}

// LuaJIT's own allocator would hide overruns of userdata from the sanitizer.
static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
  (void)context, (void)old_size;
  if (size) return realloc(memory, size);
  free(memory);
  return NULL;
}

static lua_State *new_state(void) {
  lua_State *L = lua_newstate(allocate, NULL);
  if (!L) abort();
  lua_atpanic(L, fail);
  luaL_openlibs(L);
  return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!compiler) {
    compiler = new_state();
    if (luaL_dofile(compiler, "spec/fuzz/support/compile.lua")) lua_error(compiler);
  }
  lua_State *L = new_state();
  offer_modules(L);
  lua_pushcfunction(L, fail);
  lua_getglobal(L, "require");
  lua_pushfstring(L, "spec.fuzz.%s", getenv("FUZZ_TARGET"));
  if (lua_pcall(L, 1, 1, 1)) abort();
  lua_pushlstring(L, (const char *)data, size);
  if (lua_pcall(L, 1, 0, 1)) abort();
  lua_close(L);
  return 0;
}

static uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 32);
}

// Fills the input from `start` to a random end within `room`, and returns its new size.
static size_t random_tail(uint8_t *data, size_t start, size_t room, uint64_t *state) {
  size_t end = start + next_random(state) % (room - start + 1);
  for (size_t i = start; i < end; i++) data[i] = (uint8_t)(next_random(state) >> 24);
  return end;
}

// The next of the inputs that follow from `seed` alone. libFuzzer's own seed cannot repeat a run: the search
// follows coverage, and that varies with addresses and with the order of Lua's tables.
static size_t next_in_series(uint8_t *data, size_t room, const char *seed) {
  static uint64_t state;
  if (!state) state = strtoull(seed, NULL, 10);
  return random_tail(data, 0, room, &state);
}

// libFuzzer's mutations favour zeros and repeats, which choose few kinds of call. So every other one gives
// the input a random tail.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  const char *series = getenv("FUZZ_SEED");
  if (series) return next_in_series(data, room, series);
  if (seed % 2) return LLVMFuzzerMutate(data, size, room);
  uint64_t state = seed;
  return random_tail(data, seed / 2 % (size + 1), room, &state);
}
