#include "world/sides.h"

#include "geometry/collide.h"
#include "world/planes.h"

#define NEARLY_SAME_WAY (1 - 1e-6) // the cosine above which two normals are nearly one

enum { MAX_CANDIDATES = 16 };

typedef struct Candidate {
  Separation side;
  Owner owner;
} Candidate;

// The faces of the solid come first, and among equals the one that is least in the way.
static bool precedes(const Candidate *a, const Candidate *b, Vector motion) {
  if (a->owner != b->owner) return a->owner > b->owner;
  return dot(a->side.normal, motion) > dot(b->side.normal, motion);
}

// A round shape near the end of a face takes the face's plane, not the tilted one of the corner: that is what
// hides a seam from it.
static int list_candidates(const Pair *pair, Vector motion, double allowance, Candidate *list) {
  int count = 0;
  Trail trail = {0};
  for (int i = 0, slabs = slab_count(pair); i < slabs && count < MAX_CANDIDATES; i++) {
    Slab slab = pair_slab(pair, i, &trail);
    if (larger(slab.front, slab.back) < -allowance) continue;
    Candidate next = {slab.front >= slab.back ? slab_front(slab) : slab_back(slab), obb_slab_owner(pair, i)};
    if (next.owner == OWNER_NONE && pair_radius(pair) > 0) continue;
    int at = count++;
    for (; at > 0 && precedes(&next, &list[at - 1], motion); at--) list[at] = list[at - 1];
    list[at] = next;
  }
  return count;
}

// The first `faces` sides are the solid's. Each stands for all that is nearly parallel to it, or a tilted
// mover would drift along its own face.
static void add_side(Sides *sides, const Candidate *candidate, int faces) {
  bool is_new_way = false;
  for (int i = 0; i < sides->count; i++) {
    double agreement = dot(candidate->side.normal, sides->list[i].normal);
    if (agreement >= (i < faces && candidate->owner != OWNER_B ? NEARLY_SAME_WAY : SAME_WAY)) return;
    is_new_way |= agreement < NEARLY_SAME_WAY;
  }
  if (is_new_way) sides->touch = TOUCH_CORNER;
  if (sides->count < MAX_SIDES) sides->list[sides->count++] = candidate->side;
}

void obb_find_sides(const Pair *pair, Vector motion, double allowance, Sides *sides) {
  Candidate candidates[MAX_CANDIDATES];
  int count = list_candidates(pair, motion, allowance, candidates), faces = 0;
  Separation nearest = count == 0 || pair_radius(pair) > 0 ? obb_separation(pair) : candidates[0].side;
  if (count == 0) candidates[count++] = (Candidate){nearest, OWNER_NONE};
  bool is_on_face =
      candidates[0].owner == OWNER_B && dot(nearest.normal, candidates[0].side.normal) >= SAME_WAY;
  sides->count = 0;
  sides->nearest = nearest.normal;
  sides->touch = is_on_face || pair->b.radius > 0 ? TOUCH_SURFACE : TOUCH_TIP;
  for (int i = 0; i < count; i++) {
    add_side(sides, &candidates[i], faces);
    if (candidates[i].owner == OWNER_B) faces = sides->count;
  }
}
