#include "shape/convex.h"

// Unpacking.

static void use_world_frame(Convex *convex) {
  for (int i = 0; i < 3; i++) convex->frame[i] = world_axis(i);
}

// Not normalised, so that projections of whole numbers stay exact.
static void use_capsule_frame(Convex *convex) {
  int dimensions = convex->dimensions;
  Vector span = subtract(load_vector(convex->vertices + dimensions, dimensions),
                         load_vector(convex->vertices, dimensions));
  if (is_zero(span)) {
    use_world_frame(convex);
    return;
  }
  convex->frame[0] = rescale_pow2(span);
  convex->frame[1] = any_perpendicular(convex->frame[0]);
  convex->frame[2] = rescale_pow2(cross(convex->frame[0], convex->frame[1]));
}

SPECIALIZED void unpack(Convex *convex, const Shape *shape, Vector origin, int dimensions) {
  convex->kind = shape_kind(shape);
  convex->dimensions = dimensions;
  convex->vertex_count = shape->vertex_count;
  convex->vertices = shape_placed_vertices(shape);
  convex->radius = shape->radius;
  convex->center =
      subtract(load_vector(shape->numbers + row_start(ROW_CENTER, dimensions), dimensions), origin);
  convex->half = load_vector(shape->numbers + row_start(ROW_HALF, dimensions), dimensions);
  switch (convex->kind) {
  case KIND_BOX:
    UNROLLED for (int i = 0; i < 3; i++) {
      convex->frame[i] = i < dimensions ? shape_axis(shape, i, dimensions) : world_axis(i);
    }
    break;
  case KIND_CAPSULE: use_capsule_frame(convex); break;
  case KIND_POLYGON:
  case KIND_BALL: use_world_frame(convex); break;
  }
}

void obb_convex_init(Convex *convex, const Shape *shape, const Vector *origin) {
  if (shape->dimensions == 2) {
    unpack(convex, shape, *origin, 2);
  } else {
    unpack(convex, shape, *origin, 3);
  }
}

void obb_convex_init_point(Convex *convex, int dimensions) {
  *convex = (Convex){.kind = KIND_BALL, .dimensions = dimensions};
  use_world_frame(convex);
}

double obb_convex_weighted_magnitude(const Convex *convex, Vector weights) {
  switch (convex->kind) {
  case KIND_CAPSULE:
    return dot(weights, highest(absolute(convex_vertex(convex, 0)), absolute(convex_vertex(convex, 1))));
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_BALL: {
    double sum = dot(weights, absolute(convex->center));
    for (int i = 0; i < 3; i++) sum += dot(weights, absolute(convex->frame[i])) * component(convex->half, i);
    return sum;
  }
  }
  UNREACHABLE();
}

Vector obb_convex_middle(const Convex *convex) {
  if (has_box_core(convex->kind)) return convex->center;
  Vector sum = ZERO;
  for (int i = 0; i < convex->vertex_count; i++) sum = add(sum, convex_vertex(convex, i));
  return divide(sum, convex->vertex_count);
}

static Vector furthest_vertex(const Convex *convex, Vector from) {
  Vector best = from;
  for (int i = 0; i < convex->vertex_count; i++)
    if (length(subtract(convex_vertex(convex, i), from)) > length(subtract(best, from)))
      best = convex_vertex(convex, i);
  return best;
}

void obb_convex_fitted_axes(const Convex *convex, Vector axes[3]) {
  for (int i = 0; i < 3; i++) axes[i] = normalize(convex->frame[i]);
  switch (convex->kind) {
  case KIND_POLYGON: {
    Vector end = furthest_vertex(convex, convex_vertex(convex, 0));
    Vector chord = normalize(subtract(furthest_vertex(convex, end), end));
    if (is_zero(chord)) return;
    axes[0] = chord;
    axes[1] = perpendicular(chord);
    return;
  }
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return;
  }
  UNREACHABLE();
}

bool obb_convex_has_frame_face(const Convex *convex, int axis) {
  switch (convex->kind) {
  case KIND_BOX: return true;
  case KIND_CAPSULE:
    return convex->dimensions == 2 && axis == 1 &&
           !is_zero(subtract(convex_vertex(convex, 1), convex_vertex(convex, 0)));
  case KIND_POLYGON:
  case KIND_BALL: return false;
  }
  UNREACHABLE();
}

// Hill climbing on a large polygon.

enum { MAX_LEVEL_STEPS = 3 }; // beyond these the polygon is too flat along the axis for climbing to pay

// A convex outline has one peak, but rounding can dent it by up to `noise`. So the climb goes on in each
// direction until it has dropped by more than that.
static bool climb(const Convex *polygon, Vector axis, double noise, int *peak, double *height) {
  int start = *peak, level_steps = 0;
  *height = polygon_vertex_along(polygon, start, axis);
  for (int way = 0; way < 2; way++) {
    for (int at = start;;) {
      at = way == 0 ? convex_next(polygon, at) : convex_previous(polygon, at);
      double along = polygon_vertex_along(polygon, at, axis);
      if (along < *height - noise) break;
      bool is_rising = along > *height + noise;
      if (!is_rising && ++level_steps > MAX_LEVEL_STEPS) return false;
      if (along > *height) *peak = at;
      *height = larger(*height, along);
    }
  }
  return true;
}

bool obb_polygon_climb(const Convex *polygon, Vector axis, SupportHint *hint, Interval *span) {
  // Placing and projecting a vertex lose about ten units in the last place, or the least double on underflow.
  double noise = max_abs(axis) * (1e-14 * convex_magnitude(polygon) + 1e-300) + 1e-300, depth = 0, height = 0;
  if (!climb(polygon, negate(axis), noise, &hint->low, &depth) ||
      !climb(polygon, axis, noise, &hint->high, &height))
    return false;
  *span = (Interval){-depth, height};
  return true;
}

// Support features.

#define END_ON 1e-3 // an edge whose sine to the direction is below this counts as its end vertex

static void vertex_feature(Feature *feature, Vector vertex) {
  feature->rank = 0;
  feature->center = vertex;
}

// Completes an edge (rank 1) or a rectangular face (rank 2) from its half sizes along the tangents.
static void set_rectangle(Feature *feature, int rank, Point half, int dimensions) {
  static const Point corners[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  static const Point normals[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  feature->rank = rank;
  feature->corner_count = 2 * rank;
  feature->side_plane_count = 2 * (dimensions - 1);
  UNROLLED for (int i = 0; i < 4; i++) {
    feature->corners[i] = (Point){corners[i].x * half.x, corners[i].y * half.y};
    feature->side_planes[i].normal = normals[i];
    feature->side_planes[i].offset = i < 2 ? half.x : half.y;
  }
}

static void box_feature(const Convex *box, Vector direction, Feature *feature) {
  int dimensions = box->dimensions;
  Vector local = convex_inverse_rotate(box, direction), size = absolute(local);
  int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  int first = dimensions == 2 ? 1 - axis : (axis + 1) % 3, second = dimensions == 2 ? 2 : (axis + 2) % 3;
  feature->center =
      advance(box->center, box->frame[axis], copysign(component(box->half, axis), component(local, axis)));
  feature->tangents[0] = box->frame[first];
  feature->tangents[1] = box->frame[second];
  set_rectangle(feature, dimensions - 1, (Point){component(box->half, first), component(box->half, second)},
                dimensions);
}

// From 0 for an edge perpendicular to the direction, to 1 for one that is parallel to it or has no length.
static double slant(Vector edge, Vector direction) {
  return is_zero(edge) ? 1 : fabs(dot(normalize(edge), direction));
}

static int support_vertex(const Convex *convex, Vector direction) {
  int best = 0;
  for (int i = 1; i < convex->vertex_count; i++)
    if (dot(direction, convex_vertex(convex, i)) > dot(direction, convex_vertex(convex, best))) best = i;
  return best;
}

// For a polygon or a capsule: the flatter of the two edges at the support vertex. A polygon's is extended
// over any further vertices that are level with that one.
static void edge_feature(const Convex *convex, Vector direction, double tolerance, Feature *feature) {
  int top = support_vertex(convex, direction);
  Vector vertex = convex_vertex(convex, top);
  Vector ahead = subtract(convex_vertex(convex, convex_next(convex, top)), vertex);
  Vector behind = subtract(convex_vertex(convex, convex_previous(convex, top)), vertex);
  Vector from = ZERO, to = slant(ahead, direction) <= slant(behind, direction) ? ahead : behind;
  Vector sideways = perpendicular(direction);
  if (dot(sideways, to) < 0) sideways = negate(sideways);
  for (int i = 0; i < convex->vertex_count && convex->kind == KIND_POLYGON; i++) {
    Vector point = subtract(convex_vertex(convex, i), vertex);
    if (dot(direction, point) < -tolerance) continue;
    if (dot(sideways, point) < dot(sideways, from)) from = point;
    if (dot(sideways, point) > dot(sideways, to)) to = point;
  }
  Vector span = subtract(to, from), along = normalize(span), across = cross(direction, along);
  if (length(across) < END_ON) {
    vertex_feature(feature, vertex);
    return;
  }
  feature->center = add(vertex, midpoint(from, to));
  feature->tangents[0] = along;
  feature->tangents[1] = normalize(across);
  set_rectangle(feature, 1, (Point){length(span) / 2, 0}, convex->dimensions);
}

void obb_convex_support_feature(const Convex *convex, Vector direction, double tolerance, Feature *feature) {
  switch (convex->kind) {
  case KIND_BOX: box_feature(convex, direction, feature); return;
  case KIND_POLYGON:
  case KIND_CAPSULE: edge_feature(convex, direction, tolerance, feature); return;
  case KIND_BALL: vertex_feature(feature, convex->center); return;
  }
  UNREACHABLE();
}
