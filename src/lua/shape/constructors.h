// What the ways of making a shape share. Those that make an object push it.
#ifndef OBB_LUA_SHAPE_CONSTRUCTORS_H
#define OBB_LUA_SHAPE_CONSTRUCTORS_H

#include "lua/runtime/tables.h"
#include "lua/shape/setters.h"

// Runs an operation on `count` arguments.
INTERNAL void obb_apply_arguments(lua_State *L, int first, Operation *operation, Object *object, int count);

// Raises for more than that many arguments, and pushes the first again.
INTERNAL Source obb_push_first_argument(lua_State *L, int arguments);

// Pops the value that holds a new shape's geometry, and keeps it alive with the shape; and pushes it again.
INTERNAL void obb_keep_geometry(lua_State *L, int shape);
INTERNAL void obb_push_geometry(lua_State *L, int shape);

// A copy of the shape at an index that shares its geometry, without its layers, flags or user data.
INTERNAL Object *obb_push_bare_copy(lua_State *L, int shape);

// The second pops the value. It allocates only for the first that a shape ever has.
INTERNAL void obb_push_user_data(lua_State *L, int shape);
INTERNAL void obb_store_user_data(lua_State *L, int shape);

// From the table that is the first argument.
INTERNAL void obb_box_from_table(lua_State *L);

// Reads `origin` and `direction`, and leaves the ray endless. With 0 dimensions, the origin tells them.
INTERNAL Object *obb_ray_from_table(lua_State *L, int dimensions);

// From the points on top of the stack.
INTERNAL Object *obb_polygon_from_points(Source source);

// From the vertices of a hull, on top of the stack. It is that hull again, to the bit.
INTERNAL Object *obb_hull_from_vertices(Source source);

// With a copy of the geometry.
INTERNAL Object *obb_push_hull(lua_State *L, const Hull *geometry);

// Raises unless the value on top of the stack is a list that a compound could have. Returns its length.
INTERNAL int obb_check_parts(Source source);

// Takes a list of that many convex shapes on top of the stack. No script may have the list.
INTERNAL Object *obb_compound_from_shapes(Source source, int count);

// From a list of points, taken in threes, on top of the stack.
INTERNAL Object *obb_mesh_from_points(Source source);

// Raises if a count or a size is wrong, or if the grid would pass the limits; else returns its number of
// cells. `sources` are those of the counts and then of the sizes.
INTERNAL int obb_check_grid(const Source *sources, const double *counts, const double *sizes, int dimensions);
INTERNAL Object *obb_new_grid(lua_State *L, const double *counts, const double *sizes, int dimensions);

// Raises unless the value on top of the stack is a list of that many tiles.
INTERNAL void obb_check_cells(Source source, int count);

// These pop such a list; and false or a shape that no script has.
INTERNAL void obb_set_cells(Source source, Object *grid);
INTERNAL void obb_set_tile(Source source, int grid, int tile);

// Pushes what was set so, or nil.
INTERNAL void obb_push_tile(lua_State *L, int grid, int tile);

// Pops a value that obb_push_tile once gave, and keeps it alive as that tile again. Allocates nothing.
INTERNAL void obb_return_tile(lua_State *L, int grid, int tile);

#endif
