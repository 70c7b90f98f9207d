// Triangulates, then removes every diagonal that the pieces can do without (Hertel and Mehlhorn's method).
#include "build/decompose.h"

#include "build/outline.h"
#include "build/triangulate.h"
#include "math/predicates.h"

enum { GONE = -1 }; // in place of `next`, for a half-edge that was removed or has been collected

typedef struct Subdivision {
  int count;
  Point *points; // the outline, with its inside on the left
  HalfEdge *edges;
  bool is_lenient; // whether a corner that is straight up to rounding counts as convex
  Point *face;     // room for the points of one face
} Subdivision;

// The pieces so far.
typedef struct Output {
  int count;
  int *sizes;
  Point *end;
} Output;

// The pieces have no more points than the triangles had.
static size_t piece_points(int count) { return 3 * (size_t)count; }

size_t obb_decompose_bytes(int count) {
  return (piece_points(count) + 2 * (size_t)count) * sizeof(Point) + obb_triangulate_bytes(count) +
         3 * (size_t)count * sizeof(HalfEdge) + (size_t)count * sizeof(int);
}

static bool is_convex_corner(const Subdivision *subdivision, int before, int corner, int after) {
  Point a = subdivision->points[before], b = subdivision->points[corner], c = subdivision->points[after];
  return orient2d(a, b, c) >= 0 || (subdivision->is_lenient && obb_outline_is_straight(a, b, c));
}

// Whether the diagonal starts at a reflex vertex of the outline and alone splits it into two convex corners.
static bool resolves_reflex_vertex(const Subdivision *subdivision, int diagonal) {
  int from = subdivision->edges[diagonal].from,
      to = subdivision->edges[subdivision->edges[diagonal].twin].from;
  int before = (from + subdivision->count - 1) % subdivision->count, after = (from + 1) % subdivision->count;
  return !is_convex_corner(subdivision, before, from, after) &&
         is_convex_corner(subdivision, before, from, to) && is_convex_corner(subdivision, to, from, after);
}

// Whether the corner where the diagonal starts would be convex without it.
static bool is_inessential_at_start(const Subdivision *subdivision, int diagonal) {
  const HalfEdge *edges = subdivision->edges;
  int onward = edges[edges[diagonal].twin].next;
  return is_convex_corner(subdivision, edges[edges[diagonal].previous].from, edges[diagonal].from,
                          edges[edges[onward].next].from);
}

static void bypass_start(HalfEdge *edges, int diagonal) {
  int inward = edges[diagonal].previous, onward = edges[edges[diagonal].twin].next;
  edges[inward].next = onward;
  edges[onward].previous = inward;
}

// Removes the inessential diagonals that resolve exactly that many reflex vertices, the long ones first.
static void merge_faces(Subdivision *subdivision, int reflex_count) {
  HalfEdge *edges = subdivision->edges;
  for (int diagonal = half_edge_count(subdivision->count) - 6; diagonal >= 0; diagonal -= 3) {
    int twin = edges[diagonal].twin;
    if (resolves_reflex_vertex(subdivision, diagonal) + resolves_reflex_vertex(subdivision, twin) !=
        reflex_count)
      continue;
    if (!is_inessential_at_start(subdivision, diagonal) || !is_inessential_at_start(subdivision, twin))
      continue;
    bypass_start(edges, diagonal);
    bypass_start(edges, twin);
    edges[diagonal].next = edges[twin].next = GONE;
  }
}

// Adds a convex face as a fan of pieces that are each within the limit on points.
static void add_face(Output *output, const Point *face, int count) {
  for (int first = 1; first < count - 1; first += MAX_POLYGON_POINTS - 2) {
    int size = count - first < MAX_POLYGON_POINTS ? count - first + 1 : MAX_POLYGON_POINTS;
    output->end[0] = face[0];
    memcpy(output->end + 1, face + first, (size_t)(size - 1) * sizeof *face);
    if (obb_outline_tidy(output->end, &size) != OUTLINE_CONVEX) continue;
    output->sizes[output->count++] = size;
    output->end += size;
  }
}

// Slivers no wider than rounding are left out. Fails if leniency has let a face become concave.
static bool collect_faces(Subdivision *subdivision, Output *output) {
  for (int first = 0; first < half_edge_count(subdivision->count); first++) {
    int size = 0;
    for (HalfEdge *edge = &subdivision->edges[first]; edge->next != GONE;) {
      HalfEdge *next = &subdivision->edges[edge->next];
      subdivision->face[size++] = subdivision->points[edge->from];
      edge->next = GONE;
      edge = next;
    }
    Outline kind = obb_outline_tidy(subdivision->face, &size);
    if (kind == OUTLINE_CONVEX)
      add_face(output, subdivision->face, size);
    else if (kind != OUTLINE_NO_AREA)
      return false;
  }
  return true;
}

// The first point in sorted order is on the hull, so it winds as the whole outline does.
static int winding_of(const Point *points, int count) {
  int first = 0;
  for (int i = 1; i < count; i++) first = point_precedes(points[i], points[first]) ? i : first;
  return orient2d(points[(first + count - 1) % count], points[first], points[(first + 1) % count]);
}

// A mirror image has the other winding, and mirroring it again loses nothing.
static void mirror(Point *points, size_t count) {
  for (size_t i = 0; i < count; i++) points[i].y = 0 - points[i].y;
}

Pieces obb_decompose(const Point *points, int count, void *memory) {
  ASSERT(count >= 3 && count <= MAX_OUTLINE_POINTS);
  Point *pieces = memory, *outline = pieces + piece_points(count), *face = outline + count;
  char *scratch = (char *)(face + count);
  HalfEdge *edges = (HalfEdge *)(scratch + obb_triangulate_bytes(count));
  int *sizes = (int *)(edges + half_edge_count(count));

  bool mirrored = winding_of(points, count) < 0;
  memcpy(outline, points, (size_t)count * sizeof *points);
  if (mirrored) mirror(outline, (size_t)count);

  // Leniency keeps a rotated comb to as few pieces as an axis-aligned one. Without it every face is convex.
  Output output;
  for (Subdivision subdivision = {count, outline, edges, true, face};; subdivision.is_lenient = false) {
    output = (Output){0, sizes, pieces};
    obb_triangulate(outline, count, edges, scratch);
    for (int reflex_count = 0; reflex_count <= 2; reflex_count++) merge_faces(&subdivision, reflex_count);
    if (collect_faces(&subdivision, &output) || !subdivision.is_lenient) break;
  }
  if (mirrored) mirror(pieces, (size_t)(output.end - pieces));
  return (Pieces){output.count, sizes, pieces};
}
