// Adding and removing hooks.
#include "lua/world/hooks.h"
#include "lua/world/methods.h"

#include "lua/runtime/dispatch.h"
#include "lua/runtime/tables.h"
#include "lua/world/storage.h"

enum { EVENT_ARGUMENT = 2, FUNCTION_ARGUMENT, OPTIONS_ARGUMENT };

const char *const obb_event_names[EVENTS] = {"exit", "enter", "stay", "respond", "error"};

static Event check_event(lua_State *L) {
  for (int event = 0; event < EVENTS; event++)
    if (is_word(L, EVENT_ARGUMENT, obb_event_names[event])) return (Event)event;
  obb_argument_error(L, EVENT_ARGUMENT, "'enter', 'stay', 'exit', 'respond' or 'error' expected, got %s",
                     obb_quote_value(L, EVENT_ARGUMENT));
}

static void read_between(lua_State *L, Hook *hook) {
  Source source = obb_push_field(L, OPTIONS_ARGUMENT, "between");
  if (obb_check_list(source, 2, "two masks expected") != 2) obb_source_error(source, "two masks expected");
  for (int i = 0; i < 2; i++) {
    lua_rawgeti(L, -1, i + 1);
    hook->between[i] = obb_pop_bits(source);
  }
  lua_pop(L, 1);
}

// Pushes the owner.
static void read_options(lua_State *L, Hook *hook) {
  if (lua_isnil(L, OPTIONS_ARGUMENT)) {
    lua_pushnil(L);
    return;
  }
  if (!lua_istable(L, OPTIONS_ARGUMENT)) obb_type_error(L, OPTIONS_ARGUMENT, "table");
  obb_check_keys(L, OPTIONS_ARGUMENT, (const char *const[]){"between", "priority", "owner", NULL});
  if (obb_has_field(L, OPTIONS_ARGUMENT, "between")) read_between(L, hook);
  if (obb_has_field(L, OPTIONS_ARGUMENT, "priority")) {
    Source source = obb_push_field(L, OPTIONS_ARGUMENT, "priority");
    hook->priority = obb_pop_number(source);
    if (!isfinite(hook->priority)) obb_source_error(source, "finite number expected");
  }
  Source owner = obb_push_field(L, OPTIONS_ARGUMENT, "owner");
  if (!lua_rawequal(L, -1, -1)) obb_source_error(owner, "must not be NaN");
}

// Pushes an empty list and then the world's, and returns the index of the latter. In that order, because
// making a table may run a finalizer that changes the hooks.
static int push_lists(lua_State *L) {
  lua_newtable(L);
  push_anchored(L, 1, ANCHOR_HOOKS);
  return lua_gettop(L);
}

static void copy_hook(lua_State *L, int list, int from, int to) {
  for (int value = 1; value <= HOOK_VALUES; value++) {
    lua_rawgeti(L, list, from * HOOK_VALUES + value);
    lua_rawseti(L, list - 1, to * HOOK_VALUES + value);
  }
}

static void adopt_list(lua_State *L, int list) {
  lua_getuservalue(L, 1);
  lua_pushvalue(L, list - 1);
  lua_rawseti(L, -2, ANCHOR_HOOKS);
  lua_pop(L, 1);
}

static int on(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  lua_settop(L, OPTIONS_ARGUMENT);
  Event event = check_event(L);
  if (!lua_isfunction(L, FUNCTION_ARGUMENT)) obb_type_error(L, FUNCTION_ARGUMENT, "function");
  Hook *hook = (Hook *)obb_new_object(L, TYPE_HOOK, sizeof *hook);
  *hook = (Hook){hook->object, event, {UINT32_MAX, UINT32_MAX}, 0, false};
  read_options(L, hook);
  int list = push_lists(L), place = 0, values[HOOK_VALUES] = {list - 3, FUNCTION_ARGUMENT, list - 2};
  const Hook *old = NULL;
  for (int i = 0; (old = hook_at(L, list, i)); i++) {
    place += old->priority >= hook->priority;
    copy_hook(L, list, i, i + (old->priority < hook->priority));
  }
  for (int i = 0; i < HOOK_VALUES; i++) {
    lua_pushvalue(L, values[i]);
    lua_rawseti(L, list - 1, place * HOOK_VALUES + i + 1);
  }
  adopt_list(L, list);
  self->hook_counts[event]++;
  lua_pushvalue(L, values[0]);
  return 1;
}

// Whether the second argument is that hook's handle or owner.
static bool is_named(lua_State *L, int list, int position) {
  lua_rawgeti(L, list, position * HOOK_VALUES + HOOK_HANDLE);
  lua_rawgeti(L, list, position * HOOK_VALUES + HOOK_OWNER);
  bool named = lua_rawequal(L, 2, -1) || lua_rawequal(L, 2, -2);
  lua_pop(L, 2);
  return named;
}

static int off(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  if (lua_isnoneornil(L, 2)) obb_type_error(L, 2, "handle or owner");
  int list = push_lists(L), count = 0, kept = 0;
  for (; hook_at(L, list, count); count++)
    if (!is_named(L, list, count)) copy_hook(L, list, count, kept++);
  adopt_list(L, list);
  for (int i = 0; i < count; i++) {
    Hook *hook = hook_at(L, list, i);
    hook->is_removed = is_named(L, list, i);
    self->hook_counts[hook->event] -= hook->is_removed;
  }
  lua_pushinteger(L, count - kept);
  return 1;
}

const Method obb_hook_methods[] = {{"on", NULL, WORLDS, .values = 3, .function = on},
                                   {"off", NULL, WORLDS, .values = 1, .function = off},
                                   {NULL}};
