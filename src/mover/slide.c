// The mover's path is a chain of straight segments. For each:
//
//   1. Cast the mover along the segment at every candidate, and queue those that it enters by time of impact
//      (cast.h).
//   2. Advance to the earliest and halt. Resolve all the candidates that are touched there: ask about
//      them, and report them. If none blocks, go on to the next in the queue.
//   3. If one blocks, project what is left of the step onto the planes of the solids that the mover touches
//      (planes.h). That is the next segment.
//
// Seams, such as those in a floor of tiles, need no adjacency data. A cast ignores what it would enter by
// less than the slop, so a mover that slides along one tile only grazes the next. And where it reaches
// several solids at once, faces are resolved before corners, so that it has been deflected along the surface
// before a hidden side can stop it.
//
// The file reads from the bottom up: obb_slide, the next segment, following one, a halt, and one contact.
#include "mover/slide.h"

#include "collide/manifold.h"
#include "collide/overlap.h"
#include "mover/cast.h"

enum {
  MAX_DEFLECTIONS = 64, // after these, the rest of the step is dropped
  MAX_CONTACT_AXES = 16 // considered for one contact
};

#define NEARLY_SAME_NORMAL (1 - 1e-6) // the cosine above which two normals do not make a corner
// A candidate this near counts as touched. It is well under any allowance, or a ball would jam at the mouth
// of a corridor that just fits it.
#define TOUCH_GAP (SLOP / 2)
// The tip of a hull can sink into a seam by many times the slop, and yet only graze the solids on each side.
#define GROOVE_DEPTH (32 * SLOP)

// One contact: the planes that separate the mover from a candidate that it touches. Staying in front of any
// one of them keeps it out. Flat on a face there is one. Corner to corner there are more, and one of those
// may be the hidden side of a seam.

// Where the candidate is touched, from the surest to the likeliest to be hidden by a neighbour.
typedef enum FeatureClass {
  FEATURE_FACE,      // or a round candidate with one separating plane
  FEATURE_CORNER,    // an edge or a vertex, with one separating plane
  FEATURE_AMBIGUOUS, // an edge or a vertex, with clearly different separating planes
  FEATURE_CLASSES
} FeatureClass;

typedef struct Contact {
  FeatureClass feature_class;
  int plane_count;
  Separation planes[MAX_CONTACT_PLANES]; // the first is the one to report
  Vector true_normal; // differs from the first plane's where a round mover is just past the end of that face
  bool is_in_groove;  // the first plane is deeper than the allowance, until undo_sinking
} Contact;

// The mover has come a fraction `t` of the way along a segment, and is no deeper than `allowance`.
typedef struct Approach {
  Vector segment;
  double t, allowance;
  Vector normal; // of the cast's impact
} Approach;

// A SAT axis that separates the pair, within the allowance.
typedef struct ContactAxis {
  Separation plane;
  FaceOwner owner;
} ContactAxis;

// The candidate's faces come first, then the mover's, and among equals the one that least opposes the motion.
static bool is_preferred(const ContactAxis *a, const ContactAxis *b, Vector motion) {
  if (a->owner != b->owner) return a->owner > b->owner;
  return dot(a->plane.normal, motion) > dot(b->plane.normal, motion);
}

// A hull lists each face by its outward normal. On the far side of that axis it may have only an edge or a
// tip.
static ContactAxis contact_axis(const SatAxes *axes, AxisSeparation axis) {
  bool is_front = axis.front >= axis.back;
  FaceOwner owner = obb_sat_face_owner(axes);
  const Convex *convex = owner == FACE_OF_B ? &axes->pair->b : &axes->pair->a;
  if (convex->kind == KIND_HULL && is_front != (owner == FACE_OF_B)) owner = FACE_OF_NEITHER;
  return (ContactAxis){is_front ? front_of(axis) : back_of(axis), owner};
}

// Whether it is a face of the candidate that the mover has sunk past on this segment, along a seam.
static bool is_over_groove(const ContactAxis *axis, Approach approach) {
  return axis->owner == FACE_OF_B &&
         axis->plane.gap - approach.t * dot(axis->plane.normal, approach.segment) >= -approach.allowance;
}

// Lists them in order of preference. A round pair keeps only real faces, so a ball just past the end of a
// face takes that face's plane and not the corner's tilted one: that is what hides a seam from it.
static int list_contact_axes(const ConvexPair *pair, Approach approach, ContactAxis *list) {
  Vector motion = approach.segment;
  double most_depth =
      pair->a.kind == KIND_HULL ? larger(approach.allowance, GROOVE_DEPTH) : approach.allowance;
  int count = 0;
  for (SatAxes axes = sat_axes(pair); sat_next(&axes);) {
    if (has_hull(pair) && obb_sat_is_behind_face(&axes, most_depth)) continue;
    AxisSeparation axis = sat_separation(&axes);
    if (larger(axis.front, axis.back) < -most_depth) continue;
    ContactAxis next = contact_axis(&axes, axis);
    if (next.plane.gap < -approach.allowance && !is_over_groove(&next, approach)) continue;
    if (next.owner == FACE_OF_NEITHER && pair_radius(pair) > 0) continue;
    // At the tip of a cone all of its faces may separate, and they must not crowd out the candidate's.
    if (count == MAX_CONTACT_AXES && !is_preferred(&next, &list[count - 1], motion)) continue;
    int at = count < MAX_CONTACT_AXES ? count++ : count - 1;
    for (; at > 0 && is_preferred(&next, &list[at - 1], motion); at--) list[at] = list[at - 1];
    list[at] = next;
  }
  return count;
}

// Skips a duplicate. The first `face_count` planes are the candidate's faces, and each of those also stands
// for any other plane that is nearly parallel, or a slightly tilted mover would drift along its own face.
static void add_contact_plane(Contact *contact, const ContactAxis *axis, int face_count) {
  bool is_different = false;
  for (int i = 0; i < contact->plane_count; i++) {
    double cosine = dot(axis->plane.normal, contact->planes[i].normal);
    if (cosine >= (i < face_count && axis->owner != FACE_OF_B ? NEARLY_SAME_NORMAL : SAME_NORMAL)) return;
    is_different |= cosine < NEARLY_SAME_NORMAL;
  }
  if (is_different) contact->feature_class = FEATURE_AMBIGUOUS;
  if (contact->plane_count < MAX_CONTACT_PLANES) contact->planes[contact->plane_count++] = axis->plane;
}

// SAT lists no pairs of edges for a hull. Where its vertex meets the mover's edge, the way on may lie along
// such a pair all the same, and then the cast has found it.
static void add_impact_plane(const ConvexPair *pair, Approach approach, Contact *contact) {
  double speed = dot(approach.normal, approach.segment) - 1e-9 * max_abs(approach.segment);
  for (int i = 0; i < contact->plane_count; i++)
    if (dot(contact->planes[i].normal, approach.segment) >= speed) return;
  ContactAxis axis = {front_of(obb_separation_along(pair, approach.normal)), FACE_OF_NEITHER};
  if (axis.plane.gap < -approach.allowance) return;
  if (contact->plane_count == MAX_CONTACT_PLANES) contact->plane_count--;
  add_contact_plane(contact, &axis, 0);
}

static void find_contact(const ConvexPair *pair, Approach approach, Contact *contact) {
  ContactAxis axes[MAX_CONTACT_AXES];
  int count = list_contact_axes(pair, approach, axes), face_count = 0;
  Separation closest = count == 0 || pair_radius(pair) > 0 ? obb_separation(pair) : axes[0].plane;
  if (count == 0) axes[count++] = (ContactAxis){closest, FACE_OF_NEITHER};
  bool is_on_face = axes[0].owner == FACE_OF_B && dot(closest.normal, axes[0].plane.normal) >= SAME_NORMAL;
  contact->plane_count = 0;
  contact->true_normal = closest.normal;
  contact->is_in_groove = axes[0].owner == FACE_OF_B && axes[0].plane.gap < -approach.allowance;
  contact->feature_class = is_on_face || pair->b.radius > 0 ? FEATURE_FACE : FEATURE_CORNER;
  for (int i = 0; i < count; i++) {
    add_contact_plane(contact, &axes[i], face_count);
    if (axes[i].owner == FACE_OF_B) face_count = contact->plane_count;
  }
  if (has_hull(pair) && pair_radius(pair) == 0) add_impact_plane(pair, approach, contact);
  ASSERT(contact->plane_count > 0 && is_unit(contact->planes[0].normal));
}

// The anchor has one plane, and counts as exactly on it.
static void find_anchor_contact(const ConvexPair *pair, Contact *contact) {
  Vector normal = obb_separation(pair).normal;
  *contact = (Contact){FEATURE_FACE, 1, {{normal, 0}}, normal};
}

// A halt.

static bool has_left_start(const Slide *slide) { return slide->halt.t * max_abs(slide->segment) > SLOP; }

static void halt_at(Slide *slide, double t) {
  slide->halt.t = t;
  slide->move->displacement = advance(slide->start, slide->segment, t);
}

// Of the solids met at one halt, only the closest becomes an obstacle. The next segment merely grazes those
// that are flush with it, and meets the others again at its start.
static void slide_along(Slide *slide, Candidate *candidate, const Contact *contact) {
  Halt *halt = &slide->halt;
  double gap = contact->planes[0].gap, rounding = 1e-15 * max_abs(slide->remaining);
  if (!contact->is_in_groove)
    candidate->allowance = larger(candidate->allowance, slide->move->rounding - gap);
  if (gap >= halt->closest_gap) return;
  halt->closest_gap = gap;
  halt->closest.candidate = (int)(candidate - slide->move->candidates);
  halt->closest.count = contact->plane_count;
  for (int i = 0; i < contact->plane_count; i++) {
    // A segment may enter the plane by rounding, and by a quarter of the allowance that is still unused.
    double unused =
        candidate->stops_anchor ? 0 : clamp(contact->planes[i].gap + candidate->allowance, 0, SLOP);
    halt->closest.planes[i] = (Plane){contact->planes[i].normal, 0, unused / 4 + rounding};
  }
}

static void bounce_off(Slide *slide, Vector normal) {
  Halt *halt = &slide->halt;
  Vector incoming = halt->has_bounced ? halt->rebound : slide->segment;
  halt->rebound = advance(incoming, normal, -2 * smaller(dot(incoming, normal), 0));
  halt->has_bounced = true;
}

// Asks about a candidate that the mover touches and would enter, reports it, and acts on the response.
static void resolve_contact(Slide *slide, Candidate *candidate, const ConvexPair *pair,
                            const Contact *contact) {
  Vector normal = contact->planes[0].normal;
  if (candidate->hit_index == NO_INDEX) {
    candidate->point = obb_manifold_center(pair, contact->true_normal);
    candidate->normal = normal;
  }
  obb_ask_response(slide->move, candidate, normal);
  report_hit(slide->move, candidate);
  if (!is_blocking(candidate->response)) return;
  slide->halt.is_blocked = true;
  // For a solid that the mover started in, "stop" and "bounce" act as "slide".
  Response response = candidate->depth > 0 ? RESPONSE_SLIDE : candidate->response;
  if (response == RESPONSE_STOP && is_running(slide->move)) slide->move->status = MOVE_STOPPED;
  if (response == RESPONSE_BOUNCE) bounce_off(slide, normal);
  if (response == RESPONSE_SLIDE) slide_along(slide, candidate, contact);
}

// Takes the rounding out of a halt, so that a mover rests exactly on a floor at a round coordinate. Not when
// another solid already holds it, since that could push it in.
static void snap_to_contact(Slide *slide, Candidate *candidate, const Contact *contact, ConvexPair *pair) {
  Move *move = slide->move;
  double gap = contact->planes[0].gap;
  bool is_held = slide->halt.is_blocked || (slide->obstacle_count > 0 && !has_left_start(slide));
  if (gap == 0 || fabs(gap) > SNAP_GAP || is_held || candidate_owner(move, candidate)->is_sensor) return;
  move->displacement = advance(move->displacement, contact->planes[0].normal, -gap);
  candidate_pair(move, candidate, move->displacement, pair);
}

// Resolves the queued candidates in [first, end) of this feature class or a surer one; a lone candidate is
// resolved whatever its class. Among ambiguous corners it returns after the first that blocks, since the rest
// may be hidden.
static void resolve_class(Slide *slide, int first, int end, FeatureClass feature_class) {
  Move *move = slide->move;
  for (int i = first; i < end && !is_interrupted(move); i++) {
    Candidate *candidate = move->queue[i];
    if (!can_be_met(move, candidate)) continue;
    ConvexPair pair;
    Contact contact;
    impact_pair(move, candidate, &pair);
    if (candidate->stops_anchor) {
      find_anchor_contact(&pair, &contact);
    } else {
      Approach approach = {slide->segment, slide->halt.t, candidate->allowance + move->rounding,
                           candidate->impact_normal};
      find_contact(&pair, approach, &contact);
    }
    if (contact.feature_class > feature_class && end - first > 1) continue;
    snap_to_contact(slide, candidate, &contact, &pair);
    resolve_contact(slide, candidate, &pair, &contact);
    if (feature_class == FEATURE_AMBIGUOUS && slide->halt.is_blocked) return;
  }
}

// For a candidate whose time of impact is no earlier than the halt.
static bool is_touched_at_halt(const Slide *slide, Candidate *candidate) {
  if (!candidate_proxy(slide->move, candidate)) return true; // so that it does not end the run
  if ((candidate->toi - slide->halt.t) * max_abs(slide->segment) <= TOUCH_GAP) return true;
  ConvexPair pair;
  impact_pair(slide->move, candidate, &pair);
  return obb_separation(&pair).gap <= TOUCH_GAP;
}

// Advances to the queued candidate `first`, and resolves the run of candidates that are touched there, one
// feature class after another until something blocks. Returns the index after that run.
static int advance_to_halt(Slide *slide, int first) {
  Move *move = slide->move;
  int end = first + 1;
  halt_at(slide, move->queue[first]->toi);
  while (end < move->queue_count && is_touched_at_halt(slide, move->queue[end])) end++;
  for (int i = FEATURE_FACE; i < FEATURE_CLASSES && !slide->halt.is_blocked; i++)
    resolve_class(slide, first, end, (FeatureClass)i);
  return end;
}

// Following a segment.

// Returns true if it halted part of the way, because a solid blocked it or a callback interrupted it.
static bool follow_segment(Slide *slide) {
  Move *move = slide->move;
  slide->halt.is_blocked = slide->halt.has_bounced = false;
  slide->halt.closest_gap = INFINITY;
  obb_cast_segment(move, slide->segment);
  for (int next = 0; next < move->queue_count;) {
    next = advance_to_halt(slide, next);
    if (slide->halt.is_blocked || is_interrupted(move)) return true;
  }
  if (is_running(move)) move->displacement = slide->end;
  return false;
}

// The next segment.

// A shallow segment may sink through the slop of one tile and be stopped by the next. One whole solid would
// have stopped it where it first came down, so it goes back there.
static void undo_sinking(Slide *slide) {
  const Halt *halt = &slide->halt;
  double speed = -dot(halt->closest.planes[0].normal, slide->segment);
  if (speed > 0) halt_at(slide, larger(halt->t + halt->closest_gap / speed, 0));
}

// Makes the halt the new start. The old obstacles still count if the mover has not left them.
static void restart_at_halt(Slide *slide) {
  const Halt *halt = &slide->halt;
  if (halt->closest_gap < -SNAP_GAP && !halt->has_bounced) undo_sinking(slide);
  if (has_left_start(slide)) slide->obstacle_count = 0;
  if (halt->closest_gap < INFINITY && slide->obstacle_count < MAX_OBSTACLES)
    slide->obstacles[slide->obstacle_count++] = halt->closest;
  slide->start = slide->move->displacement;
  slide->remaining = times(halt->has_bounced ? halt->rebound : slide->remaining, 1 - halt->t);
  slide->segment = times(slide->segment, 1 - halt->t);
}

bool obb_slide_to_halt(Slide *slide) {
  if (is_zero(slide->segment) || !follow_segment(slide) || !is_running(slide->move)) return false;
  restart_at_halt(slide);
  return true;
}

static bool obstacle_allows(const Obstacle *obstacle, Vector segment) {
  for (int i = 0; i < obstacle->count; i++)
    if (plane_allows(&obstacle->planes[i], segment)) return true;
  return false;
}

// The longest projection of the remaining step that enters no obstacle. It projects onto the `count` planes
// chosen so far, of the obstacles whose bits are in `held`. If that enters another, it tries adding each of
// that one's planes.
static Vector longest_segment(const Slide *slide, Projection *project, Plane *chosen, int count,
                              unsigned held) {
  Vector segment = slide->remaining, best = ZERO;
  if (count > 0 && !project(slide, chosen, count, &segment)) return ZERO;
  int next = 0;
  while (next < slide->obstacle_count &&
         (held >> next & 1 || obstacle_allows(&slide->obstacles[next], segment)))
    next++;
  if (next == slide->obstacle_count) return segment;
  for (int i = 0; i < slide->obstacles[next].count; i++) {
    chosen[count] = slide->obstacles[next].planes[i];
    segment = longest_segment(slide, project, chosen, count + 1, held | 1U << next);
    if (dot(segment, segment) > dot(best, best)) best = segment;
  }
  return best;
}

void obb_deflect(Slide *slide, Projection *project) {
  Plane chosen[MAX_OBSTACLES];
  Vector segment = longest_segment(slide, project, chosen, 0, 0), old = slide->segment;
  if (max_abs(segment) <= 1e-14 * max_abs(slide->remaining)) segment = ZERO; // only rounding is left
  Vector end = add(slide->start, segment);
  slide->end = (Vector){segment.x == old.x ? slide->end.x : end.x, segment.y == old.y ? slide->end.y : end.y,
                        segment.z == old.z ? slide->end.z : end.z};
  slide->segment = segment;
}

static bool project_squarely(const Slide *slide, const Plane *planes, int count, Vector *segment) {
  return obb_project_onto_planes(planes, count, slide->remaining, segment);
}

bool obb_slide_on(Slide *slide) {
  if (!obb_slide_to_halt(slide)) return false;
  if (!slide->halt.is_blocked) return true;
  if (slide->deflection_count++ == MAX_DEFLECTIONS) return false;
  obb_deflect(slide, project_squarely);
  return true;
}

void obb_slide(Move *move, Vector step) {
  Slide slide; // not cleared, for its size
  aim_slide(&slide, move, step);
  while (obb_slide_on(&slide)) continue;
}
