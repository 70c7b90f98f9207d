#include "build/point_tree.h"

#include "math/predicates.h"
#include "math/sort.h"

enum { LEAF_POINTS = 8 };

typedef struct PointSearch {
  const PointTree *tree;
  const Point *triangle;
  AABB2 bounds; // of the triangle
  Point margin;
  PointVisitor *visit;
  void *context;
} PointSearch;

PointTree obb_point_tree_lay_out(Arena *arena, int capacity) {
  PointTree tree = {0};
  tree.points = arena_take(arena, (size_t)capacity, sizeof(Point));
  tree.spare = arena_take(arena, (size_t)capacity / 2, sizeof(Point));
  tree.boxes = arena_take(arena, 4 * (size_t)capacity / LEAF_POINTS + 2, sizeof(AABB2));
  return tree;
}

static bool precedes_in_y(const void *a, const void *b) {
  return ((const Point *)a)->y < ((const Point *)b)->y;
}

static void sort_points(const PointTree *tree, Point *points, int count, bool by_y) {
  if (by_y) {
    merge_sort(points, tree->spare, (size_t)count, sizeof *points, precedes_in_y);
  } else {
    merge_sort(points, tree->spare, (size_t)count, sizeof *points, point_sorts_before);
  }
}

// Halves the points across the longer side of their box.
static void build_point_node(PointTree *tree, int node, Point *points, int count, bool is_sorted_by_y) {
  tree->boxes[node] = aabb2_around(points, (size_t)count);
  if (count <= LEAF_POINTS) return;
  Point size = aabb2_size(tree->boxes[node]);
  bool by_y = size.y > size.x;
  if (by_y != is_sorted_by_y) sort_points(tree, points, count, by_y);
  build_point_node(tree, 2 * node, points, count / 2, by_y);
  build_point_node(tree, 2 * node + 1, points + count / 2, count - count / 2, by_y);
}

void obb_point_tree_build(PointTree *tree) {
  if (tree->count == 0) return;
  Point *points = tree->points;
  sort_points(tree, points, tree->count, false);
  int kept = 1;
  for (int i = 1; i < tree->count; i++)
    if (!point_equals(points[i], points[kept - 1])) points[kept++] = points[i];
  tree->count = kept;
  build_point_node(tree, 1, points, kept, false);
}

// A box misses the triangle if it misses its bounds, or lies wholly to the right of a side.
static bool meets_triangle(const PointSearch *search, AABB2 box) {
  Point margin = search->margin;
  box = (AABB2){{box.low.x - margin.x, box.low.y - margin.y}, {box.high.x + margin.x, box.high.y + margin.y}};
  if (!aabb2_overlap(box, search->bounds)) return false;
  for (int i = 0; i < 3; i++) {
    Point a = search->triangle[i], b = search->triangle[(i + 1) % 3];
    Point leftmost = {b.y > a.y ? box.low.x : box.high.x, b.x > a.x ? box.high.y : box.low.y};
    if (!point_equals(leftmost, b) && orient2d(a, b, leftmost) < 0) return false;
  }
  return true;
}

static bool visit_point_node(const PointSearch *search, int node, const Point *points, int count) {
  if (!meets_triangle(search, search->tree->boxes[node])) return true;
  if (count > LEAF_POINTS)
    return visit_point_node(search, 2 * node, points, count / 2) &&
           visit_point_node(search, 2 * node + 1, points + count / 2, count - count / 2);
  for (int i = 0; i < count; i++)
    if (meets_triangle(search, (AABB2){points[i], points[i]}) && !search->visit(search->context, points[i]))
      return false;
  return true;
}

bool obb_point_tree_visit(const PointTree *tree, const Point triangle[3], Point margin, PointVisitor *visit,
                          void *context) {
  PointSearch search = {tree, triangle, aabb2_around(triangle, 3), margin, visit, context};
  return tree->count == 0 || visit_point_node(&search, 1, tree->points, tree->count);
}
