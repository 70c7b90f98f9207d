// Each core presents its support feature to the other. The larger or squarer one is the reference, and the
// other, the incident feature, is clipped to its side planes as seen along the normal (Sutherland-Hodgman).
// The corners that remain and touch are the manifold.
#include "collide/manifold.h"

#include "collide/distance.h"
#include "collide/overlap.h"

#define GLANCING 1e-4 // an edge whose slope to a side plane is below this runs along it

// Points this near count as one: half the slop, unless the shapes are too small or too large for that.
static double weld_distance(double noise) { return smaller(SLOP / 2, 1e8 * noise) + noise; }

// From 0 for a feature seen edge-on along the normal, to 1 for one that faces it.
static double squareness(const Feature *feature, Vector normal) {
  return fabs(dot(cross(feature->tangents[0], feature->tangents[1]), normal));
}

// Leaves out a point that is within `tolerance` of one that is there already.
static void append(Manifold *polygon, Vector point, double tolerance) {
  for (int i = 0; i < polygon->count; i++)
    if (max_abs(subtract(point, polygon->points[i])) <= tolerance) return;
  if (polygon->count < MAX_MANIFOLD_POINTS) polygon->points[polygon->count++] = point;
}

// The incident corners, as distances along the reference's tangents (x, y) and above it along `up` (z).
static void project_corners(const Feature *incident, const Feature *reference, Vector up, double tolerance,
                            Manifold *corners) {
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
  }
}

static bool is_cut(const Manifold *polygon, Vector normal, double offset, double tolerance) {
  for (int i = 0; i < polygon->count; i++)
    if (dot(polygon->points[i], normal) - offset > tolerance) return true;
  return false;
}

// Keeps the part of a convex polygon where normal · p <= offset.
static void clip(const Manifold *polygon, Vector normal, double offset, double tolerance, Manifold *kept) {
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

// `up` points from the reference toward the incident feature.
static void clip_features(const ConvexPair *pair, const Feature *incident, const Feature *reference,
                          Vector up, double reference_radius, Manifold *manifold) {
  double noise = obb_pair_noise(pair), tolerance = weld_distance(noise);
  Manifold buffers[2], *corners = buffers;
  project_corners(incident, reference, up, tolerance, corners);
  for (int i = 0; i < reference->side_plane_count; i++) {
    Vector normal = {reference->side_planes[i].normal.x, reference->side_planes[i].normal.y, 0};
    if (!is_cut(corners, normal, reference->side_planes[i].offset, tolerance)) continue;
    Manifold *kept = &buffers[corners == buffers];
    clip(corners, normal, reference->side_planes[i].offset, tolerance, kept);
    corners = kept;
  }
  for (int i = 0; i < corners->count; i++) {
    Vector corner = corners->points[i];
    double gap = corner.z - pair_radius(pair);
    if (gap > SLOP + noise) continue;
    Vector foot = advance(reference->center, reference->tangents[0], corner.x);
    foot = advance(foot, reference->tangents[1], corner.y);
    manifold->points[manifold->count++] = add(pair->origin, advance(foot, up, reference_radius + gap / 2));
  }
}

// For a vertex of a core with that radius. `up` points from the other shape toward it.
static Vector vertex_contact(const ConvexPair *pair, Vector vertex, double radius, Vector up) {
  return add(pair->origin, advance(vertex, up, -(radius + obb_separation(pair).gap / 2)));
}

void obb_manifold(const ConvexPair *pair, Vector normal, Manifold *manifold) {
  double tolerance = weld_distance(obb_pair_noise(pair));
  Feature a, b;
  obb_convex_support_feature(&pair->a, negate(normal), tolerance, &a);
  obb_convex_support_feature(&pair->b, normal, tolerance, &b);
  manifold->count = 0;
  if (a.rank == 0) {
    manifold->points[manifold->count++] = vertex_contact(pair, a.center, pair->a.radius, normal);
  } else if (b.rank == 0) {
    manifold->points[manifold->count++] = vertex_contact(pair, b.center, pair->b.radius, negate(normal));
  } else if (a.rank != b.rank ? a.rank < b.rank : squareness(&a, normal) <= squareness(&b, normal)) {
    clip_features(pair, &a, &b, normal, pair->b.radius, manifold);
  } else {
    clip_features(pair, &b, &a, negate(normal), pair->a.radius, manifold);
  }
  // Corner to corner and just apart, nothing survives the clipping.
  if (manifold->count == 0) manifold->points[manifold->count++] = obb_shared_point(pair);
}

Vector obb_manifold_center(const ConvexPair *pair, Vector normal) {
  Manifold manifold;
  obb_manifold(pair, normal, &manifold);
  Vector spread = ZERO;
  for (int i = 1; i < manifold.count; i++)
    spread = add(spread, subtract(manifold.points[i], manifold.points[0]));
  return add(manifold.points[0], divide(spread, manifold.count));
}
