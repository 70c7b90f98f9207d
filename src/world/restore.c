// Going back to a snapshot.
#include "world/snapshot.h"

static const Image *image_of(const World *world, Block images, int slot) {
  const History *history = &world->history;
  return image_in(history, obb_trie_get(&history->pool, images, world->state.slots[slot].id));
}

static bool is_member(const Image *image) { return image && image->presence == PRESENCE_MEMBER; }

static void note_difference(void *context, uint64_t id, Block image) {
  World *world = context;
  (void)id;
  note_change(&world->state, image_slot(&world->state, image_in(&world->history, image)), CHANGE_SHAPE);
}

static void mark_chunk(void *grid, uint64_t chunk, Block leaf) {
  (void)leaf;
  obb_grid_mark_chunk(grid, (int)chunk);
}

static void restore_chunks(const BlockPool *pool, Block chunks, Grid *grid) {
  for (int chunk = 0; (chunk = obb_grid_marked_chunk(grid)) != NO_INDEX; obb_grid_unmark_chunk(grid)) {
    Block copy = obb_trie_get(pool, chunks, (uint64_t)chunk);
    const uint16_t *saved = copy ? block_memory(pool, copy) : NULL;
    for (int i = 0, cell = chunk * CHUNK_CELLS, count = cells_in_chunk(grid, chunk); i < count; i++, cell++) {
      int tile = saved ? saved[i] : EMPTY_TILE;
      if (grid_cells(grid)[cell] != tile) obb_grid_set_cell(grid, cell, tile);
    }
  }
}

// A grid's list of tiles never shrinks, so it has room for all that it had.
static void restore_values(const Keeper *keeper, const Image *image, int slot, Grid *grid) {
  const BlockPool *pool = keeper->releaser.pool;
  keeper->give(keeper->context, slot, USER_DATA, obb_trie_get(pool, image->values, USER_DATA));
  for (int key = 1; grid && key < grid->tile_count; key++) {
    Block value = obb_trie_get(pool, image->values, (uint64_t)key);
    Tile tile = value ? *(Tile *)block_memory(pool, value) : (Tile){NULL};
    if (tile.shape == grid->tiles[key].shape && tile.is_set == grid->tiles[key].is_set) continue;
    keeper->give(keeper->context, slot, key, value);
    grid_set_tile(grid, key, tile);
  }
}

static void restore_shape(const Keeper *keeper, const Image *image, int slot) {
  World *world = keeper->world;
  const BlockPool *pool = keeper->releaser.pool;
  Shape *shape = proxy_shape(image->proxy);
  Grid *grid = shape->kind == KIND_GRID ? shape_grid(shape) : NULL;
  unsigned changes = world->state.journal.entries[slot].changes;
  bool is_known = proxy_in(&world->state, slot) && !(changes & CHANGE_UNSEEN);
  const Image *last = is_known ? image_of(world, world->history.images, slot) : NULL;
  if (!last || changes & CHANGE_VALUES || last->values != image->values)
    restore_values(keeper, image, slot, grid);
  if (grid && last) obb_trie_compare(pool, last->chunks, image->chunks, mark_chunk, grid);
  if (grid && !last) obb_grid_mark_all(grid);
  if (grid) restore_chunks(pool, image->chunks, grid);
  obb_image_apply(image);
}

// Every slot that a saved pair names has an image, so none becomes vacant and then is named again. The
// world's list never shrinks, so it has room.
static void restore_pairs(const Keeper *keeper, Snapshot *snapshot) {
  WorldState *state = &keeper->world->state;
  TouchingPair *pairs = touching_pairs(state);
  SavedPair *saved = snapshot->pairs.memory;
  ASSERT(sizeof *pairs * (size_t)snapshot->pair_count <= state->touching.bytes);
  for (int i = 0; i < state->touching_count; i++)
    obb_touching_uncount(state, pairs[i].slots, keeper->vacated, keeper->context);
  state->touching_count = snapshot->pair_count;
  for (int i = 0; i < snapshot->pair_count; i++) {
    resolve_handle(state, &saved[i].a);
    resolve_handle(state, &saved[i].b);
    pairs[i] = (TouchingPair){
        {saved[i].a.slot, saved[i].b.slot}, {saved[i].layers[0], saved[i].layers[1]}, PHASE_STAY};
    obb_touching_count(state, pairs[i].slots);
  }
}

// Fills `images` with the snapshot's for each slot in the journal.
static bool find_images(const World *world, const Snapshot *snapshot, const Image **images) {
  const Journal *journal = &world->state.journal;
  for (int i = 0; i < journal->changed_count; i++) {
    const Image *image = images[i] = image_of(world, snapshot->images, journal->changed[i]);
    if (is_member(image) && image->proxy->world && image->proxy->world != world) return false;
  }
  return true;
}

static void remove_newcomers(const Keeper *keeper, const Image **images) {
  const WorldState *state = &keeper->world->state;
  for (int i = 0; i < state->journal.changed_count; i++) {
    int slot = state->journal.changed[i];
    if (!proxy_in(state, slot) || is_member(images[i])) continue;
    obb_world_remove(keeper->world, proxy_in(state, slot));
    if (is_vacant(state, slot)) keeper->vacated(keeper->context, slot);
  }
}

// As after a save, only the removed shapes whose exits are due stay in the journal.
static void restore_shapes(const Keeper *keeper, const Image **images) {
  World *world = keeper->world;
  Journal *journal = &world->state.journal;
  int kept = 0;
  for (int i = 0; i < journal->changed_count; i++) {
    const Image *image = images[i];
    int slot = journal->changed[i];
    if (is_member(image) || (image && image->presence == PRESENCE_REMOVED && !image->proxy->world))
      restore_shape(keeper, image, slot);
    if (is_member(image) && !image->proxy->world) obb_world_fill_slot(world, slot, image->proxy);
    journal->entries[slot].changes = image && !is_member(image) ? CHANGE_UNSEEN : 0;
    if (journal->entries[slot].changes) journal->changed[kept++] = slot;
  }
  journal->changed_count = kept;
}

_Static_assert(sizeof(Image *) <= SCRATCH_BYTES, "the scratch holds an image for each slot");

// Shapes leave before any returns, since one that was removed and added again does both.
bool obb_world_restore(Keeper *keeper, Snapshot *snapshot) {
  World *world = keeper->world;
  History *history = &world->history;
  const Image **images = world->scratch;
  Block last = history->images;
  obb_trie_compare(&history->pool, last, snapshot->images, note_difference, world);
  if (!find_images(world, snapshot, images)) return false;
  remove_newcomers(keeper, images);
  restore_shapes(keeper, images);
  restore_pairs(keeper, snapshot);
  history->images = retain(&history->pool, snapshot->images);
  obb_release(&keeper->releaser, last);
  world->version++;
  world->restore_count++;
  return true;
}
