// The second part of a move: straight legs, each as far as the next solid.
#include "geometry/collide.h"
#include "geometry/patch.h"
#include "geometry/sweep.h"
#include "world/move.h"
#include "world/planes.h"
#include "world/query.h"
#include "world/sides.h"

enum { MAX_DEFLECTIONS = 64, MAX_OBSTACLES = 8 };

#define ROUNDING (SLOP / 100) // a gap this small, at a stop, is closed

// A solid that the mover touches. Any one of its planes will do.
typedef struct Obstacle {
  int count;
  Plane planes[MAX_SIDES];
} Obstacle;

typedef struct Slide {
  Move *move;
  Vector wanted; // what is left of the step
  Vector leg;    // and of the way that it has been deflected into
  Vector goal;   // the shift at the end of the leg, kept apart so that what is not deflected arrives exactly
  bool is_blocked; // since the last deflection
  bool has_bounced;
  int count;
  Obstacle obstacles[MAX_OBSTACLES]; // met where the mover stands
} Slide;

// A leg may enter a plane by rounding, and by a part of what the allowance still forgives.
static Plane plane_of(const Slide *slide, Separation side, double allowance) {
  return (Plane){side.normal, 0, clamp(side.gap + allowance, 0, SLOP) / 4 + 1e-15 * largest(slide->wanted)};
}

static void add_obstacle(Slide *slide, const Sides *sides, double allowance) {
  Plane first = plane_of(slide, sides->list[0], allowance);
  for (int i = 0; i < slide->count && sides->count == 1; i++) { // flush tiles are one obstacle
    Plane *known = slide->obstacles[i].planes;
    if (slide->obstacles[i].count > 1 || largest(subtract(known->normal, first.normal)) > 1e-15) continue;
    known->tolerance = smaller(known->tolerance, first.tolerance);
    return;
  }
  if (slide->count == MAX_OBSTACLES) return;
  Obstacle *obstacle = &slide->obstacles[slide->count++];
  obstacle->count = sides->count;
  for (int i = 0; i < sides->count; i++) obstacle->planes[i] = plane_of(slide, sides->list[i], allowance);
}

static bool obstacle_allows(const Obstacle *obstacle, Vector leg) {
  for (int i = 0; i < obstacle->count; i++)
    if (plane_allows(&obstacle->planes[i], leg)) return true;
  return false;
}

// The longest projection of the wanted step that enters no obstacle, given the planes chosen so far.
static Vector longest_leg(const Slide *slide, Plane *chosen, int count) {
  Vector leg, best = ZERO;
  if (!obb_nearest_allowed(chosen, count, slide->wanted, &leg)) return ZERO;
  const Obstacle *obstacle = slide->obstacles, *end = obstacle + slide->count;
  while (obstacle < end && obstacle_allows(obstacle, leg)) obstacle++;
  if (obstacle == end) return leg;
  for (int i = 0; i < obstacle->count && count < slide->count; i++) {
    chosen[count] = obstacle->planes[i];
    leg = longest_leg(slide, chosen, count + 1);
    if (dot(leg, leg) > dot(best, best)) best = leg;
  }
  return best;
}

static void deflect(Slide *slide) {
  Plane chosen[MAX_OBSTACLES];
  Vector leg = longest_leg(slide, chosen, 0);
  if (largest(leg) <= 1e-14 * largest(slide->wanted)) leg = ZERO; // only rounding is left
  Vector end = add(slide->move->shift, leg), old = slide->leg;
  slide->goal = (Vector){leg.x == old.x ? slide->goal.x : end.x, leg.y == old.y ? slide->goal.y : end.y,
                         leg.z == old.z ? slide->goal.z : end.z};
  slide->leg = leg;
  slide->is_blocked = slide->has_bounced = false;
}

static void bounce(Slide *slide, Vector normal) {
  if (!slide->has_bounced) slide->wanted = slide->leg;
  slide->has_bounced = true;
  slide->wanted = advance(slide->wanted, normal, -2 * smaller(dot(slide->wanted, normal), 0));
}

// The mover touches the party, and would enter it.
static void meet(Slide *slide, Party *party, const Pair *pair, const Sides *sides) {
  if (party->hit == NOWHERE) {
    party->point = obb_patch_middle(pair, sides->normal);
    party->normal = sides->normal;
  }
  obb_move_ask(slide->move, party, sides->normal);
  obb_move_list(slide->move, party);
  if (!blocks(party->response)) return;
  slide->is_blocked = true;
  Response response = party->depth > 0 ? RESPONSE_SLIDE : party->response;
  if (response == RESPONSE_STOP) slide->move->is_over = true;
  if (response == RESPONSE_BOUNCE) bounce(slide, sides->normal);
  if (response == RESPONSE_SLIDE) add_obstacle(slide, sides, party->allowance);
}

// Takes the rounding out of a stop, so that a shape rests on a typed side exactly.
static void close_gap(Move *move, const Member *member, const Sides *sides, Pair *pair) {
  double gap = sides->list[0].gap;
  if (gap == 0 || fabs(gap) > ROUNDING) return;
  move->shift = advance(move->shift, sides->list[0].normal, -gap);
  move_pair(move, move->shift, member, pair);
}

static bool is_passed_through(const Party *party) {
  return party->response == RESPONSE_IGNORE || (party->response == RESPONSE_CROSS && party->hit != NOWHERE);
}

// Meets the parties of some turns: either those touched flat on, or the first solid one touched at a corner.
static void meet_turns(Slide *slide, int first, int end, bool at_corners) {
  Move *move = slide->move;
  for (int turn = first; turn < end && !move->is_over && !move->is_stale; turn++) {
    Party *party = party_in_turn(move, turn);
    const Member *member = party_member(move, party);
    if (!member || is_passed_through(party)) continue;
    Pair pair;
    Sides sides;
    move_pair(move, move->shift, member, &pair);
    obb_find_sides(&pair, slide->leg, party->allowance, &sides);
    if (sides.is_corner != at_corners) continue;
    if (!slide->is_blocked && slide->count == 0 && !member->is_sensor) close_gap(move, member, &sides, &pair);
    meet(slide, party, &pair, &sides);
    if (at_corners && slide->is_blocked) return;
  }
}

// Whether the leg enters the party. If the mover is in it already, that means going deeper.
static bool enters(const Slide *slide, Party *party, const Member *member) {
  Pair pair;
  Impact impact;
  move_pair(slide->move, slide->move->shift, member, &pair);
  if (!obb_sweep(&pair, slide->leg, party->allowance, &impact)) return false;
  party->when = impact.t;
  if (!impact.buried) return true;
  party->allowance = larger(party->allowance, -obb_separation(&pair).gap) + SLOP / 1000 + pair_noise(&pair);
  return obb_sweep(&pair, slide->leg, party->allowance, &impact);
}

// Gives turns to the parties that the leg enters, earliest first, and returns how many they are.
static int plan_leg(const Slide *slide) {
  Move *move = slide->move;
  int count = 0;
  obb_move_search(move, slide->leg, 0);
  for (int i = 0; i < move->count && !move->is_over; i++) {
    Party *party = &move->parties[i];
    const Member *member = is_passed_through(party) ? NULL : party_member(move, party);
    if (member && enters(slide, party, member)) world_found(move->world)[count++] = (Point){party->when, i};
  }
  obb_move_set_turns(move, count);
  return count;
}

// Follows the leg until something blocks it or changes the world, and says whether it got to its end.
// Corners wait for the sides that are met with them: after a slide along those, a seam is only grazed.
static bool follow_leg(Slide *slide) {
  Move *move = slide->move;
  int count = plan_leg(slide);
  Vector start = move->shift, leg = slide->leg, wanted = slide->wanted;
  double distance = count ? length(leg) : 0;
  for (int first = 0, end = 0; first < count; first = end) {
    double t = party_in_turn(move, first)->when;
    while (end < count && (party_in_turn(move, end)->when - t) * distance <= SLOP) end++;
    if (t * distance > SLOP) slide->count = 0;
    move->shift = advance(start, leg, t);
    slide->leg = times(leg, 1 - t);
    slide->wanted = times(wanted, 1 - t);
    meet_turns(slide, first, end, false);
    if (!slide->is_blocked) meet_turns(slide, first, end, true);
    if (slide->is_blocked || move->is_stale || move->is_over) return false;
  }
  if (!move->is_over) move->shift = slide->goal;
  return true;
}

void obb_slide(Move *move, Vector step) {
  Slide slide;
  slide.move = move;
  slide.wanted = slide.leg = step;
  slide.goal = add(move->shift, step);
  slide.is_blocked = slide.has_bounced = false;
  slide.count = 0;
  int deflections = 0;
  while (!is_zero(slide.leg) && !follow_leg(&slide) && !move->is_over) {
    if (!slide.is_blocked) continue;
    if (deflections++ == MAX_DEFLECTIONS) return;
    deflect(&slide);
  }
}
