#include "lua/world/hooks.h"

#include "lua/runtime/dispatch.h"
#include "lua/runtime/tables.h"
#include "lua/world/methods.h"

enum { EVENT_ARGUMENT = 2, FUNCTION_ARGUMENT, OPTIONS_ARGUMENT };
enum { MAX_HOOKS = 1 << 24 }; // so that their keys fit in an int

const char *const obb_event_names[EVENTS] = {"exit", "enter", "stay", "respond", "error"};

static Event check_event(lua_State *L) {
  for (int event = 0; event < EVENTS; event++)
    if (is_word(L, EVENT_ARGUMENT, obb_event_names[event])) return (Event)event;
  obb_argument_error(L, EVENT_ARGUMENT, "'enter', 'stay', 'exit', 'respond' or 'error' expected, got %s",
                     obb_quote_value(L, EVENT_ARGUMENT));
}

static void read_between(const Record *options, Hook *hook) {
  lua_State *L = options->source.L;
  Source source = obb_push_field(options, "between");
  check_tuple(source, 2, "two masks expected");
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
  const Record record = argument_record(L, OPTIONS_ARGUMENT), *options = &record;
  obb_check_keys(options, KEYS("between", "priority", "owner"));
  if (obb_has_field(options, "between")) read_between(options, hook);
  if (obb_has_field(options, "priority")) {
    Source source = obb_push_field(options, "priority");
    hook->priority = obb_pop_number(source);
    if (!isfinite(hook->priority)) obb_source_error(source, "finite number expected");
  }
  Source owner = obb_push_field(options, "owner");
  if (!lua_rawequal(L, -1, -1)) obb_source_error(owner, "must not be NaN");
}

// Pops a value into the list of values.
static void set_hook_value(lua_State *L, int values, int index, HookValue value) {
  lua_rawseti(L, values, hook_key(index, value));
}

// The newest hook of the owner at an index, or NULL.
static Hook *newest_of_owner(lua_State *L, int owner) {
  push_anchored(L, 1, ANCHOR_OWNERS);
  lua_pushvalue(L, owner);
  lua_rawget(L, -2);
  Hook *hook = lua_touserdata(L, -1);
  lua_pop(L, 2);
  return hook;
}

// Pops a handle or nil into the owner's entry.
static void set_newest_of_owner(lua_State *L, int owner) {
  push_anchored(L, 1, ANCHOR_OWNERS);
  lua_pushvalue(L, owner);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 2);
}

static void append(HookList *list, Hook *hook) {
  list->is_unsorted |= list->last && list->last->priority < hook->priority;
  *(list->last ? &list->last->next : &list->first) = hook;
  list->last = hook;
  hook->next = NULL;
}

// Storing into a table may run out of memory, but runs no finalizer. So the stores come after all else that
// allocates, and the hook is linked only when they have succeeded.
static int on(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  lua_settop(L, OPTIONS_ARGUMENT);
  Event event = check_event(L);
  if (!lua_isfunction(L, FUNCTION_ARGUMENT)) obb_type_error(L, FUNCTION_ARGUMENT, "function");
  Hook *hook = (Hook *)obb_new_object(L, TYPE_HOOK, sizeof *hook);
  *hook = (Hook){hook->object, event, {UINT32_MAX, UINT32_MAX}};
  read_options(L, hook);
  push_anchored(L, 1, ANCHOR_HOOKS);
  int values = lua_gettop(L), owner = values - 1, handle = values - 2;
  if (self->stored_hook_count == MAX_HOOKS) obb_call_error(L, "the World has too many hooks");
  hook->index = self->stored_hook_count;
  hook->has_owner = !lua_isnil(L, owner);
  lua_pushvalue(L, handle);
  set_hook_value(L, values, hook->index, HOOK_HANDLE);
  lua_pushvalue(L, FUNCTION_ARGUMENT);
  set_hook_value(L, values, hook->index, HOOK_FUNCTION);
  if (hook->has_owner) {
    lua_pushvalue(L, owner);
  } else {
    lua_pushboolean(L, false);
  }
  set_hook_value(L, values, hook->index, HOOK_OWNER);
  if (hook->has_owner) {
    Hook *older = newest_of_owner(L, owner);
    lua_pushvalue(L, handle);
    set_newest_of_owner(L, owner);
    hook->older = older;
    if (older) older->newer = hook;
  }
  hook->serial = ++self->last_hook_serial;
  self->stored_hook_count++;
  self->hooks[event].count++;
  append(&self->hooks[event], hook);
  lua_pushvalue(L, handle);
  return 1;
}

static void unlink_from_owner(lua_State *L, int values, const Hook *hook) {
  if (hook->older) hook->older->newer = hook->newer;
  if (hook->newer) {
    hook->newer->older = hook->older;
    return;
  }
  push_hook_value(L, values, hook, HOOK_OWNER);
  if (hook->older) {
    push_hook_value(L, values, hook->older, HOOK_HANDLE);
  } else {
    lua_pushnil(L);
  }
  set_newest_of_owner(L, lua_gettop(L) - 1);
  lua_pop(L, 1);
}

static void remove_hook(lua_State *L, WorldObject *self, int values, Hook *hook) {
  ASSERT(!hook->is_removed);
  if (hook->has_owner) unlink_from_owner(L, values, hook);
  for (HookValue value = HOOK_FUNCTION; value <= HOOK_OWNER; value++) {
    lua_pushboolean(L, false);
    set_hook_value(L, values, hook->index, value);
  }
  hook->is_removed = true;
  self->hooks[hook->event].count--;
  self->hooks[hook->event].removed_count++;
}

// The hook whose handle is at an index, if it is this world's and has not been removed; or NULL.
static Hook *to_own_hook(lua_State *L, int index, const WorldObject *self, int values) {
  Object *object = to_object(L, index);
  Hook *hook = object && type_of(object) == TYPE_HOOK ? (Hook *)object : NULL;
  if (!hook || hook->is_removed || hook->index >= self->stored_hook_count) return NULL;
  push_hook_value(L, values, hook, HOOK_HANDLE);
  bool is_own = lua_touserdata(L, -1) == hook;
  lua_pop(L, 1);
  return is_own ? hook : NULL;
}

// One hook's handle may be the owner of others.
static int off(lua_State *L) {
  WorldObject *self = (WorldObject *)obb_read_arguments(L).self;
  if (lua_isnoneornil(L, 2)) obb_type_error(L, 2, "handle or owner");
  push_anchored(L, 1, ANCHOR_HOOKS);
  int values = lua_gettop(L), count = 0;
  for (Hook *hook = NULL; (hook = to_own_hook(L, 2, self, values)) || (hook = newest_of_owner(L, 2)); count++)
    remove_hook(L, self, values, hook);
  obb_sweep_hooks(L, self, values);
  lua_pushinteger(L, count);
  return 1;
}

// Fills the hook's place in the list of values with the last hook's values.
static void drop_values(lua_State *L, WorldObject *self, int values, const Hook *hook) {
  int index = hook->index, last = --self->stored_hook_count;
  lua_rawgeti(L, values, hook_key(last, HOOK_HANDLE));
  ((Hook *)lua_touserdata(L, -1))->index = index;
  lua_pop(L, 1);
  for (HookValue value = HOOK_HANDLE; value <= HOOK_OWNER; value++) {
    lua_rawgeti(L, values, hook_key(last, value));
    set_hook_value(L, values, index, value);
    lua_pushnil(L);
    set_hook_value(L, values, last, value);
  }
}

void obb_sweep_hooks(lua_State *L, WorldObject *self, int values) {
  for (HookList *list = self->hooks; list < self->hooks + EVENTS && self->firing_depth == 0; list++) {
    if (list->removed_count <= list->count) continue;
    Hook *next = list->first;
    *list = (HookList){.count = list->count};
    for (Hook *hook = next; hook; hook = next) {
      next = hook->next;
      if (hook->is_removed) {
        drop_values(L, self, values, hook);
      } else {
        append(list, hook);
      }
    }
  }
}

// A stable merge sort of the `count` hooks at `*rest`, which it advances past them.
static Hook *sort_run(Hook **rest, int count) {
  Hook *first = *rest, **end = &first;
  if (count == 1) {
    *rest = first->next;
    first->next = NULL;
    return first;
  }
  Hook *runs[2];
  runs[0] = sort_run(rest, count / 2);
  runs[1] = sort_run(rest, count - count / 2);
  while (runs[0] && runs[1]) {
    Hook **winner = &runs[runs[1]->priority > runs[0]->priority];
    *end = *winner;
    end = &(*winner)->next;
    *winner = *end;
  }
  *end = runs[0] ? runs[0] : runs[1];
  return first;
}

void obb_sort_hooks(HookList *list) {
  Hook *rest = list->first;
  list->first = sort_run(&rest, list->count + list->removed_count);
  ASSERT(!rest);
  while (list->last->next) list->last = list->last->next;
  list->is_unsorted = false;
}

const Method obb_hook_methods[] = {{"on", NULL, WORLDS, .values = 3, .function = on},
                                   {"off", NULL, WORLDS, .values = 1, .function = off},
                                   {NULL}};
