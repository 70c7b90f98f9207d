#include "shape/feature.h"

static void vertex_feature(Feature *feature, Vector vertex) {
  feature->rank = 0;
  feature->center = vertex;
}

// Completes an edge (rank 1) or a rectangular face (rank 2) from its half sizes along the tangents.
static void set_rectangle(Feature *feature, int rank, Point half) {
  static const Point corners[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  feature->rank = rank;
  feature->half = half;
  feature->is_polygon = false;
  feature->corner_count = 2 * rank;
  UNROLLED for (int i = 0; i < 4; i++) feature->corners[i] =
      (Point){corners[i].x * half.x, corners[i].y * half.y};
}

static void box_feature(const Convex *box, Vector direction, Feature *feature) {
  int dimensions = box->dimensions;
  Vector local = convex_inverse_rotate(box, direction), size = absolute(local);
  int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  int first = dimensions == 2 ? 1 - axis : (axis + 1) % 3, second = dimensions == 2 ? 2 : (axis + 2) % 3;
  feature->center =
      advance(box->center, box->frame[axis], copysign(component(box->half, axis), component(local, axis)));
  feature->tangents[0] = box->frame[first];
  feature->tangents[1] = box->frame[second];
  set_rectangle(feature, dimensions - 1, (Point){component(box->half, first), component(box->half, second)});
}

// From 0 for an edge perpendicular to the direction, to 1 for one that is parallel to it or has no length.
static double slant(Vector edge, Vector direction) {
  return is_zero(edge) ? 1 : fabs(dot(normalize(edge), direction));
}

// The edge between two points that are relative to the support vertex.
static void edge_feature(Vector vertex, Vector from, Vector to, Vector direction, Feature *feature) {
  Vector span = subtract(to, from), along = normalize(span), across = cross(direction, along);
  if (length(across) < END_ON) {
    vertex_feature(feature, vertex);
    return;
  }
  feature->center = add(vertex, midpoint(from, to));
  feature->tangents[0] = along;
  feature->tangents[1] = normalize(across);
  set_rectangle(feature, 1, (Point){length(span) / 2, 0});
}

// For a polygon or a capsule: the flatter of the two edges at the support vertex. A polygon's is extended
// over any further vertices that are level with that one.
static void list_feature(const Convex *convex, Vector direction, double tolerance, Feature *feature) {
  int top = obb_list_support(convex, direction, 0);
  Vector vertex = convex_vertex(convex, top);
  Vector ahead = subtract(convex_vertex(convex, convex_next(convex, top)), vertex);
  Vector behind = subtract(convex_vertex(convex, convex_previous(convex, top)), vertex);
  Vector from = ZERO, to = slant(ahead, direction) <= slant(behind, direction) ? ahead : behind;
  Vector sideways = perpendicular(direction);
  if (dot(sideways, to) < 0) sideways = negate(sideways);
  for (int i = 0; i < convex->vertex_count && convex->kind == KIND_POLYGON; i++) {
    Vector point = subtract(convex_vertex(convex, i), vertex);
    if (dot(direction, point) < -tolerance) continue;
    if (dot(sideways, point) < dot(sideways, from)) from = point;
    if (dot(sideways, point) > dot(sideways, to)) to = point;
  }
  edge_feature(vertex, from, to, direction, feature);
}

// The first tangent runs along the longest side, so that the half sizes cut off the tips of a sliver, which
// its sides cannot do within rounding. Returns false if the face has no width.
static bool face_feature(const Convex *convex, int index, Vector normal, Feature *feature) {
  const Hull *hull = shape_hull(convex->shape);
  const uint16_t *corners = hull->corners + hull->faces[index].first_corner;
  int count = hull->faces[index].corner_count;
  Vector first = hull_vertex(convex, corners[0]), previous = first, longest = ZERO;
  for (int i = 1; i <= count; i++) {
    Vector corner = hull_vertex(convex, corners[i % count]), side = subtract(corner, previous);
    if (dot(side, side) > dot(longest, longest)) longest = side;
    previous = corner;
  }
  Vector across = normalize(cross(normal, normalize(longest))), along = cross(across, normal);
  if (shape_is_mirrored(convex->shape)) across = negate(across);
  Vector low = ZERO, high = ZERO;
  for (int i = 0; i < count; i++) {
    Vector corner = subtract(hull_vertex(convex, corners[i]), first),
           flat = {dot(corner, along), dot(corner, across)};
    feature->corners[i] = (Point){flat.x, flat.y};
    low = lowest(low, flat);
    high = highest(high, flat);
  }
  Vector middle = midpoint(low, high);
  for (int i = 0; i < count; i++)
    feature->corners[i] = (Point){feature->corners[i].x - middle.x, feature->corners[i].y - middle.y};
  feature->rank = 2;
  feature->center = advance(advance(first, along, middle.x), across, middle.y);
  feature->tangents[0] = along;
  feature->tangents[1] = across;
  feature->half = (Point){high.x - middle.x, high.y - middle.y};
  feature->is_polygon = true;
  feature->corner_count = count;
  return feature->half.y > 0;
}

// The face on the left of the link between two vertices.
static int face_beside(const Hull *hull, int from, int to) {
  int i = hull->first_links[from];
  while (hull->links[i].to != to) i++;
  ASSERT(i < hull->first_links[from + 1]);
  return hull->links[i].face;
}

// The squarer of the two faces beside the flattest edge at the support vertex.
static void hull_feature(const Convex *convex, Vector direction, Feature *feature) {
  const Hull *hull = shape_hull(convex->shape);
  int top = hull_support(convex, direction);
  Vector vertex = hull_vertex(convex, top);
  int other = hull->vertex_count - 1 - top; // for a point or a segment
  double least = INFINITY;
  for (int i = hull->first_links[top]; hull->rank >= 2 && i < hull->first_links[top + 1]; i++) {
    double here = slant(subtract(hull_vertex(convex, hull->links[i].to), vertex), direction);
    if (here < least) other = hull->links[i].to;
    least = smaller(least, here);
  }
  if (hull->rank >= 2) {
    int left = hull->rank == 2 ? 0 : face_beside(hull, top, other);
    int right = hull->rank == 2 ? 1 : face_beside(hull, other, top);
    Vector on_left = normalize(obb_hull_face_normal(convex, left));
    Vector on_right = normalize(obb_hull_face_normal(convex, right));
    bool is_left = dot(on_left, direction) >= dot(on_right, direction);
    Vector normal = is_left ? on_left : on_right;
    if (dot(normal, direction) >= END_ON && face_feature(convex, is_left ? left : right, normal, feature))
      return;
  }
  edge_feature(vertex, ZERO, subtract(hull_vertex(convex, other), vertex), direction, feature);
}

void obb_support_feature(const Convex *convex, Vector direction, double tolerance, Feature *feature) {
  switch (convex->kind) {
  case KIND_BOX: box_feature(convex, direction, feature); return;
  case KIND_POLYGON:
  case KIND_CAPSULE: list_feature(convex, direction, tolerance, feature); return;
  case KIND_BALL: vertex_feature(feature, convex->center); return;
  case KIND_HULL: hull_feature(convex, direction, feature); return;
  }
  UNREACHABLE();
}

typedef struct FaceSearch {
  Vector direction, best;
  const Vector *point;
  double tolerance, cosine;
} FaceSearch;

// The normal is outward and of any length, and `corner` lies in the face.
static void consider_face(FaceSearch *search, Vector normal, Vector corner) {
  if (dot(normal, search->direction) <= 0) return;
  normal = normalize(normal);
  double cosine = dot(normal, search->direction);
  if (cosine <= search->cosine ||
      (search->point && fabs(dot(normal, subtract(*search->point, corner))) > search->tolerance))
    return;
  search->best = normal;
  search->cosine = cosine;
}

Vector obb_nearest_face(const Convex *convex, Vector direction, const Vector *point, double tolerance) {
  FaceSearch search = {direction, ZERO, point, tolerance, 0};
  for (int i = 0; i < convex->dimensions; i++) {
    if (!obb_convex_has_frame_face(convex, i)) continue;
    Vector normal = times(convex->frame[i], copysign(1, dot(convex->frame[i], direction)));
    consider_face(&search, normal, convex_support(convex, normal, &(int){0}));
  }
  for (int i = 0; i < convex_face_count(convex); i++) {
    if (convex->kind == KIND_POLYGON) {
      Vector normal = convex_face_normal(convex, i);
      consider_face(&search, convex->shape->is_clockwise ? normal : negate(normal), convex_vertex(convex, i));
      continue;
    }
    const Hull *hull = shape_hull(convex->shape);
    if (hull->faces[i].corner_count >= 3)
      consider_face(&search, obb_hull_face_normal(convex, i),
                    hull_vertex(convex, hull->corners[hull->faces[i].first_corner]));
  }
  return search.best;
}
