// A world's state: who is in it, in which order, and which pairs touched at the last update. With the shapes
// and their proxies' layers and flags, that decides every answer and event. The rest of a World is derived
// from it.
//
// Order and identity are separate. The order is that of the slots, and is part of the state. The identity is
// an id, from a counter outside the state that only rises; so ids ascend with slots, and none is ever
// given to two slots. A slot that a snapshot holds stays in use, so a restore finds its old place waiting.
#ifndef OBB_WORLD_STATE_H
#define OBB_WORLD_STATE_H

#include "world/proxy.h"

enum { MAX_SLOTS = 1 << 26, MAX_PAIRS = 1 << 25 };

// Memory that the caller provides. A call that finds it too small sets `wanted`, and fails.
typedef struct Buffer {
  void *memory;
  size_t bytes, wanted;
} Buffer;

// Whether the buffer is that large. If not, it asks to be.
static inline bool buffer_reserve(Buffer *buffer, size_t bytes) {
  if (bytes > buffer->bytes) buffer->wanted = bytes;
  return bytes <= buffer->bytes;
}

// Each `add` takes the next slot. Slots keep their numbers until the world is compacted.
typedef struct Slot {
  Proxy *proxy; // NULL once it has been removed
  uint64_t id;
} Slot;

typedef struct SlotPair {
  int32_t a, b; // a < b
} SlotPair;

// Lists of pairs are sorted by this.
static inline int64_t pair_key(SlotPair pair) { return (int64_t)pair.a << 32 | pair.b; }

// The event that the update under way has yet to fire for a pair, or what has become of it.
typedef enum Phase {
  PHASE_EXIT,
  PHASE_ENTER,
  PHASE_STAY,
  PHASE_ENTERED,
  PHASE_ENDED // it has exited; or it was to enter, but a hook removed one of its shapes first
} Phase;

typedef struct TouchingPair {
  SlotPair slots;
  uint32_t layers[2]; // when it entered
  Phase phase;
} TouchingPair;

// Bits for how a slot may differ from its image at the last save or restore.
typedef enum Change {
  CHANGE_SHAPE = 1,  // its settings, or the cells that its grid has marked
  CHANGE_VALUES = 2, // its user data or its tiles
  CHANGE_UNSEEN = 4  // anything, since the shape has been outside the world
} Change;

typedef struct JournalEntry {
  uint64_t digest;     // of the shape, or 0 if that is not known
  int32_t image_count; // how many images of the slot the snapshots have
  uint8_t changes;     // Changes
} JournalEntry;

// What has changed, so that snapshots and checksums need not look at the rest. A world starts one when it is
// first asked for either.
typedef struct Journal {
  JournalEntry *entries; // for each slot; or NULL
  int32_t *changed;      // the slots whose entries have changes
  int changed_count;
} Journal;

typedef struct WorldState {
  Slot *slots;
  int32_t *pair_counts; // for each slot, how many touching pairs name it
  int slot_count, vacant_count, shape_count;
  Buffer touching; // TouchingPairs, sorted by slots
  int touching_count;
  Journal journal;
} WorldState;

static inline TouchingPair *touching_pairs(const WorldState *state) { return state->touching.memory; }

static inline Proxy *proxy_in(const WorldState *state, int slot) {
  ASSERT(slot >= 0 && slot < state->slot_count);
  return state->slots[slot].proxy;
}

// The slot of a removed shape stays in use while a touching pair names it, so that its exit can still fire,
// and while a snapshot has an image of it.
static inline bool is_vacant(const WorldState *state, int slot) {
  return !proxy_in(state, slot) && state->pair_counts[slot] == 0 &&
         !(state->journal.entries && state->journal.entries[slot].image_count);
}

static inline void note_change(WorldState *state, int slot, Change change) {
  Journal *journal = &state->journal;
  if (!journal->entries) return;
  JournalEntry *entry = &journal->entries[slot];
  if (!entry->changes) journal->changed[journal->changed_count++] = slot;
  entry->changes |= change;
  entry->digest = 0;
}

// A weak reference to a shape in a world. It survives compaction. After removal, only a restore makes it
// valid again.
typedef struct Handle {
  uint64_t id;
  int slot; // where it was last seen
} Handle;

static inline Handle handle_at(const WorldState *state, int slot) {
  return (Handle){state->slots[slot].id, slot};
}

// The proxy, or NULL if it has been removed. Brings the handle's slot up to date.
static inline Proxy *resolve_handle(const WorldState *state, Handle *handle) {
  const Slot *slots = state->slots;
  if (handle->slot < state->slot_count && slots[handle->slot].id == handle->id)
    return slots[handle->slot].proxy;
  int low = 0, high = state->slot_count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (slots[middle].id < handle->id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  handle->slot = low;
  return low < state->slot_count && slots[low].id == handle->id ? slots[low].proxy : NULL;
}

#endif
