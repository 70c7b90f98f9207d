// Questions about two shapes at rest. They have the same dimensions; shapes are closed, so touching collides.
#ifndef OBB_COLLIDE_H
#define OBB_COLLIDE_H

#include "geometry/boxes.h"
#include "geometry/slab.h"

typedef struct Distance {
  double distance;
  Vector on_a, on_b; // in the world
} Distance;

// For any two shapes but two boxes.
INTERNAL bool obb_collide_general(const Shape *a, const Shape *b);

// The same whichever comes first, to the bit.
static inline bool shapes_collide(const Shape *a, const Shape *b) {
  return a->kind == KIND_BOX && b->kind == KIND_BOX ? boxes_meet(a, b, 0) : obb_collide_general(a, b);
}

INTERNAL bool obb_touch_general(const Shape *a, const Shape *b);

// Whether they collide or are within the slop of it. Two boxes are nearly always clearly one or the other.
static inline bool shapes_touch(const Shape *a, const Shape *b) {
  if (a->kind != KIND_BOX || b->kind != KIND_BOX) return obb_touch_general(a, b);
  bool collide = boxes_meet(a, b, 0);
  return collide == boxes_meet(a, b, 2 * SLOP) ? collide : obb_touch_general(a, b);
}

// The signed distance and its direction. For shapes with no radius that are apart, it may fall short.
INTERNAL Separation obb_separation(const Pair *pair);

// For shapes that collide, 0 and a shared point twice.
INTERNAL Distance obb_distance(const Shape *a, const Shape *b);

// A point, in the world, that lies in both of two colliding shapes.
INTERNAL Vector obb_shared_point(const Pair *pair);

// The nearest point of a shape to a point outside it.
INTERNAL Vector obb_closest_point(const Shape *shape, Vector point);

#endif
