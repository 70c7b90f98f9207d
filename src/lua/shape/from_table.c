// Reads the stored format of shapes and rays.
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/format.h"
#include "lua/shape/grid.h"

#define LONGEST_RAY (4 * MAX_COORDINATE) // more than from one corner of the limits to the other

static int read_format(const Record *table) {
  lua_State *L = table->source.L;
  Source source = obb_push_field(table, "format");
  double format = obb_pop_number(source);
  if (format == 1 || format == NEWEST_FORMAT) return (int)format;
  bool is_newer = format > NEWEST_FORMAT && format < INT32_MAX && format == floor(format);
  if (!is_newer) obb_source_error(source, "unknown format");
  obb_source_error(source,
                   lua_pushfstring(L, "format %d is newer than obb " OBB_VERSION " can read", (int)format));
}

// Later versions store more in format 2, with fields that this one does not know. So a type that is not in
// its own format is blamed on the format, before any other field is read. Any shape may be one-way.
static void check_format_has_type(const Record *table, int format) {
  if (format == ONE_WAY_FORMAT && obb_has_field(table, "oneWay")) return;
  lua_State *L = obb_push_field(table, "type").L;
  int own_format = 1;
  for (int type = 0; type < TYPE_COUNT; type++)
    if (obb_type_name(type) && is_word(L, -1, obb_type_name(type))) own_format = format_of(type);
  if (format != own_format)
    obb_source_error((Source){L, 1, "format", 0, &table->source},
                     lua_pushfstring(L, "obb " OBB_VERSION " reads no type %s in format %d",
                                     obb_quote_value(L, -1), format));
  lua_pop(L, 1);
}

static int read_dimensions(const Record *table) {
  Source source = obb_push_field(table, "dimensions");
  double dimensions = obb_pop_number(source);
  if (dimensions != 2 && dimensions != 3) obb_source_error(source, "2 or 3 expected");
  return (int)dimensions;
}

// Returns a kind of shape, TYPE_RAY or TYPE_WORLD.
static int read_kind(const Record *table, int dimensions, unsigned types) {
  Source source = obb_push_field(table, "type");
  lua_State *L = source.L;
  for (int kind = 0; kind <= TYPE_WORLD; kind++) {
    int type = type_in(kind, dimensions);
    if (!obb_type_name(type) || !is_word(L, -1, obb_type_name(type))) continue;
    if (!(types >> type & 1))
      obb_source_error(source, lua_pushfstring(L, "a %s cannot be here", obb_type_name(type)));
    lua_pop(L, 1);
    return kind;
  }
  obb_source_error(source,
                   lua_pushfstring(L, "no %dD type is called %s", dimensions, obb_quote_value(L, -1)));
}

// Raises for a key that is neither common to all shapes nor one of its kind's own.
static void check_shape_keys(const Record *table, int kind, int dimensions, bool is_part) {
  static const char *const own[KIND_COUNT][5] = {[KIND_BOX] = {"size", "pivot"},
                                                 [KIND_POLYGON] = {"points"},
                                                 [KIND_CAPSULE] = {"radius", "ends", "length"},
                                                 [KIND_BALL] = {"radius"},
                                                 [KIND_HULL] = {"points"},
                                                 [KIND_COMPOUND] = {"parts"},
                                                 [KIND_GRID] = {"counts", "size", "cells", "tiles"},
                                                 [KIND_MESH] = {"points"}};
  static const char *const outermost[] = {"format", "dimensions", "layers", "mask",
                                          "static", "sensor",     "oneWay", NULL};
  const char *names[20] = {"type", "position", rotation_name(dimensions), "scale", "offset"},
             **end = names + 5;
  for (const char *const *name = own[kind]; *name; name++) *end++ = *name;
  for (const char *const *name = outermost; *name && !is_part; name++) *end++ = *name;
  obb_check_keys(table, names);
}

static Object *read_box(const Record *table, int dimensions) {
  lua_State *L = table->source.L;
  Source pivot = obb_push_field(table, "pivot");
  bool is_corner = dimensions == 2 && is_word(L, -1, "corner");
  if (!is_corner && !is_word(L, -1, "center"))
    obb_source_error(pivot, "'center', or in 2D 'corner', expected");
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  shape_of(box)->corner_pivot = is_corner;
  obb_apply_field(table, "size", obb_set_size, box, dimensions);
  return box;
}

static Object *read_capsule(const Record *table, int dimensions) {
  Source source = obb_push_field(table, "ends");
  Points ends = obb_read_points(source, dimensions, 2);
  if (ends.count != 2) obb_source_error(source, "2 points expected");
  Object *capsule = obb_new_shape(source.L, KIND_CAPSULE, dimensions, ends.numbers, 2);
  obb_apply_field(table, "radius", obb_set_radius, capsule, 1);
  obb_apply_field(table, "length", obb_set_length, capsule, 1);
  return capsule;
}

static Object *read_ball(const Record *table, int dimensions) {
  Object *ball = obb_new_shape(table->source.L, KIND_BALL, dimensions, NULL, 0);
  obb_apply_field(table, "radius", obb_set_radius, ball, 1);
  return ball;
}

static Object *read_convex(const Record *table, Kind kind, int dimensions) {
  switch (kind) {
  case KIND_BOX: return read_box(table, dimensions);
  case KIND_POLYGON: return obb_polygon_from_points(obb_push_field(table, "points"));
  case KIND_CAPSULE: return read_capsule(table, dimensions);
  case KIND_BALL: return read_ball(table, dimensions);
  case KIND_HULL: return obb_hull_from_vertices(obb_push_field(table, "points"));
  }
  UNREACHABLE();
}

static Object *read_shape(const Record *table, int kind, int dimensions);

Record obb_check_record(Source source) {
  if (!lua_istable(source.L, -1)) obb_source_type_error(source, "table");
  return (Record){source, lua_gettop(source.L)};
}

// Replaces the table on top of the stack with its shape.
static void read_part(Source source, int dimensions, unsigned types) {
  Record table = obb_check_record(source);
  int kind = read_kind(&table, dimensions, types);
  check_shape_keys(&table, kind, dimensions, true);
  read_shape(&table, kind, dimensions);
  lua_replace(source.L, table.index);
  lua_settop(source.L, table.index);
}

static Object *read_compound(const Record *table, int dimensions) {
  Source source = obb_push_field(table, "parts");
  int count = obb_check_parts(source);
  lua_createtable(source.L, count, 0);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(source.L, -2, i);
    read_part(item_source(&source, "part", i), dimensions, CONVEX_SHAPES);
    lua_rawseti(source.L, -2, i);
  }
  return obb_compound_from_shapes(source, count);
}

// The grid is on top of the stack.
static void read_tiles(const Record *table, int dimensions) {
  Source source = obb_push_field(table, "tiles");
  lua_State *L = source.L;
  int list = lua_gettop(L), count = (int)obb_check_list(source, MAX_TILE, "more tiles than a grid can have");
  for (int i = 1, tile = 0; i <= count; i++, lua_settop(L, list)) {
    lua_rawgeti(L, list, i);
    Record item = obb_check_record(item_source(&source, "item", i));
    obb_check_keys(&item, KEYS("tile", "shape"));
    tile = obb_pop_whole(obb_push_field(&item, "tile"), "tile", tile + 1, MAX_TILE);
    Source shape = obb_push_field(&item, "shape");
    if (!lua_isboolean(L, -1) || lua_toboolean(L, -1))
      read_part(shape, dimensions, CONVEX_SHAPES | COMPOUNDS);
    obb_set_tile(shape, list - 1, tile);
  }
  lua_pop(L, 1);
}

// The cells are checked first, so that a small table cannot ask for much memory.
static Object *read_grid(const Record *table, int dimensions) {
  double numbers[2][3] = {{0}};
  Source sources[6];
  for (int i = 0; i < 2; i++) {
    Source source = obb_push_field(table, i == 0 ? "counts" : "size");
    obb_pop_vector(source, numbers[i], dimensions);
    for (int axis = 0; axis < dimensions; axis++) sources[i * dimensions + axis] = source;
  }
  int count = obb_check_grid(sources, numbers[0], numbers[1], dimensions);
  obb_check_cells(obb_push_field(table, "cells"), count);
  Object *grid = obb_new_grid(table->source.L, numbers[0], numbers[1], dimensions);
  obb_set_cells(obb_push_field(table, "cells"), grid);
  read_tiles(table, dimensions);
  return grid;
}

static Object *read_composite(const Record *table, CompositeKind kind, int dimensions) {
  switch (kind) {
  case KIND_COMPOUND: return read_compound(table, dimensions);
  case KIND_GRID: return read_grid(table, dimensions);
  case KIND_MESH: return obb_mesh_from_points(obb_push_field(table, "points"));
  }
  UNREACHABLE();
}

// All that a part has too.
static Object *read_shape(const Record *table, int kind, int dimensions) {
  Object *shape = kind < KIND_COMPOUND ? read_convex(table, (Kind)kind, dimensions)
                                       : read_composite(table, (CompositeKind)kind, dimensions);
  obb_apply_field(table, "position", obb_set_position, shape, dimensions);
  obb_apply_field(table, rotation_name(dimensions), obb_set_rotation, shape, rotation_numbers(dimensions));
  obb_apply_field(table, "scale", obb_set_scale, shape, dimensions);
  obb_apply_field(table, "offset", obb_set_offset, shape, dimensions);
  return shape;
}

static void read_proxy(const Record *table, Object *shape, int format) {
  Proxy *proxy = proxy_of(shape);
  proxy->layers = obb_pop_bits(obb_push_field(table, "layers"));
  proxy->mask = obb_pop_bits(obb_push_field(table, "mask"));
  proxy->is_static = obb_pop_boolean(obb_push_field(table, "static"));
  proxy->is_sensor = obb_pop_boolean(obb_push_field(table, "sensor"));
  if (!obb_has_field(table, "oneWay")) return;
  if (format < ONE_WAY_FORMAT)
    obb_source_error(obb_push_field(table, "oneWay"), "format 1 has no such field");
  obb_apply_field(table, "oneWay", obb_set_one_way, shape, dimensions_of(shape));
}

static Object *read_ray(const Record *table, int dimensions) {
  lua_State *L = table->source.L;
  obb_check_keys(table, KEYS("format", "type", "dimensions", "origin", "direction", "length"));
  Object *object = obb_ray_from_table(L, dimensions);
  Ray *ray = ray_of(object);
  if (!obb_has_field(table, "length")) return object;
  Source source = obb_push_field(table, "length");
  double length = obb_pop_number(source);
  if (!(length >= 0 && length <= LONGEST_RAY))
    obb_source_error(source, "must be finite, not negative, and within the limits");
  obb_ray_set(ray, ray->origin, ray->step, length + 0.0);
  return object;
}

Heading obb_read_heading(Record *table, unsigned types) {
  int format = read_format(table);
  check_format_has_type(table, format);
  // A later version may have more in this format, so errors name it.
  if (format == NEWEST_FORMAT && !table->source.within)
    table->source = (Source){table->source.L, 1, "format", format};
  int dimensions = read_dimensions(table);
  return (Heading){format, read_kind(table, dimensions, types), dimensions};
}

Object *obb_read_stored(const Record *table, Heading heading) {
  if (heading.kind == TYPE_RAY) return read_ray(table, heading.dimensions);
  check_shape_keys(table, heading.kind, heading.dimensions, false);
  Object *shape = read_shape(table, heading.kind, heading.dimensions);
  read_proxy(table, shape, heading.format);
  return shape;
}
