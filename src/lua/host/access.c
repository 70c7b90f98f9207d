// A host's way to shapes and worlds. It goes through the functions that scripts call, so it has their checks.
#include "obb.h"

#include "build/hull.h"
#include "lua/module/module.h"
#include "lua/runtime/tables.h"

enum { ROOM = 16 }; // on the stack, for any one of these functions

// Its address is the registry's key for a module table that no script has, which also holds the spare rays.
static const char own_module = 0;

// Makes room on the stack, and returns an index that stays true as it grows.
static int pin(lua_State *L, int index) {
  luaL_checkstack(L, ROOM, NULL);
  return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(L) + 1 + index : index;
}

static void push_own_module(lua_State *L) {
  lua_pushlightuserdata(L, (void *)&own_module);
  lua_rawget(L, LUA_REGISTRYINDEX);
  if (lua_istable(L, -1)) return;
  lua_pop(L, 1);
  obb_push_module(L);
  lua_pushlightuserdata(L, (void *)&own_module);
  lua_pushvalue(L, -2);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

// Replaces the arguments with the object that they make.
static void construct(lua_State *L, const char *name, int arguments) {
  push_own_module(L);
  lua_getfield(L, -1, name);
  lua_insert(L, -arguments - 2);
  lua_pop(L, 1);
  lua_call(L, arguments, 1);
}

static int push_numbers(lua_State *L, const double *numbers, int count) {
  for (int i = 0; i < count; i++) lua_pushnumber(L, numbers[i]);
  return count;
}

// As to_object, for a function that does not have obb's upvalues.
static Object *find_object(lua_State *L, int index) {
  if (!lua_checkstack(L, 2)) return NULL;
  push_kept_from_registry(L);
  const Library *library = lua_istable(L, -1) ? library_in(L, -1) : NULL;
  lua_pop(L, 1);
  return library ? to_object_of(L, index, library) : NULL;
}

static int check_dimensions(lua_State *L, int index, unsigned types, const char *complaint) {
  const Object *object = find_object(L, index);
  return is_one_of(object, types) ? dimensions_of(object) : luaL_error(L, "%s", complaint);
}

void obb_callmethod(lua_State *L, int index, const char *name, int arguments, int results) {
  index = pin(L, index);
  check_dimensions(L, index, SHAPES | RAYS | WORLDS, "obb_callmethod: shape, Ray or World expected");
  luaL_checkstack(L, results > 0 ? results : 0, NULL);
  lua_getfield(L, index, name);
  if (lua_isnil(L, -1)) luaL_error(L, "obb_callmethod: the object has no method '%s'", name);
  lua_pushvalue(L, index);
  lua_insert(L, -arguments - 2);
  lua_insert(L, -arguments - 2);
  lua_call(L, arguments + 1, results);
}

void obb_setpose(lua_State *L, int index, const obb_Pose *pose) {
  index = pin(L, index);
  int dimensions = check_dimensions(L, index, SHAPES, "obb_setpose: shape expected");
  int count = push_numbers(L, pose->position, dimensions);
  count += push_numbers(L, dimensions == 2 ? &pose->angle : pose->quaternion, rotation_numbers(dimensions));
  obb_callmethod(L, index, "setPose", count, 0);
}

obb_Shape obb_defaultshape(obb_Type type, int dimensions) {
  return (obb_Shape){type,        dimensions,        .pose.quaternion[3] = 1, .scale = {1, 1, 1},
                     .layers = 1, .mask = UINT32_MAX};
}

static void push_points(lua_State *L, const obb_Shape *shape, const char *name, int least, int most) {
  if (!shape->points || shape->point_count < 0 || shape->point_count > most)
    luaL_error(L, "obb_pushshape: a %s needs %d to %d points", name, least, most);
  obb_push_numbers(L, shape->points, shape->dimensions * shape->point_count);
}

static void push_mesh(lua_State *L, const obb_Shape *shape) {
  int count = shape->index_count;
  if (count < 0 || count > 3 * MAX_PARTS || (count > 0 && !shape->indices))
    luaL_error(L, "obb_pushshape: a mesh takes up to %d indices", 3 * MAX_PARTS);
  push_points(L, shape, "mesh", 1, 3 * MAX_PARTS);
  if (shape->indices) lua_createtable(L, count, 0);
  for (int i = 0; shape->indices && i < count; i++) {
    if (shape->indices[i] >= (uint32_t)shape->point_count)
      luaL_error(L, "obb_pushshape: indices[%d] is past the last point", i);
    lua_pushnumber(L, shape->indices[i] + 1.0);
    lua_rawseti(L, -2, i + 1);
  }
  construct(L, "Mesh", shape->indices ? 2 : 1);
}

static void push_compound(lua_State *L, const obb_Shape *shape) {
  int count = shape->parts ? shape->part_count : 0;
  if (count < 1 || count > MAX_PARTS)
    luaL_error(L, "obb_pushshape: a compound needs 1 to %d parts", MAX_PARTS);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (shape->parts[i].type > OBB_HULL || shape->parts[i].dimensions != shape->dimensions)
      luaL_error(L, "obb_pushshape: parts[%d] must be convex and %dD", i, shape->dimensions);
    obb_pushshape(L, &shape->parts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  construct(L, "Compound", 1);
}

static void push_grid(lua_State *L, const obb_Shape *shape) {
  for (int i = 0; i < shape->dimensions; i++) lua_pushnumber(L, shape->counts[i]);
  construct(L, "Grid", shape->dimensions + push_numbers(L, shape->size, shape->dimensions));
  if (!shape->cells) return;
  Grid *grid = shape_grid(shape_of(lua_touserdata(L, -1)));
  memcpy(grid_cells(grid), shape->cells, sizeof *shape->cells * (size_t)grid->cell_count);
  obb_grid_refresh(grid);
}

// At the origin, with the size and radius that it should have.
static void push_geometry(lua_State *L, const obb_Shape *shape) {
  static const double origin[3] = {0};
  int dimensions = shape->dimensions;
  switch (shape->type) {
  case OBB_POLYGON:
    push_points(L, shape, "polygon", 3, MAX_POLYGON_POINTS);
    construct(L, "Polygon", 1);
    break;
  case OBB_HULL:
    push_points(L, shape, "hull", 1, MAX_HULL_POINTS);
    construct(L, "Hull", 1);
    break;
  case OBB_BOX:
    push_numbers(L, origin, dimensions);
    construct(L, "OBB", dimensions + push_numbers(L, shape->size, dimensions));
    break;
  case OBB_BALL:
    push_numbers(L, origin, dimensions);
    construct(L, dimensions == 2 ? "Circle" : "Sphere", dimensions + push_numbers(L, &shape->radius, 1));
    break;
  case OBB_CAPSULE:
    for (int i = 0; i < 2 * dimensions; i++)
      lua_pushnumber(L, shape->size[i % dimensions] * (i < dimensions ? -0.5 : 0.5));
    construct(L, "Capsule", 2 * dimensions + push_numbers(L, &shape->radius, 1));
    break;
  case OBB_COMPOUND: push_compound(L, shape); break;
  case OBB_GRID: push_grid(L, shape); break;
  case OBB_MESH: push_mesh(L, shape); break;
  }
}

static void set_flag(lua_State *L, int index, const char *setter, bool flag) {
  lua_pushboolean(L, flag);
  obb_callmethod(L, index, setter, 1, 0);
}

void obb_pushshape(lua_State *L, const obb_Shape *shape) {
  int index = pin(L, lua_gettop(L) + 1), dimensions = shape->dimensions;
  if (shape->type < OBB_BOX || shape->type > OBB_MESH) luaL_error(L, "obb_pushshape: unknown type");
  bool is_only_3d = shape->type == OBB_HULL || shape->type == OBB_MESH;
  if ((dimensions != 2 || is_only_3d) && (dimensions != 3 || shape->type == OBB_POLYGON))
    luaL_error(L, "obb_pushshape: that type cannot have %d dimensions", dimensions);
  push_geometry(L, shape);
  obb_setpose(L, index, &shape->pose);
  obb_callmethod(L, index, "setScale", push_numbers(L, shape->scale, dimensions), 0);
  obb_callmethod(L, index, "setOffset", push_numbers(L, shape->offset, dimensions), 0);
  obb_callmethod(L, index, "setLayers", push_numbers(L, (const double[]){shape->layers, shape->mask}, 2), 0);
  set_flag(L, index, "setStatic", shape->is_static);
  set_flag(L, index, "setSensor", shape->is_sensor);
}

// A default shape, with the type and the fields that only that type has.
static obb_Shape describe_convex(const Shape *from) {
  int dimensions = from->dimensions;
  obb_Shape shape = obb_defaultshape(OBB_BOX, dimensions);
  switch (shape_kind(from)) {
  case KIND_BOX: store_vector(shape.size, shape_get(from, ROW_SIZE), dimensions); break;
  case KIND_POLYGON:
    shape.type = OBB_POLYGON;
    shape.points = shape_given_vertices(from);
    shape.point_count = from->vertex_count;
    break;
  case KIND_CAPSULE:
    shape.type = OBB_CAPSULE;
    shape.radius = shape_size(from, SIZE_RADIUS);
    store_vector(shape.size, obb_capsule_span(from), dimensions);
    break;
  case KIND_BALL:
    shape.type = OBB_BALL;
    shape.radius = shape_size(from, SIZE_RADIUS);
    break;
  case KIND_HULL:
    shape.type = OBB_HULL;
    shape.points = (const double *)shape_hull(from)->vertices;
    shape.point_count = shape_hull(from)->vertex_count;
    break;
  }
  return shape;
}

static obb_Shape describe_composite(const Shape *from) {
  obb_Shape shape = obb_defaultshape(OBB_COMPOUND, from->dimensions);
  shape.part_count = part_count(from);
  switch (composite_kind(from)) {
  case KIND_COMPOUND: break;
  case KIND_GRID:
    shape.type = OBB_GRID;
    shape.cells = grid_cells(shape_grid(from));
    memcpy(shape.counts, shape_grid(from)->counts, sizeof shape.counts);
    store_vector(shape.size, shape_grid(from)->cell_size, from->dimensions);
    break;
  case KIND_MESH:
    shape.type = OBB_MESH;
    shape.points = (const double *)shape_part_list(from)->triangles;
    shape.point_count = 3 * shape.part_count;
    break;
  }
  return shape;
}

bool obb_toshape(lua_State *L, int index, obb_Shape *shape) {
  Object *object = find_object(L, index);
  if (!is_one_of(object, SHAPES)) return false;
  const Proxy *proxy = proxy_of(object);
  const Shape *from = shape_of(object);
  int dimensions = from->dimensions;
  *shape = is_composite(from) ? describe_composite(from) : describe_convex(from);
  Vector offset = shape_get(from, ROW_OFFSET); // the header has no corner pivot, so that becomes an offset
  store_vector(shape->offset, from->corner_pivot ? advance(offset, shape_get(from, ROW_SIZE), 0.5) : offset,
               dimensions);
  store_vector(shape->pose.position, shape_get(from, ROW_POSITION), dimensions);
  memcpy(dimensions == 2 ? &shape->pose.angle : shape->pose.quaternion, shape_rotation(from),
         sizeof(double) * (size_t)rotation_numbers(dimensions));
  store_vector(shape->scale, shape_get(from, ROW_SCALE), dimensions);
  shape->layers = proxy->layers;
  shape->mask = proxy->mask;
  shape->is_static = proxy->is_static;
  shape->is_sensor = proxy->is_sensor;
  return true;
}

// Pushes the spare ray, aimed. It is out of the table while in use, since a finalizer may cast too.
static void borrow_ray(lua_State *L, int spares, const obb_Ray *ray, int dimensions) {
  lua_rawgeti(L, spares, dimensions);
  lua_pushboolean(L, false);
  lua_rawseti(L, spares, dimensions);
  int spare = lua_gettop(L), count = push_numbers(L, ray->origin, dimensions);
  count += push_numbers(L, ray->direction, dimensions);
  count += push_numbers(L, &ray->length, 1);
  if (lua_toboolean(L, spare)) {
    obb_callmethod(L, spare, "set", count, 0);
  } else {
    construct(L, "Ray", count);
    lua_replace(L, spare);
  }
}

bool obb_castray(lua_State *L, int world, const obb_Ray *ray, int filter, obb_Hit *hit) {
  world = pin(L, world);
  filter = pin(L, filter);
  int dimensions = check_dimensions(L, world, WORLDS, "obb_castray: World expected");
  int spares = lua_gettop(L) + 1, spare = spares + 1, found = spare + 1;
  bool has_filter = filter != 0 && !lua_isnone(L, filter);
  push_own_module(L);
  borrow_ray(L, spares, ray, dimensions);
  lua_pushvalue(L, spare);
  if (has_filter) lua_pushvalue(L, filter);
  obb_callmethod(L, world, "raycast", 1 + has_filter, 3 + 2 * dimensions);
  lua_pushvalue(L, spare);
  lua_rawseti(L, spares, dimensions);
  bool is_hit = !lua_isnil(L, found);
  if (is_hit) *hit = (obb_Hit){.distance = lua_tonumber(L, found + 1), .part = (int)lua_tonumber(L, -1)};
  for (int i = 0; is_hit && i < dimensions; i++) {
    hit->point[i] = lua_tonumber(L, found + 2 + i);
    hit->normal[i] = lua_tonumber(L, found + 2 + dimensions + i);
  }
  lua_settop(L, found);
  lua_replace(L, spares);
  lua_settop(L, is_hit ? spares : spares - 1);
  return is_hit;
}
