// obb.type, tostring, and the error for assigning to a field: what all objects have in common.
#include "lua/module/module.h"
#include "lua/runtime/dispatch.h"

#include <stdio.h>

#define OBJECTS (SHAPES | RAYS | WORLDS | SNAPSHOTS)

static int type(lua_State *L) {
  const Object *object = to_object(L, 1);
  obb_check_end(L, 1);
  if (!is_one_of(object, OBJECTS)) {
    lua_pushnil(L);
    return 1;
  }
  lua_pushstring(L, obb_type_name(type_of(object)));
  lua_pushinteger(L, dimensions_of(object));
  return 2;
}

// Appends a field such as ", size (1, 2)" to the string on the stack.
static void add_field(lua_State *L, const char *label, const double *numbers, int count) {
  lua_pushfstring(L, count > 1 ? "%s (" : "%s ", label);
  for (int i = 0; i < count; i++) {
    char text[40];
    snprintf(text, sizeof text, "%.10g%s", numbers[i] + 0.0, i + 1 < count ? ", " : count > 1 ? ")" : "");
    lua_pushstring(L, text);
  }
  lua_concat(L, count + 2);
}

static void add_vector(lua_State *L, const char *label, Vector v, int dimensions) {
  add_field(L, label, (const double[]){v.x, v.y, v.z}, dimensions == 2 ? 2 : 3);
}

static void add_size(lua_State *L, const char *label, const Shape *shape, int index) {
  add_field(L, label, &(double){shape_size(shape, index)}, 1);
}

static void add_parts(lua_State *L, const Shape *shape) {
  if (shape->kind != KIND_GRID) {
    add_field(L, shape->kind == KIND_MESH ? ", triangles" : ", parts", &(double){part_count(shape)}, 1);
    return;
  }
  const Grid *grid = shape_grid(shape);
  add_vector(L, ", cells", (Vector){grid->counts[0], grid->counts[1], grid->counts[2]}, shape->dimensions);
  add_vector(L, ", cell size", grid->cell_size, shape->dimensions);
}

static void add_convex(lua_State *L, const Shape *shape) {
  int dimensions = shape->dimensions;
  switch (shape_kind(shape)) {
  case KIND_BOX: add_vector(L, ", size", shape_get(shape, ROW_SIZE), dimensions); break;
  case KIND_POLYGON: add_field(L, ", points", &(double){shape->vertex_count}, 1); break;
  case KIND_HULL: add_field(L, ", points", &(double){obb_shape_corner_count(shape)}, 1); break;
  case KIND_CAPSULE:
    add_size(L, ", length", shape, SIZE_LENGTH);
    add_size(L, ", radius", shape, SIZE_RADIUS);
    break;
  case KIND_BALL: add_size(L, ", radius", shape, SIZE_RADIUS); break;
  }
}

static void add_shape(lua_State *L, const Shape *shape) {
  int dimensions = shape->dimensions;
  add_vector(L, ": position", shape_get(shape, ROW_POSITION), dimensions);
  (is_composite(shape) ? add_parts : add_convex)(L, shape);
  if (shape->kind == KIND_BALL) return;
  add_field(L, dimensions == 2 ? ", angle" : ", quaternion", shape_rotation(shape),
            rotation_numbers(dimensions));
}

static void add_ray(lua_State *L, const Ray *ray) {
  add_vector(L, ": origin", ray->origin, ray->dimensions);
  add_vector(L, ", direction", ray_direction(ray), ray->dimensions);
  if (ray->length < INFINITY) add_field(L, ", length", &ray->length, 1);
}

static int to_string(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  lua_pushfstring(L, "%s %dD", obb_type_name(type_of(self)), dimensions_of(self));
  if (is_one_of(self, SHAPES)) add_shape(L, shape_of(self));
  if (is_one_of(self, RAYS)) add_ray(L, ray_of(self));
  if (is_one_of(self, WORLDS)) add_field(L, ": shapes", &(double){world_of(self)->state.shape_count}, 1);
  return 1;
}

static int new_index(lua_State *L) {
  const char *field = obb_quote_value(L, 2), *object = obb_describe_value(L, 1);
  const char *advice = is_one_of(to_object(L, 1), SHAPES) ? "; use its setters, or setUserData" : "";
  return luaL_error(L, "cannot set the field %s of a %s%s", field, object, advice);
}

const Method obb_identity_methods[] = {{"type", .function = type},
                                       {"__tostring", NULL, OBJECTS, .function = to_string},
                                       {"__newindex", NULL, OBJECTS, .function = new_index},
                                       {NULL}};
