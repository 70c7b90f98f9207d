// Quickhull (Barber, Dobkin and Huhdanpaa): a triangulated convex surface that grows by its furthest outside
// point. Which triangles a new vertex replaces is decided exactly, so the surface is always exactly convex.
//
// Points in a plane need no code of their own. A phantom point far above them makes a pyramid, whose sides
// stand on their outline.
#ifndef OBB_BUILD_QUICKHULL_H
#define OBB_BUILD_QUICKHULL_H

#include "build/arena.h"
#include "shape/hull.h"

typedef enum Growth {
  GROW_QUICKLY,    // takes points beyond hull_tolerance. Some may end up within a face or an edge
  GROW_BY_CORNERS, // takes only true corners beyond it, at the price of a pass over all points for each
  GROW_EXACTLY,    // takes whatever is outside
} Growth;

typedef struct Facet {
  int corners[3];                   // anticlockwise from outside. The last is never the phantom
  int neighbours[3];                // across the edge that starts at each corner
  Vector normal;                    // as a HullFace has it
  double inverse_length, tolerance; // of the normal
  double area;
  int first_outside, furthest; // among the outside points that it has claimed, or NO_INDEX
  bool is_live;
} Facet;

typedef struct Surface {
  Vector *points; // and then the phantom, if it has one
  int point_count;
  Vector reach;
  Growth growth;
  bool has_phantom;
  Facet *facets; // with dead ones among them
  int facet_end, live_count;
  double *urgencies;         // for each facet, how far off its furthest point is; negative if it has none
  int *next_outside;         // for each point, the next that its facet has claimed
  int *unused, unused_count; // dead facets
  int *visible, *cone;       // the facets that a new vertex removes and adds
} Surface;

// For up to `points` points, of which up to `vertices` are on the surface at once.
INTERNAL Surface obb_surface_lay_out(Arena *arena, int points, int vertices);

// The points are fit for the exact 3D predicates, and have room for one more.
INTERNAL void obb_surface_set_points(Surface *surface, Vector *points, int count, Growth growth);

// Up to three corners that are far apart. Fewer mean that the points are one, or in line: exactly so for
// GROW_EXACTLY, and otherwise within tolerance.
INTERNAL int obb_surface_find_base(const Surface *surface, int base[3]);

// The corner furthest from the base's plane, or NO_INDEX if all points are within tolerance of it.
INTERNAL int obb_surface_find_peak(const Surface *surface, const int base[3]);

// Grows from a base and a peak, or the phantom for NO_INDEX. Returns false if it stopped at `most` vertices
// with points still outside.
INTERNAL bool obb_surface_grow(Surface *surface, const int base[3], int peak, int most);

// Writes the vertices that are exactly in no face or edge, in the order of the points, and returns how many.
// `corners` may be the points themselves, or NULL.
INTERNAL int obb_surface_corners(Surface *surface, Vector *corners);

// A direction, and that of (b - a) × (d - c), as a HullFace has its normal. Zero stays zero.
INTERNAL Vector obb_as_face_normal(Vector v);
INTERNAL Vector obb_face_normal(Vector a, Vector b, Vector c, Vector d);

static inline Vector base_normal(const Surface *surface, const int base[3]) {
  const Vector *points = surface->points;
  return obb_face_normal(points[base[0]], points[base[1]], points[base[0]], points[base[2]]);
}

// Which corner of a facet a vertex is.
static inline int corner_index(const Facet *facet, int vertex) {
  ASSERT(facet->corners[0] == vertex || facet->corners[1] == vertex || facet->corners[2] == vertex);
  return facet->corners[0] == vertex ? 0 : facet->corners[1] == vertex ? 1 : 2;
}

// The vertex of the neighbour across an edge that is not on that edge.
static inline int vertex_across(const Surface *surface, const Facet *facet, int edge) {
  const Facet *neighbour = &surface->facets[facet->neighbours[edge]];
  return neighbour->corners[(corner_index(neighbour, facet->corners[edge]) + 1) % 3];
}

// How far a point is beyond a facet, in units of the normal's length.
static inline double height_over(const Surface *surface, const Facet *facet, Vector point) {
  return dot(facet->normal, subtract(point, surface->points[facet->corners[2]]));
}

#endif
