// A k-d tree of 2D points, which finds those in a triangle, on a segment or at a point.
#ifndef OBB_BUILD_POINT_TREE_H
#define OBB_BUILD_POINT_TREE_H

#include "build/arena.h"
#include "math/aabb2.h"

typedef struct PointTree {
  Point *points, *spare;
  int count;
  AABB2 *boxes; // node 1 has all the points; nodes 2i and 2i + 1 have the halves of node i
} PointTree;

// Returns whether to go on.
typedef bool PointVisitor(void *context, Point point);

// An empty tree with room for that many points. The caller adds them, and then builds it.
INTERNAL PointTree obb_point_tree_lay_out(Arena *arena, int capacity);

// Reorders the points, and drops repeats.
INTERNAL void obb_point_tree_build(PointTree *tree);

// Visits each point that a move of up to `margin` along each axis brings into the closed triangle. That winds
// anticlockwise or has no area. With no margin the test is exact. Returns false if the visitor stopped it.
INTERNAL bool obb_point_tree_visit(const PointTree *tree, const Point triangle[3], Point margin,
                                   PointVisitor *visit, void *context);

#endif
