// Hides the seams of composite shapes from rays and sweeps, with no adjacency data.
//
// A side that a neighbour hides can be reached only at the instant when that neighbour is. So a cast notes
// whether the hits that tie for the earliest agree on the normal, as they nearly always do. If they do not,
// each part claims the hit with the faces that it has there, and a probe tells which of those lie open.
#ifndef OBB_COLLIDE_SEAMS_H
#define OBB_COLLIDE_SEAMS_H

#include "collide/pair.h"
#include "collide/swing.h"
#include "shape/parts.h"

typedef struct PartPair {
  PartId of_a, of_b;
} PartPair;

static inline bool pair_precedes(const void *first, const void *second) {
  const PartPair *p = first, *q = second;
  return is_same_part(p->of_b, q->of_b) ? part_precedes(p->of_a, q->of_a) : part_precedes(p->of_b, q->of_b);
}

// Hits that lie this near each other tie, given a bound on rounding. A slanting cast magnifies that.
static inline double tie_distance(double noise) { return larger(2 * noise, smaller(256 * noise, SLOP / 4)); }

// The earliest of the hits so far, with the lowest parts of those that tie.
typedef struct Earliest {
  double t, tie; // both in steps
  Vector normal;
  PartPair parts;
  bool is_disputed;
} Earliest;

// The rest is set by the first hit.
static inline void await_hits(Earliest *earliest, double tie) {
  earliest->t = INFINITY;
  earliest->tie = tie;
}

static inline double last_tie(const Earliest *earliest) { return earliest->t + earliest->tie; }

static inline void offer_hit(Earliest *earliest, double t, Vector normal, PartPair parts) {
  if (t > last_tie(earliest)) return;
  bool is_tie = t >= earliest->t - earliest->tie;
  earliest->is_disputed =
      is_tie && (earliest->is_disputed || max_abs(subtract(normal, earliest->normal)) > 1e-12);
  earliest->t = smaller(earliest->t, t);
  if (is_tie && !pair_precedes(&parts, &earliest->parts)) return;
  earliest->normal = normal;
  earliest->parts = parts;
}

// What a claim rests on, from the weakest.
typedef enum Claim { CLAIM_NONE, CLAIM_HIDDEN_FACE, CLAIM_FACE_OF_A, CLAIM_FACE_OF_B } Claim;

typedef struct Dispute {
  const Shape *a, *b; // whole. For a ray, `a` is NULL
  Vector direction;   // of the cast
  double distance;    // that it has come
  double depth;       // by which a face may be passed and still be touched
  bool is_at_start;   // of a ray, which then hits faces that it does not run into
  const Swing *swing; // if `a` swings. The direction and distance are then those of the point of contact
  double toi;         // of that swing

  Claim claim; // the best so far
  PartPair parts;
  Vector normal;
} Dispute;

static inline bool can_win_dispute(const Dispute *dispute, PartPair parts) {
  return dispute->claim < CLAIM_FACE_OF_B || pair_precedes(&parts, &dispute->parts);
}

// Whether two parts touch at a point, in world space, where a neighbour of either lies too.
INTERNAL bool obb_is_on_seam(const Dispute *dispute, PartPair parts, Vector point);

// Takes two parts that touch at a point in world space.
INTERNAL void obb_hear_claim(Dispute *dispute, const ConvexPair *pair, PartPair parts, Vector point);

// If no face lies open, the hit is on an edge or a corner, and stands as it is.
static inline void settle_dispute(const Dispute *dispute, Earliest *earliest) {
  if (dispute->claim < CLAIM_FACE_OF_A) return;
  earliest->normal = dispute->normal;
  earliest->parts = dispute->parts;
}

#endif
