// Makes a Hull from its corners: their exact convex hull, with coplanar triangles merged into faces.
#ifndef OBB_BUILD_HULL_FACES_H
#define OBB_BUILD_HULL_FACES_H

#include "build/quickhull.h"

// A Hull while it is written, and the memory for that work.
typedef struct HullDraft {
  Hull *hull; // its arrays are those below
  Vector *vertices;
  HullFace *faces;
  uint16_t *corners;
  HullEdge *edges;
  uint16_t (*triangles)[3];
  HullLink *links;
  uint16_t *first_links;
  Vector *points;        // in order of x, y and z
  const Vector **sorted; // with room for the sort
  const Facet **by_area; // likewise
  int *face_of;          // each facet
  int *pending;          // facets of the growing face whose neighbours are yet to be tried
  struct RingLink *ring; // for each vertex
} HullDraft;

// For up to `points` points, of which up to `corners` are corners.
INTERNAL HullDraft obb_hull_draft_lay_out(Arena *arena, int points, int corners);

// The result depends only on which of the points are corners of their exact hull, and not on their order.
// Returns false, leaving the hull as it was, if more than `most` are.
INTERNAL bool obb_hull_from_corners(HullDraft *draft, Surface *surface, const Vector *points, int count,
                                    int most);

#endif
