#include "world/sides.h"

#include "geometry/collide.h"

#define SAME_WAY (1 - 1e-15) // cosines
#define ROUGHLY_SAME_WAY 0.99

static void add_side(Sides *sides, Separation side) {
  for (int i = 0; i < sides->count; i++) {
    double agreement = dot(side.normal, sides->list[i].normal);
    if (agreement >= SAME_WAY) return;
    sides->is_corner |= agreement < ROUGHLY_SAME_WAY;
  }
  if (sides->count < MAX_SIDES) sides->list[sides->count++] = side;
}

// Reports a face of the solid if it can, and of those the one that is least in the way. A round shape near
// the end of a face takes the face's plane too, not the tilted one of the corner: that is what hides a seam
// from it.
void obb_find_sides(const Pair *pair, Vector motion, double allowance, Sides *sides) {
  Owner best_owner = OWNER_NONE;
  sides->count = 0;
  sides->is_corner = false;
  for (int i = 0, count = slab_count(pair); i < count; i++) {
    Slab slab = pair_slab(pair, i);
    if (larger(slab.front, slab.back) < -allowance) continue;
    Owner owner = obb_slab_owner(pair, i);
    if (owner == OWNER_NONE && pair_radius(pair) > 0) continue;
    Separation side = slab.front >= slab.back ? slab_front(slab) : slab_back(slab);
    if (sides->count == 0 || owner > best_owner ||
        (owner == best_owner && dot(side.normal, motion) > dot(sides->normal, motion))) {
      best_owner = owner;
      sides->normal = side.normal;
    }
    add_side(sides, side);
  }
  if (sides->count > 0) return;
  add_side(sides, obb_separation(pair));
  sides->normal = sides->list[0].normal;
}
