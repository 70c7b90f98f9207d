// The hits of a move, as scripts get them: a list of records.
#ifndef OBB_LUA_WORLD_HITS_H
#define OBB_LUA_WORLD_HITS_H

#include "lua/runtime/errors.h"
#include "mover/move.h"

// For the fast path, which makes the same records: the numbers of one hit in a Call's list. Vectors take
// three.
enum {
  HIT_SLOT,
  HIT_RESPONSE,
  HIT_PART,
  HIT_DEPTH,
  HIT_POINT,
  HIT_NORMAL = HIT_POINT + 3,
  HIT_NUMBERS = HIT_NORMAL + 3
};

static inline void give_hit(double *numbers, const Candidate *candidate) {
  give_number(numbers + HIT_SLOT, candidate->handle.slot);
  give_number(numbers + HIT_RESPONSE, candidate->response);
  give_number(numbers + HIT_PART, candidate->part.number);
  give_number(numbers + HIT_DEPTH, candidate->depth);
  give_vector(numbers + HIT_POINT, candidate->point, 3);
  give_vector(numbers + HIT_NORMAL, candidate->normal, 3);
}

// Pops the other shape into the record at a position of `out`, which is reused or made.
INTERNAL void obb_write_hit(lua_State *L, int out, int position, const Candidate *candidate, int dimensions);

// Ends the list. The records that it cuts off are kept for the next longer list in that `out`.
INTERNAL void obb_trim_hits(lua_State *L, int out, int length);

#endif
