// Every pair of shapes that meet, sorted by slot. A call that fails changes nothing and wants larger buffers.
#ifndef OBB_PAIRS_H
#define OBB_PAIRS_H

#include "world/world.h"

typedef struct SlotPairs {
  const SlotPair *pairs; // NULL when there was no room
  int count;             // stops soon after MAX_PAIRS
} SlotPairs;

// Pairs that match and collide, or with `within_slop` touch. They are good until the next query.
INTERNAL SlotPairs obb_find_pairs(World *world, bool within_slop);

// Whether a buffer holds that much. If not, it asks for more.
static inline bool buffer_holds(Buffer *buffer, size_t bytes) {
  if (bytes > buffer->bytes) buffer->wanted = bytes;
  return bytes <= buffer->bytes;
}

// A loop over the world's list of collisions. All loops share that list, so a cursor finds its place again by
// serial number when the list has changed. It follows no pointer, and is safe with any world.
typedef struct Cursor {
  uint64_t a, b;   // the serials of the current pair
  uint64_t newest; // shapes added after this one are left out
  uint64_t listing;
  int index;
  const World *world; // that it was started on, only to compare
} Cursor;

INTERNAL bool obb_cursor_start(Cursor *cursor, World *world);

// Goes to the next pair whose shapes are both still there; the current one counts, unless `leaves` it.
// Returns NULL at the end.
INTERNAL const SlotPair *obb_cursor_step(Cursor *cursor, const World *world, bool leaves);

#endif
