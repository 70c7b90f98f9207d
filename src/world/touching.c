#include "world/touching.h"

#include "world/pairs.h"

static void name_slot(WorldState *state, int slot) {
  state->vacant_count -= is_vacant(state, slot);
  state->pair_counts[slot]++;
}

void obb_touching_count(WorldState *state, SlotPair slots) {
  name_slot(state, slots.a);
  name_slot(state, slots.b);
}

static TouchingPair entering_pair(WorldState *state, SlotPair slots) {
  obb_touching_count(state, slots);
  return (TouchingPair){.slots = slots, .phase = PHASE_ENTER};
}

// Merges two sorted lists in place: the old pairs are first moved up, out of the way of the merged ones.
static void merge(WorldState *state, SlotPairs now) {
  TouchingPair *merged = touching_pairs(state), *old = merged + now.count,
               *old_end = old + state->touching_count;
  const SlotPair *pair = now.pairs, *pair_end = pair + now.count;
  memmove(old, merged, sizeof(TouchingPair) * (size_t)state->touching_count);
  while (old < old_end || pair < pair_end) {
    int64_t old_key = old < old_end ? pair_key(old->slots) : INT64_MAX;
    int64_t key = pair < pair_end ? pair_key(*pair) : INT64_MAX;
    if (key < old_key) {
      *merged++ = entering_pair(state, *pair++);
      continue;
    }
    *merged = *old++;
    merged++->phase = key == old_key ? PHASE_STAY : PHASE_EXIT;
    pair += key == old_key;
  }
  state->touching_count = (int)(merged - touching_pairs(state));
}

bool obb_touching_begin(World *world) {
  WorldState *state = &world->state;
  SlotPairs now = obb_find_pairs(world, true);
  // The merge takes room for both lists. It asks for what the next one will take too, if as many pairs touch.
  int longer = now.count > state->touching_count ? now.count : state->touching_count;
  size_t bytes = sizeof(TouchingPair) * ((size_t)longer + (size_t)now.count);
  if (!buffer_reserve(&state->touching, bytes) || !now.pairs) return false;
  if (bytes) merge(state, now);
  return true;
}

bool obb_touching_is_due(const WorldState *state, TouchingPair *pair) {
  if (pair->phase == PHASE_EXIT) {
    pair->phase = PHASE_ENDED;
    return true;
  }
  const Proxy *a = proxy_in(state, pair->slots.a), *b = proxy_in(state, pair->slots.b);
  if (pair->phase == PHASE_STAY) return a && b;
  ASSERT(pair->phase == PHASE_ENTER);
  *pair = a && b ? (TouchingPair){pair->slots, {a->layers, b->layers}, PHASE_ENTERED}
                 : (TouchingPair){.slots = pair->slots, .phase = PHASE_ENDED};
  return a && b;
}

static void release_slot(WorldState *state, int slot, Vacated *vacated, void *context) {
  ASSERT(state->pair_counts[slot] > 0);
  state->pair_counts[slot]--;
  if (!is_vacant(state, slot)) return;
  state->vacant_count++;
  vacated(context, slot);
}

void obb_touching_uncount(WorldState *state, SlotPair slots, Vacated *vacated, void *context) {
  release_slot(state, slots.a, vacated, context);
  release_slot(state, slots.b, vacated, context);
}

void obb_touching_end(WorldState *state, Vacated *vacated, void *context) {
  TouchingPair *pairs = touching_pairs(state);
  int kept = 0;
  for (int i = 0; i < state->touching_count; i++) {
    if (is_touching(&pairs[i])) {
      pairs[kept++] = pairs[i];
    } else {
      obb_touching_uncount(state, pairs[i].slots, vacated, context);
    }
  }
  state->touching_count = kept;
}
