#include "collide/pair.h"

double obb_pair_noise(const ConvexPair *pair) {
  return 1e-15 * (convex_magnitude(&pair->a) + convex_magnitude(&pair->b) + pair_radius(pair));
}

double obb_pair_noise_along(const ConvexPair *pair, Vector normal) {
  return ROUNDING * (dot(absolute(normal), pair_magnitudes(pair)) + pair_radius(pair));
}

// The rounding error of a short cross product points anywhere, even along the two edges, and would tilt the
// axis enough to give long thin boxes a false depth. Taking a's direction out of b first keeps it
// perpendicular to both.
Vector obb_common_normal(Vector a, Vector b) {
  Vector normal = cross(a, b);
  double square = dot(normal, normal), most = dot(a, a) * dot(b, b);
  if (square > NEARLY_PARALLEL * most) return normal;
  if (square <= 1e-30 * most) return ZERO;
  return rescale_pow2(cross(a, subtract(times(b, dot(a, a)), times(a, dot(a, b)))));
}
