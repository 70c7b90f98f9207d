// The stored format, as docs/format.md gives it. What one version writes, every later one must read.
#include "binding/constructors.h"
#include "binding/dispatch.h"

enum { FORMAT = 1 };

#define LONGEST_RAY (4 * MAX_COORDINATE) // more than from one corner of the limits to the other

static const char *rotation_name(int dimensions) { return dimensions == 2 ? "angle" : "quaternion"; }

// A number if `count` is 1, and else a list.
static void write_numbers(lua_State *L, const char *name, const double *numbers, int count) {
  if (count == 1) {
    lua_pushnumber(L, *numbers + 0.0);
  } else {
    obb_push_numbers(L, numbers, count);
  }
  lua_setfield(L, -2, name);
}

static void write_vector(lua_State *L, const char *name, Vector v, int dimensions) {
  write_numbers(L, name, (const double[]){v.x, v.y, v.z}, dimensions);
}

static void write_bits(lua_State *L, const char *name, uint32_t bits) {
  push_bits(L, bits);
  lua_setfield(L, -2, name);
}

static void write_outline(lua_State *L, const Shape *shape) {
  int dimensions = shape->dimensions;
  Vector size = shape_get(shape, ROW_SIZE);
  if (shape->kind == KIND_BOX) {
    write_vector(L, "size", size, dimensions);
    write_word(L, "pivot", shape->corner_pivot ? "corner" : "center");
  }
  if (shape->kind == KIND_POLYGON) write_numbers(L, "points", shape_given_points(shape), 2 * shape->count);
  if (is_round(shape->kind)) write_numbers(L, "radius", &size.y, 1);
  if (shape->kind != KIND_CAPSULE) return;
  write_numbers(L, "length", &size.x, 1);
  lua_createtable(L, 2, 0);
  for (int end = 0; end < 2; end++) {
    obb_push_numbers(L, shape_given_points(shape) + end * dimensions, dimensions);
    lua_rawseti(L, -2, end + 1);
  }
  lua_setfield(L, -2, "ends");
}

static void write_shape(lua_State *L, const Member *member) {
  const Shape *shape = member_shape(member);
  int dimensions = shape->dimensions;
  write_outline(L, shape);
  write_vector(L, "position", shape_get(shape, ROW_POSITION), dimensions);
  write_numbers(L, rotation_name(dimensions), shape_rotation(shape), rotation_numbers(dimensions));
  write_vector(L, "scale", shape_get(shape, ROW_SCALE), dimensions);
  write_vector(L, "offset", shape_get(shape, ROW_OFFSET), dimensions);
  write_bits(L, "layers", member->layers);
  write_bits(L, "mask", member->mask);
  write_flag(L, "static", member->is_static);
  write_flag(L, "sensor", member->is_sensor);
}

static void write_ray(lua_State *L, const Ray *ray) {
  write_vector(L, "origin", ray->origin, ray->dimensions);
  write_vector(L, "direction", ray->step, ray->dimensions);
  if (ray->length < INFINITY) write_numbers(L, "length", &ray->length, 1);
}

static int to_table(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  lua_createtable(L, 0, 14);
  write_bits(L, "format", FORMAT);
  write_word(L, "type", obb_type_name(type_of(self)));
  write_bits(L, "dimensions", (uint32_t)dimensions_of(self));
  if (is_one_of(self, RAYS)) {
    write_ray(L, ray_of(self));
  } else {
    write_shape(L, member_of(self));
  }
  return 1;
}

static void read_format(lua_State *L) {
  Source source = obb_push_field(L, 1, "format");
  double format = obb_pop_number(source);
  if (format == FORMAT) return;
  bool is_newer = format > FORMAT && format < INT32_MAX && format == floor(format);
  if (!is_newer) obb_source_error(source, "unknown format");
  obb_source_error(source,
                   lua_pushfstring(L, "format %d is newer than obb " OBB_VERSION " can read", (int)format));
}

static int read_type(lua_State *L) {
  Source source = obb_push_field(L, 1, "dimensions");
  double dimensions = obb_pop_number(source);
  if (dimensions != 2 && dimensions != 3) obb_source_error(source, "2 or 3 expected");
  source = obb_push_field(L, 1, "type");
  for (int kind = 0; kind <= TYPE_RAY; kind++) {
    int type = type_in(kind, (int)dimensions);
    if (obb_type_name(type) && is_word(L, -1, obb_type_name(type))) return type;
  }
  obb_source_error(source,
                   lua_pushfstring(L, "no %dD type is called %s", (int)dimensions, obb_quote_value(L, -1)));
}

static void check_shape_keys(lua_State *L, Kind kind, int dimensions) {
  static const char *const own[][3] = {
      {"size", "pivot"}, {"points"}, {"radius", "ends", "length"}, {"radius"}};
  obb_check_keys(L, 1,
                 (const char *const[]){"format", "type", "dimensions", "position", rotation_name(dimensions),
                                       "scale", "offset", "layers", "mask", "static", "sensor", own[kind][0],
                                       own[kind][1], own[kind][2], NULL});
}

static Object *read_box(lua_State *L, int dimensions) {
  Source pivot = obb_push_field(L, 1, "pivot");
  bool is_corner = dimensions == 2 && is_word(L, -1, "corner");
  if (!is_corner && !is_word(L, -1, "center"))
    obb_source_error(pivot, "'center', or in 2D 'corner', expected");
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  shape_of(box)->corner_pivot = is_corner;
  obb_apply_field(L, "size", obb_set_size, box, dimensions);
  return box;
}

static Object *read_round(lua_State *L, Kind kind, int dimensions) {
  Points ends = {NULL, 0, dimensions};
  if (kind == KIND_CAPSULE) {
    Source source = obb_push_field(L, 1, "ends");
    ends = obb_read_points(source, dimensions, 2);
    if (ends.count != 2) obb_source_error(source, "2 points expected");
  }
  Object *round = obb_new_shape(L, kind, dimensions, ends.numbers, (int)ends.count);
  obb_apply_field(L, "radius", obb_set_radius, round, 1);
  if (kind == KIND_CAPSULE) obb_apply_field(L, "length", obb_set_length, round, 1);
  return round;
}

static void read_shape(lua_State *L, Kind kind, int dimensions) {
  check_shape_keys(L, kind, dimensions);
  Object *shape = kind == KIND_BOX ? read_box(L, dimensions)
                  : is_round(kind) ? read_round(L, kind, dimensions)
                                   : obb_polygon_from_points(obb_push_field(L, 1, "points"));
  obb_apply_field(L, "position", obb_set_position, shape, dimensions);
  obb_apply_field(L, rotation_name(dimensions), obb_set_rotation, shape, rotation_numbers(dimensions));
  obb_apply_field(L, "scale", obb_set_scale, shape, dimensions);
  obb_apply_field(L, "offset", obb_set_offset, shape, dimensions);
  Member *member = member_of(shape);
  member->layers = obb_pop_bits(obb_push_field(L, 1, "layers"));
  member->mask = obb_pop_bits(obb_push_field(L, 1, "mask"));
  member->is_static = obb_pop_boolean(obb_push_field(L, 1, "static"));
  member->is_sensor = obb_pop_boolean(obb_push_field(L, 1, "sensor"));
}

static void read_ray(lua_State *L, int dimensions) {
  obb_check_keys(
      L, 1, (const char *const[]){"format", "type", "dimensions", "origin", "direction", "length", NULL});
  Ray *ray = ray_of(obb_ray_from_table(L, dimensions));
  if (!obb_has_field(L, 1, "length")) return;
  Source source = obb_push_field(L, 1, "length");
  double length = obb_pop_number(source);
  if (!(length >= 0 && length <= LONGEST_RAY))
    obb_source_error(source, "must be finite, not negative, and within the limits");
  obb_ray_set(ray, ray->origin, ray->step, length + 0.0);
}

static int from_table(lua_State *L) {
  if (!lua_istable(L, 1)) obb_type_error(L, 1, "table");
  obb_check_end(L, 1);
  lua_settop(L, 1);
  read_format(L);
  int type = read_type(L), dimensions = 2 + type / IN_3D;
  if (type % IN_3D == TYPE_RAY) {
    read_ray(L, dimensions);
  } else {
    read_shape(L, (Kind)(type % IN_3D), dimensions);
  }
  return 1;
}

const Method obb_format_methods[] = {
    {"toTable", NULL, SHAPES | RAYS, .function = to_table}, {"fromTable", .function = from_table}, {NULL}};
