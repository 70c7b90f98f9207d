// The widest slab of two boxes. All gaps come from one table of cosines, and only the winner gets a normal.
#include "geometry/slab.h"

// In the frame of `a`, where turn[j] is axis j of `b`.
typedef struct Boxes {
  double offset[3], turn[3][3], half_a[3], half_b[3];
} Boxes;

// The widest gap so far, and the index of its slab.
typedef struct Leader {
  double gap;
  int index;
} Leader;

// Without a branch, which could only be guessed. On a tie, the earlier.
static inline Leader lead(Leader leader, double gap, int index) {
  return (Leader){larger(gap, leader.gap), leader.index + (gap > leader.gap) * (index - leader.index)};
}

SPECIALIZED double dot_in(Vector a, Vector b, int dimensions) {
  return dimensions == 2 ? a.x * b.x + a.y * b.y : dot(a, b);
}

SPECIALIZED Leader widest_side(const Pair *pair, Vector offset, Boxes *boxes, int dimensions) {
  Leader leader = {-INFINITY, 0};
  store_vector(boxes->half_a, pair->a.half, dimensions);
  store_vector(boxes->half_b, pair->b.half, dimensions);
  UNROLLED for (int j = 0; j < dimensions; j++) {
    double reach = boxes->half_b[j];
    UNROLLED for (int i = 0; i < dimensions; i++) {
      boxes->turn[j][i] = dot_in(pair->b.axes[j], pair->a.axes[i], dimensions);
      reach += fabs(boxes->turn[j][i]) * boxes->half_a[i];
    }
    leader = lead(leader, fabs(dot_in(offset, pair->b.axes[j], dimensions)) - reach, j);
  }
  UNROLLED for (int i = 0; i < dimensions; i++) {
    double reach = boxes->half_a[i];
    UNROLLED for (int j = 0; j < dimensions; j++) reach += fabs(boxes->turn[j][i]) * boxes->half_b[j];
    boxes->offset[i] = dot_in(offset, pair->a.axes[i], dimensions);
    leader = lead(leader, fabs(boxes->offset[i]) - reach, dimensions + i);
  }
  return leader;
}

static Separation wider_side_of(const Pair *pair, int index) {
  return widest((Separation){ZERO, -INFINITY}, obb_general_slab(pair, index, &(Trail){0}));
}

// Along axis i of `a` crossed with axis j of `b`, as in boxes_kernel.h. When they are nearly parallel, the
// cosines are too coarse.
SPECIALIZED double edge_gap(const Pair *pair, const Boxes *boxes, int i, int j) {
  int p = (i + 1) % 3, q = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
  double u = boxes->turn[j][p], v = boxes->turn[j][q], square = u * u + v * v;
  if (square < NEARLY_PARALLEL) return square == 0 ? -INFINITY : wider_side_of(pair, 6 + 3 * i + j).gap;
  double reach = boxes->half_a[p] * fabs(v) + boxes->half_a[q] * fabs(u) +
                 boxes->half_b[m] * fabs(boxes->turn[n][i]) + boxes->half_b[n] * fabs(boxes->turn[m][i]);
  return (fabs(boxes->offset[q] * u - boxes->offset[p] * v) - reach) / sqrt(square);
}

SPECIALIZED Separation widest_slab(const Pair *pair, int dimensions) {
  Boxes boxes;
  Vector offset = subtract(pair->a.center, pair->b.center);
  Leader leader = widest_side(pair, offset, &boxes, dimensions);
  if (dimensions == 3) {
    UNROLLED for (int k = 0; k < 9; k++) leader = lead(leader, edge_gap(pair, &boxes, k / 3, k % 3), 6 + k);
    if (leader.index >= 6) return wider_side_of(pair, leader.index);
  }
  const Core *owners[2] = {&pair->b, &pair->a};
  Vector axis = owners[leader.index / dimensions]->axes[leader.index % dimensions];
  return (Separation){times(axis, copysign(1, dot_in(offset, axis, dimensions) + 0.0)), leader.gap};
}

Separation obb_widest_box_slab(const Pair *pair) {
  return pair->a.dimensions == 2 ? widest_slab(pair, 2) : widest_slab(pair, 3);
}
