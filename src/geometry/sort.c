#include "geometry/sort.h"

enum { SHORT_RUN = 12 };

static void insertion_sort(Point *points, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Point point = points[i];
    size_t place = i;
    for (; place > 0 && precedes(point, points[place - 1]); place--) points[place] = points[place - 1];
    points[place] = point;
  }
}

static void merge(Point *points, Point *spare, size_t half, size_t count) {
  memcpy(spare, points, half * sizeof *points);
  for (size_t left = 0, right = half, next = 0; left < half; next++)
    points[next] = right < count && precedes(points[right], spare[left]) ? points[right++] : spare[left++];
}

void obb_sort(Point *points, Point *spare, size_t count) {
  if (count <= SHORT_RUN) {
    insertion_sort(points, count);
    return;
  }
  size_t half = count / 2;
  obb_sort(points, spare, half);
  obb_sort(points + half, spare, count - half);
  merge(points, spare, half, count);
}
