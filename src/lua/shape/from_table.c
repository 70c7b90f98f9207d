// The stored format, as docs/format.md gives it. What one version writes, every later one must read.
#include "lua/runtime/dispatch.h"
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"

enum { NEWEST_FORMAT = 2 };

#define LONGEST_RAY (4 * MAX_COORDINATE) // more than from one corner of the limits to the other

// A type is stored in the oldest format that can hold it, so that older versions read all that they can.
static int format_of(int type) { return type == type_in(KIND_HULL, 3) ? 2 : 1; }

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

static void write_size(lua_State *L, const char *name, const Shape *shape, int index) {
  write_numbers(L, name, &(double){shape_size(shape, index)}, 1);
}

static void write_ends(lua_State *L, const Shape *capsule) {
  lua_createtable(L, 2, 0);
  for (int end = 0; end < 2; end++) {
    obb_push_numbers(L, shape_given_vertices(capsule) + end * capsule->dimensions, capsule->dimensions);
    lua_rawseti(L, -2, end + 1);
  }
  lua_setfield(L, -2, "ends");
}

static void write_geometry(lua_State *L, const Shape *shape) {
  switch (shape_kind(shape)) {
  case KIND_BOX:
    write_vector(L, "size", shape_get(shape, ROW_SIZE), shape->dimensions);
    write_word(L, "pivot", shape->corner_pivot ? "corner" : "center");
    break;
  case KIND_POLYGON: write_numbers(L, "points", shape_given_vertices(shape), 2 * shape->vertex_count); break;
  case KIND_CAPSULE:
    write_size(L, "radius", shape, SIZE_RADIUS);
    write_size(L, "length", shape, SIZE_LENGTH);
    write_ends(L, shape);
    break;
  case KIND_BALL: write_size(L, "radius", shape, SIZE_RADIUS); break;
  case KIND_HULL:
    write_numbers(L, "points", (const double *)shape_hull(shape)->vertices,
                  3 * shape_hull(shape)->vertex_count);
    break;
  }
}

static void write_shape(lua_State *L, const Proxy *proxy) {
  const Shape *shape = proxy_shape(proxy);
  int dimensions = shape->dimensions;
  write_geometry(L, shape);
  write_vector(L, "position", shape_get(shape, ROW_POSITION), dimensions);
  write_numbers(L, rotation_name(dimensions), shape_rotation(shape), rotation_numbers(dimensions));
  write_vector(L, "scale", shape_get(shape, ROW_SCALE), dimensions);
  write_vector(L, "offset", shape_get(shape, ROW_OFFSET), dimensions);
  write_bits(L, "layers", proxy->layers);
  write_bits(L, "mask", proxy->mask);
  write_flag(L, "static", proxy->is_static);
  write_flag(L, "sensor", proxy->is_sensor);
}

static void write_ray(lua_State *L, const Ray *ray) {
  write_vector(L, "origin", ray->origin, ray->dimensions);
  write_vector(L, "direction", ray->step, ray->dimensions);
  if (ray->length < INFINITY) write_numbers(L, "length", &ray->length, 1);
}

static int to_table(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  lua_createtable(L, 0, 14);
  write_bits(L, "format", (uint32_t)format_of(type_of(self)));
  write_word(L, "type", obb_type_name(type_of(self)));
  write_bits(L, "dimensions", (uint32_t)dimensions_of(self));
  if (is_one_of(self, RAYS)) {
    write_ray(L, ray_of(self));
  } else {
    write_shape(L, proxy_of(self));
  }
  return 1;
}

static int read_format(lua_State *L) {
  Source source = obb_push_field(L, 1, "format");
  double format = obb_pop_number(source);
  if (format == 1 || format == NEWEST_FORMAT) return (int)format;
  bool is_newer = format > NEWEST_FORMAT && format < INT32_MAX && format == floor(format);
  if (!is_newer) obb_source_error(source, "unknown format");
  obb_source_error(source,
                   lua_pushfstring(L, "format %d is newer than obb " OBB_VERSION " can read", (int)format));
}

// Later versions store more in format 2, with fields that this one does not know. So a type that is not in
// its own format is blamed on the format, before any other field is read.
static void check_format_has_type(lua_State *L, int format) {
  obb_push_field(L, 1, "type");
  int own_format = 1;
  for (int type = 0; type < TYPE_COUNT; type++)
    if (obb_type_name(type) && is_word(L, -1, obb_type_name(type))) own_format = format_of(type);
  if (format != own_format)
    obb_source_error((Source){L, 1, "format"},
                     lua_pushfstring(L, "obb " OBB_VERSION " reads no type %s in format %d",
                                     obb_quote_value(L, -1), format));
  lua_pop(L, 1);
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

// Raises for a key that is neither common to all shapes nor one of these three, which may end early with
// NULL.
static void check_shape_keys(lua_State *L, int dimensions, const char *first, const char *second,
                             const char *third) {
  obb_check_keys(L, 1,
                 (const char *const[]){"format", "type", "dimensions", "position", rotation_name(dimensions),
                                       "scale", "offset", "layers", "mask", "static", "sensor", first, second,
                                       third, NULL});
}

static Object *read_box(lua_State *L, int dimensions) {
  check_shape_keys(L, dimensions, "size", "pivot", NULL);
  Source pivot = obb_push_field(L, 1, "pivot");
  bool is_corner = dimensions == 2 && is_word(L, -1, "corner");
  if (!is_corner && !is_word(L, -1, "center"))
    obb_source_error(pivot, "'center', or in 2D 'corner', expected");
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  shape_of(box)->corner_pivot = is_corner;
  obb_apply_field(L, "size", obb_set_size, box, dimensions);
  return box;
}

static Object *read_polygon(lua_State *L) {
  check_shape_keys(L, 2, "points", NULL, NULL);
  return obb_polygon_from_points(obb_push_field(L, 1, "points"));
}

static Object *read_hull(lua_State *L) {
  check_shape_keys(L, 3, "points", NULL, NULL);
  return obb_hull_from_vertices(obb_push_field(L, 1, "points"));
}

static Object *read_capsule(lua_State *L, int dimensions) {
  check_shape_keys(L, dimensions, "radius", "ends", "length");
  Source source = obb_push_field(L, 1, "ends");
  Points ends = obb_read_points(source, dimensions, 2);
  if (ends.count != 2) obb_source_error(source, "2 points expected");
  Object *capsule = obb_new_shape(L, KIND_CAPSULE, dimensions, ends.numbers, 2);
  obb_apply_field(L, "radius", obb_set_radius, capsule, 1);
  obb_apply_field(L, "length", obb_set_length, capsule, 1);
  return capsule;
}

static Object *read_ball(lua_State *L, int dimensions) {
  check_shape_keys(L, dimensions, "radius", NULL, NULL);
  Object *ball = obb_new_shape(L, KIND_BALL, dimensions, NULL, 0);
  obb_apply_field(L, "radius", obb_set_radius, ball, 1);
  return ball;
}

static Object *read_geometry(lua_State *L, Kind kind, int dimensions) {
  switch (kind) {
  case KIND_BOX: return read_box(L, dimensions);
  case KIND_POLYGON: return read_polygon(L);
  case KIND_CAPSULE: return read_capsule(L, dimensions);
  case KIND_BALL: return read_ball(L, dimensions);
  case KIND_HULL: return read_hull(L);
  }
  UNREACHABLE();
}

static void read_shape(lua_State *L, Kind kind, int dimensions) {
  Object *shape = read_geometry(L, kind, dimensions);
  obb_apply_field(L, "position", obb_set_position, shape, dimensions);
  obb_apply_field(L, rotation_name(dimensions), obb_set_rotation, shape, rotation_numbers(dimensions));
  obb_apply_field(L, "scale", obb_set_scale, shape, dimensions);
  obb_apply_field(L, "offset", obb_set_offset, shape, dimensions);
  Proxy *proxy = proxy_of(shape);
  proxy->layers = obb_pop_bits(obb_push_field(L, 1, "layers"));
  proxy->mask = obb_pop_bits(obb_push_field(L, 1, "mask"));
  proxy->is_static = obb_pop_boolean(obb_push_field(L, 1, "static"));
  proxy->is_sensor = obb_pop_boolean(obb_push_field(L, 1, "sensor"));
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
  check_format_has_type(L, read_format(L));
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
