// A world: its state, the caches that are derived from it, and the calls that keep the two in step.
//
// Nothing in this folder allocates. The caller provides memory: for the slots before it adds a shape, and for
// a Buffer when a call fails and says how much it wants.
#ifndef OBB_WORLD_WORLD_H
#define OBB_WORLD_WORLD_H

#include "world/broad_phase.h"

// The colliding pairs, as they were last listed.
typedef struct CollisionList {
  Buffer pairs; // SlotPairs, sorted
  int count;
  uint64_t world_version; // when they were listed
  uint64_t version;       // rises whenever the list changes
} CollisionList;

enum { SCRATCH_BYTES = 24 };

typedef struct World {
  WorldState state;

  // Caches.
  BroadPhase broad_phase;
  CollisionList collisions;

  // Working memory, which any query may overwrite.
  void *scratch;     // SCRATCH_BYTES for each slot
  Buffer pair_space; // for sorting more pairs than the scratch holds

  // Counters, which only rise.
  uint64_t last_id;
  uint64_t version; // when a shape is added or changed, but not when one is removed

  int capacity; // in slots
  bool is_finalized;
#ifdef OBB_DEBUG
  int unvalidated_changes;
#endif
} World;

static inline int world_dimensions(const World *world) { return world->broad_phase.pool.dimensions; }
static inline SlotPair *collision_pairs(const World *world) { return world->collisions.pairs.memory; }

// An empty world with no slots.
INTERNAL void obb_world_init(World *world, int dimensions);

// The size of the block that holds the arrays for that many slots.
INTERNAL size_t obb_world_bytes(int dimensions, int capacity);

// Moves the world's arrays into such a block.
INTERNAL void obb_world_relocate(World *world, void *memory, int capacity);

// Into the next slot, for which there must be capacity.
INTERNAL void obb_world_add(World *world, Proxy *proxy);
INTERNAL void obb_world_remove(World *world, Proxy *proxy);

// Closes up the vacant slots, and renumbers the rest in order.
INTERNAL void obb_world_compact(World *world);

// To be called after any change to a shape or its proxy, in a world or not.
INTERNAL void obb_proxy_changed(Proxy *proxy);

// These make the change and record it.
INTERNAL void obb_proxy_move_to(Proxy *proxy, Vector position);
INTERNAL void obb_proxy_set_static(Proxy *proxy, bool is_static);

INTERNAL void obb_world_update_trees(World *world);

// The broad phase, brought up to date for a traversal. It may overwrite the scratch.
static inline const BroadPhase *ready_broad_phase(World *world) {
  if (world->broad_phase.dirty_count) obb_world_update_trees(world);
  return &world->broad_phase;
}

// validate.c, with OBB_DEBUG only. Returns NULL, or the first invariant that is broken. The trees are checked
// only when they are up to date.
INTERNAL const char *obb_world_find_fault(const World *world);

#endif
