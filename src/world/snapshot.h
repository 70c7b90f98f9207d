// Saving a world's state, and going back to it.
//
// A snapshot is a list of the touching pairs, and a persistent trie of images by id. The world keeps the trie
// of its last save or restore, and its journal says which slots may have changed since. A save copies only
// those, and shares the rest. A restore writes only those, and the ones where the two tries differ. A grid's
// cells and tiles are tries within its image, and are treated alike.
#ifndef OBB_WORLD_SNAPSHOT_H
#define OBB_WORLD_SNAPSHOT_H

#include "world/image.h"
#include "world/touching.h"

// Slots are renumbered, so these go by handles.
typedef struct SavedPair {
  Handle a, b;
  uint32_t layers[2];
} SavedPair;

typedef struct Snapshot {
  Block images;
  Buffer pairs; // SavedPairs
  int pair_count;
} Snapshot;

// The owner of a world's shapes and of their values: user data and tiles. None of its calls may fail, or run
// a script.
typedef struct Keeper {
  Releaser releaser; // first, so that it can be cast back
  World *world;
  void *context;
  Proxy *(*proxy_of)(void *context, int slot); // also of a shape that has been removed
  Vacated *vacated;
  // Holds a shape's value for a block, and returns whether it is anything but nil.
  bool (*keep)(void *context, int slot, int key, Block block);
  // Gives a shape that value again; for NO_BLOCK, none.
  void (*give)(void *context, int slot, int key, Block block);
  void (*drop)(void *context, Block block);
} Keeper;

// Completes a keeper that has its context and its calls.
INTERNAL void obb_keeper_start(Keeper *keeper, World *world);

// The world has a journal. Returns false, leaving the snapshot as it was, if the pool or the snapshot's
// buffer is too small; a later call goes on from there.
INTERNAL bool obb_world_save(Keeper *keeper, Snapshot *snapshot);

// Needs no memory. Returns false, having changed nothing, if one of its shapes is in another world.
INTERNAL bool obb_world_restore(Keeper *keeper, Snapshot *snapshot);

// Lets go of all that a snapshot holds, and counts it out. With the last one, the world lets go of its
// images.
INTERNAL void obb_snapshot_free(Keeper *keeper, Snapshot *snapshot);

#endif
