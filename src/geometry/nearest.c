#include "geometry/nearest.h"

typedef struct Segment {
  Vector from, to;
} Segment;

static Nearest nearer(Nearest best, Nearest other) { return other.distance < best.distance ? other : best; }

static Nearest reversed(Nearest nearest) {
  return (Nearest){nearest.distance, nearest.on_b, nearest.on_a, negate(nearest.away)};
}

static Nearest between(Vector a, Vector b) { return (Nearest){length(subtract(a, b)), a, b, subtract(a, b)}; }

Nearest obb_nearest_on_segment(Vector point, Vector from, Vector to) {
  Vector span = moderate(subtract(to, from)), offset = subtract(point, from);
  double along = dot(offset, span);
  if (along <= 0) return between(point, from);
  if (dot(subtract(point, to), span) >= 0) return between(point, to);
  Vector area = cross(span, offset);
  double square = dot(span, span); // under one root, a whole distance comes out whole
  double distance = largest(area) > 1e-100 ? sqrt(dot(area, area) / square) : length(area) / length(span);
  return (Nearest){distance, point, advance(from, span, along / square), cross(area, span)};
}

// Where `a` passes closest to the line through `b`. Rounding may put that anywhere when they are nearly
// parallel, but then anywhere is as near.
static Nearest nearest_crossing(Segment a, Segment b) {
  Vector span = subtract(a.to, a.from), other = moderate(subtract(b.to, b.from));
  Vector across = cross(obb_common_normal(moderate(span), other), other);
  double from = dot(across, subtract(a.from, b.from)), to = dot(across, subtract(a.to, b.from));
  if ((from < 0) == (to < 0)) return (Nearest){.distance = INFINITY};
  return obb_nearest_on_segment(advance(a.from, span, from / (from - to)), b.from, b.to);
}

static Nearest segment_to_segment(Segment a, Segment b) {
  Nearest best = obb_nearest_on_segment(a.from, b.from, b.to);
  if (is_zero(subtract(a.to, a.from))) return best;
  best = nearer(best, obb_nearest_on_segment(a.to, b.from, b.to));
  best = nearer(best, reversed(obb_nearest_on_segment(b.from, a.from, a.to)));
  best = nearer(best, reversed(obb_nearest_on_segment(b.to, a.from, a.to)));
  return nearer(best, nearest_crossing(a, b));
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

static int edge_count(const Core *core) {
  if (is_round(core->kind)) return 1;
  return core->count ? core->count : core->dimensions == 2 ? 4 : 12;
}

static Segment edge(const Core *core, int index) {
  if (core->count) return (Segment){core_point(core, index), core_point(core, core_next(core, index))};
  if (core->kind == KIND_BALL) return (Segment){core->center, core->center};
  int dimensions = core->dimensions, axis = index % dimensions, sides = index / dimensions;
  Vector middle = core->center;
  for (int i = 1; i < dimensions; i++, sides >>= 1) {
    int side = (axis + i) % dimensions;
    middle = advance(middle, core->axes[side],
                     sides & 1 ? component(core->half, side) : -component(core->half, side));
  }
  double half = component(core->half, axis);
  return (Segment){advance(middle, core->axes[axis], -half), advance(middle, core->axes[axis], half)};
}

static Nearest segment_to_list(Segment segment, const Core *core) {
  if (core->kind == KIND_POLYGON && polygon_surrounds(core, segment.from))
    return between(segment.from, segment.from);
  Nearest best = {.distance = INFINITY};
  for (int i = 0; i < edge_count(core); i++) best = nearer(best, segment_to_segment(segment, edge(core, i)));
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
// piece where it is zero. A bend is put exactly on its plane, or rounding would drown the slope along a
// parallel side.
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

static Nearest edges_to_core(const Core *a, const Core *b) {
  Nearest best = {.distance = INFINITY};
  for (int i = 0; i < edge_count(a) && best.distance > 0; i++)
    best = nearer(best, b->count ? segment_to_list(edge(a, i), b) : segment_to_box(edge(a, i), b));
  return best;
}

// One of the two nearest points always lies on an edge. A round shape's core is a single edge, so the later
// kind, which is the simpler, supplies the edges; only two solid cores must be tried both ways.
Nearest obb_nearest(const Pair *pair) {
  const Core *a = &pair->a, *b = &pair->b;
  if (a->kind == KIND_BALL && b->kind == KIND_BALL) return between(a->center, b->center);
  if (is_round(b->kind) && b->kind > a->kind) return reversed(edges_to_core(b, a));
  Nearest best = edges_to_core(a, b);
  if (is_round(a->kind) || best.distance == 0) return best;
  return nearer(best, reversed(edges_to_core(b, a)));
}
