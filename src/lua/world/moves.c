// moveBy, testMove and walk.
#include "lua/world/hits.h"
#include "lua/world/methods.h"
#include "lua/world/options.h"
#include "lua/world/scripted_move.h"
#include "mover/move_by.h"
#include "mover/walk.h"

enum { FAST_HITS = LIST_ROOM / HIT_NUMBERS };

#define USUAL_SLOPE 0.8726646259971648 // 50°

static bool check_mover(Object *mover, Call *call) {
  if (is_level(shape_of(mover))) return refuse(call, BLAME_OTHER, "a Mesh or a Grid cannot be a mover");
  return obb_check_move(mover, call);
}

static WalkOptions walk_options(const Call *call, int dimensions) {
  Vector up = has_option(call, OPTION_UP) ? normalize(vector_at(call, OPTION_UP, dimensions))
                                          : (Vector){0, dimensions == 2 ? -1 : 1, 0};
  return (WalkOptions){up, option_or(call, OPTION_SLOPE, USUAL_SLOPE), option_or(call, OPTION_STEP, 0),
                       option_or(call, OPTION_SNAP, -1)};
}

// The mover is placed last, so that it has not moved if memory runs out.
static void conclude(ScriptedMove *scripted, int out, Vector end, bool is_test) {
  Proxy *mover = scripted->move.mover;
  Vector start = proxy_position(mover);
  bool has_result = scripted->move.status != MOVE_NO_ROOM;
  if (scripted->fault == FAULT_NONE && has_result) obb_write_hits(scripted, out);
  if (!is_test && has_result && proxy_is_at(mover, start))
    obb_proxy_move_to(mover, end); // a finalizer's placing wins
  obb_end_scripts(scripted);
}

static int run_move(lua_State *L, bool is_test) {
  Arguments arguments = obb_read_arguments(L);
  int dimensions = dimensions_of(arguments.self), respond = arguments.last - 1;
  if (!check_mover(arguments.other, arguments.call)) obb_raise_refusal(L, &arguments);
  if (!lua_isnil(L, respond) && !lua_isfunction(L, respond)) obb_type_error(L, respond, "function");
  Vector step = vector_at(arguments.call, 0, dimensions);
  ScriptedMove scripted = {.respond = lua_isnil(L, respond) ? 0 : respond, .respond_argument = respond};
  obb_begin_scripts(L, &arguments, &scripted);
  Vector end = obb_move_by(&scripted.move, step);
  conclude(&scripted, arguments.last, end, is_test);
  push_vector(L, end, dimensions);
  lua_pushvalue(L, arguments.last);
  return dimensions + 1;
}

static int move_by(lua_State *L) { return run_move(L, false); }
static int test_move(lua_State *L) { return run_move(L, true); }

static int walk(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  int dimensions = dimensions_of(arguments.self);
  unsigned allowed =
      1U << OPTION_UP | 1U << OPTION_SLOPE | 1U << OPTION_STEP | 1U << OPTION_SNAP | 1U << OPTION_RESPOND;
  ScriptedMove scripted = {.respond = obb_read_options(L, &arguments, allowed),
                           .respond_argument = arguments.last - 1};
  if (!check_mover(arguments.other, arguments.call) || !obb_check_options(arguments.call, dimensions))
    obb_raise_options_refusal(L, &arguments);
  Vector step = vector_at(arguments.call, 0, dimensions);
  WalkOptions options = walk_options(arguments.call, dimensions);
  obb_begin_scripts(L, &arguments, &scripted);
  Ground ground;
  Vector end = obb_walk(&scripted.move, step, &options, &ground);
  conclude(&scripted, arguments.last, end, false);
  push_vector(L, end, dimensions);
  lua_pushvalue(L, arguments.last);
  if (!ground.is_found || !resolve_handle(&scripted.move.world->state, &ground.handle)) {
    lua_pushnil(L);
    return dimensions + 2;
  }
  push_shape(L, 1, ground.handle.slot);
  push_vector(L, ground.normal, dimensions);
  if (ground.part != WHOLE_SHAPE) lua_pushinteger(L, ground.part);
  return 2 * dimensions + 2 + (ground.part != WHOLE_SHAPE);
}

// For the fast path: a move that calls no script and needs no memory. Gives the end, and lists the hits. A
// walk also gives the slot of its ground or -1, the normal, and the part.
SPECIALIZED int plan(Object *self, Object *other, Call *call, bool is_walk) {
  int dimensions = dimensions_of(self);
  Candidate memory[FAST_CANDIDATES * CANDIDATE_BYTES / sizeof(Candidate) + 1];
  Move move = {.world = world_of(self), .mover = proxy_of(other), .storage = &call->storage};
  move_set_memory(&move, memory, FAST_CANDIDATES);
  if (((WorldObject *)self)->hooks[EVENT_RESPOND].count || !check_mover(other, call)) return REFUSED;
  Vector step = vector_at(call, 0, dimensions);
  if (is_walk) {
    if (!obb_check_options(call, dimensions)) return REFUSED;
    WalkOptions options = walk_options(call, dimensions);
    Ground ground;
    double *results = give_vector(call->results, obb_walk(&move, step, &options, &ground), 3);
    results = give_number(results, ground.is_found ? ground.handle.slot : NO_INDEX);
    give_number(give_vector(results, ground.normal, 3), ground.part);
  } else {
    give_vector(call->results, obb_move_by(&move, step), 3);
  }
  call->clock++;
  if (move.status == MOVE_NO_ROOM || move.hit_count > FAST_HITS) return REFUSED;
  for (int i = 0; i < move.hit_count; i++) give_hit(call->list + i * HIT_NUMBERS, move.queue[i]);
  return move.hit_count;
}

static int plan_move(Object *self, Object *other, Call *call) { return plan(self, other, call, false); }
static int plan_walk(Object *self, Object *other, Call *call) { return plan(self, other, call, true); }

const Method obb_move_methods[] = {{"moveBy", plan_move, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                    .values = 1, .takes_out = true, .function = move_by},
                                   {"testMove", plan_move, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                    .values = 1, .takes_out = true, .function = test_move},
                                   {"walk", plan_walk, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                    .values = 1, .takes_out = true, .function = walk},
                                   {NULL}};
