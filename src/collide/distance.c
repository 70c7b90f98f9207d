#include "collide/distance.h"

typedef struct Segment {
  Vector from, to;
} Segment;

static inline ClosestPoints reversed(ClosestPoints closest) {
  return (ClosestPoints){closest.distance, closest.on_b, closest.on_a, negate(closest.direction)};
}

static inline ClosestPoints between(Vector a, Vector b) {
  return (ClosestPoints){length(subtract(a, b)), a, b, subtract(a, b)};
}

SPECIALIZED void keep_nearer(ClosestPoints *best, ClosestPoints other) {
  if (other.distance < best->distance) *best = other;
}

SPECIALIZED ClosestPoints closest_on_segment(Vector point, Vector from, Vector to) {
  Vector span = rescale_pow2(subtract(to, from)), offset = subtract(point, from);
  double along = dot(offset, span);
  if (along <= 0) return between(point, from);
  if (dot(subtract(point, to), span) >= 0) return between(point, to);
  Vector area = cross(span, offset);
  double square = dot(span, span); // under one root, a whole distance comes out whole
  double distance = max_abs(area) > 1e-100 ? sqrt(dot(area, area) / square) : length(area) / length(span);
  return (ClosestPoints){distance, point, advance(from, span, along / square), cross(area, span)};
}

ClosestPoints obb_closest_on_segment(Vector point, Vector from, Vector to) {
  return closest_on_segment(point, from, to);
}

// Where `a` passes closest to the line through `b`. Rounding may put that anywhere when they are nearly
// parallel, but then anywhere is as near.
SPECIALIZED void try_crossing(Segment a, Segment b, int dimensions, ClosestPoints *best) {
  Vector span = subtract(a.to, a.from), other = rescale_pow2(subtract(b.to, b.from));
  Vector across =
      dimensions == 2 ? perpendicular(other) : cross(obb_common_normal(rescale_pow2(span), other), other);
  double from = dot(across, subtract(a.from, b.from)), to = dot(across, subtract(a.to, b.from));
  if ((from < 0) == (to < 0)) return;
  keep_nearer(best, obb_closest_on_segment(advance(a.from, span, from / (from - to)), b.from, b.to));
}

// A cheap bound: two segments are no nearer than their bounding boxes.
static inline bool may_be_nearer(Segment a, Segment b, const ClosestPoints *best) {
  Vector ahead = subtract(lowest(a.from, a.to), highest(b.from, b.to));
  Vector behind = subtract(lowest(b.from, b.to), highest(a.from, a.to));
  Vector gap = highest(highest(ahead, behind), ZERO);
  return dot(gap, gap) <= best->distance * best->distance;
}

// The crossing-number test, which unlike a test of half-planes is not fooled by a sliver.
static bool polygon_contains(const Convex *polygon, Vector point) {
  bool inside = false;
  for (int i = 0; i < polygon->vertex_count; i++) {
    Vector from = subtract(convex_vertex(polygon, i), point);
    Vector to = subtract(convex_vertex(polygon, convex_next(polygon, i)), point);
    if ((from.y > 0) != (to.y > 0) && from.x + (to.x - from.x) * (from.y / (from.y - to.y)) > 0)
      inside = !inside;
  }
  return inside;
}

// A capsule has two edges, there and back. A box core gives its center, as a segment of no length.
SPECIALIZED Segment edge(const Convex *convex, int index) {
  if (convex->vertex_count == 0) return (Segment){convex->center, convex->center};
  return (Segment){convex_vertex(convex, index), convex_vertex(convex, convex_next(convex, index))};
}

static Segment box_edge(const Convex *box, int index) {
  int dimensions = box->dimensions, axis = index % dimensions, sides = index / dimensions;
  Vector middle = box->center;
  for (int i = 1; i < dimensions; i++, sides >>= 1) {
    int side = (axis + i) % dimensions;
    double half = component(box->half, side);
    middle = advance(middle, box->frame[side], sides & 1 ? half : -half);
  }
  double half = component(box->half, axis);
  return (Segment){advance(middle, box->frame[axis], -half), advance(middle, box->frame[axis], half)};
}

static ClosestPoints point_to_polygon(Vector point, const Convex *polygon) {
  if (polygon_contains(polygon, point)) return between(point, point);
  ClosestPoints best = {.distance = INFINITY};
  for (int i = 0; i < polygon->vertex_count; i++) {
    Segment side = edge(polygon, i);
    keep_nearer(&best, closest_on_segment(point, side.from, side.to));
  }
  return best;
}

static ClosestPoints segment_to_segment(Segment a, Segment b, int dimensions) {
  ClosestPoints best = obb_closest_on_segment(a.from, b.from, b.to);
  if (is_zero(subtract(a.to, a.from))) return best;
  keep_nearer(&best, obb_closest_on_segment(a.to, b.from, b.to));
  keep_nearer(&best, reversed(obb_closest_on_segment(b.from, a.from, a.to)));
  keep_nearer(&best, reversed(obb_closest_on_segment(b.to, a.from, a.to)));
  try_crossing(a, b, dimensions, &best);
  return best;
}

// `outline` is a polygon or a capsule. Either one contains the other, or two edges cross, or a vertex is one
// of the closest points; and every vertex starts an edge.
static ClosestPoints outline_to_polygon(const Convex *outline, const Convex *polygon) {
  Vector corner = convex_vertex(outline, 0), other_corner = convex_vertex(polygon, 0);
  if (polygon_contains(polygon, corner)) return between(corner, corner);
  if (outline->vertex_count > 2 && polygon_contains(outline, other_corner))
    return between(other_corner, other_corner);
  ClosestPoints best = {.distance = INFINITY};
  for (int i = 0; i < outline->vertex_count && best.distance > 0; i++) {
    Segment own = edge(outline, i);
    for (int j = 0; j < polygon->vertex_count; j++) {
      Segment other = edge(polygon, j);
      if (!may_be_nearer(own, other, &best)) continue;
      keep_nearer(&best, closest_on_segment(own.from, other.from, other.to));
      keep_nearer(&best, reversed(closest_on_segment(other.from, own.from, own.to)));
      try_crossing(own, other, 2, &best);
    }
  }
  return best;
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

static ClosestPoints polygon_to_box(const Convex *polygon, const Convex *box) {
  if (polygon_contains(polygon, box->center)) return between(box->center, box->center);
  ClosestPoints best = {.distance = INFINITY};
  for (int i = 0; i < polygon->vertex_count && best.distance > 0; i++)
    keep_nearer(&best, segment_to_box(edge(polygon, i), box));
  return best;
}

// One of the two closest points lies on an edge. In 2D both do, unless one box contains the other.
static ClosestPoints box_to_box(const Convex *a, const Convex *b) {
  ClosestPoints best = reversed(segment_to_box(edge(b, 0), a));
  for (int i = 0; i < (a->dimensions == 2 ? 4 : 12) && best.distance > 0; i++) {
    keep_nearer(&best, segment_to_box(box_edge(a, i), b));
    if (a->dimensions == 3) keep_nearer(&best, reversed(segment_to_box(box_edge(b, i), a)));
  }
  return best;
}

static ClosestPoints convex_to_box(const Convex *a, const Convex *box) {
  switch (a->kind) {
  case KIND_BOX: return box_to_box(a, box);
  case KIND_POLYGON: return polygon_to_box(a, box);
  case KIND_CAPSULE: return segment_to_box(edge(a, 0), box);
  case KIND_BALL:
    return point_to_box(a->center, convex_inverse_rotate(box, subtract(a->center, box->center)), box);
  }
  UNREACHABLE();
}

static ClosestPoints convex_to_polygon(const Convex *a, const Convex *polygon) {
  switch (a->kind) {
  case KIND_BOX: break; // it would be `b`
  case KIND_POLYGON:
  case KIND_CAPSULE: return outline_to_polygon(a, polygon);
  case KIND_BALL: return point_to_polygon(a->center, polygon);
  }
  UNREACHABLE();
}

static ClosestPoints closest_in_order(const Convex *a, const Convex *b) {
  ASSERT(a->kind >= b->kind);
  switch (b->kind) {
  case KIND_BOX: return convex_to_box(a, b);
  case KIND_POLYGON: return convex_to_polygon(a, b);
  case KIND_CAPSULE: return segment_to_segment(edge(a, 0), edge(b, 0), a->dimensions);
  case KIND_BALL: return between(a->center, b->center);
  }
  UNREACHABLE();
}

ClosestPoints obb_closest_points(const ConvexPair *pair) {
  const Convex *a = &pair->a, *b = &pair->b;
  return a->kind >= b->kind ? closest_in_order(a, b) : reversed(closest_in_order(b, a));
}

Vector obb_shared_point(const ConvexPair *pair) {
  ClosestPoints closest = obb_closest_points(pair);
  double share = pair_radius(pair) > 0 ? pair->a.radius / pair_radius(pair) : 0.5;
  return add(pair->origin, advance(closest.on_a, subtract(closest.on_b, closest.on_a), share));
}
