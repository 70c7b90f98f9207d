// The fifteen axes of two 3D boxes, three at a time. It is compiled once for each kind of Triple: the
// including file defines that type, its operations and KERNEL.
//
// With axes A[i] and B[j], row i of R holds A[i]·B[j] for each j, and t is the offset of the centers along A.
// Along A[i] × B[j], with p, q the two indexes after i, and m, n the two after j:
//
//   distance = |t[q] R[p][j] - t[p] R[q][j]|
//   reach    = a[p] |R[q][j]| + a[q] |R[p][j]| + b[m] |C[i][n]| + b[n] |C[i][m]|,  C[i] = R[p] × R[q]
//
// In exact arithmetic C is R, and the textbook test uses R. But for nearly parallel edges the distance is all
// rounding, and only a reach made from the same rounded numbers stays above it. So no epsilon is needed.
#ifndef OBB_CUBOIDS_KERNEL_H
#define OBB_CUBOIDS_KERNEL_H

// The parts of (x, y, z) along the three columns of a matrix.
KERNEL Triple along_columns(const double *matrix, double x, double y, double z) {
  Triple planar = triple_add(triple_scale(triple_load(matrix), x), triple_scale(triple_load(matrix + 3), y));
  return triple_add(planar, triple_scale(triple_load(matrix + 6), z));
}

// Along each side of one box: `turned` holds, for each axis of the other, its parts along those sides.
KERNEL Triple side_gaps(Triple offset, const double *half, const Triple turned[3], const double *other_half) {
  Triple reach = triple_add(triple_add(triple_load(half), triple_scale(triple_abs(turned[0]), other_half[0])),
                            triple_add(triple_scale(triple_abs(turned[1]), other_half[1]),
                                       triple_scale(triple_abs(turned[2]), other_half[2])));
  return triple_subtract(triple_abs(offset), reach);
}

// Along one axis of `a` crossed with each axis of `b`. Takes the other two rows of R, and their t and a.
KERNEL Triple edge_gaps(Triple p, Triple q, Triple tp, Triple tq, double ap, double aq, Triple b) {
  Triple distance = triple_abs(triple_subtract(triple_multiply(tq, p), triple_multiply(tp, q)));
  Triple reach_a = triple_add(triple_scale(triple_abs(q), ap), triple_scale(triple_abs(p), aq));
  // Lane j holds |C[i][n]|, and so the lane before it holds |C[i][m]|.
  Triple c =
      triple_abs(triple_subtract(triple_multiply(p, triple_next(q)), triple_multiply(triple_next(p), q)));
  Triple reach_b = triple_add(triple_multiply(triple_next(b), c), triple_previous(triple_multiply(b, c)));
  return triple_subtract(distance, triple_add(reach_a, reach_b));
}

KERNEL bool cuboids_meet(const Shape *first, const Shape *second, double margin) {
  const double *half_a = first->numbers + row_start(ROW_HALF, 3),
               *a = first->numbers + row_start(ROW_MATRIX, 3);
  const double *half_b = second->numbers + row_start(ROW_HALF, 3),
               *b = second->numbers + row_start(ROW_MATRIX, 3);
  Vector offset = subtract(load_vector(second->numbers, 3), load_vector(first->numbers, 3));
  Triple rows[3] = {along_columns(b, a[0], a[3], a[6]), along_columns(b, a[1], a[4], a[7]),
                    along_columns(b, a[2], a[5], a[8])};
  Triple columns[3];
  triple_transpose(rows, columns);
  Triple t = along_columns(a, offset.x, offset.y, offset.z);
  Triple sides = triple_max(side_gaps(t, half_a, columns, half_b),
                            side_gaps(along_columns(b, offset.x, offset.y, offset.z), half_b, rows, half_a));
  if (triple_exceeds(sides, margin)) return false;

  Triple t0 = triple_first(t), t1 = triple_second(t), t2 = triple_third(t), halves = triple_load(half_b);
  Triple edges = triple_max(edge_gaps(rows[1], rows[2], t1, t2, half_a[1], half_a[2], halves),
                            edge_gaps(rows[2], rows[0], t2, t0, half_a[2], half_a[0], halves));
  edges = triple_max(edges, edge_gaps(rows[0], rows[1], t0, t1, half_a[0], half_a[1], halves));
  return !triple_exceeds(edges, margin);
}

#endif
