#include "collide/composite_swing.h"

#include "collide/swing_cast.h"

// Pairs of parts: a search of `a` for the parts that reach `b` soonest, and for each of those a search of
// `b`. The cost of a node is the time at which its box can first be met.

typedef struct SwingWalk {
  const Shape *a, *b;
  const Swing *swing;
  Interval times; // that matter. A visit may lower the end
  void (*visit)(struct SwingWalk *walk, const Shape *part_of_b);

  PartPair pair;    // the one being visited
  Swinger swinger;  // its part of `a`
  SweptExtent path; // of that part
  PartStorage storage[2];

  Earliest earliest;
  Dispute dispute;
  bool was_coarse; // as a Swinger's, for any of them
} SwingWalk;

typedef struct SideSearch {
  PartSearch search;
  SwingWalk *walk;
} SideSearch;

static Shape *make_box(double memory[BOX_NUMBERS], Extent extent, const Shape *around) {
  Shape *box = (Shape *)memory;
  obb_shape_init(box, KIND_BOX, around->dimensions, NULL, 0);
  shape_set(box, ROW_POSITION, extent.center);
  shape_set(box, ROW_SIZE, times(extent_expand(extent, 4 * placing_noise(around)).half, 2));
  obb_shape_refresh(box);
  return box;
}

static void start_part(Swinger *swinger, const Shape *a, const Swing *swing, PartId part,
                       PartStorage *storage) {
  if (is_composite(a)) {
    obb_place_part(a, part, storage);
  } else {
    memcpy(storage->shape, a, bytes_of_shape(a));
  }
  obb_swinger_init(swinger, swing, shape_get(a, ROW_POSITION), (Shape *)storage->shape);
}

// Whether the bounds of the whole path miss the extent of some of `b`.
static bool is_off_path(const SweptExtent *path, Extent extent, const Shape *b) {
  Vector offset = subtract(extent.center, advance(path->start.center, path->step, 0.5));
  Vector reach = advance(add(extent.half, path->start.half), absolute(path->step), 0.5);
  Vector gap = subtract(absolute(offset), reach);
  double margin = SLOP + 4 * placing_noise(b) + DOUBLE_NOISE * (max_abs(extent.center) + max_abs(reach));
  return gap.x > margin || gap.y > margin || (b->dimensions == 3 && gap.z > margin);
}

static double time_of_b(PartSearch *search, Extent extent) {
  SwingWalk *walk = ((SideSearch *)search)->walk;
  if (is_off_path(&walk->path, extent, walk->b)) return INFINITY;
  double memory[BOX_NUMBERS];
  return obb_swing_approach(&walk->swinger, make_box(memory, extent, walk->b), walk->times,
                            max_abs(extent.half));
}

static void visit_part_of_b(PartSearch *search, PartId part) {
  SwingWalk *walk = ((SideSearch *)search)->walk;
  walk->pair.of_b = part;
  walk->visit(walk, shape_part(walk->b, part, &walk->storage[1]));
  search->local.limit = walk->times.high;
}

static void search_side(SwingWalk *walk, const Shape *shape, double (*least_cost)(PartSearch *, Extent),
                        void (*visit)(PartSearch *, PartId)) {
  SideSearch side = {{{walk->times.high}, shape, least_cost, visit}, walk};
  if (is_composite(shape)) {
    obb_search_parts(&side.search);
  } else {
    visit(&side.search, ONLY_PART);
  }
}

// When a node of `a` can first meet `b`: a search of `b` that goes down only to nodes of that size. Without
// it, a large shape that lies within the bounds of another would have all its parts cast.
typedef struct NodeSearch {
  PartSearch search;
  SwingWalk *walk;
  Swinger box;
  SweptExtent path;
  double soonest;
} NodeSearch;

enum { FEW_PARTS = 64 }; // casting so many costs less

static double time_to_meet(NodeSearch *node, const Shape *shape) {
  Interval times = {node->walk->times.low, node->search.local.limit};
  return times.high < 0 ? INFINITY : obb_swing_approach(&node->box, shape, times, node->box.size / 2);
}

static void keep_soonest(NodeSearch *node, double time) {
  if (time >= node->soonest) return;
  node->soonest = time;
  node->search.local.limit = time > node->walk->times.low ? time : -1;
}

static double time_of_larger_node(PartSearch *search, Extent extent) {
  NodeSearch *node = (NodeSearch *)search;
  if (is_off_path(&node->path, extent, search->shape)) return INFINITY;
  double memory[BOX_NUMBERS], time = time_to_meet(node, make_box(memory, extent, search->shape));
  if (2 * max_abs(extent.half) > node->box.size) return time;
  keep_soonest(node, time);
  return INFINITY;
}

static void meet_larger_part(PartSearch *search, PartId part) {
  NodeSearch *node = (NodeSearch *)search;
  keep_soonest(node, time_to_meet(node, obb_place_part(search->shape, part, &node->walk->storage[1])));
}

static double time_of_a(PartSearch *search, Extent extent) {
  SwingWalk *walk = ((SideSearch *)search)->walk;
  const Shape *b = walk->b;
  Vector pivot = shape_get(walk->a, ROW_POSITION);
  double memory[2][BOX_NUMBERS];
  NodeSearch node = {
      {{walk->times.high}, b, time_of_larger_node, meet_larger_part}, walk, .soonest = INFINITY};
  obb_swinger_init(&node.box, walk->swing, pivot, make_box(memory[0], extent, walk->a));
  if (!is_composite(b)) return time_to_meet(&node, b);
  if (part_count(walk->a) <= FEW_PARTS) return time_to_meet(&node, make_box(memory[1], shape_extent(b), b));
  node.path = obb_swing_path(walk->swing, pivot, shape_extent(node.box.shape));
  obb_search_parts(&node.search);
  return node.soonest;
}

static void visit_part_of_a(PartSearch *search, PartId part) {
  SwingWalk *walk = ((SideSearch *)search)->walk;
  Swinger *swinger = &walk->swinger;
  walk->pair.of_a = part;
  start_part(swinger, walk->a, walk->swing, part, &walk->storage[0]);
  if (is_composite(walk->b))
    walk->path = obb_swing_path(walk->swing, swinger->pivot, shape_extent(swinger->shape));
  search_side(walk, walk->b, time_of_b, visit_part_of_b);
  walk->was_coarse |= swinger->was_coarse;
  search->local.limit = walk->times.high;
}

// Visits at least the pairs that come within the slop during those times.
static void walk_pairs(SwingWalk *walk, Interval times, void (*visit)(SwingWalk *, const Shape *)) {
  walk->times = (Interval){larger(times.low, 0), smaller(times.high, swing_end(walk->swing))};
  walk->visit = visit;
  search_side(walk, walk->a, time_of_a, visit_part_of_a);
}

// The first impact.

enum { MAX_TRACES = 256 };

static void keep_first_impact(SwingWalk *walk, const Shape *part_of_b) {
  Impact impact;
  if (!obb_swing_cast(&walk->swinger, part_of_b, walk->times.high, &impact)) return;
  offer_hit(&walk->earliest, impact.toi, impact.normal, walk->pair);
  walk->times.high = smaller(last_tie(&walk->earliest), walk->times.high);
}

static void keep_earlier_entry(SwingWalk *walk, const Shape *part_of_b) {
  Impact impact;
  if (obb_swing_trace_back(&walk->swinger, part_of_b, walk->times.low, &impact))
    offer_hit(&walk->earliest, impact.toi, impact.normal, walk->pair);
}

// A coarse cast may miss a shallow way into one part, and then hit the hidden side of the next. The hit
// belongs where that way in began.
static void trace_back(SwingWalk *walk) {
  double t = INFINITY;
  for (int i = 0; i < MAX_TRACES && walk->earliest.t < t; i++) {
    t = walk->earliest.t;
    walk_pairs(walk, (Interval){t, t}, keep_earlier_entry);
  }
}

static void hear_tied_impact(SwingWalk *walk, const Shape *part_of_b) {
  Dispute *dispute = &walk->dispute;
  Impact impact;
  ConvexPair pair;
  if (!can_win_dispute(dispute, walk->pair) ||
      !obb_swing_cast(&walk->swinger, part_of_b, walk->times.high, &impact) || impact.toi > walk->times.high)
    return;
  obb_swinger_pair(&walk->swinger, impact.toi, part_of_b, &pair);
  Vector point = obb_manifold_center(&pair, impact.normal);
  Vector pivot = advance(walk->swinger.pivot, walk->swing->step, impact.toi);
  Vector velocity = swing_velocity(walk->swing, subtract(point, pivot));
  dispute->direction = normalize(velocity);
  dispute->distance = impact.toi * length(velocity);
  dispute->toi = impact.toi;
  obb_hear_claim(dispute, &pair, walk->pair, point);
}

// A point that lands on a seam may go deep into one part only, so a hit there is disputed even without a tie.
static void hide_seams(SwingWalk *walk, double tie) {
  Earliest *earliest = &walk->earliest;
  if (walk->was_coarse) trace_back(walk);
  walk->dispute = (Dispute){walk->a, walk->b, .depth = SLOP + tie, .swing = walk->swing, .toi = earliest->t};
  SweepHit hit = {{earliest->t, earliest->normal}, earliest->parts};
  if (!earliest->is_disputed &&
      !obb_is_on_seam(&walk->dispute, hit.parts, obb_swing_hit_point(walk->a, walk->swing, walk->b, &hit)))
    return;
  walk_pairs(walk, (Interval){earliest->t, last_tie(earliest)}, hear_tied_impact);
  settle_dispute(&walk->dispute, earliest);
}

NOT_INLINE bool obb_first_swing_hit(const Shape *a, const Swing *swing, const Shape *b, SweepHit *hit) {
  ASSERT(swing->angle > 0);
  SwingWalk walk; // not cleared, for its size
  walk.a = a;
  walk.b = b;
  walk.swing = swing;
  walk.was_coarse = false;
  Extent extent = shape_extent(a);
  double reach = max_abs(subtract(extent.center, shape_get(a, ROW_POSITION))) + max_abs(extent.half);
  double way = max_abs(swing->step) + swing->angle * reach;
  double tie = tie_distance(placing_noise(a) + placing_noise(b) + DOUBLE_NOISE * way);
  await_hits(&walk.earliest, tie / larger(way, tie + 1e-300));
  walk_pairs(&walk, (Interval){0, 1}, keep_first_impact);
  Earliest *earliest = &walk.earliest;
  if (earliest->t == INFINITY) return false;
  if (is_composite(a) || is_composite(b)) hide_seams(&walk, tie);
  *hit = (SweepHit){{earliest->t, earliest->normal}, earliest->parts};
  return true;
}

NOT_INLINE Vector obb_swing_hit_point(const Shape *a, const Swing *swing, const Shape *b,
                                      const SweepHit *hit) {
  PartStorage storage[2];
  Swinger swinger;
  ConvexPair pair;
  start_part(&swinger, a, swing, hit->parts.of_a, &storage[0]);
  obb_swinger_pair(&swinger, hit->impact.toi, shape_part(b, hit->parts.of_b, &storage[1]), &pair);
  return obb_manifold_center(&pair, hit->impact.normal);
}
