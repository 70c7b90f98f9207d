// Reads a placed shape: its corners, projections, bounds, area and volume.
#include "shape/transform.h"

int obb_shape_corner_count(const Shape *shape) {
  if (shape->kind == KIND_HULL) return shape_hull(shape)->vertex_count;
  return has_box_core(shape_kind(shape)) ? 1 << shape->dimensions : shape->vertex_count;
}

Vector obb_shape_corner(const Shape *shape, int index) {
  ASSERT(index >= 0 && index < obb_shape_corner_count(shape));
  if (shape->kind == KIND_HULL)
    return add(shape_get(shape, ROW_CENTER), from_position(shape, shape_hull(shape)->vertices[index]));
  if (!has_box_core(shape_kind(shape)))
    return add(shape_get(shape, ROW_CENTER), shape_placed_vertex(shape, index));
  int bits = shape->dimensions == 2 ? index ^ (index >> 1) : index; // in 2D, a Gray code goes around
  Vector fraction = {bits & 1, (bits >> 1) & 1, (bits >> 2) & 1};
  return add(shape_get(shape, ROW_POSITION), from_position(shape, box_point(shape, fraction)));
}

// Relative to the position, not the rounded center, so that a corner comes back exactly as it was given.
typedef struct BoxCorners {
  Vector first, last; // opposite each other, after offset and scale
} BoxCorners;

static inline BoxCorners box_corners(const Shape *shape) {
  return (BoxCorners){offset_and_scale(shape, box_point(shape, ZERO)),
                      offset_and_scale(shape, box_point(shape, (Vector){1, 1, 1}))};
}

// `local` is the axis, in the box's frame.
static inline Interval project_box(BoxCorners corners, Vector local) {
  Vector from = multiply(local, corners.first), to = multiply(local, corners.last), ones = {1, 1, 1};
  return (Interval){dot(lowest(from, to), ones), dot(highest(from, to), ones)};
}

static Interval project_vertices(const Shape *shape, Vector axis) {
  Interval span = EMPTY_INTERVAL;
  for (int i = 0; i < shape->vertex_count; i++)
    span = interval_with(span, dot(axis, shape_placed_vertex(shape, i)));
  return span;
}

// From a projection of the core that is relative to `start`.
static inline Interval whole_span(const Shape *shape, double start, Interval core) {
  return (Interval){start + core.low - shape->radius, start + core.high + shape->radius};
}

Interval obb_shape_project(const Shape *shape, Vector axis) {
  if (has_box_core(shape_kind(shape)))
    return whole_span(shape, dot(axis, shape_get(shape, ROW_POSITION)),
                      project_box(box_corners(shape), shape_inverse_rotate(shape, axis, shape->dimensions)));
  return whole_span(shape, dot(axis, shape_get(shape, ROW_CENTER)),
                    shape->kind == KIND_HULL ? project_hull(shape, axis) : project_vertices(shape, axis));
}

SPECIALIZED void write_bounds(const Shape *shape, double *bounds, int dimensions) {
  const double *rows = shape->numbers, *core = rows + core_bounds_start(dimensions);
  Interval spans[3];
  if (has_box_core(shape_kind(shape))) {
    BoxCorners corners = box_corners(shape);
    UNROLLED for (int i = 0; i < dimensions; i++) {
      Vector local =
          load_vector(rows + row_start(ROW_MATRIX, dimensions) + (ptrdiff_t)i * dimensions, dimensions);
      spans[i] =
          whole_span(shape, rows[row_start(ROW_POSITION, dimensions) + i], project_box(corners, local));
    }
  } else {
    UNROLLED for (int i = 0; i < dimensions; i++) {
      spans[i] = whole_span(shape, rows[i], (Interval){core[i], core[dimensions + i]});
    }
  }
  UNROLLED for (int i = 0; i < dimensions; i++) {
    bounds[i] = spans[i].low;
    bounds[dimensions + i] = spans[i].high;
  }
}

void obb_shape_bounds(const Shape *shape, double *bounds) {
  if (shape->dimensions == 2) {
    write_bounds(shape, bounds, 2);
  } else {
    write_bounds(shape, bounds, 3);
  }
}

double obb_polygon_area(const Shape *shape) {
  Vector first = shape_placed_vertex(shape, 0);
  double twice = 0;
  for (int i = 2; i < shape->vertex_count; i++)
    twice += cross(subtract(shape_placed_vertex(shape, i - 1), first),
                   subtract(shape_placed_vertex(shape, i), first))
                 .z;
  return fabs(twice) / 2;
}

double obb_hull_volume(const Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  return shape_hull(shape)->volume * fabs(scale.x * scale.y * scale.z);
}
