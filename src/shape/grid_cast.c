// A cast through a grid. The cells on a path lie in a box, and along the path's major axis they lie in a band
// of each other axis. Both become masks of a block's bits with no branch, since which cells are filled cannot
// be predicted.
#include "shape/grid_pyramid.h"

enum { FRACTION_BITS = 32 }; // of a fixed-point number
#define ONE ((int64_t)1 << FRACTION_BITS)

// The path along one axis, in cells.
typedef struct AxisPath {
  double low, high, speed;
} AxisPath;

// Where the major axis is at x, the path covers from low + slope * x to high + slope * x. In fixed point.
typedef struct Band {
  int axis;
  int64_t low, high, slope;
} Band;

typedef struct GridCast {
  const Grid *grid;
  TreeCast *cast;
  int first[3], last[3]; // the box
  int major;
  AxisPath along; // that axis
  bool has_bands; // the path has some speed
  Band bands[2];
} GridCast;

enum { MAX_SIDE = 8, PADDING = 2 * MAX_SIDE };

#define BELOW(digit, stride, repeat) ((((uint64_t)1 << (digit) * (stride)) - 1) * (repeat))
#define BELOW_4(...) [PADDING + 1] = BELOW(1, __VA_ARGS__), BELOW(2, __VA_ARGS__), BELOW(3, __VA_ARGS__)
#define BELOW_8(...)                                                                                         \
  BELOW_4(__VA_ARGS__), BELOW(4, __VA_ARGS__), BELOW(5, __VA_ARGS__), BELOW(6, __VA_ARGS__),                 \
      BELOW(7, __VA_ARGS__)
#define ALL_4 UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX
#define ALL_16 ALL_4, ALL_4, ALL_4, ALL_4

// For each digit, the bits of a block whose digit for that axis is lower. It takes digits that lie less than
// PADDING outside the block too.
SPECIALIZED const uint64_t *bits_below(int axis, int dimensions) {
  static const uint64_t rows[5][2 * PADDING + MAX_SIDE] = {{BELOW_8(1, 0x0101010101010101), ALL_16},
                                                           {BELOW_8(8, 1), ALL_16},
                                                           {BELOW_4(1, 0x1111111111111111), ALL_16},
                                                           {BELOW_4(4, 0x0001000100010001), ALL_16},
                                                           {BELOW_4(16, 1), ALL_16}};
  return rows[2 * (dimensions - 2) + axis] + PADDING;
}

// These two are max(x, 0). Compilers make a branch of the plain form.
static inline int64_t positive_part(int64_t x) { return x & ~(x >> 63); }
static inline double forward_part(double x) { return (x + fabs(x)) / 2; }

static inline int64_t clamp_whole(int64_t x, int64_t low, int64_t high) {
  return low + positive_part((x < high ? x : high) - low);
}

// The bits whose digit for an axis is from `first` up to `end`.
SPECIALIZED uint64_t digit_range(int axis, int64_t first, int64_t end, int dimensions) {
  return bits_below(axis, dimensions)[end] & ~bits_below(axis, dimensions)[first];
}

// The window overlaps the box.
SPECIALIZED uint64_t bits_in_box(const GridCast *walk, const Window *window, int dimensions) {
  int shift = window->level * digit_bits(dimensions);
  uint64_t bits = UINT64_MAX;
  UNROLLED for (int i = 0; i < dimensions; i++) {
    int end = (walk->last[i] >> shift) - window->corner[i] + 1;
    bits &= digit_range(i, positive_part((walk->first[i] >> shift) - window->corner[i]),
                        end < MAX_SIDE ? end : MAX_SIDE, dimensions);
  }
  return bits;
}

// Sorts the bits that lie in the bands into slices across the major axis. Returns a bit for each slice that
// has any, in the order met. `flip` takes that order to digits.
SPECIALIZED unsigned cut_slices(const GridCast *walk, const Window *window, uint64_t bits, int flip,
                                uint64_t *slices, int dimensions) {
  const uint64_t *below = bits_below(walk->major, dimensions);
  int shift = window->level * digit_bits(dimensions), side = 1 << digit_bits(dimensions);
  int64_t lows[2], highs[2];
  UNROLLED for (int i = 0; i < dimensions - 1; i++) {
    const Band *band = &walk->bands[i];
    int64_t start = band->slope * window->corner[walk->major] - window->corner[band->axis] * ONE;
    int64_t low = start + (band->low >> shift) - positive_part(-band->slope);
    int64_t high = start + (band->high >> shift) + positive_part(band->slope) + ONE;
    // What is further off stays outside the window in every slice.
    lows[i] = clamp_whole(low, -MAX_SIDE * ONE, 2 * MAX_SIDE * ONE);
    highs[i] = clamp_whole(high, -MAX_SIDE * ONE, 2 * MAX_SIDE * ONE);
  }
  unsigned met = 0;
  UNROLLED for (int digit = 0; digit < side; digit++) {
    uint64_t slice = bits & (below[digit + 1] ^ below[digit]);
    UNROLLED for (int i = 0; i < dimensions - 1; i++) {
      slice &=
          digit_range(walk->bands[i].axis, lows[i] >> FRACTION_BITS, highs[i] >> FRACTION_BITS, dimensions);
      lows[i] += walk->bands[i].slope;
      highs[i] += walk->bands[i].slope;
    }
    slices[digit] = slice;
    met |= (unsigned)(slice != 0) << (digit ^ flip);
  }
  return met;
}

static void cast_window_2d(const GridCast *walk, const Window *window, uint64_t bits);
static void cast_window_3d(const GridCast *walk, const Window *window, uint64_t bits);

SPECIALIZED void cast_children(const GridCast *walk, const Window *window, uint64_t bits, int dimensions) {
  for (; bits && walk->cast->path.limit >= 0; bits &= bits - 1) {
    int at[3];
    find_child(window, first_bit_64(bits), at, dimensions);
    if (window->level == 0) {
      walk->cast->visit(walk->cast, (Leaf)cell_index(walk->grid, at));
      continue;
    }
    Window child = block_window(window->level - 1, at, dimensions);
    uint64_t filled = walk->grid->blocks[block_index(walk->grid, child.level, at)];
    (dimensions == 2 ? cast_window_2d : cast_window_3d)(walk, &child,
                                                        filled & bits_in_box(walk, &child, dimensions));
  }
}

// Takes its filled bits that are in the box.
SPECIALIZED void cast_window(const GridCast *walk, const Window *window, uint64_t bits, int dimensions) {
  const AxisPath *along = &walk->along;
  if (!walk->has_bands) {
    cast_children(walk, window, bits, dimensions);
    return;
  }
  uint64_t slices[8];
  int flip = (along->speed < 0) * ((1 << digit_bits(dimensions)) - 1);
  double span = 1 << window->level * digit_bits(dimensions);
  for (unsigned met = cut_slices(walk, window, bits, flip, slices, dimensions); met; met &= met - 1) {
    int digit = first_bit(met) ^ flip;
    double start = (window->corner[walk->major] + digit) * span, way = along->speed * walk->cast->path.limit;
    if (larger(start - along->high, along->low - (start + span)) > fabs(way)) return;
    cast_children(walk, window, slices[digit], dimensions);
  }
}

static void cast_window_2d(const GridCast *walk, const Window *window, uint64_t bits) {
  cast_window(walk, window, bits, 2);
}

static void cast_window_3d(const GridCast *walk, const Window *window, uint64_t bits) {
  cast_window(walk, window, bits, 3);
}

// Pieces a window together from the blocks that it straddles. It must hold the box.
SPECIALIZED uint64_t read_window(const GridCast *walk, const Window *window, int dimensions) {
  int bits = digit_bits(dimensions), side = 1 << bits, count = 1 << dimensions;
  uint64_t blocks[8];
  UNROLLED for (int k = 0; k < count; k++) {
    int at[3] = {0};
    UNROLLED for (int i = 0; i < dimensions; i++) at[i] =
        (k >> i & 1 ? walk->last[i] >> window->level * bits : window->corner[i]) >> bits;
    blocks[k] = walk->grid->blocks[block_index(walk->grid, window->level, at)];
  }
  UNROLLED for (int i = dimensions - 1; i >= 0; i--) {
    int skipped = window->corner[i] & (side - 1);
    uint64_t kept = bits_below(i, dimensions)[side - skipped];
    count /= 2;
    UNROLLED for (int k = 0; k < count; k++) {
      blocks[k] = (blocks[k] >> (skipped << i * bits) & kept) |
                  (blocks[k + count] << ((side - skipped) << i * bits & 63) & ~kept);
    }
  }
  return blocks[0] & bits_in_box(walk, window, dimensions);
}

// A tile that overhangs is met as if the path were wider. Cells so small that their numbers would overflow
// are all met.
static inline AxisPath axis_path(const Grid *grid, const SweptExtent *path, int axis) {
  double per_cell = component(grid->per_cell, axis), center = component(path->start.center, axis);
  double half = component(path->start.half, axis), speed = component(path->step, axis) * per_cell;
  double low = (center - half - component(grid->overhang.high, axis)) * per_cell;
  double high = (center + half - component(grid->overhang.low, axis)) * per_cell;
  double noise = DOUBLE_NOISE * (fabs(low) + fabs(high) + grid->counts[axis]);
  if (!(noise + fabs(speed) < 1e80)) return (AxisPath){0, grid->counts[axis], 0};
  return (AxisPath){low - noise, high + noise, speed};
}

// What is clamped is too far off for any slope to bring it into the grid.
static inline int64_t to_fixed(double cells) {
  return (int64_t)(clamp(cells, -2.0 * MAX_CELLS, 2.0 * MAX_CELLS) * (double)ONE);
}

// The slope is cut off by less than a unit, which the margin allows for in each slice.
static inline Band band_of(const GridCast *walk, const AxisPath *path, int axis) {
  double slope = path->speed / walk->along.speed, back = slope * walk->along.low,
         front = slope * walk->along.high;
  int64_t margin = 2 * (int64_t)walk->grid->counts[walk->major] + 1;
  return (Band){axis, to_fixed(path->low - larger(back, front)) - margin,
                to_fixed(path->high - smaller(back, front)) + margin, to_fixed(slope)};
}

// It starts from the lowest window that holds the whole path, so that a short one costs the same in any grid.
SPECIALIZED void cast_grid(const Grid *grid, TreeCast *cast, int dimensions) {
  GridCast walk;
  AxisPath axes[3];
  int bits = digit_bits(dimensions);
  walk.grid = grid;
  walk.cast = cast;
  walk.major = 0;
  UNROLLED for (int i = 0; i < dimensions; i++) {
    AxisPath path = axes[i] = axis_path(grid, &cast->path, i);
    double way = path.speed * cast->path.limit, last = grid->counts[i] - 1;
    double low = path.low - forward_part(-way), high = path.high + forward_part(way);
    if (high < 0 || low > last + 1) return;
    walk.first[i] = (int)clamp(low, 0, last);
    walk.last[i] = (int)smaller(high, last);
    walk.major += (i - walk.major) * (fabs(path.speed) > fabs(axes[walk.major].speed));
  }
  Window window = {0};
  for (;; window.level++) {
    int widths = 0;
    UNROLLED for (int i = 0; i < dimensions; i++) {
      window.corner[i] = walk.first[i] >> window.level * bits;
      widths |= (walk.last[i] >> window.level * bits) - window.corner[i];
    }
    if (widths < 1 << bits) break;
  }
  uint64_t filled = read_window(&walk, &window, dimensions);
  if (!filled) return;
  walk.along = axes[walk.major];
  walk.has_bands = walk.along.speed != 0;
  UNROLLED for (int i = 0; i < dimensions - 1; i++) {
    int axis = i + (i >= walk.major);
    if (walk.has_bands) walk.bands[i] = band_of(&walk, &axes[axis], axis);
  }
  (dimensions == 2 ? cast_window_2d : cast_window_3d)(&walk, &window, filled);
}

void obb_grid_cast(const Grid *grid, TreeCast *cast) {
  if (grid->dimensions == 2) {
    cast_grid(grid, cast, 2);
  } else {
    cast_grid(grid, cast, 3);
  }
}
