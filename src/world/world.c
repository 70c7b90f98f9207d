#include "world/world.h"

#ifdef OBB_DEBUG
#include <stdio.h>

// Validating takes linear time, so a large world is validated only once in every so many changes.
static void validate(World *world, int changes) {
  world->unvalidated_changes += changes;
  if (world->unvalidated_changes < world->state.slot_count / 128) return;
  world->unvalidated_changes = 0;
  const char *fault = obb_world_find_fault(world);
  if (fault) (void)fprintf(stderr, "obb: %s\n", fault);
  ASSERT(!fault);
}
#else
static void validate(World *world, int changes) { (void)world, (void)changes; }
#endif

void obb_world_init(World *world, int dimensions) {
  *world = (World){0};
  obb_broad_phase_init(&world->broad_phase, dimensions);
}

// Memory.

_Static_assert(sizeof(BuildItem) <= SCRATCH_BYTES, "the scratch holds the items of a rebuild");

// Newly built trees take a seventh as many nodes as they have leaves. The rest is for insertions.
static int node_capacity(int capacity) { return capacity / 5 + 12; }

uint64_t obb_world_bytes(int dimensions, int capacity, bool has_journal) {
  size_t slot = sizeof(Slot) + SCRATCH_BYTES + 2 * sizeof(int32_t) + sizeof(bool);
  if (has_journal) slot += sizeof(JournalEntry) + sizeof(int32_t);
  size_t node = node_bytes(dimensions) + sizeof(NodeInfo);
  return CACHE_LINE + slot * (uint64_t)capacity + node * (uint64_t)node_capacity(capacity);
}

// Takes the next array from a block, and copies what was in use of the old one.
static void *carve(char **block, size_t size, int capacity, const void *old, int used) {
  void *array = *block;
  *block += size * (size_t)capacity;
  if (used) memcpy(array, old, size * (size_t)used);
  return array;
}

// In a new journal, every slot has changed.
static void carve_journal(char **block, WorldState *state, int capacity) {
  Journal *journal = &state->journal;
  int known = journal->entries ? state->slot_count : 0;
  journal->entries = carve(block, sizeof(JournalEntry), capacity, journal->entries, known);
  journal->changed = carve(block, sizeof(int32_t), capacity, journal->changed, journal->changed_count);
  for (int slot = known; slot < state->slot_count; slot++) {
    journal->entries[slot] = (JournalEntry){0};
    note_change(state, slot, CHANGE_UNSEEN);
  }
}

// The arrays come in order of alignment.
void obb_world_relocate(World *world, void *memory, int capacity, bool has_journal) {
  WorldState *state = &world->state;
  BroadPhase *broad = &world->broad_phase;
  NodePool *pool = &broad->pool;
  char *block = (char *)memory + (0 - (uintptr_t)memory) % CACHE_LINE;
  ASSERT(capacity >= state->slot_count && capacity <= MAX_SLOTS && (has_journal || !state->journal.entries));
  world->capacity = capacity;
  pool->capacity = node_capacity(capacity);
  pool->nodes = carve(&block, node_bytes(pool->dimensions), pool->capacity, pool->nodes, pool->used);
  state->slots = carve(&block, sizeof(Slot), capacity, state->slots, state->slot_count);
  world->scratch = carve(&block, SCRATCH_BYTES, capacity, NULL, 0);
  if (has_journal) carve_journal(&block, state, capacity);
  pool->infos = carve(&block, sizeof(NodeInfo), pool->capacity, pool->infos, pool->used);
  state->pair_counts = carve(&block, sizeof(int32_t), capacity, state->pair_counts, state->slot_count);
  broad->dirty = carve(&block, sizeof(int32_t), capacity, broad->dirty, broad->dirty_count);
  broad->is_dirty = carve(&block, sizeof(bool), capacity, broad->is_dirty, state->slot_count);
  ASSERT(block <= (char *)memory + obb_world_bytes(pool->dimensions, capacity, has_journal));
}

// Changes.

int obb_world_add_slot(World *world) {
  WorldState *state = &world->state;
  ASSERT(state->slot_count < world->capacity);
  int slot = state->slot_count++;
  state->slots[slot] = (Slot){NULL, ++world->last_id};
  state->pair_counts[slot] = 0;
  if (state->journal.entries) state->journal.entries[slot] = (JournalEntry){0};
  state->vacant_count++;
  world->broad_phase.is_dirty[slot] = false;
  return slot;
}

void obb_world_fill_slot(World *world, int slot, Proxy *proxy) {
  WorldState *state = &world->state;
  ASSERT(!proxy->world && !proxy_in(state, slot));
  ASSERT(proxy_shape(proxy)->dimensions == world_dimensions(world));
  state->vacant_count -= is_vacant(state, slot);
  state->slots[slot].proxy = proxy;
  state->shape_count++;
  proxy->world = world;
  proxy->slot = slot;
  proxy->version++;
  world->version++;
  note_change(state, slot, CHANGE_UNSEEN);
  obb_broad_phase_add(&world->broad_phase, proxy);
}

void obb_world_add(World *world, Proxy *proxy) {
  obb_world_fill_slot(world, obb_world_add_slot(world), proxy);
}

void obb_world_remove(World *world, Proxy *proxy) {
  WorldState *state = &world->state;
  ASSERT(proxy->world == world && proxy_in(state, proxy->slot) == proxy);
  obb_broad_phase_remove(&world->broad_phase, proxy);
  proxy->world = NULL;
  proxy->version += !world->is_finalized; // the collector's timing must not end a move in another world
  state->slots[proxy->slot].proxy = NULL;
  state->shape_count--;
  state->vacant_count += is_vacant(state, proxy->slot);
  note_change(state, proxy->slot, CHANGE_UNSEEN);
  validate(world, 1);
}

void obb_proxy_changed(Proxy *proxy) {
  World *world = proxy->world;
  proxy->version++;
  if (!world) return;
  world->version++;
  note_change(&world->state, proxy->slot, CHANGE_SHAPE);
  obb_broad_phase_move(&world->broad_phase, &world->state, proxy);
}

void obb_proxy_move_to(Proxy *proxy, Vector position) {
  ASSERT(max_abs(position) <= MAX_COORDINATE);
  obb_shape_set_position(proxy_shape(proxy), position);
  obb_proxy_changed(proxy);
}

void obb_proxy_set_static(Proxy *proxy, bool is_static) {
  World *world = proxy->world;
  if (is_static == proxy->is_static) return;
  if (world) obb_broad_phase_remove(&world->broad_phase, proxy);
  proxy->is_static = is_static;
  proxy->version++;
  if (!world) return;
  world->version++;
  note_change(&world->state, proxy->slot, CHANGE_SHAPE);
  obb_broad_phase_add(&world->broad_phase, proxy);
}

void obb_world_update_trees(World *world) {
  int changes = world->broad_phase.dirty_count;
  obb_broad_phase_update(&world->broad_phase, &world->state, world->scratch);
  validate(world, changes);
}

// Compaction.

static SlotPair renumbered(SlotPair pair, const int32_t *new_slots) {
  return (SlotPair){new_slots[pair.a], new_slots[pair.b]};
}

static void renumber_pairs(World *world, const int32_t *new_slots) {
  SlotPair *collisions = collision_pairs(world);
  int kept = 0;
  for (int i = 0; i < world->collisions.count; i++) {
    collisions[kept] = renumbered(collisions[i], new_slots);
    kept += collisions[kept].a != NO_INDEX && collisions[kept].b != NO_INDEX;
  }
  world->collisions.count = kept;
  world->collisions.version++;
  TouchingPair *touching = touching_pairs(&world->state);
  for (int i = 0; i < world->state.touching_count; i++)
    touching[i].slots = renumbered(touching[i].slots, new_slots);
}

static void renumber_journal(Journal *journal, const int32_t *new_slots, int slot_count) {
  journal->changed_count = 0;
  for (int slot = 0; slot < slot_count; slot++) {
    if (new_slots[slot] == NO_INDEX) continue;
    if (journal->entries[slot].changes) journal->changed[journal->changed_count++] = new_slots[slot];
    journal->entries[new_slots[slot]] = journal->entries[slot];
  }
}

void obb_world_compact(World *world) {
  WorldState *state = &world->state;
  BroadPhase *broad = &world->broad_phase;
  int32_t *new_slots = world->scratch;
  int kept = 0;
  broad->dirty_count = 0;
  for (int slot = 0; slot < state->slot_count; slot++) {
    new_slots[slot] = is_vacant(state, slot) ? NO_INDEX : kept;
    if (new_slots[slot] == NO_INDEX) continue;
    if (proxy_in(state, slot)) proxy_in(state, slot)->slot = kept;
    if (broad->is_dirty[slot]) broad->dirty[broad->dirty_count++] = kept;
    state->slots[kept] = state->slots[slot];
    state->pair_counts[kept] = state->pair_counts[slot];
    broad->is_dirty[kept++] = broad->is_dirty[slot];
  }
  if (state->journal.entries) renumber_journal(&state->journal, new_slots, state->slot_count);
  state->slot_count = kept;
  state->vacant_count = 0;
  renumber_pairs(world, new_slots);
  validate(world, kept);
}
