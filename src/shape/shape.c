// Makes shapes and places them, keeping their derived rows up to date.
#include "shape/shape.h"

#include "shape/transform.h"

SPECIALIZED Vector given_vertex(const Shape *shape, int index) {
  return load_vector(shape_given_vertices(shape) + (ptrdiff_t)index * shape->dimensions, shape->dimensions);
}

SPECIALIZED void set_core_bounds(Shape *shape, Vector low, Vector high, int dimensions) {
  store_vector(store_vector(shape->numbers + core_bounds_start(dimensions), low, dimensions), high,
               dimensions);
  store_vector(shape->numbers + row_start(ROW_HALF, dimensions), highest(absolute(low), absolute(high)),
               dimensions);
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
  Vector scale = shape_get_in(shape, ROW_SCALE, 2), x = shape_axis(shape, 0, 2);
  Vector offset = shape_get_in(shape, ROW_OFFSET, 2), y = shape_axis(shape, 1, 2);
  Vector low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  double *placed = shape->numbers + vertices_start(2), *end = placed + 2 * (ptrdiff_t)shape->vertex_count;
  for (const double *given = end; placed < end; given += 2) {
    Vector local = multiply(scale, add(offset, load_vector(given, 2)));
    Vector vertex = advance(times(x, local.x), y, local.y);
    placed = store_vector(placed, vertex, 2);
    low = lowest(low, vertex);
    high = highest(high, vertex);
  }
  set_core_bounds(shape, low, high, 2);
}

static void set_hull_bounds(Shape *shape, Bounds bounds) {
  set_core_bounds(shape, bounds.low, bounds.high, 3);
  Vector reach = add(shape_hull(shape)->reach, absolute(shape_get(shape, ROW_OFFSET)));
  shape_set(shape, ROW_HALF, multiply(reach, absolute(shape_get(shape, ROW_SCALE))));
}

static void place_hull(Shape *shape) {
  Interval x = project_hull(shape, world_axis(0)), y = project_hull(shape, world_axis(1));
  Interval z = project_hull(shape, world_axis(2));
  set_hull_bounds(shape, (Bounds){{x.low, y.low, z.low}, {x.high, y.high, z.high}});
}

Vector obb_shape_point(const Shape *shape, Vector local) {
  return add(shape_get(shape, ROW_POSITION), from_position(shape, local));
}

// Relative to the position.
static Extent extent_from_position(const Shape *shape, Extent local) {
  Vector sizes = multiply(local.half, absolute(shape_get(shape, ROW_SCALE))), half = ZERO;
  for (int i = 0; i < shape->dimensions; i++)
    half = advance(half, absolute(shape_axis(shape, i, shape->dimensions)), component(sizes, i));
  return (Extent){from_position(shape, local.center), half};
}

Extent obb_shape_place_extent(const Shape *shape, Extent local) {
  Extent extent = extent_from_position(shape, local);
  return (Extent){add(shape_get(shape, ROW_POSITION), extent.center), extent.half};
}

static Vector composite_reach(const Shape *shape) {
  Bounds bounds = composite_bounds(shape);
  return highest(absolute(bounds.low), absolute(bounds.high));
}

// The bounds are those of the local bounds, so that turning it reads none of its parts.
static NOT_INLINE void place_composite(Shape *shape) {
  Vector reach = add(composite_reach(shape), absolute(shape_get(shape, ROW_OFFSET)));
  reach = multiply(reach, absolute(shape_get(shape, ROW_SCALE)));
  Extent extent = extent_from_position(shape, bounds_extent(composite_bounds(shape)));
  extent = extent_expand(extent, 4 * DOUBLE_NOISE * max_abs(reach));
  set_core_bounds(shape, subtract(extent.center, extent.half), add(extent.center, extent.half),
                  shape->dimensions);
  shape_set(shape, ROW_HALF, reach);
}

static bool is_given_position(const Shape *capsule, Vector position) {
  return is_zero(subtract(position, midpoint(given_vertex(capsule, 0), given_vertex(capsule, 1))));
}

// Whether a capsule is still where its given ends are.
static bool is_as_given(const Shape *shape, Vector first, Vector second) {
  if (!is_given_position(shape, shape_get(shape, ROW_POSITION))) return false;
  for (int i = 0; i < shape->dimensions; i++)
    if (!is_zero(subtract(from_position(shape, world_axis(i)), world_axis(i)))) return false;
  return is_zero(shape_get(shape, ROW_OFFSET)) &&
         shape_size(shape, SIZE_LENGTH) == length(subtract(second, first));
}

Vector obb_capsule_span(const Shape *shape) {
  ASSERT(shape->kind == KIND_CAPSULE);
  Vector span = subtract(given_vertex(shape, 1), given_vertex(shape, 0));
  double wanted = shape_size(shape, SIZE_LENGTH);
  return length(span) == wanted ? span : times(is_zero(span) ? world_axis(0) : normalize(span), wanted);
}

// Until it is changed, a capsule keeps its ends to the bit, so that segments given the same end touch.
static void place_capsule(Shape *shape) {
  int dimensions = shape->dimensions;
  Vector first = given_vertex(shape, 0), second = given_vertex(shape, 1);
  shape->is_centered = !is_as_given(shape, first, second);
  if (shape->is_centered) {
    Vector span = obb_capsule_span(shape);
    first = from_position(shape, times(span, -0.5));
    second = from_position(shape, times(span, 0.5));
  } else {
    shape_set(shape, ROW_CENTER, ZERO);
  }
  store_vector(store_vector(shape->numbers + vertices_start(dimensions), first, dimensions), second,
               dimensions);
  set_core_bounds(shape, lowest(first, second), highest(first, second), dimensions);
}

// Derives the center, the half sizes, the bounds and the placed vertices. The center starts at the position.
static void derive_rows(Shape *shape) {
  if (is_composite(shape)) {
    place_composite(shape);
    return;
  }
  switch (shape_kind(shape)) {
  case KIND_BOX:
  case KIND_BALL: place_box(shape); break;
  case KIND_POLYGON: place_polygon(shape); break;
  case KIND_CAPSULE: place_capsule(shape); break;
  case KIND_HULL: place_hull(shape); break;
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

// Placing a vertex moves it by a few units in the last place of `reach`, and each turn must outweigh that.
static bool is_strictly_convex(const Shape *polygon) {
  int count = polygon->vertex_count;
  double reach = max_abs(shape_get(polygon, ROW_HALF));
  Vector vertex = shape_placed_vertex(polygon, count - 1);
  Vector before = subtract(vertex, shape_placed_vertex(polygon, count - 2));
  for (int i = 0; i < count; i++) {
    Vector next = shape_placed_vertex(polygon, i), after = subtract(next, vertex);
    double turn = polygon->is_clockwise ? cross(after, before).z : cross(before, after).z;
    if (turn <= 1e-13 * reach * (max_abs(before) + max_abs(after)) + 1e-200) return false;
    vertex = next;
    before = after;
  }
  return true;
}

static void clear(Shape *shape, int kind, int dimensions, int vertex_count) {
  memset(shape, 0, shape_bytes(kind, dimensions, vertex_count));
  shape->kind = (uint8_t)kind;
  shape->dimensions = (uint8_t)dimensions;
  shape->vertex_count = (uint16_t)vertex_count;
  shape_set(shape, ROW_SCALE, (Vector){1, 1, 1});
}

static const double UNTURNED[] = {0, 0, 0, 1};

void obb_shape_init(Shape *shape, Kind kind, int dimensions, const double *vertices, int vertex_count) {
  ASSERT((dimensions == 2 || dimensions == 3) && vertex_count <= MAX_POLYGON_POINTS);
  ASSERT(has_box_core(kind) == (vertex_count == 0) && kind != KIND_HULL);
  clear(shape, kind, dimensions, vertex_count);
  for (int i = 0; i < vertex_count * dimensions; i++)
    shape->numbers[vertices_start(dimensions) + vertex_count * dimensions + i] = vertices[i];
  obb_shape_set_pose(shape, ZERO, UNTURNED);
}

static void set_geometry(Shape *shape, const void *geometry) {
  memcpy(shape->numbers + vertices_start(shape->dimensions), &geometry, sizeof geometry);
}

void obb_shape_init_shared(Shape *shape, int kind, int dimensions, const void *geometry) {
  ASSERT(kind == KIND_HULL || kind == KIND_COMPOUND || kind == KIND_MESH);
  clear(shape, kind, dimensions, 0);
  set_geometry(shape, geometry);
  obb_shape_set_pose(shape, ZERO, UNTURNED);
}

void obb_shape_init_grid(Shape *shape, int dimensions, const int counts[3], Vector cell_size) {
  clear(shape, KIND_GRID, dimensions, 0);
  obb_grid_init(shape_grid(shape), dimensions, counts, cell_size);
  Shape *box = (Shape *)shape_grid(shape)->full_cell;
  ASSERT(shape_bytes(KIND_BOX, dimensions, 0) <= sizeof shape_grid(shape)->full_cell);
  obb_shape_init(box, KIND_BOX, dimensions, NULL, 0);
  shape_set(box, ROW_SIZE, cell_size);
  shape_set(box, ROW_POSITION, times(cell_size, 0.5));
  obb_shape_refresh(box);
  obb_shape_set_pose(shape, ZERO, UNTURNED);
}

void obb_shape_refresh(Shape *shape) {
  bool has_radius = !is_composite(shape) && is_round(shape_kind(shape));
  shape->radius = has_radius ? shape_size(shape, SIZE_RADIUS) * fabs(shape_get(shape, ROW_SCALE).x) : 0;
  shape->is_centered =
      !is_box_or_ball(shape) || (!shape->corner_pivot && is_zero(shape_get(shape, ROW_OFFSET)));
  shape_set(shape, ROW_CENTER, shape_get(shape, ROW_POSITION));
  derive_rows(shape);
  if (shape->kind != KIND_POLYGON) return;
  shape->is_clockwise = is_given_clockwise(shape) != shape_is_mirrored(shape);
  shape->is_strictly_convex = is_strictly_convex(shape);
}

SPECIALIZED void store_position(Shape *shape, Vector position, int dimensions) {
  store_vector(shape->numbers + row_start(ROW_POSITION, dimensions), position, dimensions);
  store_vector(shape->numbers + row_start(ROW_CENTER, dimensions), position, dimensions);
}

void obb_shape_set_position(Shape *shape, Vector position) {
  store_position(shape, position, shape->dimensions);
  if (!shape->is_centered || (shape->kind == KIND_CAPSULE && is_given_position(shape, position)))
    derive_rows(shape);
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
  ASSERT(max_abs(position) <= MAX_COORDINATE);
  if (shape->dimensions == 2) {
    if (shape->vertex_count > 0) PREFETCH(shape_given_vertices(shape)); // it arrives during the sine
    set_angle(shape, rotation[0]);
    store_position(shape, position, 2);
  } else {
    set_quaternion(shape, rotation);
    store_position(shape, position, 3);
  }
  if (!shape->is_centered || !is_box_or_ball(shape)) derive_rows(shape);
}

// The given ends only give a direction, so they undo the scale's signs and the length undoes its magnitude.
bool obb_capsule_set_ends(Shape *shape, Vector first, Vector second) {
  ASSERT(shape->kind == KIND_CAPSULE);
  int dimensions = shape->dimensions;
  Vector scale = shape_scale(shape), signs = divide_each(scale, absolute(scale));
  double span = length(subtract(second, first)) / fabs(scale.x);
  if (larger(span, span * fabs(scale.x)) > MAX_COORDINATE) return false;
  double *given = shape->numbers + vertices_start(dimensions) + 2 * (ptrdiff_t)dimensions;
  given = store_vector(given, add(multiply(first, signs), ZERO), dimensions);
  store_vector(given, add(multiply(second, signs), ZERO), dimensions);
  shape->numbers[row_start(ROW_SIZE, dimensions) + SIZE_LENGTH] = span;
  shape_set(shape, ROW_OFFSET, ZERO);
  obb_shape_set_pose(shape, add(midpoint(first, second), ZERO), UNTURNED);
  return true;
}

// A mirror reverses the turns about the axes that lie in it, so it passes through a rotation as that.
static void turn_with_frame(Shape *shape, const Shape *frame) {
  Vector scale = shape_scale(frame), signs = divide_each(scale, absolute(scale));
  const double *own = shape_rotation(shape), *outer = shape_rotation(frame);
  int dimensions = shape->dimensions, matrix = row_start(ROW_MATRIX, dimensions);
  if (!shape_is_turned(shape)) {
    memcpy(shape->numbers + matrix, frame->numbers + matrix,
           sizeof(double) * (size_t)(dimensions * dimensions));
    memcpy(shape->numbers + row_start(ROW_ROTATION, dimensions), outer,
           sizeof(double) * (size_t)rotation_numbers(dimensions));
  } else if (dimensions == 2) {
    // Huge angles would swallow each other, or overflow.
    Vector x = rotate(frame, multiply(signs, times(shape_axis(shape, 0, 2), signs.x)));
    bool are_small = fabs(*own) + fabs(*outer) < 64;
    set_angle(shape,
              are_small ? obb_angle_add(*outer, *own * signs.x * signs.y) : obb_angle_of((Point){x.x, x.y}));
  } else {
    Vector spin = times(multiply(load_vector(own, 3), signs), signs.x * signs.y * signs.z);
    Quaternion q = obb_quaternion_compose((Quaternion){spin.x, spin.y, spin.z, own[3]},
                                          (Quaternion){outer[0], outer[1], outer[2], outer[3]});
    set_quaternion(shape, (const double[]){q.x, q.y, q.z, q.w});
  }
}

SPECIALIZED void shift_row(Shape *shape, Row row, Vector shift, int dimensions) {
  double *numbers = shape->numbers + row_start(row, dimensions);
  store_vector(numbers, add(load_vector(numbers, dimensions), shift), dimensions);
}

// Never zero.
static double product_of_scales(double a, double b) {
  return copysign(larger(fabs(a * b), 0x1p-1074), a * b);
}

void obb_shape_place(Shape *shape, Vector shift, const Shape *frame) {
  ASSERT(shape->dimensions == frame->dimensions);
  if (is_only_translated(frame)) {
    shift = add(shape_get(frame, ROW_POSITION), add(shape_get(frame, ROW_OFFSET), shift));
    shift_row(shape, ROW_POSITION, shift, shape->dimensions);
    shift_row(shape, ROW_CENTER, shift, shape->dimensions);
    return;
  }
  Vector own = shape_scale(shape), outer = shape_scale(frame);
  shape_set(shape, ROW_POSITION, obb_shape_point(frame, add(shift, shape_get(shape, ROW_POSITION))));
  shape_set(shape, ROW_SCALE,
            (Vector){product_of_scales(own.x, outer.x), product_of_scales(own.y, outer.y),
                     product_of_scales(own.z, outer.z)});
  turn_with_frame(shape, frame);
  obb_shape_refresh(shape);
}

// The bounds are found without a support function, which is quicker for a few vertices.
void obb_shape_place_hull(Shape *shape, const Hull *hull, const Shape *frame) {
  ASSERT(frame->dimensions == 3);
  memcpy(shape, frame, sizeof *shape + sizeof(double) * (size_t)core_bounds_start(3));
  shape->kind = KIND_HULL;
  set_geometry(shape, hull);
  Bounds bounds = NO_BOUNDS;
  for (int i = 0; i < hull->vertex_count; i++) {
    Vector vertex = from_position(frame, hull->vertices[i]);
    bounds = bounds_union(bounds, (Bounds){vertex, vertex});
  }
  set_hull_bounds(shape, bounds);
}

bool obb_shape_fits(const Shape *shape, Vector size, Vector scale, Vector offset) {
  Vector reach = highest(size, absolute(offset));
  if (is_composite(shape))
    return max_abs(multiply(highest(reach, composite_reach(shape)), scale)) <= MAX_COORDINATE;
  switch (shape_kind(shape)) {
  case KIND_POLYGON:
    for (int i = 0; i < shape->vertex_count; i++) reach = highest(reach, absolute(given_vertex(shape, i)));
    break;
  case KIND_HULL: reach = highest(reach, shape_hull(shape)->reach); break;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: break; // their size says it all
  }
  return max_abs(multiply(reach, scale)) <= MAX_COORDINATE;
}
