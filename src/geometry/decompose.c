// Triangulates, then takes out every cut that the pieces can do without (Hertel and Mehlhorn's method).
#include "geometry/decompose.h"

#include "geometry/outline.h"
#include "geometry/sort.h"
#include "geometry/triangulate.h"
#include "geometry/turn.h"

enum { GONE = -1 }; // in place of `next`, for a side that was taken out or has been collected

typedef struct Mesh {
  int count;
  Point *points; // the outline, with its inside on the left
  Side *sides;
  bool lenient; // whether a corner that is straight up to rounding counts as convex
  Point *face;  // room for the points of one face
} Mesh;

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
         3 * (size_t)count * sizeof(Side) + (size_t)count * sizeof(int);
}

static bool is_convex_corner(const Mesh *mesh, int before, int corner, int after) {
  Point a = mesh->points[before], b = mesh->points[corner], c = mesh->points[after];
  return turn_of(a, b, c) >= 0 || (mesh->lenient && obb_outline_is_straight(a, b, c));
}

// Whether the cut starts in a dent of the outline and, all by itself, parts it into two convex corners.
static bool mends_dent(const Mesh *mesh, int cut) {
  int from = mesh->sides[cut].from, to = mesh->sides[mesh->sides[cut].twin].from;
  int before = (from + mesh->count - 1) % mesh->count, after = (from + 1) % mesh->count;
  return !is_convex_corner(mesh, before, from, after) && is_convex_corner(mesh, before, from, to) &&
         is_convex_corner(mesh, to, from, after);
}

// Whether the corner where the cut starts would be convex without it.
static bool start_can_spare(const Mesh *mesh, int cut) {
  const Side *sides = mesh->sides;
  int onward = sides[sides[cut].twin].next;
  return is_convex_corner(mesh, sides[sides[cut].previous].from, sides[cut].from,
                          sides[sides[onward].next].from);
}

static void bypass_start(Side *sides, int cut) {
  int inward = sides[cut].previous, onward = sides[sides[cut].twin].next;
  sides[inward].next = onward;
  sides[onward].previous = inward;
}

// Takes out cuts that mend `dents` dents, the long ones first.
static void merge_faces(Mesh *mesh, int dents) {
  Side *sides = mesh->sides;
  for (int cut = sides_of_triangulation(mesh->count) - 6; cut >= 0; cut -= 3) {
    int twin = sides[cut].twin;
    if (mends_dent(mesh, cut) + mends_dent(mesh, twin) != dents) continue;
    if (!start_can_spare(mesh, cut) || !start_can_spare(mesh, twin)) continue;
    bypass_start(sides, cut);
    bypass_start(sides, twin);
    sides[cut].next = sides[twin].next = GONE;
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
static bool collect_faces(Mesh *mesh, Output *output) {
  for (int first = 0; first < sides_of_triangulation(mesh->count); first++) {
    int size = 0;
    for (Side *side = &mesh->sides[first]; side->next != GONE;) {
      Side *next = &mesh->sides[side->next];
      mesh->face[size++] = mesh->points[side->from];
      side->next = GONE;
      side = next;
    }
    Outline kind = obb_outline_tidy(mesh->face, &size);
    if (kind == OUTLINE_CONVEX)
      add_face(output, mesh->face, size);
    else if (kind != OUTLINE_NO_AREA)
      return false;
  }
  return true;
}

// The first point in sorted order is on the hull, so it turns as the whole outline does.
static int winding_of(const Point *points, int count) {
  int first = 0;
  for (int i = 1; i < count; i++) first = precedes(points[i], points[first]) ? i : first;
  return turn_of(points[(first + count - 1) % count], points[first], points[(first + 1) % count]);
}

// A mirror image has the other winding, and mirroring it again loses nothing.
static void mirror(Point *points, size_t count) {
  for (size_t i = 0; i < count; i++) points[i].y = 0 - points[i].y;
}

Pieces obb_decompose(const Point *points, int count, void *memory) {
  Point *pieces = memory, *outline = pieces + piece_points(count), *face = outline + count;
  char *scratch = (char *)(face + count);
  Side *sides = (Side *)(scratch + obb_triangulate_bytes(count));
  int *sizes = (int *)(sides + sides_of_triangulation(count));

  bool mirrored = winding_of(points, count) < 0;
  memcpy(outline, points, (size_t)count * sizeof *points);
  if (mirrored) mirror(outline, (size_t)count);

  // Leniency keeps a turned comb to as few pieces as an upright one. Without it every face is convex.
  Output output;
  for (Mesh mesh = {count, outline, sides, true, face};; mesh.lenient = false) {
    output = (Output){0, sizes, pieces};
    obb_triangulate(outline, count, sides, scratch);
    for (int dents = 0; dents <= 2; dents++) merge_faces(&mesh, dents);
    if (collect_faces(&mesh, &output) || !mesh.lenient) break;
  }
  if (mirrored) mirror(pieces, (size_t)(output.end - pieces));
  return (Pieces){output.count, sizes, pieces};
}
