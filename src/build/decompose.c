// Triangulates, then removes every diagonal that the pieces can do without (Hertel and Mehlhorn's method).
#include "build/decompose.h"

#include "build/arena.h"
#include "build/triangulate.h"
#include "math/predicates.h"

enum { GONE = -1 }; // in place of `next`, for a half-edge that was removed or has been collected

typedef struct Subdivision {
  int count;
  Point *points;    // one loop, with its inside on the left
  const int *twins; // its bridges, as in Region
  HalfEdge *edges;
  int *sides;      // for each edge of the loop, its half-edge
  void *scratch;   // for the triangulation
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
static void lay_out(Arena *arena, const Region *region, Subdivision *subdivision, Output *output) {
  size_t count = (size_t)region->point_count;
  output->end = arena_take(arena, 3 * count, sizeof(Point));
  output->sizes = arena_take(arena, count, sizeof(int));
  subdivision->points = arena_take(arena, count, sizeof(Point));
  subdivision->edges = arena_take(arena, 3 * count, sizeof(HalfEdge));
  subdivision->sides = arena_take(arena, count, sizeof(int));
  subdivision->scratch = arena_take(arena, obb_triangulate_bytes(region->point_count), 1);
  subdivision->face = arena_take(arena, count, sizeof(Point));
}

uint64_t obb_decompose_bytes(const Region *region) {
  Arena arena = {NULL, 0};
  lay_out(&arena, region, &(Subdivision){0}, &(Output){0});
  return arena.used;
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

static void remove_if_inessential(Subdivision *subdivision, int diagonal) {
  HalfEdge *edges = subdivision->edges;
  int twin = edges[diagonal].twin;
  if (!is_inessential_at_start(subdivision, diagonal) || !is_inessential_at_start(subdivision, twin)) return;
  bypass_start(edges, diagonal);
  bypass_start(edges, twin);
  edges[diagonal].next = edges[twin].next = GONE;
}

// A bridge is a diagonal too, and goes first since it was chosen with no regard for the pieces.
static void merge_across_bridges(Subdivision *subdivision) {
  HalfEdge *edges = subdivision->edges;
  int *sides = subdivision->sides;
  for (int i = 0; i < half_edge_count(subdivision->count); i++)
    if (edges[i].twin == NO_TWIN) sides[edges[i].from] = i;
  for (int i = 0; i < subdivision->count; i++) {
    int twin = subdivision->twins[i];
    if (twin < i) continue;
    edges[sides[i]].twin = sides[twin];
    edges[sides[twin]].twin = sides[i];
    remove_if_inessential(subdivision, sides[i]);
  }
}

// Removes the inessential diagonals that resolve exactly that many reflex vertices, the long ones first.
static void merge_faces(Subdivision *subdivision, int reflex_count) {
  for (int diagonal = half_edge_count(subdivision->count) - 6; diagonal >= 0; diagonal -= 3) {
    int twin = subdivision->edges[diagonal].twin;
    if (subdivision->edges[diagonal].next != GONE &&
        resolves_reflex_vertex(subdivision, diagonal) + resolves_reflex_vertex(subdivision, twin) ==
            reflex_count)
      remove_if_inessential(subdivision, diagonal);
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

// A mirror image has the other winding, and mirroring it again loses nothing.
static void mirror(Point *points, size_t count) {
  for (size_t i = 0; i < count; i++) points[i].y = 0 - points[i].y;
}

// Leniency keeps a rotated comb to as few pieces as an axis-aligned one. Without it every face is convex.
static void decompose_loop(Subdivision *subdivision, Output *output) {
  const Output before = *output;
  for (subdivision->is_lenient = true;; subdivision->is_lenient = false) {
    obb_triangulate(subdivision->points, subdivision->count, subdivision->edges, subdivision->scratch);
    merge_across_bridges(subdivision);
    for (int reflex_count = 0; reflex_count <= 2; reflex_count++) merge_faces(subdivision, reflex_count);
    if (collect_faces(subdivision, output) || !subdivision->is_lenient) return;
    *output = before;
  }
}

Pieces obb_decompose(const Region *region, void *memory) {
  Subdivision subdivision = {0};
  Output output = {0};
  lay_out(&(Arena){memory, 0}, region, &subdivision, &output);
  Point *pieces = output.end;
  bool mirrored = region->winding < 0;
  for (int loop = 0, first = 0; loop < region->loop_count; first += region->sizes[loop++]) {
    subdivision.count = region->sizes[loop];
    subdivision.twins = region->twins + first;
    memcpy(subdivision.points, region->points + first, (size_t)subdivision.count * sizeof(Point));
    if (mirrored) mirror(subdivision.points, (size_t)subdivision.count);
    decompose_loop(&subdivision, &output);
  }
  if (mirrored) mirror(pieces, (size_t)(output.end - pieces));
  return (Pieces){output.count, output.sizes, pieces};
}
