#include "build/snap.h"

#include "build/point_tree.h"
#include "math/sort.h"

#define SNAP_REACH 4 // in roundings: tidying may have moved both the point and the edge

enum { SNAP_GROWTH = 2 }; // points that may be added, for each one given

typedef struct Snapper {
  PointTree tree;
  Point margin;
  Point *end;     // of the snapped contours so far
  int room;       // how many points may still be added
  Point from, to; // the edge being snapped
} Snapper;

static Snapper lay_out_snapper(Arena *arena, const Contour *contours, int count) {
  int total = contour_points(contours, count);
  Snapper snapper = {obb_point_tree_lay_out(arena, total), .room = SNAP_GROWTH * total};
  snapper.end = arena_take(arena, (size_t)total + (size_t)snapper.room, sizeof(Point));
  return snapper;
}

uint64_t obb_snap_bytes(const Contour *contours, int count) {
  Arena arena = {NULL, 0};
  lay_out_snapper(&arena, contours, count);
  return arena.used;
}

static void index_points(PointTree *tree, const Contour *contours, int count) {
  tree->count = 0;
  for (int i = 0; i < count; tree->count += contours[i++].count)
    memcpy(tree->points + tree->count, contours[i].points, (size_t)contours[i].count * sizeof(Point));
  obb_point_tree_build(tree);
}

static bool keep_least(void *least, Point point) {
  if (point_precedes(point, *(Point *)least)) *(Point *)least = point;
  return true;
}

static void weld(const Snapper *snapper, Point *point) {
  obb_point_tree_visit(&snapper->tree, (Point[]){*point, *point, *point}, snapper->margin, keep_least, point);
}

// A point on the edge as {how far along, how far across}. It is exact, and its own inverse.
static Point edge_frame(const Snapper *snapper, Point point) {
  double x = snapper->to.x - snapper->from.x, y = snapper->to.y - snapper->from.y;
  if (fabs(x) >= fabs(y)) return x < 0 ? (Point){-point.x, -point.y} : point;
  if (y < 0) return (Point){-point.y, -point.x};
  return (Point){point.y, point.x};
}

static bool add_if_between(void *context, Point point) {
  Snapper *snapper = context;
  if (snapper->room == 0) return false;
  Point local = edge_frame(snapper, point);
  if (edge_frame(snapper, snapper->from).x < local.x && local.x < edge_frame(snapper, snapper->to).x) {
    *snapper->end++ = local;
    snapper->room--;
  }
  return true;
}

// Adds the edge's start, and the points that lie on it, in order.
static void snap_edge(Snapper *snapper, Point from, Point to) {
  snapper->from = from;
  snapper->to = to;
  *snapper->end++ = from;
  Point *added = snapper->end;
  obb_point_tree_visit(&snapper->tree, (Point[]){from, to, to}, snapper->margin, add_if_between, snapper);
  merge_sort(added, snapper->tree.spare, (size_t)(snapper->end - added), sizeof *added, point_sorts_before);
  for (; added < snapper->end; added++) *added = edge_frame(snapper, *added);
}

void obb_snap_contours(Contour *contours, int count, void *memory) {
  Snapper snapper = lay_out_snapper(&(Arena){memory, 0}, contours, count);
  Point rounding = obb_outline_rounding(contours->points, contours->count);
  snapper.margin = (Point){SNAP_REACH * rounding.x, SNAP_REACH * rounding.y};
  index_points(&snapper.tree, contours, count);
  for (int i = 0; i < count; i++)
    for (int j = 0; j < contours[i].count; j++) weld(&snapper, &contours[i].points[j]);
  index_points(&snapper.tree, contours, count);
  for (Contour *contour = contours; contour < contours + count; contour++) {
    Point *snapped = snapper.end;
    for (int i = 0; i < contour->count; i++)
      snap_edge(&snapper, contour->points[i], contour->points[(i + 1) % contour->count]);
    *contour = (Contour){snapped, (int)(snapper.end - snapped)};
  }
}
