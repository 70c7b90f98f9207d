// Writes the stored format of shapes and rays.
#include "lua/shape/format.h"
#include "lua/shape/grid.h"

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

static void write_convex(lua_State *L, const Shape *shape) {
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

static void write_shape(lua_State *L, const Shape *shape, int object);

static void push_part(lua_State *L, const Shape *part) {
  lua_createtable(L, 0, 8);
  write_word(L, "type", obb_type_name(type_in(part->kind, part->dimensions)));
  write_shape(L, part, 0);
}

static void write_parts(lua_State *L, const PartList *list) {
  lua_createtable(L, list->count, 0);
  for (int i = 0; i < list->count; i++) {
    push_part(L, list->shapes[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "parts");
}

// Each tile stays on the stack, since a finalizer may replace it.
static void write_tiles(lua_State *L, const Grid *grid, int object) {
  lua_newtable(L);
  for (int tile = 1, count = 0, list = lua_gettop(L); tile < grid->tile_count; tile++, lua_settop(L, list)) {
    obb_push_tile(L, object, tile);
    if (lua_isnil(L, -1)) continue;
    Object *shape = lua_touserdata(L, -1);
    lua_createtable(L, 0, 2);
    write_bits(L, "tile", (uint32_t)tile);
    if (shape) {
      push_part(L, shape_of(shape));
    } else {
      lua_pushboolean(L, false);
    }
    lua_setfield(L, -2, "shape");
    lua_rawseti(L, list, ++count);
  }
  lua_setfield(L, -2, "tiles");
}

static void write_grid(lua_State *L, const Grid *grid, int object) {
  lua_createtable(L, grid->dimensions, 0);
  for (int i = 0; i < grid->dimensions; i++) {
    lua_pushinteger(L, grid->counts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "counts");
  write_vector(L, "size", grid->cell_size, grid->dimensions);
  lua_createtable(L, grid->cell_count, 0);
  for (int i = 0; i < grid->cell_count; i++) {
    lua_pushinteger(L, grid_cells(grid)[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "cells");
  write_tiles(L, grid, object);
}

static void write_composite(lua_State *L, const Shape *shape, int object) {
  switch (composite_kind(shape)) {
  case KIND_COMPOUND: write_parts(L, shape_part_list(shape)); break;
  case KIND_GRID: write_grid(L, shape_grid(shape), object); break;
  case KIND_MESH:
    write_numbers(L, "points", (const double *)shape_part_list(shape)->triangles,
                  9 * shape_part_list(shape)->count);
    break;
  }
}

// All that a part has too. `object` is the shape's index on the stack, which only a grid needs.
static void write_shape(lua_State *L, const Shape *shape, int object) {
  int dimensions = shape->dimensions;
  if (is_composite(shape)) {
    write_composite(L, shape, object);
  } else {
    write_convex(L, shape);
  }
  write_vector(L, "position", shape_get(shape, ROW_POSITION), dimensions);
  write_numbers(L, rotation_name(dimensions), shape_rotation(shape), rotation_numbers(dimensions));
  write_vector(L, "scale", shape_get(shape, ROW_SCALE), dimensions);
  write_vector(L, "offset", shape_get(shape, ROW_OFFSET), dimensions);
}

// Raises the format if the shape is one-way.
static void write_proxy(lua_State *L, const Proxy *proxy) {
  write_bits(L, "layers", proxy->layers);
  write_bits(L, "mask", proxy->mask);
  write_flag(L, "static", proxy->is_static);
  write_flag(L, "sensor", proxy->is_sensor);
  if (!is_one_way(proxy)) return;
  write_vector(L, "oneWay", obb_one_way_direction(proxy), proxy_shape(proxy)->dimensions);
  write_bits(L, "format", ONE_WAY_FORMAT);
}

static void write_ray(lua_State *L, const Ray *ray) {
  write_vector(L, "origin", ray->origin, ray->dimensions);
  write_vector(L, "direction", ray->step, ray->dimensions);
  if (ray->length < INFINITY) write_numbers(L, "length", &ray->length, 1);
}

void obb_push_heading(lua_State *L, int type, int fields) {
  lua_createtable(L, 0, 3 + fields);
  write_bits(L, "format", (uint32_t)format_of(type));
  write_bits(L, "dimensions", (uint32_t)(2 + type / IN_3D));
  write_word(L, "type", obb_type_name(type));
}

void obb_push_stored(lua_State *L, int object) {
  Object *self = lua_touserdata(L, object);
  obb_push_heading(L, type_of(self), 11);
  if (is_one_of(self, RAYS)) {
    write_ray(L, ray_of(self));
  } else {
    write_shape(L, shape_of(self), object);
    write_proxy(L, proxy_of(self));
  }
}
