#include "build/region.h"

#include "build/plane_sweep.h"
#include "math/predicates.h"

typedef struct Tracer {
  SegmentSum sum;
  PlaneSweep sweep;
  int *across; // for the edge from each wedge: the wedge whose edge is the other side of its bridge
  int *places; // of each wedge's edge in its loop, or NO_INDEX before that loop is walked
  int *sizes, *twins;
  Point *points;
} Tracer;

static Tracer lay_out_tracer(Arena *arena, const Contour *contours, int count) {
  int total = contour_points(contours, count);
  size_t wedges = (size_t)most_wedges(total);
  Tracer tracer;
  tracer.sum = obb_segments_lay_out(arena, total);
  tracer.sweep = obb_plane_sweep_lay_out(arena, total);
  tracer.across = arena_take(arena, wedges, sizeof(int));
  tracer.places = arena_take(arena, wedges, sizeof(int));
  tracer.sizes = arena_take(arena, wedges / 3, sizeof(int));
  tracer.twins = arena_take(arena, wedges, sizeof(int));
  tracer.points = arena_take(arena, wedges, sizeof(Point));
  return tracer;
}

uint64_t obb_region_bytes(const Contour *contours, int count) {
  Arena arena = {NULL, 0};
  lay_out_tracer(&arena, contours, count);
  return arena.used;
}

// Sweeps the first `count` contours and one more, for an inside of that winding.
static SweepResult sweep_contours(Tracer *tracer, const Contour *contours, int count, int extra,
                                  int winding) {
  for (int i = 0; i < count; i++) obb_segments_add(&tracer->sum, &contours[i]);
  obb_segments_add(&tracer->sum, &contours[extra]);
  tracer->sweep.winding = winding;
  return obb_plane_sweep(&tracer->sweep, tracer->sum.segments, obb_segments_finish(&tracer->sum));
}

// Sweeps a contour alone, and gives it the sign by which it winds 1 as an outline, or -1 as a hole.
static RegionFault orient_contour(Tracer *tracer, Contour *contours, int index) {
  contours[index].sign = 1;
  SweepResult result = sweep_contours(tracer, contours, 0, index, 0);
  contours[index].sign = index == 0 ? tracer->sweep.winding : -tracer->sweep.winding;
  RegionFault fault = {REGION_SOUND, tracer->sweep.fault, index};
  if (result != SWEEP_SOUND) fault.kind = result == SWEEP_CROSSING ? REGION_CROSSING : REGION_TWIST;
  if (tracer->sweep.winding == 0) fault.kind = REGION_NO_AREA;
  return fault;
}

static bool faces_point(const Wedge *wedges, int wedge, Point point) {
  Point before = wedges[wedges[wedge].previous].at, at = wedges[wedge].at,
        after = wedges[wedges[wedge].next].at;
  bool is_past_before = orient2d(before, at, point) > 0, is_past_after = orient2d(at, after, point) > 0;
  return orient2d(before, at, after) > 0 ? is_past_before && is_past_after : is_past_before || is_past_after;
}

// Joins a hole's loop to the wedge that it sees. Each end is split in two, and a new wedge takes over the
// edge that arrives there. An earlier bridge may have split the far end already.
static void add_bridge(Tracer *tracer, int hole) {
  Wedge *wedges = tracer->sweep.wedges;
  int seen = wedges[hole].sees;
  while (!faces_point(wedges, seen, wedges[hole].at)) seen = tracer->across[wedges[seen].previous];
  int ends[2] = {hole, seen}, first = tracer->sweep.wedge_count;
  for (int i = 0; i < 2; i++) {
    wedges[first + i] = (Wedge){wedges[ends[i]].at, wedges[ends[i]].previous, ends[1 - i], NO_INDEX};
    tracer->across[first + i] = first + 1 - i;
  }
  for (int i = first; i < first + 2; i++)
    wedges[wedges[i].previous].next = wedges[wedges[i].next].previous = i;
  tracer->sweep.wedge_count += 2;
}

// A loop goes round a hole if its leftmost wedge has the inside on its left. Going from left to right, such
// a wedge sees a loop that is joined to the face's outer one by then.
static void bridge_holes(Tracer *tracer) {
  const Wedge *wedges = tracer->sweep.wedges;
  int count = tracer->sweep.wedge_count;
  for (int i = 0; i < count; i++) tracer->across[i] = tracer->places[i] = NO_INDEX;
  for (int first = 0; first < count; first++) {
    if (tracer->places[first] != NO_INDEX) continue;
    for (int i = first; tracer->places[i] == NO_INDEX; i = wedges[i].next) tracer->places[i] = 0;
    if (wedges[first].sees != NO_INDEX) add_bridge(tracer, first);
  }
}

// Adds the loop that starts at a wedge. Against the wedges' order, each point starts the edge that arrives.
static void add_loop(Tracer *tracer, Region *region, int first) {
  const Wedge *wedges = tracer->sweep.wedges;
  int *twins = tracer->twins + region->point_count, size = 0, wedge = first;
  do {
    int onward = region->winding > 0 ? wedges[wedge].next : wedges[wedge].previous;
    int edge = region->winding > 0 ? wedge : onward;
    tracer->points[region->point_count++] = wedges[wedge].at;
    tracer->places[edge] = size;
    twins[size++] = tracer->across[edge];
    wedge = onward;
  } while (wedge != first);
  for (int i = 0; i < size; i++)
    if (twins[i] != NO_INDEX) twins[i] = tracer->places[twins[i]];
  tracer->sizes[region->loop_count++] = size;
}

// The loop through the outline's first point comes first and starts there, so a simple outline is unchanged.
static void add_loops(Tracer *tracer, Region *region, Point start) {
  int count = tracer->sweep.wedge_count;
  for (int i = 0; i < count; i++) tracer->places[i] = NO_INDEX;
  for (int i = 0; i < count && region->loop_count == 0; i++)
    if (point_equals(tracer->sweep.wedges[i].at, start)) add_loop(tracer, region, i);
  for (int i = 0; i < count; i++)
    if (tracer->places[i] == NO_INDEX) add_loop(tracer, region, i);
}

RegionFault obb_region_trace(Region *region, Contour *contours, int count, void *memory) {
  ASSERT(count >= 1 && memory);
  Tracer tracer = lay_out_tracer(&(Arena){memory, 0}, contours, count);
  for (int i = 0; i < count; i++) {
    RegionFault fault = orient_contour(&tracer, contours, i);
    if (fault.kind != REGION_SOUND) return fault;
  }
  if (count > 1 && sweep_contours(&tracer, contours, count - 1, count - 1, 1) != SWEEP_SOUND)
    return (RegionFault){REGION_OVERLAP, tracer.sweep.fault};
  bool is_simple = count == 1 && !tracer.sweep.has_pinch && tracer.sweep.wedge_count == contours->count;
  *region = (Region){0, 0, tracer.sizes, tracer.points, tracer.twins, contours->sign, is_simple};
  bridge_holes(&tracer);
  add_loops(&tracer, region, contours->points[0]);
  return (RegionFault){REGION_SOUND};
}

// Bisects for the first contour that is unsound together with those before it, and with `extra` unless that
// is NO_INDEX. The contour `last` is known to be.
static int first_unsound(Tracer *tracer, const Contour *contours, int last, int extra) {
  int first = 0;
  while (first < last) {
    int middle = (first + last) / 2;
    SweepResult result = extra == NO_INDEX ? sweep_contours(tracer, contours, middle, middle, 1)
                                           : sweep_contours(tracer, contours, middle + 1, extra, 1);
    if (result == SWEEP_SOUND) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return last;
}

RegionFault obb_region_blame(RegionFault fault, const Contour *contours, int count, void *memory) {
  if (fault.kind != REGION_OVERLAP) return fault;
  Tracer tracer = lay_out_tracer(&(Arena){memory, 0}, contours, count);
  fault.contour = first_unsound(&tracer, contours, count - 1, NO_INDEX);
  fault.other = first_unsound(&tracer, contours, fault.contour - 1, fault.contour);
  sweep_contours(&tracer, contours, fault.other + 1, fault.contour, 1);
  fault.at = tracer.sweep.fault;
  return fault;
}
