// Two things keep this accurate where the textbook's form stalls. Directions come from cross products and not
// from the nearest point, so they stay square to the simplex however near the origin is. And the newest
// corner is always kept, so a step that gains too little to show in the distance is still taken. Such
// steps can be lost in the rounding of a cross product too, so after the first of them those are exact.
#include "collide/gjk.h"

#include "math/predicates.h"

enum { FREE_STALLS = 12 };     // steps that gain nothing; each one after these doubles the tolerance
enum { MAX_ITERATIONS = 256 }; // which is therefore never reached

// The part of a simplex that is nearest to the origin: its newest corner, and up to two of the older ones. A
// triangle is anticlockwise as seen from beyond it.
typedef struct Nearest {
  int count, others[2];
  Vector direction;
} Nearest;

// The simplex as seen from its newest corner.
typedef struct Fan {
  const DifferencePoint *others;
  Vector newest, edges[3];
  bool is_careful;
} Fan;

// newest × edges[i], which nearly cancels if the edge passes close to the origin.
SPECIALIZED Vector moment(const Fan *fan, int i) {
  return fan->is_careful ? obb_accurate_cross(ZERO, fan->newest, ZERO, fan->others[i].point)
                         : cross(fan->newest, fan->edges[i]);
}

// Along edges[i] × edges[j].
SPECIALIZED Vector fan_normal(const Fan *fan, int i, int j) {
  return fan->is_careful
             ? obb_accurate_cross(fan->newest, fan->others[i].point, fan->newest, fan->others[j].point)
             : common_normal(fan->edges[i], fan->edges[j]);
}

SPECIALIZED Nearest on_edge(const Fan *fan, int i) {
  return (Nearest){2, {i}, cross(fan->edges[i], moment(fan, i))};
}

// `normal` is that of edges[i] × edges[j].
SPECIALIZED Nearest on_triangle(const Fan *fan, int i, int j, Vector normal) {
  Vector newest = fan->newest, sideways = cross(newest, normal);
  bool is_along_i = dot(fan->edges[i], newest) < 0, is_along_j = dot(fan->edges[j], newest) < 0;
  bool is_past_i = fan->is_careful ? dot(moment(fan, i), normal) <= 0 : dot(fan->edges[i], sideways) >= 0;
  bool is_past_j = fan->is_careful ? dot(moment(fan, j), normal) >= 0 : dot(fan->edges[j], sideways) <= 0;
  if (is_past_i & is_along_i) return on_edge(fan, i);
  if (is_past_j & is_along_j) return on_edge(fan, j);
  if (is_past_i | is_past_j | !(is_along_i | is_along_j)) return (Nearest){1, {0}, newest};
  return dot(normal, newest) >= 0 ? (Nearest){3, {i, j}, normal} : (Nearest){3, {j, i}, negate(normal)};
}

static inline double square_distance(Vector direction, Vector corner) {
  double height = dot(direction, corner);
  return height > 0 ? height * height / dot(direction, direction) : 0;
}

// Of the nearest parts of two faces. A face's own is no further than an edge that it shares with the other,
// which settles most cases where the distances are too alike to compare.
static inline bool is_nearer(Nearest found, Nearest best, int shared_edge, Vector newest) {
  if (best.count == 1 || best.others[0] == shared_edge) return found.count == 2 || best.count == 1;
  if (found.count == 1 || found.others[0] == shared_edge) return false;
  return square_distance(found.direction, newest) < square_distance(best.direction, newest);
}

// The count is 4 if the origin is inside.
SPECIALIZED Nearest on_tetrahedron(const Fan *fan) {
  Vector newest = fan->newest;
  Nearest best = {4};
  if (dot(fan->edges[0], newest) >= 0 && dot(fan->edges[1], newest) >= 0 && dot(fan->edges[2], newest) >= 0)
    return (Nearest){1, {0}, newest};
  for (int j = 0, best_j = 0; j < 3; j++) {
    int i = j == 2 ? 0 : j + 1;
    Vector outward = fan_normal(fan, i, j);
    if (dot(outward, newest) >= 0) continue;
    Nearest found = on_triangle(fan, i, j, outward);
    if (found.count == 3) return found;
    if (best.count != 4 && !is_nearer(found, best, best_j == i ? i : j, newest)) continue;
    best = found;
    best_j = j;
  }
  return best;
}

SPECIALIZED void add_corner(Simplex *simplex, DifferencePoint corner, bool is_careful) {
  DifferencePoint *corners = simplex->corners;
  Fan fan = {corners, corner.point, {subtract(corners[0].point, corner.point)}, is_careful};
  Nearest nearest = {1, {0}, fan.newest};
  if (simplex->count == 1) {
    if (dot(fan.edges[0], fan.newest) < 0) nearest = on_edge(&fan, 0);
  } else if (simplex->count == 2) {
    fan.edges[1] = subtract(corners[1].point, fan.newest);
    nearest = on_triangle(&fan, 0, 1, fan_normal(&fan, 0, 1));
  } else {
    fan.edges[1] = subtract(corners[1].point, fan.newest);
    fan.edges[2] = subtract(corners[2].point, fan.newest);
    nearest = on_tetrahedron(&fan);
  }
  if (nearest.count == 3) {
    DifferencePoint first = corners[nearest.others[0]];
    corners[1] = corners[nearest.others[1]];
    corners[0] = first;
  } else if (nearest.count == 2) {
    corners[0] = corners[nearest.others[0]];
  }
  corners[nearest.count - 1] = corner;
  simplex->count = nearest.count;
  simplex->direction = nearest.direction;
}

static NOT_INLINE void add_corner_carefully(Simplex *simplex, DifferencePoint corner) {
  add_corner(simplex, corner, true);
}

// The floor on the magnitudes keeps every edge of a simplex long enough to be multiplied.
static inline Difference difference_of(const ConvexPair *pair) {
  Vector magnitudes = pair_magnitudes(pair);
  double size = max_abs(magnitudes), zoom = 1, floor = 0x1p-20 * size;
  if (size < 1e-10) {
    int exponent = 0;
    (void)frexp(larger(size, 1e-300), &exponent);
    zoom = ldexp(1, -exponent);
  }
  return (Difference){pair, zoom, times(highest(magnitudes, (Vector){floor, floor, floor}), zoom)};
}

void obb_gjk(const ConvexPair *pair, Interval wanted, Simplex *simplex) {
  Difference *difference = &simplex->difference;
  *difference = difference_of(pair);
  Vector toward = times(subtract(pair->b.center, pair->a.center), difference->zoom);
  DifferencePoint newest = difference_support(difference, toward);
  simplex->count = 1;
  simplex->corners[0] = newest;
  simplex->direction = newest.point;
  double low = wanted.low * difference->zoom, high = wanted.high * difference->zoom;
  double square = INFINITY, least = INFINITY, tolerance = 4;
  for (int i = 0, stalls = 0; i < MAX_ITERATIONS; i++) {
    Vector direction = simplex->direction, corner = newest.point;
    double noise = difference_noise(difference, direction);
    square = dot(direction, corner) <= noise ? 0 : square_distance(direction, corner);
    if (square <= low * low) break;
    if (square >= least && ++stalls > FREE_STALLS) tolerance *= 2;
    least = smaller(least, square);
    newest = difference_support(difference, negate(direction));
    double bound = dot(direction, newest.point);
    if (dot(direction, subtract(corner, newest.point)) <= tolerance * noise) break;
    if (bound > 0 && bound * bound > high * high * dot(direction, direction)) break;
    if (stalls > 0) {
      add_corner_carefully(simplex, newest);
    } else {
      add_corner(simplex, newest, false);
    }
  }
  simplex->distance = sqrt(square) / difference->zoom;
}

// Witnesses. Each is a blend of the corners whose weights are never negative, so it lies in the core. The
// weights of a sliver are ill-conditioned, so they are solved for one at a time, each on what the last has
// left.

static inline DifferencePoint advance_point(DifferencePoint at, const DifferencePoint *from,
                                            const DifferencePoint *to, double share) {
  return (DifferencePoint){advance(at.point, subtract(to->point, from->point), share),
                           advance(at.on_a, subtract(to->on_a, from->on_a), share)};
}

static inline DifferencePoint nearer(DifferencePoint a, DifferencePoint b) {
  return dot(b.point, b.point) < dot(a.point, a.point) ? b : a;
}

static DifferencePoint blend_edge(const DifferencePoint *from, const DifferencePoint *to) {
  Vector edge = subtract(to->point, from->point);
  double along = -dot(from->point, edge), square = dot(edge, edge);
  return along <= 0 ? *from : along >= square ? *to : advance_point(*from, from, to, along / square);
}

static DifferencePoint blend_triangle(const DifferencePoint *a, const DifferencePoint *b,
                                      const DifferencePoint *c) {
  Vector base = subtract(b->point, a->point), side = subtract(c->point, a->point);
  Vector up = cross(common_normal(base, side), base);
  double height = dot(up, side);
  if (height > 0) {
    double of_c = -dot(up, a->point) / height;
    DifferencePoint risen = advance_point(*a, a, c, of_c);
    double of_b = -dot(risen.point, base) / dot(base, base);
    if (of_b >= 0 && of_c >= 0 && of_b + of_c <= 1) return advance_point(risen, a, b, of_b);
  }
  return nearer(nearer(blend_edge(a, b), blend_edge(b, c)), blend_edge(c, a));
}

// Finds the section through the origin that is parallel to the base.
static DifferencePoint blend_tetrahedron(const Simplex *simplex) {
  const DifferencePoint *corners = simplex->corners, *apex = corners + 3;
  Vector up = common_normal(subtract(corners[1].point, corners[0].point),
                            subtract(corners[2].point, corners[0].point));
  double height = dot(up, subtract(corners[0].point, apex->point));
  double share = height > 0 ? clamp(dot(up, corners[0].point) / height, 0, 1) : 0;
  DifferencePoint section[3];
  for (int i = 0; i < 3; i++) section[i] = advance_point(corners[i], corners + i, apex, share);
  DifferencePoint best = blend_triangle(section, section + 1, section + 2);
  if (max_abs(best.point) <= 4 * ROUNDING * max_abs(simplex->difference.magnitudes)) return best;
  for (int i = 0; i < 4; i++)
    best = nearer(best, blend_triangle(corners + i, corners + (i + 1) % 4, corners + (i + 2) % 4));
  return best;
}

DifferencePoint obb_simplex_witness(const Simplex *simplex) {
  const DifferencePoint *corners = simplex->corners;
  switch (simplex->count) {
  case 1: return corners[0];
  case 2: return blend_edge(corners, corners + 1);
  case 3: return blend_triangle(corners, corners + 1, corners + 2);
  default: return blend_tetrahedron(simplex);
  }
}
