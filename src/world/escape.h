// The search for the shortest push that frees a mover.
#ifndef OBB_ESCAPE_H
#define OBB_ESCAPE_H

#include "world/move.h"

// Looks for a push no longer than `limit` past the parties of the first `turns`, which are the solids,
// deepest first. Those that are overlapped have their depth and normal set. Each that stood in the way of a
// push has that push's length in `when`, if that was greater. If there is a push, the normals then follow it.
INTERNAL bool obb_find_escape(Move *move, int turns, double limit, Vector *push);

#endif
