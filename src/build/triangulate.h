// Cuts a closed loop into triangles.
#ifndef OBB_BUILD_TRIANGULATE_H
#define OBB_BUILD_TRIANGULATE_H

#include "math/vector.h"

// Following `next` goes around one face, which lies on the left.
typedef struct HalfEdge {
  int from; // the index of the point where it starts
  int previous, next;
  int twin; // the same edge in the neighbouring face, or NO_TWIN on the outline
} HalfEdge;

enum { NO_TWIN = -1 };

static inline int half_edge_count(int count) { return 3 * (count - 2); }

// The working memory that an outline of `count` points needs, in bytes.
INTERNAL uint64_t obb_triangulate_bytes(int count);

// Takes a loop of a Region, with its inside on the left. Half-edges 3t, 3t + 1 and 3t + 2 make triangle t,
// and 3t is the diagonal that cut it off the loop; the last triangle is what remained.
INTERNAL void obb_triangulate(const Point *points, int count, HalfEdge *edges, void *memory);

#endif
