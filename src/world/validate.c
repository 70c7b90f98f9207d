// Checks that a world's state is consistent, and that its caches agree with it.
#include "world/world.h"

#ifdef OBB_DEBUG

// `previous` is the pair before it in a sorted list.
static bool is_next_pair(const WorldState *state, SlotPair previous, SlotPair pair) {
  return pair.a >= 0 && pair.a < pair.b && pair.b < state->slot_count &&
         (previous.a < pair.a || (previous.a == pair.a && previous.b < pair.b));
}

static const char *find_slot_fault(const World *world) {
  const WorldState *state = &world->state;
  int shapes = 0, vacant = 0;
  uint64_t id = 0;
  for (int slot = 0; slot < state->slot_count; id = state->slots[slot++].id) {
    const Proxy *proxy = proxy_in(state, slot);
    if (state->slots[slot].id <= id || state->slots[slot].id > world->last_id) return "the ids do not ascend";
    if (proxy && (proxy->world != world || proxy->slot != slot)) return "a proxy does not know its slot";
    shapes += proxy != NULL;
    vacant += is_vacant(state, slot);
  }
  return shapes == state->shape_count && vacant == state->vacant_count ? NULL : "the slots are miscounted";
}

// The counts are compared by a sum that weights each slot differently, which needs no memory.
static const char *find_touching_fault(const WorldState *state) {
  uint64_t balance = 0;
  SlotPair previous = {NO_INDEX, NO_INDEX};
  for (int i = 0; i < state->touching_count; previous = touching_pairs(state)[i++].slots) {
    SlotPair pair = touching_pairs(state)[i].slots;
    if (!is_next_pair(state, previous, pair)) return "the touching pairs are out of order";
    balance += state->slots[pair.a].id + state->slots[pair.b].id;
  }
  for (int slot = 0; slot < state->slot_count; slot++)
    balance -= (uint64_t)state->pair_counts[slot] * state->slots[slot].id;
  return balance == 0 ? NULL : "a slot has miscounted its touching pairs";
}

static const char *find_journal_fault(const WorldState *state) {
  const Journal *journal = &state->journal;
  int changed = 0;
  for (int slot = 0; journal->entries && slot < state->slot_count; slot++) {
    const JournalEntry *entry = &journal->entries[slot];
    changed += entry->changes != 0;
    bool is_saved = proxy_in(state, slot) && entry->image_count > 0;
    if (!entry->changes && !is_saved && (proxy_in(state, slot) || state->pair_counts[slot] > 0))
      return "a slot is neither saved nor in the journal";
  }
  return changed == journal->changed_count ? NULL : "the journal is miscounted";
}

static const char *find_collision_fault(const World *world) {
  SlotPair previous = {NO_INDEX, NO_INDEX};
  for (int i = 0; i < world->collisions.count; previous = collision_pairs(world)[i++])
    if (!is_next_pair(&world->state, previous, collision_pairs(world)[i]))
      return "the collisions are out of order";
  return NULL;
}

static int root_above(const NodePool *pool, int lane_id) {
  while (pool->infos[lane_id / LANES].lane_id != NO_INDEX) lane_id = pool->infos[lane_id / LANES].lane_id;
  return lane_id / LANES;
}

static const char *find_broad_phase_fault(const BroadPhase *broad, const WorldState *state) {
  int dirty = 0, placed[TREE_COUNT] = {0}, unplaced[TREE_COUNT] = {0};
  for (int slot = 0; slot < state->slot_count; slot++) {
    const Proxy *proxy = proxy_in(state, slot);
    dirty += broad->is_dirty[slot];
    if (!proxy) continue;
    (proxy->lane_id == NO_INDEX ? unplaced : placed)[proxy->is_static]++;
    if (proxy->lane_id == NO_INDEX) {
      if (!broad->is_dirty[slot]) return "a proxy will never get a leaf";
    } else if (child_at(&broad->pool, proxy->lane_id).leaf != proxy_leaf(proxy)) {
      return "a proxy does not know its leaf";
    } else if (root_above(&broad->pool, proxy->lane_id) != broad->trees[proxy->is_static].root) {
      return "a proxy is in the wrong tree";
    }
  }
  for (int tree = 0; tree < TREE_COUNT; tree++)
    if (placed[tree] != broad->trees[tree].leaf_count || unplaced[tree] != broad->unplaced[tree])
      return "a tree's proxies are miscounted";
  if (dirty != broad->dirty_count) return "the dirty slots are miscounted";
  return dirty ? NULL : obb_bvh_find_fault(&broad->pool, broad->trees, TREE_COUNT);
}

const char *obb_world_find_fault(const World *world) {
  const char *fault = find_slot_fault(world);
  if (!fault) fault = find_touching_fault(&world->state);
  if (!fault) fault = find_journal_fault(&world->state);
  if (!fault) fault = find_collision_fault(world);
  return fault ? fault : find_broad_phase_fault(&world->broad_phase, &world->state);
}

#endif
