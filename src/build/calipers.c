// Rotating calipers. The least rectangle has a side along an edge of the convex hull. As that edge moves
// round the hull, so do the points that touch the other three sides.
#include "build/calipers.h"

#include "math/aabb2.h"
#include "math/predicates.h"
#include "math/sort.h"

// Drops the points that have another on each of their four diagonal sides, and so are inside the hull.
static size_t drop_inner_points(Point *points, size_t count) {
  Point low_left = points[0], low_right = points[0], high_left = points[0], high_right = points[0];
  for (size_t i = 1; i < count; i++) {
    Point p = points[i];
    if (p.x + p.y < low_left.x + low_left.y) low_left = p;
    if (p.x + p.y > high_right.x + high_right.y) high_right = p;
    if (p.x - p.y < high_left.x - high_left.y) high_left = p;
    if (p.x - p.y > low_right.x - low_right.y) low_right = p;
  }
  Point low = {larger(low_left.x, high_left.x), larger(low_left.y, low_right.y)};
  Point high = {smaller(low_right.x, high_right.x), smaller(high_left.y, high_right.y)};
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    Point p = points[i];
    if (p.x <= low.x || p.x >= high.x || p.y <= low.y || p.y >= high.y) points[kept++] = p;
  }
  return kept;
}

// Appends a point to a chain that only turns left, keeping at least `fixed` points. Returns the new length.
static size_t extend_chain(Point *chain, size_t count, size_t fixed, Point point) {
  while (count > fixed && orient2d(chain[count - 2], chain[count - 1], point) <= 0) count--;
  chain[count] = point;
  return count + 1;
}

// Andrew's monotone chain. Writes the hull of sorted points with its first corner again at the end, and
// returns the number of edges.
static size_t convex_hull(const Point *points, size_t count, Point *hull) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++) size = extend_chain(hull, size, 1, points[i]);
  size_t lower = size;
  for (size_t i = count - 1; i > 0; i--) size = extend_chain(hull, size, lower, points[i - 1]);
  return size - 1;
}

static Point quarter_turn(Point p) { return (Point){-p.y, p.x}; }

// Advances from `corner` while the hull's edges lead to the right of the line from a to b.
static size_t advance_caliper(const Point *hull, size_t edges, size_t corner, Point a, Point b) {
  for (size_t step = 0; step < edges && cross_sign(a, b, hull[corner], hull[corner + 1]) < 0; step++)
    corner = corner + 1 < edges ? corner + 1 : 0;
  return corner;
}

static double span(Point from, Point to, Point direction) {
  return (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
}

static Point rotate_calipers(const Point *hull, size_t edges) {
  Point best = {1, 0}, size = aabb2_size(aabb2_around(hull, edges + 1));
  double least = size.x * size.y;
  size_t front = 0, top = 0, back = 0;
  for (size_t edge = 0; edge < edges && least > 0; edge++) {
    Point a = hull[edge], b = hull[edge + 1];
    front = advance_caliper(hull, edges, front, quarter_turn(a), quarter_turn(b));
    top = advance_caliper(hull, edges, edge == 0 ? front : top, b, a);
    back = advance_caliper(hull, edges, edge == 0 ? top : back, quarter_turn(b), quarter_turn(a));
    Vector unit = normalize((Vector){b.x - a.x, b.y - a.y, 0});
    Point along = {unit.x, unit.y};
    double area = span(hull[back], hull[front], along) * span(a, hull[top], quarter_turn(along));
    if (area >= least * CLEARLY_SMALLER) continue;
    least = area;
    best = along;
  }
  return best;
}

Point obb_tightest_direction(Point *points, Point *spare, size_t count) {
  ASSERT(count > 0);
  for (size_t i = 0; i < count; i++) points[i] = (Point){flush_tiny(points[i].x), flush_tiny(points[i].y)};
  count = drop_inner_points(points, count);
  merge_sort(points, spare, count, sizeof *points, point_sorts_before);
  return rotate_calipers(spare, convex_hull(points, count, spare));
}
