// Making and editing a Grid, for the code that copies, stores and restores one. An `int grid` is an index on
// the stack.
#ifndef OBB_LUA_SHAPE_GRID_H
#define OBB_LUA_SHAPE_GRID_H

#include "lua/runtime/tables.h"

// Raises if a count or a size is wrong, or if the grid would pass the limits; else returns its number of
// cells. `sources` are those of the counts and then of the sizes.
INTERNAL int obb_check_grid(const Source *sources, const double *counts, const double *sizes, int dimensions);

// Pushes one of empty cells.
INTERNAL Object *obb_new_grid(lua_State *L, const double *counts, const double *sizes, int dimensions);

// Raises unless the value on top of the stack is a list of that many tiles.
INTERNAL void obb_check_cells(Source source, int count);

// Checks such a list, and pops it into the cells.
INTERNAL void obb_set_cells(Source source, Object *grid);

// Pops what the tile is to be: false, or a shape that no script has.
INTERNAL void obb_set_tile(Source source, int grid, int tile);

// Pushes that value, or nil for a tile that has not been set.
INTERNAL void obb_push_tile(lua_State *L, int grid, int tile);

// Pops a value that obb_push_tile once gave, and keeps it alive as that tile again. Allocates nothing.
INTERNAL void obb_return_tile(lua_State *L, int grid, int tile);

#endif
