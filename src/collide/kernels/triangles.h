// The tuned queries on triangles: a ball or a capsule against one, and a ray through a mesh. Each is compiled
// for any processor and for AVX2. Near a tie they give false or VERDICT_UNSURE, and the general code must
// answer.
#ifndef OBB_COLLIDE_KERNELS_TRIANGLES_H
#define OBB_COLLIDE_KERNELS_TRIANGLES_H

#include "bvh/wave.h"
#include "collide/kernels/verdict.h"
#include "collide/sat.h"
#include "collide/shape_cast.h"
#include "math/avx2.h"
#include "shape/parts.h"
#include "shape/ray.h"

// Both are relative to the position of the round shape, which is `a`.
typedef struct TrianglePair {
  Vector end, span; // of its core. A ball's span is zero
  double radius;
  Triangle triangle;
} TrianglePair;

// A ray through a mesh, which has been aimed as any PartCast is. Embed it likewise.
typedef struct MeshRay {
  PartCast cast;
  double limit; // the ray's own
  // Called for each triangle that it may hit. The hit is in local space, or NULL if the kernel is unsure.
  void (*visit)(struct MeshRay *ray, PartId part, const RayHit *hit);
} MeshRay;

typedef struct TriangleKernels {
  bool (*separation)(const TrianglePair *pair, Separation *separation); // as obb_separation
  // As obb_shape_cast, but it may miss an impact that comes after `limit`.
  Verdict (*cast)(const TrianglePair *pair, const Vector *step, double limit, double allowance,
                  Impact *impact);
  void (*ray_cast)(MeshRay *ray);
  // The same for up to WAVE_RAYS at once, in any order of triangles. Returns those that it gave up on.
  RaySet (*cast_rays)(MeshRay *const *rays, int count);
} TriangleKernels;

INTERNAL extern const TriangleKernels obb_triangle_kernels, obb_triangle_kernels_avx2;

static inline const TriangleKernels *triangle_kernels(void) { return FASTEST(&obb_triangle_kernels); }

// `ends` are relative to the center, and NULL for a ball.
static inline void set_round(TrianglePair *pair, Vector center, const double *ends, double radius) {
  pair->end = ends ? add(center, load_vector(ends, 3)) : center;
  pair->span = ends ? subtract(add(center, load_vector(ends + 3, 3)), pair->end) : ZERO;
  pair->radius = radius;
}

// These two return whether the kernels apply.

// It is much quicker than placing the part. `a` is convex, and is taken as translated by `offset`.
static inline bool pair_with_triangle(TrianglePair *pair, const Shape *a, Vector offset, const Shape *b,
                                      PartId part) {
  if (b->kind != KIND_MESH || a->radius == 0) return false;
  Vector origin = shape_get_in(a, ROW_POSITION, 3);
  Vector center = subtract(shape_get_in(a, ROW_CENTER, 3), origin);
  set_round(pair, add(center, offset), a->kind == KIND_BALL ? NULL : shape_placed_vertices(a), a->radius);
  place_triangle(b, part, origin, &pair->triangle);
  return true;
}

static inline bool as_triangle_pair(TrianglePair *pair, const ConvexPair *from) {
  const Convex *a = &from->a, *b = &from->b;
  if (b->kind != KIND_HULL || a->radius == 0 || shape_hull(b->shape)->vertex_count != 3) return false;
  set_round(pair, a->center, a->vertices, a->radius);
  UNROLLED for (int i = 0; i < 3; i++) pair->triangle.corners[i] = hull_vertex(b, i);
  return true;
}

#endif
