#include "collide/queries.h"

#include "collide/narrow_phase.h"
#include "collide/overlap.h"

// Pairs of parts.

// Returns false to stop.
typedef bool PartPairVisitor(void *context, Part a, Part b);

typedef struct PartPairs {
  const Shape *b;
  Vector step;
  double margin;
  PartPairVisitor *visit;
  void *context;
  Part part_of_a; // the one being paired
} PartPairs;

static inline bool visit_part_of_b(void *context, Part part) {
  const PartPairs *pairs = context;
  return pairs->visit(pairs->context, pairs->part_of_a, part);
}

static inline bool visit_part_of_a(void *context, Part part) {
  PartPairs *pairs = context;
  SweptExtent path = {extent_expand(shape_extent(part.shape), pairs->margin), pairs->step, 1};
  pairs->part_of_a = part;
  return visit_parts(pairs->b, &path, visit_part_of_b, pairs);
}

// Visits at least the pairs that come within `margin` as `a` moves along `step`. Returns false if it was
// stopped.
SPECIALIZED bool visit_part_pairs(const Shape *a, Vector step, const Shape *b, double margin,
                                  PartPairVisitor *visit, void *context) {
  ASSERT(a->dimensions == b->dimensions);
  SweptExtent path = {extent_expand(shape_extent(b), margin), negate(step), 1};
  return visit_parts(a, &path, visit_part_of_a, &(PartPairs){b, step, margin, visit, context});
}

// The least value so far, and the parts that gave it.
typedef struct Least {
  double value;
  int part_of_a, part_of_b;
} Least;

#define NO_LEAST ((Least){INFINITY, INT32_MAX, INT32_MAX})

// Returns whether these parts are the new least. The order of the visits makes no difference to the winner.
static inline bool takes_lead(Least *least, double value, int part_of_a, int part_of_b) {
  bool wins_tie = part_of_b != least->part_of_b ? part_of_b < least->part_of_b : part_of_a < least->part_of_a;
  if (value > least->value || (value == least->value && !wins_tie)) return false;
  *least = (Least){value, part_of_a, part_of_b};
  return true;
}

// Two shapes.

static inline bool are_apart(void *context, Part a, Part b) {
  (void)context;
  return !parts_collide(a.shape, b.shape);
}

bool obb_shapes_collide(const Shape *a, const Shape *b) {
  return !visit_part_pairs(a, ZERO, b, 0, are_apart, NULL);
}

static inline bool are_clear(void *context, Part a, Part b) {
  (void)context;
  return !parts_touch(a.shape, b.shape);
}

bool obb_shapes_touch(const Shape *a, const Shape *b) {
  return !visit_part_pairs(a, ZERO, b, SLOP, are_clear, NULL);
}

typedef struct Deepest {
  Least least;
  Separation *separation;
} Deepest;

// The first is written in place, since to copy numbers that were only just stored stalls the processor.
static inline bool keep_deepest(void *context, Part a, Part b) {
  Deepest *deepest = context;
  Separation later, *found = deepest->least.value == INFINITY ? deepest->separation : &later;
  obb_parts_separation(a.shape, b.shape, found);
  if (takes_lead(&deepest->least, found->gap, a.number, b.number) && found == &later)
    *deepest->separation = later;
  return true;
}

void obb_shapes_penetration(const Shape *a, const Shape *b, Separation *separation) {
  visit_part_pairs(a, ZERO, b, 0, keep_deepest, &(Deepest){NO_LEAST, separation});
  ASSERT(is_unit(separation->normal));
}

typedef struct ContactList {
  double *next, *end;
} ContactList;

static inline bool append_contacts(void *context, Part a, Part b) {
  ContactList *list = context;
  Manifold manifold;
  if (!obb_parts_manifold(a.shape, b.shape, &manifold)) return true;
  int dimensions = a.shape->dimensions;
  for (int i = 0; i < manifold.count && list->end - list->next >= dimensions; i++)
    list->next = store_vector(list->next, manifold.points[i], dimensions);
  return true;
}

int obb_shapes_contacts(const Shape *a, const Shape *b, double *numbers, int room) {
  ContactList list;
  list.next = numbers;
  list.end = numbers + room;
  visit_part_pairs(a, ZERO, b, SLOP, append_contacts, &list);
  return (int)(list.next - numbers);
}

typedef struct Nearest {
  Least least;
  Distance *distance;
} Nearest;

// As keep_deepest.
static inline bool keep_nearest(void *context, Part a, Part b) {
  Nearest *nearest = context;
  Distance later, *found = nearest->least.value == INFINITY ? nearest->distance : &later;
  obb_parts_distance(a.shape, b.shape, found);
  if (takes_lead(&nearest->least, found->distance, a.number, b.number) && found == &later)
    *nearest->distance = later;
  return true;
}

void obb_shapes_distance(const Shape *a, const Shape *b, Distance *distance) {
  visit_part_pairs(a, ZERO, b, INFINITY, keep_nearest, &(Nearest){NO_LEAST, distance});
}

typedef struct Sweep {
  Least least;
  Vector step;
  SweepHit *hit;
} Sweep;

static inline bool keep_first_impact(void *context, Part a, Part b) {
  Sweep *sweep = context;
  Impact impact;
  if (obb_parts_cast(a.shape, &sweep->step, b.shape, &impact) &&
      takes_lead(&sweep->least, impact.toi, a.number, b.number))
    *sweep->hit = (SweepHit){impact, a.number, b.number};
  return true;
}

bool obb_shapes_sweep(const Shape *a, Vector step, const Shape *b, SweepHit *hit) {
  Sweep sweep = {NO_LEAST, step, hit};
  visit_part_pairs(a, step, b, 0, keep_first_impact, &sweep);
  return sweep.least.value < INFINITY;
}

Vector obb_sweep_hit_point(const Shape *a, Vector step, const Shape *b, const SweepHit *hit) {
  return obb_parts_impact_point(shape_part(a, hit->part_of_a), &step, shape_part(b, hit->part_of_b),
                                &hit->impact);
}

// A shape and a ray or a point.

typedef struct RayCast {
  Least least;
  const Ray *ray;
  SweptExtent path;
  RayHit *hit;
} RayCast;

static inline bool keep_first_hit(void *context, Part part) {
  RayCast *cast = context;
  RayHit hit;
  if (ray_cast_part(cast->ray, part.shape, &hit) &&
      takes_lead(&cast->least, hit.t, WHOLE_SHAPE, part.number)) {
    *cast->hit = hit;
    cast->path.limit = hit.t;
  }
  return true;
}

bool obb_shape_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part) {
  RayCast cast = {NO_LEAST, ray, ray_path(ray), hit};
  visit_parts(shape, &cast.path, keep_first_hit, &cast);
  *part = cast.least.part_of_b;
  return cast.least.value < INFINITY;
}

static inline bool is_missed(void *ray, Part part) { return !ray_collides_part(ray, part.shape); }

bool obb_shape_ray_collides(const Shape *shape, const Ray *ray) {
  SweptExtent path = ray_path(ray);
  return !visit_parts(shape, &path, is_missed, (void *)ray);
}

bool obb_shape_contains(const Shape *shape, Vector point) {
  Ray ray = ray_at_point(point, shape->dimensions);
  return obb_shape_ray_collides(shape, &ray);
}

typedef struct ClosestPoint {
  Least least;
  Vector from, found;
} ClosestPoint;

static inline bool keep_closest_point(void *context, Part part) {
  ClosestPoint *closest = context;
  Distance found = obb_point_distance(closest->from, part.shape);
  if (takes_lead(&closest->least, found.distance, WHOLE_SHAPE, part.number)) closest->found = found.on_b;
  return true;
}

Vector obb_shape_closest_point(const Shape *shape, Vector point) {
  if (obb_shape_contains(shape, point)) return point;
  ClosestPoint closest = {NO_LEAST, point};
  SweptExtent everywhere = {extent_expand((Extent){point}, INFINITY), ZERO, 1};
  visit_parts(shape, &everywhere, keep_closest_point, &closest);
  return closest.found;
}
