// A world: its state, the caches that are derived from it, and the calls that keep the two in step.
//
// Nothing in this folder allocates. The caller provides memory: for the slots before it adds a shape, and for
// a Buffer when a call fails and says how much it wants.
#ifndef OBB_WORLD_WORLD_H
#define OBB_WORLD_WORLD_H

#include "world/broad_phase.h"
#include "world/trie.h"

// The colliding pairs, as they were last listed.
typedef struct CollisionList {
  Buffer pairs; // SlotPairs, sorted
  int count;
  uint64_t world_version; // when they were listed
  uint64_t version;       // rises whenever the list changes
} CollisionList;

// What a world's snapshots share. See snapshot.h.
typedef struct History {
  BlockPool pool;
  Block images; // as of the last save or restore
  int snapshot_count;
} History;

enum { SCRATCH_BYTES = 24 };

typedef struct World {
  WorldState state;
  History history;

  // Caches.
  BroadPhase broad_phase;
  CollisionList collisions;

  // Working memory, which any query may overwrite.
  void *scratch;     // SCRATCH_BYTES for each slot
  Buffer pair_space; // for sorting more pairs than the scratch holds

  // Counters, which only rise.
  uint64_t last_id;
  uint64_t version; // when a shape is added or changed, but not when one is removed
  uint64_t restore_count;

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
INTERNAL uint64_t obb_world_bytes(int dimensions, int capacity, bool has_journal);

// Moves the world's arrays into such a block. A world that has a journal keeps it.
INTERNAL void obb_world_relocate(World *world, void *memory, int capacity, bool has_journal);

// Into the next slot, for which there must be capacity.
INTERNAL void obb_world_add(World *world, Proxy *proxy);
INTERNAL void obb_world_remove(World *world, Proxy *proxy);

// The two halves of an add: a new, vacant slot; and a shape's return to a slot that it has or had.
INTERNAL int obb_world_add_slot(World *world);
INTERNAL void obb_world_fill_slot(World *world, int slot, Proxy *proxy);

// Closes up the vacant slots, and renumbers the rest in order.
INTERNAL void obb_world_compact(World *world);

// To be called after any change to a shape or its proxy, in a world or not.
INTERNAL void obb_proxy_changed(Proxy *proxy);

// The same for its user data or its tiles. It does not count as a change to the shape itself.
static inline void note_new_value(const Proxy *proxy) {
  if (proxy->world) note_change(&proxy->world->state, proxy->slot, CHANGE_VALUES);
}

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
