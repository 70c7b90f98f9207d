#include "geometry/nearest.h"

typedef struct Segment {
  Vector from, to;
} Segment;

static inline Nearest reversed(Nearest nearest) {
  return (Nearest){nearest.distance, nearest.on_b, nearest.on_a, negate(nearest.away)};
}

static inline Nearest between(Vector a, Vector b) {
  return (Nearest){length(subtract(a, b)), a, b, subtract(a, b)};
}

SPECIALIZED void keep_nearer(Nearest *best, Nearest other) {
  if (other.distance < best->distance) *best = other;
}

SPECIALIZED Nearest nearest_on_segment(Vector point, Vector from, Vector to) {
  Vector span = moderate(subtract(to, from)), offset = subtract(point, from);
  double along = dot(offset, span);
  if (along <= 0) return between(point, from);
  if (dot(subtract(point, to), span) >= 0) return between(point, to);
  Vector area = cross(span, offset);
  double square = dot(span, span); // under one root, a whole distance comes out whole
  double distance = largest(area) > 1e-100 ? sqrt(dot(area, area) / square) : length(area) / length(span);
  return (Nearest){distance, point, advance(from, span, along / square), cross(area, span)};
}

Nearest obb_nearest_on_segment(Vector point, Vector from, Vector to) {
  return nearest_on_segment(point, from, to);
}

// Where `a` passes closest to the line through `b`. Rounding may put that anywhere when they are nearly
// parallel, but then anywhere is as near.
SPECIALIZED void try_crossing(Segment a, Segment b, int dimensions, Nearest *best) {
  Vector span = subtract(a.to, a.from), other = moderate(subtract(b.to, b.from));
  Vector across =
      dimensions == 2 ? perpendicular(other) : cross(obb_common_normal(moderate(span), other), other);
  double from = dot(across, subtract(a.from, b.from)), to = dot(across, subtract(a.to, b.from));
  if ((from < 0) == (to < 0)) return;
  keep_nearer(best, obb_nearest_on_segment(advance(a.from, span, from / (from - to)), b.from, b.to));
}

// A cheap bound: two segments are no nearer than their bounding boxes.
static inline bool may_be_nearer(Segment a, Segment b, const Nearest *best) {
  Vector ahead = subtract(lowest(a.from, a.to), highest(b.from, b.to));
  Vector behind = subtract(lowest(b.from, b.to), highest(a.from, a.to));
  Vector gap = highest(highest(ahead, behind), ZERO);
  return dot(gap, gap) <= best->distance * best->distance;
}

// By the parity of the edges to the right, which a sliver can't fool.
static bool polygon_surrounds(const Core *polygon, Vector point) {
  bool inside = false;
  for (int i = 0; i < polygon->count; i++) {
    Vector from = subtract(core_point(polygon, i), point);
    Vector to = subtract(core_point(polygon, core_next(polygon, i)), point);
    if ((from.y > 0) != (to.y > 0) && from.x + (to.x - from.x) * (from.y / (from.y - to.y)) > 0)
      inside = !inside;
  }
  return inside;
}

// A capsule has two edges, there and back. A core without points gives its center.
SPECIALIZED Segment edge(const Core *core, int index) {
  if (core->count == 0) return (Segment){core->center, core->center};
  return (Segment){core_point(core, index), core_point(core, core_next(core, index))};
}

static Segment box_edge(const Core *box, int index) {
  int dimensions = box->dimensions, axis = index % dimensions, sides = index / dimensions;
  Vector middle = box->center;
  for (int i = 1; i < dimensions; i++, sides >>= 1) {
    int side = (axis + i) % dimensions;
    double half = component(box->half, side);
    middle = advance(middle, box->axes[side], sides & 1 ? half : -half);
  }
  double half = component(box->half, axis);
  return (Segment){advance(middle, box->axes[axis], -half), advance(middle, box->axes[axis], half)};
}

static Nearest point_to_polygon(Vector point, const Core *polygon) {
  if (polygon_surrounds(polygon, point)) return between(point, point);
  Nearest best = {.distance = INFINITY};
  for (int i = 0; i < polygon->count; i++) {
    Segment side = edge(polygon, i);
    keep_nearer(&best, nearest_on_segment(point, side.from, side.to));
  }
  return best;
}

static Nearest segment_to_segment(Segment a, Segment b, int dimensions) {
  Nearest best = obb_nearest_on_segment(a.from, b.from, b.to);
  if (is_zero(subtract(a.to, a.from))) return best;
  keep_nearer(&best, obb_nearest_on_segment(a.to, b.from, b.to));
  keep_nearer(&best, reversed(obb_nearest_on_segment(b.from, a.from, a.to)));
  keep_nearer(&best, reversed(obb_nearest_on_segment(b.to, a.from, a.to)));
  try_crossing(a, b, dimensions, &best);
  return best;
}

// For a polygon or a capsule. One holds the other, or their edges cross, or a corner is nearest; and every
// corner is the start of an edge.
static Nearest outline_to_polygon(const Core *outline, const Core *polygon) {
  Vector corner = core_point(outline, 0), other_corner = core_point(polygon, 0);
  if (polygon_surrounds(polygon, corner)) return between(corner, corner);
  if (outline->count > 2 && polygon_surrounds(outline, other_corner))
    return between(other_corner, other_corner);
  Nearest best = {.distance = INFINITY};
  for (int i = 0; i < outline->count && best.distance > 0; i++) {
    Segment own = edge(outline, i);
    for (int j = 0; j < polygon->count; j++) {
      Segment other = edge(polygon, j);
      if (!may_be_nearer(own, other, &best)) continue;
      keep_nearer(&best, nearest_on_segment(own.from, other.from, other.to));
      keep_nearer(&best, reversed(nearest_on_segment(other.from, own.from, own.to)));
      try_crossing(own, other, 2, &best);
    }
  }
  return best;
}

// How far a local point lies outside a box, along each axis.
static Vector excess(Vector point, Vector half) {
  return subtract(point, lowest(highest(point, negate(half)), half));
}

// A place on a segment, in the frame of a box.
typedef struct Station {
  double t;
  Vector point;
  double slope; // of the squared distance to the box
} Station;

static Station station(double t, Vector point, Vector span, Vector half) {
  return (Station){t, point, dot(span, excess(point, half))};
}

static Station part_way(Station from, Station to, double share) {
  return (Station){from.t + (to.t - from.t) * share,
                   advance(from.point, subtract(to.point, from.point), share), 0};
}

// The slope rises along the segment, in straight pieces that bend only on the planes of the sides: find the
// piece where it is zero. A bend is put exactly on its plane, or rounding would drown a slight slope.
static Station nearest_station(Vector from, Vector span, Vector half) {
  Station low = station(0, from, span, half), high = station(1, add(from, span), span, half);
  if (low.slope >= 0) return low;
  if (high.slope <= 0) return high;
  for (int side = 0; side < 6; side++) {
    int axis = side / 2;
    double plane = side & 1 ? component(half, axis) : -component(half, axis);
    double before = component(low.point, axis) - plane, after = component(high.point, axis) - plane;
    if (smaller(before, after) >= 0 || larger(before, after) <= 0) continue;
    Station bend = part_way(low, high, before / (before - after));
    bend = station(bend.t, with_component(bend.point, axis, plane), span, half);
    if (bend.slope == 0) return bend;
    *(bend.slope < 0 ? &low : &high) = bend;
  }
  return part_way(low, high, low.slope / (low.slope - high.slope));
}

static Nearest segment_to_box(Segment segment, const Core *box) {
  Vector span = subtract(segment.to, segment.from),
         from = core_unturn(box, subtract(segment.from, box->center));
  Station nearest = nearest_station(from, core_unturn(box, span), box->half);
  Vector outside = excess(nearest.point, box->half);
  Vector point = advance(segment.from, span, nearest.t), away = core_turn(box, outside);
  return (Nearest){length(outside), point, subtract(point, away), away};
}

static Nearest polygon_to_box(const Core *polygon, const Core *box) {
  if (polygon_surrounds(polygon, box->center)) return between(box->center, box->center);
  Nearest best = {.distance = INFINITY};
  for (int i = 0; i < polygon->count && best.distance > 0; i++)
    keep_nearer(&best, segment_to_box(edge(polygon, i), box));
  return best;
}

// One of the two nearest points lies on an edge. In 2D both do, unless one box holds the other.
static Nearest box_to_box(const Core *a, const Core *b) {
  Nearest best = reversed(segment_to_box(edge(b, 0), a));
  for (int i = 0; i < (a->dimensions == 2 ? 4 : 12) && best.distance > 0; i++) {
    keep_nearer(&best, segment_to_box(box_edge(a, i), b));
    if (a->dimensions == 3) keep_nearer(&best, reversed(segment_to_box(box_edge(b, i), a)));
  }
  return best;
}

// The kind of `a` is not before that of `b`.
static Nearest nearest_in_order(const Core *a, const Core *b) {
  switch (b->kind) {
  case KIND_BALL: return between(a->center, b->center);
  case KIND_CAPSULE: return segment_to_segment(edge(a, 0), edge(b, 0), a->dimensions);
  case KIND_POLYGON: return a->kind == KIND_BALL ? point_to_polygon(a->center, b) : outline_to_polygon(a, b);
  case KIND_BOX: break;
  }
  if (is_round(a->kind)) return segment_to_box(edge(a, 0), b);
  return a->kind == KIND_POLYGON ? polygon_to_box(a, b) : box_to_box(a, b);
}

Nearest obb_nearest(const Pair *pair) {
  const Core *a = &pair->a, *b = &pair->b;
  return a->kind >= b->kind ? nearest_in_order(a, b) : reversed(nearest_in_order(b, a));
}
