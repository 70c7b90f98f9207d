// The file reads from the bottom up: obb_walk, the phases, footing, and one slide.
#include "mover/walk.h"

#include "mover/ledge.h"
#include "mover/move_by.h"
#include "mover/slide.h"
#include "mover/walk_planes.h"

enum {
  MAX_HALTS = 256, // in one phase; after these, the rest of its step is dropped
  RISER_BISECTIONS = 8
};

#define STEEPEST 1e-3 // the least cosine of any ground

typedef struct Walk {
  Slide slide; // first, so that a projection can cast it back
  Move *move;
  Stance stance;
  bool is_pressed; // the step points down, so that the ground is a hit
  double snap;
  double base;        // the greatest height at which it has been on ground, from which `snap` is measured
  Vector last_ground; // the displacement
  int ground_edit_count;
  Vector deferred; // what is left of the step besides the slide's, while a climb is cut short

  bool has_stepped;
  double highest_ledge; // as a height of the mover
  Ledge ledge;          // the latest that it has risen for
  Vector ledge_foot;    // the displacement from which it rose

  Footing footing; // the latest that it has taken
  bool has_footing;
  Vector footing_place;
  int footing_edit_count;
} Walk;

static double height(const Walk *walk) { return dot(walk->move->displacement, walk->stance.up); }

// One slide.

static bool project(const Slide *slide, const Plane *planes, int count, Vector *segment) {
  return obb_project_walk(&((const Walk *)slide)->stance, planes, count, slide->remaining, segment);
}

static bool is_ground(const Walk *walk, const Obstacle *obstacle) {
  for (int i = 0; i < obstacle->count; i++)
    if (is_walkable(&walk->stance, obstacle->planes[i].normal)) return true;
  return false;
}

// A plane goes on for ever, but a climb ends when the feet are as high as the solid's top. Otherwise a pebble
// would launch a fast walker over a wall.
static void deflect(Walk *walk) {
  Slide *slide = &walk->slide;
  obb_deflect(slide, project);
  double climb = dot(slide->segment, walk->stance.up),
         own = larger(dot(slide->remaining, walk->stance.up), 0), top = SLOP;
  if (climb <= own + SLOP) return;
  for (int i = 0; i < slide->obstacle_count; i++) {
    Candidate *solid = &walk->move->candidates[slide->obstacles[i].candidate];
    if (is_ground(walk, &slide->obstacles[i]) && candidate_proxy(walk->move, solid))
      top = larger(top, obb_top_height(walk->move, &walk->stance, solid));
  }
  if (climb <= top) return;
  walk->deferred = times(slide->remaining, 1 - top / climb);
  slide->remaining = subtract(slide->remaining, walk->deferred);
  obb_deflect(slide, project);
}

static void aim(Walk *walk, Vector step) {
  aim_slide(&walk->slide, walk->move, step);
  walk->deferred = ZERO;
}

// Slides until a solid blocks it, and returns false if none does.
static bool slide_to_solid(Walk *walk) {
  Slide *slide = &walk->slide;
  for (;;) {
    if (!obb_slide_to_halt(slide)) {
      if (is_zero(walk->deferred) || !is_running(walk->move)) return false;
      aim(walk, walk->deferred);
    } else if (slide->halt.is_blocked) {
      if (!slide->halt.has_bounced) slide->remaining = add(slide->remaining, walk->deferred);
      walk->deferred = ZERO;
      return true;
    }
  }
}

// Footing.

static bool knows_footing(const Walk *walk) {
  return walk->has_footing && walk->footing_edit_count == walk->move->edit_count &&
         is_zero(subtract(walk->footing_place, walk->move->displacement));
}

static void take_footing(Walk *walk) {
  Move *move = walk->move;
  obb_take_footing(move, &walk->stance, &walk->footing);
  if (walk->footing.support.is_ground && (walk->is_pressed || walk->footing.clearance.toi > 0))
    obb_report_footing(move, &walk->footing);
  walk->has_footing = true;
  walk->footing_place = move->displacement;
  walk->footing_edit_count = move->edit_count;
}

// Whether it is on ground where it is.
static bool is_standing(Walk *walk) {
  if (!knows_footing(walk)) {
    obb_find_footing(walk->move, &walk->stance, 0, CAST_REAL, &walk->footing);
    take_footing(walk);
  }
  return walk->footing.support.is_ground;
}

// Ground that answers "stop" or "bounce" is left to the slide.
static bool can_stride(Walk *walk) {
  return is_standing(walk) && walk->move->candidates[walk->footing.support.index].response == RESPONSE_SLIDE;
}

// Moves in a straight line until it meets a solid.
static void travel(Walk *walk, Vector segment) {
  Clearance clearance;
  obb_find_clearance(walk->move, segment, 1, CAST_REAL, &clearance);
  obb_take_clearance(walk->move, &clearance);
}

// Whether there is ground within that much more depth, at a displacement that the mover may never reach.
static bool has_ground_at(Walk *walk, Vector displacement, double reach) {
  Move *move = walk->move;
  Vector start = move->displacement;
  Footing footing;
  move->displacement = displacement;
  obb_find_footing(move, &walk->stance, larger(reach, 0), CAST_TRIAL, &footing);
  move->displacement = start;
  return footing.support.is_ground;
}

// The latest footing is on something steep. If that leads to ground within reach, it slides down until the
// ground is straight below, and finds its footing from there.
static bool descend_riser(Walk *walk, double reach) {
  Move *move = walk->move;
  Vector up = walk->stance.up, start = move->displacement, normal = walk->footing.support.normal;
  Vector drop = times(walk->footing.clearance.segment, walk->footing.clearance.toi), top = add(start, drop);
  Vector down = normalize(advance(negate(up), normal, dot(normal, up)));
  reach += dot(drop, up);
  if (reach <= SLOP) return false;
  Clearance along;
  move->displacement = top;
  obb_find_clearance(move, times(down, reach / larger(-dot(down, up), 0.5)), 1, CAST_TRIAL, &along);
  move->displacement = start;
  Vector run = times(along.segment, along.toi), too_short = ZERO;
  if (!has_ground_at(walk, add(top, run), reach + dot(run, up))) return false;
  for (int i = 0; i < RISER_BISECTIONS && max_abs(subtract(run, too_short)) > SLOP; i++) {
    Vector middle = midpoint(too_short, run);
    *(has_ground_at(walk, add(top, middle), reach + dot(middle, up)) ? &run : &too_short) = middle;
  }
  if (!is_zero(drop)) travel(walk, drop);
  if (!is_zero(run)) travel(walk, run);
  obb_find_footing(move, &walk->stance, larger(reach + dot(run, up), 0), CAST_REAL, &walk->footing);
  return walk->footing.support.is_ground;
}

// Follows the ground down, as far as `snap` allows. If there is none, it stays where it is. The ground is
// usually within `near`, which needs no more candidates.
static bool snap_down(Walk *walk, double near) {
  if (knows_footing(walk) && walk->footing.support.is_ground) return true;
  double reach = larger(walk->snap + height(walk) - walk->base, 0);
  walk->has_footing = false;
  obb_find_footing(walk->move, &walk->stance, smaller(reach, near), CAST_REAL, &walk->footing);
  if (walk->footing.support.index == NO_INDEX && reach > near)
    obb_find_footing(walk->move, &walk->stance, reach, CAST_REAL, &walk->footing);
  if (walk->footing.support.index == NO_INDEX ||
      !(walk->footing.support.is_ground || descend_riser(walk, reach)))
    return false;
  take_footing(walk);
  return true;
}

// The phases.

// Returns whether it has landed, with some of the step remaining in the slide.
static bool fly(Walk *walk, Vector step) {
  Slide *slide = &walk->slide;
  double peak = height(walk) + larger(dot(step, walk->stance.up), 0);
  aim(walk, step);
  for (int halts = 0; halts < MAX_HALTS && slide_to_solid(walk); halts++) {
    if (slide->halt.has_bounced) peak = INFINITY;
    bool may_land = !slide->halt.has_bounced && dot(slide->remaining, walk->stance.up) < 0;
    if (may_land && can_stride(walk)) return true;
    deflect(walk);
  }
  // Ground that rises faster than a jump lifts it, but does not throw it.
  if (height(walk) > peak + SLOP) travel(walk, times(walk->stance.up, peak - height(walk)));
  return false;
}

static void note_ground(Walk *walk) {
  walk->base = larger(walk->base, height(walk));
  walk->last_ground = walk->move->displacement;
  walk->ground_edit_count = walk->move->edit_count;
}

// Aims a level step along the ground that it stands on.
static void set_off(Walk *walk, Vector level) {
  const Footing *footing = &walk->footing;
  Vector up = walk->stance.up;
  if (!knows_footing(walk) || !is_walkable(&walk->stance, footing->support.normal)) {
    aim(walk, level);
    return;
  }
  double rise = -dot(footing->support.normal, level) / dot(footing->support.normal, up);
  aim(walk, advance(level, up, clamp(rise, smaller(walk->base - height(walk) - walk->snap, 0), 0)));
  walk->slide.obstacles[walk->slide.obstacle_count++] =
      (Obstacle){footing->support.index, 1, {{footing->support.normal, 0, 1e-15 * max_abs(level)}}};
  deflect(walk);
}

// The solids that a walker has stepped over, from that hit on, are ground to a game and no walls.
static void report_as_ground(Walk *walk, int first_hit, Vector face) {
  Move *move = walk->move;
  for (Candidate *solid = move->candidates; solid < end_of_candidates(move); solid++)
    if (solid->hit_index >= first_hit && is_blocking(solid->response) &&
        !is_walkable(&walk->stance, solid->normal))
      solid->normal = face;
}

// If the wall is the side of a ledge whose top is within reach, it rises and aims the level step
// across that.
static bool step_up(Walk *walk, Vector wall, Vector level) {
  Move *move = walk->move;
  const Stance *stance = &walk->stance;
  Vector foot = move->displacement;
  double highest = walk->highest_ledge - height(walk);
  Ledge ledge;
  Clearance headroom;
  if (!obb_find_ledge(move, stance, highest, wall, walk->slide.segment, &ledge)) return false;
  if (ledge.distance > 0 && dot(normalize(level), ledge.inward) < 0.1)
    return false; // it is not going that way
  obb_find_clearance(move, times(stance->up, ledge.top), 1, CAST_REAL, &headroom);
  if (headroom.toi * ledge.top < ledge.least_rise - SLOP / 2 || !is_running(move)) return false;
  obb_take_clearance(move, &headroom);
  walk->has_stepped = true;
  walk->ledge = ledge;
  walk->ledge_foot = foot;
  aim(walk, advance(level, ledge.inward,
                    ledge.distance > 0 ? larger(ledge.distance - dot(level, ledge.inward), 0) : 0));
  return true;
}

// Whether it has risen for a ledge, and is not yet over that one's ground.
static bool is_crossing(const Walk *walk) {
  return walk->has_stepped && dot(subtract(walk->move->displacement, walk->ledge_foot), walk->ledge.inward) <=
                                  walk->ledge.distance + 2 * SLOP;
}

// From its footing. One that stands on an edge measures from that edge. It does not try again where it has
// just come down.
static bool step_from_ground(Walk *walk, Vector wall, Vector level) {
  Move *move = walk->move;
  if (walk->stance.step == 0 ||
      (walk->has_stepped &&
       max_abs(level_part(&walk->stance, subtract(move->displacement, walk->ledge_foot))) <= SLOP))
    return false;
  walk->highest_ledge = height(walk) + walk->stance.step;
  if (walk->footing.support.is_edge)
    walk->highest_ledge += larger(obb_contact_height(move, &walk->stance, &walk->footing), 0);
  return step_up(walk, wall, level);
}

static void stride(Walk *walk, Vector level, bool is_following) {
  Move *move = walk->move;
  Slide *slide = &walk->slide;
  int first_hit = move->hit_count; // of the wall that it is at
  walk->has_stepped = false;
  set_off(walk, level);
  for (int halts = 0; halts < MAX_HALTS && slide_to_solid(walk); halts++) {
    level = slide->remaining = level_part(&walk->stance, slide->remaining);
    const Obstacle *met = &slide->halt.closest;
    bool is_wall = !slide->halt.has_bounced && !is_ground(walk, met);
    if (!is_wall && !slide->halt.has_bounced) note_ground(walk);
    // It may have left the ground since it last met any, and a wall is measured from the ground.
    bool is_raised = is_wall && is_crossing(walk);
    bool is_down = is_wall && is_following && !is_raised && snap_down(walk, length(level));
    if (is_down) note_ground(walk);
    if (max_abs(subtract(move->displacement, slide->start)) > 2 * SNAP_GAP) {
      set_off(walk, level);
      continue;
    }
    move->displacement = slide->start;
    if ((is_raised || is_down) &&
        (is_down ? step_from_ground : step_up)(walk, met->planes[0].normal, level)) {
      report_as_ground(walk, first_hit, walk->ledge.face);
    } else {
      deflect(walk);
    }
    if (is_wall) first_hit = move->hit_count;
  }
}

// After a snap that failed: whether the tangent of curved ground has led it up onto a part that is too steep.
// It would slide back in every frame, and jitter.
static bool has_overclimbed(const Walk *walk) {
  const Footing *footing = &walk->footing;
  Vector way = subtract(walk->move->displacement, walk->last_ground);
  if (!is_running(walk->move) || walk->move->edit_count != walk->ground_edit_count ||
      footing->support.index == NO_INDEX)
    return false;
  return dot(advance(way, footing->clearance.segment, footing->clearance.toi), walk->stance.up) > SLOP &&
         dot(footing->support.normal, level_part(&walk->stance, way)) < 0;
}

// A one-way shape has no side to step up. So where the ground ends, the walker looks for one that its feet
// are in.
static bool mount_one_way(Walk *walk) {
  Move *move = walk->move;
  Vector up = walk->stance.up;
  const Candidate *passed = move->candidates;
  while (passed < end_of_candidates(move) && passed->response != RESPONSE_ONE_WAY) passed++;
  double rise = walk->base + walk->stance.step - height(walk);
  if (passed == end_of_candidates(move) || rise <= 0) return false;
  Clearance headroom;
  obb_find_clearance(move, times(up, rise), 1, CAST_REAL, &headroom);
  rise *= headroom.toi;
  if (!has_ground_at(walk, advance(move->displacement, up, rise), rise)) return false;
  travel(walk, times(up, rise));
  return snap_down(walk, rise);
}

static void take_step(Walk *walk, Vector step, double snap) {
  const Stance *stance = &walk->stance;
  // With a tilted `up`, rounding must not turn a level step into a jump, or a fall into a creep.
  double noise = 1e-14 * max_abs(step), rise = dot(step, stance->up);
  Vector level = level_part(stance, step);
  if (fabs(rise) <= noise) rise = 0;
  if (max_abs(level) <= noise) level = ZERO;
  walk->is_pressed = rise < 0;
  bool is_following = rise <= 0 && can_stride(walk);
  if (is_following) {
    double tangent = sqrt(1 - stance->cosine * stance->cosine) / stance->cosine;
    walk->snap = snap >= 0 ? snap : stance->step + length(level) * tangent;
  } else {
    if (!fly(walk, step)) return;
    rise = dot(walk->slide.remaining, stance->up);
    level = is_zero(level) ? ZERO : level_part(stance, walk->slide.remaining);
    walk->snap = -rise; // only as far as it would fall
  }
  if (is_zero(level)) return;
  double start = walk->base = height(walk);
  note_ground(walk);
  stride(walk, level, is_following);
  if (snap_down(walk, length(level))) return;
  if (has_overclimbed(walk)) {
    walk->move->displacement = walk->last_ground;
    return;
  }
  if (is_following && mount_one_way(walk)) return;
  // It gives back any height that it gained for ground that it did not find.
  rise += larger(start - height(walk), 0) - larger(height(walk) - walk->base, 0);
  if (rise < 0) fly(walk, times(stance->up, rise));
}

Vector obb_walk(Move *move, Vector step, const WalkOptions *options, Ground *ground) {
  Walk walk; // not cleared, for its size
  walk.move = move;
  walk.stance = (Stance){options->up, larger(obb_cos_sin(options->slope).x - 1e-9, STEEPEST), options->step};
  walk.has_footing = false;
  obb_begin_move(move, step, 2 * PROBE_MARGIN);
  if (is_running(move)) take_step(&walk, step, options->snap);
  if (move->status == MOVE_STOPPED) move->status = MOVE_RUNNING;
  *ground = (Ground){0};
  if (is_running(move) && is_standing(&walk)) {
    const Candidate *support = &move->candidates[walk.footing.support.index];
    *ground = (Ground){true, support->handle, support->part.number, walk.footing.support.face};
  }
  return obb_finish_move(move);
}
