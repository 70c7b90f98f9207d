// From a shape's local space to the world, for the files that place and measure it.
#ifndef OBB_SHAPE_TRANSFORM_H
#define OBB_SHAPE_TRANSFORM_H

#include "shape/shape.h"

// These three are in line because a Vector that returns through memory stalls its reader.

SPECIALIZED Vector rotate(const Shape *shape, Vector local) {
  return shape->dimensions == 2 ? shape_rotate(shape, local, 2) : shape_rotate(shape, local, 3);
}

SPECIALIZED Vector offset_and_scale(const Shape *shape, Vector local) {
  return multiply(shape_get(shape, ROW_SCALE), add(shape_get(shape, ROW_OFFSET), local));
}

// Transforms a local point by all but the translation.
SPECIALIZED Vector from_position(const Shape *shape, Vector local) {
  return rotate(shape, offset_and_scale(shape, local));
}

// The local point that lies `fraction` of the way across a box, along each axis.
static inline Vector box_point(const Shape *shape, Vector fraction) {
  Vector pivot = shape->corner_pivot ? ZERO : (Vector){0.5, 0.5, 0.5};
  return shape->kind == KIND_BOX ? multiply(shape_get(shape, ROW_SIZE), subtract(fraction, pivot)) : ZERO;
}

// The projection of a hull's core, relative to its position.
static inline Interval project_hull(const Shape *shape, Vector axis) {
  const Hull *hull = shape_hull(shape);
  Vector local = multiply(shape_inverse_rotate(shape, axis, 3), shape_get(shape, ROW_SCALE));
  Vector low = hull->vertices[hull_support_index(hull, negate(local))];
  Vector high = hull->vertices[hull_support_index(hull, local)];
  return (Interval){dot(axis, from_position(shape, low)), dot(axis, from_position(shape, high))};
}

#endif
