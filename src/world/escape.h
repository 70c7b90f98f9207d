// The search for the shortest push that frees a mover.
#ifndef OBB_ESCAPE_H
#define OBB_ESCAPE_H

#include "world/move.h"

// Looks for a push no longer than `limit` past the parties of the first `turns`: the solids, deepest first.
// Those that are overlapped have their depth and normal set. A party that stands in the way of a push has its
// `when` lowered to that push's length. If there is a push, the normals then follow it.
INTERNAL bool obb_find_escape(Move *move, int turns, double limit, Vector *push);

#endif
