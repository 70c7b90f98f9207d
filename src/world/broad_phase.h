// The broad phase: two BVHs over a world's proxies, one of the dynamic shapes and one of the static. It is a
// cache of the world's state, and its form never bears on an answer.
//
// Changes are lazy. A setter only rewrites the shape's leaf and marks its slot dirty; the next query brings
// the trees up to date with obb_broad_phase_update.
#ifndef OBB_WORLD_BROAD_PHASE_H
#define OBB_WORLD_BROAD_PHASE_H

#include "bvh/bvh.h"
#include "world/state.h"

enum { DYNAMIC_TREE, STATIC_TREE, TREE_COUNT }; // so that a proxy's is_static is the index of its tree

typedef struct BroadPhase {
  NodePool pool;
  BVH trees[TREE_COUNT];
  int moved[TREE_COUNT];    // at least as many as the leaves that were rewritten since the last update
  int unplaced[TREE_COUNT]; // proxies that belong in the tree and have no leaf yet
  int32_t *dirty;           // the slots that were added or changed since the last update
  int dirty_count;
  bool *is_dirty; // for each slot, whether it is in that list
} BroadPhase;

// The owner then provides the arrays.
INTERNAL void obb_broad_phase_init(BroadPhase *broad, int dimensions);

// For a proxy that has a slot.
INTERNAL void obb_broad_phase_add(BroadPhase *broad, const Proxy *proxy);
INTERNAL void obb_broad_phase_remove(BroadPhase *broad, Proxy *proxy);
INTERNAL void obb_broad_phase_move(BroadPhase *broad, const WorldState *state, const Proxy *proxy);

// `items` has one entry per shape.
INTERNAL void obb_broad_phase_update(BroadPhase *broad, const WorldState *state, BuildItem *items);

#endif
