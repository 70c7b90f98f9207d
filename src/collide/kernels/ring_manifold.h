// The manifold of two rings. Each presents a corner or a face along the normal, and two faces meet over the
// stretch that both cover.
#ifndef OBB_COLLIDE_KERNELS_RING_MANIFOLD_H
#define OBB_COLLIDE_KERNELS_RING_MANIFOLD_H

#include "collide/kernels/ring_distance.h"
#include "shape/feature.h"

// A corner or a face, as distances across the normal (x) and along it (y). `from` is the less far across.
typedef struct Profile {
  Point from, to;
  bool is_corner;
  Vector corner; // the one that lies nearest to the other ring
} Profile;

// Returns false if a further corner is so nearly level that it might be part of the face.
KERNEL bool find_profile(const Rings *rings, int side, Vector normal, Profile *profile) {
  const Ring *ring = &rings->sides[side];
  Vector toward = out_of_b(normal, side), across = perpendicular(normal);
  int first = ring->count == 1 ? 0 : face_toward(ring, toward), second = ring_next(ring, first);
  Vector from = ring_corner(ring, side == SIDE_B ? first : second),
         to = ring_corner(ring, side == SIDE_B ? second : first);
  *profile = (Profile){{dot2(from, across), dot2(from, normal)}, {dot2(to, across), dot2(to, normal)}};
  profile->is_corner = ring->count == 1 || dot2(ring_normal(ring, first), toward) < END_ON;
  if (profile->is_corner) profile->corner = dot2(subtract(to, from), toward) > 0 ? to : from;
  return ring->count <= 2 || larger(dot2(ring_corner(ring, ring_previous(ring, first)), toward),
                                    dot2(ring_corner(ring, ring_next(ring, second)), toward)) <
                                 larger(dot2(from, toward), dot2(to, toward)) - SLOP;
}

KERNEL double height_at(const Profile *face, double x) {
  double share = clamp((x - face->from.x) / (face->to.x - face->from.x), 0, 1);
  return face->from.y + (face->to.y - face->from.y) * share;
}

KERNEL bool find_manifold(const Rings *rings, Vector normal, Manifold *manifold) {
  Profile a, b;
  if (!find_profile(rings, SIDE_A, normal, &a) || !find_profile(rings, SIDE_B, normal, &b)) return false;
  double radius_a = rings->sides[SIDE_A].radius, radius_b = rings->sides[SIDE_B].radius;
  if (a.is_corner || b.is_corner) {
    double gap = smaller(a.from.y, a.to.y) - larger(b.from.y, b.to.y) - rings->radius;
    Vector point = a.is_corner ? advance(a.corner, normal, -(radius_a + gap / 2))
                               : advance(b.corner, normal, radius_b + gap / 2);
    manifold->points[0] = in_world(rings, point);
    manifold->count = 1;
    return true;
  }
  double ends[2] = {larger(a.from.x, b.from.x), smaller(a.to.x, b.to.x)},
         weld = weld_distance(rings->noise / 8);
  if (smaller(a.to.x - a.from.x, b.to.x - b.from.x) <= SLOP || ends[1] < ends[0] - weld) return false;
  int count = 0;
  UNROLLED for (int i = 0; i < 2; i++) {
    double floor = height_at(&b, ends[i]), gap = height_at(&a, ends[i]) - floor - rings->radius;
    Vector point = advance(times(perpendicular(normal), ends[i]), normal, floor + radius_b + gap / 2);
    manifold->points[count] = in_world(rings, point);
    count += gap <= SLOP + rings->noise / 8;
  }
  manifold->count = count - (count == 2 && ends[1] - ends[0] <= weld);
  return count > 0;
}

static TARGET bool rings_manifold(const RingPair *pair, Point normal, Manifold *manifold) {
  Rings rings;
  return load_rings(&rings, pair, UNIT_NORMALS) &&
         find_manifold(&rings, (Vector){normal.x, normal.y}, manifold);
}

static TARGET Verdict rings_contacts(const RingPair *pair, Manifold *manifold) {
  Rings rings;
  Separation separation;
  if (!load_rings(&rings, pair, UNIT_NORMALS)) return VERDICT_UNSURE;
  Quad widest = measure_gaps(&rings);
  if (quad_number(widest) > rings.radius + SLOP + rings.noise) return VERDICT_NO;
  if (!find_separation(&rings, widest_face(&rings, widest), &separation)) return VERDICT_UNSURE;
  Verdict verdict = judge_gap(&rings, separation.gap - SLOP);
  if (verdict != VERDICT_YES) return verdict;
  if (rings.radius == 0 && separation.gap > SLOP / 2) return VERDICT_UNSURE; // that gap is only a lower bound
  return find_manifold(&rings, separation.normal, manifold) ? VERDICT_YES : VERDICT_UNSURE;
}

#endif
