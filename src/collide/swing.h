// A swing: the motion of a shape that goes straight and turns steadily about its position, the pivot, while
// a time runs from 0 to 1. It is relative to the pose that the shape has.
#ifndef OBB_COLLIDE_SWING_H
#define OBB_COLLIDE_SWING_H

#include "shape/shape.h"

#define FULL_TURN 6.283185307179586

enum { MAX_SWING_TURNS = 16 };

typedef struct Swing {
  Vector step;
  Vector axis;  // a unit vector, along z in 2D
  double angle; // not negative
} Swing;

// Takes a pose, as obb_shape_set_pose does. Returns false if that is more than MAX_SWING_TURNS away.
INTERNAL bool obb_swing_to(Swing *swing, const Shape *shape, Vector position, const double *rotation);

// The time by which it has been everywhere: a shape that turns on the spot then only repeats itself.
static inline double swing_end(const Swing *swing) {
  return swing->angle > FULL_TURN && is_zero(swing->step) ? FULL_TURN / swing->angle : 1;
}

// Rodrigues' formula. `turn` is the cosine and sine of an angle.
static inline Vector swing_rotate(const Swing *swing, Point turn, Vector v) {
  Vector across = cross(swing->axis, v);
  return advance(advance(v, across, turn.y), cross(swing->axis, across), 1 - turn.x);
}

// Takes a direction back from time t to the start.
static inline Vector swing_unwind(const Swing *swing, double t, Vector v) {
  return swing_rotate(swing, obb_cos_sin(-t * swing->angle), v);
}

// Of the point that is `arm` from the pivot.
static inline Vector swing_velocity(const Swing *swing, Vector arm) {
  return advance(swing->step, cross(swing->axis, arm), swing->angle);
}

// A path that holds all the space which an extent covers on its swing about `pivot`.
INTERNAL SweptExtent obb_swing_path(const Swing *swing, Vector pivot, Extent extent);

#endif
