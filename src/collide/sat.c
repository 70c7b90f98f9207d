#include "collide/sat.h"

// The direction of one of a pair's axes, of any length.
SPECIALIZED Vector axis_direction(const ConvexPair *pair, int index) {
  const Convex *a = &pair->a, *b = &pair->b;
  if (index < convex_face_count(b)) return convex_face_normal(b, index);
  index -= convex_face_count(b);
  if (index < convex_face_count(a)) return convex_face_normal(a, index);
  index -= convex_face_count(a);
  if (index < a->dimensions) return b->frame[index];
  index -= a->dimensions;
  if (index < a->dimensions) return a->frame[index];
  index -= a->dimensions;
  int b_edges = convex_edge_count(b);
  if (b_edges == 0) UNREACHABLE(); // the index would be past the last
  return obb_common_normal(convex_edge_direction(a, index / b_edges),
                           convex_edge_direction(b, index % b_edges));
}

FaceOwner obb_sat_face_owner(const SatAxes *axes) {
  const Convex *a = &axes->pair->a, *b = &axes->pair->b;
  int frame_axis = axes->index - convex_face_count(b) - convex_face_count(a), dimensions = a->dimensions;
  if (frame_axis < 0) return axes->index < convex_face_count(b) ? FACE_OF_B : FACE_OF_A;
  if (frame_axis < dimensions) return obb_convex_has_frame_face(b, frame_axis) ? FACE_OF_B : FACE_OF_NEITHER;
  frame_axis -= dimensions;
  return frame_axis < dimensions && obb_convex_has_frame_face(a, frame_axis) ? FACE_OF_A : FACE_OF_NEITHER;
}

bool obb_sat_is_behind_face(const SatAxes *axes, double depth) {
  const Convex *hull = &axes->pair->b, *other = &axes->pair->a;
  int index = axes->index;
  if (index >= convex_face_count(hull)) {
    index -= convex_face_count(hull);
    hull = other;
    other = &axes->pair->b;
  }
  if (hull->kind != KIND_HULL || index >= convex_face_count(hull)) return false;
  const Hull *geometry = shape_hull(hull->shape);
  Vector normal = obb_hull_face_normal(hull, index);
  Vector corner = hull_vertex(hull, geometry->corners[geometry->faces[index].first_corner]);
  double height = dot(normal, subtract(convex_support(other, negate(normal), &(int){0}), corner));
  return height < (pair_radius(axes->pair) - depth - 16 * obb_pair_noise(axes->pair)) * length(normal);
}

// Half the length of a box core's projection.
SPECIALIZED double box_reach(const Convex *box, Vector axis) {
  return dot(absolute(convex_inverse_rotate(box, axis)), box->half);
}

SPECIALIZED AxisSeparation separation_along(const ConvexPair *pair, Vector axis, SupportHint hints[2]) {
  Vector normal = normalize(axis);
  if (is_zero(normal)) return (AxisSeparation){ZERO, -INFINITY, -INFINITY};
  double radius = pair_radius(pair);
  if (has_box_core(pair->a.kind) && has_box_core(pair->b.kind)) {
    double distance = dot(normal, subtract(pair->a.center, pair->b.center));
    double reach = box_reach(&pair->a, normal) + box_reach(&pair->b, normal) + radius;
    return (AxisSeparation){normal, distance - reach, -distance - reach};
  }
  Interval a = convex_project(&pair->a, normal, &hints[0]), b = convex_project(&pair->b, normal, &hints[1]);
  return (AxisSeparation){normal, a.low - b.high - radius, b.low - a.high - radius};
}

AxisSeparation obb_separation_along(const ConvexPair *pair, Vector axis) {
  return separation_along(pair, axis, (SupportHint[2]){{0}});
}

AxisSeparation obb_sat_general_separation(SatAxes *axes) {
  ASSERT(axes->index >= 0 && axes->index < axes->count);
  return separation_along(axes->pair, axis_direction(axes->pair, axes->index), axes->hints);
}

// Last axis first, since the frames are the cheapest way to separate polygons.
bool obb_sat_cores_overlap(const ConvexPair *pair) {
  SupportHint hints[2] = {{0}};
  for (int i = sat_axis_count(pair) - 1; i >= 0; i--) {
    Vector axis = axis_direction(pair, i);
    Interval a = convex_project(&pair->a, axis, &hints[0]), b = convex_project(&pair->b, axis, &hints[1]);
    double blur = hints[0].is_blurred || hints[1].is_blurred ? max_abs(axis) * obb_pair_noise(pair) : 0;
    if (a.low - blur > b.high || b.low - blur > a.high) return false;
  }
  return true;
}

// Two boxes get all their gaps from one table of cosines, and only the widest gets a normal (Ericson, 4.4.1).

// In the frame of `a`, where rotation[j] is axis j of `b`.
typedef struct BoxPair {
  double offset[3], rotation[3][3], half_a[3], half_b[3];
} BoxPair;

typedef struct BestAxis {
  double gap;
  int index;
} BestAxis;

// On a tie, the earlier. It has no branch, which could not be predicted.
static inline BestAxis wider_axis(BestAxis best, double gap, int index) {
  return (BestAxis){larger(gap, best.gap), best.index + (gap > best.gap) * (index - best.index)};
}

// Also fills in `boxes`.
SPECIALIZED BestAxis widest_box_face(const ConvexPair *pair, Vector offset, BoxPair *boxes, int dimensions) {
  BestAxis best = {-INFINITY, 0};
  store_vector(boxes->half_a, pair->a.half, dimensions);
  store_vector(boxes->half_b, pair->b.half, dimensions);
  UNROLLED for (int j = 0; j < dimensions; j++) {
    double reach = boxes->half_b[j];
    UNROLLED for (int i = 0; i < dimensions; i++) {
      boxes->rotation[j][i] = dot_in(pair->b.frame[j], pair->a.frame[i], dimensions);
      reach += fabs(boxes->rotation[j][i]) * boxes->half_a[i];
    }
    best = wider_axis(best, fabs(dot_in(offset, pair->b.frame[j], dimensions)) - reach, j);
  }
  UNROLLED for (int i = 0; i < dimensions; i++) {
    double reach = boxes->half_a[i];
    UNROLLED for (int j = 0; j < dimensions; j++) reach += fabs(boxes->rotation[j][i]) * boxes->half_b[j];
    boxes->offset[i] = dot_in(offset, pair->a.frame[i], dimensions);
    best = wider_axis(best, fabs(boxes->offset[i]) - reach, dimensions + i);
  }
  return best;
}

enum { FIRST_BOX_EDGE_AXIS = 6 };

static Separation separation_on_axis(const ConvexPair *pair, int index) {
  SatAxes axes = sat_axes(pair);
  axes.index = index;
  return widest((Separation){ZERO, -INFINITY}, obb_sat_general_separation(&axes));
}

// Along axis i of `a` crossed with axis j of `b`; kernels/box_box.h has the formula. For nearly parallel
// edges the cosines are too coarse.
SPECIALIZED double box_edge_gap(const ConvexPair *pair, const BoxPair *boxes, int i, int j) {
  int p = (i + 1) % 3, q = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
  double u = boxes->rotation[j][p], v = boxes->rotation[j][q], square = u * u + v * v;
  if (square < NEARLY_PARALLEL)
    return square == 0 ? -INFINITY : separation_on_axis(pair, FIRST_BOX_EDGE_AXIS + 3 * i + j).gap;
  double reach = boxes->half_a[p] * fabs(v) + boxes->half_a[q] * fabs(u) +
                 boxes->half_b[m] * fabs(boxes->rotation[n][i]) +
                 boxes->half_b[n] * fabs(boxes->rotation[m][i]);
  return (fabs(boxes->offset[q] * u - boxes->offset[p] * v) - reach) / sqrt(square);
}

SPECIALIZED Separation max_box_separation_in(const ConvexPair *pair, int dimensions) {
  BoxPair boxes;
  Vector offset = subtract(pair->a.center, pair->b.center);
  BestAxis best = widest_box_face(pair, offset, &boxes, dimensions);
  if (dimensions == 3) {
    UNROLLED for (int k = 0; k < 9; k++) {
      best = wider_axis(best, box_edge_gap(pair, &boxes, k / 3, k % 3), FIRST_BOX_EDGE_AXIS + k);
    }
    if (best.index >= FIRST_BOX_EDGE_AXIS) return separation_on_axis(pair, best.index);
  }
  const Convex *owners[2] = {&pair->b, &pair->a};
  Vector axis = owners[best.index / dimensions]->frame[best.index % dimensions];
  return (Separation){times(axis, copysign(1, dot_in(offset, axis, dimensions) + 0.0)), best.gap};
}

static NOT_INLINE Separation max_box_separation(const ConvexPair *pair) {
  return pair->a.dimensions == 2 ? max_box_separation_in(pair, 2) : max_box_separation_in(pair, 3);
}

static NOT_INLINE Separation max_general_separation(const ConvexPair *pair) {
  Separation best = {ZERO, -INFINITY};
  for (SatAxes axes = sat_axes(pair); sat_next(&axes);)
    best = widest(best, separation_along(pair, axis_direction(pair, axes.index), axes.hints));
  return best;
}

Separation obb_sat_max_separation(const ConvexPair *pair) {
  bool are_boxes = pair->a.kind == KIND_BOX && pair->b.kind == KIND_BOX;
  return are_boxes ? max_box_separation(pair) : max_general_separation(pair);
}
