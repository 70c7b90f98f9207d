// Each core turns a face toward the other. Seen along the normal, one face is clipped to the other, and the
// corners that remain and touch are the patch.
#include "geometry/patch.h"

#include "geometry/collide.h"

#define GLANCING 1e-4 // an edge whose slope to a side is below this runs along it
#define END_ON 1e-3   // an edge whose sine to the normal is below this shows only its end

// A point, a segment or a rectangle, by its `rank` of 0, 1 or 2. Sides are of length 1.
typedef struct Face {
  int rank;
  Vector center, sides[2];
  double half[2];
} Face;

static Face box_face(const Core *box, Vector toward) {
  int dimensions = box->dimensions;
  Vector local = core_unturn(box, toward), size = absolute(local);
  int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  int first = dimensions == 2 ? 1 - axis : (axis + 1) % 3, second = dimensions == 2 ? 2 : (axis + 2) % 3;
  Vector center =
      advance(box->center, box->axes[axis], copysign(component(box->half, axis), component(local, axis)));
  return (Face){dimensions - 1,
                center,
                {box->axes[first], box->axes[second]},
                {component(box->half, first), component(box->half, second)}};
}

// From 0 for an edge that is square to the normal, to 1 for one that shows no length.
static double slant(Vector edge, Vector normal) {
  return is_zero(edge) ? 1 : fabs(dot(normalize(edge), normal));
}

static int furthest_point(const Core *list, Vector toward) {
  int top = 0;
  for (int i = 1; i < list->count; i++)
    if (dot(toward, core_point(list, i)) > dot(toward, core_point(list, top))) top = i;
  return top;
}

// The flatter of the two edges at the furthest point, stretched over any points that are level with that one.
static Face list_face(const Core *list, Vector toward, double tolerance) {
  int top = furthest_point(list, toward);
  Vector corner = core_point(list, top);
  Vector ahead = subtract(core_point(list, core_next(list, top)), corner);
  Vector behind = subtract(core_point(list, core_previous(list, top)), corner);
  Vector from = ZERO, to = slant(ahead, toward) <= slant(behind, toward) ? ahead : behind;
  Vector sideways = perpendicular(toward);
  if (dot(sideways, to) < 0) sideways = negate(sideways);
  for (int i = 0; i < list->count && list->kind == KIND_POLYGON; i++) {
    Vector point = subtract(core_point(list, i), corner);
    if (dot(toward, point) < -tolerance) continue;
    if (dot(sideways, point) < dot(sideways, from)) from = point;
    if (dot(sideways, point) > dot(sideways, to)) to = point;
  }
  Vector span = subtract(to, from), side = normalize(span), across = cross(toward, side);
  if (length(across) < END_ON) return (Face){.center = corner};
  return (Face){1, add(corner, midpoint(from, to)), {side, normalize(across)}, {length(span) / 2, 0}};
}

static Face face_toward(const Core *core, Vector toward, double tolerance) {
  if (core->kind == KIND_BALL) return (Face){.center = core->center};
  return core->count ? list_face(core, toward, tolerance) : box_face(core, toward);
}

// Points this near count as one: half the slop, unless the shapes are too small or too large for that.
static double patch_tolerance(double noise) { return smaller(SLOP / 2, 1e8 * noise) + noise; }

static double flatness(const Face *face, Vector normal) {
  return fabs(dot(cross(face->sides[0], face->sides[1]), normal));
}

// The corners of `face`, as distances along the sides of `base` (x, y) and above it along `up` (z).
static void measure_corners(const Face *face, const Face *base, Vector up, Patch *corners) {
  Vector facing = cross(base->sides[0], base->sides[1]);
  Vector duals[2] = {cross(base->sides[1], up), cross(up, base->sides[0])};
  double scale = 1 / dot(facing, up);
  corners->count = 1 << face->rank;
  for (int i = 0; i < corners->count; i++) {
    Vector corner = subtract(face->center, base->center);
    corner = advance(corner, face->sides[0], i == 1 || i == 2 ? face->half[0] : -face->half[0]);
    corner = advance(corner, face->sides[1], i >= 2 ? face->half[1] : -face->half[1]);
    corners->points[i] =
        times((Vector){dot(corner, duals[0]), dot(corner, duals[1]), dot(corner, facing)}, scale);
  }
}

// Leaves out a point that is within `tolerance` of one that is there already.
static void append(Patch *patch, Vector point, double tolerance) {
  for (int i = 0; i < patch->count; i++)
    if (largest(subtract(point, patch->points[i])) <= tolerance) return;
  if (patch->count < MAX_PATCH_POINTS) patch->points[patch->count++] = point;
}

// Keeps the part of a convex outline that lies no further than `limit` along `direction`.
static void clip(const Patch *outline, Vector direction, double limit, double tolerance, Patch *kept) {
  kept->count = 0;
  for (int i = 0; i < outline->count; i++) {
    Vector from = outline->points[i], to = outline->points[i + 1 == outline->count ? 0 : i + 1];
    double here = dot(from, direction) - limit, there = dot(to, direction) - limit;
    if (here <= tolerance) append(kept, from, tolerance);
    if ((here <= tolerance) == (there <= tolerance)) continue;
    // Rounding can slide a glancing cut far along the edge, so that one is made where the tolerance ends.
    Vector span = subtract(to, from);
    bool is_glancing = fabs(there - here) < GLANCING * largest(span);
    if (is_glancing || smaller(here, there) < -tolerance)
      append(kept, advance(from, span, (here - (is_glancing ? tolerance : 0)) / (here - there)), tolerance);
  }
}

// `up` points from `base`, whose core has radius `below`, toward `face`.
static void clip_faces(const Pair *pair, const Face *face, const Face *base, Vector up, double below,
                       Patch *patch) {
  double noise = pair_noise(pair), tolerance = patch_tolerance(noise);
  Patch corners, halfway;
  measure_corners(face, base, up, &corners);
  for (int side = 0; side < pair->a.dimensions - 1; side++) {
    clip(&corners, world_axis(side), base->half[side], tolerance, &halfway);
    clip(&halfway, negate(world_axis(side)), base->half[side], tolerance, &corners);
  }
  for (int i = 0; i < corners.count; i++) {
    Vector corner = corners.points[i];
    double gap = corner.z - pair_radius(pair);
    if (gap > SLOP + noise) continue;
    Vector foot = advance(advance(base->center, base->sides[0], corner.x), base->sides[1], corner.y);
    patch->points[patch->count++] = add(pair->origin, advance(foot, up, below + gap / 2));
  }
}

// `up` points from `other` toward the point.
static Vector point_contact(const Pair *pair, Vector point, double radius, Vector up) {
  return add(pair->origin, advance(point, up, -(radius + obb_separation(pair).gap / 2)));
}

void obb_patch(const Pair *pair, Vector normal, Patch *patch) {
  double tolerance = patch_tolerance(pair_noise(pair));
  Face a = face_toward(&pair->a, negate(normal), tolerance), b = face_toward(&pair->b, normal, tolerance);
  patch->count = 0;
  if (a.rank == 0) {
    patch->points[patch->count++] = point_contact(pair, a.center, pair->a.radius, normal);
  } else if (b.rank == 0) {
    patch->points[patch->count++] = point_contact(pair, b.center, pair->b.radius, negate(normal));
  } else if (a.rank != b.rank ? a.rank < b.rank : flatness(&a, normal) <= flatness(&b, normal)) {
    clip_faces(pair, &a, &b, normal, pair->b.radius, patch);
  } else {
    clip_faces(pair, &b, &a, negate(normal), pair->a.radius, patch);
  }
  // Corner to corner and just apart, nothing survives the clipping.
  if (patch->count == 0) patch->points[patch->count++] = obb_shared_point(pair);
}

Vector obb_patch_middle(const Pair *pair, Vector normal) {
  Patch patch;
  obb_patch(pair, normal, &patch);
  Vector spread = ZERO;
  for (int i = 1; i < patch.count; i++) spread = add(spread, subtract(patch.points[i], patch.points[0]));
  return add(patch.points[0], divide(spread, patch.count));
}
