// Finds the highest of a few vertices, four at a time. Include quad.h or quad_avx2.h first.
#ifndef OBB_SHAPE_HULL_SCAN_H
#define OBB_SHAPE_HULL_SCAN_H

#include "shape/hull.h"

KERNEL int scan_hull(const Hull *hull, Vector direction) {
  int last = hull->vertex_count - 1, stride = 1 + last / MAX_SCAN, quads = 0;
  Quad heights[MAX_SCAN / 4], most = quad_splat(-INFINITY);
  for (int first = 0; first <= last; first += 4 * stride) {
    const Vector *at[4];
    UNROLLED for (int k = 0; k < 4; k++) at[k] =
        hull->vertices + (first + k * stride <= last ? first + k * stride : first);
    Quad x, y, z = quad_of(at[0]->z, at[1]->z, at[2]->z, at[3]->z);
    quad_gather((const double *const[]){&at[0]->x, &at[1]->x, &at[2]->x, &at[3]->x}, &x, &y);
    Quad planar =
        quad_add(quad_multiply(x, quad_splat(direction.x)), quad_multiply(y, quad_splat(direction.y)));
    heights[quads] = quad_add(planar, quad_multiply(z, quad_splat(direction.z)));
    most = quad_max(most, heights[quads++]);
  }
  most = quad_highest(most);
  unsigned bits = 0;
  for (int i = 0; i < quads; i++) bits |= quad_at_least(heights[i], most) << 4 * i;
  return bits ? first_bit(bits) * stride : 0;
}

#endif
