// A line sweeps from left to right, leaning so slightly that it meets points in the order of point_precedes.
// Segments are tested for a crossing when they become neighbours on it (Shamos and Hoey). In a sound region
// they bound the inside and the outside in turn, so the inside lies above those at even places of the status.
// The helpers are those of the usual cut into monotone pieces (Lee and Preparata).
#include "build/plane_sweep.h"

#include "math/predicates.h"
#include "math/sort.h"

// An end of a segment.
typedef struct SweepEvent {
  const Point *at;
  Segment *starts; // NULL for its right end
} SweepEvent;

PlaneSweep obb_plane_sweep_lay_out(Arena *arena, int point_count) {
  size_t segments = (size_t)most_segments(point_count);
  PlaneSweep sweep = {0};
  sweep.wedges = arena_take(arena, (size_t)most_wedges(point_count), sizeof(Wedge));
  sweep.events = arena_take(arena, 2 * segments, sizeof(SweepEvent));
  sweep.spare = arena_take(arena, segments, sizeof(SweepEvent));
  sweep.status = arena_take(arena, segments, sizeof(Segment *));
  return sweep;
}

// At one point, the segments that start come first, from the bottom up.
static bool event_precedes(const void *first, const void *second) {
  const SweepEvent *a = first, *b = second;
  if (!point_equals(*a->at, *b->at)) return point_precedes(*a->at, *b->at);
  return a->starts && (!b->starts || orient2d(*a->at, a->starts->to, b->starts->to) > 0);
}

// 1 if the point is above the segment's line, -1 if below, and 0 if on it.
static int side_of_segment(const Segment *segment, Point point) {
  return point_equals(point, segment->to) ? 0 : orient2d(segment->from, segment->to, point);
}

static int count_below(const PlaneSweep *sweep, Point point) {
  int low = 0, high = sweep->active;
  while (low < high) {
    int middle = (low + high) / 2;
    if (side_of_segment(sweep->status[middle], point) > 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Whether the segment at that place crosses the one below it. If so, that is the fault.
static bool crosses_below(PlaneSweep *sweep, int place) {
  if (place == 0 || place >= sweep->active) return false;
  const Segment *a = sweep->status[place - 1], *b = sweep->status[place];
  if (side_of_segment(a, b->from) * side_of_segment(a, b->to) >= 0 ||
      side_of_segment(b, a->from) * side_of_segment(b, a->to) >= 0)
    return false;
  double before = fabs(doubled_area(b->from, b->to, a->from)),
         after = fabs(doubled_area(b->from, b->to, a->to));
  double share = before > 0 ? before / (before + after) : 0;
  sweep->fault =
      (Point){a->from.x + share * (a->to.x - a->from.x), a->from.y + share * (a->to.y - a->from.y)};
  return true;
}

static bool is_floor(int place) { return place % 2 == 0; }

static int add_wedge(PlaneSweep *sweep, Point at) {
  if (sweep->wedge_count > 0 && point_equals(at, sweep->wedges[sweep->wedge_count - 1].at))
    sweep->has_pinch = true;
  sweep->wedges[sweep->wedge_count] = (Wedge){at, NO_INDEX, NO_INDEX, NO_INDEX};
  return sweep->wedge_count++;
}

// A point where segments meet. They stand in the status from `first` on.
typedef struct Junction {
  Point at;
  int first, arriving, leaving;
  int below, above; // the wedges under and over them all, where those are inside
} Junction;

// Links each arriving segment to its wedge at the junction.
static void close_segments(PlaneSweep *sweep, Junction *junction) {
  int wedge = NO_INDEX, end = junction->first + junction->arriving;
  if (!is_floor(junction->first)) {
    Segment *floor = sweep->status[junction->first - 1];
    wedge = junction->below = add_wedge(sweep, junction->at);
    if (junction->arriving == 0) sweep->wedges[wedge].sees = floor->helper;
    floor->helper = wedge;
  }
  for (int place = junction->first; place < end; place++) {
    if (is_floor(place))
      wedge = place == end - 1 && junction->leaving == 0 ? junction->below : add_wedge(sweep, junction->at);
    int left = sweep->status[place]->wedge;
    int from = is_floor(place) ? left : wedge, to = is_floor(place) ? wedge : left;
    sweep->wedges[from].next = to;
    sweep->wedges[to].previous = from;
  }
  junction->above = wedge;
}

// Gives each leaving segment its wedge. Fails if one has the inside on the wrong side.
static bool open_segments(PlaneSweep *sweep, const Junction *junction) {
  int wedge = junction->below, end = junction->first + junction->leaving;
  for (int place = junction->first; place < end; place++) {
    Segment *segment = sweep->status[place];
    if (segment->weight != (is_floor(place) ? sweep->winding : -sweep->winding)) return false;
    if (is_floor(place)) wedge = place == end - 1 ? junction->above : add_wedge(sweep, junction->at);
    segment->wedge = segment->helper = wedge;
  }
  return true;
}

// Puts the segments that start at the junction in place of those that arrive, with one that passes through.
static void replace_segments(PlaneSweep *sweep, const Junction *junction, const SweepEvent *starts,
                             Segment *through) {
  Segment **places = sweep->status + junction->first;
  size_t above = (size_t)(sweep->active - junction->first - junction->arriving);
  if (junction->leaving != junction->arriving)
    memmove(places + junction->leaving, places + junction->arriving, above * sizeof(Segment *));
  sweep->active += junction->leaving - junction->arriving;
  if (through) through->from = junction->at;
  for (int i = 0; i < junction->leaving; i++) {
    bool is_next =
        through && (i == junction->leaving - 1 || side_of_segment(through, starts->starts->to) > 0);
    places[i] = is_next ? through : starts++->starts;
    if (is_next) through = NULL;
  }
}

// Passes the point of `events`, at which that many segments start. After a bad winding the sweep goes on, in
// case a crossing can be named as its cause.
static SweepResult pass_point(PlaneSweep *sweep, const SweepEvent *events, int starting, SweepResult result) {
  Point at = *events->at;
  Junction junction = {at, count_below(sweep, at), 0, starting, NO_INDEX, NO_INDEX};
  Segment *through = NULL;
  for (int place = junction.first; place < sweep->active; place++, junction.arriving++) {
    Segment *segment = sweep->status[place];
    if (side_of_segment(segment, at) != 0) break;
    if (point_equals(segment->to, at)) continue;
    if (through) {
      sweep->fault = at;
      return SWEEP_CROSSING;
    }
    through = segment;
    junction.leaving++;
  }
  if (result == SWEEP_SOUND) close_segments(sweep, &junction);
  replace_segments(sweep, &junction, events, through);
  if (result == SWEEP_SOUND && !open_segments(sweep, &junction)) {
    sweep->fault = at;
    result = SWEEP_BAD_WINDING;
  }
  if (crosses_below(sweep, junction.first) || crosses_below(sweep, junction.first + junction.leaving))
    return SWEEP_CROSSING;
  return result;
}

SweepResult obb_plane_sweep(PlaneSweep *sweep, Segment *segments, int count) {
  SweepEvent *events = sweep->events, *end = events;
  for (Segment *segment = segments; segment < segments + count; segment++) {
    *end++ = (SweepEvent){&segment->from, segment};
    *end++ = (SweepEvent){&segment->to, NULL};
  }
  merge_sort(events, sweep->spare, 2 * (size_t)count, sizeof *events, event_precedes);
  if (sweep->winding == 0 && count > 0) sweep->winding = events->starts->weight > 0 ? 1 : -1;
  sweep->wedge_count = sweep->active = 0;
  sweep->has_pinch = false;
  SweepResult result = SWEEP_SOUND;
  for (SweepEvent *next = events; events < end && result != SWEEP_CROSSING; events = next) {
    int starting = 0;
    for (; next < end && point_equals(*next->at, *events->at); next++) starting += next->starts != NULL;
    result = pass_point(sweep, events, starting, result);
  }
  return result;
}
