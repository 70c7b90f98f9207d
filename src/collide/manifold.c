// Each core presents its support feature to the other. The larger or squarer one is the reference, and the
// other, the incident feature, is clipped to its side planes as seen along the normal (Sutherland-Hodgman).
// The corners that remain and touch are the manifold.
#include "collide/manifold.h"

#include "collide/distance.h"
#include "collide/kernels/rings.h"
#include "collide/sat.h"
#include "shape/feature.h"

#define GLANCING 1e-4 // an edge whose slope to a side plane is below this runs along it

// From 0 for a feature seen edge-on along the normal, to 1 for one that faces it.
static double squareness(const Feature *feature, Vector normal) {
  return fabs(dot(cross(feature->tangents[0], feature->tangents[1]), normal));
}

// The incident feature as it is being clipped: distances along the reference's tangents (x, y), and above it
// (z). A cut adds at most one corner, and rounding may add a few more.
enum { MAX_PATCH_CORNERS = 2 * MAX_MANIFOLD_POINTS, PATCH_ROOM = MAX_PATCH_CORNERS + 4 };

typedef struct Patch {
  int count;
  Vector points[PATCH_ROOM];
} Patch;

// Drops the corners that add least area, but never the deepest (Visvalingam and Whyatt, 1993).
static void thin_out(Patch *polygon, int most) {
  for (Vector *points = polygon->points; polygon->count > most; polygon->count--) {
    int count = polygon->count, deepest = 0, dropped = 0;
    double least = INFINITY;
    for (int i = 1; i < count; i++)
      if (points[i].z < points[deepest].z) deepest = i;
    for (int i = 0; i < count; i++) {
      Vector before = points[i == 0 ? count - 1 : i - 1], after = points[i + 1 == count ? 0 : i + 1];
      double area = fabs(cross(subtract(before, points[i]), subtract(after, points[i])).z);
      if (i == deepest || area >= least) continue;
      dropped = i;
      least = area;
    }
    memmove(points + dropped, points + dropped + 1, (size_t)(count - 1 - dropped) * sizeof *points);
  }
}

// Leaves out a point that is within `tolerance` of one that is there already.
static void append(Patch *polygon, Vector point, double tolerance) {
  for (int i = 0; i < polygon->count; i++)
    if (max_abs(subtract(point, polygon->points[i])) <= tolerance) return;
  if (polygon->count < PATCH_ROOM) polygon->points[polygon->count++] = point;
}

// Heights are taken along `up`.
static void project_corners(const Feature *incident, const Feature *reference, Vector up, double tolerance,
                            Patch *corners) {
  Vector facing = cross(reference->tangents[0], reference->tangents[1]);
  Vector duals[2] = {cross(reference->tangents[1], up), cross(up, reference->tangents[0])};
  double scale = 1 / dot(facing, up);
  corners->count = 0;
  for (int i = 0; i < incident->corner_count; i++) {
    Vector corner = subtract(incident->center, reference->center);
    corner = advance(corner, incident->tangents[0], incident->corners[i].x);
    corner = advance(corner, incident->tangents[1], incident->corners[i].y);
    Vector projected = {dot(corner, duals[0]), dot(corner, duals[1]), dot(corner, facing)};
    append(corners, times(projected, scale), tolerance);
    thin_out(corners, MAX_PATCH_CORNERS);
  }
}

static bool is_cut(const Patch *polygon, Vector normal, double offset, double tolerance) {
  for (int i = 0; i < polygon->count; i++)
    if (dot(polygon->points[i], normal) - offset > tolerance) return true;
  return false;
}

// Keeps the part of a convex polygon where normal · p <= offset.
static void clip(const Patch *polygon, Vector normal, double offset, double tolerance, Patch *kept) {
  kept->count = 0;
  for (int i = 0; i < polygon->count; i++) {
    Vector from = polygon->points[i], to = polygon->points[i + 1 == polygon->count ? 0 : i + 1];
    double here = dot(from, normal) - offset, there = dot(to, normal) - offset;
    if (here <= tolerance) append(kept, from, tolerance);
    if ((here <= tolerance) == (there <= tolerance)) continue;
    // Rounding can slide a glancing cut far along the edge, so that one is made where the tolerance ends.
    Vector span = subtract(to, from);
    bool is_glancing = fabs(there - here) < GLANCING * max_abs(span);
    if (is_glancing || smaller(here, there) < -tolerance)
      append(kept, advance(from, span, (here - (is_glancing ? tolerance : 0)) / (here - there)), tolerance);
  }
}

// The side planes of a feature are those of its half sizes, and then a polygon's own.
static int side_plane_count(const Feature *feature, int dimensions) {
  return 2 * (dimensions - 1) + (feature->is_polygon ? feature->corner_count : 0);
}

// Gives the outward normal and sets the offset. A side that is too short to have a direction cuts nothing.
static inline Vector side_plane(const Feature *feature, int index, double noise, double *offset) {
  if (index < 4) {
    *offset = index < 2 ? feature->half.x : feature->half.y;
    return times(world_axis(index / 2), index & 1 ? -1 : 1);
  }
  Point from = feature->corners[index - 4], to = feature->corners[(index - 3) % feature->corner_count];
  Vector normal = {to.y - from.y, from.x - to.x};
  normal = max_abs(normal) > 64 * noise ? normalize(normal) : ZERO;
  *offset = normal.x * from.x + normal.y * from.y;
  return normal;
}

// `up` points from the reference toward the incident feature. Returns the least gap of the points it gave.
static double clip_features(const ConvexPair *pair, const Feature *incident, const Feature *reference,
                            Vector up, double reference_radius, Manifold *manifold) {
  double noise = obb_pair_noise(pair), tolerance = weld_distance(noise), least = INFINITY;
  Patch buffers[2], *corners = buffers;
  project_corners(incident, reference, up, tolerance, corners);
  for (int i = 0, count = side_plane_count(reference, pair->a.dimensions); i < count; i++) {
    double offset = 0;
    Vector normal = side_plane(reference, i, noise, &offset);
    if (!is_cut(corners, normal, offset, tolerance)) continue;
    Patch *kept = &buffers[corners == buffers];
    clip(corners, normal, offset, tolerance, kept);
    thin_out(kept, MAX_PATCH_CORNERS);
    corners = kept;
  }
  int touching = 0;
  for (int i = 0; i < corners->count; i++)
    if (corners->points[i].z - pair_radius(pair) <= SLOP + noise)
      corners->points[touching++] = corners->points[i];
  corners->count = touching;
  thin_out(corners, MAX_MANIFOLD_POINTS);
  for (int i = 0; i < corners->count; i++) {
    Vector corner = corners->points[i], foot = advance(reference->center, reference->tangents[0], corner.x);
    double gap = corner.z - pair_radius(pair);
    foot = advance(foot, reference->tangents[1], corner.y);
    manifold->points[manifold->count++] = add(pair->origin, advance(foot, up, reference_radius + gap / 2));
    least = smaller(least, gap);
  }
  return least;
}

// A face of many corners is better as the reference, which is not thinned out.
static bool is_incident(const Feature *feature, const Feature *other, Vector normal) {
  if (feature->rank != other->rank) return feature->rank < other->rank;
  if (feature->corner_count > MAX_PATCH_CORNERS || other->corner_count > MAX_PATCH_CORNERS)
    return feature->corner_count <= other->corner_count;
  return squareness(feature, normal) <= squareness(other, normal);
}

// A hull's feature may miss where the pair is deepest: thinning out can lose it, and scale can squash a face
// until it has no direction. That is where the cores meet once `a` has moved out along the normal.
static void ensure_deepest(const ConvexPair *pair, Vector normal, double least, Manifold *manifold) {
  double gap = obb_separation_along(pair, normal).front;
  if (least <= gap + SLOP + obb_pair_noise(pair)) return;
  ConvexPair apart = *pair;
  apart.a.center = advance(pair->a.center, normal, -(gap + pair_radius(pair)));
  Vector point =
      add(pair->origin, advance(obb_closest_points(&apart).on_b, normal, pair->b.radius + gap / 2));
  manifold->points[manifold->count < MAX_MANIFOLD_POINTS ? manifold->count++ : 0] = point;
}

static NOT_INLINE void manifold_of_features(const ConvexPair *pair, Vector normal, Manifold *manifold) {
  double tolerance = weld_distance(obb_pair_noise(pair));
  Feature a, b;
  obb_support_feature(&pair->a, negate(normal), tolerance, &a);
  if (a.rank != 0) obb_support_feature(&pair->b, normal, tolerance, &b);
  manifold->count = 0;
  if (a.rank == 0 || b.rank == 0) {
    double gap = obb_separation_along(pair, normal).front;
    Vector point = a.rank == 0 ? advance(a.center, normal, -(pair->a.radius + gap / 2))
                               : advance(b.center, normal, pair->b.radius + gap / 2);
    manifold->points[manifold->count++] = add(pair->origin, point);
  } else {
    double least = is_incident(&a, &b, normal)
                       ? clip_features(pair, &a, &b, normal, pair->b.radius, manifold)
                       : clip_features(pair, &b, &a, negate(normal), pair->a.radius, manifold);
    if (has_hull(pair)) ensure_deepest(pair, normal, least, manifold);
  }
  // Corner to corner and just apart, nothing survives the clipping.
  if (manifold->count == 0) manifold->points[manifold->count++] = obb_shared_point(pair);
}

void obb_manifold(const ConvexPair *pair, Vector normal, Manifold *manifold) {
  RingPair rings;
  if (!as_ring_pair(&rings, pair) || !ring_kernels()->manifold(&rings, (Point){normal.x, normal.y}, manifold))
    manifold_of_features(pair, normal, manifold);
}

Vector obb_manifold_center(const ConvexPair *pair, Vector normal) {
  Manifold manifold;
  obb_manifold(pair, normal, &manifold);
  return manifold_center(&manifold);
}
