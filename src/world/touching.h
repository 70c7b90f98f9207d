// The touching pairs behind enter, stay and exit events. An update calls obb_touching_begin, fires the events
// that are due, and calls obb_touching_end. Hooks may change the world in between.
#ifndef OBB_WORLD_TOUCHING_H
#define OBB_WORLD_TOUCHING_H

#include "world/world.h"

// Merges the pairs that touch now into the world's touching pairs, and gives each its phase. Returns false,
// having changed nothing, if a buffer is too small.
INTERNAL bool obb_touching_begin(World *world);

// Whether a pair's event should fire, given what earlier hooks have removed. Call it once for each pair that
// is exiting or entering: it moves the pair on to its next phase, and records the layers.
INTERNAL bool obb_touching_is_due(const WorldState *state, TouchingPair *pair);

// Whether it has entered and not exited. That is false only during an update.
static inline bool is_touching(const TouchingPair *pair) {
  return pair->phase != PHASE_ENTER && pair->phase != PHASE_ENDED;
}

// Told of each slot that becomes vacant.
typedef void Vacated(void *context, int slot);

// Drops the pairs that have ended.
INTERNAL void obb_touching_end(WorldState *state, Vacated *vacated, void *context);

// For a caller that writes the list itself: these keep the slots' counts of the pairs that name them.
INTERNAL void obb_touching_count(WorldState *state, SlotPair slots);
INTERNAL void obb_touching_uncount(WorldState *state, SlotPair slots, Vacated *vacated, void *context);

#endif
