#include "lua/runtime/dispatch.h"

#include "lua/runtime/anchor.h"
#include "lua/runtime/filter.h"
#include "world/query.h"

static const char *name_of_set(unsigned types) {
  types |= types >> IN_3D | types << IN_3D;
  if (types & WORLDS) return types & SHAPES ? "shape, Ray or World" : "World";
  if (types & RAYS) return types & SHAPES ? "shape or Ray" : "Ray";
  if (types == GRIDS) return "Grid";
  if (types & MESHES && !(types & BOXES)) return "Mesh";
  if (types & BALLS) return types & BOXES ? "shape" : "Circle, Sphere or Capsule";
  if (types & BOXES) return types & POLYGONS ? "OBB or Polygon" : "OBB";
  return types & HULLS ? "Hull" : "Capsule";
}

// Every call of Lua's API has a measurable cost. So reading an object leaves its metatable on the
// stack, above the `top` of the arguments, and the stack is cut back only when something needs it to be.

static _Noreturn void refuse_object(lua_State *L, int top, int argument, unsigned types) {
  lua_settop(L, top);
  const char *found = obb_describe_value(L, argument);
  const char *dimensions = !(types & ALL_3D) ? "2D " : !(types & ALL_2D) ? "3D " : "";
  obb_argument_error(L, argument, "%s%s expected, got %s", dimensions, name_of_set(types), found);
}

static inline Object *check_object(lua_State *L, int top, int argument, unsigned types,
                                   const Library *library) {
  Object *object = lua_touserdata(L, argument);
  if (!object || !lua_getmetatable(L, argument) || !is_own_metatable(L, -1, library) ||
      !is_one_of(object, types))
    refuse_object(L, top, argument, types);
  return object;
}

static inline void check_type(lua_State *L, int top, int argument, int type) {
  if (lua_type(L, argument) == type) return;
  lua_settop(L, top);
  obb_type_error(L, argument, lua_typename(L, type));
}

static inline bool is_absent(lua_State *L, int top, int argument) {
  return argument > top || lua_isnil(L, argument);
}

// Makes the table if it was not given, and returns the new top.
static int make_out(lua_State *L, int top, int out, Gives gives) {
  if (!is_absent(L, top, out)) return top;
  lua_settop(L, top);
  if (top < out) lua_settop(L, top = out);
  lua_createtable(L, gives == GIVES_NUMBER_LIST ? 8 : 0, 0);
  lua_replace(L, out);
  return top;
}

static inline void read_numbers(lua_State *L, int top, const Method *method, int first, int in_3d,
                                Call *call) {
  int given = method->numbers[in_3d];
  if (method->is_flag) {
    check_type(L, top, first, LUA_TBOOLEAN);
    call->numbers[0] = lua_toboolean(L, first);
    return;
  }
  if (method->or_false && first <= top && lua_isboolean(L, first) && !lua_toboolean(L, first)) {
    lua_settop(L, top);
    obb_check_end(L, first);
    given = 0;
  }
  for (int optional = method->optional[in_3d]; optional > 0 && is_absent(L, top, first + given - 1);
       optional--)
    given--;
  for (int i = 0; i < given; i++) {
    check_type(L, top, first + i, LUA_TNUMBER);
    call->numbers[i] = lua_tonumber(L, first + i);
  }
  call->given = given;
}

SPECIALIZED Arguments read_arguments(lua_State *L, const Binding *binding, bool must_tidy) {
  const Method *method = binding->method;
  int top = lua_gettop(L);
  Arguments read = {check_object(L, top, 1, method->selves, binding->library), NULL, &binding->library->call,
                    method->others ? 3 : 2, 0};
  int dimensions = dimensions_of(read.self), filter = read.first_number + method->numbers[dimensions - 2];
  read.last = filter - 1 + method->values + method->takes_filter + method->takes_out;
  if (method->takes_out) top = make_out(L, top, read.last, method->gives);
  if (method->selves == WORLDS) check_world_is_alive(L, read.self);
  if (method->others) {
    unsigned others = method->others & (method->any_dimensions ? ~0U : types_in(dimensions));
    read.other = check_object(L, top, 2, others, binding->library);
  }
  read_numbers(L, top, method, read.first_number, dimensions - 2, read.call);
  if (must_tidy || top > read.last) lua_settop(L, top);
  if (method->takes_filter) {
    read.call->filter = 0;
    read.call->clock++;
    if (filter <= top) obb_read_filter(L, filter, read.call);
  }
  if (method->takes_out) check_type(L, top, read.last, LUA_TTABLE);
  if (top > read.last) obb_check_end(L, read.last);
  return read;
}

Arguments obb_read_arguments(lua_State *L) { return read_arguments(L, binding_of(L), true); }

void obb_raise_refusal(lua_State *L, const Arguments *arguments) {
  const Call *call = arguments->call;
  int argument = call->culprit == BLAME_FILTER ? call->filter_index : arguments->first_number + call->culprit;
  obb_argument_error(L, argument, "%s", call->fault);
}

static inline void trim(lua_State *L, int list, int length) {
  for (int i = length + 1;; i++) {
    lua_rawgeti(L, list, i);
    bool is_past_end = lua_isnil(L, -1);
    lua_pop(L, 1);
    if (is_past_end) return;
    lua_pushnil(L);
    lua_rawseti(L, list, i);
  }
}

int obb_end_list(lua_State *L, int list, int length) {
  trim(L, list, length);
  lua_pushvalue(L, list);
  return 1;
}

// Setting a table's fields runs no finalizer, so the results stay as they are meanwhile.
static inline int push_list(lua_State *L, const Arguments *arguments, Gives gives, int length) {
  if (gives == GIVES_SHAPE_LIST) push_shapes_table(L, 1);
  for (int i = 0; i < length; i++) {
    if (gives == GIVES_SHAPE_LIST) {
      lua_rawgeti(L, -1, world_results(world_of(arguments->self))[i].slot + 1);
    } else {
      lua_pushnumber(L, arguments->call->list[i]);
    }
    lua_rawseti(L, arguments->last, i + 1);
  }
  return obb_end_list(L, arguments->last, length);
}

int obb_push_call_list(lua_State *L, const Arguments *arguments, int length) {
  return push_list(L, arguments, GIVES_NUMBER_LIST, length);
}

static inline int push_results(lua_State *L, Gives gives, const double *results, int count) {
  if (gives == GIVES_HIT) push_tables_and_shape(L, 1, (int)results[0]);
  for (int i = gives == GIVES_HIT; i < count; i++) {
    if (gives == GIVES_BITS) {
      push_bits(L, results[i]);
    } else {
      lua_pushnumber(L, results[i]);
    }
  }
  return count;
}

int obb_dispatch(lua_State *L) {
  const Binding *binding = binding_of(L);
  const Method *method = binding->method;
  Arguments arguments = read_arguments(L, binding, false);
  int outcome = method->operation(arguments.self, arguments.other, arguments.call);
  if (outcome == REFUSED) obb_raise_refusal(L, &arguments);
  if (method->takes_out) return push_list(L, &arguments, method->gives, outcome);
  if (method->gives == GIVES_SELF) {
    lua_pushvalue(L, 1);
  } else if (method->gives == GIVES_BOOLEAN) {
    lua_pushboolean(L, outcome);
  } else if (outcome == MISS) {
    lua_pushnil(L);
  } else {
    const double *results = arguments.call->results;
    int count = push_results(L, method->gives, results, method->results[dimensions_of(arguments.self) - 2]);
    if (outcome == DONE_WITH_PART) push_bits(L, results[count++]);
    return count;
  }
  return 1;
}
