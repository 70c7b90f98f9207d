// obb.Compound and obb.Mesh. The geometry of each is a table of the blocks that its PartList leads into.
#include "build/part_list.h"
#include "lua/runtime/dispatch.h"
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"
#include "lua/shape/user_data.h"

#define TOO_MANY_PARTS "more than 16000000 parts"
#define TOO_MANY_TRIANGLES "more than 16000000 triangles"

_Static_assert(MAX_PARTS == 16000000, "the messages give the limit");

// Pops a block into the geometry.
static void keep_block(lua_State *L, int geometry) {
  lua_pushboolean(L, true);
  lua_rawset(L, geometry);
}

static void *new_kept_block(lua_State *L, int geometry, uint64_t bytes) {
  void *block = new_block(L, bytes);
  keep_block(L, geometry);
  return block;
}

// Takes a list that has its count and its parts, and replaces its geometry, on top of the stack, with a
// shape.
static Object *finish_shape(Source source, CompositeKind kind, int dimensions, PartList parts) {
  lua_State *L = source.L;
  int geometry = lua_gettop(L);
  PartList *list = new_kept_block(L, geometry, sizeof *list);
  *list = parts;
  void *memory = new_block(L, obb_static_plan_bytes(list->count));
  StaticPlan plan = kind == KIND_MESH ? obb_plan_mesh(list, memory) : obb_plan_compound(list, memory);
  if (larger(max_abs(list->bounds.low), max_abs(list->bounds.high)) > MAX_COORDINATE)
    obb_source_error(source, "a part reaches " BEYOND_LIMIT);
  list->tree = obb_static_tree_write(&plan, new_kept_block(L, geometry, obb_static_plan_finish(&plan)));
  Object *object = obb_new_blank_shape(L, kind, dimensions, shape_bytes(kind, dimensions, 0));
  obb_shape_init_shared(shape_of(object), kind, dimensions, list);
  obb_shape_refresh(shape_of(object));
  lua_pushvalue(L, geometry);
  lua_replace(L, geometry + 1);
  lua_replace(L, geometry);
  obb_keep_geometry(L, geometry);
  return object;
}

// Compounds.

int obb_check_parts(Source source) {
  int count = (int)obb_check_list(source, MAX_PARTS, TOO_MANY_PARTS);
  if (count == 0) obb_source_error(source, "the list of parts is empty");
  return count;
}

// The list keeps it alive.
static const Shape *listed_shape(lua_State *L, int list, int item) {
  lua_rawgeti(L, list, item);
  const Shape *shape = shape_of(lua_touserdata(L, -1));
  lua_pop(L, 1);
  return shape;
}

Object *obb_compound_from_shapes(Source source, int count) {
  lua_State *L = source.L;
  int list = lua_gettop(L), geometry = list + 1, dimensions = listed_shape(L, list, 1)->dimensions;
  uint64_t pointer_bytes = sizeof(double) * (uint64_t)count, bytes = pointer_bytes;
  lua_newtable(L);
  for (int i = 1; i <= count; i++) {
    const Shape *part = listed_shape(L, list, i);
    if (part->dimensions != dimensions)
      obb_source_error(item_source(&source, "part", i),
                       lua_pushfstring(L, "a %dD shape among %dD shapes", part->dimensions, dimensions));
    bytes += bytes_of_shape(part);
    if (part->kind != KIND_HULL) continue;
    lua_rawgeti(L, list, i);
    obb_push_geometry(L, geometry + 1);
    keep_block(L, geometry);
    lua_pop(L, 1);
  }
  const Shape **shapes = new_kept_block(L, geometry, bytes);
  char *next = (char *)shapes + pointer_bytes;
  for (int i = 0; i < count; i++) {
    const Shape *part = listed_shape(L, list, i + 1);
    shapes[i] = memcpy(next, part, bytes_of_shape(part));
    next += bytes_of_shape(part);
  }
  return finish_shape(source, KIND_COMPOUND, dimensions, (PartList){count, .shapes = shapes});
}

static int new_compound(lua_State *L) {
  Source source = obb_push_first_argument(L, 1);
  int count = obb_check_parts(source);
  lua_createtable(L, count, 0);
  int list = lua_gettop(L);
  for (int i = 1; i <= count; i++) {
    Source item = item_source(&source, "part", i);
    lua_rawgeti(L, 1, i);
    if (lua_istable(L, -1)) obb_polygon_from_points(item);
    if (!is_one_of(to_object(L, -1), CONVEX_SHAPES))
      obb_source_type_error(item, "convex shape or list of points");
    lua_rawseti(L, list, i);
    lua_settop(L, list);
  }
  obb_compound_from_shapes(source, count);
  return 1;
}

// Meshes. Their triangles are stored without indices, so that a test reads one place in memory.

// From the block of the triangles, on top of the stack.
static Object *mesh_from_block(Source source, size_t count) {
  lua_State *L = source.L;
  const Triangle *triangles = lua_touserdata(L, -1);
  lua_newtable(L);
  lua_insert(L, -2);
  keep_block(L, lua_gettop(L) - 1);
  return finish_shape(source, KIND_MESH, 3, (PartList){(int)count, .triangles = triangles});
}

static size_t count_triangles(Source source, size_t corners, const char *noun) {
  if (corners % 3)
    obb_source_error(source,
                     lua_pushfstring(source.L, "%d %s do not make whole triangles", (int)corners, noun));
  return corners / 3;
}

Object *obb_mesh_from_points(Source source) {
  return mesh_from_block(
      source, count_triangles(source, obb_read_vertices(source, 3, 3 * (size_t)MAX_PARTS).count, "points"));
}

// Pushes a triangle's three items, the first on top.
static void push_corners(const Source *source, int list, int triangle, const char *wrong_count) {
  lua_State *L = source->L;
  Source item = item_source(source, "triangle", triangle);
  lua_rawgeti(L, list, triangle);
  check_tuple(item, 3, wrong_count);
  for (int i = 0; i < 3; i++) lua_rawgeti(L, -1 - i, 3 - i);
  lua_remove(L, -4);
}

// The type of the first item of the first item of an argument, or LUA_TNONE if it is not so deep.
static int innermost_type(lua_State *L, int argument) {
  int top = lua_gettop(L), type = LUA_TNONE;
  if (lua_istable(L, argument)) lua_rawgeti(L, argument, 1);
  if (lua_istable(L, argument) && lua_istable(L, -1)) {
    lua_rawgeti(L, -1, 1);
    type = lua_type(L, -1);
  }
  lua_settop(L, top);
  return type;
}

// Replaces a list of triangles, on top of the stack, with a list of their points.
static void flatten_triangles(Source source) {
  lua_State *L = source.L;
  int count = (int)obb_check_list(source, MAX_PARTS, TOO_MANY_TRIANGLES), list = lua_gettop(L);
  lua_createtable(L, 3 * count, 0);
  for (int i = 0; i < count; i++) {
    push_corners(&source, list, i + 1, "3 points expected");
    for (int k = 1; k <= 3; k++) lua_rawseti(L, list + 1, 3 * i + k);
  }
  lua_replace(L, list);
}

// The indices are counted first, so that too many take no memory.
static void push_indexed_mesh(Source source) {
  lua_State *L = source.L;
  Source indices = {L, 2};
  bool is_flat = innermost_type(L, 2) == LUA_TNONE;
  lua_pushvalue(L, 2);
  size_t count = obb_check_list(indices, (is_flat ? 3 : 1) * (size_t)MAX_PARTS, TOO_MANY_TRIANGLES);
  lua_pop(L, 1);
  if (count == 0) obb_source_error(indices, "the list of indices is empty");
  if (is_flat) count = count_triangles(indices, count, "indices");
  Points points = obb_read_vertices(source, 3, 3 * (size_t)MAX_PARTS);
  Triangle *triangles = new_block(L, sizeof *triangles * count);
  for (int i = 0; i < (int)count; i++) {
    if (!is_flat) push_corners(&indices, 2, i + 1, "3 indices expected");
    for (int k = 0; k < 3; k++) {
      if (is_flat) lua_rawgeti(L, 2, 3 * i + k + 1);
      int index = obb_pop_whole(item_source(&indices, "triangle", i + 1), "index", 1, (int)points.count);
      triangles[i].corners[k] = load_vector(points.numbers + 3 * (ptrdiff_t)(index - 1), 3);
    }
  }
  mesh_from_block(source, count);
}

static int new_mesh(lua_State *L) {
  Source source = obb_push_first_argument(L, 2);
  int innermost = innermost_type(L, 1);
  if (!lua_isnil(L, 2)) {
    push_indexed_mesh(source);
    return 1;
  }
  if (innermost != LUA_TNONE && innermost != LUA_TNIL && innermost != LUA_TNUMBER) flatten_triangles(source);
  obb_mesh_from_points(source);
  return 1;
}

static int get_triangles(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  const Shape *mesh = shape_of(arguments.self);
  const PartList *list = shape_part_list(mesh);
  int length = 0;
  for (const Triangle *triangle = list->triangles; triangle < list->triangles + list->count; triangle++)
    for (int k = 0; k < 3; k++)
      length = append_vector(L, arguments.last, length, obb_shape_point(mesh, triangle->corners[k]), 3);
  return obb_end_list(L, arguments.last, length);
}

const Method obb_part_list_methods[] = {
    {"Compound", .function = new_compound},
    {"Mesh", .function = new_mesh},
    {"getTriangles", NULL, MESHES, GIVES_NUMBER_LIST, .takes_out = true, .function = get_triangles},
    {NULL}};
