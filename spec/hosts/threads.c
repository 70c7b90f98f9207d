// Two threads play the same games at once, each in states of its own. The check runs it under Helgrind.
#include "host.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 2, ROUNDS = 10 };
enum { STACK_BYTES = 256 * 1024 }; // what docs/hosts.md asks for

static const char PLAY[] = "local new_scenario, host = ...\n"
                           "local log = {type(host.open().tiled.shapes)}\n"
                           "for dimensions = 2, 3 do\n"
                           "  local scenario = new_scenario(dimensions, host)\n"
                           "  local game = scenario.new_game()\n"
                           "  for _, step in ipairs(scenario.steps) do\n"
                           "    log[#log + 1] = scenario.show(game, step.run(game))\n"
                           "    if step.name == 'update' then scenario.check(game) end\n"
                           "  end\n"
                           "end\n"
                           "return table.concat(log)";

// Returns the last state, with every answer of its games as one string on the stack.
static void *play(void *unused) {
  (void)unused;
  lua_State *L = NULL;
  for (int round = 0; round < ROUNDS; round++) {
    if (L) lua_close(L);
    L = luaL_newstate();
    luaL_openlibs(L);
    succeed(L, luaL_loadstring(L, PLAY));
    push_script(L, "scenario");
    push_host(L);
    succeed(L, lua_pcall(L, 2, 1, 0));
  }
  return L;
}

int main(void) {
  pthread_t threads[THREADS];
  void *states[THREADS];
  pthread_attr_t small; // with a guard so wide that no frame can step over it
  if (pthread_attr_init(&small) || pthread_attr_setstacksize(&small, STACK_BYTES) ||
      pthread_attr_setguardsize(&small, STACK_BYTES))
    return EXIT_FAILURE;
  for (int i = 0; i < THREADS; i++) {
    if (pthread_create(&threads[i], &small, play, NULL) != 0) return EXIT_FAILURE;
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], &states[i]);
  bool agree = strcmp(lua_tostring(states[0], -1), lua_tostring(states[1], -1)) == 0;
  printf("two threads %s on %zu bytes of answers\n", agree ? "agree" : "DISAGREE",
         strlen(lua_tostring(states[0], -1)));
  for (int i = 0; i < THREADS; i++) lua_close(states[i]);
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
