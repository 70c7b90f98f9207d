// Making snapshots, and freeing them.
#include "world/snapshot.h"

// The most blocks that one step takes: a leaf, and its path.
enum { STEP_BLOCKS = 1 + EDIT_BLOCKS };

static void free_image(Keeper *keeper, const Image *image) {
  WorldState *state = &keeper->world->state;
  int slot = image_slot(state, image);
  obb_release(&keeper->releaser, image->values);
  obb_release(&keeper->releaser, image->chunks);
  state->journal.entries[slot].image_count--;
  if (!is_vacant(state, slot)) return;
  state->vacant_count++;
  keeper->vacated(keeper->context, slot);
}

static void free_leaf(Releaser *releaser, Block leaf) {
  Keeper *keeper = (Keeper *)releaser;
  if (releaser->pool->kinds[leaf] == LEAF_IMAGE) free_image(keeper, block_memory(releaser->pool, leaf));
  if (releaser->pool->kinds[leaf] == LEAF_VALUE) keeper->drop(keeper->context, leaf);
}

void obb_keeper_start(Keeper *keeper, World *world) {
  keeper->world = world;
  keeper->releaser = (Releaser){&world->history.pool, free_leaf};
}

static bool has_room(const Keeper *keeper) { return blocks_left(keeper->releaser.pool) >= STEP_BLOCKS; }

// These return false if the pool runs out.

static bool save_user_data(Keeper *keeper, Image *image, int slot) {
  if (!has_room(keeper)) return false;
  Block value = obb_new_block(keeper->releaser.pool, LEAF_VALUE);
  if (!keeper->keep(keeper->context, slot, USER_DATA, value)) {
    obb_release(&keeper->releaser, value);
    value = NO_BLOCK;
  }
  obb_trie_set(&keeper->releaser, &image->values, USER_DATA, value);
  return true;
}

static bool save_tiles(Keeper *keeper, Image *image, int slot, const Grid *grid) {
  BlockPool *pool = keeper->releaser.pool;
  for (int key = 1; key < grid->tile_count; key++) {
    const Tile *tile = &grid->tiles[key];
    Block value = obb_trie_get(pool, image->values, (uint64_t)key);
    if (value ? tile->is_set && tile->shape == ((Tile *)block_memory(pool, value))->shape : !tile->is_set)
      continue;
    if (!has_room(keeper)) return false;
    value = tile->is_set ? obb_new_block(pool, LEAF_VALUE) : NO_BLOCK;
    if (value) {
      *(Tile *)block_memory(pool, value) = *tile;
      keeper->keep(keeper->context, slot, key, value);
    }
    obb_trie_set(&keeper->releaser, &image->values, (uint64_t)key, value);
  }
  return true;
}

static bool save_chunks(Keeper *keeper, Image *image, Grid *grid) {
  static const uint16_t empty[CHUNK_CELLS] = {EMPTY_TILE};
  BlockPool *pool = keeper->releaser.pool;
  for (int chunk = 0; (chunk = obb_grid_marked_chunk(grid)) != NO_INDEX; obb_grid_unmark_chunk(grid)) {
    const uint16_t *cells = grid_cells(grid) + (ptrdiff_t)chunk * CHUNK_CELLS;
    size_t bytes = sizeof *cells * (size_t)cells_in_chunk(grid, chunk);
    Block copy = obb_trie_get(pool, image->chunks, (uint64_t)chunk);
    if (memcmp(cells, copy ? block_memory(pool, copy) : empty, bytes) == 0) continue;
    if (!has_room(keeper)) return false;
    copy = memcmp(cells, empty, bytes) == 0 ? NO_BLOCK : obb_new_block(pool, LEAF_CHUNK);
    if (copy) memcpy(block_memory(pool, copy), cells, bytes);
    obb_trie_set(&keeper->releaser, &image->chunks, (uint64_t)chunk, copy);
  }
  return true;
}

// Gives the world's trie a new image of the slot, which starts with the values and the cells of the old one.
static Image *replace_image(Keeper *keeper, int slot, Proxy *proxy, Presence presence) {
  WorldState *state = &keeper->world->state;
  History *history = &keeper->world->history;
  uint64_t id = state->slots[slot].id;
  const Image *old = image_in(history, obb_trie_get(&history->pool, history->images, id));
  Block block = obb_new_block(&history->pool, LEAF_IMAGE);
  Image *image = image_in(history, block);
  bool inherits = old && presence != PRESENCE_MOVED;
  image->proxy = proxy;
  image->values = inherits ? retain(&history->pool, old->values) : NO_BLOCK;
  image->chunks = inherits ? retain(&history->pool, old->chunks) : NO_BLOCK;
  image->id = id;
  image->presence = (uint8_t)presence;
  state->journal.entries[slot].image_count++;
  obb_trie_set(&keeper->releaser, &history->images, id, block);
  return image;
}

static bool save_slot(Keeper *keeper, int slot) {
  WorldState *state = &keeper->world->state;
  Proxy *proxy = proxy_in(state, slot);
  if (!has_room(keeper)) return false;
  if (!proxy && state->pair_counts[slot] == 0) {
    obb_trie_set(&keeper->releaser, &keeper->world->history.images, state->slots[slot].id, NO_BLOCK);
    return true;
  }
  Presence presence = PRESENCE_MEMBER;
  if (!proxy) {
    proxy = keeper->proxy_of(keeper->context, slot);
    presence = proxy->world ? PRESENCE_MOVED : PRESENCE_REMOVED;
  }
  Image *image = replace_image(keeper, slot, proxy, presence);
  if (presence == PRESENCE_MOVED) return true;
  obb_image_capture(image);
  unsigned changes = state->journal.entries[slot].changes;
  bool has_new_values = changes & (CHANGE_VALUES | CHANGE_UNSEEN);
  if (has_new_values && !save_user_data(keeper, image, slot)) return false;
  if (proxy_shape(proxy)->kind != KIND_GRID) return true;
  Grid *grid = shape_grid(proxy_shape(proxy));
  if (changes & CHANGE_UNSEEN) obb_grid_mark_all(grid);
  return (!has_new_values || save_tiles(keeper, image, slot, grid)) && save_chunks(keeper, image, grid);
}

// Brings the world's trie up to date. A removed shape reports no changes, so while its exits are due its slot
// stays in the journal.
static bool save_changes(Keeper *keeper) {
  WorldState *state = &keeper->world->state;
  Journal *journal = &state->journal;
  int done = 0, kept = 0;
  for (; done < journal->changed_count && save_slot(keeper, journal->changed[done]); done++) {
    int slot = journal->changed[done];
    if (!proxy_in(state, slot) && state->pair_counts[slot] > 0) {
      journal->changed[kept++] = slot;
    } else {
      journal->entries[slot].changes = 0;
    }
  }
  int left = journal->changed_count - done;
  memmove(journal->changed + kept, journal->changed + done, sizeof(int32_t) * (size_t)left);
  journal->changed_count = kept + left;
  return left == 0;
}

bool obb_world_save(Keeper *keeper, Snapshot *snapshot) {
  const WorldState *state = &keeper->world->state;
  History *history = &keeper->world->history;
  if (!buffer_reserve(&snapshot->pairs, sizeof(SavedPair) * (size_t)state->touching_count) ||
      !save_changes(keeper))
    return false;
  Block old = snapshot->images;
  snapshot->images = retain(&history->pool, history->images);
  obb_release(&keeper->releaser, old);
  SavedPair *saved = snapshot->pairs.memory;
  snapshot->pair_count = state->touching_count;
  for (int i = 0; i < state->touching_count; i++) {
    const TouchingPair *pair = &touching_pairs(state)[i];
    saved[i] = (SavedPair){
        handle_at(state, pair->slots.a), handle_at(state, pair->slots.b), {pair->layers[0], pair->layers[1]}};
  }
  return true;
}

void obb_snapshot_free(Keeper *keeper, Snapshot *snapshot) {
  WorldState *state = &keeper->world->state;
  History *history = &keeper->world->history;
  obb_release(&keeper->releaser, snapshot->images);
  *snapshot = (Snapshot){NO_BLOCK};
  if (--history->snapshot_count > 0) return;
  obb_release(&keeper->releaser, history->images);
  history->images = NO_BLOCK;
  ASSERT(history->pool.live_count == 0);
  for (int slot = 0; slot < state->slot_count; slot++) note_change(state, slot, CHANGE_UNSEEN);
}
