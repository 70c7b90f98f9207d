#include "math/quad.h"

#include "shape/hull_scan.h"

int obb_hull_scan(const Hull *hull, double x, double y, double z) {
  return scan_hull(hull, (Vector){x, y, z});
}

// Each step takes the link that rises most. The rise is worked out from the link itself, so that a short one
// is not lost in the rounding of the heights. Only rounding could lead in a circle, and the steps are
// counted.
int obb_hull_climb(const Hull *hull, Vector direction, int at) {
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
