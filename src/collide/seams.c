#include "collide/seams.h"

#include "collide/narrow_phase.h"
#include "collide/overlap.h"
#include "collide/ray_cast.h"
#include "shape/feature.h"

// A probe starts a short way along a face from the contact, and just above it. It looks back along the cast:
//
//        \  the probe
//     ____\_ . ______     the contact is the dot
//    | part |neighbour|
#define PROBE_OFFSET (32 * SLOP) // along the face, unless the part is tiny or far off
#define PROBE_HEIGHT (1.0 / 64)  // these two are in units of that offset
#define PROBE_LENGTH 1024

typedef struct Probe {
  PartCast cast;
  PartId own;
  Ray ray;
  PartStorage storage;
} Probe;

static void stop_at_other_part(PartCast *cast, PartId part) {
  Probe *probe = (Probe *)cast;
  if (!is_same_part(part, probe->own) &&
      ray_collides_part(&probe->ray, obb_place_part(cast->shape, part, &probe->storage)))
    stop_part_cast(cast);
}

static NOT_INLINE bool is_blocked(const Shape *shape, PartId own, Vector from, Vector way, double distance) {
  Probe probe; // not cleared, for its size
  probe.own = own;
  probe.ray = (Ray){shape->dimensions, from, way, distance, 1, distance};
  SweptExtent path = ray_path(&probe.ray);
  return !visit_parts(&probe.cast, shape, &path, stop_at_other_part);
}

// Whether the core presents a true face to that normal, and not an edge or a rim. If so, sets a point within
// it.
static NOT_INLINE bool find_face(const Convex *convex, Vector normal, double noise, Vector *middle) {
  Feature face;
  obb_support_feature(convex, normal, noise, &face);
  if (face.rank != convex->dimensions - 1) return false;
  *middle = face.center;
  for (int i = 0; i < face.rank; i++) {
    if (fabs(dot(face.tangents[i], normal)) > 1e-7 || (i ? face.half.y : face.half.x) == 0) return false;
    for (const Point *corner = face.corners; corner < face.corners + face.corner_count; corner++)
      *middle = advance(*middle, face.tangents[i], (i ? corner->y : corner->x) / face.corner_count);
  }
  return true;
}

// One of the two parts that touch.
typedef struct Side {
  const Shape *whole;
  PartId part;
  const Convex *convex;
  double sign; // 1 for `b`, which the normal points out of
} Side;

// The shape `a` has not really moved, so these take a direction and a point back to where it lies.

static Vector direction_at_start(const Dispute *dispute, Vector direction) {
  return dispute->swing ? swing_unwind(dispute->swing, dispute->toi, direction) : direction;
}

static Vector point_at_start(const Dispute *dispute, Vector point) {
  if (!dispute->swing) return advance(point, dispute->direction, -dispute->distance);
  Vector pivot = shape_get(dispute->a, ROW_POSITION);
  Vector arm = subtract(point, advance(pivot, dispute->swing->step, dispute->toi));
  return add(pivot, direction_at_start(dispute, arm));
}

typedef struct NeighbourProbe {
  PartCast cast;
  PartId own;
  Vector point, normal;
  double depth;
  PartStorage storage;
} NeighbourProbe;

static void stop_at_neighbour(PartCast *cast, PartId part) {
  NeighbourProbe *probe = (NeighbourProbe *)cast;
  if (is_same_part(part, probe->own)) return;
  const Shape *placed = obb_place_part(cast->shape, part, &probe->storage);
  if ((is_zero(probe->normal) ||
       obb_shape_project(placed, probe->normal).low < dot(probe->normal, probe->point) - 2 * probe->depth) &&
      obb_point_distance(probe->point, placed).distance <= probe->depth)
    stop_part_cast(cast);
}

// Whether another part touches the point and, unless the normal is zero, goes on behind the plane there.
static NOT_INLINE bool has_neighbour(const Shape *shape, PartId own, Vector point, Vector normal,
                                     double depth) {
  if (!is_composite(shape)) return false;
  NeighbourProbe probe; // not cleared, for its size
  probe.own = own;
  probe.point = point;
  probe.normal = normal;
  probe.depth = depth;
  return !visit_parts(&probe.cast, shape, &(SweptExtent){{point}, ZERO, 1}, stop_at_neighbour);
}

bool obb_is_on_seam(const Dispute *dispute, PartPair parts, Vector point) {
  return has_neighbour(dispute->b, parts.of_b, point, ZERO, dispute->depth) ||
         has_neighbour(dispute->a, parts.of_a, point_at_start(dispute, point), ZERO, dispute->depth);
}

// Whether the corner or edge with which a part of `a` meets a plane is only a seam.
static bool is_hidden_corner(const Dispute *dispute, PartId part, Vector normal, Vector point) {
  return dispute->a && has_neighbour(dispute->a, part, point_at_start(dispute, point),
                                     direction_at_start(dispute, normal), dispute->depth);
}

typedef enum Exposure { NO_FACE, HIDDEN_FACE, OPEN_FACE } Exposure;

// It probes toward the face's middle. Should that be covered, as a floor is by a wall, it tries the other
// way.
static Exposure exposure(const Dispute *dispute, const ConvexPair *pair, Side side, Vector normal,
                         Vector point) {
  Vector middle, outward = times(normal, side.sign);
  if (side.convex->radius > 0) return OPEN_FACE;
  if (!side.whole || !find_face(side.convex, outward, obb_pair_noise(pair), &middle)) return NO_FACE;
  if (!is_composite(side.whole)) return OPEN_FACE;
  middle = add(pair->origin, middle);
  Vector inward = subtract(middle, point);
  double height = dot(inward, outward);
  inward = normalize(advance(inward, outward, -height));
  point = advance(point, outward, height);
  // A part that has swung is turned already, and lies `shift` from its shape.
  bool has_swung = side.sign < 0 && dispute->swing;
  Vector back = times(dispute->direction, -side.sign), shift = ZERO;
  if (has_swung) {
    back = direction_at_start(dispute, back);
    shift = subtract(add(pair->origin, side.convex->center), shape_get(side.convex->shape, ROW_CENTER));
  } else if (side.sign < 0) {
    point = point_at_start(dispute, point);
  }
  double size = max_abs(shape_extent(side.convex->shape).half);
  double offset = larger(smaller(PROBE_OFFSET, size / 1024), 128 * placing_noise(side.whole));
  double distance = smaller(dispute->distance, PROBE_LENGTH * offset);
  for (int way = 1; way >= -1; way -= 2) {
    Vector from = advance(advance(point, inward, way * offset), outward, PROBE_HEIGHT * offset);
    Ray down = {side.convex->dimensions, subtract(from, shift), negate(outward), offset, 1, offset};
    if ((way > 0 || ray_collides_part(&down, side.convex->shape)) &&
        !is_blocked(side.whole, side.part, has_swung ? point_at_start(dispute, from) : from, back, distance))
      return OPEN_FACE;
  }
  return HIDDEN_FACE;
}

// Of two faces of one part, the one that more opposes the cast wins.
static bool is_stronger(const Dispute *dispute, Claim claim, PartPair parts, Vector normal) {
  if (claim != dispute->claim) return claim > dispute->claim;
  if (pair_precedes(&dispute->parts, &parts)) return false;
  return pair_precedes(&parts, &dispute->parts) ||
         dot(normal, dispute->direction) < dot(dispute->normal, dispute->direction);
}

static void hear_plane(Dispute *dispute, const ConvexPair *pair, PartPair parts, Vector point,
                       Separation plane) {
  Vector normal = plane.normal;
  bool is_run_into = dot(normal, dispute->direction) < -1e-12 || dispute->is_at_start;
  if (plane.gap < -dispute->depth || !is_run_into || !is_stronger(dispute, CLAIM_FACE_OF_B, parts, normal))
    return;
  Exposure of_b = exposure(dispute, pair, (Side){dispute->b, parts.of_b, &pair->b, 1}, normal, point);
  Exposure of_a = exposure(dispute, pair, (Side){dispute->a, parts.of_a, &pair->a, -1}, normal, point);
  if (of_a == NO_FACE && of_b == OPEN_FACE && is_hidden_corner(dispute, parts.of_a, normal, point))
    of_a = HIDDEN_FACE;
  Claim claim = of_a == HIDDEN_FACE || of_b == HIDDEN_FACE ? CLAIM_HIDDEN_FACE
                : of_b == OPEN_FACE                        ? CLAIM_FACE_OF_B
                : of_a == OPEN_FACE && pair->a.radius == 0 ? CLAIM_FACE_OF_A
                                                           : CLAIM_NONE;
  if (!is_stronger(dispute, claim, parts, normal)) return;
  dispute->claim = claim;
  dispute->parts = parts;
  dispute->normal = normal;
}

// A round part has one plane there, and no other part can hide it.
void obb_hear_claim(Dispute *dispute, const ConvexPair *pair, PartPair parts, Vector point) {
  if (pair->b.radius > 0) {
    hear_plane(dispute, pair, parts, point, obb_separation(pair));
    return;
  }
  for (SatAxes axes = sat_axes(pair); sat_next(&axes);) {
    if (obb_sat_face_owner(&axes) == FACE_OF_NEITHER) continue;
    AxisSeparation axis = sat_separation(&axes);
    hear_plane(dispute, pair, parts, point, front_of(axis));
    hear_plane(dispute, pair, parts, point, back_of(axis));
  }
}
