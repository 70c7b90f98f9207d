// A segment against a triangle. Its nearest point is an end that lies over the face, or else is found against
// the three edges at once (Ericson, 5.1.9 and 5.1.10). An answer stands only if the gap along its normal is
// as wide as its distance, so neither a sliver nor a crossing needs a case of its own.
//
// Include quad.h or quad_avx2.h first.
#ifndef OBB_COLLIDE_KERNELS_TRIANGLE_ROUND_H
#define OBB_COLLIDE_KERNELS_TRIANGLE_ROUND_H

#include "collide/kernels/triangles.h"

// A vector for each edge. The fourth lane repeats the first.
typedef struct Vectors {
  Quad x, y, z;
} Vectors;

KERNEL Vectors vectors_of(Vector a, Vector b, Vector c) {
  return (Vectors){quad_of(a.x, b.x, c.x, a.x), quad_of(a.y, b.y, c.y, a.y), quad_of(a.z, b.z, c.z, a.z)};
}

KERNEL Vectors vectors_splat(Vector v) {
  return (Vectors){quad_splat(v.x), quad_splat(v.y), quad_splat(v.z)};
}

KERNEL Vectors vectors_subtract(Vectors a, Vectors b) {
  return (Vectors){quad_subtract(a.x, b.x), quad_subtract(a.y, b.y), quad_subtract(a.z, b.z)};
}

KERNEL Vectors vectors_times(Vectors v, Quad k) {
  return (Vectors){quad_multiply(v.x, k), quad_multiply(v.y, k), quad_multiply(v.z, k)};
}

KERNEL Quad vectors_dot(Vectors a, Vectors b) {
  return quad_add(quad_add(quad_multiply(a.x, b.x), quad_multiply(a.y, b.y)), quad_multiply(a.z, b.z));
}

KERNEL Vectors vectors_cross(Vectors a, Vectors b) {
  return (Vectors){quad_determinant(a.y, a.z, b.y, b.z), quad_determinant(a.z, a.x, b.z, b.x),
                   quad_determinant(a.x, a.y, b.x, b.y)};
}

KERNEL Quad unit_share(Quad share) { return quad_min(quad_max(share, quad_splat(0)), quad_splat(1)); }
KERNEL Quad inverse_square(Quad square) {
  return quad_divide(quad_splat(1), quad_max(square, quad_splat(1e-100)));
}

// What stays the same as the round shape moves.
typedef struct Facet {
  Vectors corners, edges;
  Vector normal;
  double noise;
} Facet;

// Returns false if the triangle is too small to have a normal.
KERNEL bool load_facet(Facet *facet, const TrianglePair *pair) {
  const Vector *corners = pair->triangle.corners;
  Vector normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
  double size = sqrt(dot(normal, normal));
  facet->corners = vectors_of(corners[0], corners[1], corners[2]);
  facet->edges = vectors_subtract(vectors_of(corners[1], corners[2], corners[0]), facet->corners);
  double reach = sqrt(quad_number(quad_highest(vectors_dot(facet->corners, facet->corners))));
  facet->noise = 1e-15 * (reach + max_abs(pair->end) + max_abs(pair->span) + pair->radius);
  facet->normal = divide(normal, larger(size, 1e-40));
  return size > 1e-40;
}

// From the triangle to the segment, along a unit normal.
KERNEL double gap_along(Vectors offsets, Vector span, Vector normal) {
  return smaller(dot(span, normal), 0) -
         quad_number(quad_highest(vectors_dot(offsets, vectors_splat(normal))));
}

// To the segment from the nearest edge. `offsets` lead from the segment's first end to the corners.
KERNEL Vector from_nearest_edge(Vectors edges, Vectors offsets, Vectors span) {
  Quad span_square = vectors_dot(span, span), edge_squares = vectors_dot(edges, edges),
       both = vectors_dot(span, edges);
  Quad on_span = vectors_dot(offsets, span), on_edges = vectors_dot(offsets, edges);
  Quad per_edge_square = inverse_square(edge_squares);
  Quad s = quad_determinant(edge_squares, both, on_edges, on_span);
  s = unit_share(quad_multiply(s, inverse_square(quad_determinant(span_square, both, both, edge_squares))));
  Quad t = unit_share(quad_multiply(quad_subtract(quad_multiply(both, s), on_edges), per_edge_square));
  s = unit_share(quad_multiply(quad_add(quad_multiply(both, t), on_span), inverse_square(span_square)));
  Vectors between =
      vectors_subtract(vectors_subtract(vectors_times(span, s), offsets), vectors_times(edges, t));
  Quad squares = quad_subtract(quad_splat(0), vectors_dot(between, between));
  // Beside a long edge, rounding would tilt the normal along it.
  Quad tilt = quad_multiply(vectors_dot(between, edges), per_edge_square);
  tilt = quad_where(tilt, quad_min(t, quad_subtract(quad_splat(1), t)));
  between = vectors_subtract(between, vectors_times(edges, tilt));
  double x[4], y[4], z[4];
  quad_store(x, between.x);
  quad_store(y, between.y);
  quad_store(z, between.z);
  int lane = first_bit(quad_at_least(squares, quad_highest(squares)));
  return (Vector){x[lane], y[lane], z[lane]};
}

// The face's normal, on the side where most of the segment is.
KERNEL Vector facing_normal(const Facet *facet, const TrianglePair *pair, Vector end) {
  Vector middle = advance(subtract(end, pair->triangle.corners[0]), pair->span, 0.5);
  return times(facet->normal, copysign(1, dot(facet->normal, middle)));
}

// Whether a point lies over the face, beyond doubt. `offsets` lead from it to the corners.
KERNEL bool is_over_face(const Facet *facet, Vectors offsets) {
  Quad inside = vectors_dot(offsets, vectors_cross(facet->edges, vectors_splat(facet->normal)));
  Quad margin =
      quad_multiply(vectors_dot(facet->edges, facet->edges), quad_splat(facet->noise * facet->noise));
  return !quad_at_least(margin, quad_where(quad_multiply(inside, inside), inside));
}

// With the segment's first end there. Returns whether it is the true separation. If not, its gap is still a
// lower bound.
KERNEL bool measure_facet(const Facet *facet, const TrianglePair *pair, Vector end, Separation *separation) {
  Vectors offsets = vectors_subtract(facet->corners, vectors_splat(end)), span = vectors_splat(pair->span);
  Vector normal = facing_normal(facet, pair, end);
  double gap = gap_along(offsets, pair->span, normal), rise = dot(normal, pair->span);
  double distance = dot(normal, subtract(end, pair->triangle.corners[0])) + smaller(rise, 0);
  if (!is_over_face(facet, vectors_subtract(offsets, vectors_times(span, quad_splat(rise < 0))))) {
    Vector between = from_nearest_edge(facet->edges, offsets, span);
    distance = sqrt(dot(between, between));
    if (gap < distance - facet->noise && distance > 0) { // where both will do, the face's is the exact one
      normal = divide(between, distance);
      gap = gap_along(offsets, pair->span, normal);
    }
  }
  *separation = (Separation){normal, gap - pair->radius};
  return gap >= distance - 4 * facet->noise && distance > 1e6 * facet->noise;
}

static TARGET bool triangle_separation(const TrianglePair *pair, Separation *separation) {
  Facet facet;
  return load_facet(&facet, pair) && measure_facet(&facet, pair, pair->end, separation);
}

enum { MAX_FACET_STEPS = 12 }; // more are needed only near a tangent

// Conservative advancement, as in shape_cast.c. The first step goes to the triangle's plane, which is all
// that most casts need.
static TARGET Verdict triangle_cast(const TrianglePair *pair, const Vector *step, double limit,
                                    double allowance, Impact *impact) {
  Facet facet;
  if (!load_facet(&facet, pair)) return VERDICT_UNSURE;
  double t = 0, noise = facet.noise + 1e-15 * max_abs(*step), deep = pair->radius - allowance - 8 * noise;
  if (allowance < 64 * noise || deep <= 0) return VERDICT_UNSURE;
  Separation at = {facing_normal(&facet, pair, pair->end), -pair->radius};
  at.gap += gap_along(vectors_subtract(facet.corners, vectors_splat(pair->end)), pair->span, at.normal);
  bool is_true = false;
  for (int i = 0; i < MAX_FACET_STEPS; i++) {
    double speed = larger(-dot(at.normal, *step), 0);
    if (at.gap - speed * (1 - t) > 8 * noise - allowance || at.gap - speed * (limit - t) > 8 * noise)
      return VERDICT_NO;
    if (at.gap > noise || i == 0) {
      if (at.gap > noise) t += at.gap / speed;
      is_true = measure_facet(&facet, pair, advance(pair->end, *step, t), &at);
      continue;
    }
    if (!is_true) break;
    *impact = (Impact){t, at.normal, at.gap < -allowance - 8 * noise};
    if (impact->starts_deep) return VERDICT_YES;
    if (at.gap < 8 * noise - allowance) break;
    // It is a hit, and no graze, if the two nearest points alone get near enough.
    Vector between = times(at.normal, at.gap + pair->radius);
    between = advance(between, *step, smaller((at.gap + pair->radius) * speed / dot(*step, *step), 1 - t));
    return dot(between, between) < deep * deep ? VERDICT_YES : VERDICT_UNSURE;
  }
  return VERDICT_UNSURE;
}

#endif
