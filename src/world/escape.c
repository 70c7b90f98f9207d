// Each solid offers a few exits: planes that the mover could end up behind. Take the shortest push for the
// exits chosen so far, find a solid that it does not get past, and try each exit of that one in turn.
#include "world/escape.h"

#include "geometry/collide.h"
#include "geometry/sweep.h"
#include "world/planes.h"

enum { MAX_EXITS = 12, MAX_PLANES = 24, MAX_PASSES = 8 };
enum { BASE_WORK = 8000, WORK_A_SOLID = 12 }; // of one pass, in tests of a pair
enum { PROJECTIONS_A_TEST = 1 << 15 };

#define TOLERANCE (SLOP / 4)

typedef struct Route {
  int count;
  Plane planes[MAX_PLANES];
  Vector push; // the shortest that they allow
} Route;

typedef struct Escape {
  Move *move;
  int turns;
  int work_left;
  bool is_by_faces; // only the faces of solids are exits
  bool is_found;
  double limit; // the length to beat
  Route route, best;
} Escape;

// The ways past one solid.
typedef struct Exits {
  Party *party;
  Pair pair;         // before the push
  Separation facing; // of that pair
  int count;
  Plane list[MAX_EXITS]; // first those that the push being tried comes closest to
} Exits;

static const Shape *shape_in_turn(const Escape *escape, int turn) {
  return member_shape(party_member(escape->move, party_in_turn(escape->move, turn)));
}

static Pair pair_in_turn(Escape *escape, int turn, Vector push) {
  Pair pair;
  obb_pair_init(&pair, member_shape(escape->move->mover), push, shape_in_turn(escape, turn));
  escape->work_left--;
  return pair;
}

// For a test along every slab, which with flattened polygons takes time by the square of their points.
static Pair pair_for_all_slabs(Escape *escape, int turn, Vector push) {
  Pair pair = pair_in_turn(escape, turn, push);
  escape->work_left -= slab_count(&pair) * slab_count(&pair) / PROJECTIONS_A_TEST;
  return pair;
}

static Separation separation_after(Escape *escape, int turn, Vector push) {
  Pair pair = pair_for_all_slabs(escape, turn, push);
  return obb_separation(&pair);
}

static bool is_overlapped(const Escape *escape, int turn) {
  return turn < escape->turns && party_in_turn(escape->move, turn)->depth > 0;
}

// Flush tiles are left as one solid: a push out through their common side may cut across the seams.

// Whether the plane is that of the solid's nearer side.
static bool is_flush(Escape *escape, int turn, const Plane *plane) {
  Pair pair = pair_in_turn(escape, turn, ZERO);
  Slab slab = obb_slab_along(&pair, plane->normal);
  return fabs(slab.front + plane->offset) <= SLOP / 2 && slab.front >= slab.back;
}

static bool is_flush_with_overlap(Escape *escape, const Plane *plane) {
  for (int turn = 0; is_overlapped(escape, turn); turn++)
    if (is_flush(escape, turn, plane)) return true;
  return false;
}

// Looks outward from its own turn, since neighbours are about as deep.
static bool has_flush_neighbor(Escape *escape, int turn, const Plane *plane) {
  for (int i = 2; i < 2 * escape->turns && escape->work_left > 0; i++) {
    int other = i & 1 ? turn + i / 2 : turn - i / 2;
    if (other < 0 || other >= escape->turns) continue;
    escape->work_left -= i % 8 == 0; // a quick test
    if (shapes_touch(shape_in_turn(escape, turn), shape_in_turn(escape, other)) &&
        is_flush(escape, other, plane))
      return true;
  }
  return false;
}

static bool is_tile_of_exit(Escape *escape, int turn) {
  const Route *route = &escape->route;
  for (const Plane *plane = route->planes; plane < route->planes + route->count; plane++)
    if (plane->offset > TOLERANCE && is_flush(escape, turn, plane) && has_flush_neighbor(escape, turn, plane))
      return true;
  return false;
}

// Listing the exits of a solid.

static double shortfall(const Plane *plane, Vector push) { return plane->offset - dot(plane->normal, push); }

static void insert_exit(Exits *exits, Plane exit, Vector push) {
  int at = 0;
  for (int i = 0; i < exits->count; i++) {
    if (dot(exit.normal, exits->list[i].normal) >= SAME_WAY) return;
    at += shortfall(&exits->list[i], push) <= shortfall(&exit, push);
  }
  if (at == MAX_EXITS) return;
  exits->count += exits->count < MAX_EXITS;
  for (int i = exits->count - 1; i > at; i--) exits->list[i] = exits->list[i - 1];
  exits->list[at] = exit;
}

static Plane exit_along(const Exits *exits, Vector direction) {
  Slab slab = obb_slab_along(&exits->pair, direction);
  return (Plane){slab.normal, -slab.front, TOLERANCE};
}

// The line of sight from the mover past the edge between a side that faces it and one that does not.
static Plane exit_past_edge(const Exits *exits, Plane hidden) {
  Separation facing = exits->facing;
  return exit_along(exits,
                    advance(times(hidden.normal, larger(facing.gap, 0)), facing.normal, hidden.offset));
}

static bool is_on_route(const Route *route, Plane exit) {
  for (const Plane *plane = route->planes; plane < route->planes + route->count; plane++)
    if (dot(exit.normal, plane->normal) >= SAME_WAY && exit.offset <= plane->offset + TOLERANCE) return true;
  return false;
}

// A solid that is not overlapped must be behind its exit all along, unless it continues one that is.
static void offer(Escape *escape, Exits *exits, Plane exit) {
  if (exit.offset > escape->limit) return;
  bool is_hidden = exits->party->depth == 0 && exit.offset > SLOP + TOLERANCE;
  if (is_hidden && !escape->is_by_faces) insert_exit(exits, exit_past_edge(exits, exit), escape->route.push);
  if (!is_on_route(&escape->route, exit) && (!is_hidden || is_flush_with_overlap(escape, &exit)))
    insert_exit(exits, exit, escape->route.push);
}

// A round pair has endless exits. A few stand for them: those that face the mover at the start, after the
// push being tried and after the best so far, and until there is a best, a fan to the sides.
static void offer_round_exits(Escape *escape, int turn, Exits *exits) {
  Vector front = separation_after(escape, turn, ZERO).normal, side = normalize(any_perpendicular(front));
  offer(escape, exits, exit_along(exits, front));
  offer(escape, exits, exit_along(exits, separation_after(escape, turn, escape->route.push).normal));
  offer(escape, exits, exit_along(exits, separation_after(escape, turn, escape->best.push).normal));
  int dimensions = exits->pair.a.dimensions;
  for (int i = 0; i < 2 * dimensions - 2 && !escape->is_found; i++) {
    offer(escape, exits, exit_along(exits, side));
    offer(escape, exits, exit_along(exits, add(front, side)));
    side = dimensions == 2 ? negate(side) : cross(front, side);
  }
}

static void list_exits(Escape *escape, int turn, Exits *exits) {
  exits->party = party_in_turn(escape->move, turn);
  exits->pair = pair_for_all_slabs(escape, turn, ZERO);
  if (!escape->is_by_faces && exits->party->depth == 0) exits->facing = obb_separation(&exits->pair);
  exits->count = 0;
  Trail trail = {0};
  for (int i = 0, count = slab_count(&exits->pair); i < count; i++) {
    if (escape->is_by_faces && obb_slab_owner(&exits->pair, i) != OWNER_B) continue;
    Slab slab = pair_slab(&exits->pair, i, &trail);
    offer(escape, exits, (Plane){slab.normal, -slab.front, TOLERANCE});
    offer(escape, exits, (Plane){negate(slab.normal), -slab.back, TOLERANCE});
  }
  if (!escape->is_by_faces && pair_radius(&exits->pair) > 0) offer_round_exits(escape, turn, exits);
}

// The search.

static bool ends_inside(Escape *escape, int turn) {
  return !party_in_turn(escape->move, turn)->is_settled &&
         separation_after(escape, turn, escape->route.push).gap < -SLOP / 2;
}

// Depth is concave along a straight push. So one that does not deepen an overlap at first never does.
static bool cuts_through(Escape *escape, int turn) {
  Vector push = escape->route.push;
  if (is_overlapped(escape, turn))
    return dot(party_in_turn(escape->move, turn)->normal, push) < -TOLERANCE &&
           !is_tile_of_exit(escape, turn);
  Pair pair = pair_for_all_slabs(escape, turn, ZERO);
  Impact impact;
  return obb_sweep(&pair, push, SLOP, &impact) && !is_tile_of_exit(escape, turn);
}

static int first_turn_that(Escape *escape, bool (*is_in_the_way)(Escape *, int)) {
  for (int turn = 0; turn < escape->turns; turn++)
    if (is_in_the_way(escape, turn)) return turn;
  return NOWHERE;
}

static void search(Escape *escape);

static void search_behind(Escape *escape, Plane plane) {
  if (escape->route.count == MAX_PLANES) return;
  escape->route.planes[escape->route.count++] = plane;
  search(escape);
  escape->route.count--;
}

static void search_exits(Escape *escape, int turn) {
  Exits exits;
  list_exits(escape, turn, &exits);
  bool was_settled = exits.party->is_settled;
  exits.party->is_settled = true;
  for (int i = 0; i < exits.count; i++) search_behind(escape, exits.list[i]);
  exits.party->is_settled = was_settled;
}

// The way there is judged last, since it takes all the exits to tell which solids are left as one.
static void search(Escape *escape) {
  Route *route = &escape->route;
  if (escape->work_left-- <= 0 || !obb_nearest_allowed(route->planes, route->count, ZERO, &route->push))
    return;
  double distance = length(route->push);
  if (distance > escape->limit) return;
  int inside = first_turn_that(escape, ends_inside);
  int turn = inside != NOWHERE ? inside : first_turn_that(escape, cuts_through);
  if (turn == NOWHERE) {
    escape->is_found = true;
    escape->best = *route;
    escape->limit = distance * (1 - 1e-12) - (escape->is_by_faces ? 0 : SLOP);
    return;
  }
  Party *party = party_in_turn(escape->move, turn);
  party->when = smaller(party->when, distance);
  if (inside == NOWHERE && party->depth > 0) {
    search_behind(escape, (Plane){party->normal, 0, TOLERANCE});
  } else {
    search_exits(escape, turn);
  }
}

// Says whether it found a shorter push.
static bool make_pass(Escape *escape) {
  double limit = escape->limit;
  escape->work_left = BASE_WORK + WORK_A_SOLID * escape->turns;
  search(escape);
  return escape->limit < limit;
}

// Of the exits that part it from the mover, the closest, and then the shortest. So a tile shows the side that
// it shares with the rest.
static Vector exit_normal(Escape *escape, int turn) {
  Pair pair = pair_in_turn(escape, turn, escape->best.push);
  const Plane *closest = NULL, *planes = escape->best.planes;
  double least = INFINITY;
  for (const Plane *plane = planes; plane < planes + escape->best.count; plane++) {
    double gap = obb_slab_along(&pair, plane->normal).front;
    if (gap < -SLOP || gap > least + SLOP) continue;
    if (!closest || gap < least - SLOP || plane->offset < closest->offset) closest = plane;
    least = smaller(least, gap);
  }
  return closest ? closest->normal : obb_separation(&pair).normal;
}

// Faces are few, and shared by tiles: the push that they give spares the full search most of its branches.
// Further passes draw the exits of round pairs closer.
bool obb_find_escape(Move *move, int turns, double limit, Vector *push) {
  Escape escape = {.move = move, .turns = turns, .is_by_faces = true, .limit = limit};
  make_pass(&escape);
  escape.is_by_faces = false;
  if (escape.is_found) escape.limit -= SLOP; // other exits must do clearly better
  for (int pass = 0; pass < MAX_PASSES; pass++)
    if (!make_pass(&escape)) break;
  *push = escape.best.push;
  for (int turn = 0; escape.is_found && is_overlapped(&escape, turn); turn++)
    party_in_turn(move, turn)->normal = exit_normal(&escape, turn);
  return escape.is_found;
}
