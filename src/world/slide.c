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
#define AT_HAND (SLOP / 2) // well under any allowance, or a ball would jam at the mouth of a tight corridor

// A solid that the mover touches. Any one of its planes will do.
typedef struct Obstacle {
  int count;
  Plane planes[MAX_SIDES];
} Obstacle;

// The way ahead, from one place.
typedef struct Course {
  Vector start;
  Vector wanted; // what is left of the step
  Vector leg;    // what is left of it after the deflections so far
} Course;

typedef struct Slide {
  Move *move;
  Course course; // from the start of the leg
  Vector goal;   // the shift at the end of the leg, kept apart so that what is not deflected arrives exactly
  int count;
  Obstacle obstacles[MAX_OBSTACLES]; // met at the start of the leg

  // The stop that is being made.
  double t;
  bool is_blocked, has_bounced;
  Vector rebound; // the whole leg, mirrored
  double gap;     // to the closest solid to slide along, or infinity
  Obstacle closest;
} Slide;

static bool has_left_start(const Slide *slide) { return slide->t * largest(slide->course.leg) > SLOP; }

static void stop_at(Slide *slide, double t) {
  slide->t = t;
  slide->move->shift = advance(slide->course.start, slide->course.leg, t);
}

// Meeting the parties at a stop.

// Of the solids met together, only the closest becomes an obstacle. Those flush with it are then only grazed,
// and the others are met again. A leg may enter a plane by rounding, and by a part of the allowance left.
static void slide_along(Slide *slide, Party *party, const Sides *sides) {
  double gap = sides->list[0].gap, rounding = 1e-15 * largest(slide->course.wanted);
  party->allowance = larger(party->allowance, slide->move->slack - gap);
  if (gap >= slide->gap) return;
  slide->gap = gap;
  slide->closest.count = sides->count;
  for (int i = 0; i < sides->count; i++) {
    double left = clamp(sides->list[i].gap + party->allowance, 0, SLOP);
    slide->closest.planes[i] = (Plane){sides->list[i].normal, 0, left / 4 + rounding};
  }
}

static void bounce_off(Slide *slide, Vector normal) {
  Vector way = slide->has_bounced ? slide->rebound : slide->course.leg;
  slide->rebound = advance(way, normal, -2 * smaller(dot(way, normal), 0));
  slide->has_bounced = true;
}

// The mover touches the party, and would enter it.
static void meet(Slide *slide, Party *party, const Pair *pair, const Sides *sides) {
  Vector normal = sides->list[0].normal;
  if (party->hit == NOWHERE) {
    party->point = obb_patch_middle(pair, sides->nearest);
    party->normal = normal;
  }
  obb_move_ask(slide->move, party, normal);
  obb_move_list(slide->move, party);
  if (!blocks(party->response)) return;
  slide->is_blocked = true;
  Response response = party->depth > 0 ? RESPONSE_SLIDE : party->response;
  if (response == RESPONSE_STOP) slide->move->is_over = true;
  if (response == RESPONSE_BOUNCE) bounce_off(slide, normal);
  if (response == RESPONSE_SLIDE) slide_along(slide, party, sides);
}

// Takes the rounding out of a stop, so that a shape rests on a typed side exactly.
static void close_gap(Slide *slide, const Member *member, const Sides *sides, Pair *pair) {
  Move *move = slide->move;
  double gap = sides->list[0].gap;
  bool is_held = slide->is_blocked || (slide->count > 0 && !has_left_start(slide));
  if (gap == 0 || fabs(gap) > ROUNDING || is_held || member->is_sensor) return;
  move->shift = advance(move->shift, sides->list[0].normal, -gap);
  move_pair(move, move->shift, member, pair);
}

// The party's shape, unless it is gone or the mover is passing through it.
static const Member *member_ahead(const Move *move, Party *party) {
  if (party->response == RESPONSE_IGNORE || (party->response == RESPONSE_CROSS && party->hit != NOWHERE))
    return NULL;
  return party_member(move, party);
}

static bool is_interrupted(const Move *move) { return move->is_over || move->is_stale; }

// Meets those parties of some turns that are touched in one way. Of corners, one solid is enough.
static void meet_touched(Slide *slide, int first, int end, Touch touch) {
  Move *move = slide->move;
  for (int turn = first; turn < end && !is_interrupted(move); turn++) {
    Party *party = party_in_turn(move, turn);
    const Member *member = member_ahead(move, party);
    if (!member) continue;
    Pair pair;
    Sides sides;
    move_pair(move, move->shift, member, &pair);
    obb_find_sides(&pair, slide->course.leg, party->allowance + move->slack, &sides);
    if (sides.touch > touch && end - first > 1) continue;
    close_gap(slide, member, &sides, &pair);
    meet(slide, party, &pair, &sides);
    if (touch == TOUCH_CORNER && slide->is_blocked) return;
  }
}

// Whether a party that is met no earlier than the stop is as good as touched there.
static bool is_at_hand(const Slide *slide, Party *party) {
  const Member *member = party_member(slide->move, party);
  if (!member || (party->when - slide->t) * largest(slide->course.leg) <= AT_HAND) return true;
  Pair pair;
  move_pair(slide->move, slide->move->shift, member, &pair);
  return obb_separation(&pair).gap <= AT_HAND;
}

// Stops at the party of one turn, meets all that are at hand there, and returns the next turn. Tips and
// corners wait for faces: after a slide along those, a seam is only grazed.
static int make_stop(Slide *slide, int first, int turns) {
  int end = first + 1;
  stop_at(slide, party_in_turn(slide->move, first)->when);
  while (end < turns && is_at_hand(slide, party_in_turn(slide->move, end))) end++;
  for (int touch = TOUCH_SURFACE; touch < TOUCHES && !slide->is_blocked; touch++)
    meet_touched(slide, first, end, (Touch)touch);
  return end;
}

// Following a leg.

// Whether the leg enters the party. If the mover is in it already, that means going deeper.
static bool enters(const Slide *slide, Party *party, const Member *member) {
  Pair pair;
  Impact impact;
  move_pair(slide->move, slide->move->shift, member, &pair);
  if (!obb_sweep(&pair, slide->course.leg, party->allowance, &impact)) return false;
  party->when = impact.t;
  if (!impact.buried) return true;
  party->allowance = larger(party->allowance, -obb_separation(&pair).gap) + SLOP / 1000 + pair_noise(&pair);
  return obb_sweep(&pair, slide->course.leg, party->allowance, &impact);
}

// Gives turns to the parties that the leg enters, earliest first, and returns how many they are.
static int plan_leg(const Slide *slide) {
  Move *move = slide->move;
  int turns = 0;
  obb_move_search(move, slide->course.leg, 0);
  for (int i = 0; i < move->count && !move->is_over; i++) {
    Party *party = &move->parties[i];
    const Member *member = member_ahead(move, party);
    if (member && enters(slide, party, member)) world_found(move->world)[turns++] = (Point){party->when, i};
  }
  obb_move_set_turns(move, turns);
  return turns;
}

// Follows the leg until something blocks it or changes the world, and says whether it got to its end.
static bool follow_leg(Slide *slide) {
  Move *move = slide->move;
  slide->is_blocked = slide->has_bounced = false;
  slide->gap = INFINITY;
  for (int turn = 0, turns = plan_leg(slide); turn < turns;) {
    turn = make_stop(slide, turn, turns);
    if (slide->is_blocked || is_interrupted(move)) return false;
  }
  if (!move->is_over) move->shift = slide->goal;
  return true;
}

// Setting the next one.

// A shallow leg may sink through the slop of one tile and be stopped by the next. One whole solid would have
// stopped it where it came down, so it goes back there.
static void undo_sinking(Slide *slide) {
  double closing = -dot(slide->closest.planes[0].normal, slide->course.leg);
  if (closing > 0) stop_at(slide, larger(slide->t + slide->gap / closing, 0));
}

static void resume_from_stop(Slide *slide) {
  if (slide->gap < -ROUNDING && !slide->has_bounced) undo_sinking(slide);
  if (has_left_start(slide)) slide->count = 0;
  if (slide->gap < INFINITY && slide->count < MAX_OBSTACLES)
    slide->obstacles[slide->count++] = slide->closest;
  Vector wanted = slide->has_bounced ? slide->rebound : slide->course.wanted;
  double left = 1 - slide->t;
  slide->course = (Course){slide->move->shift, times(wanted, left), times(slide->course.leg, left)};
}

static bool obstacle_allows(const Obstacle *obstacle, Vector leg) {
  for (int i = 0; i < obstacle->count; i++)
    if (plane_allows(&obstacle->planes[i], leg)) return true;
  return false;
}

// The longest projection of the wanted step that enters no obstacle, given the planes chosen so far.
static Vector longest_leg(const Slide *slide, Plane *chosen, int count) {
  Vector leg, best = ZERO;
  if (!obb_nearest_allowed(chosen, count, slide->course.wanted, &leg)) return ZERO;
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
  if (largest(leg) <= 1e-14 * largest(slide->course.wanted)) leg = ZERO; // only rounding is left
  Vector end = add(slide->course.start, leg), old = slide->course.leg;
  slide->goal = (Vector){leg.x == old.x ? slide->goal.x : end.x, leg.y == old.y ? slide->goal.y : end.y,
                         leg.z == old.z ? slide->goal.z : end.z};
  slide->course.leg = leg;
}

void obb_slide(Move *move, Vector step) {
  Slide slide;
  slide.move = move;
  slide.course = (Course){move->shift, step, step};
  slide.goal = add(move->shift, step);
  slide.count = 0;
  int deflections = 0;
  while (!is_zero(slide.course.leg) && !follow_leg(&slide) && !move->is_over) {
    if (slide.is_blocked && deflections++ == MAX_DEFLECTIONS) return;
    resume_from_stop(&slide);
    if (slide.is_blocked) deflect(&slide);
  }
}
