// Queries on a whole world: a cast through the broad phase, and the narrow phase on each shape that it finds.
// The answer is always what asking every shape in turn would give.
#ifndef OBB_WORLD_QUERY_H
#define OBB_WORLD_QUERY_H

#include "bvh/traverse.h"
#include "collide/queries.h"
#include "world/world.h"

typedef enum QueryKind {
  QUERY_RAY,
  QUERY_COLLIDES,
  QUERY_OVERLAPS, // deeper than the slop
  QUERY_SWEEP,
  QUERY_SWEEP_LOOSE, // the same, among loose shapes only
  QUERY_SWING,
  QUERY_NEAREST, // no further than the limit of the path, which is otherwise unused
  QUERY_PARTS    // no narrow phase: each part whose bounds are on the path, and perhaps a few more
} QueryKind;

// Which results are wanted, if there are more than `max_results`.
typedef enum Selection {
  SELECT_FIRST, // the first in sorted order, and sorted
  SELECT_ANY,   // the first that the traversal comes to, and in that order
  SELECT_SOME   // the same ones, but sorted
} Selection;

enum { ALL_RESULTS = INT32_MAX };

typedef struct Filter {
  uint32_t mask;
  bool is_mutual; // the shape's mask must also have a layer of the asker
  bool takes_sensors;
  const Proxy *ignored;
} Filter;

#define RAY_FILTER ((Filter){.mask = UINT32_MAX}) // the default: every layer, and no sensors

// All of the test but the mutual part, without a branch.
static inline bool filter_takes(const Filter *filter, const Proxy *proxy) {
  return ((proxy->layers & filter->mask) != 0) & (proxy != filter->ignored) &
         (filter->takes_sensors | !proxy->is_sensor);
}

// One for each shape found, or with QUERY_PARTS for each part. They sort by key and slot, or by slot and
// part.
typedef struct QueryResult {
  union {
    double key;  // a distance, a time of impact, or 0
    PartId part; // with QUERY_PARTS
  };
  int32_t slot;
} QueryResult;

enum { QUERY_RESULT_BYTES = sizeof(QueryResult) * 3 / 2 }; // with room to sort it

_Static_assert((int)QUERY_RESULT_BYTES <= SCRATCH_BYTES, "the scratch holds a result for each shape");

// Start with one of the query_with functions. They set only what is read, since zeroing the struct is
// measurably slower.
typedef struct Query {
  TreeCast cast; // first, so that a visit can cast it back
  QueryKind kind;
  Selection selection;
  int max_results;
  Filter filter;
  const Proxy *asker; // NULL for a ray
  const Ray *ray;     // NULL for a shape
  const KDOP *kdop;   // with QUERY_PARTS: closer bounds, or NULL
  const Swing *swing; // with QUERY_SWING

  QueryResult *results;
  int room, count;
  union { // when `max_results` is 1: how the one result was hit
    struct {
      RayHit ray_hit;
      int ray_part;
    };
    SweepHit sweep_hit;
    Distance distance;
  };
} Query;

// By default it finds all results, on every layer, without sensors.
static inline void query_with_ray(Query *query, const Ray *ray) {
  query->cast.path = ray_path(ray);
  query->kind = QUERY_RAY;
  query->selection = SELECT_FIRST;
  query->max_results = ALL_RESULTS;
  query->filter = RAY_FILTER;
  query->asker = NULL;
  query->ray = ray;
}

// By default it finds all results that match the asker, without sensors.
static inline void query_with_path(Query *query, QueryKind kind, const Proxy *asker,
                                   const SweptExtent *path) {
  query->cast.path = *path;
  query->kind = kind;
  query->selection = SELECT_FIRST;
  query->max_results = ALL_RESULTS;
  query->filter = (Filter){.mask = asker->mask, .is_mutual = true};
  query->asker = asker;
  query->ray = NULL;
  query->kdop = NULL;
}

// The same, on the path of the asker itself.
static inline void query_with_shape(Query *query, QueryKind kind, const Proxy *asker, Vector step) {
  query_with_path(query, kind, asker, &(SweptExtent){shape_extent(proxy_shape(asker)), step, 1});
}

// The same, on its swing.
static inline void query_with_swing(Query *query, const Proxy *asker, const Swing *swing) {
  SweptExtent path = obb_swing_path(swing, proxy_position(asker), shape_extent(proxy_shape(asker)));
  query_with_path(query, QUERY_SWING, asker, &path);
  query->swing = swing;
}

// The same, by distance from it.
static inline void query_within(Query *query, const Proxy *asker, double distance) {
  query_with_path(query, QUERY_NEAREST, asker, &(SweptExtent){.limit = distance});
}

// Runs a query, once, and returns the number of results. If that is within `room`, they are all in `results`;
// otherwise ask again with more. `results` has room * QUERY_RESULT_BYTES.
INTERNAL int obb_world_query_into(World *world, Query *query, QueryResult *results, int room);

// The same for QUERY_PARTS, without the parts whose bounds miss the k-DOP.
INTERNAL int obb_world_query_kdop(World *world, Query *query, const KDOP *kdop, QueryResult *results,
                                  int room);

// The same with one shape alone, or NULL, whatever its bounds.
INTERNAL int obb_query_one(Query *query, const Proxy *proxy, QueryResult *results, int room);

// Where the next two put their results, which last until the next query.
static inline QueryResult *world_results(const World *world) { return world->scratch; }

// For any kind but QUERY_PARTS: the others give at most one result for each slot, and so always fit.
static inline int world_query(World *world, Query *query) {
  ASSERT(query->kind != QUERY_PARTS);
  return obb_world_query_into(world, query, world_results(world), world->capacity);
}

// The same among the given shapes alone, ignoring the filter.
INTERNAL int obb_world_query_among(World *world, Query *query, Handle *handles, int count);

#endif
