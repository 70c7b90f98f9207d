// The default response to a one-way shape. It is decided afresh at each contact until it blocks, since a
// walker may come out on top of a shape that it started in.
#ifndef OBB_MOVER_ONE_WAY_H
#define OBB_MOVER_ONE_WAY_H

#include "mover/move.h"

// Whether a normal out of a one-way shape is within 60° of its direction.
static inline bool is_closed_side(const Proxy *proxy, Vector normal) {
  const Shape *shape = proxy_shape(proxy);
  return dot(shape_inverse_rotate(shape, normal, shape->dimensions),
             normalize(obb_one_way_direction(proxy))) >= 0.5 - 1e-9;
}

// For a candidate that is still there, and that the mover touches at the move's displacement.
INTERNAL bool obb_one_way_blocks(Move *move, const Candidate *candidate, Vector normal);

#endif
