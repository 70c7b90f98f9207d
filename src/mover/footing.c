// A contact whose own normal is walkable is ground. So is a steeper one on the edge of a walkable face, if
// that edge is within `step` of the feet: a round foot meets a kerb at almost any angle.
#include "mover/footing.h"

#include "collide/manifold.h"
#include "mover/one_way.h"
#include "shape/feature.h"

static double contact_tolerance(const Move *move) { return 4 * SLOP + 8 * move->rounding; }

// The mover's lowest point, along `up` from its starting position.
static double feet(const Move *move, Vector up) {
  const Shape *shape = proxy_shape(move->mover);
  double lowest = shape_projection(shape, up).low - dot(proxy_position(move->mover), up);
  return lowest + dot(move->displacement, up);
}

static double height_above_feet(const Move *move, Vector up, Vector point) {
  return dot(subtract(point, proxy_position(move->mover)), up) - feet(move, up);
}

double obb_top_height(const Move *move, const Stance *stance, const Candidate *candidate) {
  double top = obb_shape_project(candidate_shape(move, candidate), stance->up).high;
  return top - dot(proxy_position(move->mover), stance->up) - feet(move, stance->up);
}

// The most level face of a solid at a point in the world, or zero.
static Vector face_at(const Move *move, const Stance *stance, const Shape *solid, Vector point) {
  Convex convex;
  obb_convex_init(&convex, solid, &point);
  return obb_nearest_face(&convex, stance->up, &ZERO, contact_tolerance(move));
}

// A face is hidden at a point if a steeper slope is there too and rises above it, as a slope of tiles does
// above the top of the full tile under it.
static bool is_hidden(const Move *move, const Stance *stance, const Footing *footing, Vector point,
                      Vector face) {
  double tolerance = contact_tolerance(move);
  for (int i = footing->clearance.first_solid; i < move->queue_count; i++) {
    if (!is_known_solid(move, move->queue[i])) continue;
    const Shape *other = neighbour_shape(move, move->queue[i]);
    if (obb_shape_project(other, face).high <= dot(point, face) + tolerance ||
        obb_point_distance(point, other).distance > tolerance)
      continue;
    double lean = dot(face_at(move, stance, other, point), stance->up);
    if (lean > 0.01 && lean < dot(face, stance->up)) return true;
  }
  return false;
}

// Ground goes first, then the more level face, and then a face before an edge. Beside a seam a round foot
// also touches the edge of the next part, whose face does not count.
static bool is_better(const Stance *stance, const Support *support, const Support *best) {
  if (best->index == NO_INDEX) return true;
  if (support->is_ground != best->is_ground) return support->is_ground;
  double gain = dot(subtract(support->face, best->face), stance->up);
  bool is_tie = fabs(gain) <= 1e-12 || dot(support->normal, best->normal) >= 1 - 1e-4;
  return is_tie && support->is_edge != best->is_edge ? best->is_edge : gain > 1e-12;
}

// Sets the solid's contact if it is not yet a hit. Returns the normal, which is the face's own unless it sets
// `is_edge` and the point.
static Vector measure_contact(Move *move, Candidate *solid, bool *is_edge, Vector *point) {
  Vector normal = solid->impact_normal;
  bool is_new = solid->hit_index == NO_INDEX;
  if (!is_new && move->edit_count == 0 && is_same_face(solid->face, normal)) return solid->face;
  ConvexPair pair;
  impact_pair(move, solid, &pair);
  Vector face = pair.b.radius > 0 ? normal : obb_nearest_face(&pair.b, normal, NULL, 0);
  *is_edge = !is_same_face(face, normal);
  if (*is_edge || is_new) *point = obb_manifold_center(&pair, normal);
  if (!*is_edge) normal = face;
  if (pair.b.radius == 0) solid->face = face;
  if (is_new) {
    solid->point = *point;
    solid->normal = normal;
  }
  return normal;
}

// Makes a solid the support if it is the best so far. The mover is down on it.
static void consider(Move *move, const Stance *stance, Candidate *solid, Footing *footing) {
  bool is_edge = false;
  Vector point = ZERO, normal = measure_contact(move, solid, &is_edge, &point);
  Support support = {(int)(solid - move->candidates), is_walkable(stance, normal), is_edge, normal, normal};
  // A one-way shape that has blocked goes on doing so in this move, but the next would pass through this
  // side.
  bool is_open = solid->is_one_way && is_one_way(candidate_owner(move, solid)) &&
                 !is_closed_side(candidate_owner(move, solid), normal);
  support.is_ground &= !is_open;
  if (is_edge && !is_open) {
    Support on_face = support;
    on_face.face = face_at(move, stance, candidate_shape(move, solid), point);
    on_face.is_ground = is_walkable(stance, on_face.face) &&
                        (support.is_ground || height_above_feet(move, stance->up, point) <=
                                                  stance->step + contact_tolerance(move));
    bool may_win =
        is_better(stance, &on_face, &footing->support) || is_better(stance, &support, &footing->support);
    if (on_face.is_ground && may_win && !is_hidden(move, stance, footing, point, on_face.face))
      support = on_face;
  }
  if (is_better(stance, &support, &footing->support)) footing->support = support;
}

static Vector landing(const Clearance *clearance) { return clearance_point(clearance, clearance->toi); }

void obb_find_footing(Move *move, const Stance *stance, double reach, CastKind kind, Footing *footing) {
  Clearance *clearance = &footing->clearance;
  double length = reach + PROBE_MARGIN;
  obb_find_clearance(move, times(stance->up, -length), reach / length, kind, clearance);
  footing->support = (Support){NO_INDEX};
  move->displacement = landing(clearance);
  for (int i = clearance->first_solid; i < move->queue_count; i++)
    if (is_known_solid(move, move->queue[i])) consider(move, stance, move->queue[i], footing);
  move->displacement = clearance->from;
}

double obb_contact_height(Move *move, const Stance *stance, const Footing *footing) {
  Vector displacement = move->displacement;
  move->displacement = landing(&footing->clearance);
  ConvexPair pair;
  candidate_pair(move, &move->candidates[footing->support.index], move->displacement, &pair);
  double height = height_above_feet(move, stance->up, obb_manifold_center(&pair, footing->support.normal));
  move->displacement = displacement;
  return height;
}

void obb_take_footing(Move *move, const Stance *stance, const Footing *footing) {
  obb_take_clearance(move, &footing->clearance);
  if (footing->support.index == NO_INDEX || dot(move->displacement, stance->up) == 0 ||
      dot(footing->support.normal, stance->up) < 1 - 1e-15)
    return;
  // Takes out the rounding, so that it rests exactly on a level floor at a round coordinate.
  ConvexPair pair;
  impact_pair(move, &move->candidates[footing->support.index], &pair);
  double gap = obb_separation_along(&pair, stance->up).front;
  if (fabs(gap) <= SNAP_GAP) move->displacement = advance(move->displacement, stance->up, -gap);
}

void obb_report_footing(Move *move, const Footing *footing) {
  for (int i = footing->clearance.first_solid; i < move->queue_count; i++)
    if (is_known_solid(move, move->queue[i])) report_hit(move, move->queue[i]);
}
