// Shapes that touch and face the same way act as one: a mover that is inside one of them meets no seam of the
// others. A face that is open still blocks it, or a walker on a one-way ramp would fall when its head reached
// the plank above.
#include "mover/one_way.h"

#include "collide/manifold.h"
#include "mover/candidates.h"
#include "shape/feature.h"

// A search for a one-way part that the mover is in, and that hides the contact.
typedef struct Search {
  TreeCast cast; // first, so that a visit can cast it back
  Move *move;
  const Candidate *candidate;
  Vector normal;
  unsigned covered; // a bit for each corner of the contact
  bool is_hidden;
} Search;

typedef struct PartVisit {
  PartCast cast;
  Search *search;
  const Proxy *proxy;
} PartVisit;

// The mover's shape is at its start, so a copy of the part is displaced instead, even past MAX_COORDINATE.
static bool is_mover_in(const Move *move, const Shape *part) {
  Shape *copy = memcpy(move->storage->mover.shape, part, bytes_of_shape(part));
  obb_shape_set_position(copy, subtract(shape_get(part, ROW_POSITION), move->displacement));
  if (!shapes_collide(proxy_shape(move->mover), copy)) return false;
  Separation separation;
  shapes_penetration(proxy_shape(move->mover), copy, &separation);
  return separation.gap < -SLOP;
}

// A contact on an edge is hidden by any neighbour, and one on a face when neighbours cover all its corners.
static bool hides_contact(Search *search, const Shape *neighbour) {
  ConvexPair pair;
  Manifold manifold;
  candidate_pair(search->move, search->candidate, search->move->displacement, &pair);
  if (!parts_touch(pair.b.shape, neighbour)) return false;
  if (pair.b.radius == 0 && !is_same_face(obb_nearest_face(&pair.b, search->normal, NULL, 0), search->normal))
    return true;
  obb_manifold(&pair, search->normal, &manifold);
  for (int i = 0; i < manifold.count; i++)
    search->covered |= (unsigned)(obb_point_distance(manifold.points[i], neighbour).distance <= 4 * SLOP)
                       << i;
  return search->covered == (1U << manifold.count) - 1;
}

static void test_part(Search *search, const Proxy *proxy, PartId part) {
  const Move *move = search->move;
  const Shape *shape = shape_part(proxy_shape(proxy), part, &move->storage->neighbour);
  bool is_sibling =
      proxy == candidate_owner(move, search->candidate) && part.number == search->candidate->part.number;
  search->is_hidden |= is_mover_in(move, shape) && (is_sibling || hides_contact(search, shape));
}

static void visit_part(PartCast *cast, PartId part) {
  PartVisit *visit = (PartVisit *)cast;
  test_part(visit->search, visit->proxy, part);
  if (visit->search->is_hidden) stop_part_cast(cast);
}

static void visit_shape(TreeCast *cast, Leaf leaf) {
  Search *search = (Search *)cast;
  const Proxy *proxy = leaf_proxy(leaf), *mover = search->move->mover;
  if (search->is_hidden || !is_one_way(proxy) || proxy->is_sensor || proxy == mover ||
      !proxies_match(mover, proxy) || !is_closed_side(proxy, search->normal))
    return;
  if (is_composite(proxy_shape(proxy))) {
    visit_parts(&(PartVisit){.search = search, .proxy = proxy}.cast, proxy_shape(proxy), &cast->path,
                visit_part);
  } else {
    test_part(search, proxy, ONLY_PART);
  }
}

bool obb_one_way_blocks(Move *move, const Candidate *candidate, Vector normal) {
  const Proxy *owner = candidate_owner(move, candidate);
  if (!is_one_way(owner)) return true; // a callback has made it solid
  if (!is_closed_side(owner, normal)) return false;
  Extent mover = {add(move->bounds.center, move->displacement), move->bounds.half};
  Extent region =
      extent_intersection(extent_expand(mover, 2 * SLOP),
                          extent_expand(shape_extent(candidate_shape(move, candidate)), 2 * SLOP));
  Search search = {{{region, ZERO, 1}, visit_shape}, move, candidate, normal, 0, false};
  const BroadPhase *broad = ready_broad_phase(move->world);
  FASTEST(obb_bvh_cast)(&broad->pool, broad->trees, TREE_COUNT, &search.cast);
  return !search.is_hidden;
}
