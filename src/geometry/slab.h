// Separating axes for any pair of cores. Two convex cores are apart exactly when their projections on one of
// the pair's axes are, and when they overlap the shortest way out is along one of them.
#ifndef OBB_SLAB_H
#define OBB_SLAB_H

#include "geometry/extremes.h"

// How far `a` is beyond `b` along a unit normal, which points out of `b`. Negative for an overlap.
typedef struct Separation {
  Vector normal;
  double gap;
} Separation;

// Both sides of one axis: `front` is the gap along the normal and `back` the gap against it. An axis that
// the pair lacks has a zero normal and gaps of minus infinity.
typedef struct Slab {
  Vector normal;
  double front, back;
} Slab;

// What one slab of a pair leaves for the next, so that going through them in order takes linear time. It
// starts as zero.
typedef struct Trail {
  Extremes a, b;
} Trail;

// The sides of `b` come first, then those of `a`, then in 3D the pairs of edges.
static inline int slab_count(const Pair *pair) {
  if (pair->a.dimensions == 3) return 15;
  int count = 4;
  if (pair->a.kind == KIND_POLYGON) count += pair->a.count;
  if (pair->b.kind == KIND_POLYGON) count += pair->b.count;
  return count;
}

// Along any axis, of any length. Radii are counted.
INTERNAL Slab obb_slab_along(const Pair *pair, Vector axis);

INTERNAL Slab obb_general_slab(const Pair *pair, int index, Trail *trail);

// Whose face, if anyone's, an axis is square to.
typedef enum Owner { OWNER_NONE, OWNER_A, OWNER_B } Owner;

INTERNAL Owner obb_slab_owner(const Pair *pair, int index);

static inline double rectangle_reach(const Core *core, Vector axis) {
  double along = axis.x * core->axes[0].x + axis.y * core->axes[0].y;
  double across = axis.x * core->axes[1].x + axis.y * core->axes[1].y;
  return fabs(along) * core->half.x + fabs(across) * core->half.y;
}

// Two 2D boxes, the pair that most moves are made of, are worked out in line.
SPECIALIZED Slab pair_slab(const Pair *pair, int index, Trail *trail) {
  const Core *a = &pair->a, *b = &pair->b;
  if (a->dimensions != 2 || a->kind != KIND_BOX || b->kind != KIND_BOX)
    return obb_general_slab(pair, index, trail);
  const Core *owner = index < 2 ? b : a, *other = index < 2 ? a : b;
  Vector axis = owner->axes[index & 1];
  double distance = axis.x * (a->center.x - b->center.x) + axis.y * (a->center.y - b->center.y);
  double reach = (index & 1 ? owner->half.y : owner->half.x) + rectangle_reach(other, axis);
  return (Slab){axis, distance - reach, -distance - reach};
}

static inline Separation slab_front(Slab slab) { return (Separation){slab.normal, slab.front}; }
static inline Separation slab_back(Slab slab) { return (Separation){negate(slab.normal), slab.back}; }

// The wider of `best` and the slab's two sides; on a tie, the earlier.
static inline Separation widest(Separation best, Slab slab) {
  if (slab.front > best.gap) best = slab_front(slab);
  return slab.back > best.gap ? slab_back(slab) : best;
}

// Whether the cores meet. Nothing is normalised, so typed numbers touch exactly.
INTERNAL bool obb_cores_meet(const Pair *pair);

// The widest gap on any of the pair's axes: exact while the cores meet, and otherwise never too wide.
INTERNAL Separation obb_widest_slab(const Pair *pair);

// The same, tuned for two boxes.
INTERNAL Separation obb_widest_box_slab(const Pair *pair);

#endif
