#include "collide/swing.h"

bool obb_swing_to(Swing *swing, const Shape *shape, Vector position, const double *rotation) {
  const double *own = shape_rotation(shape);
  swing->step = add(subtract(position, shape_get(shape, ROW_POSITION)), ZERO);
  if (shape->dimensions == 2) {
    swing->axis = (Vector){0, 0, *rotation < *own ? -1 : 1};
    swing->angle = fabs(*rotation - *own);
    return swing->angle <= MAX_SWING_TURNS * FULL_TURN + MATRIX_NOISE;
  }
  Quaternion turn = obb_quaternion_compose((Quaternion){-own[0], -own[1], -own[2], own[3]},
                                           (Quaternion){rotation[0], rotation[1], rotation[2], rotation[3]});
  // Half a turn is as short either way. It then goes by the quaternions' signs, and not by their rounding.
  double sign = turn.w < -DOUBLE_NOISE ? -1 : 1;
  Vector spin = times((Vector){turn.x, turn.y, turn.z}, sign);
  swing->axis = is_zero(spin) ? world_axis(2) : normalize(spin);
  swing->angle = 2 * obb_angle_of((Point){sign * turn.w, length(spin)});
  return true;
}

// The turn is cut into slices. Within one, no point strays from its chord by more than the sagitta.
SweptExtent obb_swing_path(const Swing *swing, Vector pivot, Extent extent) {
  if (swing->angle == 0) return (SweptExtent){extent, swing->step, 1};
  Vector arm = subtract(extent.center, pivot), axis = swing->axis;
  double angle = smaller(swing->angle, FULL_TURN), reach = length(arm) + length(extent.half);
  int slices = 1 + (int)(angle * (8 / FULL_TURN));
  Point turn = obb_cos_sin(angle / slices);
  Vector sides[3] = {{extent.half.x, 0, 0}, {0, extent.half.y, 0}, {0, 0, extent.half.z}};
  Bounds bounds = NO_BOUNDS;
  for (int i = 0;; i++) {
    Vector half = add(add(absolute(sides[0]), absolute(sides[1])), absolute(sides[2]));
    bounds = bounds_union(bounds, (Bounds){subtract(arm, half), add(arm, half)});
    if (i == slices) break;
    arm = swing_rotate(swing, turn, arm);
    for (int k = 0; k < 3; k++) sides[k] = swing_rotate(swing, turn, sides[k]);
  }
  Vector sines = {length((Vector){0, axis.y, axis.z}), length((Vector){axis.x, 0, axis.z}),
                  length((Vector){axis.x, axis.y, 0})};
  Extent turned = bounds_extent(bounds);
  turned.half = advance(turned.half, sines, reach * (angle / slices) * (angle / slices) / 8);
  turned.center = add(pivot, turned.center);
  return (SweptExtent){extent_expand(turned, DOUBLE_NOISE * (64 * reach + max_abs(pivot))), swing->step, 1};
}
