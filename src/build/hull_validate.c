// Checks a Hull against what shape/hull.h promises.
#include "build/hull.h"

#ifdef OBB_DEBUG

#define UNDERFLOW_ERROR 0x1p-1060

// A flat hull may stray by the tolerance to either side.
static bool is_in_plane(const Hull *hull, int face, int vertex) {
  const HullFace *plane = &hull->faces[face];
  double depth = plane->offset - dot(plane->normal, hull->vertices[vertex]);
  return depth >= -UNDERFLOW_ERROR &&
         depth <= 2.5 * hull_tolerance(hull->reach, plane->normal) + UNDERFLOW_ERROR;
}

// Whether a face's outline runs from one vertex straight to another.
static bool has_side(const Hull *hull, int face, int from, int to) {
  const uint16_t *corners = hull->corners + hull->faces[face].first_corner;
  int count = hull->faces[face].corner_count;
  for (int i = 0; i < count; i++)
    if (corners[i] == from) return corners[(i + 1) % count] == to;
  return false;
}

static bool has_link(const Hull *hull, int from, int to) {
  for (int i = hull->first_links[from]; i < hull->first_links[from + 1]; i++)
    if (hull->links[i].to == to) return true;
  return false;
}

const char *obb_hull_find_fault(const Hull *hull) {
  if (hull->triangle_count != (hull->rank < 2 ? 0 : 2 * hull->vertex_count - 4) ||
      (hull->rank == 3 && hull->vertex_count - hull->edge_count + hull->face_count != 2))
    return "the counts break Euler's formula";
  for (int i = 0; i < hull->face_count; i++) {
    const HullFace *face = &hull->faces[i];
    if (!(max_abs(face->normal) >= 1 && max_abs(face->normal) < 2)) return "a normal has the wrong length";
    for (int k = 0; k < face->corner_count; k++)
      if (!is_in_plane(hull, i, hull->corners[face->first_corner + k])) return "a corner is off its face";
  }
  for (const HullEdge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
    if (!has_side(hull, edge->faces[0], edge->from, edge->to) ||
        !has_side(hull, edge->faces[1], edge->to, edge->from))
      return "an edge is not a side of its faces";
    if (!has_link(hull, edge->from, edge->to)) return "an edge has no link";
    if (is_zero(add(hull->faces[edge->faces[0]].normal, hull->faces[edge->faces[1]].normal)))
      return "an edge joins opposite faces";
  }
  for (int from = 0; from < hull->vertex_count; from++) {
    for (int i = hull->first_links[from]; i < hull->first_links[from + 1]; i++) {
      HullLink link = hull->links[i];
      if (!has_link(hull, link.to, from)) return "a link has no way back";
      if (!is_in_plane(hull, link.face, from) || !is_in_plane(hull, link.face, link.to))
        return "a link is off its face";
    }
  }
  return NULL;
}

#endif
