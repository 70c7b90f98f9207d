// world:shove.
#include "mover/shove.h"

#include "lua/runtime/callbacks.h"
#include "lua/world/methods.h"
#include "lua/world/options.h"
#include "lua/world/scripted_move.h"

enum { FAST_MEMBERS = 64 };

static bool check_shove(Object *shover, Call *call) {
  return obb_check_move(shover, call) && obb_check_options(call, dimensions_of(shover));
}

static Shove describe_shove(const Call *call, int dimensions, Move *move) {
  Shove shove = {move, vector_at(call, 0, dimensions), ZERO};
  if (has_option(call, OPTION_UP)) shove.up = normalize(vector_at(call, OPTION_UP, dimensions));
  obb_to_bits(option_or(call, OPTION_MASK, UINT32_MAX), &shove.mask);
  return shove;
}

// Allocating may raise, so a shove that needs more room is undone first, and then starts again.
static void shove_with_room(ScriptedMove *scripted, Shove *shove, const Arguments *arguments) {
  lua_State *L = scripted->firing.L;
  Move *move = &scripted->move;
  for (int room = USUAL_CANDIDATES;; room *= 2) {
    char *memory = obb_scratch_memory(L, scripted->scratch, CANDIDATE_BYTES + MEMBER_BYTES, &room);
    shove_set_memory(shove, memory, room);
    move_set_memory(move, memory + (size_t)room * MEMBER_BYTES, room);
    store_vector(arguments->call->numbers, shove->step, 3); // a script may have moved the shover meanwhile
    if (!obb_check_move(arguments->other, arguments->call)) obb_raise_refusal(L, arguments);
    if (obb_shove(shove)) return;
    obb_undo_shove(shove);
    if (room > MAX_NEAR_PARTS + move->world->state.shape_count) {
      move->status = MOVE_NO_ROOM;
      obb_end_scripts(scripted);
    }
  }
}

// The list may have to grow, and nothing must have moved if that fails.
static void write_crushed(lua_State *L, Shove *shove, int out) {
  int length = 0;
  if (shove->crushed_count > 0) obb_undo_shove(shove);
  for (int i = 0; i < shove->crushed_count; i++) {
    Handle *handle = &shove->crushed[i]->handle;
    if (!resolve_handle(&shove->move->world->state, handle)) continue;
    push_shape(L, 1, handle->slot);
    lua_rawseti(L, out, ++length);
  }
  if (shove->crushed_count > 0) obb_undo_shove(shove);
  obb_end_list(L, out, length);
}

static int run_shove(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  obb_read_options(L, &arguments, 1U << OPTION_UP | 1U << OPTION_MASK);
  if (!check_shove(arguments.other, arguments.call)) obb_raise_options_refusal(L, &arguments);
  ScriptedMove scripted = {.is_shove = true};
  Shove shove = describe_shove(arguments.call, dimensions_of(arguments.self), &scripted.move);
  obb_begin_scripts(L, &arguments, &scripted);
  shove_with_room(&scripted, &shove, &arguments);
  write_crushed(L, &shove, arguments.last);
  obb_end_scripts(&scripted);
  return 1;
}

// For the fast path: a shove that calls no script, needs no memory and crushes nothing.
static int try_shove(Object *self, Object *other, Call *call) {
  if (((WorldObject *)self)->hooks[EVENT_RESPOND].count || !check_shove(other, call)) return REFUSED;
  Candidate candidates[FAST_CANDIDATES * CANDIDATE_BYTES / sizeof(Candidate) + 1];
  Member members[FAST_MEMBERS * MEMBER_BYTES / sizeof(Member) + 1];
  Move move = {.world = world_of(self), .mover = proxy_of(other), .storage = &call->storage};
  Shove shove = describe_shove(call, dimensions_of(self), &move);
  move_set_memory(&move, candidates, FAST_CANDIDATES);
  shove_set_memory(&shove, members, FAST_MEMBERS);
  if (obb_shove(&shove) && shove.crushed_count == 0) return DONE;
  obb_undo_shove(&shove);
  return REFUSED;
}

const Method obb_shove_methods[] = {{"shove", try_shove, WORLDS, .others = SHAPES, .numbers = {2, 3},
                                     .values = 1, .takes_out = true, .function = run_shove},
                                    {NULL}};
