#include "geometry/collide.h"

#include "geometry/nearest.h"

static bool precedes(const Shape *a, const Shape *b) {
  if (a->kind != b->kind) return a->kind < b->kind;
  if (a->count != b->count) return a->count < b->count;
  if (center_precedes(a, b) || center_precedes(b, a)) return center_precedes(a, b);
  const double *u = shape_placed_points(a), *v = shape_placed_points(b);
  for (int i = 0; i < a->count * a->dimensions; i++)
    if (u[i] != v[i]) return u[i] < v[i];
  return false;
}

static bool collide_as_pair(const Shape *a, const Shape *b) {
  Pair pair;
  bool swap = precedes(b, a);
  obb_pair_init(&pair, swap ? b : a, ZERO, swap ? a : b);
  if (pair_radius(&pair) == 0) return obb_cores_meet(&pair);
  Nearest nearest = obb_nearest(&pair);
  double gap = nearest.distance - pair_radius(&pair);
  if (gap <= 0 || gap > pair_noise(&pair)) return gap <= 0;
  // A gap that rounding could have made is a touch, so that typed numbers meet.
  return gap <= obb_pair_noise_along(&pair, normalize(nearest.away)) || obb_cores_meet(&pair);
}

// A ball against a box or a ball is too simple to be worth unpacking, unless they nearly touch.
SPECIALIZED bool collide_with_ball(const Shape *shape, const Shape *ball, int dimensions) {
  Vector offset = subtract(load_vector(ball->numbers, dimensions), load_vector(shape->numbers, dimensions));
  Vector half = load_vector(shape->numbers + row_start(ROW_HALF, dimensions), dimensions);
  if (shape->kind == KIND_BOX) offset = shape_unturn(shape, offset, dimensions);
  double distance = length(highest(subtract(absolute(offset), half), ZERO));
  double gap = distance - (shape->radius + ball->radius);
  return fabs(gap) > 1e-14 * (distance + largest(half)) ? gap < 0 : collide_as_pair(shape, ball);
}

bool obb_collide_general(const Shape *a, const Shape *b) {
  if (a->count > 0 || b->count > 0) return collide_as_pair(a, b);
  const Shape *ball = b->kind == KIND_BALL ? b : a, *other = ball == b ? a : b;
  return a->dimensions == 2 ? collide_with_ball(other, ball, 2) : collide_with_ball(other, ball, 3);
}

bool obb_touch_general(const Shape *a, const Shape *b) {
  if (shapes_collide(a, b)) return true;
  Pair pair;
  obb_pair_init(&pair, a, ZERO, b);
  return obb_separation(&pair).gap <= SLOP && obb_nearest(&pair).distance - pair_radius(&pair) <= SLOP;
}

// The gap along any direction is a lower bound, so the widest of some candidates can only be the better one.
// The right direction is square to a side (a slab), to one edge, or to nothing.
static Separation search_directions(const Pair *pair, Vector away) {
  Separation best = obb_widest_slab(pair);
  if (is_zero(away)) return best;
  away = normalize(away);
  best = widest(best, obb_slab_along(pair, away));
  for (int i = 0; i < 6 && pair->a.dimensions == 3; i++) {
    Vector edge = i < 3 ? pair->a.axes[i] : pair->b.axes[i - 3];
    best = widest(best, obb_slab_along(pair, cross(edge, cross(away, edge))));
  }
  return best;
}

// Rounding tilts the direction between very close cores, and can pick a corner for the side next to it. The
// gap along a tilted direction falls short of the distance. A ball against a box or a ball is safe from this.
static bool is_true_direction(const Pair *pair, Nearest nearest) {
  if (is_zero(nearest.away)) return false;
  if (pair->a.count == 0 && pair->b.count == 0) return true;
  return obb_slab_along(pair, nearest.away).front + pair_radius(pair) >=
         nearest.distance - 4 * pair_noise(pair);
}

Separation obb_separation(const Pair *pair) {
  if (pair_radius(pair) == 0) return obb_widest_slab(pair);
  Nearest nearest = obb_nearest(pair);
  if (!is_true_direction(pair, nearest)) return search_directions(pair, nearest.away);
  return (Separation){normalize(nearest.away), nearest.distance - pair_radius(pair)};
}

Vector obb_shared_point(const Pair *pair) {
  Nearest nearest = obb_nearest(pair);
  double share = pair_radius(pair) > 0 ? pair->a.radius / pair_radius(pair) : 0.5;
  return add(pair->origin, advance(nearest.on_a, subtract(nearest.on_b, nearest.on_a), share));
}

// The nearest points of the surfaces, for shapes that are apart.
static Distance distance_apart(const Pair *pair) {
  Nearest nearest = obb_nearest(pair);
  Vector normal = normalize(nearest.away);
  return (Distance){larger(nearest.distance - pair_radius(pair), 0),
                    add(pair->origin, advance(nearest.on_a, normal, -pair->a.radius)),
                    add(pair->origin, advance(nearest.on_b, normal, pair->b.radius))};
}

Distance obb_distance(const Shape *a, const Shape *b) {
  Pair pair;
  obb_pair_init(&pair, a, ZERO, b);
  if (!shapes_collide(a, b)) return distance_apart(&pair);
  Vector shared = obb_shared_point(&pair);
  return (Distance){0, shared, shared};
}

Vector obb_closest_point(const Shape *shape, Vector point) {
  Pair pair;
  obb_pair_init_point(&pair, point, shape);
  return distance_apart(&pair).on_b;
}
