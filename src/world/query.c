#include "world/query.h"

#include "math/sort.h"

// Collecting results.

static inline bool result_precedes(const void *first, const void *second) {
  const QueryResult *a = first, *b = second;
  return a->key != b->key ? a->key < b->key : a->slot < b->slot;
}

static inline bool found_part_precedes(const void *first, const void *second) {
  const QueryResult *a = first, *b = second;
  return a->slot != b->slot ? a->slot < b->slot : part_precedes(a->part, b->part);
}

// Sorts the results, and drops those past the most that are wanted.
static void sort_results(Query *query) {
  QueryResult *results = query->results;
  if (query->kind == QUERY_PARTS) {
    merge_sort(results, results + query->count, (size_t)query->count, sizeof *results, found_part_precedes);
  } else {
    merge_sort(results, results + query->count, (size_t)query->count, sizeof *results, result_precedes);
  }
  if (query->count > query->max_results) query->count = query->max_results;
}

// Keeps the cast from looking past a result, once enough have been found up to there.
static void prune_beyond(Query *query, const QueryResult *last) {
  double limit = query->ray ? last->key / query->ray->stride : last->key;
  query->cast.path.limit = query->selection == SELECT_FIRST ? limit : -1;
}

// Sorting each time that twice as many as wanted have piled up keeps the cost at n log n.
static void add_to_list(Query *query, QueryResult result) {
  if (query->count < query->room) query->results[query->count] = result;
  query->count++;
  bool is_any = query->selection != SELECT_FIRST;
  if ((is_any ? query->count : query->count / 2) < query->max_results) return;
  if (is_any) {
    query->cast.path.limit = -1;
    return;
  }
  ASSERT(query->count <= query->room);
  sort_results(query);
  prune_beyond(query, &query->results[query->max_results - 1]);
}

// Returns whether it is now the only result, so that the caller should keep the details of its hit.
static inline bool add_result(Query *query, QueryResult result) {
  if (query->max_results > 1) {
    add_to_list(query, result);
    return false;
  }
  if (query->count && result_precedes(query->results, &result)) return false;
  query->results[0] = result;
  query->count = 1;
  prune_beyond(query, &result);
  return true;
}

// The narrow phase.

static inline void test_with_ray(Query *query, const Proxy *proxy) {
  RayHit hit;
  int part = WHOLE_SHAPE;
  if (!shape_ray_cast(proxy_shape(proxy), query->ray, &hit, &part) ||
      !add_result(query, (QueryResult){{ray_distance(query->ray, hit.t)}, proxy->slot}))
    return;
  query->ray_hit = hit;
  query->ray_part = part;
}

typedef struct PartListing {
  PartCast cast;
  Query *query;
  int slot;
  PartStorage storage;
} PartListing;

static void add_part(PartCast *cast, PartId part) {
  PartListing *listing = (PartListing *)cast;
  Query *query = listing->query;
  if (query->kdop &&
      !obb_extent_meets_kdop(shape_extent(obb_place_part(cast->shape, part, &listing->storage)), (Origin){0},
                             query->kdop))
    return;
  add_to_list(query, (QueryResult){.part = part, .slot = listing->slot});
  cast->local.path.limit = query->cast.path.limit;
}

static NOT_INLINE void add_parts(Query *query, const Proxy *proxy) {
  PartListing listing; // not cleared, for its size
  listing.query = query;
  listing.slot = proxy->slot;
  if (query->cast.path.limit >= 0)
    visit_parts(&listing.cast, proxy_shape(proxy), &query->cast.path, add_part);
}

static void test_with_shape(Query *query, const Proxy *proxy) {
  const Shape *asker = proxy_shape(query->asker), *shape = proxy_shape(proxy);
  QueryResult whole = {{0}, proxy->slot};
  Separation separation;
  SweepHit hit;
  Distance distance;
  switch (query->kind) {
  case QUERY_COLLIDES:
    if (shapes_collide(asker, shape)) add_result(query, whole);
    return;
  case QUERY_OVERLAPS:
    if (!shapes_collide(asker, shape)) return;
    shapes_penetration(asker, shape, &separation);
    if (separation.gap < -SLOP) add_result(query, whole);
    return;
  case QUERY_SWEEP:
  case QUERY_SWEEP_LOOSE:
    if ((query->kind == QUERY_SWEEP || is_loose(proxy)) &&
        shapes_sweep(asker, &query->cast.path.step, shape, &hit) &&
        add_result(query, (QueryResult){{hit.impact.toi}, proxy->slot}))
      query->sweep_hit = hit;
    return;
  case QUERY_SWING:
    if (shapes_swing(asker, query->swing, shape, &hit))
      add_result(query, (QueryResult){{hit.impact.toi}, proxy->slot});
    return;
  case QUERY_NEAREST:
    if (shapes_distance(asker, shape, &distance) && distance.distance <= query->cast.path.limit &&
        add_result(query, (QueryResult){{distance.distance}, proxy->slot}))
      query->distance = distance;
    return;
  case QUERY_PARTS:
    if (is_composite(shape)) {
      add_parts(query, proxy);
    } else if (query->cast.path.limit >= 0) {
      add_to_list(query, (QueryResult){.part = ONLY_PART, .slot = proxy->slot});
    }
    return;
  case QUERY_RAY: break;
  }
  UNREACHABLE();
}

// The broad phase.

static inline bool passes_filter(const Query *query, const Proxy *proxy) {
  const Filter *filter = &query->filter;
  return filter_takes(filter, proxy) && proxy != query->asker &&
         (!filter->is_mutual || proxy->mask & query->asker->layers);
}

static void visit_with_ray(TreeCast *cast, Leaf leaf) {
  if (passes_filter((Query *)cast, leaf_proxy(leaf))) test_with_ray((Query *)cast, leaf_proxy(leaf));
}

static void visit_with_shape(TreeCast *cast, Leaf leaf) {
  if (passes_filter((Query *)cast, leaf_proxy(leaf))) test_with_shape((Query *)cast, leaf_proxy(leaf));
}

typedef struct NearestSearch {
  TreeSearch search;
  Query *query;
  RoundedExtent asker;
  double noise; // of the asker
  int dimensions;
} NearestSearch;

static double least_distance_to(TreeSearch *search, Extent extent) {
  const NearestSearch *nearest = (NearestSearch *)search;
  return least_distance(&nearest->asker, extent, nearest->noise, nearest->dimensions);
}

static void visit_near(TreeSearch *search, Leaf leaf) {
  TreeCast *cast = &((NearestSearch *)search)->query->cast;
  visit_with_shape(cast, leaf);
  search->limit = cast->path.limit;
}

static NOT_INLINE void search_nearest(const BroadPhase *broad, Query *query) {
  const Shape *asker = proxy_shape(query->asker);
  NearestSearch nearest = {{query->cast.path.limit, least_distance_to, visit_near},
                           query,
                           rounded_extent(asker),
                           SKEW_FACTOR * (placing_noise(asker) + DOUBLE_NOISE * asker->radius),
                           asker->dimensions};
  for (int i = 0; i < TREE_COUNT; i++) obb_bvh_search(&broad->pool, &broad->trees[i], &nearest.search);
}

static inline void begin(Query *query, QueryResult *results, int room) {
  ASSERT(query->max_results > 0 && (query->kind == QUERY_RAY) == (query->ray != NULL));
  query->results = results;
  query->room = room;
  query->count = 0;
}

static inline int finish(Query *query) {
  if (query->count > 1 && query->count <= query->room && query->selection != SELECT_ANY) sort_results(query);
  return query->count;
}

int obb_world_query_into(World *world, Query *query, QueryResult *results, int room) {
  const BroadPhase *broad = ready_broad_phase(world);
  begin(query, results, room);
  if (query->kind == QUERY_NEAREST) {
    search_nearest(broad, query);
  } else {
    query->cast.visit = query->ray ? visit_with_ray : visit_with_shape;
    FASTEST(obb_bvh_cast)(&broad->pool, broad->trees, TREE_COUNT, &query->cast);
  }
  return finish(query);
}

int obb_world_query_kdop(World *world, Query *query, const KDOP *kdop, QueryResult *results, int room) {
  ASSERT(query->kind == QUERY_PARTS);
  const BroadPhase *broad = ready_broad_phase(world);
  begin(query, results, room);
  query->cast.visit = visit_with_shape;
  query->kdop = kdop;
  for (int i = 0; i < TREE_COUNT; i++) obb_bvh_query_kdop(&broad->pool, &broad->trees[i], kdop, &query->cast);
  return finish(query);
}

int obb_query_one(Query *query, const Proxy *proxy, QueryResult *results, int room) {
  begin(query, results, room);
  if (proxy) visit_with_shape(&query->cast, proxy_leaf(proxy));
  return finish(query);
}

int obb_world_query_among(World *world, Query *query, Handle *handles, int count) {
  begin(query, world_results(world), world->capacity);
  for (int i = 0; i < count; i++) {
    const Proxy *proxy = resolve_handle(&world->state, &handles[i]);
    if (proxy) (query->ray ? test_with_ray : test_with_shape)(query, proxy);
  }
  return finish(query);
}
