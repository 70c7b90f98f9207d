// From the first hook of a call to the last, nothing here raises, so no fault of one can stop another.
#include "lua/world/events.h"

#include "lua/runtime/callbacks.h"
#include "lua/runtime/dispatch.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"
#include "world/touching.h"

enum { FIRING_STACK = 32 };

const char *const obb_response_names[RESPONSE_IGNORE + 1] = {NULL,     "slide", "stop",
                                                             "bounce", "cross", "ignore"};

bool obb_to_response(lua_State *L, Response *response) {
  *response = lua_isnil(L, -1) ? RESPONSE_NONE : RESPONSE_IGNORE;
  if (!lua_toboolean(L, -1)) return true;
  for (*response = RESPONSE_IGNORE; *response != RESPONSE_NONE; (*response)--)
    if (is_word(L, -1, obb_response_names[*response])) return true;
  return false;
}

int obb_raise_wrong_answer(lua_State *L) {
  lua_pushfstring(L, "a 'respond' hook must answer " ANSWERS ", not %s", obb_quote_value(L, 1));
  return lua_error(L);
}

Firing obb_begin_firing(lua_State *L, Object *self) {
  luaL_checkstack(L, FIRING_STACK, NULL);
  lua_pushnil(L);
  return (Firing){L, (WorldObject *)self, lua_gettop(L), false};
}

void obb_end_firing(const Firing *firing) {
  if (!firing->has_failed) return;
  lua_pushvalue(firing->L, firing->failure);
  obb_raise(firing->L);
}

// Takes a hook's owner and its error from the top of the stack, and leaves the owner. The error of an "error"
// hook goes to no other, or there would be no end to it.
static void report(Firing *firing, Event event) {
  lua_State *L = firing->L;
  if (event != EVENT_ERROR && firing->self->hooks[EVENT_ERROR].count) {
    lua_pushvalue(L, -2);
    push_kept(L, KEPT_EVENTS + (int)event);
    obb_fire(firing, EVENT_ERROR, NULL, 3);
    lua_pop(L, 3);
  } else if (firing->has_failed) {
    lua_pop(L, 1);
  } else {
    lua_replace(L, firing->failure);
    firing->has_failed = true;
  }
}

// Calls the hook with the `count` arguments below the list of values. If it fails, pushes the error and
// returns false. `answer` is NULL unless the event takes one.
static bool call_hook(lua_State *L, int values, const Hook *hook, int count, bool is_swapped,
                      Response *answer) {
  push_hook_value(L, values, hook, HOOK_FUNCTION);
  for (int i = 0; i < count; i++) lua_pushvalue(L, values - count + (is_swapped ? 1 - i : i));
  if (!obb_call_back(L, count)) return false;
  if (!answer || obb_to_response(L, answer)) {
    lua_pop(L, 1);
    return true;
  }
  push_kept(L, KEPT_WRONG_ANSWER);
  lua_insert(L, -2);
  return lua_pcall(L, 1, 0, 0) == 0;
}

static bool is_between(const Hook *hook, uint32_t first, uint32_t second) {
  return (hook->between[0] & first) && (hook->between[1] & second);
}

Response obb_fire(Firing *firing, Event event, const uint32_t layers[2], int count) {
  lua_State *L = firing->L;
  WorldObject *self = firing->self;
  push_anchored(L, 1, ANCHOR_HOOKS);
  int values = lua_gettop(L);
  Response answer = RESPONSE_NONE;
  uint64_t last_serial = self->last_hook_serial; // a hook that is added meanwhile waits for the next event
  if (self->hooks[event].is_unsorted) obb_sort_hooks(&self->hooks[event]);
  self->firing_depth++;
  for (const Hook *hook = self->hooks[event].first; hook && answer == RESPONSE_NONE; hook = hook->next) {
    if (hook->is_removed || hook->serial > last_serial) continue;
    bool is_swapped = layers && !is_between(hook, layers[0], layers[1]);
    if (is_swapped && (event == EVENT_RESPOND || !is_between(hook, layers[1], layers[0]))) continue;
    if (hook->has_owner) { // now, since the hook may remove itself and then fail
      push_hook_value(L, values, hook, HOOK_OWNER);
    } else {
      lua_pushnil(L);
    }
    if (!call_hook(L, values, hook, count, is_swapped, event == EVENT_RESPOND ? &answer : NULL))
      report(firing, event);
    lua_pop(L, 1);
  }
  self->firing_depth--;
  obb_sweep_hooks(L, self, values);
  lua_pop(L, 1);
  return answer;
}

_Static_assert((int)PHASE_EXIT == EVENT_EXIT && (int)PHASE_ENTER == EVENT_ENTER &&
                   (int)PHASE_STAY == EVENT_STAY,
               "a phase is its event");

static void fire_phase(Firing *firing, Phase phase) {
  lua_State *L = firing->L;
  World *world = firing->self->world;
  if (phase == PHASE_STAY && !firing->self->hooks[phase].count) return;
  for (int i = 0; i < world->state.touching_count; i++) {
    TouchingPair *pair = &touching_pairs(&world->state)[i];
    if (pair->phase != phase || !obb_touching_is_due(&world->state, pair) ||
        !firing->self->hooks[phase].count)
      continue;
    push_shape(L, 1, pair->slots.a);
    push_shape(L, 1, pair->slots.b);
    obb_fire(firing, (Event)phase, (const uint32_t[]){pair->layers[0], pair->layers[1]}, 2);
    lua_pop(L, 2);
  }
}

static int update(lua_State *L) {
  Firing firing = obb_begin_firing(L, obb_read_arguments(L).self);
  World *world = firing.self->world;
  if (firing.self->is_updating) obb_call_error(L, "the World is being updated already");
  obb_check_depth(L);
  while (!obb_touching_begin(world)) obb_grow_buffers(L, world);
  firing.self->is_updating = true;
  for (int phase = PHASE_EXIT; phase <= PHASE_STAY; phase++) fire_phase(&firing, (Phase)phase);
  firing.self->is_updating = false;
  obb_touching_end(&world->state, obb_forget_shape, L);
  obb_tidy_slots(L, world);
  obb_end_firing(&firing);
  lua_pushvalue(L, 1);
  return 1;
}

const Method obb_event_methods[] = {{"update", NULL, WORLDS, .function = update}, {NULL}};
