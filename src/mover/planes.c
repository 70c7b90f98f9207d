// Incremental, as in Seidel's linear programming: if the nearest point for the planes so far violates the
// next one, the new nearest point lies on that plane. So the search goes on within it, then within a crease
// where two planes meet, and ends at a corner.
#include "mover/planes.h"

#define PARALLEL 1e-12 // the sine below which two directions count as one

// Moves the point along a direction until it lies on the plane.
static bool slide_onto(const Plane *plane, Vector direction, Vector *point) {
  double rate = dot(plane->normal, direction);
  if (fabs(rate) <= PARALLEL * length(direction) || length(direction) <= PARALLEL) return false;
  *point = advance(*point, direction, (plane->offset - dot(plane->normal, *point)) / rate);
  return true;
}

// `point` starts as the nearest on the crease, and ends as the nearest that the planes allow there.
static bool nearest_on_crease(const Plane *planes, int count, Vector crease, Vector *point) {
  for (int i = 0; i < count; i++)
    if (!plane_allows(&planes[i], *point) && !slide_onto(&planes[i], crease, point)) return false;
  for (int i = 0; i < count; i++)
    if (!plane_allows(&planes[i], *point)) return false;
  return true;
}

// Likewise on a plane with that normal.
static bool nearest_on_plane(const Plane *planes, int count, Vector normal, Vector *point) {
  Vector start = *point;
  for (int i = 0; i < count; i++) {
    if (plane_allows(&planes[i], *point)) continue;
    Vector crease = cross(normal, planes[i].normal);
    *point = start;
    if (!slide_onto(&planes[i], cross(crease, normal), point) || !nearest_on_crease(planes, i, crease, point))
      return false;
  }
  return true;
}

bool obb_project_onto_planes(const Plane *planes, int count, Vector target, Vector *nearest) {
  *nearest = target;
  for (int i = 0; i < count; i++) {
    if (plane_allows(&planes[i], *nearest)) continue;
    *nearest = advance(target, planes[i].normal, planes[i].offset - dot(planes[i].normal, target));
    if (!nearest_on_plane(planes, i, planes[i].normal, nearest)) return false;
  }
  return true;
}
