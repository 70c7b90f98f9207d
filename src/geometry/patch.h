// The patch where two shapes meet.
#ifndef OBB_PATCH_H
#define OBB_PATCH_H

#include "geometry/pair.h"

enum { MAX_PATCH_POINTS = 12 }; // 8 in exact arithmetic

typedef struct Patch {
  int count;
  Vector points[MAX_PATCH_POINTS];
} Patch;

// For a pair that touches or overlaps along `normal`: one world point or more, midway between the surfaces.
INTERNAL void obb_patch(const Pair *pair, Vector normal, Patch *patch);

INTERNAL Vector obb_patch_middle(const Pair *pair, Vector normal);

#endif
