// A ring is the core of a 2D shape as a list of corners and of the faces between them, laid out so that four
// faces are tested at once. A circle has one corner and no face, and a capsule two of each.
//
// The faces of two rings are those of their Minkowski difference, so the gap at each face (as in SAT) settles
// every query. Include quad.h or quad_avx2.h first.
#ifndef OBB_COLLIDE_KERNELS_RING_H
#define OBB_COLLIDE_KERNELS_RING_H

#include "collide/kernels/rings.h"

#define RING_NOISE 0x1p-47 // relative: more than the rounding here and in the general code together

// Anticlockwise. Face i runs from corner i to the next. Each list repeats itself up to a multiple of four.
typedef struct Ring {
  int count, face_count;
  double radius;
  double x[MAX_RING_CORNERS], y[MAX_RING_CORNERS];
  double normal_x[MAX_RING_CORNERS], normal_y[MAX_RING_CORNERS]; // outward
  double gaps[MAX_RING_CORNERS];                                 // from each face to the other core
} Ring;

enum { SIDE_B, SIDE_A }; // the faces of `b` win ties, as in SAT

typedef struct Rings {
  Ring sides[2];
  Vector origin;
  double radius, noise;
} Rings;

KERNEL double dot2(Vector a, Vector b) { return dot_in(a, b, 2); }
KERNEL double max_abs2(Vector v) { return larger(fabs(v.x), fabs(v.y)); }
KERNEL Vector ring_corner(const Ring *ring, int index) { return (Vector){ring->x[index], ring->y[index]}; }
KERNEL Vector ring_normal(const Ring *ring, int index) {
  return (Vector){ring->normal_x[index], ring->normal_y[index]};
}
KERNEL int ring_next(const Ring *ring, int index) { return index + 1 == ring->count ? 0 : index + 1; }
KERNEL int ring_previous(const Ring *ring, int index) { return (index ? index : ring->count) - 1; }

KERNEL Vector in_world(const Rings *rings, Vector point) {
  return (Vector){rings->origin.x + point.x, rings->origin.y + point.y};
}

// Turns a direction out of that side into one out of `b`, and back.
KERNEL Vector out_of_b(Vector v, int side) { return (Vector){v.x * (1 - 2 * side), v.y * (1 - 2 * side)}; }

// Four dot products.
KERNEL Quad quad_along(const double *x, const double *y, Vector v) {
  return quad_add(quad_multiply(quad_load(x), quad_splat(v.x)), quad_multiply(quad_load(y), quad_splat(v.y)));
}

// How far the planes of four faces are from the origin.
KERNEL Quad face_offsets(const Ring *ring, int first) {
  return quad_add(quad_multiply(quad_load(ring->normal_x + first), quad_load(ring->x + first)),
                  quad_multiply(quad_load(ring->normal_y + first), quad_load(ring->y + first)));
}

// Loading. Each function returns a bound on the coordinates, or infinity if a face has no direction.

typedef enum Loading {
  UNIT_NORMALS,
  ANY_NORMALS, // a box's are unit, and any other's as long as its face
  FOUR_CORNERS // the same, for a box or a polygon of three or four, so that no loop is left
} Loading;

KERNEL double load_list(Ring *ring, const Shape *shape, Vector center, Loading loading) {
  const double *low = shape->numbers + vertices_start(2),
               *high = low + 2 * (ptrdiff_t)(shape->vertex_count - 1);
  const double *first = shape->is_clockwise ? high : low, *last = shape->is_clockwise ? low : high;
  ptrdiff_t stride = shape->is_clockwise ? -2 : 2;
  const double *points[5] = {[4] = first};
  int count = ring->count = ring->face_count = loading == FOUR_CORNERS ? 4 : shape->vertex_count;
  for (int i = 0; i < count; i += 4) {
    points[0] = points[4];
    UNROLLED for (int k = 0; k < 4; k++) points[k + 1] = points[k] == last ? first : points[k] + stride;
    Quad x, y, next_x, next_y;
    quad_gather(points, &x, &y);
    quad_gather(points + 1, &next_x, &next_y);
    Quad out_x = quad_subtract(next_y, y), out_y = quad_subtract(x, next_x);
    Quad size = quad_sqrt(quad_add(quad_multiply(out_x, out_x), quad_multiply(out_y, out_y)));
    quad_store(ring->x + i, quad_add(x, quad_splat(center.x)));
    quad_store(ring->y + i, quad_add(y, quad_splat(center.y)));
    quad_store(ring->normal_x + i, loading == UNIT_NORMALS ? quad_divide(out_x, size) : out_x);
    quad_store(ring->normal_y + i, loading == UNIT_NORMALS ? quad_divide(out_y, size) : out_y);
  }
  if (loading == FOUR_CORNERS || shape->kind == KIND_POLYGON)
    return max_abs2(center) + max_abs2(shape_get_in(shape, ROW_HALF, 2));
  Vector from = load_vector(low, 2), to = load_vector(high, 2);
  return max_abs2(subtract(to, from)) > 1e-100 ? max_abs2(add(center, from)) + max_abs2(add(center, to))
                                               : INFINITY;
}

KERNEL double load_box(Ring *ring, const Shape *box, Vector center) {
  Vector half = shape_get_in(box, ROW_HALF, 2);
  Vector u = shape_axis(box, 0, 2), v = shape_axis(box, 1, 2);
  Vector rising = advance(times(u, half.x), v, half.y), falling = advance(times(u, half.x), v, -half.y);
  ring->count = ring->face_count = 4;
  quad_store(ring->x, quad_add(quad_splat(center.x), quad_of(falling.x, rising.x, -falling.x, -rising.x)));
  quad_store(ring->y, quad_add(quad_splat(center.y), quad_of(falling.y, rising.y, -falling.y, -rising.y)));
  quad_store(ring->normal_x, quad_of(u.x, v.x, -u.x, -v.x));
  quad_store(ring->normal_y, quad_of(u.y, v.y, -u.y, -v.y));
  return smaller(half.x, half.y) > 0 ? max_abs2(center) + max_abs2(half) : INFINITY;
}

KERNEL double load_ring(Ring *ring, const Shape *shape, Vector center, Loading loading) {
  ring->radius = shape->radius;
  if (loading == FOUR_CORNERS)
    return shape->kind == KIND_BOX ? load_box(ring, shape, center) : load_list(ring, shape, center, loading);
  switch (shape_kind(shape)) {
  case KIND_POLYGON:
  case KIND_CAPSULE: return load_list(ring, shape, center, loading);
  case KIND_BOX: return load_box(ring, shape, center);
  case KIND_BALL:
    ring->count = 1;
    ring->face_count = 0;
    quad_store(ring->x, quad_splat(center.x));
    quad_store(ring->y, quad_splat(center.y));
    return max_abs2(center);
  case KIND_HULL: break;
  }
  UNREACHABLE();
}

// Returns false if they are so large that rounding nears the slop, or so small that squares might underflow.
// The noise also covers the general code when it takes the position of `b` as its origin.
KERNEL bool load_rings(Rings *rings, const RingPair *pair, Loading loading) {
  const Shape *a = pair->a, *b = pair->b;
  Vector origin = shape_get_in(a, ROW_POSITION, 2);
  double size = max_abs2(subtract(shape_get_in(b, ROW_POSITION, 2), origin));
  size += load_ring(&rings->sides[SIDE_A], a, (Vector){pair->center.x, pair->center.y}, loading);
  size += load_ring(&rings->sides[SIDE_B], b, subtract(shape_get_in(b, ROW_CENTER, 2), origin), loading);
  rings->origin = origin;
  rings->radius = a->radius + b->radius;
  rings->noise = RING_NOISE * (size + rings->radius);
  return rings->noise < SLOP / 16 && rings->noise > 1e-40;
}

// Gaps.

// Sets the gaps, and returns the widest in every lane.
KERNEL Quad measure_gaps(Rings *rings) {
  Quad widest = quad_splat(-INFINITY);
  UNROLLED for (int side = 0; side < 2; side++) {
    Ring *ring = &rings->sides[side];
    const Ring *other = &rings->sides[1 - side];
    for (int i = 0; i < ring->face_count; i += 4) {
      const double *x = ring->normal_x + i, *y = ring->normal_y + i;
      Quad least = quad_min(quad_along(x, y, ring_corner(other, 0)), quad_along(x, y, ring_corner(other, 1)));
      for (int j = 2; j < other->count; j += 2)
        least = quad_min(least, quad_min(quad_along(x, y, ring_corner(other, j)),
                                         quad_along(x, y, ring_corner(other, j + 1))));
      Quad gaps = quad_subtract(least, face_offsets(ring, i));
      quad_store(ring->gaps + i, gaps);
      widest = quad_max(widest, gaps);
    }
  }
  return quad_highest(widest);
}

typedef struct Face {
  int side, index;
  Vector normal; // out of `b`
  double gap;
  bool is_tied; // with one that faces another way
} Face;

static NOT_INLINE TARGET bool has_rival(const Rings *rings, const unsigned tied[2], Vector normal) {
  for (int side = 0; side < 2; side++) {
    for (unsigned bits = tied[side]; bits; bits &= bits - 1) {
      Vector other = out_of_b(ring_normal(&rings->sides[side], first_bit(bits)), side);
      if (max_abs2(subtract(normal, other)) > 1e-12) return true;
    }
  }
  return false;
}

// A bit for each face whose gap is at least that wide.
KERNEL unsigned faces_as_wide(const Ring *ring, Quad gap) {
  unsigned bits = 0;
  for (int i = 0; i < ring->face_count; i += 4) bits |= quad_at_least(quad_load(ring->gaps + i), gap) << i;
  return bits & (unsigned)((UINT64_C(1) << ring->face_count) - 1);
}

// The first face whose gap is within rounding of the widest.
KERNEL Face widest_face(const Rings *rings, Quad widest) {
  Quad enough = quad_subtract(widest, quad_splat(rings->noise));
  unsigned tied[2] = {faces_as_wide(&rings->sides[SIDE_B], enough),
                      faces_as_wide(&rings->sides[SIDE_A], enough)};
  int side = tied[SIDE_B] == 0, index = first_bit(tied[side]);
  uint64_t both = tied[SIDE_B] | (uint64_t)tied[SIDE_A] << 32;
  Vector normal = out_of_b(ring_normal(&rings->sides[side], index), side);
  return (Face){side, index, normal, rings->sides[side].gaps[index],
                (both & (both - 1)) && has_rival(rings, tied, normal)};
}

// The index of the first of some corners or normals that lies furthest along a direction.
KERNEL int furthest_along(const double *x, const double *y, int count, Vector direction) {
  Quad most = quad_along(x, y, direction);
  for (int i = 4; i < count; i += 4) most = quad_max(most, quad_along(x + i, y + i, direction));
  most = quad_highest(most);
  unsigned bits = 0;
  for (int i = 0; i < count; i += 4) bits |= quad_at_least(quad_along(x + i, y + i, direction), most) << i;
  return first_bit(bits);
}

KERNEL int face_toward(const Ring *ring, Vector direction) {
  return furthest_along(ring->normal_x, ring->normal_y, ring->face_count, direction);
}

#endif
