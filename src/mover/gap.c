#include "mover/gap.h"

#include "collide/kernels/triangles.h"
#include "mover/candidates.h"

static bool as_triangle(const Move *move, const Candidate *candidate, Vector displacement,
                        TrianglePair *pair) {
  const Shape *whole = proxy_shape(candidate_owner(move, candidate));
  return whole->kind == KIND_MESH && pair_with_triangle(pair, mover_shape(move, candidate->mover_part),
                                                        displacement, whole, candidate->part);
}

// Returns false if the triangle kernel cannot tell.
static bool remember_plane(const Move *move, Candidate *candidate, const TrianglePair *pair,
                           Vector displacement) {
  Separation separation;
  if (!triangle_kernels()->separation(pair, &separation)) return false;
  const Vector *corners = pair->triangle.corners;
  double size = max_abs(corners[0]) + max_abs(corners[1]) + max_abs(corners[2]) + max_abs(pair->end) +
                max_abs(pair->span);
  candidate->clear_normal = separation.normal;
  candidate->clear_offset = dot(separation.normal, displacement) - separation.gap - SLOP / 4 +
                            4 * (move->rounding + DOUBLE_NOISE * (size + pair->radius));
  return true;
}

bool obb_may_overlap(const Move *move, Candidate *candidate, Vector displacement) {
  if (is_surely_clear(move, candidate, displacement, ZERO)) return false;
  TrianglePair pair;
  return !as_triangle(move, candidate, displacement, &pair) ||
         !remember_plane(move, candidate, &pair, displacement) ||
         !is_surely_clear(move, candidate, displacement, ZERO);
}

bool obb_cast_at(const Move *move, Candidate *candidate, Vector displacement, Vector segment,
                 double allowance, Impact *impact) {
  if (is_surely_clear(move, candidate, displacement, segment)) return false;
  TrianglePair with_triangle;
  if (as_triangle(move, candidate, displacement, &with_triangle)) {
    Verdict verdict = triangle_kernels()->cast(&with_triangle, &segment, 1, allowance, impact);
    if (verdict != VERDICT_UNSURE) return verdict == VERDICT_YES;
  }
  ConvexPair pair;
  candidate_pair(move, candidate, displacement, &pair);
  return obb_shape_cast(&pair, segment, allowance, impact);
}
