// The functions that take a list of points.
#include "build/decompose.h"
#include "build/fit.h"
#include "build/snap.h"
#include "lua/runtime/points.h"
#include "lua/shape/constructors.h"
#include "lua/shape/methods.h"

enum { MAX_FIT_POINTS = 1 << 26 };

// Contour 0 is the outline, from `source`. The rest are holes, from the second argument.
static _Noreturn void refuse_contour(Source source, int contour, const char *cause) {
  if (contour > 0) obb_argument_error(source.L, 2, "hole %d %s", contour, cause);
  obb_source_error(source, lua_pushfstring(source.L, "the outline %s", cause));
}

// Replaces the points on top of the stack with their block.
static Contour read_contour(Source source, size_t limit) {
  Points read = obb_read_points(source, 2, limit);
  return (Contour){(Point *)read.numbers, (int)read.count};
}

static Outline tidy_contour(Source source, Contour *contours, int index) {
  Outline outline = obb_outline_tidy(contours[index].points, &contours[index].count);
  if (outline == OUTLINE_NO_AREA) refuse_contour(source, index, "has no area");
  return outline;
}

static _Noreturn void refuse_region(Source source, RegionFault fault) {
  lua_State *L = source.L;
  if (fault.kind == REGION_NO_AREA) refuse_contour(source, fault.contour, "has no area");
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const char *cause = fault.kind == REGION_CROSSING ? "crosses itself"
                      : fault.kind == REGION_TWIST  ? "crosses itself, making a loop"
                      : fault.other == 0            ? "reaches outside the outline"
                                                    : lua_pushfstring(L, "overlaps hole %d", fault.other);
  lua_pushnumber(L, fault.at.x + 0.0);
  const char *x = obb_quote_value(L, -1);
  lua_pushnumber(L, fault.at.y + 0.0);
  refuse_contour(source, fault.contour,
                 lua_pushfstring(L, "%s at (%s, %s)", cause, x, obb_quote_value(L, -1)));
}

// Pushes the blocks that the region lives in. Contours that are sound as they are given are never snapped.
static Region trace_region(Source source, Contour *contours, int count) {
  lua_State *L = source.L;
  Region region;
  RegionFault fault =
      obb_region_trace(&region, contours, count, new_block(L, obb_region_bytes(contours, count)));
  if (fault.kind == REGION_SOUND) return region;
  lua_pop(L, 1);
  obb_snap_contours(contours, count, new_block(L, obb_snap_bytes(contours, count)));
  void *memory = new_block(L, obb_region_bytes(contours, count));
  fault = obb_region_trace(&region, contours, count, memory);
  if (fault.kind != REGION_SOUND) refuse_region(source, obb_region_blame(fault, contours, count, memory));
  return region;
}

Object *obb_polygon_from_points(Source source) {
  Contour contour = read_contour(source, MAX_POLYGON_POINTS);
  if (tidy_contour(source, &contour, 0) == OUTLINE_CONVEX)
    return obb_new_shape(source.L, KIND_POLYGON, 2, (const double *)contour.points, contour.count);
  refuse_contour(source, 0,
                 trace_region(source, &contour, 1).is_simple
                     ? "is concave; obb.decompose cuts it into convex pieces"
                     : "touches itself without crossing; obb.decompose cuts it into convex pieces");
}

static int new_polygon(lua_State *L) {
  int given = obb_last_argument(L);
  Object *polygon = obb_polygon_from_points(obb_push_first_argument(L, 4));
  if (given > 1) obb_apply_arguments(L, 2, obb_set_position, polygon, 2);
  if (given > 3) obb_apply_arguments(L, 4, obb_set_rotation, polygon, 1);
  return 1;
}

// Reads the holes of the second argument into contours[1] and on, and pushes a table of their blocks.
static void read_holes(lua_State *L, Contour *contours, int hole_count) {
  int total = contours[0].count;
  lua_createtable(L, hole_count, 0);
  for (int hole = 1; hole <= hole_count; hole++) {
    Source source = {L, 2, "hole", hole};
    lua_rawgeti(L, 2, hole);
    contours[hole] = read_contour(source, MAX_OUTLINE_POINTS);
    total += contours[hole].count;
    if (total > MAX_OUTLINE_POINTS)
      obb_argument_error(L, 2, "more than %d points in all", MAX_OUTLINE_POINTS);
    lua_rawseti(L, -2, hole);
  }
}

static int decompose(lua_State *L) {
  Source source = obb_push_first_argument(L, 2);
  Contour outline = read_contour(source, MAX_OUTLINE_POINTS);
  lua_pushvalue(L, 2);
  int hole_count =
      lua_isnil(L, 2) ? 0 : (int)obb_check_list((Source){L, 2}, MAX_OUTLINE_POINTS, "too many holes");
  Contour *contours = new_block(L, (size_t)(1 + hole_count) * sizeof *contours);
  contours[0] = outline;
  read_holes(L, contours, hole_count);
  for (int i = 0; i <= hole_count; i++) tidy_contour(source, contours, i);
  Region region = trace_region(source, contours, 1 + hole_count);
  Pieces pieces = obb_decompose(&region, new_block(L, obb_decompose_bytes(&region)));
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
