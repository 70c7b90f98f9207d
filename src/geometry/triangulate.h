// Cuts a simple outline into triangles.
#ifndef OBB_TRIANGULATE_H
#define OBB_TRIANGULATE_H

#include "geometry/vector.h"

// The directed edges of a mesh. Following `next` walks round one face, which lies on the left.
typedef struct Side {
  int from; // the index of the point where it starts
  int previous, next;
  int twin; // the same edge in the neighbouring face, or NO_TWIN on the outline
} Side;

enum { NO_TWIN = -1 };

static inline int sides_of_triangulation(int count) { return 3 * (count - 2); }

// The working memory that an outline of `count` points needs, in bytes.
INTERNAL size_t obb_triangulate_bytes(int count);

// Takes a tidy, simple outline with its inside on the left. Sides 3t, 3t + 1 and 3t + 2 make triangle t, and
// side 3t is the cut that took it off the outline; the last triangle is what remained.
INTERNAL void obb_triangulate(const Point *points, int count, Side *sides, void *memory);

#endif
