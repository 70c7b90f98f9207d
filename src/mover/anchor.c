#include "mover/anchor.h"

#include "collide/overlap.h"
#include "mover/candidates.h"

// Relative to `origin`, so that distance from the world's origin costs no precision.
static void pair_with_point(ConvexPair *pair, Vector origin, Vector point, const Shape *shape) {
  pair_init_point(pair, origin, shape);
  pair->a.center = point;
}

double obb_depth_of_point(const Shape *shape, Vector point) {
  ConvexPair pair;
  pair_with_point(&pair, shape_get(shape, ROW_POSITION), point, shape);
  return -obb_separation(&pair).gap;
}

Vector obb_anchor(Move *move) {
  if (move->has_anchor) return move->anchor;
  const Shape *shape = proxy_shape(move->mover);
  Vector position = proxy_position(move->mover);
  Convex convex;
  obb_convex_init(&convex, shape, &position);
  Vector middle = obb_convex_middle(&convex);
  move->anchor = is_zero(middle) || obb_depth_of_point(shape, ZERO) > 2 * SLOP ? ZERO : middle;
  move->has_anchor = true;
  return move->anchor;
}

bool obb_is_flat(const Shape *shape) {
  Vector half = shape_get(shape, ROW_HALF);
  switch (shape_kind(shape)) {
  case KIND_BOX: return smaller(smaller(half.x, half.y), shape->dimensions == 3 ? half.z : INFINITY) <= SLOP;
  case KIND_POLYGON: return obb_polygon_area(shape) <= 4 * SLOP * max_abs(shape_extent(shape).half);
  case KIND_HULL: {
    double size = max_abs(shape_extent(shape).half);
    return obb_hull_volume(shape) <= 8 * SLOP * size * size;
  }
  case KIND_CAPSULE:
  case KIND_BALL: return shape->radius <= SLOP;
  }
  UNREACHABLE();
}

void obb_anchor_pair(Move *move, const Candidate *candidate, Vector displacement, ConvexPair *pair) {
  pair_with_point(pair, proxy_position(move->mover), add(obb_anchor(move), displacement),
                  candidate_shape(move, candidate));
  pair->a.radius = ANCHOR_RADIUS;
}

bool obb_holds_anchor(Move *move, const Candidate *candidate, Vector displacement) {
  ConvexPair pair;
  obb_anchor_pair(move, candidate, displacement, &pair);
  return obb_separation(&pair).gap + ANCHOR_RADIUS <= move->rounding;
}

// A ball that starts too deep may go no deeper but for rounding, or many moves would creep through.
bool obb_cast_anchor(Move *move, const Candidate *candidate, Vector displacement, Vector segment,
                     double *toi) {
  ConvexPair pair;
  Impact impact;
  obb_anchor_pair(move, candidate, displacement, &pair);
  if (!obb_shape_cast(&pair, segment, SLOP, &impact)) return false;
  *toi = impact.toi;
  if (!impact.starts_deep) return true;
  bool is_inside = obb_separation(&pair).gap + ANCHOR_RADIUS < -move->rounding;
  return !is_inside && dot(impact.normal, segment) < -4e-15 * max_abs(segment);
}
