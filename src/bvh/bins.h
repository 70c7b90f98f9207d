// The binned surface area heuristic (Wald, On fast Construction of SAH-based Bounding Volume Hierarchies,
// 2007), as both kinds of tree use it.
#ifndef OBB_BVH_BINS_H
#define OBB_BVH_BINS_H

#include "math/lanes.h"

enum { BINS = 32 };

// An AABB in SIMD registers. Its area ignores the fourth lanes.
typedef struct Box {
  Four low, high;
} Box;

static inline Box empty_box(void) { return (Box){four_splat(INFINITY), four_splat(-INFINITY)}; }
static inline Box box_union(Box a, Box b) { return (Box){four_min(a.low, b.low), four_max(a.high, b.high)}; }

static inline void box_sizes(Box box, float sizes[4]) { four_store(sizes, four_subtract(box.high, box.low)); }

// Half the surface area.
static inline double box_area(Box box) {
  float size[4];
  box_sizes(box, size);
  return (double)size[0] * size[1] + (double)size[2] * (size[0] + size[1]);
}

// Maps the points of a box to marks from 0 to below `steps`, on each axis.
typedef struct Ruler {
  Four start, scale;
} Ruler;

static inline Ruler ruler_over(Box points, int steps) {
  float sizes[4];
  box_sizes(points, sizes);
  for (int i = 0; i < 4; i++) sizes[i] = sizes[i] > 1e-20F ? 0.999F * (float)steps / sizes[i] : 0;
  return (Ruler){points.low, four_load(sizes)};
}

static inline void measure(const Ruler *ruler, Four point, float marks[4]) {
  four_store(marks, four_multiply(four_subtract(point, ruler->start), ruler->scale));
}

// The best way so far to split a range: along an axis, before a bin or a rank.
typedef struct Cut {
  double cost, areas[2];
  int axis, at;
  int before; // how many items
} Cut;

// Items cost by the block, which is a power of two.
static inline void consider(Cut *best, Cut cut, int count, int block) {
  cut.cost = cut.areas[0] * ((cut.before + block - 1) & -block) +
             cut.areas[1] * ((count - cut.before + block - 1) & -block);
  if (cut.cost < best->cost) *best = cut;
}

typedef struct Bins {
  Box boxes[BINS];
  int counts[BINS];
} Bins;

static inline void clear_bins(Bins *bins) {
  for (int i = 0; i < BINS; i++) {
    bins->boxes[i] = empty_box();
    bins->counts[i] = 0;
  }
}

static inline void add_to_bin(Bins *bins, int bin, Box box) {
  bins->boxes[bin] = box_union(bins->boxes[bin], box);
  bins->counts[bin]++;
}

static inline void consider_bins(Cut *best, const Bins *bins, int axis, int count, int block) {
  double after[BINS];
  Box box = empty_box();
  for (int i = BINS - 1; i > 0; i--) after[i] = box_area(box = box_union(box, bins->boxes[i]));
  box = empty_box();
  for (int i = 1, before = 0; i < BINS; i++) {
    box = box_union(box, bins->boxes[i - 1]);
    before += bins->counts[i - 1];
    if (before > 0 && before < count)
      consider(best, (Cut){0, {box_area(box), after[i]}, axis, i, before}, count, block);
  }
}

#endif
