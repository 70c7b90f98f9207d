// The one seam between composite shapes and the convex parts that they are made of.
//
// The narrow phase tests convex shapes only. Whatever takes a whole shape (collide/queries.h, a world's
// queries, the mover's candidates) gets its parts from here, and so need not know what kinds there are.
// Traversals name the parts, and one is placed in the world only when it is to be tested.
#ifndef OBB_SHAPE_PARTS_H
#define OBB_SHAPE_PARTS_H

#include "shape/shape.h"
#include "shape/triangle.h"

enum { WHOLE_SHAPE = 0 }; // the part number of a convex shape; those of other shapes count from 1

typedef struct PartId {
  int number; // as scripts know it
  int piece;  // from 1 if that part is itself a compound, as a grid's tile may be; else WHOLE_SHAPE
} PartId;

#define ONLY_PART ((PartId){WHOLE_SHAPE, WHOLE_SHAPE})

static inline bool is_same_part(PartId a, PartId b) { return a.number == b.number && a.piece == b.piece; }
static inline bool part_precedes(PartId a, PartId b) {
  return a.number != b.number ? a.number < b.number : a.piece < b.piece;
}

// Room for any placed part. It is 32 KB, so it must not be on the stack while a script runs, and a function
// that holds one is NOT_INLINE: the amalgamation lets a compiler inline across files.
typedef struct PartStorage {
  TriangleHull triangle;
  double shape[48 + 4 * MAX_POLYGON_POINTS];
} PartStorage;

// Functions that do not start with `shape_` take only composite shapes.

// Empty cells and triangles without area count too.
static inline int part_count(const Shape *shape) {
  return shape->kind == KIND_GRID ? shape_grid(shape)->cell_count : shape_part_list(shape)->count;
}

// Whether it is still there: a script may have changed a grid.
INTERNAL bool obb_has_part(const Shape *shape, PartId part);

// A convex shape in world space. It is a compound if the part is one and no piece is named.
INTERNAL const Shape *obb_place_part(const Shape *shape, PartId part, PartStorage *storage);

static inline const Shape *shape_part(const Shape *shape, PartId part, PartStorage *storage) {
  return part.number == WHOLE_SHAPE ? shape : obb_place_part(shape, part, storage);
}

static inline const Triangle *triangle_at(const Shape *mesh, int number) {
  ASSERT(mesh->kind == KIND_MESH && number >= 1 && number <= shape_part_list(mesh)->count);
  return &shape_part_list(mesh)->triangles[number - 1];
}

// The corners that a mesh's placed part would have, relative to a point in the world.
static inline void place_triangle(const Shape *mesh, PartId part, Vector origin, Triangle *placed) {
  const Vector *corners = triangle_at(mesh, part.number)->corners;
  Vector center = subtract(shape_get_in(mesh, ROW_POSITION, 3), origin);
  Vector offset = shape_get_in(mesh, ROW_OFFSET, 3);
  Vector scale = shape_get_in(mesh, ROW_SCALE, 3);
  bool is_turned = shape_is_turned(mesh);
  UNROLLED for (int i = 0; i < 3; i++) {
    Vector local = multiply(scale, add(offset, corners[i]));
    placed->corners[i] = add(center, is_turned ? shape_rotate(mesh, local, 3) : local);
  }
}

// A part of a compound or a grid as it is stored. It lies `*shift` from its place in local space.
INTERNAL const Shape *obb_local_part(const Shape *shape, PartId part, PartStorage *storage, Vector *shift);

// A bound on the rounding of placing a part, in world space.
static inline double placing_noise(const Shape *shape) {
  return DOUBLE_NOISE * (max_abs(shape_get(shape, ROW_POSITION)) + max_abs(shape_get(shape, ROW_HALF)));
}

// A ray cast, box cast or box query. Embed it as the first member of a struct that holds the context.
typedef struct PartCast {
  TreeCast local; // a visit may lower its path's limit, as a TreeCast's may
  const Shape *shape;
  void (*visit)(struct PartCast *cast, PartId part);
  bool is_shifted; // the shape is only translated, so directions are the same in local space
  bool is_exact;   // the local path is the whole of the given one, and no overflow has widened it
} PartCast;

// Takes a path in world space.
INTERNAL void obb_aim_part_cast(PartCast *cast, const Shape *shape, const SweptExtent *path);

// Visits at least the parts that come within the slop of the path: each once, roughly nearest first, and in
// an order that depends only on the shape and the path.
INTERNAL void obb_cast_parts(PartCast *cast);

static inline void stop_part_cast(PartCast *cast) { cast->local.path.limit = -1; }
static inline bool is_stopped(const PartCast *cast) { return cast->local.path.limit < 0; }

// Both of those. Returns false if a visit stopped it.
static inline bool visit_parts(PartCast *cast, const Shape *shape, const SweptExtent *path,
                               void (*visit)(PartCast *, PartId)) {
  cast->visit = visit;
  obb_aim_part_cast(cast, shape, path);
  obb_cast_parts(cast);
  return !is_stopped(cast);
}

// A search by branch and bound for the part of least cost. Embed it as a PartCast is.
typedef struct PartSearch {
  TreeSearch local; // a visit may lower its limit
  const Shape *shape;
  double (*least_cost)(struct PartSearch *search, Extent extent); // of anything within it, in world space
  void (*visit)(struct PartSearch *search, PartId part);
} PartSearch;

// The caller sets all but the functions of `local`.
INTERNAL void obb_search_parts(PartSearch *search);

// On a unit axis. A shape with no parts counts as its position.
INTERNAL Interval obb_project_parts(const Shape *shape, Vector axis);

// As obb_shape_project and obb_shape_bounds, for any shape.

static inline Interval shape_projection(const Shape *shape, Vector axis) {
  return is_composite(shape) ? obb_project_parts(shape, axis) : obb_shape_project(shape, axis);
}

static inline void shape_bounds(const Shape *shape, double *bounds) {
  if (!is_composite(shape)) obb_shape_bounds(shape, bounds);
  for (int i = 0; is_composite(shape) && i < shape->dimensions; i++) {
    Interval span = obb_project_parts(shape, world_axis(i));
    bounds[i] = span.low;
    bounds[shape->dimensions + i] = span.high;
  }
}

#endif
