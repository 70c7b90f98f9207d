// The cells of a grid, in local space. A cell is known by its index, from 0.
//
// A grid needs no tree. A pyramid of bits lets a traversal skip what is empty: a block of level 0 has a bit
// for each of 64 cells, 8 by 8 or 4 by 4 by 4, and a block of the next level a bit for each of 64 blocks.
#ifndef OBB_SHAPE_GRID_H
#define OBB_SHAPE_GRID_H

#include "bvh/traverse.h"

enum { EMPTY_TILE = 0, MAX_GRID_LEVELS = 14 }; // 4^14 cells in a row are more than the limit

enum { CHUNK_CELLS = 64 }; // consecutive cells, which a snapshot shares or copies as one

enum { BOX_NUMBERS = 33 }; // so many doubles hold a Shape that is a box or a ball

// What a cell of one number holds, relative to its lowest corner.
typedef struct Tile {
  const struct Shape *shape; // convex or a compound; or NULL for nothing
  bool is_set;               // if not, it is the box that fills the cell
} Tile;

typedef struct GridLevel {
  int first_block; // in Grid.blocks
  int counts[2];   // of its blocks, along x and y
} GridLevel;

// It holds no address of its own memory, so a copy of its bytes is a grid too.
typedef struct Grid {
  int dimensions, counts[3], cell_count; // in 2D it is one cell deep, and that cell's size is 0
  Vector cell_size, per_cell;            // and its inverse
  Bounds overhang; // how far any tile reaches past the lowest corner of its cell, and past the highest
  Tile *tiles;     // by number. The owner provides them, and numbers past them are not set
  int tile_count;
  int level_count, pyramid_blocks, block_count;
  int edited_runs;      // the head of a list of those with an edited chunk: see grid.c
  uint64_t cell_digest; // a sum over the filled cells, so that an edit can update it
  uint64_t tile_digest; // kept by the first checksum that needs it; or 0
  GridLevel levels[MAX_GRID_LEVELS];
  double full_cell[BOX_NUMBERS]; // a Shape
  uint64_t blocks[];             // the pyramid and the runs, followed by the cells
} Grid;

static inline uint16_t *grid_cells(const Grid *grid) {
  return (uint16_t *)(grid->blocks + grid->block_count);
}

// NULL if the tile is nothing.
static inline const struct Shape *grid_tile(const Grid *grid, int tile) {
  if (tile < grid->tile_count && grid->tiles[tile].is_set) return grid->tiles[tile].shape;
  return tile == EMPTY_TILE ? NULL : (const struct Shape *)grid->full_cell;
}

// The owner has made room for it.
static inline void grid_set_tile(Grid *grid, int number, Tile tile) {
  grid->tiles[number] = tile;
  grid->tile_digest = 0;
}

static inline const struct Shape *cell_shape(const Grid *grid, int cell) {
  ASSERT(cell >= 0 && cell < grid->cell_count);
  return grid_tile(grid, grid_cells(grid)[cell]);
}

// For a cell that is known not to be EMPTY_TILE. It is seldom in the cache, and a plain grid need not read
// it.
static inline const struct Shape *filled_cell_shape(const Grid *grid, int cell) {
  ASSERT(grid_cells(grid)[cell] != EMPTY_TILE);
  return grid->tile_count ? cell_shape(grid, cell) : (const struct Shape *)grid->full_cell;
}

static inline void cell_coordinates(const Grid *grid, int cell, int at[3]) {
  int row = cell / grid->counts[0];
  at[0] = cell - row * grid->counts[0];
  at[2] = grid->dimensions == 2 ? 0 : row / grid->counts[1];
  at[1] = row - at[2] * grid->counts[1];
}

static inline int cell_index(const Grid *grid, const int at[3]) {
  return at[0] + grid->counts[0] * (at[1] + grid->counts[1] * at[2]);
}

static inline Vector grid_point(const Grid *grid, const int at[3]) {
  return multiply(grid->cell_size, (Vector){at[0], at[1], at[2]});
}

static inline Vector cell_corner(const Grid *grid, int cell) {
  int at[3];
  cell_coordinates(grid, cell, at);
  return grid_point(grid, at);
}

static inline bool has_overhang(const Grid *grid) {
  return grid->tile_count > 0 && !(is_zero(grid->overhang.low) && is_zero(grid->overhang.high));
}

// Of whatever its cells could hold.
static inline Bounds grid_bounds(const Grid *grid) {
  return (Bounds){grid->overhang.low, add(grid_point(grid, grid->counts), grid->overhang.high)};
}

// The counts multiply to MAX_CELLS at most.
INTERNAL size_t obb_grid_bytes(int dimensions, const int counts[3]);

// In that many bytes, which are zero. The caller fills in `full_cell`.
INTERNAL void obb_grid_init(Grid *grid, int dimensions, const int counts[3], Vector cell_size);

INTERNAL void obb_grid_set_cell(Grid *grid, int cell, int tile);

// Brings the pyramid up to date after writing to grid_cells.
INTERNAL void obb_grid_refresh(Grid *grid);

// Edits, for snapshots. The two functions above mark the chunks that they change.

static inline int chunk_count(const Grid *grid) { return (grid->cell_count - 1) / CHUNK_CELLS + 1; }

static inline int cells_in_chunk(const Grid *grid, int chunk) {
  return chunk + 1 < chunk_count(grid) ? CHUNK_CELLS : grid->cell_count - chunk * CHUNK_CELLS;
}

INTERNAL void obb_grid_mark_chunk(Grid *grid, int chunk);
INTERNAL void obb_grid_mark_all(Grid *grid);

// One of the marked chunks, or NO_INDEX; and a call that unmarks that one. Each takes constant time.
INTERNAL int obb_grid_marked_chunk(const Grid *grid);
INTERNAL void obb_grid_unmark_chunk(Grid *grid);

// As the traversals of a tree, whose leaves are the cells that are not EMPTY_TILE.
INTERNAL void obb_grid_cast(const Grid *grid, TreeCast *cast);
INTERNAL void obb_grid_search(const Grid *grid, TreeSearch *search);

#endif
