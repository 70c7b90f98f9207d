// Conservative advancement, with bounds of the second order.
//
// The gap along any direction is a lower bound on the signed distance. So each step takes the separating
// normal, and goes as far as the gap along it is sure to stay above a goal. It takes the best of three
// bounds: a cylinder about the axis, which suits what is far off or round; the normal fixed in the world,
// which suits a face of `b`; and the normal turning with `a`, which suits a face of `a`. Only what turns
// across the normal shortens a step, so a ball that spins by a wall, or a blade that skims a floor, takes
// one. Two edges that cross in 3D suit none of the three, and close in more slowly.
//
// The goal is just deeper than the slop. A long graze would take very many such steps, so the goal sinks as
// they add up. Once a sample is deeper than the slop, a search goes back from it to the touch.
#include "collide/swing_cast.h"

#include "collide/distance.h"
#include "collide/kernels/rings.h"
#include "collide/overlap.h"

#define LEAST_ALLOWANCE (1.001 * SLOP) // past the slop, or the gap would only ever approach it
#define COARSEST (1.0 / 2000)          // how far the goal may sink, in sizes of the swinger

enum {
  FINE_STEPS = 8,      // the goal starts to sink after so many
  SINKING_STEPS = 128, // and takes so many more
  MAX_STEPS = 1 << 18, // over which COARSEST gets a shape round MAX_SWING_TURNS, however it grazes
  MAX_APPROACH_STEPS = 4096,
  MAX_ROOT_STEPS = 32,
  MAX_TRACE_STEPS = 128
};

// The swinger.

void obb_swinger_init(Swinger *swinger, const Swing *swing, Vector pivot, Shape *copy) {
  int dimensions = copy->dimensions;
  swinger->swing = swing;
  swinger->shape = copy;
  swinger->pivot = pivot;
  swinger->arm = subtract(shape_get(copy, ROW_POSITION), pivot);
  memcpy(swinger->rotation, shape_rotation(copy), sizeof(double) * (size_t)rotation_numbers(dimensions));
  if (dimensions == 2 && fabs(swinger->rotation[0]) > 8) { // a large angle would swallow a small turn
    Vector x = shape_axis(copy, 0, 2);
    swinger->rotation[0] = obb_angle_of((Point){x.x, x.y});
  }
  Convex convex;
  obb_convex_init(&convex, copy, &pivot);
  swinger->heights = convex_project(&convex, swing->axis, &(SupportHint){0});
  swinger->reach = obb_convex_reach(&convex, swing->axis);
  swinger->size = 2 * max_abs(shape_extent(copy).half);
  swinger->was_coarse = false;
}

// No point of its core goes faster.
static double swinger_speed(const Swinger *swinger) {
  return length(swinger->swing->step) + swinger->swing->angle * swinger->reach;
}

// Unpacks it as it is turned at time t, relative to its pivot.
static void turn_swinger(Swinger *swinger, double t, Convex *convex) {
  const Swing *swing = swinger->swing;
  const double *start = swinger->rotation;
  double angle = t * swing->angle;
  if (swinger->shape->dimensions == 2) {
    obb_shape_set_pose(swinger->shape, ZERO, (const double[]){start[0] + swing->axis.z * angle});
  } else {
    Quaternion q =
        obb_quaternion_rotate((Quaternion){start[0], start[1], start[2], start[3]}, angle, swing->axis);
    obb_shape_set_pose(swinger->shape, ZERO, (const double[]){q.x, q.y, q.z, q.w});
  }
  Vector pivot = is_zero(swinger->arm) ? ZERO : negate(swing_rotate(swing, obb_cos_sin(angle), swinger->arm));
  obb_convex_init(convex, swinger->shape, &pivot);
}

// Samples.

// The pivot is carried along, and not worked out from the time, which is too coarse for a tiny shape at the
// end of a long step.
typedef struct Sample {
  double t;
  Vector pivot; // relative to the pair's origin
  Separation separation;
  double noise; // of the gap
} Sample;

typedef struct Encounter {
  Swinger *swinger;
  ConvexPair pair;  // as at the last sample
  Convex turned;    // the same `a`, relative to its pivot
  bool needs_depth; // if not, an overlap may be given as a gap of 0
} Encounter;

// The origin is near `b`, where precision matters. Returns the pivot at time t.
static Vector begin(Encounter *encounter, Swinger *swinger, const Shape *b, double t) {
  Extent extent = shape_extent(b);
  Vector origin =
      lowest(highest(swinger->pivot, subtract(extent.center, extent.half)), add(extent.center, extent.half));
  encounter->swinger = swinger;
  encounter->pair.origin = origin;
  obb_convex_init(&encounter->pair.b, b, &origin);
  encounter->needs_depth = true;
  return advance(subtract(swinger->pivot, origin), swinger->swing->step, t);
}

static void place(Encounter *encounter, double t, Vector pivot) {
  Shape *shape = encounter->swinger->shape;
  turn_swinger(encounter->swinger, t, &encounter->turned);
  // The kernels take a pair's origin from the position of `a`. Moving it only now rounds nothing of the pair.
  shape_set(shape, ROW_POSITION, encounter->pair.origin);
  shape_set(shape, ROW_CENTER, add(shape_get(shape, ROW_CENTER), encounter->pair.origin));
  encounter->pair.a = encounter->turned;
  encounter->pair.a.center = add(encounter->turned.center, pivot);
}

void obb_swinger_pair(Swinger *swinger, double t, const Shape *b, ConvexPair *pair) {
  Encounter encounter;
  place(&encounter, t, begin(&encounter, swinger, b, t));
  *pair = encounter.pair;
}

// SAT tries every side of a large polygon, where GJK finds the one that matters.
static Separation separate(const ConvexPair *pair, bool needs_depth) {
  if (pair->a.vertex_count > MAX_RING_CORNERS || pair->b.vertex_count > MAX_RING_CORNERS) {
    ClosestPoints closest = obb_closest_points(pair);
    if (!needs_depth && closest.distance <= pair_radius(pair)) return (Separation){ZERO, 0};
    Separation found = front_of(obb_separation_along(pair, closest.direction));
    double noise = obb_pair_noise(pair);
    if (found.gap > noise && found.gap >= closest.distance - pair_radius(pair) - 4 * noise) return found;
  }
  return obb_separation(pair);
}

static Sample take_sample(Encounter *encounter, double t, Vector pivot) {
  const Swinger *swinger = encounter->swinger;
  const ConvexPair *pair = &encounter->pair;
  place(encounter, t, pivot);
  Separation separation = separate(pair, encounter->needs_depth);
  Vector normal = separation.normal;
  Vector places = add(absolute(pivot), add(absolute(pair->a.center), absolute(pair->b.center)));
  double turning = swinger->reach * (2 + swinger->swing->angle) * length(cross(normal, swinger->swing->axis));
  return (Sample){t, pivot, separation,
                  obb_pair_noise_along(pair, normal) + ROUNDING * (dot(absolute(normal), places) + turning)};
}

static Sample sample_after(Encounter *encounter, const Sample *from, double time) {
  return take_sample(encounter, clamp(from->t + time, 0, 1),
                     advance(from->pivot, encounter->swinger->swing->step, time));
}

static bool is_apart(const Sample *sample) { return sample->separation.gap > sample->noise; }
static bool is_deep(const Sample *sample) { return sample->separation.gap < -(SLOP + sample->noise); }

// Steps.

// After a time s, the gap has shrunk by no more than this:
//
//   the rise of a core's support along (direction + s * drift) + closing * s + curvature * s² / 2
//
// That is the Taylor series of the gap, for every vertex at once.
typedef struct Bound {
  const Convex *core;
  Vector pivot; // the core turns about it, as seen from the normal
  Vector direction, drift;
  double closing, curvature;
} Bound;

// The first s at which speed * s + curvature * s² / 2 reaches `room`, which is positive.
static double time_to_close(double room, double speed, double curvature) {
  double root = length((Vector){speed, sqrt(2 * curvature * room), 0});
  if (speed > 0) return 2 * room / (speed + root);
  return curvature > 0 ? (root - speed) / curvature : INFINITY;
}

// How long the bound stays within `room`, up to `most`. It is convex in s, so the time of the vertex that
// leads at one guess is the next guess, and they fall to the answer.
static double safe_time(const Bound *bound, double room, double most) {
  int hint = 0;
  Vector first = convex_support(bound->core, bound->direction, &hint), vertex = first;
  for (int i = 0;; i++) {
    double behind = larger(dot(subtract(first, vertex), bound->direction), 0);
    double speed = bound->closing + dot(subtract(vertex, bound->pivot), bound->drift);
    double time = time_to_close(room + behind, speed, bound->curvature);
    if (i > 0 && time >= most) return most;
    if (i == MAX_ROOT_STEPS) // the chord of a convex function is a safe answer
      return most * room / larger(most * (speed + bound->curvature * most / 2) - behind, room);
    most = smaller(most, time);
    vertex = convex_support(bound->core, advance(bound->direction, bound->drift, most), &hint);
  }
}

// Each of the next three says how long the gap of the last sample surely shrinks by less than `room`.

// However the swinger turns, it stays within a cylinder about its axis.
static double time_in_cylinder(const Encounter *encounter, const Sample *sample, double room) {
  const Swinger *swinger = encounter->swinger;
  Vector toward = negate(sample->separation.normal), axis = swinger->swing->axis;
  double along = dot(toward, axis), closing = dot(toward, swinger->swing->step);
  room -= larger(along * swinger->heights.low, along * swinger->heights.high) +
          swinger->reach * length(cross(toward, axis)) -
          dot(toward, convex_support(&encounter->turned, toward, &(int){0}));
  return room <= 0 ? 0 : closing > 0 ? room / closing : INFINITY;
}

static double time_with_fixed_normal(const Encounter *encounter, const Sample *sample, double room,
                                     double most) {
  const Swing *swing = encounter->swinger->swing;
  Vector normal = sample->separation.normal, drift = times(cross(swing->axis, normal), swing->angle);
  double curvature = length(drift) * swing->angle * encounter->swinger->reach;
  return safe_time(
      &(Bound){&encounter->turned, ZERO, negate(normal), drift, -dot(normal, swing->step), curvature}, room,
      most);
}

// A bound on the distance of a core from the axis through `pivot`, which is zero if it lies on that axis.
static double reach_from(const Convex *convex, Vector pivot, Vector axis) {
  Vector first = normalize(any_perpendicular(axis)), across[2] = {first, cross(axis, first)};
  double sides[2];
  for (int i = 0; i < 2; i++) {
    Interval span = convex_project(convex, across[i], &(SupportHint){0});
    sides[i] = larger(span.high - dot(pivot, across[i]), dot(pivot, across[i]) - span.low);
  }
  return length(load_vector(sides, 2));
}

// Now it is `b` that turns. What lies beyond the swinger's reach cannot be hit, and so need not be bounded.
static double time_with_turning_normal(const Encounter *encounter, const Sample *sample, double room,
                                       double most) {
  const Swing *swing = encounter->swinger->swing;
  const ConvexPair *pair = &encounter->pair;
  Vector normal = sample->separation.normal, drift = times(cross(swing->axis, normal), swing->angle);
  double sideways = length(cross(swing->axis, swing->step)), way = sideways * most;
  double near = encounter->swinger->reach + pair_radius(pair) + larger(room - sample->separation.gap, 0);
  double reach = smaller(reach_from(&pair->b, sample->pivot, swing->axis) + way, near + 2 * way);
  double curvature = length(drift) * (swing->angle * reach + 2 * sideways);
  return safe_time(&(Bound){&pair->b, sample->pivot, normal, drift, -dot(normal, swing->step), curvature},
                   room, most);
}

// The best of them. It may stop at `most`.
static double safe_step(const Encounter *encounter, const Sample *sample, double room, double most) {
  double time = time_in_cylinder(encounter, sample, room);
  if (time < most) time = larger(time, time_with_fixed_normal(encounter, sample, room, most));
  if (time < most) time = larger(time, time_with_turning_normal(encounter, sample, room, most));
  return time;
}

// How much deeper than the least allowance the goal lies, after so many steps.
static double sinking(const Swinger *swinger, int steps) {
  double share = clamp((double)(steps - FINE_STEPS) / SINKING_STEPS, 0, 1);
  return COARSEST * swinger->size * (share * share) * (share * share);
}

// The touch.

// Goes back from a deep sample by the secant method, for at most `span`: to a sample that was apart, or to
// the start. A shape may have rested within the slop until it sank, and then the touch is where that began.
static Sample find_touch(Encounter *encounter, const Sample *deep, double span) {
  double inner = 0, outer = span, last = 0, last_gap = deep->separation.gap; // times before `deep`
  double guess = -last_gap / larger(swinger_speed(encounter->swinger), 1e-200);
  bool is_bracketed = false;
  Sample best = *deep;
  for (int i = 0; i < MAX_TRACE_STEPS; i++) {
    if (!is_bracketed) {
      guess = smaller(guess, outer);
    } else if (!(guess > inner && guess < outer) || (i > 8 && i % 2)) {
      guess = (inner + outer) / 2;
    }
    if (guess <= inner || (is_bracketed && guess >= outer)) break;
    Sample sample = sample_after(encounter, deep, -guess);
    double gap = sample.separation.gap;
    if (fabs(gap) <= sample.noise) return sample;
    if (gap > 0) {
      outer = guess;
      is_bracketed = true;
    } else {
      if (!is_bracketed && !is_deep(&best) && gap <= best.separation.gap + sample.noise) break;
      inner = guess;
      best = sample;
    }
    double slope = (gap - last_gap) / (guess - last);
    last = guess;
    last_gap = gap;
    guess = slope > 0 ? guess - gap / slope : 16 * guess;
  }
  return best;
}

// A touch at an edge has many normals, and some of them a neighbouring part hides. So, as in a sweep, the one
// along which it gets too deep is preferred. If that belongs to a face of `a`, it has turned since.
static Vector normal_at_touch(Encounter *encounter, const Sample *touch, const Sample *deep) {
  const ConvexPair *pair = &encounter->pair;
  Vector normal = touch->separation.normal, later = deep->separation.normal;
  if (pair_radius(pair) > 0) return normal;
  place(encounter, touch->t, touch->pivot);
  Separation best = front_of(obb_separation_along(pair, later));
  Separation turned = front_of(
      obb_separation_along(pair, swing_unwind(encounter->swinger->swing, deep->t - touch->t, later)));
  if (turned.gap > best.gap) best = turned;
  bool is_another = dot(normal, later) < 0.999; // then it may have rested up to the slop past that side
  return best.gap >= (is_another ? -SLOP : touch->separation.gap) - 4 * touch->noise ? best.normal : normal;
}

static bool report_touch(Encounter *encounter, const Sample *deep, double span, Impact *impact) {
  Sample touch = find_touch(encounter, deep, span);
  Vector normal = normal_at_touch(encounter, &touch, deep);
  bool is_at_start = span >= deep->t && touch.t * swinger_speed(encounter->swinger) <= 64 * touch.noise;
  *impact = (Impact){is_at_start ? 0 : touch.t, normal, false};
  ASSERT(impact->toi >= 0 && impact->toi <= 1 && is_unit(normal));
  return true;
}

// Casts.

bool obb_swing_cast(Swinger *swinger, const Shape *b, double limit, Impact *impact) {
  Encounter encounter;
  Sample sample = take_sample(&encounter, 0, begin(&encounter, swinger, b, 0));
  double span = 0; // since it was last apart
  for (int steps = 0; !is_deep(&sample); steps++) {
    if (is_apart(&sample)) {
      if (sample.t > limit) return false;
      span = 0;
    }
    // From afar the noise is greater than it will be on arrival, so the step falls short by it.
    double gap = sample.separation.gap,
           noise = gap > 16 * sample.noise ? -4 * sample.noise : 2 * sample.noise;
    double room = gap + LEAST_ALLOWANCE + sinking(swinger, steps) + noise;
    double left = swing_end(swinger->swing) - sample.t;
    swinger->was_coarse |= steps > FINE_STEPS;
    double time = safe_step(&encounter, &sample, room, left);
    if (steps >= MAX_STEPS) time = larger(time, 1.0 / MAX_STEPS);
    if (time >= left) return false;
    sample = sample_after(&encounter, &sample, time);
    span += time;
  }
  return report_touch(&encounter, &sample, span, impact);
}

// A shape that is leaving a part is shallow in it, however far it has sunk, so this also looks a little
// earlier.
bool obb_swing_trace_back(Swinger *swinger, const Shape *b, double t, Impact *impact) {
  static const double distances[] = {0, 8 * SLOP, 64 * SLOP, 512 * SLOP};
  Encounter encounter;
  Vector pivot = begin(&encounter, swinger, b, t);
  for (size_t i = 0; i < sizeof distances / sizeof *distances; i++) {
    double time = smaller(distances[i] / larger(swinger_speed(swinger), SLOP), t);
    Sample sample = take_sample(&encounter, t - time, advance(pivot, swinger->swing->step, -time));
    if (is_deep(&sample)) return report_touch(&encounter, &sample, sample.t, impact);
  }
  return false;
}

double obb_swing_approach(Swinger *swinger, const Shape *b, Interval times, double precision) {
  Encounter encounter;
  Vector pivot = begin(&encounter, swinger, b, times.low);
  encounter.needs_depth = false;
  Sample sample = take_sample(&encounter, times.low, pivot);
  double blur = SLOP + DOUBLE_NOISE * times.low * max_abs(swinger->swing->step);
  for (int steps = 0;; steps++) {
    double margin = blur + 8 * sample.noise, room = sample.separation.gap - margin,
           left = times.high - sample.t;
    if (room <= margin) return sample.t;
    double time = safe_step(&encounter, &sample, room, left);
    if (time >= left) return INFINITY;
    if (time * swinger_speed(swinger) < precision || steps == MAX_APPROACH_STEPS) return sample.t + time;
    sample = sample_after(&encounter, &sample, time);
  }
}
