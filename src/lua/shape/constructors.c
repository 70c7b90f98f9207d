// Boxes, round shapes and rays. How many arguments there are decides between 2D and 3D.
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"

void obb_apply_arguments(lua_State *L, int first, Operation *operation, Object *object, int count) {
  Call *call = &library_of(L)->call;
  for (int i = 0; i < count; i++) call->numbers[i] = check_number(L, first + i);
  call->given = count;
  if (operation(object, NULL, call) == REFUSED)
    obb_argument_error(L, first + call->culprit, "%s", call->fault);
}

// Raises for too many arguments, and pads the rest with nil, so that nothing pushed is taken for one.
static void expect_arguments(lua_State *L, int count) {
  obb_check_end(L, count);
  lua_settop(L, count);
}

Source obb_push_first_argument(lua_State *L, int arguments) {
  expect_arguments(L, arguments);
  lua_pushvalue(L, 1);
  return (Source){L, 1, NULL};
}

static int new_box_at(lua_State *L, int dimensions, bool corner_pivot) {
  bool is_rotated = obb_last_argument(L) > 2 * dimensions;
  expect_arguments(L, 2 * dimensions + rotation_numbers(dimensions));
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  shape_of(box)->corner_pivot = corner_pivot;
  obb_apply_arguments(L, 1, obb_set_position, box, dimensions);
  obb_apply_arguments(L, 1 + dimensions, obb_set_size, box, dimensions);
  if (is_rotated)
    obb_apply_arguments(L, 1 + 2 * dimensions, obb_set_rotation, box, rotation_numbers(dimensions));
  return 1;
}

static int new_box(lua_State *L) {
  if (!lua_istable(L, 1)) return new_box_at(L, obb_last_argument(L) <= 5 ? 2 : 3, false);
  expect_arguments(L, 1);
  obb_box_from_table(L);
  return 1;
}

static int new_rect(lua_State *L) { return new_box_at(L, 2, true); }

static int new_ball(lua_State *L, int dimensions) {
  expect_arguments(L, dimensions + 1);
  Object *ball = obb_new_shape(L, KIND_BALL, dimensions, NULL, 0);
  obb_apply_arguments(L, 1, obb_set_position, ball, dimensions);
  obb_apply_arguments(L, 1 + dimensions, obb_set_radius, ball, 1);
  return 1;
}

static int new_circle(lua_State *L) { return new_ball(L, 2); }
static int new_sphere(lua_State *L) { return new_ball(L, 3); }

static int new_capsule(lua_State *L) {
  int dimensions = obb_last_argument(L) <= 5 ? 2 : 3;
  expect_arguments(L, 2 * dimensions + 1);
  Object *capsule = obb_new_shape(L, KIND_CAPSULE, dimensions, (const double[6]){0}, 2);
  obb_apply_arguments(L, 1, obb_set_ends, capsule, 2 * dimensions);
  obb_apply_arguments(L, 1 + 2 * dimensions, obb_set_radius, capsule, 1);
  return 1;
}

Object *obb_ray_from_table(lua_State *L, int dimensions) {
  Record table = argument_record(L, 1);
  double numbers[6];
  Source origin = obb_push_field(&table, "origin");
  dimensions = obb_pop_vector(origin, numbers, dimensions);
  obb_apply(origin, obb_check_coordinates, NULL, numbers, dimensions);
  Source direction = obb_push_field(&table, "direction");
  obb_pop_vector(direction, numbers + dimensions, dimensions);
  Object *ray = obb_new_ray(L, dimensions);
  obb_apply(direction, obb_set_ray, ray, numbers, 2 * dimensions);
  return ray;
}

static int set_ray_length(Object *self, Object *other, Call *call) {
  Ray *ray = ray_of(self);
  if (!check_distance(call, 0)) return REFUSED;
  obb_ray_set(ray, ray->origin, ray->step, call->numbers[0] + 0.0);
  return DONE;
}

static int new_ray_from_table(lua_State *L) {
  expect_arguments(L, 1);
  Record table = argument_record(L, 1);
  obb_check_keys(&table, KEYS("origin", "direction", "length"));
  Object *ray = obb_ray_from_table(L, 0);
  if (obb_has_field(&table, "length")) obb_apply_field(&table, "length", set_ray_length, ray, 1);
  return 1;
}

static int new_ray(lua_State *L) {
  if (lua_istable(L, 1)) return new_ray_from_table(L);
  int given = obb_last_argument(L), dimensions = given <= 5 ? 2 : 3;
  expect_arguments(L, 2 * dimensions + 1);
  obb_apply_arguments(L, 1, obb_set_ray, obb_new_ray(L, dimensions),
                      2 * dimensions + (given > 2 * dimensions));
  return 1;
}

static int new_ray_to(lua_State *L) {
  int dimensions = obb_last_argument(L) <= 4 ? 2 : 3;
  expect_arguments(L, 2 * dimensions);
  obb_apply_arguments(L, 1, obb_set_ray_to, obb_new_ray(L, dimensions), 2 * dimensions);
  return 1;
}

const Method obb_constructors[] = {{"OBB", .function = new_box},         {"Rect", .function = new_rect},
                                   {"Circle", .function = new_circle},   {"Sphere", .function = new_sphere},
                                   {"Capsule", .function = new_capsule}, {"Ray", .function = new_ray},
                                   {"RayTo", .function = new_ray_to},    {NULL}};
