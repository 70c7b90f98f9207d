#include "shape/hull.h"

enum { MIN_CLIMB_CORNERS = 33 }; // fewer are quicker to try one by one

static int scan(const Hull *hull, Vector direction) {
  int best = 0;
  double height = dot(direction, hull->vertices[0]);
  for (int i = 1; i < hull->vertex_count; i++) {
    double along = dot(direction, hull->vertices[i]);
    best = along > height ? i : best;
    height = larger(along, height);
  }
  return best;
}

// Each step takes the link that rises most. The rise is worked out from the link itself, so that a short one
// is not lost in the rounding of the heights. Only rounding could lead in a circle, and the steps are
// counted.
static int climb(const Hull *hull, Vector direction, int at) {
  for (int steps = 0; steps < hull->vertex_count; steps++) {
    int best = at;
    double most = 0;
    for (int i = hull->first_links[at]; i < hull->first_links[at + 1]; i++) {
      int to = hull->links[i].to;
      double rise = dot(direction, subtract(hull->vertices[to], hull->vertices[at]));
      best = rise > most ? to : best;
      most = larger(rise, most);
    }
    if (best == at) break;
    at = best;
  }
  return at;
}

int obb_hull_support(const Hull *hull, Vector direction, int start) {
  ASSERT(start >= 0 && start < hull->vertex_count);
  return hull->vertex_count < MIN_CLIMB_CORNERS ? scan(hull, direction) : climb(hull, direction, start);
}
