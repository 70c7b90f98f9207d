// The tuned queries on two 2D shapes, other than two boxes or two circles. Each is compiled for any processor
// and for AVX2. Near a tie they give false or VERDICT_UNSURE, and the general code must answer.
#ifndef OBB_COLLIDE_KERNELS_RINGS_H
#define OBB_COLLIDE_KERNELS_RINGS_H

#include "collide/distance.h"
#include "collide/kernels/verdict.h"
#include "collide/manifold.h"
#include "collide/sat.h"
#include "collide/shape_cast.h"
#include "math/avx2.h"

enum { MAX_RING_CORNERS = 32 }; // the work is the product of the two counts, and a mask has a bit for each

// Two shapes, of which the first may be displaced.
typedef struct RingPair {
  const Shape *a, *b;
  Point center; // that of `a`, relative to its position
} RingPair;

typedef struct RingKernels {
  Verdict (*meet)(const RingPair *pair, double margin);                     // whether they are within it
  bool (*separation)(const RingPair *pair, Separation *separation);         // as obb_separation
  bool (*distance)(const RingPair *pair, Distance *distance);               // as shapes_distance
  bool (*manifold)(const RingPair *pair, Point normal, Manifold *manifold); // as obb_manifold
  Verdict (*contacts)(const RingPair *pair, Manifold *manifold);            // the same, if they touch
  Verdict (*cast)(const RingPair *pair, Point step, double allowance, Impact *impact); // as obb_shape_cast
} RingKernels;

INTERNAL extern const RingKernels obb_ring_kernels, obb_ring_kernels_avx2;

static inline const RingKernels *ring_kernels(void) { return FASTEST(&obb_ring_kernels); }

static inline bool is_ring(const Shape *shape) {
  return shape->kind != KIND_POLYGON ||
         (shape->is_strictly_convex && shape->vertex_count <= MAX_RING_CORNERS);
}

static inline bool are_rings(const Shape *a, const Shape *b) {
  return a->dimensions == 2 && (a->kind != b->kind || !has_box_core(shape_kind(a))) && is_ring(a) &&
         is_ring(b);
}

// These two return whether the kernels apply.

static inline bool pair_rings(RingPair *pair, const Shape *a, const Shape *b) {
  if (!are_rings(a, b)) return false;
  Vector center = subtract(shape_get_in(a, ROW_CENTER, 2), shape_get_in(a, ROW_POSITION, 2));
  *pair = (RingPair){a, b, {center.x, center.y}};
  return true;
}

static inline bool as_ring_pair(RingPair *pair, const ConvexPair *from) {
  const Convex *a = &from->a, *b = &from->b;
  if (!a->shape || !are_rings(a->shape, b->shape)) return false;
  ASSERT(a->radius == a->shape->radius && b->radius == b->shape->radius);
  ASSERT(is_zero(subtract(b->center, subtract(shape_get(b->shape, ROW_CENTER), from->origin))));
  *pair = (RingPair){a->shape, b->shape, {a->center.x, a->center.y}};
  return true;
}

#endif
