// Where a shape is: its position, rotation, offset and scale.
#include "lua/shape/methods.h"
#include "lua/shape/setters.h"

static int give_row(Object *self, Row row, Call *call) {
  give_vector(call->results, shape_get(shape_of(self), row), dimensions_of(self));
  return DONE;
}

static int move_to(Object *self, Vector position) {
  obb_proxy_move_to(proxy_of(self), position);
  return DONE;
}

static int pose(Object *self, Vector position, const double *rotation) {
  obb_shape_set_pose(shape_of(self), position, rotation);
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

int obb_set_pose_3d(Object *self, Vector position, Quaternion q) {
  return pose(self, position, (const double[]){q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0});
}

static int set_quaternion(Object *self, Quaternion q) {
  return obb_set_pose_3d(self, shape_get(shape_of(self), ROW_POSITION), q);
}

static int get_position(Object *self, Object *other, Call *call) {
  return give_row(self, ROW_POSITION, call);
}
static int get_offset(Object *self, Object *other, Call *call) { return give_row(self, ROW_OFFSET, call); }
static int get_scale(Object *self, Object *other, Call *call) { return give_row(self, ROW_SCALE, call); }

static int get_rotation(Object *self, Object *other, Call *call) {
  for (int i = 0; i < rotation_numbers(dimensions_of(self)); i++)
    give_number(call->results + i, shape_rotation(shape_of(self))[i]);
  return DONE;
}

int obb_set_position(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  return check_point(call, 0, dimensions) ? move_to(self, vector_at(call, 0, dimensions)) : REFUSED;
}

static int translate(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  Vector position = shape_get(shape_of(self), ROW_POSITION);
  if (!obb_check_step(call, position, dimensions)) return REFUSED;
  return move_to(self, add(position, vector_at(call, 0, dimensions)));
}

int obb_set_rotation(Object *self, Object *other, Call *call) {
  if (!check_rotation(call, 0, dimensions_of(self))) return REFUSED;
  return pose(self, shape_get(shape_of(self), ROW_POSITION), call->numbers);
}

static int set_pose(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_pose(call, dimensions)) return REFUSED;
  return pose(self, vector_at(call, 0, dimensions), call->numbers + dimensions);
}

static int rotate(Object *self, Object *other, Call *call) {
  const double *old = shape_rotation(shape_of(self));
  if (!check_finite(call, 0)) return REFUSED;
  if (dimensions_of(self) == 2) {
    call->numbers[0] = obb_angle_add(*old, call->numbers[0]);
    return obb_set_rotation(self, other, call);
  }
  if (!obb_check_direction(call, 1, 3)) return REFUSED;
  Quaternion first = {old[0], old[1], old[2], old[3]};
  return set_quaternion(self,
                        obb_quaternion_rotate(first, call->numbers[0], normalize(vector_at(call, 1, 3))));
}

static int set_euler(Object *self, Object *other, Call *call) {
  Quaternion q = NO_ROTATION;
  for (int axis = 0; axis < 3; axis++) {
    if (!check_finite(call, axis)) return REFUSED;
    q = obb_quaternion_rotate(q, call->numbers[axis], world_axis(axis));
  }
  return set_quaternion(self, q);
}

int obb_set_row(Object *self, Row row, Vector value, Call *call) {
  Shape *shape = shape_of(self);
  Vector size = row == ROW_SIZE ? value : shape_get(shape, ROW_SIZE);
  Vector scale = row == ROW_SCALE ? value : shape_get(shape, ROW_SCALE);
  Vector offset = row == ROW_OFFSET ? value : shape_get(shape, ROW_OFFSET);
  if (!obb_shape_fits(shape, size, scale, offset))
    return refusal(call, 0, "takes a scaled size or offset " BEYOND_LIMIT);
  shape_set(shape, row, value);
  obb_shape_refresh(shape);
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

int obb_set_offset(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  return obb_set_row(self, ROW_OFFSET, vector_at(call, 0, dimensions), call);
}

int obb_set_scale(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  double *scale = call->numbers;
  if (call->given == 2 && dimensions == 3) return refusal(call, 2, "number expected, got nil");
  if (call->given == 1) scale[1] = scale[2] = scale[0];
  for (int i = 0; i < dimensions; i++) {
    if (!check_coordinate(call, i)) return REFUSED;
    if (scale[i] == 0) return refusal(call, i, "scale must not be zero");
    if (fabs(scale[i]) == fabs(scale[0]) || !is_one_of(self, EVENLY_SCALED)) continue;
    return refusal(call, i,
                   is_one_of(self, COMPOSITES) ? "a Compound or a Grid takes scales of equal magnitude"
                                               : "a round shape takes scales of equal magnitude");
  }
  return obb_set_row(self, ROW_SCALE, vector_at(call, 0, dimensions), call);
}

static int to_local(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector arm = subtract(vector_at(call, 0, dimensions), shape_get(shape_of(self), ROW_POSITION));
  give_vector(call->results, shape_inverse_rotate(shape_of(self), arm, dimensions), dimensions);
  return DONE;
}

static int to_world(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector arm = shape_rotate(shape_of(self), vector_at(call, 0, dimensions), dimensions);
  give_vector(call->results, add(shape_get(shape_of(self), ROW_POSITION), arm), dimensions);
  return DONE;
}

const Method obb_placement_methods[] = {
    {"getPosition", get_position, SHAPES, GIVES_NUMBERS, .results = {2, 3}},
    {"setPosition", obb_set_position, SHAPES, GIVES_SELF, .numbers = {2, 3}},
    {"translate", translate, SHAPES, GIVES_SELF, .numbers = {2, 3}},
    {"getAngle", get_rotation, SHAPES_2D, GIVES_NUMBERS, .results = {1, 0}},
    {"setAngle", obb_set_rotation, SHAPES_2D, GIVES_SELF, .numbers = {1, 0}},
    {"getQuaternion", get_rotation, SHAPES_3D, GIVES_NUMBERS, .results = {0, 4}},
    {"setQuaternion", obb_set_rotation, SHAPES_3D, GIVES_SELF, .numbers = {0, 4}},
    {"setEuler", set_euler, SHAPES_3D, GIVES_SELF, .numbers = {0, 3}},
    {"rotate", rotate, SHAPES, GIVES_SELF, .numbers = {1, 4}},
    {"setPose", set_pose, SHAPES, GIVES_SELF, .numbers = {3, 7}},
    {"getOffset", get_offset, SHAPES, GIVES_NUMBERS, .results = {2, 3}},
    {"setOffset", obb_set_offset, SHAPES, GIVES_SELF, .numbers = {2, 3}},
    {"getScale", get_scale, SHAPES, GIVES_NUMBERS, .results = {2, 3}},
    {"setScale", obb_set_scale, SHAPES, GIVES_SELF, .numbers = {2, 3}, .optional = {1, 2}},
    {"toLocal", to_local, SHAPES, GIVES_NUMBERS, .results = {2, 3}, .numbers = {2, 3}},
    {"toWorld", to_world, SHAPES, GIVES_NUMBERS, .results = {2, 3}, .numbers = {2, 3}},
    {NULL}};
