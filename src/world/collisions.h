// Iterating over a world's colliding pairs while the world may change.
//
// All cursors share the world's one CollisionList. A cursor remembers its pair by ids, so that it finds its
// place again after the list has been renumbered or made afresh.
#ifndef OBB_WORLD_COLLISIONS_H
#define OBB_WORLD_COLLISIONS_H

#include "world/world.h"

typedef struct Cursor {
  uint64_t a, b;          // the ids of the current pair; 0 before the first
  uint64_t last_id;       // shapes added after this one are left out
  uint64_t restore_count; // the world's; a restore ends the loop
  uint64_t list_version;
  int index; // of the current pair, in that version of the list
} Cursor;

// Lists the collisions, unless the list is up to date. Returns false, having changed nothing, if a buffer is
// too small.
INTERNAL bool obb_cursor_start(Cursor *cursor, World *world);

// Goes to the first pair whose shapes are both still there: after the current one if it `advances`, or else
// from the current one on. Returns NULL at the end.
INTERNAL const SlotPair *obb_cursor_step(Cursor *cursor, const World *world, bool advances);

#endif
