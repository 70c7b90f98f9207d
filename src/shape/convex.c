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
  convex->shape = shape;
  convex->vertices = has_box_core(convex->kind) ? NULL : shape->numbers + vertices_start(dimensions);
  convex->radius = shape->radius;
  convex->center = subtract(shape_get_in(shape, ROW_CENTER, dimensions), origin);
  convex->half = shape_get_in(shape, ROW_HALF, dimensions);
  if (convex->kind == KIND_HULL) prefetch_hull(shape_hull(shape));
  switch (convex->kind) {
  case KIND_BOX:
  case KIND_HULL:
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

Vector obb_convex_middle(const Convex *convex) {
  if (has_box_core(convex->kind)) return convex->center;
  if (convex->kind == KIND_HULL) {
    Vector local = add(shape_get(convex->shape, ROW_OFFSET), shape_hull(convex->shape)->middle);
    return add(convex->center, convex_rotate(convex, multiply(hull_scale(convex), local)));
  }
  Vector sum = ZERO;
  for (int i = 0; i < convex->vertex_count; i++) sum = add(sum, convex_vertex(convex, i));
  return divide(sum, convex->vertex_count);
}

static Vector corner_at(const Convex *convex, int index) {
  switch (convex->kind) {
  case KIND_BOX: {
    Vector signs = {index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1};
    return add(convex->center, convex_rotate(convex, multiply(signs, convex->half)));
  }
  case KIND_POLYGON:
  case KIND_CAPSULE: return convex_vertex(convex, index);
  case KIND_BALL: return convex->center;
  case KIND_HULL: return hull_vertex(convex, index);
  }
  UNREACHABLE();
}

double obb_convex_reach(const Convex *convex, Vector axis) {
  double reach = 0;
  for (int i = convex->kind == KIND_BALL ? 1 : obb_shape_corner_count(convex->shape); i-- > 0;)
    reach = larger(reach, length(cross(axis, corner_at(convex, i))));
  return reach;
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
  case KIND_BALL:
  case KIND_HULL: return;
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
  case KIND_BALL:
  case KIND_HULL: return false;
  }
  UNREACHABLE();
}

// The support function of a list.

enum { MAX_CLIMB_STEPS = 8 };

// A convex outline has one peak, but rounding can dent it by up to `noise`. So the climb goes on in each
// direction until it has dropped by more than that. Returns false if it runs out of steps first.
static bool climb(const Convex *polygon, Vector axis, double noise, int *peak) {
  int start = *peak, steps = 0;
  double height = polygon_vertex_along(polygon, start, axis);
  for (int way = 0; way < 2; way++) {
    for (int at = start;;) {
      at = way == 0 ? convex_next(polygon, at) : convex_previous(polygon, at);
      double along = polygon_vertex_along(polygon, at, axis);
      if (along < height - noise) break;
      if (++steps > MAX_CLIMB_STEPS) return false;
      if (along > height) *peak = at;
      height = larger(height, along);
    }
  }
  return true;
}

// Indexes may be up to one lap outside the list.
static bool is_given_higher(const Shape *polygon, Vector axis, int index, int other) {
  const double *given = shape_given_vertices(polygon);
  ptrdiff_t count = polygon->vertex_count;
  Vector chord = subtract(load_vector(given + 2 * ((index + count) % count), 2),
                          load_vector(given + 2 * ((other + count) % count), 2));
  return dot(axis, chord) > 0;
}

// Bisects the outline as it was given, which no scale has flattened and no rounding has dented. The peak is
// always between `left` and `right`, since neither is higher than `best`.
static int find_peak(const Shape *polygon, Vector axis) {
  int count = polygon->vertex_count, thirds[5] = {2 * count / 3 - count, 0, count / 3, 2 * count / 3, count};
  axis = rescale_pow2(multiply(shape_inverse_rotate(polygon, axis, 2), shape_get(polygon, ROW_SCALE)));
  int top = is_given_higher(polygon, axis, thirds[2], thirds[1]) ? 2 : 1;
  if (is_given_higher(polygon, axis, thirds[3], thirds[top])) top = 3;
  int left = thirds[top - 1], best = thirds[top], right = thirds[top + 1];
  while (right - left > 2) {
    bool goes_left = best - left > right - best;
    int probe = goes_left ? best - (best - left) / 2 : best + (right - best) / 2;
    if (is_given_higher(polygon, axis, probe, best)) {
      *(goes_left ? &right : &left) = best;
      best = probe;
    } else {
      *(goes_left ? &left : &right) = probe;
    }
  }
  return (best + count) % count;
}

bool obb_polygon_climb(const Convex *polygon, Vector axis, int *vertex) {
  // Placing and projecting a vertex lose about ten units in the last place, or the least double on underflow.
  double noise = max_abs(axis) * (1e-14 * convex_magnitude(polygon) + 1e-300) + 1e-300;
  if (climb(polygon, axis, noise, vertex)) return true;
  *vertex = find_peak(polygon->shape, axis);
  return climb(polygon, axis, noise, vertex);
}

int obb_list_support(const Convex *list, Vector direction, int start) {
  if (list->vertex_count >= MIN_CLIMB_VERTICES) {
    obb_polygon_climb(list, direction, &start);
    return start;
  }
  int best = 0;
  double height = dot(direction, convex_vertex(list, 0));
  for (int i = 1; i < list->vertex_count; i++) {
    double along = dot(direction, convex_vertex(list, i));
    best = along > height ? i : best;
    height = larger(along, height);
  }
  return best;
}

// Hulls.

// Normals scale inversely. Past FLATTEST, where that might overflow, a hull is as flat as makes no
// difference.
#define FLATTEST 1e-100

Vector obb_hull_face_normal(const Convex *hull, int index) {
  Vector normal = shape_hull(hull->shape)->faces[index].normal, scale = hull_scale(hull);
  if (scale.x == 1 && scale.y == 1 && scale.z == 1) return convex_rotate(hull, normal);
  Vector sizes = highest(divide(absolute(scale), max_abs(scale)), (Vector){FLATTEST, FLATTEST, FLATTEST});
  normal = (Vector){normal.x / copysign(sizes.x, scale.x), normal.y / copysign(sizes.y, scale.y),
                    normal.z / copysign(sizes.z, scale.z)};
  return convex_rotate(hull, rescale_pow2(normal));
}

Interval obb_project_hull(const Convex *hull, Vector axis) {
  return (Interval){dot(axis, hull_vertex(hull, hull_support(hull, negate(axis)))),
                    dot(axis, hull_vertex(hull, hull_support(hull, axis)))};
}
