// Sorting that allocates nothing and takes n log n steps whatever the order of arrival.
#ifndef OBB_SORT_H
#define OBB_SORT_H

#include "geometry/vector.h"

static inline bool precedes(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

// Sorts by x, then by y. `spare` has room for half as many points.
INTERNAL void obb_sort(Point *points, Point *spare, size_t count);

#endif
