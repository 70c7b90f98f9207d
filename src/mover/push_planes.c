// The solver is a cutting-plane method:
//
//   1. Project a target onto the exits chosen so far (planes.h).
//   2. If that push leaves the mover in no solid, stop.
//   3. Otherwise add an exit of the solid that it is deepest in, and repeat.
//
// Taking the deepest first hides seams: once the mover is out of the tile under it, it is out of the tiles
// beside that one, and their hidden sides are never chosen.
//
// A free push is then shortened by solving again for the target zero, with exits that the free push
// satisfies. That cannot lengthen it, and repeated it reaches a local minimum, also on round shapes.
#include "mover/push_planes.h"

#include "collide/gauss_map.h"
#include "mover/push_path.h"

enum { MAX_EXITS = 16, MAX_SHORTENINGS = 8, MAX_DETOURS = 3 };

typedef struct Exits {
  int count;
  Plane planes[MAX_EXITS];
} Exits;

// Across a gap as narrow as the slop, rounding tilts the line between two corners or edges. Shapes without a
// radius avoid that by giving a SAT axis, which a hull must be asked for. A face goes before an edge that
// does hardly better, since that edge may be a seam.
static Separation exit_separation(const ConvexPair *pair) {
  Separation closest = obb_separation(pair);
  if (!has_hull(pair) || pair_radius(pair) > 0 || closest.gap <= 0 || closest.gap > 4 * SLOP) return closest;
  Separation face = obb_sat_max_separation(pair);
  return face.gap >= closest.gap - EXIT_TOLERANCE ? face : obb_widest_edge_axis(pair, face);
}

static Separation exit_separation_at(const Move *move, const Candidate *solid, Vector displacement) {
  ConvexPair pair;
  candidate_pair(move, solid, displacement, &pair);
  return exit_separation(&pair);
}

// The solid that the mover is deepest in after a push, or NULL. Sets the normal out of it.
static Candidate *deepest_after(Push *push, Vector trial, Vector *normal) {
  Move *move = push->move;
  Candidate *deepest = NULL;
  double gap = -FREE_DEPTH;
  obb_push_gather(push, trial, ZERO, 0);
  for (int i = 0; i < move->queue_count; i++) {
    if (!may_be_solid(move, move->queue[i]) || most_depth(push, move->queue[i], trial) <= -gap) continue;
    Separation separation = separation_at(push->move, move->queue[i], trial);
    if (separation.gap >= gap || !obb_confirm_solid(push, move->queue[i])) continue;
    deepest = move->queue[i];
    gap = separation.gap;
    *normal = separation.normal;
  }
  return deepest;
}

// Sets `result` to a free push near the target, and no longer than `limit`. Each exit is the one that faces
// the mover when it is displaced by `guide`, or without that by the push so far.
static bool solve(Push *push, Exits *exits, Vector target, const Vector *guide, double limit,
                  Vector *result) {
  while (can_go_on(push) && obb_project_onto_planes(exits->planes, exits->count, target, result) &&
         length(*result) <= limit) {
    Vector normal = ZERO;
    Candidate *solid = deepest_after(push, *result, &normal);
    if (!solid) return is_running(push->move);
    if (exits->count == MAX_EXITS || !candidate_proxy(push->move, solid)) return false;
    if (guide) normal = exit_separation_at(push->move, solid, *guide).normal;
    exits->planes[exits->count++] = exit_along(push->move, solid, normal);
  }
  return false;
}

// Corner to corner, a solid has several exits that touch the mover. A little further on, the one that faces
// along the push is the clearest, and the others may be hidden by its neighbours.
static Vector just_beyond(Vector free) { return advance(free, normalize(free), SLOP); }

// The exits of the solids that the mover touches after a free push.
static void list_contacts(Push *push, Vector free, Exits *exits) {
  Move *move = push->move;
  Vector guide = just_beyond(free);
  exits->count = 0;
  obb_push_gather(push, guide, ZERO, 2 * SLOP);
  for (int i = 0; i < move->queue_count && exits->count < MAX_EXITS / 2; i++) {
    Candidate *solid = move->queue[i];
    if (!is_known_solid(move, solid) || most_depth(push, solid, guide) < -2 * SLOP) continue;
    Separation separation = exit_separation_at(push->move, solid, guide);
    bool is_new = separation.gap <= 2 * SLOP;
    for (int j = 0; j < exits->count && is_new; j++)
      is_new = dot(separation.normal, exits->planes[j].normal) < SAME_NORMAL;
    if (is_new) exits->planes[exits->count++] = exit_along(push->move, solid, separation.normal);
  }
}

static Vector shorten(Push *push, Vector free) {
  for (int i = 0; i < MAX_SHORTENINGS; i++) {
    Exits exits;
    Vector before = free, guide = just_beyond(free);
    list_contacts(push, free, &exits);
    if (!solve(push, &exits, ZERO, &guide, length(free) + SLOP, &free)) return before;
    if (max_abs(subtract(free, before)) <= SLOP) break;
  }
  return free;
}

static double length_to_beat(const Push *push) {
  return push->is_found ? length(push->best) - SLOP : push->limit;
}

// Makes a free push the best if it is shorter and its path is clear, or else a detour from it.
static void offer(Push *push, Vector free) {
  Exits exits;
  exits.count = 0;
  for (int i = 0; length(free) <= length_to_beat(push); i++) {
    Plane detour = {0};
    if (obb_is_path_clear(push, free, &detour)) {
      push->is_found = true;
      push->best = free;
      return;
    }
    if (i == MAX_DETOURS || exits.count == MAX_EXITS || is_zero(detour.normal)) return;
    Vector guide = just_beyond(free);
    exits.planes[exits.count++] = detour;
    if (!solve(push, &exits, ZERO, &guide, length_to_beat(push), &free)) return;
  }
}

// Shortening may turn a push into a path that is not clear.
static void shorten_and_offer(Push *push, Vector free) {
  Vector shorter = shorten(push, free);
  offer(push, shorter);
  if (max_abs(subtract(shorter, free)) > SLOP) offer(push, free);
}

void obb_try_contact_planes(Push *push) {
  Exits exits = {1, {{push->way_out, push->deepest, EXIT_TOLERANCE}}};
  Vector free;
  if (!solve(push, &exits, ZERO, &ZERO, push->limit, &free)) return;
  if (exits.count == 1) { // then none is shorter
    offer(push, free);
  } else {
    shorten_and_offer(push, free);
  }
}

// With no push yet, one that is somewhat too long may shorten enough.
void obb_try_push_near(Push *push, Vector trial) {
  Exits exits;
  Vector free;
  exits.count = 0;
  if (solve(push, &exits, trial, NULL, (push->is_found ? 1 : 1.5) * length_to_beat(push), &free))
    shorten_and_offer(push, free);
}

// Of the exits that clear the solid, the tightest, and of those the shortest. So a tile reports the face that
// it shares with its neighbours.
static Vector exit_normal(Push *push, const Candidate *solid, const Exits *exits) {
  ConvexPair pair;
  candidate_pair(push->move, solid, push->best, &pair);
  const Plane *tightest = NULL;
  double least = INFINITY;
  for (const Plane *exit = exits->planes; exit < exits->planes + exits->count; exit++) {
    double gap = obb_separation_along(&pair, exit->normal).front;
    if (gap < -SLOP || gap > least + SLOP) continue;
    if (!tightest || gap < least - SLOP || exit->offset < tightest->offset) tightest = exit;
    least = smaller(least, gap);
  }
  return tightest ? tightest->normal : exit_separation(&pair).normal;
}

void obb_set_exit_normals(Push *push) {
  Move *move = push->move;
  if (push->overlap_count == 1 && max_abs(advance(push->best, push->way_out, -push->deepest)) <= SLOP / 1000)
    return; // it has that normal
  Exits exits;
  list_contacts(push, push->best, &exits);
  for (Candidate *solid = move->candidates; solid < end_of_candidates(move) && is_running(move); solid++)
    if (solid->depth > 0 && may_be_solid(move, solid)) solid->normal = exit_normal(push, solid, &exits);
}
