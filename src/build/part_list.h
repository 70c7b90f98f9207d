// Builds the geometry of a mesh or a compound. static_tree.h gives the steps.
#ifndef OBB_BUILD_PART_LIST_H
#define OBB_BUILD_PART_LIST_H

#include "shape/shape.h"

// These take a list that has its count and its parts, and obb_static_plan_bytes of memory. They set the
// list's bounds, and add its parts to a new plan.
INTERNAL StaticPlan obb_plan_mesh(PartList *list, void *memory);
INTERNAL StaticPlan obb_plan_compound(PartList *list, void *memory);

// Exactly those of a convex shape or a compound, in world space.
INTERNAL Bounds obb_exact_bounds(const Shape *shape);

#endif
