// Sorts the ends of the edges by line and then along it, and keeps a running total of their weights.
#include "build/segments.h"

#include "math/predicates.h"
#include "math/sort.h"

typedef struct EdgeEnd {
  const Segment *edge;
  const Point *at;
} EdgeEnd;

SegmentSum obb_segments_lay_out(Arena *arena, int capacity) {
  SegmentSum sum = {0};
  sum.edges = arena_take(arena, (size_t)capacity, sizeof(Segment));
  sum.ends = arena_take(arena, 2 * (size_t)capacity, sizeof(EdgeEnd));
  sum.spare = arena_take(arena, (size_t)capacity, sizeof(EdgeEnd));
  sum.segments = arena_take(arena, (size_t)most_segments(capacity), sizeof(Segment));
  return sum;
}

void obb_segments_add(SegmentSum *sum, const Contour *contour) {
  for (int i = 0; i < contour->count; i++) {
    Point a = contour->points[i], b = contour->points[(i + 1) % contour->count];
    if (point_equals(a, b)) continue;
    sum->edges[sum->edge_count++] =
        point_precedes(a, b) ? (Segment){a, b, contour->sign} : (Segment){b, a, -contour->sign};
  }
}

static bool end_precedes(const void *first, const void *second) {
  const EdgeEnd *a = first, *b = second;
  int order = a->edge == b->edge ? 0 : cross_sign(a->edge->from, a->edge->to, b->edge->from, b->edge->to);
  if (order == 0 && a->edge != b->edge) order = orient2d(a->edge->from, a->edge->to, b->edge->from);
  return order != 0 ? order > 0 : point_precedes(*a->at, *b->at);
}

int obb_segments_finish(SegmentSum *sum) {
  EdgeEnd *ends = sum->ends;
  int end_count = 0, count = 0;
  for (const Segment *edge = sum->edges; edge < sum->edges + sum->edge_count; edge++) {
    ends[end_count++] = (EdgeEnd){edge, &edge->from};
    ends[end_count++] = (EdgeEnd){edge, &edge->to};
  }
  merge_sort(ends, sum->spare, (size_t)end_count, sizeof *ends, end_precedes);
  // The total is 0 again at the last end of each line.
  for (int i = 0, weight = 0; i < end_count - 1; i++) {
    weight += ends[i].at == &ends[i].edge->from ? ends[i].edge->weight : -ends[i].edge->weight;
    if (weight != 0 && !point_equals(*ends[i].at, *ends[i + 1].at))
      sum->segments[count++] = (Segment){*ends[i].at, *ends[i + 1].at, weight};
  }
  sum->edge_count = 0;
  return count;
}
