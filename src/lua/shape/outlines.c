// The functions that take a list of points.
#include "build/decompose.h"
#include "build/fit.h"
#include "build/outline.h"
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"

enum { MAX_FIT_POINTS = 1 << 26 };

// Replaces the points on top of the stack with a block of a tidy, simple outline that has area.
static Outline read_outline(Source source, size_t limit, Point **points, int *count) {
  Points read = obb_read_points(source, 2, limit);
  *points = (Point *)read.numbers;
  *count = (int)read.count;
  Outline outline = obb_outline_tidy(*points, count);
  if (outline == OUTLINE_NO_AREA) obb_source_error(source, "the outline has no area");
  if (outline == OUTLINE_SELF_CROSSING) obb_source_error(source, "the outline crosses itself");
  return outline;
}

Object *obb_polygon_from_points(Source source) {
  Point *points = NULL;
  int count = 0;
  if (read_outline(source, MAX_POLYGON_POINTS, &points, &count) == OUTLINE_CONCAVE)
    obb_source_error(source, "the outline is concave; obb.decompose cuts it into convex pieces");
  return obb_new_shape(source.L, KIND_POLYGON, 2, (const double *)points, count);
}

static int new_polygon(lua_State *L) {
  int given = obb_last_argument(L);
  Object *polygon = obb_polygon_from_points(obb_push_first_argument(L, 4));
  if (given > 1) obb_apply_arguments(L, 2, obb_set_position, polygon, 2);
  if (given > 3) obb_apply_arguments(L, 4, obb_set_rotation, polygon, 1);
  return 1;
}

static int decompose(lua_State *L) {
  Point *points = NULL;
  int count = 0;
  read_outline(obb_push_first_argument(L, 1), MAX_OUTLINE_POINTS, &points, &count);
  Pieces pieces = obb_decompose(points, count, new_block(L, obb_decompose_bytes(count)));
  lua_createtable(L, pieces.count, 0);
  for (int i = 0; i < pieces.count; pieces.points += pieces.sizes[i++]) {
    obb_push_numbers(L, (const double *)pieces.points, 2 * pieces.sizes[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int fit(lua_State *L) {
  Source source = obb_push_first_argument(L, 2);
  Points points = obb_read_vertices(source, obb_optional_dimensions(L, 2, 0), MAX_FIT_POINTS);
  int dimensions = points.dimensions;
  Fit found = obb_fit(points.numbers, points.count, dimensions, new_block(L, obb_fit_bytes(points.count)));
  if (larger(max_abs(found.center), max_abs(found.size)) > MAX_COORDINATE)
    obb_source_error(source, "the box would be " BEYOND_LIMIT);
  Quaternion q = found.quaternion;
  const double quaternion[4] = {q.x, q.y, q.z, q.w};
  Object *box = obb_new_shape(L, KIND_BOX, dimensions, NULL, 0);
  obb_apply(source, obb_set_position, box, (const double[]){found.center.x, found.center.y, found.center.z},
            dimensions);
  obb_apply(source, obb_set_size, box, (const double[]){found.size.x, found.size.y, found.size.z},
            dimensions);
  obb_apply(source, obb_set_rotation, box, dimensions == 2 ? &found.angle : quaternion,
            rotation_numbers(dimensions));
  return 1;
}

const Method obb_outline_functions[] = {{"Polygon", .function = new_polygon},
                                        {"decompose", .function = decompose},
                                        {"fit", .function = fit},
                                        {NULL}};
