// obb.Hull, and the methods that only it has.
#include "build/hull.h"
#include "lua/runtime/dispatch.h"
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"
#include "lua/shape/user_data.h"

Object *obb_push_hull(lua_State *L, const Hull *geometry) {
  const Hull *copy = obb_copy_hull(geometry, new_block(L, obb_hull_bytes(geometry)));
  Object *hull = obb_new_blank_shape(L, KIND_HULL, 3, shape_bytes(KIND_HULL, 3, 0));
  obb_shape_init_shared(shape_of(hull), KIND_HULL, 3, copy);
  obb_shape_refresh(shape_of(hull));
  lua_insert(L, -2);
  obb_keep_geometry(L, lua_gettop(L) - 1);
  return hull;
}

Object *obb_hull_from_vertices(Source source) {
  Points points = obb_read_points(source, 3, MAX_HULL_CORNERS);
  void *scratch = new_block(source.L, obb_hull_scratch_bytes((int)points.count));
  return obb_push_hull(source.L, obb_rebuild_hull(points.numbers, (int)points.count, scratch));
}

// 0 if there is none.
static int optional_most(lua_State *L, int argument) {
  if (lua_isnil(L, argument)) return 0;
  double most = check_number(L, argument);
  if (!is_whole_within(most, MIN_HULL_LIMIT, MAX_HULL_CORNERS))
    obb_argument_error(L, argument, "'most' must be a whole number from %d to %d", MIN_HULL_LIMIT,
                       MAX_HULL_CORNERS);
  return (int)most;
}

static int new_hull(lua_State *L) {
  Source source = obb_push_first_argument(L, 2);
  int most = optional_most(L, 2);
  Points points = obb_read_vertices(source, 3, MAX_HULL_POINTS);
  void *scratch = new_block(L, obb_hull_scratch_bytes((int)points.count));
  const Hull *geometry = obb_build_hull(points.numbers, (int)points.count, most, scratch);
  if (!geometry)
    obb_argument_error(L, 1, "the hull has more than %d corners; give 'most' to keep fewer",
                       MAX_HULL_CORNERS);
  obb_push_hull(L, geometry);
  return 1;
}

static int append_corner(lua_State *L, int out, int length, const Shape *shape, int corner) {
  return append_vector(L, out, length, obb_shape_corner(shape, corner), 3);
}

static int get_points(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  const Shape *shape = shape_of(arguments.self);
  int length = 0;
  for (int i = 0; i < shape_hull(shape)->vertex_count; i++)
    length = append_corner(L, arguments.last, length, shape, i);
  return obb_end_list(L, arguments.last, length);
}

static int get_triangles(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  const Shape *shape = shape_of(arguments.self);
  const Hull *hull = shape_hull(shape);
  bool is_mirrored = shape_is_mirrored(shape);
  int length = 0;
  for (int i = 0; i < hull->triangle_count; i++)
    for (int k = 0; k < 3; k++)
      length = append_corner(L, arguments.last, length, shape, hull->triangles[i][is_mirrored ? 2 - k : k]);
  return obb_end_list(L, arguments.last, length);
}

const Method obb_hull_methods[] = {
    {"Hull", .function = new_hull},
    {"getPoints", NULL, HULLS, GIVES_NUMBER_LIST, .takes_out = true, .function = get_points},
    {"getTriangles", NULL, HULLS, GIVES_NUMBER_LIST, .takes_out = true, .function = get_triangles},
    {NULL}};
