// moveBy and testMove.
#include "lua/runtime/callbacks.h"
#include "lua/runtime/dispatch.h"
#include "lua/world/events.h"
#include "lua/world/hits.h"
#include "lua/world/methods.h"
#include "lua/world/storage.h"
#include "mover/move_by.h"

enum {
  MOVER_ARGUMENT = 2,
  USUAL_CANDIDATES = 48,
  FAST_CANDIDATES = 256, // on the C stack; enough to search among voxels of the mover's size
  FAST_HITS = LIST_ROOM / HIT_NUMBERS
};

typedef enum Fault { FAULT_NONE, FAULT_RAISED, FAULT_WRONG_ANSWER } Fault;

// A move that may call scripts. Its scratch holds the move's memory, and by ask_number each shape that was
// asked about, since a script may remove it from the world.
typedef struct ScriptedMove {
  Move move; // first, so that the callbacks can cast it back
  Firing firing;
  int respond, scratch; // indexes on the stack
  Fault fault;          // of the caller's function, whose value is then on top of the stack
} ScriptedMove;

static void grow(Move *move, int room) {
  ScriptedMove *scripted = (ScriptedMove *)move;
  lua_State *L = scripted->firing.L;
  void *memory = obb_scratch_memory(L, scripted->scratch, CANDIDATE_BYTES, &room);
  // The keys for shapes are made now, because `ask` must not raise.
  for (int key = (int)lua_rawlen(L, scripted->scratch) + 1; key <= room; key++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, scripted->scratch, key);
  }
  move_set_memory(move, memory, room);
}

// Takes the arguments on top of the stack.
static Response ask_caller(ScriptedMove *scripted, int count) {
  lua_State *L = scripted->firing.L;
  Response answer = RESPONSE_NONE;
  lua_pushvalue(L, scripted->respond);
  lua_insert(L, -count - 1);
  scripted->fault = !obb_call_back(L, count)      ? FAULT_RAISED
                    : obb_to_response(L, &answer) ? FAULT_NONE
                                                  : FAULT_WRONG_ANSWER;
  if (scripted->fault == FAULT_NONE) lua_pop(L, 1);
  if (scripted->fault != FAULT_NONE) end_move(&scripted->move);
  return answer;
}

static Response ask(Move *move, Candidate *candidate, Vector normal) {
  ScriptedMove *scripted = (ScriptedMove *)move;
  lua_State *L = scripted->firing.L;
  int dimensions = world_dimensions(move->world), count = 3 + dimensions;
  const uint32_t layers[2] = {move->mover->layers,
                              proxy_in(&move->world->state, candidate->handle.slot)->layers};
  lua_pushvalue(L, MOVER_ARGUMENT);
  push_shape(L, 1, candidate->handle.slot);
  lua_pushvalue(L, -1);
  lua_rawseti(L, scripted->scratch, candidate->ask_number);
  lua_pushnumber(L, candidate->depth);
  for (int i = 0; i < dimensions; i++) lua_pushnumber(L, component(normal, i) + 0.0);
  if (candidate->part.number != WHOLE_SHAPE) {
    lua_pushinteger(L, candidate->part.number);
    count++;
  }
  bool has_hooks = scripted->firing.self->hooks[EVENT_RESPOND].count;
  Response answer = has_hooks ? obb_fire(&scripted->firing, EVENT_RESPOND, layers, count) : RESPONSE_NONE;
  if (answer == RESPONSE_NONE && !lua_isnil(L, scripted->respond)) return ask_caller(scripted, count);
  lua_pop(L, count);
  return answer;
}

// A finalizer may have removed a shape that nobody was asked about. Then its hit is left out.
static void write_hits(ScriptedMove *scripted, int out) {
  lua_State *L = scripted->firing.L;
  Move *move = &scripted->move;
  int length = 0;
  for (int i = 0; i < move->hit_count; i++) {
    Candidate *candidate = move->queue[i];
    if (candidate->ask_number) {
      lua_rawgeti(L, scripted->scratch, candidate->ask_number);
    } else if (resolve_handle(&move->world->state, &candidate->handle)) {
      push_shape(L, 1, candidate->handle.slot);
    } else {
      continue;
    }
    obb_write_hit(L, out, ++length, candidate, world_dimensions(move->world));
  }
  obb_trim_hits(L, out, length);
}

static void finish(ScriptedMove *scripted) {
  lua_State *L = scripted->firing.L;
  if (scripted->fault == FAULT_RAISED) obb_raise(L);
  if (scripted->fault == FAULT_WRONG_ANSWER)
    obb_argument_error(L, scripted->respond, "must answer " ANSWERS ", not %s", obb_quote_value(L, -1));
  if (scripted->move.status == MOVE_NO_ROOM)
    obb_call_error(L, lua_pushfstring(L, "more than %d parts lie near the move", MAX_NEAR_PARTS));
  for (int key = 1; key <= scripted->move.ask_count; key++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, scripted->scratch, key);
  }
  obb_return_scratch(L, scripted->scratch);
  obb_end_firing(&scripted->firing);
}

static bool check_move(Object *mover, Call *call) {
  if (is_level(shape_of(mover))) return refuse(call, BLAME_OTHER, "a Mesh or a Grid cannot be a mover");
  if (proxy_of(mover)->is_moving) return refuse(call, BLAME_OTHER, "the shape is in the middle of a move");
  return obb_check_step(call, shape_get(shape_of(mover), ROW_POSITION), dimensions_of(mover));
}

// The mover is placed last, so that it has not moved if memory runs out.
static int run_move(lua_State *L, bool is_test) {
  Arguments arguments = obb_read_arguments(L);
  int dimensions = dimensions_of(arguments.self), respond = arguments.last - 1;
  if (!check_move(arguments.other, arguments.call)) obb_raise_refusal(L, &arguments);
  if (!lua_isnil(L, respond) && !lua_isfunction(L, respond)) obb_type_error(L, respond, "function");
  Vector step = vector_at(arguments.call, 0, dimensions);
  Proxy *mover = proxy_of(arguments.other);
  ScriptedMove scripted = {
      {.world = world_of(arguments.self), .mover = mover, .storage = &arguments.call->storage, .grow = grow},
      obb_begin_firing(L, arguments.self),
      .respond = respond};
  scripted.scratch = obb_borrow_scratch(L);
  grow(&scripted.move, USUAL_CANDIDATES);
  if (!lua_isnil(L, respond) || scripted.firing.self->hooks[EVENT_RESPOND].count) scripted.move.ask = ask;
  Vector end = obb_move_by(&scripted.move, step);
  Vector start = proxy_position(mover);
  bool has_result = scripted.move.status != MOVE_NO_ROOM;
  if (scripted.fault == FAULT_NONE && has_result) write_hits(&scripted, arguments.last);
  if (!is_test && has_result && proxy_is_at(mover, start))
    obb_proxy_move_to(mover, end); // a finalizer's placing wins
  finish(&scripted);
  for (int i = 0; i < dimensions; i++) lua_pushnumber(L, component(end, i) + 0.0);
  lua_pushvalue(L, arguments.last);
  return dimensions + 1;
}

static int move_by(lua_State *L) { return run_move(L, false); }
static int test_move(lua_State *L) { return run_move(L, true); }

// For the fast path: a move that calls no script and needs no memory. Gives the end, and lists the hits.
static int plan_move(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  Candidate memory[FAST_CANDIDATES * CANDIDATE_BYTES / sizeof(Candidate) + 1];
  Move move = {.world = world_of(self), .mover = proxy_of(other), .storage = &call->storage};
  move_set_memory(&move, memory, FAST_CANDIDATES);
  if (((WorldObject *)self)->hooks[EVENT_RESPOND].count || !check_move(other, call)) return REFUSED;
  give_vector(call->results, obb_move_by(&move, vector_at(call, 0, dimensions)), 3);
  call->clock++;
  if (move.status == MOVE_NO_ROOM || move.hit_count > FAST_HITS) return REFUSED;
  for (int i = 0; i < move.hit_count; i++) give_hit(call->list + i * HIT_NUMBERS, move.queue[i]);
  return move.hit_count;
}

const Method obb_move_methods[] = {{"moveBy", plan_move, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                    .values = 1, .takes_out = true, .function = move_by},
                                   {"testMove", plan_move, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                    .values = 1, .takes_out = true, .function = test_move},
                                   {NULL}};
