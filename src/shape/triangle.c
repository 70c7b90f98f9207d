#include "shape/triangle.h"

// Every triangle has the same topology: two sides, and then a rim for each edge.
static const uint16_t CORNERS[] = {0, 1, 2, 0, 2, 1, 0, 1, 1, 2, 2, 0};
static const uint16_t SIDES[][3] = {{0, 1, 2}, {0, 2, 1}};
static const HullEdge EDGES[] = {{0, 1, {0, 2}}, {1, 0, {1, 2}}, {1, 2, {0, 3}},
                                 {2, 1, {1, 3}}, {2, 0, {0, 4}}, {0, 2, {1, 4}}};
static const HullLink LINKS[] = {{1, 0}, {2, 1}, {2, 0}, {0, 1}, {0, 0}, {1, 1}};
static const uint16_t FIRST_LINKS[] = {0, 2, 4, 6};

// Scales by a power of two, which rounds nothing, until the largest component is from 1 to 2.
static inline Vector near_unit(Vector v) {
  double size = larger(max_abs(v), 0x1p-1000);
  uint64_t bits = 0;
  memcpy(&bits, &size, sizeof bits);
  bits = (2046 - (bits >> 52)) << 52;
  memcpy(&size, &bits, sizeof size);
  return times(v, size);
}

static inline HullFace face_along(const Vector *corners, Vector normal, int first_corner, int corner_count) {
  double offset = larger(larger(dot(normal, corners[0]), dot(normal, corners[1])), dot(normal, corners[2]));
  return (HullFace){normal, offset, first_corner, corner_count};
}

const Hull *obb_triangle_hull(const Triangle *triangle, TriangleHull *storage) {
  ASSERT(has_area(triangle));
  const Vector *corners = triangle->corners;
  Vector normal = near_unit(triangle_normal(triangle));
  storage->faces[0] = face_along(corners, normal, 0, 3);
  storage->faces[1] = face_along(corners, negate(normal), 3, 3);
  UNROLLED for (int i = 0; i < 3; i++) {
    Vector outward = near_unit(cross(subtract(corners[(i + 1) % 3], corners[i]), normal));
    storage->faces[2 + i] = face_along(corners, outward, 6 + 2 * i, 2);
  }
  Vector reach = highest(highest(absolute(corners[0]), absolute(corners[1])), absolute(corners[2]));
  Hull *hull = &storage->hull; // field by field, since zeroing it first is measurably slower
  hull->rank = hull->triangle_count = 2;
  hull->vertex_count = 3;
  hull->face_count = 5;
  hull->edge_count = 6;
  hull->reach = reach;
  hull->middle = times(add(add(corners[0], corners[1]), corners[2]), 1.0 / 3);
  hull->volume = 0;
  hull->vertices = corners;
  hull->faces = storage->faces;
  hull->corners = CORNERS;
  hull->edges = EDGES;
  hull->triangles = SIDES;
  hull->links = LINKS;
  hull->first_links = FIRST_LINKS;
  return hull;
}
