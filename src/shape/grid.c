#include "shape/grid_pyramid.h"

#include "math/digest.h"

// A run is 64 chunks. It has two words: a bit for each chunk that is marked, and the next run that has one.
// Runs count from 1, so that 0 ends the list.
enum { RUN_MARKS, RUN_NEXT, RUN_WORDS, RUN_CHUNKS = 64 };

// Sets the counts and the levels.
static void lay_out(Grid *grid, int dimensions, const int counts[3]) {
  int blocks[3] = {counts[0], counts[1], counts[2]}, bits = digit_bits(dimensions);
  memcpy(grid->counts, counts, sizeof grid->counts);
  grid->dimensions = dimensions;
  grid->cell_count = counts[0] * counts[1] * counts[2];
  grid->level_count = grid->block_count = 0;
  do {
    for (int i = 0; i < 3; i++) blocks[i] = ((blocks[i] - 1) >> bits) + 1;
    ASSERT(grid->level_count < MAX_GRID_LEVELS);
    grid->levels[grid->level_count++] = (GridLevel){grid->block_count, {blocks[0], blocks[1]}};
    grid->block_count += blocks[0] * blocks[1] * blocks[2];
  } while (blocks[0] * blocks[1] * blocks[2] > 1);
  grid->pyramid_blocks = grid->block_count;
  grid->block_count += RUN_WORDS * ((chunk_count(grid) - 1) / RUN_CHUNKS + 1);
}

size_t obb_grid_bytes(int dimensions, const int counts[3]) {
  Grid grid;
  lay_out(&grid, dimensions, counts);
  return sizeof grid + sizeof(uint64_t) * (size_t)grid.block_count +
         sizeof(uint16_t) * (size_t)grid.cell_count;
}

void obb_grid_init(Grid *grid, int dimensions, const int counts[3], Vector cell_size) {
  lay_out(grid, dimensions, counts);
  grid->cell_size = cell_size;
  grid->per_cell = (Vector){1 / cell_size.x, 1 / cell_size.y, dimensions == 3 ? 1 / cell_size.z : 0};
}

static void mark_cell(Grid *grid, const int cell[3], bool is_filled) {
  int at[3] = {cell[0], cell[1], cell[2]}, bits = digit_bits(grid->dimensions);
  for (int level = 0; level < grid->level_count; level++) {
    int bit = 0;
    for (int i = 0; i < 3; i++) {
      bit |= (at[i] & ((1 << bits) - 1)) << i * bits;
      at[i] >>= bits;
    }
    uint64_t *block = &grid->blocks[block_index(grid, level, at)], old = *block;
    *block = (old & ~((uint64_t)1 << bit)) | (uint64_t)is_filled << bit;
    is_filled = *block != 0;
    if (is_filled == (old != 0)) return;
  }
}

static uint64_t cell_digest(int cell, int tile) {
  return tile == EMPTY_TILE ? 0 : scramble((uint64_t)cell << 16 | (uint64_t)tile);
}

// For a cell whose old tile is no longer in the digest.
static void write_cell(Grid *grid, int cell, int tile) {
  int at[3];
  cell_coordinates(grid, cell, at);
  grid_cells(grid)[cell] = (uint16_t)tile;
  grid->cell_digest += cell_digest(cell, tile);
  mark_cell(grid, at, tile != EMPTY_TILE);
}

void obb_grid_set_cell(Grid *grid, int cell, int tile) {
  grid->cell_digest -= cell_digest(cell, grid_cells(grid)[cell]);
  write_cell(grid, cell, tile);
  obb_grid_mark_chunk(grid, cell / CHUNK_CELLS);
}

void obb_grid_refresh(Grid *grid) {
  memset(grid->blocks, 0, sizeof(uint64_t) * (size_t)grid->pyramid_blocks);
  grid->cell_digest = 0;
  for (int cell = 0; cell < grid->cell_count; cell++)
    if (grid_cells(grid)[cell] != EMPTY_TILE) write_cell(grid, cell, grid_cells(grid)[cell]);
  obb_grid_mark_all(grid);
}

// Edits.

static uint64_t *run_words(const Grid *grid, int run) {
  ASSERT(run > 0 && grid->pyramid_blocks + run * RUN_WORDS <= grid->block_count);
  return (uint64_t *)grid->blocks + grid->pyramid_blocks + (ptrdiff_t)(run - 1) * RUN_WORDS;
}

void obb_grid_mark_chunk(Grid *grid, int chunk) {
  int run = chunk / RUN_CHUNKS + 1;
  uint64_t *words = run_words(grid, run);
  if (!words[RUN_MARKS]) {
    words[RUN_NEXT] = (uint64_t)grid->edited_runs;
    grid->edited_runs = run;
  }
  words[RUN_MARKS] |= (uint64_t)1 << chunk % RUN_CHUNKS;
}

void obb_grid_mark_all(Grid *grid) {
  for (int chunk = chunk_count(grid) - 1; chunk >= 0; chunk--) obb_grid_mark_chunk(grid, chunk);
}

int obb_grid_marked_chunk(const Grid *grid) {
  int run = grid->edited_runs;
  return run ? (run - 1) * RUN_CHUNKS + first_bit_64(run_words(grid, run)[RUN_MARKS]) : NO_INDEX;
}

void obb_grid_unmark_chunk(Grid *grid) {
  uint64_t *words = run_words(grid, grid->edited_runs);
  words[RUN_MARKS] &= words[RUN_MARKS] - 1;
  if (!words[RUN_MARKS]) grid->edited_runs = (int)words[RUN_NEXT];
}

// Searches.

// Of a block whose sides are `span` cells long.
static Extent block_extent(const Grid *grid, const int at[3], int span) {
  int first[3], end[3];
  for (int i = 0; i < 3; i++) {
    first[i] = at[i] * span;
    end[i] = first[i] + span < grid->counts[i] ? first[i] + span : grid->counts[i];
  }
  return bounds_extent((Bounds){add(grid_point(grid, first), grid->overhang.low),
                                add(grid_point(grid, end), grid->overhang.high)});
}

static void search_block(const Grid *grid, int level, const int at[3], TreeSearch *search) {
  Prospect prospects[64];
  int count = 0, child[3], dimensions = grid->dimensions;
  Window window = block_window(level, at, dimensions);
  for (uint64_t filled = grid->blocks[block_index(grid, level, at)]; filled; filled &= filled - 1) {
    find_child(&window, first_bit_64(filled), child, dimensions);
    Extent extent = block_extent(grid, child, 1 << level * digit_bits(dimensions));
    count = add_prospect(search, prospects, count, extent, first_bit_64(filled));
  }
  for (const Prospect *next = prospects; next < prospects + count && next->cost <= search->limit; next++) {
    find_child(&window, next->child, child, dimensions);
    if (level == 0) {
      search->visit(search, (Leaf)cell_index(grid, child));
    } else {
      search_block(grid, level - 1, child, search);
    }
  }
}

void obb_grid_search(const Grid *grid, TreeSearch *search) {
  search_block(grid, grid->level_count - 1, (const int[]){0, 0, 0}, search);
}
