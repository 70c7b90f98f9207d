#include "mover/anchor.h"

#include "collide/overlap.h"
#include "mover/candidates.h"

// Relative to `origin`, so that distance from the world's origin costs no precision.
static void pair_with_point(ConvexPair *pair, Vector origin, Vector point, const Shape *shape) {
  pair_init_point(pair, origin, shape);
  pair->a.center = point;
}

double obb_depth_in_mover(const Move *move, int mover_part, Vector point) {
  ConvexPair pair;
  pair_with_point(&pair, proxy_position(move->mover), point, mover_shape(move, mover_part));
  return -obb_separation(&pair).gap;
}

static Vector middle_of(const Move *move, int mover_part) {
  Vector position = proxy_position(move->mover);
  Convex convex;
  obb_convex_init(&convex, mover_shape(move, mover_part), &position);
  return obb_convex_middle(&convex);
}

// The position may lie on a seam, so it looks all around that.
static bool surrounds_position(const Shape *compound) {
  int dimensions = compound->dimensions;
  for (int corner = 0; corner < 1 << dimensions; corner++) {
    Vector point = ZERO;
    for (int i = 0; i < dimensions; i++)
      point = advance(point, shape_axis(compound, i, dimensions), corner >> i & 1 ? 2 * SLOP : -2 * SLOP);
    if (!shape_contains(compound, add(shape_get(compound, ROW_POSITION), point))) return false;
  }
  return true;
}

bool obb_is_anchor_at_position(Move *move) {
  if (move->knows_anchors) return move->is_anchor_at_position;
  move->knows_anchors = true;
  if (is_compound_move(move))
    return move->is_anchor_at_position = surrounds_position(proxy_shape(move->mover));
  move->anchor = middle_of(move, WHOLE_SHAPE);
  return move->is_anchor_at_position =
             is_zero(move->anchor) || obb_depth_in_mover(move, WHOLE_SHAPE, ZERO) > 2 * SLOP;
}

Vector obb_anchor(Move *move, int mover_part) {
  if (obb_is_anchor_at_position(move)) return ZERO;
  if (move->anchor_part != mover_part) move->anchor = middle_of(move, mover_part);
  move->anchor_part = mover_part;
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
  pair_with_point(pair, proxy_position(move->mover),
                  add(obb_anchor(move, candidate->mover_part), displacement),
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
                     Impact *impact) {
  ConvexPair pair;
  obb_anchor_pair(move, candidate, displacement, &pair);
  if (!obb_shape_cast(&pair, segment, SLOP, impact)) return false;
  if (!impact->starts_deep) return true;
  bool is_inside = obb_separation(&pair).gap + ANCHOR_RADIUS < -move->rounding;
  return !is_inside && dot(impact->normal, segment) < -4e-15 * max_abs(segment);
}
