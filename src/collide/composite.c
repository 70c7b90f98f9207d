#include "collide/composite.h"

#include "collide/kernels/triangles.h"
#include "collide/overlap.h"
#include "math/sort.h"

// Pairs of parts. None of the structs that hold a PartStorage is cleared, for its size.

typedef struct PairWalk {
  const Shape *a, *b;
  Vector step;  // of `a`
  double limit; // the fraction of it that matters. A visit may lower it, or make it negative to stop
  void (*visit)(struct PairWalk *walk, void *context);
  void *context;

  PartPair pair; // the one being visited
  const Shape *part_of_a;
  PartStorage storage[2];
} PairWalk;

// It is placed only on demand, since a kernel may do without.
static const Shape *part_of_b(PairWalk *walk) {
  return shape_part(walk->b, walk->pair.of_b, &walk->storage[1]);
}

typedef struct SideCast {
  PartCast cast;
  PairWalk *walk;
} SideCast;

static void visit_part_of_b(PartCast *cast, PartId part) {
  PairWalk *walk = ((SideCast *)cast)->walk;
  walk->pair.of_b = part;
  walk->visit(walk, walk->context);
  cast->local.path.limit = walk->limit;
}

static void pair_with_b(PairWalk *walk) {
  if (!is_composite(walk->b)) {
    walk->visit(walk, walk->context);
    return;
  }
  SideCast side;
  side.walk = walk;
  visit_parts(&side.cast, walk->b, &(SweptExtent){shape_extent(walk->part_of_a), walk->step, walk->limit},
              visit_part_of_b);
}

static void visit_part_of_a(PartCast *cast, PartId part) {
  PairWalk *walk = ((SideCast *)cast)->walk;
  walk->pair.of_a = part;
  walk->part_of_a = obb_place_part(walk->a, part, &walk->storage[0]);
  pair_with_b(walk);
  cast->local.path.limit = walk->limit;
}

// Visits at least the pairs that come within the slop as `a` moves along `step`. Returns false if it was
// stopped.
static NOT_INLINE bool walk_pairs(const Shape *a, Vector step, const Shape *b,
                                  void (*visit)(PairWalk *, void *), void *context) {
  PairWalk walk;
  walk.a = walk.part_of_a = a;
  walk.b = b;
  walk.step = step;
  walk.limit = 1;
  walk.visit = visit;
  walk.context = context;
  walk.pair = (PartPair){ONLY_PART, ONLY_PART};
  if (is_composite(a)) {
    SideCast side = {.walk = &walk};
    visit_parts(&side.cast, a, &(SweptExtent){shape_extent(b), negate(step), 1}, visit_part_of_a);
  } else {
    pair_with_b(&walk);
  }
  return walk.limit >= 0;
}

// Overlaps.

static void stop_at_collision(PairWalk *walk, void *context) {
  (void)context;
  if (parts_collide(walk->part_of_a, part_of_b(walk))) walk->limit = -1;
}

bool obb_composite_collides(const Shape *a, const Shape *b) {
  return !walk_pairs(a, ZERO, b, stop_at_collision, NULL);
}

static void stop_at_touch(PairWalk *walk, void *context) {
  (void)context;
  if (parts_touch(walk->part_of_a, part_of_b(walk))) walk->limit = -1;
}

bool obb_composite_touches(const Shape *a, const Shape *b) {
  return !walk_pairs(a, ZERO, b, stop_at_touch, NULL);
}

typedef struct Deepest {
  Separation separation;
  PartPair pair;
} Deepest;

static void keep_deepest(PairWalk *walk, void *context) {
  Deepest *deepest = context, found = {.pair = walk->pair};
  const Shape *other = part_of_b(walk);
  if (!parts_collide(walk->part_of_a, other)) return;
  obb_parts_separation(walk->part_of_a, other, &found.separation);
  double gap = found.separation.gap, least = deepest->separation.gap;
  if (gap < least || (gap == least && pair_precedes(&found.pair, &deepest->pair))) *deepest = found;
}

PartPair obb_composite_penetration(const Shape *a, const Shape *b, Separation *separation) {
  Deepest deepest = {{ZERO, INFINITY}};
  walk_pairs(a, ZERO, b, keep_deepest, &deepest);
  *separation = deepest.separation;
  return deepest.pair;
}

typedef struct PairList {
  PartPair *pairs;
  int count, room;
} PairList;

static void list_touching(PairWalk *walk, void *context) {
  PairList *list = context;
  if (!parts_touch(walk->part_of_a, part_of_b(walk))) return;
  if (list->count < list->room) list->pairs[list->count] = walk->pair;
  if (++list->count > MAX_TOUCHING_PAIRS) walk->limit = -1;
}

int obb_find_touching_parts(const Shape *a, const Shape *b, PartPair *pairs, int room) {
  PairList list = {pairs, 0, room};
  walk_pairs(a, ZERO, b, list_touching, &list);
  if (list.count <= room)
    merge_sort(pairs, pairs + list.count, (size_t)list.count, sizeof *pairs, pair_precedes);
  return list.count;
}

NOT_INLINE void obb_composite_manifold(const Shape *a, const Shape *b, PartPair pair, Manifold *manifold) {
  PartStorage storage[2];
  if (!obb_parts_manifold(shape_part(a, pair.of_a, &storage[0]), shape_part(b, pair.of_b, &storage[1]),
                          manifold))
    manifold->count = 0;
}

// Distances: a search of `a` for the parts nearest to `b`, and for each of those a search of `b`.

typedef struct Nearest {
  const Shape *a, *b, *part_of_a;
  Distance distance;
  PartPair pair, best_pair;
  PartStorage storage[2];
} Nearest;

typedef struct SideSearch {
  PartSearch search;
  Nearest *nearest;
  RoundedExtent other; // what is on the other side
} SideSearch;

static double least_distance_to(PartSearch *search, Extent extent) {
  const Shape *shape = search->shape;
  return least_distance(&((SideSearch *)search)->other, extent, placing_noise(shape), shape->dimensions);
}

// Nothing is nearer than a collision.
static double limit_of(const Nearest *nearest) {
  return nearest->distance.distance > 0 ? nearest->distance.distance : -1;
}

static void search_side(Nearest *nearest, const Shape *shape, const Shape *other,
                        void (*visit)(PartSearch *, PartId)) {
  if (!is_composite(shape)) {
    visit(&(SideSearch){.nearest = nearest}.search, ONLY_PART);
    return;
  }
  SideSearch side = {{{limit_of(nearest)}, shape, least_distance_to, visit}, nearest, rounded_extent(other)};
  obb_search_parts(&side.search);
}

static void measure_part_of_b(PartSearch *search, PartId part) {
  Nearest *nearest = ((SideSearch *)search)->nearest;
  Distance found;
  nearest->pair.of_b = part;
  obb_parts_distance(nearest->part_of_a, shape_part(nearest->b, part, &nearest->storage[1]), &found);
  double least = nearest->distance.distance;
  if (found.distance < least ||
      (found.distance == least && pair_precedes(&nearest->pair, &nearest->best_pair))) {
    nearest->distance = found;
    nearest->best_pair = nearest->pair;
  }
  search->local.limit = limit_of(nearest);
}

static void measure_part_of_a(PartSearch *search, PartId part) {
  Nearest *nearest = ((SideSearch *)search)->nearest;
  nearest->pair.of_a = part;
  nearest->part_of_a = shape_part(nearest->a, part, &nearest->storage[0]);
  search_side(nearest, nearest->b, nearest->part_of_a, measure_part_of_b);
  search->local.limit = limit_of(nearest);
}

NOT_INLINE bool obb_composite_distance(const Shape *a, const Shape *b, Distance *distance) {
  Nearest nearest;
  nearest.a = a;
  nearest.b = b;
  nearest.distance = (Distance){INFINITY};
  nearest.best_pair = (PartPair){ONLY_PART, ONLY_PART};
  search_side(&nearest, a, b, measure_part_of_a);
  *distance = nearest.distance;
  return distance->distance < INFINITY;
}

bool obb_composite_closest_point(const Shape *shape, Vector *point) {
  double memory[BOX_NUMBERS];
  Shape *ball = (Shape *)memory;
  Distance distance;
  obb_shape_init(ball, KIND_BALL, shape->dimensions, NULL, 0);
  obb_shape_set_position(ball, *point);
  if (!obb_composite_distance(ball, shape, &distance)) return false;
  *point = distance.on_b;
  return true;
}

// Sweeps.

typedef struct Sweep {
  Earliest earliest;
  bool starts_deep;
  Dispute dispute;
} Sweep;

// It may miss an impact that lies past the walk's limit.
static bool cast_parts(PairWalk *walk, Impact *impact) {
  TrianglePair pair;
  Verdict verdict = VERDICT_UNSURE;
  if (pair_with_triangle(&pair, walk->part_of_a, ZERO, walk->b, walk->pair.of_b))
    verdict = triangle_kernels()->cast(&pair, &walk->step, walk->limit, SLOP, impact);
  return verdict == VERDICT_UNSURE ? obb_parts_cast(walk->part_of_a, &walk->step, part_of_b(walk), impact)
                                   : verdict == VERDICT_YES;
}

static void keep_first_impact(PairWalk *walk, void *context) {
  Sweep *sweep = context;
  Impact impact;
  if (!cast_parts(walk, &impact)) return;
  offer_hit(&sweep->earliest, impact.toi, impact.normal, walk->pair);
  sweep->starts_deep = impact.starts_deep;
  walk->limit = impact.starts_deep ? -1 : smaller(last_tie(&sweep->earliest), 1);
}

static void hear_tied_impact(PairWalk *walk, void *context) {
  Sweep *sweep = context;
  Impact impact;
  ConvexPair pair;
  walk->limit = smaller(last_tie(&sweep->earliest), 1);
  if (!can_win_dispute(&sweep->dispute, walk->pair) || !cast_parts(walk, &impact) || impact.toi > walk->limit)
    return;
  pair_init(&pair, walk->part_of_a, times(walk->step, impact.toi), part_of_b(walk));
  obb_hear_claim(&sweep->dispute, &pair, walk->pair, obb_manifold_center(&pair, impact.normal));
}

bool obb_composite_sweep(const Shape *a, const Vector *step, const Shape *b, SweepHit *hit) {
  double tie = tie_distance(placing_noise(a) + placing_noise(b) + DOUBLE_NOISE * max_abs(*step));
  Sweep sweep;
  await_hits(&sweep.earliest, tie / larger(max_abs(*step), tie + 1e-300));
  sweep.starts_deep = false;
  walk_pairs(a, *step, b, keep_first_impact, &sweep);
  if (sweep.earliest.t == INFINITY) return false;
  if (sweep.starts_deep) {
    Separation separation;
    hit->parts = obb_composite_penetration(a, b, &separation);
    if (separation.gap == INFINITY) { // at extreme sizes, a cast and an overlap test can round differently
      hit->parts = sweep.earliest.parts;
      separation.normal = sweep.earliest.normal;
    }
    hit->impact = (Impact){0, separation.normal, true};
    return true;
  }
  if (sweep.earliest.is_disputed) {
    sweep.dispute = (Dispute){a, b, normalize(*step), sweep.earliest.t * length(*step), SLOP + tie};
    walk_pairs(a, *step, b, hear_tied_impact, &sweep);
    settle_dispute(&sweep.dispute, &sweep.earliest);
  }
  *hit = (SweepHit){{sweep.earliest.t, sweep.earliest.normal}, sweep.earliest.parts};
  return true;
}

// Whether it is round, and one point of it clearly lies furthest along a normal.
static bool find_round_tip(const Shape *shape, Vector normal, Vector *tip) {
  if (shape->radius == 0) return false;
  *tip = advance(shape_get(shape, ROW_CENTER), normal, shape->radius);
  if (shape->kind == KIND_BALL) return true;
  Vector span = subtract(shape_placed_vertex(shape, 1), shape_placed_vertex(shape, 0));
  double rise = dot(span, normal);
  *tip = add(*tip, shape_placed_vertex(shape, rise > 0));
  return fabs(rise) > 4 * SLOP + 1e-3 * max_abs(span);
}

NOT_INLINE Vector obb_composite_impact_point(const Shape *a, const Vector *step, const Shape *b,
                                             const SweepHit *hit) {
  PartStorage storage[2];
  const Shape *part = shape_part(a, hit->parts.of_a, &storage[0]);
  Vector tip;
  if (hit->impact.toi > 0 && find_round_tip(part, negate(hit->impact.normal), &tip))
    return advance(tip, *step, hit->impact.toi);
  return obb_parts_impact_point(part, step, shape_part(b, hit->parts.of_b, &storage[1]), &hit->impact);
}
