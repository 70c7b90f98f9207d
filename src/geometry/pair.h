// Two shapes as the general queries see them: unpacked, and relative to an origin nearby, so that distance
// from the world's origin costs no precision.
#ifndef OBB_PAIR_H
#define OBB_PAIR_H

#include "geometry/shape.h"

#define NEARLY_PARALLEL 1e-4 // the squared sine below which rounding tilts a cross product too much

typedef struct Core {
  Kind kind;
  int dimensions;
  int count; // of `points`; 0 for a box or ball
  const double *points;
  double radius;
  Vector center, half;
  Vector axes[3]; // square to one another; of length 1, except for a capsule
} Core;

typedef struct Pair {
  Core a, b;
  Vector origin;
} Pair;

// `a` is taken as moved by `shift`.
INTERNAL void obb_pair_init(Pair *pair, const Shape *a, Vector shift, const Shape *b);

// The same, with a lone point as `a`.
INTERNAL void obb_pair_init_point(Pair *pair, Vector point, const Shape *b);

// A bound on the coordinates in the pair, which sets the scale of its rounding errors.
INTERNAL double obb_pair_size(const Pair *pair);

// A generous bound on the rounding error in a distance between the two.
static inline double pair_noise(const Pair *pair) { return 1e-15 * obb_pair_size(pair); }

// A tighter bound, for a distance along a unit normal: the width of a level floor adds nothing to it.
INTERNAL double obb_pair_noise_along(const Pair *pair, Vector normal);

static inline double pair_radius(const Pair *pair) { return pair->a.radius + pair->b.radius; }

static inline Vector core_point(const Core *core, int index) {
  return add(core->center, load_vector(core->points + (ptrdiff_t)index * core->dimensions, core->dimensions));
}

// A bound on the core's coordinates.
static inline double core_size(const Core *core) {
  if (core->kind == KIND_CAPSULE) return largest(core_point(core, 0)) + largest(core_point(core, 1));
  return largest(core->center) + largest(core->half);
}

// The indices after and before this one, once around a list.
static inline int core_next(const Core *core, int index) { return index + 1 == core->count ? 0 : index + 1; }
static inline int core_previous(const Core *core, int index) { return (index ? index : core->count) - 1; }

static inline Vector core_unturn(const Core *core, Vector v) {
  return (Vector){dot(v, core->axes[0]), dot(v, core->axes[1]), dot(v, core->axes[2])};
}

static inline Vector core_turn(const Core *core, Vector local) {
  return advance(advance(times(core->axes[0], local.x), core->axes[1], local.y), core->axes[2], local.z);
}

// The direction of a × b, accurate even when they are nearly parallel. Zero if parallel within rounding.
INTERNAL Vector obb_common_normal(Vector a, Vector b);

#endif
