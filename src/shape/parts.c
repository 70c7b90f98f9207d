#include "shape/parts.h"

// One part.

bool obb_has_part(const Shape *shape, PartId part) {
  switch (composite_kind(shape)) {
  case KIND_COMPOUND: return true;
  case KIND_MESH: return has_area(triangle_at(shape, part.number));
  case KIND_GRID: {
    const Shape *tile = cell_shape(shape_grid(shape), part.number - 1);
    return tile && (is_composite(tile) ? part.piece != WHOLE_SHAPE && part.piece <= part_count(tile)
                                       : part.piece == WHOLE_SHAPE);
  }
  }
  UNREACHABLE();
}

// A copy of a size that is known here is done in line, and most parts are boxes.
static Shape *copy_to_storage(const Shape *shape, PartStorage *storage) {
  ASSERT(bytes_of_shape(shape) <= sizeof storage->shape);
  if (shape == (const Shape *)storage->shape) return (Shape *)storage->shape;
  if (shape->kind != KIND_BOX) return memcpy(storage->shape, shape, bytes_of_shape(shape));
  if (shape->dimensions == 2) return memcpy(storage->shape, shape, shape_bytes(KIND_BOX, 2, 0));
  return memcpy(storage->shape, shape, shape_bytes(KIND_BOX, 3, 0));
}

const Shape *obb_local_part(const Shape *shape, PartId part, PartStorage *storage, Vector *shift) {
  ASSERT(shape->kind != KIND_MESH && part.number >= 1 && part.number <= part_count(shape));
  if (shape->kind == KIND_COMPOUND) {
    *shift = ZERO;
    return shape_part_list(shape)->shapes[part.number - 1];
  }
  const Shape *tile = filled_cell_shape(shape_grid(shape), part.number - 1);
  *shift = cell_corner(shape_grid(shape), part.number - 1);
  return shape_part(tile, (PartId){part.piece}, storage);
}

const Shape *obb_place_part(const Shape *shape, PartId part, PartStorage *storage) {
  Shape *placed = (Shape *)storage->shape;
  if (shape->kind == KIND_MESH) {
    obb_shape_place_hull(placed, obb_triangle_hull(triangle_at(shape, part.number), &storage->triangle),
                         shape);
  } else {
    Vector shift;
    copy_to_storage(obb_local_part(shape, part, storage, &shift), storage);
    obb_shape_place(placed, shift, shape);
  }
  return placed;
}

// Casts.

#define LOCAL_LIMIT 1e18 // beyond any part, and well within the range of a float

// An axis that a tiny scale has blown up is left unbounded.
static void widen_overflow(PartCast *cast) {
  SweptExtent *path = &cast->local.path;
  for (int i = 0; i < 3; i++) {
    double reach = fabs(component(path->start.center, i)) + component(path->start.half, i);
    if (reach < LOCAL_LIMIT && fabs(component(path->step, i)) < 1e60) continue;
    path->start.center = with_component(path->start.center, i, 0);
    path->start.half = with_component(path->start.half, i, LOCAL_LIMIT);
    path->step = with_component(path->step, i, 0);
    cast->is_exact = false;
  }
}

SPECIALIZED void aim(PartCast *cast, const Shape *shape, const SweptExtent *path, int dimensions) {
  Vector center = subtract(path->start.center, shape_get_in(shape, ROW_POSITION, dimensions));
  Vector half = load_vector(&path->start.half.x, dimensions), step = path->step;
  double margin = SLOP + 16 * (placing_noise(shape) + DOUBLE_NOISE * (max_abs(center) + max_abs(half)));
  half = add(half, (Vector){margin, margin, margin});
  cast->is_shifted = is_only_translated(shape);
  if (!cast->is_shifted) {
    Vector scale = shape_scale(shape), turned = half;
    UNROLLED for (int i = 0; i < dimensions; i++) {
      turned = with_component(turned, i, dot(half, absolute(shape_axis(shape, i, dimensions))));
    }
    half = divide_each(turned, absolute(scale));
    center = divide_each(shape_inverse_rotate(shape, center, dimensions), scale);
    step = divide_each(shape_inverse_rotate(shape, step, dimensions), scale);
  }
  center = subtract(center, shape_get_in(shape, ROW_OFFSET, dimensions));
  cast->local.path = (SweptExtent){{center, half}, step, path->limit};
  cast->shape = shape;
  cast->is_exact = true;
  if (!(max_abs(center) + max_abs(half) + 1e-42 * max_abs(step) < LOCAL_LIMIT)) widen_overflow(cast);
}

void obb_aim_part_cast(PartCast *cast, const Shape *shape, const SweptExtent *path) {
  if (shape->dimensions == 2) {
    aim(cast, shape, path, 2);
  } else {
    aim(cast, shape, path, 3);
  }
}

static void visit_listed(TreeCast *cast, Leaf leaf) {
  ((PartCast *)cast)->visit((PartCast *)cast, (PartId){(int)leaf + 1});
}

// The bounds of a sloping triangle hold much that its plane does not.
static void visit_triangle(TreeCast *cast, Leaf leaf) {
  const SweptExtent *path = &cast->path;
  const Vector *corners = triangle_at(((PartCast *)cast)->shape, (int)leaf + 1)->corners;
  Vector normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
  Vector a = subtract(corners[0], path->start.center), b = subtract(corners[1], path->start.center);
  Vector c = subtract(corners[2], path->start.center);
  double heights[3] = {dot(normal, a), dot(normal, b), dot(normal, c)};
  double reach = dot(absolute(normal), path->start.half), way = dot(normal, path->step) * path->limit;
  if (smaller(smaller(heights[0], heights[1]), heights[2]) <= reach + larger(way, 0) &&
      larger(larger(heights[0], heights[1]), heights[2]) >= smaller(way, 0) - reach)
    visit_listed(cast, leaf);
}

// The pieces of one cell.
typedef struct PieceCast {
  PartCast cast;
  PartCast *outer;
  int number;
} PieceCast;

static void visit_piece(PartCast *cast, PartId part) {
  PieceCast *pieces = (PieceCast *)cast;
  pieces->outer->visit(pieces->outer, (PartId){pieces->number, part.number});
  cast->local.path.limit = pieces->outer->local.path.limit;
}

// Whether the bounds of the path meet those of a tile in that place.
static NOT_INLINE bool is_near_tile(const SweptExtent *path, const Shape *tile, Vector corner) {
  Extent extent = shape_extent(tile);
  Vector way = times(path->step, path->limit),
         apart = subtract(add(corner, extent.center), path->start.center);
  Vector reach = add(extent.half, path->start.half);
  Vector gap = highest(subtract(apart, highest(way, ZERO)), subtract(lowest(way, ZERO), apart));
  return gap.x <= reach.x && gap.y <= reach.y && (tile->dimensions == 2 || gap.z <= reach.z);
}

// One tile that overhangs widens the path for all, so then each is tested.
static void visit_cell(TreeCast *cast, Leaf leaf) {
  const Grid *grid = shape_grid(((PartCast *)cast)->shape);
  const Shape *tile = filled_cell_shape(grid, (int)leaf);
  if (!tile || (has_overhang(grid) && !is_near_tile(&cast->path, tile, cell_corner(grid, (int)leaf)))) return;
  if (!is_composite(tile)) {
    visit_listed(cast, leaf);
    return;
  }
  PieceCast pieces = {.outer = (PartCast *)cast, .number = (int)leaf + 1};
  SweptExtent path = cast->path;
  path.start.center = subtract(path.start.center, cell_corner(grid, (int)leaf));
  visit_parts(&pieces.cast, tile, &path, visit_piece);
}

void obb_cast_parts(PartCast *cast) {
  const Shape *shape = cast->shape;
  if (shape->kind == KIND_GRID) {
    cast->local.visit = visit_cell;
    obb_grid_cast(shape_grid(shape), &cast->local);
  } else {
    cast->local.visit = shape->kind == KIND_MESH ? visit_triangle : visit_listed;
    FASTEST(obb_static_tree_cast)(&shape_part_list(shape)->tree, &cast->local);
  }
}

// Searches.

static double least_local_cost(TreeSearch *local, Extent extent) {
  PartSearch *search = (PartSearch *)local;
  return search->least_cost(search, obb_shape_place_extent(search->shape, extent));
}

static void search_listed(TreeSearch *search, Leaf leaf) {
  ((PartSearch *)search)->visit((PartSearch *)search, (PartId){(int)leaf + 1});
}

typedef struct PieceSearch {
  PartSearch search;
  PartSearch *outer;
  int number;
} PieceSearch;

static double least_piece_cost(PartSearch *search, Extent extent) {
  PieceSearch *pieces = (PieceSearch *)search;
  extent.center = add(extent.center, cell_corner(shape_grid(pieces->outer->shape), pieces->number - 1));
  return least_local_cost(&pieces->outer->local, extent);
}

static void search_piece(PartSearch *search, PartId part) {
  PieceSearch *pieces = (PieceSearch *)search;
  pieces->outer->visit(pieces->outer, (PartId){pieces->number, part.number});
  search->local.limit = pieces->outer->local.limit;
}

static void search_cell(TreeSearch *search, Leaf leaf) {
  const Shape *tile = filled_cell_shape(shape_grid(((PartSearch *)search)->shape), (int)leaf);
  if (!tile) return;
  if (!is_composite(tile)) {
    search_listed(search, leaf);
    return;
  }
  PieceSearch pieces = {
      {{search->limit}, tile, least_piece_cost, search_piece}, (PartSearch *)search, (int)leaf + 1};
  obb_search_parts(&pieces.search);
}

void obb_search_parts(PartSearch *search) {
  search->local.least_cost = least_local_cost;
  if (search->shape->kind == KIND_GRID) {
    search->local.visit = search_cell;
    obb_grid_search(shape_grid(search->shape), &search->local);
  } else {
    search->local.visit = search_listed;
    obb_static_tree_search(&shape_part_list(search->shape)->tree, &search->local);
  }
}

// Projection.

typedef struct LowestSearch {
  PartSearch search;
  Vector axis;
  double lowest;
  PartStorage storage;
} LowestSearch;

static double lowest_in_extent(PartSearch *search, Extent extent) {
  Vector axis = ((LowestSearch *)search)->axis;
  return dot(axis, extent.center) - dot(absolute(axis), extent.half);
}

// What ties within rounding is pruned, or a level floor would be read to its last cell.
static void keep_lowest(PartSearch *search, PartId part) {
  LowestSearch *own = (LowestSearch *)search;
  own->lowest = smaller(own->lowest,
                        obb_shape_project(obb_place_part(search->shape, part, &own->storage), own->axis).low);
  search->local.limit = own->lowest - placing_noise(search->shape) / 8;
}

static NOT_INLINE double lowest_along(const Shape *shape, Vector axis) {
  Vector local = shape_inverse_rotate(shape, axis, shape->dimensions);
  LowestSearch own; // not cleared, for its size
  own.search = (PartSearch){{INFINITY}, shape, lowest_in_extent, keep_lowest};
  own.axis = axis;
  own.lowest = INFINITY;
  bool is_own_axis = (local.x != 0) + (local.y != 0) + (local.z != 0) == 1;
  if (is_own_axis && shape->kind != KIND_GRID &&
      shape_part_list(shape)->tree.nodes->children[0] != NO_CHILD) {
    Bounds bounds = composite_bounds(shape);
    return smaller(dot(axis, obb_shape_point(shape, bounds.low)),
                   dot(axis, obb_shape_point(shape, bounds.high)));
  }
  obb_search_parts(&own.search);
  return own.lowest < INFINITY ? own.lowest : dot(axis, shape_get(shape, ROW_POSITION));
}

Interval obb_project_parts(const Shape *shape, Vector axis) {
  return (Interval){lowest_along(shape, axis), -lowest_along(shape, negate(axis))};
}
