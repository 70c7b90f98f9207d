// A shape as it is stored: its geometry and its transform.
//
// Every convex shape is a core swollen by a radius. The core is a box, of size zero for a ball; or a list of
// vertices, two for a capsule; or a hull. A composite shape is the union of convex parts (parts.h).
#ifndef OBB_SHAPE_SHAPE_H
#define OBB_SHAPE_SHAPE_H

#include "math/aabb.h"
#include "math/rotation.h"
#include "shape/grid.h"
#include "shape/hull.h"
#include "shape/part_list.h"

// The narrow phase orders a pair by kind, so this order bears on the last bits of its results.
typedef enum Kind { KIND_BOX, KIND_POLYGON, KIND_CAPSULE, KIND_BALL, KIND_HULL } Kind;

// These continue the numbers of Kind, and are a type of their own so that convex code need not mention them.
typedef enum CompositeKind { KIND_COMPOUND = KIND_HULL + 1, KIND_GRID, KIND_MESH } CompositeKind;

enum { KIND_COUNT = KIND_MESH + 1 };

// A shape's numbers are packed in rows of one number a dimension, so a 2D shape pays for no z. The rows that
// queries read come first, and are derived from the others.
typedef enum Row {
  ROW_CENTER,   // of a box core; for any other, the point that its placed vertices are relative to
  ROW_HALF,     // the core lies within these half sizes of the center: along its own axes, or a list's in the
                // world
  ROW_MATRIX,   // the rotation matrix, which takes one row a dimension. Its columns are the shape's axes
  ROW_POSITION, // this row and all that follow are as the user set them
  ROW_SCALE,
  ROW_OFFSET,
  ROW_SIZE,     // a box's sizes; for a round shape, see SIZE_LENGTH and SIZE_RADIUS
  ROW_ROTATION, // an angle or a quaternion
} Row;

enum { SIZE_LENGTH, SIZE_RADIUS }; // the components of a round shape's ROW_SIZE

typedef struct Shape {
  uint8_t kind, dimensions;
  bool corner_pivot;       // a box whose position is its lowest corner
  bool is_centered;        // the center is the position, so a new position changes no other row
  bool is_clockwise;       // a polygon's placed vertices wind from +y toward +x
  bool is_strictly_convex; // a polygon turns at each corner by more than rounding could undo, at any angle
  uint16_t vertex_count;
  double radius; // after scale
  // The rows. Any core but a box then has its bounds. A list ends with its placed vertices (after offset,
  // scale and rotation) and its vertices as given; a grid with its Grid; and any other with the address of
  // its geometry.
  double numbers[];
} Shape;

static inline bool is_composite(const Shape *shape) { return shape->kind >= KIND_COMPOUND; }

// Such a shape cannot be a mover.
static inline bool is_level(const Shape *shape) {
  return shape->kind == KIND_GRID || shape->kind == KIND_MESH;
}

static inline Kind shape_kind(const Shape *shape) {
  ASSERT(!is_composite(shape));
  return (Kind)shape->kind;
}

static inline CompositeKind composite_kind(const Shape *shape) {
  ASSERT(is_composite(shape));
  return (CompositeKind)shape->kind;
}

static inline bool is_round(Kind kind) {
  switch (kind) {
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_HULL: return false;
  case KIND_CAPSULE:
  case KIND_BALL: return true;
  }
  UNREACHABLE();
}

static inline bool has_box_core(Kind kind) {
  switch (kind) {
  case KIND_BOX:
  case KIND_BALL: return true;
  case KIND_POLYGON:
  case KIND_CAPSULE:
  case KIND_HULL: return false;
  }
  UNREACHABLE();
}

static inline bool is_box_or_ball(const Shape *shape) {
  return shape->kind == KIND_BOX || shape->kind == KIND_BALL;
}

static inline int rotation_numbers(int dimensions) { return dimensions == 2 ? 1 : 4; }

static inline int row_start(Row row, int dimensions) {
  return ((int)row + (row > ROW_MATRIX ? dimensions - 1 : 0)) * dimensions;
}

// For code that knows the shape's dimensions, so that the row's place folds away.
SPECIALIZED Vector shape_get_in(const Shape *shape, Row row, int dimensions) {
  return load_vector(shape->numbers + row_start(row, dimensions), dimensions);
}

static inline Vector shape_get(const Shape *shape, Row row) {
  return shape_get_in(shape, row, shape->dimensions);
}

static inline void shape_set(Shape *shape, Row row, Vector value) {
  store_vector(shape->numbers + row_start(row, shape->dimensions), value, shape->dimensions);
}

// One component of ROW_SIZE.
static inline double shape_size(const Shape *shape, int index) {
  return shape->numbers[row_start(ROW_SIZE, shape->dimensions) + index];
}

static inline const double *shape_rotation(const Shape *shape) {
  return shape->numbers + row_start(ROW_ROTATION, shape->dimensions);
}

// Of a core that is no box: its lowest and then its highest coordinates, relative to the center.
static inline int core_bounds_start(int dimensions) {
  return row_start(ROW_ROTATION, dimensions) + rotation_numbers(dimensions);
}

static inline int vertices_start(int dimensions) { return core_bounds_start(dimensions) + 2 * dimensions; }

static inline const double *shape_placed_vertices(const Shape *shape) {
  return shape->numbers + vertices_start(shape->dimensions);
}

static inline const void *shape_geometry(const Shape *shape, int dimensions) {
  const void *geometry = NULL;
  memcpy(&geometry, shape->numbers + vertices_start(dimensions), sizeof geometry);
  return geometry;
}

static inline const Hull *shape_hull(const Shape *shape) {
  ASSERT(shape->kind == KIND_HULL);
  return shape_geometry(shape, 3);
}

static inline const PartList *shape_part_list(const Shape *shape) {
  ASSERT(shape->kind == KIND_COMPOUND || shape->kind == KIND_MESH);
  return shape_geometry(shape, shape->dimensions);
}

static inline Grid *shape_grid(const Shape *shape) {
  ASSERT(shape->kind == KIND_GRID);
  return (Grid *)(shape->numbers + vertices_start(shape->dimensions));
}

// In local space. A grid's are those of all its cells, filled or not.
static inline Bounds composite_bounds(const Shape *shape) {
  return shape->kind == KIND_GRID ? grid_bounds(shape_grid(shape)) : shape_part_list(shape)->bounds;
}

static inline bool shape_is_turned(const Shape *shape) {
  const double *rotation = shape_rotation(shape);
  return shape->dimensions == 2 ? *rotation != 0 : !is_zero(load_vector(rotation, 3));
}

// In 2D its z is 1, so that it can be divided by.
static inline Vector shape_scale(const Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  return (Vector){scale.x, scale.y, shape->dimensions == 2 ? 1 : scale.z};
}

// Whether it is neither turned nor scaled.
static inline bool is_only_translated(const Shape *shape) {
  Vector scale = shape_scale(shape);
  return scale.x == 1 && scale.y == 1 && scale.z == 1 && !shape_is_turned(shape);
}

// Whether its scale turns it inside out.
static inline bool shape_is_mirrored(const Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

static inline const double *shape_given_vertices(const Shape *shape) {
  return shape_placed_vertices(shape) + (ptrdiff_t)shape->vertex_count * shape->dimensions;
}

static inline Vector shape_placed_vertex(const Shape *shape, int index) {
  ASSERT(index >= 0 && index < shape->vertex_count);
  return load_vector(shape_placed_vertices(shape) + (ptrdiff_t)index * shape->dimensions, shape->dimensions);
}

SPECIALIZED Vector shape_axis(const Shape *shape, int axis, int dimensions) {
  const double *column = shape->numbers + row_start(ROW_MATRIX, dimensions) + axis;
  return (Vector){column[0], column[dimensions], dimensions == 3 ? column[6] : 0};
}

// Takes a direction from the shape's axes to world space, and back.

SPECIALIZED Vector shape_rotate(const Shape *shape, Vector local, int dimensions) {
  Vector planar =
      advance(times(shape_axis(shape, 0, dimensions), local.x), shape_axis(shape, 1, dimensions), local.y);
  return dimensions == 2 ? planar : advance(planar, shape_axis(shape, 2, 3), local.z);
}

SPECIALIZED Vector shape_inverse_rotate(const Shape *shape, Vector v, int dimensions) {
  const double *m = shape->numbers + row_start(ROW_MATRIX, dimensions);
  if (dimensions == 2) return (Vector){v.x * m[0] + v.y * m[2], v.x * m[1] + v.y * m[3], 0};
  return (Vector){dot(v, shape_axis(shape, 0, 3)), dot(v, shape_axis(shape, 1, 3)),
                  dot(v, shape_axis(shape, 2, 3))};
}

SPECIALIZED Extent vertices_extent(const Shape *shape, int dimensions) {
  const double *bounds = shape->numbers + core_bounds_start(dimensions);
  Vector low = load_vector(bounds, dimensions), high = load_vector(bounds + dimensions, dimensions);
  Vector radius = {shape->radius, shape->radius, shape->radius};
  return (Extent){add(shape_get_in(shape, ROW_CENTER, dimensions), midpoint(low, high)),
                  advance(radius, subtract(high, low), 0.5)};
}

SPECIALIZED Extent box_extent(const Shape *shape, int dimensions) {
  const double *sizes = shape->numbers + row_start(ROW_HALF, dimensions);
  Vector half = {shape->radius, shape->radius, shape->radius};
  half = advance(half, absolute(shape_axis(shape, 0, dimensions)), sizes[0]);
  half = advance(half, absolute(shape_axis(shape, 1, dimensions)), sizes[1]);
  if (dimensions == 3) half = advance(half, absolute(shape_axis(shape, 2, 3)), sizes[2]);
  return (Extent){shape_get_in(shape, ROW_CENTER, dimensions), half};
}

// The world-space bounds, up to rounding. Those of a composite shape may be loose. In 2D, ignore the z.
SPECIALIZED Extent shape_extent_in(const Shape *shape, int dimensions) {
  return is_box_or_ball(shape) ? box_extent(shape, dimensions) : vertices_extent(shape, dimensions);
}

static inline Extent shape_extent(const Shape *shape) {
  return shape->dimensions == 2 ? shape_extent_in(shape, 2) : shape_extent_in(shape, 3);
}

// For a Kind or a CompositeKind. A grid needs obb_grid_bytes more.
static inline size_t shape_bytes(int kind, int dimensions, int vertex_count) {
  int numbers =
      kind == KIND_BOX || kind == KIND_BALL ? core_bounds_start(dimensions) : vertices_start(dimensions);
  numbers += kind >= KIND_HULL ? 1 : 2 * vertex_count * dimensions;
  return sizeof(Shape) + (size_t)numbers * sizeof(double);
}

static inline size_t bytes_of_shape(const Shape *shape) {
  return shape_bytes(shape->kind, shape->dimensions, shape->vertex_count);
}

// Starts a shape of size zero at the origin, with no rotation or scale. A polygon's vertices are convex, and
// a capsule's are its ends. Follow it with obb_shape_refresh.
INTERNAL void obb_shape_init(Shape *shape, Kind kind, int dimensions, const double *vertices,
                             int vertex_count);

// The same for a hull, a compound or a mesh, whose Hull or PartList must outlive the shape.
INTERNAL void obb_shape_init_shared(Shape *shape, int kind, int dimensions, const void *geometry);

// The same for a grid of empty cells, in memory that is zero.
INTERNAL void obb_shape_init_grid(Shape *shape, int dimensions, const int counts[3], Vector cell_size);

// Takes a shape that lies `shift` from its place in the local space of `frame`, and puts it where that is in
// the world. The frame's scale has equal magnitudes.
INTERNAL void obb_shape_place(Shape *shape, Vector shift, const Shape *frame);

// Makes `shape` a hull that has the transform of `frame`.
INTERNAL void obb_shape_place_hull(Shape *shape, const Hull *hull, const Shape *frame);

// From local space to the world.
INTERNAL Vector obb_shape_point(const Shape *shape, Vector local);
INTERNAL Extent obb_shape_place_extent(const Shape *shape, Extent local);

// Brings the derived rows up to date after any change by shape_set.
INTERNAL void obb_shape_refresh(Shape *shape);

// These keep the derived rows up to date. A rotation is an angle in 2D and a unit quaternion in 3D.
INTERNAL void obb_shape_set_position(Shape *shape, Vector position);
INTERNAL void obb_shape_set_pose(Shape *shape, Vector position, const double *rotation);

// Lays a capsule between two world points, unturned and with no offset. Its scale and radius stay. Returns
// false, having changed nothing, if its length would pass MAX_COORDINATE before or after scale.
INTERNAL bool obb_capsule_set_ends(Shape *shape, Vector first, Vector second);

// Whether the shape would stay within MAX_COORDINATE with that size, scale and offset.
INTERNAL bool obb_shape_fits(const Shape *shape, Vector size, Vector scale, Vector offset);

// The corners of a box, polygon or hull, or the ends of a capsule, in world space.
INTERNAL int obb_shape_corner_count(const Shape *shape);
INTERNAL Vector obb_shape_corner(const Shape *shape, int index);

// As they are placed.
INTERNAL double obb_polygon_area(const Shape *shape);
INTERNAL double obb_hull_volume(const Shape *shape);

// From a capsule's first end to its second, before scale and rotation.
INTERNAL Vector obb_capsule_span(const Shape *shape);

// Writes the lowest coordinates of a convex shape, and then the highest. They are its projections on the
// axes.
INTERNAL void obb_shape_bounds(const Shape *shape, double *bounds);

// A convex shape's projection on a unit axis.
INTERNAL Interval obb_shape_project(const Shape *shape, Vector axis);

#endif
