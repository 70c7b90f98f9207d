// The geometry of a compound or a mesh: its parts, and a tree over them. It is in local space and never
// changes, so clones share it.
#ifndef OBB_SHAPE_PART_LIST_H
#define OBB_SHAPE_PART_LIST_H

#include "bvh/static_tree.h"

typedef struct Triangle {
  Vector corners[3];
} Triangle;

typedef struct PartList {
  int count;
  Bounds bounds;   // exactly those of the parts; zero if there are none
  StaticTree tree; // a leaf is an index. Triangles without area are left out, here and from the bounds
  union {
    const Triangle *triangles;
    const struct Shape *const *shapes; // convex
  };
  uint64_t digest; // of the parts, kept by the first checksum that needs it; or 0
} PartList;

#endif
