#include "collide/distance.h"

#include "collide/gjk.h"
#include "collide/kernels/rings.h"

typedef struct Segment {
  Vector from, to;
} Segment;

static inline ClosestPoints reversed(ClosestPoints closest) {
  return (ClosestPoints){closest.distance, closest.on_b, closest.on_a, negate(closest.direction)};
}

static inline ClosestPoints between(Vector a, Vector b) {
  return (ClosestPoints){length(subtract(a, b)), a, b, subtract(a, b)};
}

ClosestPoints obb_closest_on_segment(Vector point, Vector from, Vector to) {
  Vector span = rescale_pow2(subtract(to, from)), offset = subtract(point, from);
  double along = dot(offset, span);
  if (along <= 0) return between(point, from);
  if (dot(subtract(point, to), span) >= 0) return between(point, to);
  Vector area = cross(span, offset);
  double square = dot(span, span); // under one root, a whole distance comes out whole
  double distance = max_abs(area) > 1e-100 ? sqrt(dot(area, area) / square) : length(area) / length(span);
  return (ClosestPoints){distance, point, advance(from, span, along / square), cross(area, span)};
}

// The point of `a` that is nearest to the line through `b`. Rounding may put that anywhere when they are
// nearly parallel, but then anywhere is as near.
static Vector nearest_to_line(Segment a, Segment b, int dimensions) {
  Vector span = subtract(a.to, a.from), other = rescale_pow2(subtract(b.to, b.from));
  Vector across =
      dimensions == 2 ? perpendicular(other) : cross(common_normal(rescale_pow2(span), other), other);
  double from = dot(across, subtract(a.from, b.from)), to = dot(across, subtract(a.to, b.from));
  if ((from < 0) != (to < 0)) return advance(a.from, span, from / (from - to));
  return fabs(from) <= fabs(to) ? a.from : a.to;
}

// If that point is past an end of `b`, the end is the nearest point of `b` (Ericson, 5.1.9).
static ClosestPoints segment_to_segment(Segment a, Segment b, int dimensions) {
  Vector point = nearest_to_line(a, b, dimensions), span = rescale_pow2(subtract(b.to, b.from));
  bool is_before = dot(subtract(point, b.from), span) <= 0;
  if (!is_before && dot(subtract(point, b.to), span) < 0) return obb_closest_on_segment(point, b.from, b.to);
  return reversed(obb_closest_on_segment(is_before ? b.from : b.to, a.from, a.to));
}

static inline Segment segment_of(const Convex *capsule) {
  return (Segment){convex_vertex(capsule, 0), convex_vertex(capsule, 1)};
}

// How far a local point lies outside a box, along each axis.
static Vector excess(Vector point, Vector half) {
  return subtract(point, lowest(highest(point, negate(half)), half));
}

// A point on a segment, in the frame of a box.
typedef struct Sample {
  double t;
  Vector point;
  double slope; // of the squared distance to the box
} Sample;

static Sample sample(double t, Vector point, Vector span, Vector half) {
  return (Sample){t, point, dot(span, excess(point, half))};
}

static Sample interpolate(Sample from, Sample to, double share) {
  return (Sample){from.t + (to.t - from.t) * share,
                  advance(from.point, subtract(to.point, from.point), share), 0};
}

// The slope rises along the segment, in straight pieces that bend only on the planes of the faces: find the
// piece where it is zero. A bend is put exactly on its plane, or rounding would hide a slight slope.
static Sample closest_sample(Vector from, Vector span, Vector half) {
  Sample low = sample(0, from, span, half), high = sample(1, add(from, span), span, half);
  if (low.slope >= 0) return low;
  if (high.slope <= 0) return high;
  for (int side = 0; side < 6; side++) {
    int axis = side / 2;
    double plane = side & 1 ? component(half, axis) : -component(half, axis);
    double before = component(low.point, axis) - plane, after = component(high.point, axis) - plane;
    if (smaller(before, after) >= 0 || larger(before, after) <= 0) continue;
    Sample bend = interpolate(low, high, before / (before - after));
    bend = sample(bend.t, with_component(bend.point, axis, plane), span, half);
    if (bend.slope == 0) return bend;
    *(bend.slope < 0 ? &low : &high) = bend;
  }
  return interpolate(low, high, low.slope / (low.slope - high.slope));
}

// `local` is the point in the box's frame.
SPECIALIZED ClosestPoints point_to_box(Vector point, Vector local, const Convex *box) {
  Vector outside = excess(local, box->half), direction = convex_rotate(box, outside);
  return (ClosestPoints){length(outside), point, subtract(point, direction), direction};
}

static ClosestPoints segment_to_box(Segment segment, const Convex *box) {
  Vector span = subtract(segment.to, segment.from),
         from = convex_inverse_rotate(box, subtract(segment.from, box->center));
  Sample closest = closest_sample(from, convex_inverse_rotate(box, span), box->half);
  return point_to_box(advance(segment.from, span, closest.t), closest.point, box);
}

static ClosestPoints closest_by_gjk(const ConvexPair *pair) {
  Simplex simplex;
  obb_gjk(pair, ANY_DISTANCE, &simplex);
  DifferencePoint witness = obb_simplex_witness(&simplex);
  if (simplex.distance == 0) return between(witness.on_a, witness.on_a);
  // Not along the direction, which rounding tilts if the simplex is a sliver.
  Vector on_b = subtract(witness.on_a, divide(witness.point, simplex.difference.zoom));
  return (ClosestPoints){simplex.distance, witness.on_a, on_b, simplex.direction};
}

// Whether its distance from a point or a segment has a closed form.
static bool is_simple(Kind kind) {
  switch (kind) {
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return true;
  case KIND_POLYGON:
  case KIND_HULL: return false;
  }
  UNREACHABLE();
}

// `a` is round, and a ball if either is.
static ClosestPoints closest_in_closed_form(const Convex *a, const Convex *b) {
  if (a->kind == KIND_CAPSULE)
    return b->kind == KIND_BOX ? segment_to_box(segment_of(a), b)
                               : segment_to_segment(segment_of(a), segment_of(b), a->dimensions);
  if (b->kind == KIND_BALL) return between(a->center, b->center);
  if (b->kind == KIND_CAPSULE)
    return obb_closest_on_segment(a->center, convex_vertex(b, 0), convex_vertex(b, 1));
  return point_to_box(a->center, convex_inverse_rotate(b, subtract(a->center, b->center)), b);
}

ClosestPoints obb_closest_points(const ConvexPair *pair) {
  const Convex *a = &pair->a, *b = &pair->b;
  if (!is_simple(a->kind) || !is_simple(b->kind) || (!is_round(a->kind) && !is_round(b->kind)))
    return closest_by_gjk(pair);
  return a->kind >= b->kind ? closest_in_closed_form(a, b) : reversed(closest_in_closed_form(b, a));
}

Vector obb_shared_point(const ConvexPair *pair) {
  RingPair rings;
  Distance found;
  if (as_ring_pair(&rings, pair) && ring_kernels()->distance(&rings, &found) && found.distance == 0)
    return found.on_a;
  ClosestPoints closest = obb_closest_points(pair);
  return shared_point(pair, &closest);
}
