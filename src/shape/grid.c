#include "shape/grid.h"

// The pyramid. A bit's index in its block is made of a digit for each axis, x lowest.

static inline int digit_bits(int dimensions) { return dimensions == 2 ? 3 : 2; }

static inline int first_bit_64(uint64_t bits) {
  return (uint32_t)bits ? first_bit((uint32_t)bits) : 32 + first_bit((uint32_t)(bits >> 32));
}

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
}

// A block is known by its level and its coordinates among the blocks of that level.
static inline int block_index(const Grid *grid, int level, const int at[3]) {
  const GridLevel *layout = &grid->levels[level];
  return layout->first_block + at[0] + layout->counts[0] * (at[1] + layout->counts[1] * at[2]);
}

// The coordinates of the block or cell that a bit stands for.
SPECIALIZED void find_child(const int at[3], int bit, int child[3], int dimensions) {
  int bits = digit_bits(dimensions);
  UNROLLED for (int i = 0; i < 3; i++) child[i] = at[i] << bits | (bit >> i * bits & ((1 << bits) - 1));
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

void obb_grid_set_cell(Grid *grid, int cell, int tile) {
  int at[3];
  cell_coordinates(grid, cell, at);
  grid_cells(grid)[cell] = (uint16_t)tile;
  mark_cell(grid, at, tile != EMPTY_TILE);
}

void obb_grid_refresh(Grid *grid) {
  memset(grid->blocks, 0, sizeof(uint64_t) * (size_t)grid->block_count);
  for (int cell = 0; cell < grid->cell_count; cell++)
    if (grid_cells(grid)[cell] != EMPTY_TILE) obb_grid_set_cell(grid, cell, grid_cells(grid)[cell]);
}

// Casts. A block is crossed one slice at a time along the path's major axis, and the time spent in a slice
// gives the range of the other axes.

#define SLOWEST 1e-200 // stands for a speed of zero, whose inverse would make NaN

// The path along one axis, in cells.
typedef struct AxisPath {
  double low, high, speed;
} AxisPath;

typedef struct GridCast {
  const Grid *grid;
  TreeCast *cast;
  AxisPath axes[3];
  int major;
  double inverse_speed; // along that axis
} GridCast;

// The bits of a block whose digit for an axis is from `first` to `last`.
SPECIALIZED uint64_t digit_range(int axis, int first, int last, int dimensions) {
  static const uint64_t repeats[2][3] = {{0x0101010101010101, 1},
                                         {0x1111111111111111, 0x0001000100010001, 1}};
  int shift = axis * digit_bits(dimensions);
  uint64_t run = ((uint64_t)2 << (((last + 1) << shift) - 1)) - ((uint64_t)1 << (first << shift));
  return run * repeats[dimensions - 2][axis];
}

typedef struct DigitRange {
  int first, last; // empty if the first is greater
} DigitRange;

// The digits of a block that the path covers during those times. `shrink` takes cells to the block's
// children.
SPECIALIZED DigitRange covered_digits(const AxisPath *path, Interval times, double shrink, int at,
                                      int dimensions) {
  double from = path->speed * times.low, to = path->speed * times.high;
  double side = 1 << digit_bits(dimensions), start = at * side;
  double low = (path->low + smaller(from, to)) * shrink - start;
  double high = (path->high + larger(from, to)) * shrink - start;
  return (DigitRange){(int)clamp(low, 0, side), (int)clamp(high + 1, 0, side) - 1};
}

static void cast_block_2d(const GridCast *walk, int level, const int at[3], Interval times);
static void cast_block_3d(const GridCast *walk, int level, const int at[3], Interval times);

SPECIALIZED void cast_block(const GridCast *walk, int level, const int at[3], Interval times,
                            int dimensions) {
  const AxisPath *along = &walk->axes[walk->major];
  const double *limit = &walk->cast->path.limit;
  uint64_t filled = walk->grid->blocks[block_index(walk->grid, level, at)];
  int major = walk->major, bits = digit_bits(dimensions), way = along->speed < 0 ? -1 : 1;
  double span = 1 << level * bits, shrink = 1 / span;
  DigitRange slices = covered_digits(along, times, shrink, at[major], dimensions);
  for (int left = slices.last - slices.first, slice = way > 0 ? slices.first : slices.last; left >= 0;
       left--, slice += way) {
    uint64_t met = filled & digit_range(major, slice, slice, dimensions);
    if (!met) continue;
    double start = ((at[major] << bits) + slice) * span;
    double from = (start - along->high) * walk->inverse_speed,
           to = (start + span - along->low) * walk->inverse_speed;
    Interval within = {larger(smaller(from, to), times.low), smaller(larger(from, to), times.high)};
    UNROLLED for (int i = 1; i < dimensions; i++) {
      int axis = major + i < dimensions ? major + i : major + i - dimensions;
      DigitRange range = covered_digits(&walk->axes[axis], within, shrink, at[axis], dimensions);
      met &= range.first <= range.last ? digit_range(axis, range.first, range.last, dimensions) : 0;
    }
    for (; met && within.low <= *limit; met &= met - 1) {
      int child[3];
      find_child(at, first_bit_64(met), child, dimensions);
      if (level == 0) {
        walk->cast->visit(walk->cast, (Leaf)cell_index(walk->grid, child));
      } else {
        (dimensions == 2 ? cast_block_2d : cast_block_3d)(walk, level - 1, child, within);
      }
    }
    if (within.low > *limit) return;
  }
}

static void cast_block_2d(const GridCast *walk, int level, const int at[3], Interval times) {
  cast_block(walk, level, at, times, 2);
}

static void cast_block_3d(const GridCast *walk, int level, const int at[3], Interval times) {
  cast_block(walk, level, at, times, 3);
}

// A tile that overhangs is met as if the path were wider. Cells so small that their numbers would overflow
// are all met.
static inline AxisPath axis_path(const Grid *grid, const SweptExtent *path, int axis) {
  double per_cell = 1 / component(grid->cell_size, axis), center = component(path->start.center, axis);
  double half = component(path->start.half, axis), speed = component(path->step, axis) * per_cell;
  double low = (center - half - component(grid->overhang.high, axis)) * per_cell;
  double high = (center + half - component(grid->overhang.low, axis)) * per_cell;
  double noise = DOUBLE_NOISE * (fabs(low) + fabs(high) + grid->counts[axis]);
  if (!(noise + fabs(speed) < 1e80)) return (AxisPath){0, grid->counts[axis], 0};
  return (AxisPath){low - noise, high + noise, speed};
}

// It starts from the lowest block that holds the whole path, so that a short one costs the same in any grid.
SPECIALIZED void cast_grid(const Grid *grid, TreeCast *cast, int dimensions) {
  GridCast walk;
  walk.grid = grid;
  walk.cast = cast;
  walk.major = 0;
  int at[3] = {0}, differing = 0, level = 0, bits = digit_bits(dimensions);
  UNROLLED for (int i = 0; i < dimensions; i++) {
    AxisPath path = walk.axes[i] = axis_path(grid, &cast->path, i);
    double way = path.speed * cast->path.limit, last = grid->counts[i] - 1;
    double low = path.low + smaller(way, 0), high = path.high + larger(way, 0);
    if (high < 0 || low > last + 1) return;
    at[i] = (int)clamp(low, 0, last);
    differing |= at[i] ^ (int)smaller(high, last);
    if (fabs(path.speed) > fabs(walk.axes[walk.major].speed)) walk.major = i;
  }
  double speed = walk.axes[walk.major].speed;
  walk.inverse_speed = 1 / (fabs(speed) > SLOWEST ? speed : SLOWEST);
  while (differing >>= bits) level++;
  UNROLLED for (int i = 0; i < dimensions; i++) at[i] >>= (level + 1) * bits;
  (dimensions == 2 ? cast_block_2d : cast_block_3d)(&walk, level, at, (Interval){0, cast->path.limit});
}

void obb_grid_cast(const Grid *grid, TreeCast *cast) {
  if (grid->dimensions == 2) {
    cast_grid(grid, cast, 2);
  } else {
    cast_grid(grid, cast, 3);
  }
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
  for (uint64_t filled = grid->blocks[block_index(grid, level, at)]; filled; filled &= filled - 1) {
    find_child(at, first_bit_64(filled), child, dimensions);
    Extent extent = block_extent(grid, child, 1 << level * digit_bits(dimensions));
    count = add_prospect(search, prospects, count, extent, first_bit_64(filled));
  }
  for (const Prospect *next = prospects; next < prospects + count && next->cost <= search->limit; next++) {
    find_child(at, next->child, child, dimensions);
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
