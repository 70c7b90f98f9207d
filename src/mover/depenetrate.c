// The push is a minimum translation vector against all the solids at once: the shortest translation that
// leaves the mover outside every one, without going deeper into one or through one on the way.
//
// The search is branch and bound. The mover is clear of a solid once it is beyond any one of that solid's
// "exits", which are planes on the pair's SAT axes. Starting with no exits chosen:
//
//   1. Solve for the shortest push that satisfies the chosen exits (planes.h). Give up this branch if it
//      is no shorter than the best so far.
//   2. Find a solid that this push leaves the mover in, or passes through. If there is none, the push is
//      the new best.
//   3. Otherwise choose each exit of that solid in turn, and recurse.
//
// A callback is told the normal along which the mover will leave, so the push must be known before asking;
// yet the answers decide what is solid. So the push is planned as if every answer will be the default, and
// planned again when one is not.
//
// The file reads from the bottom up: obb_depenetrate, planning, the search, and the exits of one solid.
#include "mover/depenetrate.h"

#include "collide/manifold.h"
#include "collide/overlap.h"
#include "mover/candidates.h"
#include "mover/planes.h"

enum {
  MAX_EXITS = 12,  // tried for one solid
  MAX_CHOSEN = 24, // the depth of the recursion
  MAX_PASSES = 8,  // of the full search
  MAX_PLANS = 16
};

// The search is exponential at its worst, so each pass has a budget, counted in narrow-phase tests.
enum { BASE_BUDGET = 8000, BUDGET_PER_SOLID = 12, PROJECTIONS_PER_TEST = 1 << 15 };

#define EXIT_TOLERANCE (SLOP / 4)

// The exits that have been chosen, as planes that bound the push, and the shortest push that they allow.
typedef struct Branch {
  int count;
  Plane exits[MAX_CHOSEN];
  Vector push;
} Branch;

// The solids are the move's queue, deepest first, and are named by their index there. No callback runs during
// a search, so all of them stay valid.
typedef struct Search {
  Move *move;
  int budget;
  bool faces_only; // only the faces of the solids count as exits
  double limit;    // the length that a push must not exceed
  bool is_found;
  Branch current, best;
} Search;

// Testing one solid.

static int solid_count(const Search *search) { return search->move->queue_count; }
static Candidate *solid_at(const Search *search, int solid) { return search->move->queue[solid]; }

static const Shape *solid_shape(const Search *search, int solid) {
  return candidate_shape(search->move, solid_at(search, solid));
}

// Whether the mover starts in it. These solids come first; past the last solid, false.
static bool is_overlapped(const Search *search, int solid) {
  return solid < solid_count(search) && solid_at(search, solid)->depth > 0;
}

// The mover after a push, and a solid. Charges the budget for a test on one axis.
static ConvexPair pair_for_one_axis(Search *search, int solid, Vector push) {
  ConvexPair pair;
  candidate_pair(search->move, solid_at(search, solid), push, &pair);
  search->budget--;
  return pair;
}

// The same for a test on every axis, which for flattened polygons is quadratic in their vertices.
static ConvexPair pair_for_all_axes(Search *search, int solid, Vector push) {
  ConvexPair pair = pair_for_one_axis(search, solid, push);
  search->budget -= sat_axis_count(&pair) * sat_axis_count(&pair) / PROJECTIONS_PER_TEST;
  return pair;
}

static Separation separation_after(Search *search, int solid, Vector push) {
  ConvexPair pair = pair_for_all_axes(search, solid, push);
  return obb_separation(&pair);
}

// Tiles. Solids that touch and share an exit plane act as one, so a push out through that plane may cross the
// seams between them.

// Whether the plane is also an exit of this solid, and the nearer of the two on its axis.
static bool is_flush(Search *search, int solid, const Plane *exit) {
  ConvexPair pair = pair_for_one_axis(search, solid, ZERO);
  AxisSeparation axis = obb_separation_along(&pair, exit->normal);
  return fabs(axis.front + exit->offset) <= SLOP / 2 && axis.front >= axis.back;
}

static bool is_flush_with_overlapped(Search *search, const Plane *exit) {
  for (int solid = 0; is_overlapped(search, solid); solid++)
    if (is_flush(search, solid, exit)) return true;
  return false;
}

// Looks outward from the solid's own index, since its neighbours are about as deep as it is.
static bool has_flush_neighbor(Search *search, int solid, const Plane *exit) {
  for (int i = 2; i < 2 * solid_count(search) && search->budget > 0; i++) {
    int other = i & 1 ? solid + i / 2 : solid - i / 2;
    if (other < 0 || other >= solid_count(search)) continue;
    search->budget -= i % 8 == 0; // parts_touch costs about an eighth of a test
    if (parts_touch(solid_shape(search, solid), solid_shape(search, other)) && is_flush(search, other, exit))
      return true;
  }
  return false;
}

// Whether the solid is one of several tiles that the current push leaves through their common plane.
static bool is_tile_being_left(Search *search, int solid) {
  const Branch *branch = &search->current;
  for (const Plane *exit = branch->exits; exit < branch->exits + branch->count; exit++)
    if (exit->offset > EXIT_TOLERANCE && is_flush(search, solid, exit) &&
        has_flush_neighbor(search, solid, exit))
      return true;
  return false;
}

// Listing the exits of one solid.

typedef struct Exits {
  Candidate *solid;
  ConvexPair pair;       // before the push
  Separation separation; // of that pair; set only if the mover starts outside, and not for faces_only
  int count;
  Plane list[MAX_EXITS]; // those that the current push comes closest to satisfying, closest first
} Exits;

static double shortfall(const Plane *exit, Vector push) { return exit->offset - dot(exit->normal, push); }

static void insert_exit(Exits *exits, Plane exit, Vector push) {
  int at = 0;
  for (int i = 0; i < exits->count; i++) {
    if (dot(exit.normal, exits->list[i].normal) >= SAME_NORMAL) return;
    at += shortfall(&exits->list[i], push) <= shortfall(&exit, push);
  }
  if (at == MAX_EXITS) return;
  exits->count += exits->count < MAX_EXITS;
  ASSERT(at >= 0 && at < exits->count);
  for (int i = exits->count - 1; i > at; i--) exits->list[i] = exits->list[i - 1];
  exits->list[at] = exit;
}

// A push that satisfies it closes the negative gap on that normal.
static Plane exit_from(Separation separation) {
  return (Plane){separation.normal, -separation.gap, EXIT_TOLERANCE};
}

static Plane exit_along(const Exits *exits, Vector direction) {
  return exit_from(front_of(obb_separation_along(&exits->pair, direction)));
}

// The mover M cannot cross a solid to reach an exit on its far side, but it can pass beside it. This gives
// the plane through M that grazes the edge E, where the side that faces M meets the side of that exit.
//
//                    . the plane
//            E .  '
//        . '   +-------+ the exit
//   M '        | solid |
static Plane exit_past_silhouette(const Exits *exits, Plane far_exit) {
  Separation near = exits->separation;
  return exit_along(exits,
                    advance(times(far_exit.normal, larger(near.gap, 0)), near.normal, far_exit.offset));
}

static bool is_chosen(const Branch *branch, Plane exit) {
  for (const Plane *chosen = branch->exits; chosen < branch->exits + branch->count; chosen++)
    if (dot(exit.normal, chosen->normal) >= SAME_NORMAL && exit.offset <= chosen->offset + EXIT_TOLERANCE)
      return true;
  return false;
}

// If the mover starts outside the solid, an exit that it is not beyond already would take it through. Such an
// exit is kept only for a tile that continues an overlapped one.
static void offer_exit(Search *search, Exits *exits, Plane exit) {
  if (exit.offset > search->limit) return;
  bool is_far_side = exits->solid->depth == 0 && exit.offset > SLOP + EXIT_TOLERANCE;
  if (is_far_side && !search->faces_only)
    insert_exit(exits, exit_past_silhouette(exits, exit), search->current.push);
  if (!is_chosen(&search->current, exit) && (!is_far_side || is_flush_with_overlapped(search, &exit)))
    insert_exit(exits, exit, search->current.push);
}

// A round pair has infinitely many exits, so these sample them: the ones that face the mover at the start,
// after the current push and after the best push; and until there is a best, a fan to the sides.
static void offer_round_exits(Search *search, int solid, Exits *exits) {
  Vector front = separation_after(search, solid, ZERO).normal, side = normalize(any_perpendicular(front));
  offer_exit(search, exits, exit_along(exits, front));
  offer_exit(search, exits, exit_along(exits, separation_after(search, solid, search->current.push).normal));
  offer_exit(search, exits, exit_along(exits, separation_after(search, solid, search->best.push).normal));
  int dimensions = exits->pair.a.dimensions;
  for (int i = 0; i < 2 * dimensions - 2 && !search->is_found; i++) {
    offer_exit(search, exits, exit_along(exits, side));
    offer_exit(search, exits, exit_along(exits, add(front, side)));
    side = dimensions == 2 ? negate(side) : cross(front, side);
  }
}

static void list_exits(Search *search, int solid, Exits *exits) {
  exits->solid = solid_at(search, solid);
  exits->pair = pair_for_all_axes(search, solid, ZERO);
  if (!search->faces_only && exits->solid->depth == 0) exits->separation = obb_separation(&exits->pair);
  exits->count = 0;
  for (SatAxes axes = sat_axes(&exits->pair); sat_next(&axes);) {
    if (search->faces_only && obb_sat_face_owner(&axes) != FACE_OF_B) continue;
    AxisSeparation axis = sat_separation(&axes);
    offer_exit(search, exits, exit_from(front_of(axis)));
    offer_exit(search, exits, exit_from(back_of(axis)));
  }
  if (!search->faces_only && pair_radius(&exits->pair) > 0) offer_round_exits(search, solid, exits);
}

// The search.

static bool push_ends_inside(Search *search, int solid) {
  return !solid_at(search, solid)->has_exit &&
         separation_after(search, solid, search->current.push).gap < -SLOP / 2;
}

// For an overlapped solid this means going deeper. Depth is concave along a straight line, so a push that
// does not deepen the overlap at first never does.
static bool push_passes_through(Search *search, int solid) {
  Vector push = search->current.push;
  if (is_overlapped(search, solid))
    return dot(solid_at(search, solid)->normal, push) < -EXIT_TOLERANCE && !is_tile_being_left(search, solid);
  ConvexPair pair = pair_for_all_axes(search, solid, ZERO);
  Impact impact;
  return obb_shape_cast(&pair, push, SLOP, &impact) && !is_tile_being_left(search, solid);
}

static int first_solid_where(Search *search, bool (*test)(Search *, int)) {
  for (int solid = 0; solid < solid_count(search); solid++)
    if (test(search, solid)) return solid;
  return NO_INDEX;
}

static void search_branch(Search *search);

static void choose_exit(Search *search, Plane exit) {
  if (search->current.count == MAX_CHOSEN) return;
  search->current.exits[search->current.count++] = exit;
  search_branch(search);
  search->current.count--;
}

static void choose_each_exit(Search *search, int solid) {
  Exits exits;
  list_exits(search, solid, &exits);
  bool had_exit = exits.solid->has_exit;
  exits.solid->has_exit = true;
  for (int i = 0; i < exits.count; i++) choose_exit(search, exits.list[i]);
  exits.solid->has_exit = had_exit;
}

// Where the push ends is tested before what it passes through, since only a full set of exits shows which
// solids are tiles.
static void search_branch(Search *search) {
  Branch *branch = &search->current;
  if (search->budget-- <= 0 || !obb_project_onto_planes(branch->exits, branch->count, ZERO, &branch->push))
    return;
  double distance = length(branch->push);
  if (distance > search->limit) return;
  int inside = first_solid_where(search, push_ends_inside);
  int solid = inside != NO_INDEX ? inside : first_solid_where(search, push_passes_through);
  if (solid == NO_INDEX) {
    search->is_found = true;
    search->best = *branch;
    search->limit = distance * (1 - 1e-12) - (search->faces_only ? 0 : SLOP);
    return;
  }
  Candidate *blocker = solid_at(search, solid);
  blocker->blocked_push = smaller(blocker->blocked_push, distance);
  if (inside == NO_INDEX && blocker->depth > 0) {
    choose_exit(search, (Plane){blocker->normal, 0, EXIT_TOLERANCE}); // forbids going deeper
  } else {
    choose_each_exit(search, solid);
  }
}

// Returns whether it found a shorter push.
static bool search_pass(Search *search) {
  double limit = search->limit;
  search->budget = BASE_BUDGET + BUDGET_PER_SOLID * solid_count(search);
  search_branch(search);
  ASSERT(search->current.count == 0);
  return search->limit < limit;
}

// The normal to report for an overlapped solid: of the best push's exits that separate it from the mover, the
// tightest, and of those the shortest. So a tile reports the face that it shares with its neighbours.
static Vector exit_normal(Search *search, int solid) {
  ConvexPair pair = pair_for_one_axis(search, solid, search->best.push);
  const Plane *tightest = NULL, *exits = search->best.exits;
  double least = INFINITY;
  for (const Plane *exit = exits; exit < exits + search->best.count; exit++) {
    double gap = obb_separation_along(&pair, exit->normal).front;
    if (gap < -SLOP || gap > least + SLOP) continue;
    if (!tightest || gap < least - SLOP || exit->offset < tightest->offset) tightest = exit;
    least = smaller(least, gap);
  }
  return tightest ? tightest->normal : obb_separation(&pair).normal;
}

// The first pass tries faces only: they are few, tiles share them, and the bound that they give prunes most
// of the full search. Each further pass samples the exits of round pairs nearer to the best push.
static bool find_push(Move *move, double limit, Vector *push) {
  Search search = {.move = move, .faces_only = true, .limit = limit};
  search_pass(&search);
  search.faces_only = false;
  if (search.is_found) search.limit -= SLOP; // other exits must do clearly better
  for (int pass = 0; pass < MAX_PASSES; pass++)
    if (!search_pass(&search)) break;
  *push = search.best.push;
  for (int solid = 0; search.is_found && is_overlapped(&search, solid); solid++)
    solid_at(&search, solid)->normal = exit_normal(&search, solid);
  return search.is_found;
}

// Planning a push, with the answers known so far.

typedef struct Plan {
  double deepest;    // of the overlaps with solids, even those within the slop
  bool has_overlaps; // with any candidate, solid or not, deeper than the slop
  bool has_push;
  Vector push;
} Plan;

// Whether it is still there, and blocks the mover or would by default.
static bool is_solid(const Move *move, Candidate *candidate) {
  const Proxy *proxy = candidate_proxy(move, candidate);
  return proxy && is_blocking(candidate->response == RESPONSE_NONE ? default_response(move, proxy)
                                                                   : candidate->response);
}

// Sets the contact of each candidate that the mover starts in. A hit whose shape has gone keeps its old one.
static void measure_overlaps(Move *move, Plan *plan) {
  for (Candidate *candidate = move->candidates; candidate < end_of_candidates(move); candidate++) {
    bool is_there = candidate_proxy(move, candidate);
    if (is_there || candidate->hit_index == NO_INDEX) candidate->depth = 0;
    if (!is_there || !parts_collide(proxy_shape(move->mover), candidate_shape(move, candidate))) continue;
    ConvexPair pair;
    candidate_pair(move, candidate, ZERO, &pair);
    Separation separation = obb_separation(&pair);
    if (is_solid(move, candidate)) plan->deepest = larger(plan->deepest, -separation.gap);
    if (separation.gap >= -SLOP) continue;
    plan->has_overlaps = true;
    candidate->depth = -separation.gap;
    candidate->normal = separation.normal;
    candidate->point = obb_manifold_center(&pair, separation.normal);
  }
}

static bool is_deeper(const void *a, const void *b) {
  return (*(Candidate *const *)a)->depth > (*(Candidate *const *)b)->depth;
}

static void plan_within(Move *move, Plan *plan, double limit) {
  obb_gather_candidates(move, ZERO, limit);
  if (!is_running(move)) return;
  measure_overlaps(move, plan);
  move->queue_count = 0;
  for (Candidate *candidate = move->candidates; candidate < end_of_candidates(move); candidate++) {
    candidate->blocked_push = INFINITY;
    if (is_solid(move, candidate)) enqueue(move, candidate);
  }
  sort_queue(move, is_deeper);
  plan->has_push = find_push(move, limit, &plan->push);
}

// A push may be as long as the deepest overlap plus the diagonal of the mover's bounds. Most are about as
// long as the overlap is deep, so a shorter limit, which has fewer candidates, is tried first.
static Plan make_plan(Move *move) {
  Plan plan = {0};
  move->queue_count = 0;
  obb_gather_candidates(move, ZERO, 0);
  measure_overlaps(move, &plan);
  if (plan.deepest <= SLOP / 2) return plan;
  const Shape *shape = proxy_shape(move->mover);
  Vector half = shape_extent(shape).half;
  double longest = plan.deepest + 2 * length((Vector){half.x, half.y, shape->dimensions == 3 ? half.z : 0});
  double likely = smaller(plan.deepest <= SLOP ? MAX_GRAZE_PUSH : 2 * plan.deepest, longest);
  plan_within(move, &plan, likely);
  if (!plan.has_push && plan.deepest > SLOP && likely < longest) plan_within(move, &plan, longest);
  return plan;
}

// Asking about the candidates that a plan depends on.

// How a plan depends on a candidate. They are asked about in this order, so that nothing is asked for the
// sake of a push that will not be made.
typedef enum Role {
  ROLE_OVERLAPPED, // the mover starts in it
  ROLE_BLOCKER,    // a solid that ruled out a shorter push
  ROLE_CROSSED     // not a solid, and the push passes through it
} Role;

// Also sets the normal to ask with.
static bool is_blocker(const Move *move, const Plan *plan, Candidate *candidate) {
  if (!is_solid(move, candidate) ||
      candidate->blocked_push >= (plan->has_push ? length(plan->push) : INFINITY))
    return false;
  ConvexPair pair;
  candidate_pair(move, candidate, ZERO, &pair);
  candidate->normal = obb_separation(&pair).normal;
  return true;
}

// Also sets the contact.
static bool is_crossed(const Move *move, const Plan *plan, Candidate *candidate) {
  if (is_solid(move, candidate)) return false;
  ConvexPair pair;
  Impact impact;
  candidate_pair(move, candidate, ZERO, &pair);
  if (!obb_shape_cast(&pair, plan->push, SLOP, &impact)) return false;
  candidate->normal = impact.normal;
  candidate->point = obb_impact_point(&pair, plan->push, &impact);
  return true;
}

static bool has_role(const Move *move, const Plan *plan, Candidate *candidate, Role role) {
  if (!candidate_proxy(move, candidate) || candidate->response == RESPONSE_IGNORE) return false;
  switch (role) {
  case ROLE_OVERLAPPED: return candidate->depth > 0;
  case ROLE_BLOCKER: return candidate->hit_index == NO_INDEX && is_blocker(move, plan, candidate);
  case ROLE_CROSSED: return candidate->hit_index == NO_INDEX && is_crossed(move, plan, candidate);
  }
  UNREACHABLE();
}

// Whether a callback has removed one of the solids that were searched.
static bool has_lost_a_solid(const Move *move) {
  for (int i = 0; i < move->queue_count; i++)
    if (!candidate_proxy(move, move->queue[i])) return true;
  return false;
}

// Asks about the candidates that have a role, and returns whether the plan still holds.
static bool confirm_role(Move *move, const Plan *plan, Role role) {
  bool holds = true;
  for (Candidate *candidate = move->candidates; candidate < end_of_candidates(move) && is_running(move);
       candidate++) {
    if (!has_role(move, plan, candidate, role)) continue;
    bool was_solid = is_solid(move, candidate);
    obb_ask_response(move, candidate, candidate->normal);
    bool blocks = is_blocking(candidate->response);
    if (role == ROLE_OVERLAPPED || (role == ROLE_CROSSED && !blocks)) report_hit(move, candidate);
    holds &= was_solid ? is_solid(move, candidate) : !blocks;
  }
  return holds && !move->is_stale && is_running(move) && !has_lost_a_solid(move);
}

static bool confirm(Move *move, const Plan *plan) {
  if (plan->has_overlaps && !confirm_role(move, plan, ROLE_OVERLAPPED)) return false;
  return plan->deepest <= SLOP ||
         (confirm_role(move, plan, ROLE_BLOCKER) && confirm_role(move, plan, ROLE_CROSSED));
}

void obb_depenetrate(Move *move) {
  ASSERT(is_zero(move->displacement));
  for (int i = 0; i < MAX_PLANS && is_running(move); i++) {
    Plan plan = make_plan(move);
    if (!is_running(move) || !confirm(move, &plan)) continue;
    move->displacement = plan.push;
    return;
  }
}
