// New shapes from old ones: `clone`, and `getPart` with its count.
#include "build/hull.h"
#include "lua/runtime/dispatch.h"
#include "lua/shape/constructors.h"
#include "lua/shape/grid.h"
#include "lua/shape/methods.h"
#include "lua/shape/user_data.h"

// Whatever a finalizer does to the original meanwhile, the copy is a valid grid.
static Object *push_grid_copy(lua_State *L, Object *self) {
  size_t bytes = lua_rawlen(L, 1) - sizeof(ShapeObject) - one_way_bytes(dimensions_of(self));
  Object *copy = obb_new_blank_shape(L, KIND_GRID, dimensions_of(self), bytes);
  Grid *grid = shape_grid(memcpy(shape_of(copy), shape_of(self), bytes));
  int index = lua_gettop(L), tile_count = grid->tile_count;
  grid->tiles = NULL;
  grid->tile_count = 0;
  grid->tile_digest = 0;
  grid->overhang = (Bounds){ZERO, ZERO};
  obb_shape_refresh(shape_of(copy));
  lua_newtable(L);
  obb_keep_geometry(L, index);
  for (int tile = 1; tile < tile_count; tile++) {
    obb_push_tile(L, 1, tile);
    if (!lua_isnil(L, -1)) obb_set_tile((Source){L, 1}, index, tile);
    lua_settop(L, index);
  }
  return copy;
}

static int clone(lua_State *L) {
  Object *self = obb_read_arguments(L).self;
  if (is_one_of(self, RAYS)) {
    Ray *ray = ray_of(obb_new_ray(L, dimensions_of(self)));
    *ray = *ray_of(self);
    return 1;
  }
  Proxy *copy = proxy_of(is_one_of(self, GRIDS) ? push_grid_copy(L, self) : obb_push_bare_copy(L, 1));
  const Proxy *proxy = proxy_of(self);
  copy->is_static = proxy->is_static;
  copy->is_sensor = proxy->is_sensor;
  obb_set_one_way_direction(copy, obb_one_way_direction(proxy));
  copy->layers = proxy->layers;
  copy->mask = proxy->mask;
  obb_push_user_data(L, 1);
  obb_store_user_data(L, lua_gettop(L) - 1);
  return 1;
}

static int count_parts(const Shape *shape) { return is_composite(shape) ? part_count(shape) : 1; }

static int get_part_count(Object *self, Object *other, Call *call) {
  give_number(call->results, count_parts(shape_of(self)));
  return DONE;
}

// These three push a part as it is stored, or return NULL if there is none.

static Object *push_listed_shape(lua_State *L, const Shape *part) {
  Object *copy = part->kind == KIND_HULL
                     ? obb_push_hull(L, shape_hull(part))
                     : obb_new_blank_shape(L, part->kind, part->dimensions, bytes_of_shape(part));
  if (part->kind == KIND_HULL) {
    obb_shape_place_hull(shape_of(copy), shape_hull(shape_of(copy)), part);
  } else {
    memcpy(shape_of(copy), part, bytes_of_shape(part));
  }
  return copy;
}

static Object *push_cell(lua_State *L, const Grid *grid, int cell) {
  int tile = grid_cells(grid)[cell];
  if (!grid_tile(grid, tile)) return NULL;
  obb_push_tile(L, 1, tile);
  return lua_isnil(L, -1) ? push_listed_shape(L, grid_tile(grid, tile))
                          : obb_push_bare_copy(L, lua_gettop(L));
}

static Object *push_triangle(lua_State *L, const Triangle *triangle) {
  if (!has_area(triangle)) return NULL;
  return obb_push_hull(L,
                       obb_rebuild_hull(&triangle->corners->x, 3, new_block(L, obb_hull_scratch_bytes(3))));
}

static Object *push_placed_part(lua_State *L, const Shape *whole, int index) {
  Object *part = NULL;
  switch (composite_kind(whole)) {
  case KIND_COMPOUND:
    part = push_listed_shape(L, shape_part_list(whole)->shapes[index]);
    obb_shape_place(shape_of(part), ZERO, whole);
    break;
  case KIND_GRID:
    part = push_cell(L, shape_grid(whole), index);
    if (part) obb_shape_place(shape_of(part), cell_corner(shape_grid(whole), index), whole);
    break;
  case KIND_MESH:
    part = push_triangle(L, &shape_part_list(whole)->triangles[index]);
    if (part) obb_shape_place_hull(shape_of(part), shape_hull(shape_of(part)), whole);
    break;
  }
  return part;
}

static bool is_within_limits(const Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  return larger(max_abs(shape_get(shape, ROW_POSITION)), max_abs(scale)) <= MAX_COORDINATE &&
         obb_shape_fits(shape, shape_get(shape, ROW_SIZE), scale, shape_get(shape, ROW_OFFSET));
}

static int get_part(lua_State *L) {
  const Shape *whole = shape_of(obb_read_arguments(L).self);
  lua_settop(L, 2);
  int number = obb_pop_whole((Source){L, 2}, "part", 1, count_parts(whole));
  Object *part = is_composite(whole) ? push_placed_part(L, whole, number - 1) : obb_push_bare_copy(L, 1);
  if (!part) {
    lua_pushnil(L);
    return 1;
  }
  if (!is_within_limits(shape_of(part))) obb_argument_error(L, 2, "the part lies " BEYOND_LIMIT);
  obb_shape_refresh(shape_of(part));
  return 1;
}

const Method obb_copy_methods[] = {{"clone", NULL, SHAPES | RAYS, .function = clone},
                                   {"getPartCount", get_part_count, SHAPES, GIVES_BITS, .results = {1, 1}},
                                   {"getPart", NULL, SHAPES, .values = 1, .function = get_part},
                                   {NULL}};
