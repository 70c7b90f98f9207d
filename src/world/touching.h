// The touching pairs behind enter, stay and exit events. An update calls obb_touching_begin, fires the events
// that are due, and calls obb_touching_end. Hooks may change the world in between.
#ifndef OBB_WORLD_TOUCHING_H
#define OBB_WORLD_TOUCHING_H

#include "world/world.h"

// Merges the pairs that touch now into the world's touching pairs, and gives each its phase. Returns false,
// having changed nothing, if a buffer is too small.
INTERNAL bool obb_touching_begin(World *world);

// Whether a pair's event should fire, given what earlier hooks have removed. Call it once for each pair that
// is entering: it records the layers, or cancels the pair.
INTERNAL bool obb_touching_is_due(const WorldState *state, TouchingPair *pair);

// Drops the pairs that have ended, and calls `vacated` for each slot that this leaves vacant.
INTERNAL void obb_touching_end(WorldState *state, void (*vacated)(void *context, int slot), void *context);

#endif
