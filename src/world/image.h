// An image: one slot as a snapshot has it. It holds what a setter can change, and nothing that is derived
// from that, so all images of a world have one size. It never changes once a snapshot has it.
#ifndef OBB_WORLD_IMAGE_H
#define OBB_WORLD_IMAGE_H

#include "world/world.h"

// The kinds of leaves in a history's tries.
enum {
  LEAF_IMAGE = FIRST_LEAF_KIND,
  LEAF_CHUNK, // CHUNK_CELLS cells of a grid
  LEAF_VALUE  // stands for a value that the Keeper holds. That of a tile is also its Tile
};

enum { USER_DATA = 0 }; // its key among a shape's values. The other keys are tiles

typedef enum Presence {
  PRESENCE_MEMBER,
  PRESENCE_REMOVED, // its exits are still due
  PRESENCE_MOVED    // the same, but it has joined a world again, so the image says nothing more of it
} Presence;

typedef struct Image {
  Proxy *proxy;
  Block values, chunks; // tries. They lack nil, tiles that were never set, and empty chunks
  uint64_t id;
  uint32_t layers, mask;
  uint8_t presence;
  bool is_static, is_sensor, is_one_way;
  // The rows from ROW_POSITION on; then a capsule's given ends or a grid's overhang; then any one-way
  // direction.
  double numbers[];
} Image;

static inline size_t image_bytes(int dimensions) {
  int rows = core_bounds_start(dimensions) - row_start(ROW_POSITION, dimensions);
  return sizeof(Image) + sizeof(double) * (size_t)(rows + 3 * dimensions);
}

// NULL for NO_BLOCK.
static inline Image *image_in(const History *history, Block block) {
  ASSERT(!block || history->pool.kinds[block] == LEAF_IMAGE);
  return block ? block_memory(&history->pool, block) : NULL;
}

// A slot stays in use while it has an image.
static inline int image_slot(const WorldState *state, const Image *image) {
  Handle handle = {image->id, image->proxy->slot};
  resolve_handle(state, &handle);
  ASSERT(state->slots[handle.slot].id == image->id);
  return handle.slot;
}

// These copy the layers, the flags and the numbers from its proxy, and back.
INTERNAL void obb_image_capture(Image *image);
INTERNAL void obb_image_apply(const Image *image);

#endif
