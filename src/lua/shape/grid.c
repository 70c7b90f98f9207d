// obb.Grid, and the methods that only it has.
//
// Its cells are in the shape itself. Its geometry is a table of the tiles that have been set, by number, and
// of the block that lists them for the core. A tile is a copy that no script has, so grids can share it.
#include "lua/shape/grid.h"

#include "build/part_list.h"
#include "lua/runtime/dispatch.h"
#include "lua/shape/methods.h"
#include "lua/shape/user_data.h"

#include <stdio.h>

enum { TILE_BLOCK = 0 }; // its key in the geometry

#define NOT_A_TILE "tile from 0 to 65535 expected"

_Static_assert(MAX_TILE == 65535, "the message gives the limit");

static Grid *grid_of(Object *object) { return shape_grid(shape_of(object)); }

// Making one.

int obb_check_grid(const Source *sources, const double *counts, const double *sizes, int dimensions) {
  double cells = 1;
  for (int i = 0; i < dimensions; i++) {
    if (!(counts[i] >= 1) || counts[i] != floor(counts[i]))
      obb_source_error(sources[i], "whole number of cells, at least 1, expected");
    cells *= counts[i];
    if (cells > MAX_CELLS)
      obb_source_error(sources[i], lua_pushfstring(sources->L, "more than %d cells", MAX_CELLS));
  }
  for (int i = 0; i < dimensions; i++) {
    obb_apply(sources[dimensions + i], obb_check_coordinates, NULL, &sizes[i], 1);
    if (sizes[i] <= 0) obb_source_error(sources[dimensions + i], "a cell's size must be positive");
    if (sizes[i] * counts[i] > MAX_COORDINATE)
      obb_source_error(sources[dimensions + i], "takes the grid's size " BEYOND_LIMIT);
  }
  return (int)cells;
}

Object *obb_new_grid(lua_State *L, const double *counts, const double *sizes, int dimensions) {
  const int whole[3] = {(int)counts[0], (int)counts[1], dimensions == 3 ? (int)counts[2] : 1};
  size_t bytes = shape_bytes(KIND_GRID, dimensions, 0) + obb_grid_bytes(dimensions, whole);
  Object *grid = obb_new_blank_shape(L, KIND_GRID, dimensions, bytes);
  obb_shape_init_grid(shape_of(grid), dimensions, whole, load_vector(sizes, dimensions));
  obb_shape_refresh(shape_of(grid));
  lua_newtable(L);
  obb_keep_geometry(L, lua_gettop(L) - 1);
  return grid;
}

static int new_grid(lua_State *L) {
  int dimensions = obb_last_argument(L) <= 4 ? 2 : 3;
  double numbers[6] = {0};
  Source sources[6] = {{L}};
  obb_check_end(L, 2 * dimensions);
  for (int i = 0; i < 2 * dimensions; i++) {
    numbers[i] = check_number(L, i + 1);
    sources[i] = (Source){L, i + 1};
  }
  obb_check_grid(sources, numbers, numbers + dimensions, dimensions);
  obb_new_grid(L, numbers, numbers + dimensions, dimensions);
  return 1;
}

// Cells.

static int get_cell_counts(Object *self, Object *other, Call *call) {
  const int *counts = grid_of(self)->counts;
  give_vector(call->results, (Vector){counts[0], counts[1], counts[2]}, dimensions_of(self));
  return DONE;
}

static int get_cell_size(Object *self, Object *other, Call *call) {
  give_vector(call->results, grid_of(self)->cell_size, dimensions_of(self));
  return DONE;
}

static bool check_cell(Object *self, Call *call, int *cell) {
  const Grid *grid = grid_of(self);
  int at[3] = {0, 0, 0};
  for (int i = 0; i < dimensions_of(self); i++) {
    if (!is_whole_within(call->numbers[i], 1, grid->counts[i])) {
      snprintf(call->wording, sizeof call->wording, "cell from 1 to %d expected, got %.14g", grid->counts[i],
               call->numbers[i]);
      return refuse(call, i, call->wording);
    }
    at[i] = (int)call->numbers[i] - 1;
  }
  *cell = cell_index(grid, at);
  return true;
}

static int get_cell(Object *self, Object *other, Call *call) {
  int cell = 0;
  if (!check_cell(self, call, &cell)) return REFUSED;
  give_number(call->results, grid_cells(grid_of(self))[cell]);
  return DONE;
}

static int set_cell(Object *self, Object *other, Call *call) {
  int cell = 0, last = dimensions_of(self);
  if (!check_cell(self, call, &cell)) return REFUSED;
  if (!is_whole_within(call->numbers[last], EMPTY_TILE, MAX_TILE)) return refusal(call, last, NOT_A_TILE);
  obb_grid_set_cell(grid_of(self), cell, (int)call->numbers[last]);
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

void obb_check_cells(Source source, int count) {
  const char *too_long = "the list is longer than the grid has cells";
  int length = (int)obb_check_list(source, (size_t)count, too_long);
  if (length != count)
    obb_source_error(source, lua_pushfstring(source.L, "%d cells expected, got %d", count, length));
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(source.L, -1, i);
    obb_pop_whole(item_source(&source, "cell", i), "tile", EMPTY_TILE, MAX_TILE);
  }
}

// Nothing allocates between the check and the change, so no finalizer can come between them.
void obb_set_cells(Source source, Object *grid) {
  lua_State *L = source.L;
  int count = grid_of(grid)->cell_count;
  uint16_t *cells = grid_cells(grid_of(grid));
  obb_check_cells(source, count);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -1, i + 1);
    cells[i] = (uint16_t)lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  obb_grid_refresh(grid_of(grid));
  obb_proxy_changed(proxy_of(grid));
}

static int set_cells(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  lua_settop(L, 2);
  obb_set_cells((Source){L, 2}, self);
  return 1;
}

// Tiles.

static void make_room_for_tile(lua_State *L, Grid *grid, int geometry, int tile) {
  if (tile < grid->tile_count) return;
  int count = (int)clamp(2.0 * grid->tile_count, tile + 1, MAX_TILE + 1);
  Tile *tiles = new_block(L, sizeof *tiles * (size_t)count);
  if (tile < grid->tile_count) { // a finalizer has made room
    lua_pop(L, 1);
    return;
  }
  for (int i = 0; i < count; i++) tiles[i] = i < grid->tile_count ? grid->tiles[i] : (Tile){NULL};
  lua_rawseti(L, geometry, TILE_BLOCK);
  grid->tiles = tiles;
  grid->tile_count = count;
}

// The exact bounds of a turned compound take a search of its parts, and one call may measure every tile.
static Bounds tile_bounds(const Shape *tile) {
  if (!is_composite(tile) || !shape_is_turned(tile)) return obb_exact_bounds(tile);
  Extent extent = shape_extent(tile);
  return (Bounds){subtract(extent.center, extent.half), add(extent.center, extent.half)};
}

static Bounds overhang_of(const Grid *grid, const Shape *tile) {
  if (!tile) return (Bounds){ZERO, ZERO};
  Bounds bounds = tile_bounds(tile);
  return (Bounds){lowest(bounds.low, ZERO), highest(subtract(bounds.high, grid->cell_size), ZERO)};
}

// It depends only on the tiles, and not on those that they replaced.
static Bounds overhang_with(const Grid *grid, int tile, const Shape *shape) {
  Bounds old = overhang_of(grid, grid->tiles[tile].shape), overhang = overhang_of(grid, shape);
  if (is_zero(old.low) && is_zero(old.high)) return bounds_union(overhang, grid->overhang);
  for (int i = 0; i < grid->tile_count; i++)
    if (i != tile) overhang = bounds_union(overhang, overhang_of(grid, grid->tiles[i].shape));
  return overhang;
}

static bool fits_with_overhang(Shape *shape, Bounds overhang) {
  Bounds old = shape_grid(shape)->overhang;
  shape_grid(shape)->overhang = overhang;
  bool fits = obb_shape_fits(shape, ZERO, shape_scale(shape), ZERO) &&
              obb_shape_fits(shape, ZERO, (Vector){1, 1, 1}, ZERO);
  shape_grid(shape)->overhang = old;
  return fits;
}

void obb_set_tile(Source source, int grid, int tile) {
  lua_State *L = source.L;
  Object *self = lua_touserdata(L, grid), *object = lua_touserdata(L, -1);
  const Shape *shape = object ? shape_of(object) : NULL;
  obb_push_geometry(L, grid);
  lua_insert(L, -2);
  int geometry = lua_gettop(L) - 1;
  make_room_for_tile(L, grid_of(self), geometry, tile);
  Bounds overhang = overhang_with(grid_of(self), tile, shape);
  if (!fits_with_overhang(shape_of(self), overhang))
    obb_source_error(source, "takes the grid's size " BEYOND_LIMIT);
  lua_rawseti(L, geometry, tile);
  lua_pop(L, 1);
  grid_set_tile(grid_of(self), tile, (Tile){shape, true});
  grid_of(self)->overhang = overhang;
  obb_shape_refresh(shape_of(self));
  obb_proxy_changed(proxy_of(self));
  note_new_value(proxy_of(self));
}

void obb_push_tile(lua_State *L, int grid, int tile) {
  const Grid *cells = grid_of(lua_touserdata(L, grid));
  ASSERT(tile != TILE_BLOCK);
  if (tile >= cells->tile_count || !cells->tiles[tile].is_set) {
    lua_pushnil(L);
    return;
  }
  obb_push_geometry(L, grid);
  lua_rawgeti(L, -1, tile);
  lua_remove(L, -2);
}

// No key is ever removed from the geometry, so none has to be added again.
void obb_return_tile(lua_State *L, int grid, int tile) {
  obb_push_geometry(L, grid);
  if (lua_isnil(L, -2)) {
    lua_pushboolean(L, false);
  } else {
    lua_pushvalue(L, -2);
  }
  lua_rawseti(L, -2, tile);
  lua_pop(L, 2);
}

static int set_tile(lua_State *L) {
  int dimensions = dimensions_of(obb_read_arguments(L).self);
  Source source = {L, 3};
  lua_settop(L, 3);
  lua_pushvalue(L, 2);
  int tile = obb_pop_whole((Source){L, 2}, "tile", 1, MAX_TILE);
  if (is_one_of(to_object(L, 3), (CONVEX_SHAPES | COMPOUNDS) & types_in(dimensions))) {
    obb_push_bare_copy(L, 3);
  } else if (!lua_isboolean(L, 3) || lua_toboolean(L, 3)) {
    obb_source_type_error(source, dimensions == 2 ? "2D convex shape, Compound or false"
                                                  : "3D convex shape, Compound or false");
  }
  obb_set_tile(source, 1, tile);
  lua_settop(L, 1);
  return 1;
}

const Method obb_grid_methods[] = {{"Grid", .function = new_grid},
                                   {"getCellCounts", get_cell_counts, GRIDS, GIVES_BITS, {2, 3}},
                                   {"getCellSize", get_cell_size, GRIDS, GIVES_NUMBERS, {2, 3}},
                                   {"getCell", get_cell, GRIDS, GIVES_BITS, {1, 1}, .numbers = {2, 3}},
                                   {"setCell", set_cell, GRIDS, GIVES_SELF, .numbers = {3, 4}},
                                   {"setCells", NULL, GRIDS, .values = 1, .function = set_cells},
                                   {"setTile", NULL, GRIDS, .values = 2, .function = set_tile},
                                   {NULL}};
