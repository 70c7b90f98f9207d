// Every shape is a convex core plus a radius. The core is a box (of size zero for a ball) or a list of
// points (two for a capsule).
#ifndef OBB_SHAPE_H
#define OBB_SHAPE_H

#include "geometry/rotation.h"

typedef enum Kind { KIND_BOX, KIND_POLYGON, KIND_CAPSULE, KIND_BALL } Kind;

// A shape's numbers are packed in rows as long as it has dimensions, so a 2D shape pays for no z. The rows
// that queries read come first, and are derived from the rest.
typedef enum Row {
  ROW_CENTER,   // of a box or ball; what the placed points of a list are relative to
  ROW_HALF,     // a box's half sizes after scale; for a list, the reach of its placed points
  ROW_MATRIX,   // one row a dimension: the rotation, whose columns are the shape's axes
  ROW_POSITION, // this row and the next four are as the user set them
  ROW_SCALE,
  ROW_OFFSET,
  ROW_SIZE,     // a box's sizes; a round shape's length (x) and radius (y)
  ROW_ROTATION, // an angle or a quaternion, then a list's placed points, then its points as given
} Row;

typedef struct Shape {
  uint8_t kind, dimensions;
  bool corner_pivot; // a box whose position is its lowest corner
  bool centered;     // the center is the position, so a new pose changes nothing else
  bool clockwise;    // the placed points wind from +y toward +x
  uint16_t count;    // points in the list
  double radius;     // after scale
  double numbers[];
} Shape;

typedef struct Interval {
  double low, high;
} Interval;

static inline int rotation_numbers(int dimensions) { return dimensions == 2 ? 1 : 4; }

static inline int row_start(Row row, int dimensions) {
  return ((int)row + (row > ROW_MATRIX ? dimensions - 1 : 0)) * dimensions;
}

static inline Vector shape_get(const Shape *shape, Row row) {
  return load_vector(shape->numbers + row_start(row, shape->dimensions), shape->dimensions);
}

static inline void shape_set(Shape *shape, Row row, Vector value) {
  store_vector(shape->numbers + row_start(row, shape->dimensions), value, shape->dimensions);
}

static inline const double *shape_rotation(const Shape *shape) {
  return shape->numbers + row_start(ROW_ROTATION, shape->dimensions);
}

static inline const double *shape_placed_points(const Shape *shape) {
  return shape_rotation(shape) + rotation_numbers(shape->dimensions);
}

static inline const double *shape_given_points(const Shape *shape) {
  return shape_placed_points(shape) + (ptrdiff_t)shape->count * shape->dimensions;
}

SPECIALIZED Vector shape_axis(const Shape *shape, int axis, int dimensions) {
  const double *column = shape->numbers + row_start(ROW_MATRIX, dimensions) + axis;
  return (Vector){column[0], column[dimensions], dimensions == 3 ? column[6] : 0};
}

// The parts of a world vector along the shape's axes.
SPECIALIZED Vector shape_unturn(const Shape *shape, Vector v, int dimensions) {
  const double *m = shape->numbers + row_start(ROW_MATRIX, dimensions);
  if (dimensions == 2) return (Vector){v.x * m[0] + v.y * m[2], v.x * m[1] + v.y * m[3], 0};
  return (Vector){dot(v, shape_axis(shape, 0, 3)), dot(v, shape_axis(shape, 1, 3)),
                  dot(v, shape_axis(shape, 2, 3))};
}

static inline bool is_round(int kind) { return kind >= KIND_CAPSULE; }

INTERNAL size_t obb_shape_bytes(int dimensions, int count);

// Starts a shape of size zero: at the origin, unturned and unscaled. A polygon's `points` are convex, and a
// capsule's are its ends; either way `count` rows of numbers.
INTERNAL void obb_shape_init(Shape *shape, Kind kind, int dimensions, const double *points, int count);

// Brings the derived rows up to date after any change by shape_set.
INTERNAL void obb_shape_refresh(Shape *shape);

// These keep the derived rows up to date. A rotation is an angle in 2D and a unit quaternion in 3D.
INTERNAL void obb_shape_set_position(Shape *shape, Vector position);
INTERNAL void obb_shape_set_pose(Shape *shape, Vector position, const double *rotation);

// Whether the shape would stay within the limits with that size, scale and offset.
INTERNAL bool obb_shape_fits(const Shape *shape, Vector size, Vector scale, Vector offset);

// The corners of a box or polygon, or the ends of a capsule, in the world.
INTERNAL int obb_shape_corner_count(const Shape *shape);
INTERNAL Vector obb_shape_corner(const Shape *shape, int index);

// From a capsule's first end to its second, before scale and rotation.
INTERNAL Vector obb_capsule_span(const Shape *shape);

// The shape's extent along a unit axis.
INTERNAL Interval obb_shape_project(const Shape *shape, Vector axis);

#endif
