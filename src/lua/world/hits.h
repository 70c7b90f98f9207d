// The hits of a move, as scripts get them. lua/obb/fast/helpers.lua writes the same records.
#ifndef OBB_LUA_WORLD_HITS_H
#define OBB_LUA_WORLD_HITS_H

#include "lua/runtime/errors.h"
#include "mover/move.h"

// Pops the other shape into the record at a position of `out`, which is reused or made.
INTERNAL void obb_write_hit(lua_State *L, int out, int position, const Candidate *candidate, int dimensions);

// Ends the list. The records that it cuts off are kept for the next longer list in that `out`.
INTERNAL void obb_trim_hits(lua_State *L, int out, int length);

#endif
