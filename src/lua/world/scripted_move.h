// A move that may call scripts: the hooks of the world that is the running method's self, and a function of
// the caller's.
#ifndef OBB_LUA_WORLD_SCRIPTED_MOVE_H
#define OBB_LUA_WORLD_SCRIPTED_MOVE_H

#include "lua/runtime/dispatch.h"
#include "lua/world/events.h"

enum {
  USUAL_CANDIDATES = 48,
  FAST_CANDIDATES = 256 // on the C stack of the fast path; enough to search among voxels of the mover's size
};

typedef enum Fault { FAULT_NONE, FAULT_RAISED, FAULT_WRONG_ANSWER } Fault;

// Its scratch holds the move's memory. Unless it is a shove's, that also holds by ask_number each shape that
// was asked about, since a script may remove it from the world before its hit is written.
typedef struct ScriptedMove {
  Move move; // first, so that the callbacks can cast it back
  Firing firing;
  bool is_shove;        // then it moves one shape after another, and lists no hits
  int respond, scratch; // indexes on the stack; the first is 0 if there is no function
  int respond_argument; // which gave it
  Fault fault;          // of that function, whose value is then on top of the stack
} ScriptedMove;

// Refuses a step that takes the shape too far, or a shape that is in the middle of a move.
INTERNAL bool obb_check_move(Object *shape, Call *call);

// Takes a move that is zero but for `is_shove` and its `respond` fields. A shove provides its own memory.
INTERNAL void obb_begin_scripts(lua_State *L, const Arguments *arguments, ScriptedMove *scripted);

INTERNAL void obb_write_hits(ScriptedMove *scripted, int out);

// Raises whatever went wrong.
INTERNAL void obb_end_scripts(ScriptedMove *scripted);

#endif
