#include "shape/shape.h"

static Vector rotate(const Shape *shape, Vector local) {
  if (shape->dimensions == 2)
    return advance(times(shape_axis(shape, 0, 2), local.x), shape_axis(shape, 1, 2), local.y);
  Vector planar = advance(times(shape_axis(shape, 0, 3), local.x), shape_axis(shape, 1, 3), local.y);
  return advance(planar, shape_axis(shape, 2, 3), local.z);
}

static Vector offset_and_scale(const Shape *shape, Vector local) {
  return multiply(shape_get(shape, ROW_SCALE), add(shape_get(shape, ROW_OFFSET), local));
}

// Transforms a local point by all but the translation.
static Vector from_position(const Shape *shape, Vector local) {
  return rotate(shape, offset_and_scale(shape, local));
}

static Vector given_vertex(const Shape *shape, int index) {
  return load_vector(shape_given_vertices(shape) + (ptrdiff_t)index * shape->dimensions, shape->dimensions);
}

static void place_vertex(Shape *shape, int index, Vector point) {
  ptrdiff_t start = shape_placed_vertices(shape) - shape->numbers;
  store_vector(shape->numbers + start + (ptrdiff_t)index * shape->dimensions, point, shape->dimensions);
  shape_set(shape, ROW_HALF, highest(shape_get(shape, ROW_HALF), absolute(point)));
}

// The local point that lies `fraction` of the way across a box, along each axis.
static Vector box_point(const Shape *shape, Vector fraction) {
  Vector pivot = shape->corner_pivot ? ZERO : (Vector){0.5, 0.5, 0.5};
  return shape->kind == KIND_BOX ? multiply(shape_get(shape, ROW_SIZE), subtract(fraction, pivot)) : ZERO;
}

// The distance between two numbers, rounded up.
static double span_between(double from, double to) {
  double span = to - from;
  return fabs(span) * (from + span == to && to - span == from ? 1 : 1 + 0x1p-52);
}

// When a 2D box is positioned by a corner, its center is rounded. So the half sizes are rounded up to reach
// that corner and, if the box is axis-aligned, the opposite one. Two boxes given the same coordinate then
// touch.
static Vector covering_half(const Shape *shape, Vector half, Vector arm) {
  Vector first = shape_get(shape, ROW_POSITION), center = add(first, arm), second = advance(first, arm, 2);
  Vector axis = shape_axis(shape, 0, 2);
  if (axis.x != 0 && axis.y != 0)
    return highest(half, absolute(shape_inverse_rotate(shape, subtract(first, center), 2)));
  Vector reach = {larger(span_between(first.x, center.x), span_between(second.x, center.x)),
                  larger(span_between(first.y, center.y), span_between(second.y, center.y)), 0};
  return absolute(shape_inverse_rotate(shape, reach, 2));
}

static void place_box(Shape *shape) {
  Vector arm = from_position(shape, box_point(shape, (Vector){0.5, 0.5, 0.5}));
  Vector half = absolute(multiply(shape_get(shape, ROW_SCALE), times(shape_get(shape, ROW_SIZE), 0.5)));
  if (shape->corner_pivot && is_zero(shape_get(shape, ROW_OFFSET))) half = covering_half(shape, half, arm);
  shape_set(shape, ROW_CENTER, add(shape_get(shape, ROW_POSITION), arm));
  shape_set(shape, ROW_HALF, shape->kind == KIND_BOX ? half : ZERO);
}

static void place_polygon(Shape *shape) {
  shape_set(shape, ROW_CENTER, shape_get(shape, ROW_POSITION));
  for (int i = 0; i < shape->vertex_count; i++)
    place_vertex(shape, i, from_position(shape, given_vertex(shape, i)));
}

// Whether a capsule is still where its given ends are.
static bool is_as_given(const Shape *shape, Vector first, Vector second) {
  for (int i = 0; i < shape->dimensions; i++)
    if (!is_zero(subtract(from_position(shape, world_axis(i)), world_axis(i)))) return false;
  return is_zero(shape_get(shape, ROW_OFFSET)) &&
         shape_size(shape, SIZE_LENGTH) == length(subtract(second, first)) &&
         is_zero(subtract(shape_get(shape, ROW_POSITION), midpoint(first, second)));
}

Vector obb_capsule_span(const Shape *shape) {
  ASSERT(shape->kind == KIND_CAPSULE);
  Vector span = subtract(given_vertex(shape, 1), given_vertex(shape, 0));
  double wanted = shape_size(shape, SIZE_LENGTH);
  return length(span) == wanted ? span : times(is_zero(span) ? world_axis(0) : normalize(span), wanted);
}

// Until it is changed, a capsule keeps its ends to the bit, so that segments given the same end touch.
static void place_capsule(Shape *shape) {
  Vector first = given_vertex(shape, 0), second = given_vertex(shape, 1), span = obb_capsule_span(shape);
  bool as_given = is_as_given(shape, first, second);
  shape_set(shape, ROW_CENTER, as_given ? ZERO : shape_get(shape, ROW_POSITION));
  place_vertex(shape, 0, as_given ? first : from_position(shape, times(span, -0.5)));
  place_vertex(shape, 1, as_given ? second : from_position(shape, times(span, 0.5)));
}

// Derives the center, the half sizes and the placed vertices.
static void derive_rows(Shape *shape) {
  shape_set(shape, ROW_HALF, ZERO);
  switch (shape_kind(shape)) {
  case KIND_BOX:
  case KIND_BALL: place_box(shape); break;
  case KIND_POLYGON: place_polygon(shape); break;
  case KIND_CAPSULE: place_capsule(shape); break;
  }
}

static bool is_given_clockwise(const Shape *shape) {
  Vector first = given_vertex(shape, 0);
  double area = 0;
  for (int i = 2; i < shape->vertex_count; i++) {
    Vector from = subtract(given_vertex(shape, i - 1), first), to = subtract(given_vertex(shape, i), first);
    area += cross(rescale_pow2(from), rescale_pow2(to)).z;
  }
  return area < 0;
}

size_t obb_shape_bytes(int dimensions, int vertex_count) {
  int numbers =
      row_start(ROW_ROTATION, dimensions) + rotation_numbers(dimensions) + 2 * vertex_count * dimensions;
  return sizeof(Shape) + (size_t)numbers * sizeof(double);
}

void obb_shape_init(Shape *shape, Kind kind, int dimensions, const double *vertices, int vertex_count) {
  ASSERT((dimensions == 2 || dimensions == 3) && vertex_count <= MAX_POLYGON_POINTS);
  ASSERT(has_box_core(kind) == (vertex_count == 0));
  memset(shape, 0, obb_shape_bytes(dimensions, vertex_count));
  shape->kind = (uint8_t)kind;
  shape->dimensions = (uint8_t)dimensions;
  shape->vertex_count = (uint16_t)vertex_count;
  double *given = shape->numbers + (shape_given_vertices(shape) - shape->numbers);
  for (int i = 0; i < vertex_count * dimensions; i++) given[i] = vertices[i];
  shape_set(shape, ROW_SCALE, (Vector){1, 1, 1});
  obb_shape_set_pose(shape, ZERO, (const double[]){0, 0, 0, 1});
}

void obb_shape_refresh(Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  shape->radius = is_round(shape_kind(shape)) ? shape_size(shape, SIZE_RADIUS) * fabs(scale.x) : 0;
  shape->is_centered =
      has_box_core(shape_kind(shape)) && !shape->corner_pivot && is_zero(shape_get(shape, ROW_OFFSET));
  if (shape->kind == KIND_POLYGON)
    shape->is_clockwise = is_given_clockwise(shape) != ((scale.x < 0) != (scale.y < 0));
  derive_rows(shape);
}

SPECIALIZED void set_position(Shape *shape, Vector position, int dimensions) {
  ASSERT(max_abs(position) <= MAX_COORDINATE);
  store_vector(shape->numbers + row_start(ROW_POSITION, dimensions), position, dimensions);
  store_vector(shape->numbers + row_start(ROW_CENTER, dimensions), position, dimensions);
  if (!shape->is_centered) derive_rows(shape);
}

void obb_shape_set_position(Shape *shape, Vector position) {
  set_position(shape, position, shape->dimensions);
}

static void set_angle(Shape *shape, double angle) {
  Point x = obb_cos_sin(angle);
  double *matrix = shape->numbers + row_start(ROW_MATRIX, 2);
  matrix[0] = matrix[3] = x.x;
  matrix[1] = -x.y;
  matrix[2] = x.y;
  shape->numbers[row_start(ROW_ROTATION, 2)] = angle;
}

static void set_quaternion(Shape *shape, const double *q) {
  Vector axes[3];
  obb_quaternion_axes((Quaternion){q[0], q[1], q[2], q[3]}, axes);
  double *matrix = shape->numbers + row_start(ROW_MATRIX, 3);
  for (int i = 0; i < 3; i++) {
    matrix[i] = axes[i].x;
    matrix[3 + i] = axes[i].y;
    matrix[6 + i] = axes[i].z;
  }
  for (int i = 0; i < 4; i++) shape->numbers[row_start(ROW_ROTATION, 3) + i] = q[i];
}

void obb_shape_set_pose(Shape *shape, Vector position, const double *rotation) {
  if (shape->dimensions == 2) {
    set_angle(shape, rotation[0]);
    set_position(shape, position, 2);
  } else {
    set_quaternion(shape, rotation);
    set_position(shape, position, 3);
  }
}

bool obb_shape_fits(const Shape *shape, Vector size, Vector scale, Vector offset) {
  Vector reach = highest(size, absolute(offset));
  switch (shape_kind(shape)) {
  case KIND_POLYGON:
    for (int i = 0; i < shape->vertex_count; i++) reach = highest(reach, absolute(given_vertex(shape, i)));
    break;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: break; // their size says it all
  }
  return max_abs(multiply(reach, scale)) <= MAX_COORDINATE;
}

int obb_shape_corner_count(const Shape *shape) {
  return has_box_core(shape_kind(shape)) ? 1 << shape->dimensions : shape->vertex_count;
}

Vector obb_shape_corner(const Shape *shape, int index) {
  ASSERT(index >= 0 && index < obb_shape_corner_count(shape));
  if (!has_box_core(shape_kind(shape)))
    return add(shape_get(shape, ROW_CENTER), shape_placed_vertex(shape, index));
  int bits = shape->dimensions == 2 ? index ^ (index >> 1) : index; // in 2D, a Gray code goes around
  Vector fraction = {bits & 1, (bits >> 1) & 1, (bits >> 2) & 1};
  return add(shape_get(shape, ROW_POSITION), from_position(shape, box_point(shape, fraction)));
}

// Starts from the position, not the rounded center, so that a corner comes back exactly as it was given.
static Interval project_box(const Shape *shape, Vector axis) {
  Vector local = shape_inverse_rotate(shape, axis, shape->dimensions), ones = {1, 1, 1};
  Vector from = multiply(local, offset_and_scale(shape, box_point(shape, ZERO)));
  Vector to = multiply(local, offset_and_scale(shape, box_point(shape, ones)));
  double position = dot(axis, shape_get(shape, ROW_POSITION));
  return (Interval){position + dot(lowest(from, to), ones), position + dot(highest(from, to), ones)};
}

static Interval project_vertices(const Shape *shape, Vector axis) {
  Interval span = {INFINITY, -INFINITY};
  for (int i = 0; i < shape->vertex_count; i++) {
    double along = dot(axis, shape_placed_vertex(shape, i));
    span = (Interval){smaller(span.low, along), larger(span.high, along)};
  }
  double center = dot(axis, shape_get(shape, ROW_CENTER));
  return (Interval){center + span.low, center + span.high};
}

Interval obb_shape_project(const Shape *shape, Vector axis) {
  Interval core = has_box_core(shape_kind(shape)) ? project_box(shape, axis) : project_vertices(shape, axis);
  return (Interval){core.low - shape->radius, core.high + shape->radius};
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
