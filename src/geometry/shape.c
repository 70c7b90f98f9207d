#include "geometry/shape.h"

static Vector turn(const Shape *shape, Vector local) {
  if (shape->dimensions == 2)
    return advance(times(shape_axis(shape, 0, 2), local.x), shape_axis(shape, 1, 2), local.y);
  Vector planar = advance(times(shape_axis(shape, 0, 3), local.x), shape_axis(shape, 1, 3), local.y);
  return advance(planar, shape_axis(shape, 2, 3), local.z);
}

static Vector offset_and_scale(const Shape *shape, Vector local) {
  return multiply(shape_get(shape, ROW_SCALE), add(shape_get(shape, ROW_OFFSET), local));
}

// Where a local point lies, relative to the position.
static Vector lever(const Shape *shape, Vector local) { return turn(shape, offset_and_scale(shape, local)); }

static Vector given_point(const Shape *shape, int index) {
  return load_vector(shape_given_points(shape) + (ptrdiff_t)index * shape->dimensions, shape->dimensions);
}

static Vector placed_point(const Shape *shape, int index) {
  return load_vector(shape_placed_points(shape) + (ptrdiff_t)index * shape->dimensions, shape->dimensions);
}

static void place_point(Shape *shape, int index, Vector point) {
  ptrdiff_t start = shape_placed_points(shape) - shape->numbers;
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

// A 2D box's center is rounded when its position is a corner. So the half sizes are rounded up to reach that
// corner and, if the box is upright, the opposite one: it still touches what was typed to touch it.
static Vector covering_half(const Shape *shape, Vector half, Vector arm) {
  Vector first = shape_get(shape, ROW_POSITION), center = add(first, arm), second = advance(first, arm, 2);
  Vector axis = shape_axis(shape, 0, 2);
  if (axis.x != 0 && axis.y != 0)
    return highest(half, absolute(shape_unturn(shape, subtract(first, center), 2)));
  Vector reach = {larger(span_between(first.x, center.x), span_between(second.x, center.x)),
                  larger(span_between(first.y, center.y), span_between(second.y, center.y)), 0};
  return absolute(shape_unturn(shape, reach, 2));
}

static void place_box(Shape *shape) {
  Vector arm = lever(shape, box_point(shape, (Vector){0.5, 0.5, 0.5}));
  Vector half = absolute(multiply(shape_get(shape, ROW_SCALE), times(shape_get(shape, ROW_SIZE), 0.5)));
  if (shape->corner_pivot && is_zero(shape_get(shape, ROW_OFFSET))) half = covering_half(shape, half, arm);
  shape_set(shape, ROW_CENTER, add(shape_get(shape, ROW_POSITION), arm));
  shape_set(shape, ROW_HALF, shape->kind == KIND_BOX ? half : ZERO);
}

static void place_polygon(Shape *shape) {
  shape_set(shape, ROW_CENTER, shape_get(shape, ROW_POSITION));
  for (int i = 0; i < shape->count; i++) place_point(shape, i, lever(shape, given_point(shape, i)));
}

// Whether a capsule is still where its given ends are.
static bool is_as_given(const Shape *shape, Vector first, Vector second) {
  for (int i = 0; i < shape->dimensions; i++)
    if (!is_zero(subtract(lever(shape, world_axis(i)), world_axis(i)))) return false;
  return is_zero(shape_get(shape, ROW_OFFSET)) &&
         shape_get(shape, ROW_SIZE).x == length(subtract(second, first)) &&
         is_zero(subtract(shape_get(shape, ROW_POSITION), midpoint(first, second)));
}

Vector obb_capsule_span(const Shape *shape) {
  Vector span = subtract(given_point(shape, 1), given_point(shape, 0));
  double wanted = shape_get(shape, ROW_SIZE).x;
  return length(span) == wanted ? span : times(is_zero(span) ? world_axis(0) : normalize(span), wanted);
}

// Until it is changed, a capsule keeps its ends to the bit, so that segments typed end to end touch.
static void place_capsule(Shape *shape) {
  Vector first = given_point(shape, 0), second = given_point(shape, 1), span = obb_capsule_span(shape);
  bool as_given = is_as_given(shape, first, second);
  shape_set(shape, ROW_CENTER, as_given ? ZERO : shape_get(shape, ROW_POSITION));
  place_point(shape, 0, as_given ? first : lever(shape, times(span, -0.5)));
  place_point(shape, 1, as_given ? second : lever(shape, times(span, 0.5)));
}

static void place(Shape *shape) {
  shape_set(shape, ROW_HALF, ZERO);
  if (shape->kind == KIND_POLYGON) {
    place_polygon(shape);
  } else if (shape->kind == KIND_CAPSULE) {
    place_capsule(shape);
  } else {
    place_box(shape);
  }
}

static bool is_given_clockwise(const Shape *shape) {
  Vector first = given_point(shape, 0);
  double area = 0;
  for (int i = 2; i < shape->count; i++) {
    Vector from = subtract(given_point(shape, i - 1), first), to = subtract(given_point(shape, i), first);
    area += cross(moderate(from), moderate(to)).z;
  }
  return area < 0;
}

size_t obb_shape_bytes(int dimensions, int count) {
  int numbers = row_start(ROW_ROTATION, dimensions) + rotation_numbers(dimensions) + 2 * count * dimensions;
  return sizeof(Shape) + (size_t)numbers * sizeof(double);
}

void obb_shape_init(Shape *shape, Kind kind, int dimensions, const double *points, int count) {
  memset(shape, 0, obb_shape_bytes(dimensions, count));
  shape->kind = (uint8_t)kind;
  shape->dimensions = (uint8_t)dimensions;
  shape->count = (uint16_t)count;
  double *given = shape->numbers + (shape_given_points(shape) - shape->numbers);
  for (int i = 0; i < count * dimensions; i++) given[i] = points[i];
  shape_set(shape, ROW_SCALE, (Vector){1, 1, 1});
  obb_shape_set_pose(shape, ZERO, (const double[]){0, 0, 0, 1});
}

void obb_shape_refresh(Shape *shape) {
  Vector scale = shape_get(shape, ROW_SCALE);
  shape->radius = is_round(shape->kind) ? shape_get(shape, ROW_SIZE).y * fabs(scale.x) : 0;
  shape->centered = shape->count == 0 && !shape->corner_pivot && is_zero(shape_get(shape, ROW_OFFSET));
  if (shape->kind == KIND_POLYGON)
    shape->clockwise = is_given_clockwise(shape) != ((scale.x < 0) != (scale.y < 0));
  place(shape);
}

SPECIALIZED void set_position(Shape *shape, Vector position, int dimensions) {
  store_vector(shape->numbers + row_start(ROW_POSITION, dimensions), position, dimensions);
  store_vector(shape->numbers + row_start(ROW_CENTER, dimensions), position, dimensions);
  if (!shape->centered) place(shape);
}

void obb_shape_set_position(Shape *shape, Vector position) {
  set_position(shape, position, shape->dimensions);
}

static void set_angle(Shape *shape, double angle) {
  Point x = obb_direction_of(angle);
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
  if (shape->kind == KIND_POLYGON)
    for (int i = 0; i < shape->count; i++) reach = highest(reach, absolute(given_point(shape, i)));
  return largest(multiply(reach, scale)) <= MAX_COORDINATE;
}

int obb_shape_corner_count(const Shape *shape) {
  return shape->count ? shape->count : 1 << shape->dimensions;
}

Vector obb_shape_corner(const Shape *shape, int index) {
  if (shape->count) return add(shape_get(shape, ROW_CENTER), placed_point(shape, index));
  int bits = shape->dimensions == 2 ? index ^ (index >> 1) : index; // in 2D, once around
  Vector fraction = {bits & 1, (bits >> 1) & 1, (bits >> 2) & 1};
  return add(shape_get(shape, ROW_POSITION), lever(shape, box_point(shape, fraction)));
}

// From the position, not the rounded center, so that a typed corner comes back as typed.
static Interval project_box(const Shape *shape, Vector axis) {
  Vector local = shape_unturn(shape, axis, shape->dimensions), ones = {1, 1, 1};
  Vector from = multiply(local, offset_and_scale(shape, box_point(shape, ZERO)));
  Vector to = multiply(local, offset_and_scale(shape, box_point(shape, ones)));
  double position = dot(axis, shape_get(shape, ROW_POSITION));
  return (Interval){position + dot(lowest(from, to), ones), position + dot(highest(from, to), ones)};
}

static Interval project_points(const Shape *shape, Vector axis) {
  Interval span = {INFINITY, -INFINITY};
  for (int i = 0; i < shape->count; i++) {
    double along = dot(axis, placed_point(shape, i));
    span = (Interval){smaller(span.low, along), larger(span.high, along)};
  }
  double center = dot(axis, shape_get(shape, ROW_CENTER));
  return (Interval){center + span.low, center + span.high};
}

Interval obb_shape_project(const Shape *shape, Vector axis) {
  Interval core = shape->count ? project_points(shape, axis) : project_box(shape, axis);
  return (Interval){core.low - shape->radius, core.high + shape->radius};
}
