#include "lua/world/scripted_move.h"

#include "lua/runtime/callbacks.h"
#include "lua/world/hits.h"

enum { MOVER_ARGUMENT = 2 };

bool obb_check_move(Object *shape, Call *call) {
  if (proxy_of(shape)->is_moving) return refuse(call, BLAME_OTHER, "the shape is in the middle of a move");
  return obb_check_step(call, shape_get(shape_of(shape), ROW_POSITION), dimensions_of(shape));
}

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
  if (scripted->is_shove) {
    push_shape(L, 1, move->mover->slot);
    push_shape(L, 1, candidate->handle.slot);
  } else {
    lua_pushvalue(L, MOVER_ARGUMENT);
    push_shape(L, 1, candidate->handle.slot);
    lua_pushvalue(L, -1);
    lua_rawseti(L, scripted->scratch, candidate->ask_number);
  }
  lua_pushnumber(L, candidate->depth);
  push_vector(L, normal, dimensions);
  if (candidate->part.number != WHOLE_SHAPE) {
    lua_pushinteger(L, candidate->part.number);
    count++;
  }
  bool has_hooks = scripted->firing.self->hooks[EVENT_RESPOND].count;
  Response answer = has_hooks ? obb_fire(&scripted->firing, EVENT_RESPOND, layers, count) : RESPONSE_NONE;
  if (answer == RESPONSE_NONE && scripted->respond) return ask_caller(scripted, count);
  lua_pop(L, count);
  return answer;
}

void obb_begin_scripts(lua_State *L, const Arguments *arguments, ScriptedMove *scripted) {
  Move *move = &scripted->move;
  move->world = world_of(arguments->self);
  move->mover = proxy_of(arguments->other);
  move->storage = &arguments->call->storage;
  scripted->firing = obb_begin_firing(L, arguments->self);
  scripted->scratch = obb_borrow_scratch(L);
  if (!scripted->is_shove) {
    move->grow = grow;
    grow(move, USUAL_CANDIDATES);
  }
  if (scripted->respond || scripted->firing.self->hooks[EVENT_RESPOND].count) move->ask = ask;
}

// A finalizer may have removed a shape that nobody was asked about. Then its hit is left out.
void obb_write_hits(ScriptedMove *scripted, int out) {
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

void obb_end_scripts(ScriptedMove *scripted) {
  lua_State *L = scripted->firing.L;
  if (scripted->fault == FAULT_RAISED) obb_raise(L);
  if (scripted->fault == FAULT_WRONG_ANSWER)
    obb_argument_error(
        L, scripted->respond_argument, "%smust answer " ANSWERS ", not %s",
        scripted->respond == scripted->respond_argument ? "" : "field 'respond': ", obb_quote_value(L, -1));
  if (scripted->move.status == MOVE_NO_ROOM)
    obb_call_error(L, lua_pushfstring(L, "more than %d parts lie near the move", MAX_NEAR_PARTS));
  for (int key = 1; !scripted->is_shove && key <= scripted->move.ask_count; key++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, scripted->scratch, key);
  }
  obb_return_scratch(L, scripted->scratch);
  obb_end_firing(&scripted->firing);
}
