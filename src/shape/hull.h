// The geometry of a 3D convex hull. It is in local space and never changes, so clones share it.
#ifndef OBB_SHAPE_HULL_H
#define OBB_SHAPE_HULL_H

#include "math/avx2.h"
#include "math/vector.h"

// A plane that bounds the hull, and the convex polygon of vertices that lie in it, within hull_tolerance.
//
// A hull without volume is bounded as a prism without thickness, so some of its faces have two corners or
// one. A flat hull has its two sides and a rim face for each edge; a segment has four sides and two ends; a
// point has six sides.
typedef struct HullFace {
  Vector normal; // outward, and not unit, so that whole numbers stay exact. Its length is near 1
  double offset; // the greatest normal · corner
  uint16_t first_corner, corner_count; // in Hull.corners, anticlockwise from outside
} HullFace;

// Where two faces meet. Their normals are never opposite, so a flat hull lists each edge twice, once with
// each of its sides, and a segment four times.
typedef struct HullEdge {
  uint16_t from, to, faces[2];
} HullEdge;

// One way along an edge of the triangulated surface.
typedef struct HullLink {
  uint16_t to;
  uint16_t face; // on its left, from outside. Unless the hull is flat, a vertex's links name all of its faces
} HullLink;

// The pointers lead into the block of memory that this starts.
typedef struct Hull {
  int rank; // 0 for a point, 1 for a segment, 2 if it is flat, and 3 if it has volume
  int vertex_count, face_count, edge_count, triangle_count;
  Vector reach;  // the greatest magnitude of each coordinate
  Vector middle; // the mean of the vertices
  double volume;
  const Vector *vertices;
  const HullFace *faces; // a flat hull's sides come first
  const uint16_t *corners;
  const HullEdge *edges;
  const uint16_t (*triangles)[3]; // anticlockwise from outside; a flat hull has them on both sides
  // Those of vertex i are from first_links[i] up to first_links[i + 1]. They are the edges of the exact hull
  // of the vertices, so hill climbing along them finds no false peak. A flat hull has only its outline.
  const HullLink *links;
  const uint16_t *first_links;
} Hull;

// How far beyond a plane a point may lie and still count as in it, in units of the normal's length.
static inline double hull_tolerance(Vector reach, Vector normal) {
  return DOUBLE_NOISE * dot(absolute(normal), reach);
}

enum { MAX_SCAN = 32 };

// A hull lies apart from its shape in memory, with its vertices first. This fetches as many as a scan reads.
static inline void prefetch_hull(const Hull *hull) {
  for (size_t at = 0; at < sizeof *hull + MAX_SCAN * sizeof(Vector); at += CACHE_LINE)
    PREFETCH((const char *)hull + at);
}

// The highest of all the vertices, or of an even sample of them if they are more than MAX_SCAN.
INTERNAL int obb_hull_scan(const Hull *hull, double x, double y, double z);
INTERNAL int obb_hull_scan_avx2(const Hull *hull, double x, double y, double z);

INTERNAL int obb_hull_climb(const Hull *hull, Vector direction, int at);

// The index of a vertex that lies furthest along a local direction.
SPECIALIZED int hull_support_index(const Hull *hull, Vector direction) {
  int best = FASTEST(obb_hull_scan)(hull, direction.x, direction.y, direction.z);
  return hull->vertex_count <= MAX_SCAN ? best : obb_hull_climb(hull, direction, best);
}

#endif
