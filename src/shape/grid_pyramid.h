// Finding the way about a grid's pyramid. A bit's index in its block is made of a digit for each axis, x
// lowest.
#ifndef OBB_SHAPE_GRID_PYRAMID_H
#define OBB_SHAPE_GRID_PYRAMID_H

#include "shape/grid.h"

static inline int digit_bits(int dimensions) { return dimensions == 2 ? 3 : 2; }

// A block is known by its level and its coordinates among the blocks of that level.
static inline int block_index(const Grid *grid, int level, const int at[3]) {
  const GridLevel *layout = &grid->levels[level];
  return layout->first_block + at[0] + layout->counts[0] * (at[1] + layout->counts[1] * at[2]);
}

// A block's worth of the children of one level. It need not be aligned with a block.
typedef struct Window {
  int level, corner[3]; // the coordinates of its lowest child
} Window;

SPECIALIZED Window block_window(int level, const int at[3], int dimensions) {
  int bits = digit_bits(dimensions);
  return (Window){level, {at[0] << bits, at[1] << bits, at[2] << bits}};
}

// The coordinates of the block or cell that a bit stands for.
SPECIALIZED void find_child(const Window *window, int bit, int child[3], int dimensions) {
  int bits = digit_bits(dimensions);
  UNROLLED for (int i = 0; i < 3; i++) child[i] =
      i < dimensions ? window->corner[i] + (bit >> i * bits & ((1 << bits) - 1)) : 0;
}

#endif
