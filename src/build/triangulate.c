// Ear clipping. An ear is a convex corner whose triangle holds no other corner, and a loop round a face
// without holes always has one. Cutting it off changes that for its two neighbours only.
#include "build/triangulate.h"

#include "build/point_tree.h"
#include "math/predicates.h"

#define LAST_RESORT 0x1p900 // see cost_of

typedef struct Corner {
  double cost; // of cutting it off; infinite when it is known to be no ear
  int previous, next;
  int twin;       // the half-edge, of a triangle already cut off, that lies along the edge to `next`
  bool is_reflex; // in the original outline
} Corner;

// What is left of the outline.
typedef struct Ring {
  const Point *points;
  int count;
  Corner *corners;
  int *cheapest;      // a tournament: entry count + i is corner i, and entry i the cheaper of 2i and 2i + 1
  PointTree blockers; // the corners not convex at first: a triangle that holds any corner holds one
} Ring;

static Ring lay_out(Arena *arena, const Point *points, int count) {
  Ring ring = {points, count};
  ring.corners = arena_take(arena, (size_t)count, sizeof(Corner));
  ring.cheapest = arena_take(arena, 2 * (size_t)count, sizeof(int));
  ring.blockers = obb_point_tree_lay_out(arena, count);
  return ring;
}

uint64_t obb_triangulate_bytes(int count) {
  Arena arena = {NULL, 0};
  lay_out(&arena, NULL, count);
  return arena.used;
}

static int orientation_at(const Ring *ring, int index) {
  const Corner *corner = &ring->corners[index];
  return orient2d(ring->points[corner->previous], ring->points[index], ring->points[corner->next]);
}

// Short diagonals come first. Only one that ends at a reflex vertex can help to make convex pieces, so all
// others wait.
static double cost_of(const Ring *ring, int index) {
  if (orientation_at(ring, index) <= 0) return INFINITY;
  int from = ring->corners[index].previous, to = ring->corners[index].next;
  double x = ring->points[to].x - ring->points[from].x, y = ring->points[to].y - ring->points[from].y;
  return (x * x + y * y) * (ring->corners[from].is_reflex || ring->corners[to].is_reflex ? 1 : LAST_RESORT);
}

static void set_cost(Ring *ring, int index, double cost) {
  ring->corners[index].cost = cost;
  for (size_t entry = (size_t)(ring->count + index) / 2; entry > 0; entry /= 2) {
    int left = ring->cheapest[2 * entry], right = ring->cheapest[2 * entry + 1];
    ring->cheapest[entry] = ring->corners[right].cost < ring->corners[left].cost ? right : left;
  }
}

static void link_corners(Ring *ring) {
  int count = ring->count;
  for (int i = 0; i < count; i++) {
    ring->corners[i] = (Corner){INFINITY, (i + count - 1) % count, (i + 1) % count, NO_TWIN, false};
    int orientation = orientation_at(ring, i);
    ring->corners[i].is_reflex = orientation < 0;
    if (orientation <= 0) ring->blockers.points[ring->blockers.count++] = ring->points[i];
    ring->cheapest[i] = ring->cheapest[count + i] = i;
  }
  obb_point_tree_build(&ring->blockers);
  for (size_t entry = (size_t)count - 1; entry > 0; entry--)
    ring->cheapest[entry] = ring->cheapest[2 * entry];
  for (int i = 0; i < count; i++) set_cost(ring, i, cost_of(ring, i));
}

// Where the loop passes a corner of the triangle again, it does so outside the triangle.
static bool is_corner_of(void *triangle, Point point) {
  const Point *corners = triangle;
  return point_equals(point, corners[0]) || point_equals(point, corners[1]) ||
         point_equals(point, corners[2]);
}

static bool is_ear(const Ring *ring, int tip) {
  const Corner *corner = &ring->corners[tip];
  Point triangle[3] = {ring->points[corner->previous], ring->points[tip], ring->points[corner->next]};
  return obb_point_tree_visit(&ring->blockers, triangle, (Point){0, 0}, is_corner_of, triangle);
}

static int next_ear(Ring *ring) {
  int tip = ring->cheapest[1];
  for (; ring->corners[tip].cost < INFINITY && !is_ear(ring, tip); tip = ring->cheapest[1])
    set_cost(ring, tip, INFINITY);
  ASSERT(ring->corners[tip].cost < INFINITY);
  return tip;
}

static void set_twins(HalfEdge *edges, int edge, int twin) {
  edges[edge].twin = twin;
  if (twin != NO_TWIN) edges[twin].twin = edge;
}

// Writes the ear's triangle at `first`, and returns the corner after the tip.
static int cut_ear(Ring *ring, int tip, HalfEdge *edges, int first) {
  Corner *corners = ring->corners;
  int from = corners[tip].previous, to = corners[tip].next, starts[3] = {to, from, tip};
  for (int i = 0; i < 3; i++)
    edges[first + i] = (HalfEdge){starts[i], first + (i + 2) % 3, first + (i + 1) % 3, NO_TWIN};
  set_twins(edges, first + 1, corners[from].twin);
  set_twins(edges, first + 2, corners[tip].twin);
  corners[from].twin = first;
  corners[from].next = to;
  corners[to].previous = from;
  set_cost(ring, tip, INFINITY);
  set_cost(ring, from, cost_of(ring, from));
  set_cost(ring, to, cost_of(ring, to));
  return to;
}

void obb_triangulate(const Point *points, int count, HalfEdge *edges, void *memory) {
  ASSERT(count >= 3 && memory);
  Ring ring = lay_out(&(Arena){memory, 0}, points, count);
  link_corners(&ring);
  int last = half_edge_count(count) - 3;
  for (int first = 0; first < last; first += 3) cut_ear(&ring, next_ear(&ring), edges, first);
  int corner = cut_ear(&ring, next_ear(&ring), edges, last);
  set_twins(edges, last, ring.corners[corner].twin);
}
