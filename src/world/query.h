// Questions to a whole world. Each answer is what the pair queries give for its shapes one by one.
#ifndef OBB_QUERY_H
#define OBB_QUERY_H

#include "geometry/ray.h"
#include "geometry/sweep.h"
#include "world/walk.h"
#include "world/world.h"

typedef enum Question {
  ASK_RAY,
  ASK_COLLIDES,
  ASK_OVERLAPS, // deeper than the slop
  ASK_SWEEP,
  ASK_NEAR // whose bounds the beam meets, and perhaps a few more
} Question;

typedef enum Want { WANT_ANY, WANT_FIRST, WANT_ALL } Want;

typedef struct Filter {
  uint32_t mask;
  bool is_mutual; // the shape's mask must also have a layer of the asker
  bool takes_sensors;
  const Member *ignored;
} Filter;

// Large enough that the functions below set only the fields that a query reads, and do not clear it.
typedef struct Query {
  Beam beam; // first, so that a visit finds the rest
  Question question;
  Want want;
  Filter filter;
  const Member *asker; // or NULL
  const Ray *ray;
  World *world;
  int count;
  Impact first; // with WANT_FIRST, how the shape found is met. For a ray, t is the ray's own
} Query;

// What the last query found, sorted: x is a distance or a fraction of the step, and y a slot.
static inline Point *world_found(const World *world) { return world->scratch; }

static inline void query_with_ray(Query *query, const Ray *ray, Want want) {
  query->beam = (Beam){{ray->origin, ZERO}, ray->step, ray->limit, NULL};
  query->question = ASK_RAY;
  query->want = want;
  query->filter = (Filter){.mask = UINT32_MAX};
  query->asker = NULL;
  query->ray = ray;
}

static inline void query_with_shape(Query *query, const Member *asker, Question question, Vector step,
                                    Want want) {
  const Shape *shape = member_shape(asker);
  query->beam =
      (Beam){shape->dimensions == 2 ? shape_extent(shape, 2) : shape_extent(shape, 3), step, 1, NULL};
  query->question = question;
  query->want = want;
  query->filter = (Filter){.mask = asker->mask, .is_mutual = true};
  query->asker = asker;
  query->ray = NULL;
}

// Returns how many it found.
INTERNAL int obb_world_find(World *world, Query *query);

// The same among the given shapes alone, with no filter.
INTERNAL int obb_world_find_among(World *world, Query *query, Handle *handles, int count);

#endif
