// The table form of obb.OBB.
#include "lua/shape/constructors.h"

// Reads the axes as unit vectors, and multiplies the sizes by their lengths.
static void read_axes(Source source, int dimensions, Vector axes[3], double *sizes) {
  ASSERT(dimensions <= 3);
  lua_State *L = source.L;
  check_tuple(source, dimensions, dimensions == 2 ? "2 axes expected" : "3 axes expected");
  for (int i = 0; i < dimensions; i++) {
    double numbers[3];
    lua_rawgeti(L, -1, i + 1);
    obb_pop_vector(source, numbers, dimensions);
    obb_apply(source, obb_check_coordinates, NULL, numbers, dimensions);
    Vector axis = load_vector(numbers, dimensions);
    if (is_zero(axis)) obb_source_error(source, "an axis must not be zero");
    sizes[i] *= length(axis);
    axes[i] = normalize(axis);
    if (!is_square_to_earlier(axes, i)) obb_source_error(source, "the axes must be square to one another");
  }
  lua_pop(L, 1);
}

// A box is its own mirror image, so a left-handed set loses nothing by having its last axis reversed.
static void apply_axes(const Record *table, Object *box) {
  int dimensions = dimensions_of(box);
  double sizes[3];
  Vector axes[3] = {ZERO, ZERO, ZERO};
  Source source = obb_push_field(table, "axes");
  store_vector(sizes, shape_get(shape_of(box), ROW_SIZE), 3);
  read_axes(source, dimensions, axes, sizes);
  obb_apply(source, obb_set_size, box, sizes, dimensions);
  if (dimensions == 2) {
    obb_apply(source, obb_set_rotation, box, &(double){obb_angle_of((Point){axes[0].x, axes[0].y})}, 1);
    return;
  }
  if (dot(cross(axes[0], axes[1]), axes[2]) < 0) axes[2] = negate(axes[2]);
  Quaternion q = obb_quaternion_from_axes(axes);
  obb_apply(source, obb_set_rotation, box, (const double[]){q.x, q.y, q.z, q.w}, 4);
}

static void apply_rotation(const Record *table, Object *box) {
  lua_State *L = table->source.L;
  int dimensions = dimensions_of(box);
  const char *name = dimensions == 2 ? "angle" : "quaternion",
             *wrong = dimensions == 2 ? "quaternion" : "angle";
  bool is_rotated = obb_has_field(table, name), has_axes = obb_has_field(table, "axes");
  if (obb_has_field(table, wrong))
    obb_argument_error(L, 1, "a %dD box takes '%s', not '%s'", dimensions, name, wrong);
  if (is_rotated && has_axes) obb_argument_error(L, 1, "give '%s' or 'axes', not both", name);
  if (is_rotated) obb_apply_field(table, name, obb_set_rotation, box, rotation_numbers(dimensions));
  if (has_axes) apply_axes(table, box);
}

static int set_half(Object *self, Object *other, Call *call) {
  for (int i = 0; i < call->given; i++) {
    if (!check_size(call, i)) return REFUSED;
    call->numbers[i] *= 2;
  }
  return obb_set_size(self, other, call);
}

void obb_box_from_table(lua_State *L) {
  const Record record = argument_record(L, 1), *table = &record;
  obb_check_keys(table, KEYS("center", "size", "half", "angle", "quaternion", "axes"));
  double center[3];
  Source source = obb_push_field(table, "center");
  int dimensions = obb_pop_vector(source, center, 0);
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  obb_apply(source, obb_set_position, box, center, dimensions);
  bool has_half = obb_has_field(table, "half");
  if (has_half == obb_has_field(table, "size")) obb_argument_error(L, 1, "give either 'size' or 'half'");
  obb_apply_field(table, has_half ? "half" : "size", has_half ? set_half : obb_set_size, box, dimensions);
  apply_rotation(table, box);
}
