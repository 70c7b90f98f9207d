// A world's members. Each has a slot, and slots are in the order added.
//
// Nothing in this folder allocates. The caller hands over memory: for the slots before it adds a shape, and
// for a Buffer when a call fails and says how much it wants.
#ifndef OBB_WORLD_H
#define OBB_WORLD_H

#include "world/tree.h"

enum { MAX_SLOTS = 1 << 26, MAX_PAIRS = 1 << 25 };

// A slot is vacant once its shape has left and no contact names it.
typedef struct Entry {
  Member *member;  // NULL once it has left
  uint64_t serial; // rises with each shape added, and outlasts compaction
  int32_t contacts;
  bool is_queued;
} Entry;

// Names one stay of a shape in a world, whatever a callback does meanwhile.
typedef struct Handle {
  uint64_t serial;
  int slot; // where it was last seen
} Handle;

typedef struct SlotPair {
  int32_t a, b; // a < b
} SlotPair;

typedef enum Phase { PHASE_EXIT, PHASE_ENTER, PHASE_STAY, PHASE_VOID } Phase;

// Two shapes that touched at the last update. These are all that events remember.
typedef struct Contact {
  SlotPair slots;
  uint32_t layers[2]; // on entering
  Phase phase;        // in the update under way
} Contact;

typedef struct Buffer {
  void *memory;
  size_t bytes, wanted;
} Buffer;

enum { BUFFER_SORTING, BUFFER_COLLISIONS, BUFFER_CONTACTS, BUFFERS };

typedef struct World {
  Forest forest;
  Entry *entries;
  int capacity, used, vacant, count; // of slots; the last counts members
  uint64_t last_serial;
  uint64_t changes; // counts all that could make shapes meet, or part without leaving
  int32_t *queue;   // the slots added or changed since the last query
  int queued;
  void *scratch; // an Item's worth for each slot. Any query overwrites it
  Buffer buffers[BUFFERS];
  int collision_count, contact_count;
  uint64_t listed_changes; // `changes` when the collisions were listed
  uint64_t listing;        // counts changes to that list
  bool is_finalized;
} World;

static inline bool is_vacant(const Entry *entry) { return !entry->member && entry->contacts == 0; }
static inline Handle handle_at(const World *world, int slot) {
  return (Handle){world->entries[slot].serial, slot};
}
static inline SlotPair *world_collisions(const World *world) {
  return world->buffers[BUFFER_COLLISIONS].memory;
}
static inline Contact *world_contacts(const World *world) { return world->buffers[BUFFER_CONTACTS].memory; }

INTERNAL size_t obb_world_bytes(int dimensions, int capacity);

// Moves the world into memory for more slots. A world starts as all zeros but for its forest's dimensions.
INTERNAL void obb_world_relocate(World *world, void *memory, int capacity);

// Into the next slot, which exists.
INTERNAL void obb_world_add(World *world, Member *member);
INTERNAL void obb_world_remove(World *world, Member *member);

// Closes up the vacant slots.
INTERNAL void obb_world_compact(World *world);

// The shape, if it is still there.
INTERNAL Member *obb_world_resolve(const World *world, Handle *handle);

// To be called after any change to a shape, in a world or not.
INTERNAL void obb_member_changed(Member *member);
INTERNAL void obb_member_move_to(Member *member, Vector position);
INTERNAL void obb_member_set_static(Member *member, bool is_static);

// sync.c: brings the trees up to date.
INTERNAL void obb_world_catch_up(World *world);

static inline void world_sync(World *world) {
  if (world->queued) obb_world_catch_up(world);
}

#endif
