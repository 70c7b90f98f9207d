// SAT for two boxes (Ericson, 4.4.1): on each axis, the distance between the centers against the sum of the
// projected half sizes, the "reach". Include triple.h or triple_avx2.h first.
#ifndef OBB_COLLIDE_KERNELS_BOX_BOX_H
#define OBB_COLLIDE_KERNELS_BOX_BOX_H

#include "collide/kernels/boxes.h"

KERNEL const double *half_of(const Shape *box, int dimensions) {
  return box->numbers + row_start(ROW_HALF, dimensions);
}
KERNEL const double *matrix_of(const Shape *box, int dimensions) {
  return box->numbers + row_start(ROW_MATRIX, dimensions);
}

// The components of a vector along the columns of a matrix.
KERNEL Triple along_columns(const double *matrix, Vector v, int dimensions) {
  Triple planar =
      triple_add(triple_scale(triple_load(matrix), v.x), triple_scale(triple_load(matrix + dimensions), v.y));
  return dimensions == 2 ? planar : triple_add(planar, triple_scale(triple_load(matrix + 6), v.z));
}

// The axes of `box` that separate it from `other`. `cos_sin` holds the unsigned cosine and sine between them.
KERNEL Mask separating_faces(const Shape *box, const Shape *other, Vector offset, Triple cos_sin,
                             double margin) {
  const double *half = half_of(other, 2);
  Triple own = triple_load(half_of(box, 2));
  Triple reach = triple_add(triple_scale(cos_sin, half[0]), triple_scale(triple_next(cos_sin, 2), half[1]));
  reach = triple_add(margin == 0 ? own : triple_add(own, triple_splat(margin)), reach);
  return triple_above(triple_abs(along_columns(matrix_of(box, 2), offset, 2)), reach);
}

// Four axes, without a branch, since which one separates cannot be predicted.
KERNEL bool rectangles_overlap(const Shape *a, const Shape *b, double margin) {
  Vector offset = subtract(shape_get_in(b, ROW_CENTER, 2), shape_get_in(a, ROW_CENTER, 2));
  Triple cos_sin = triple_abs(along_columns(matrix_of(a, 2), shape_axis(b, 0, 2), 2));
  return !mask_bits(mask_or(separating_faces(a, b, offset, cos_sin, margin),
                            separating_faces(b, a, offset, cos_sin, margin)),
                    2);
}

// The gaps on the three axes of one cuboid. `rotated` holds the other's axes, in the frame of the first.
KERNEL Triple face_gaps(Triple offset, const double *half, const Triple rotated[3],
                        const double *other_half) {
  Triple reach =
      triple_add(triple_add(triple_load(half), triple_scale(triple_abs(rotated[0]), other_half[0])),
                 triple_add(triple_scale(triple_abs(rotated[1]), other_half[1]),
                            triple_scale(triple_abs(rotated[2]), other_half[2])));
  return triple_subtract(triple_abs(offset), reach);
}

// Along one axis of `a` crossed with each axis of `b`. Takes the other two rows of R, and their t and a.
//
// With axes A[i] and B[j], row i of R holds A[i]·B[j] for each j, and t is the offset of the centers along A.
// Along A[i] × B[j], with p, q the two indexes after i, and m, n the two after j:
//
//   distance = |t[q] R[p][j] - t[p] R[q][j]|
//   reach    = a[p] |R[q][j]| + a[q] |R[p][j]| + b[m] |C[i][n]| + b[n] |C[i][m]|,  C[i] = R[p] × R[q]
//
// In exact arithmetic C is R, and the textbook test uses R. But for nearly parallel edges the distance is all
// rounding, and only a reach made from the same rounded numbers stays above it. So no epsilon is needed.
KERNEL Triple edge_gaps(Triple p, Triple q, Triple tp, Triple tq, double ap, double aq, Triple b) {
  Triple distance = triple_abs(triple_subtract(triple_multiply(tq, p), triple_multiply(tp, q)));
  Triple reach_a = triple_add(triple_scale(triple_abs(q), ap), triple_scale(triple_abs(p), aq));
  // Lane j holds |C[i][n]|, and so the lane before it holds |C[i][m]|.
  Triple c = triple_abs(
      triple_subtract(triple_multiply(p, triple_next(q, 3)), triple_multiply(triple_next(p, 3), q)));
  Triple reach_b = triple_add(triple_multiply(triple_next(b, 3), c), triple_previous(triple_multiply(b, c)));
  return triple_subtract(distance, triple_add(reach_a, reach_b));
}

// Orders two shapes by their centers, so that a test rounds the same way whichever of them asks.
static inline bool center_precedes(const Shape *a, const Shape *b) {
  const double *u = a->numbers, *v = b->numbers;
  if (u[0] != v[0]) return u[0] < v[0];
  return u[1] != v[1] || a->dimensions == 2 ? u[1] < v[1] : u[2] < v[2];
}

// Fifteen axes, three at a time.
KERNEL bool cuboids_overlap(const Shape *one, const Shape *another, double margin) {
  const Shape *both[2] = {one, another};
  int second = center_precedes(one, another);
  const Shape *a = both[1 - second], *b = both[second];
  const double *half_a = half_of(a, 3), *half_b = half_of(b, 3), *axes_b = matrix_of(b, 3);
  Vector offset = subtract(shape_get_in(b, ROW_CENTER, 3), shape_get_in(a, ROW_CENTER, 3));
  Triple rows[3] = {along_columns(axes_b, shape_axis(a, 0, 3), 3),
                    along_columns(axes_b, shape_axis(a, 1, 3), 3),
                    along_columns(axes_b, shape_axis(a, 2, 3), 3)};
  Triple columns[3], t = along_columns(matrix_of(a, 3), offset, 3);
  triple_transpose(rows, columns);
  Triple faces = triple_max(face_gaps(t, half_a, columns, half_b),
                            face_gaps(along_columns(axes_b, offset, 3), half_b, rows, half_a));
  if (mask_bits(triple_above(faces, triple_splat(margin)), 3)) return false;

  Triple t0 = triple_first(t), t1 = triple_second(t), t2 = triple_third(t), halves = triple_load(half_b);
  Triple edges = triple_max(edge_gaps(rows[1], rows[2], t1, t2, half_a[1], half_a[2], halves),
                            edge_gaps(rows[2], rows[0], t2, t0, half_a[2], half_a[0], halves));
  edges = triple_max(edges, edge_gaps(rows[0], rows[1], t0, t1, half_a[0], half_a[1], halves));
  return !mask_bits(triple_above(edges, triple_splat(margin)), 3);
}

#endif
