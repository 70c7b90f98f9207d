#include "build/quickhull.h"

#include "math/predicates.h"

#define PHANTOM_DISTANCE 0x1p60 // times the reach: the pyramid's sides are upright to the last bit

Surface obb_surface_lay_out(Arena *arena, int points, int vertices) {
  // With the phantom, V vertices have 2V - 2 facets, and a cone adds up to V + 1 before any is freed.
  size_t facets = 3 * (size_t)vertices + 4;
  Surface surface = {.facets = arena_take(arena, facets, sizeof(Facet))};
  surface.urgencies = arena_take(arena, facets, sizeof(double));
  surface.next_outside = arena_take(arena, (size_t)points + 1, sizeof(int));
  surface.unused = arena_take(arena, facets, sizeof(int));
  surface.visible = arena_take(arena, facets, sizeof(int));
  surface.cone = arena_take(arena, facets, sizeof(int));
  return surface;
}

void obb_surface_set_points(Surface *surface, Vector *points, int count, Growth growth) {
  ASSERT(count > 0);
  surface->points = points;
  surface->point_count = count;
  surface->growth = growth;
  Vector reach = ZERO;
  for (int i = 0; i < count; i++) reach = highest(reach, absolute(points[i]));
  surface->reach = reach;
}

// Axes and diagonals come out as ones, so that products with them are exact for any coordinates.
Vector obb_as_face_normal(Vector v) {
  double size = max_abs(v);
  if (size == 0) return ZERO;
  bool is_plain = true;
  for (int axis = 0; axis < 3; axis++)
    is_plain &= component(v, axis) == 0 || fabs(component(v, axis)) == size;
  return add(is_plain ? divide(v, size) : times(v, 2 * unit_scale(size)), ZERO);
}

Vector obb_face_normal(Vector a, Vector b, Vector c, Vector d) {
  return obb_as_face_normal(obb_accurate_cross(a, b, c, d));
}

// The first tetrahedron.

static double square_distance(Vector a, Vector b) { return dot(subtract(a, b), subtract(a, b)); }

static int furthest_from(const Surface *surface, Vector origin) {
  int best = 0;
  double most = 0;
  for (int i = 0; i < surface->point_count; i++) {
    double square = square_distance(surface->points[i], origin);
    if (square <= most) continue;
    most = square;
    best = i;
  }
  return best;
}

// NO_INDEX if no point is off the line.
static int furthest_from_line(const Surface *surface, Vector a, Vector b) {
  int best = NO_INDEX;
  double most = 0;
  for (int i = 0; i < surface->point_count; i++) {
    Vector point = surface->points[i];
    Vector area = surface->growth == GROW_EXACTLY ? obb_accurate_cross(a, b, a, point)
                                                  : cross(subtract(b, a), subtract(point, a));
    double size = length(area);
    if (size <= most) continue;
    most = size;
    best = i;
  }
  return best;
}

// A corner nearly as high over a plane as any point, or NO_INDEX if none is beyond tolerance. The highest
// point itself may be anywhere in a face or edge that is parallel to the plane. Adding a little of the
// squared distance makes the measure strictly convex, and then it is greatest at a corner.
static int corner_beyond(const Surface *surface, Vector origin, Vector normal) {
  double height = 0, square = 0;
  for (int i = 0; i < surface->point_count; i++) {
    height = larger(height, dot(normal, subtract(surface->points[i], origin)));
    square = larger(square, square_distance(surface->points[i], origin));
  }
  if (height <= hull_tolerance(surface->reach, normal)) return NO_INDEX;
  int best = NO_INDEX;
  double weight = height / (8 * square), most = 0;
  for (int i = 0; i < surface->point_count; i++) {
    Vector offset = subtract(surface->points[i], origin);
    double measure = dot(normal, offset) + weight * dot(offset, offset);
    if (measure <= most) continue;
    most = measure;
    best = i;
  }
  return best;
}

int obb_surface_find_base(const Surface *surface, int base[3]) {
  const Vector *points = surface->points;
  bool is_exact = surface->growth == GROW_EXACTLY;
  base[0] = furthest_from(surface, points[0]);
  base[1] = furthest_from(surface, points[base[0]]);
  Vector a = points[base[0]], b = points[base[1]];
  Vector noise = times(surface->reach, is_exact ? 0 : DOUBLE_NOISE);
  if (is_zero(highest(subtract(absolute(subtract(b, a)), noise), ZERO))) return 1;
  base[2] = furthest_from_line(surface, a, b);
  if (base[2] != NO_INDEX && !is_exact) {
    Vector normal = obb_face_normal(a, b, a, points[base[2]]);
    base[2] = corner_beyond(surface, a, obb_face_normal(ZERO, normal, a, b));
  }
  return base[2] == NO_INDEX ? 2 : 3;
}

int obb_surface_find_peak(const Surface *surface, const int base[3]) {
  Vector origin = surface->points[base[0]], normal = base_normal(surface, base);
  Interval heights = {0, 0};
  for (int i = 0; i < surface->point_count; i++)
    heights = interval_with(heights, dot(normal, subtract(surface->points[i], origin)));
  return corner_beyond(surface, origin, heights.high >= -heights.low ? normal : negate(normal));
}

// Growth.

static int add_facet(Surface *surface, int a, int b, int c) {
  int index = surface->unused_count > 0 ? surface->unused[--surface->unused_count] : surface->facet_end++;
  const Vector *points = surface->points;
  Vector area = obb_accurate_cross(points[c], points[a], points[c], points[b]),
         normal = obb_as_face_normal(area);
  ASSERT(!is_zero(normal));
  surface->facets[index] = (Facet){.corners = {a, b, c},
                                   .normal = normal,
                                   .inverse_length = 1 / length(normal),
                                   .tolerance = hull_tolerance(surface->reach, normal),
                                   .area = length(area) / 2,
                                   .first_outside = NO_INDEX,
                                   .furthest = NO_INDEX,
                                   .is_live = true};
  surface->urgencies[index] = -1;
  surface->live_count++;
  return index;
}

static int side_of(const Surface *surface, const Facet *facet, int point) {
  const Vector *points = surface->points;
  return orient3d(points[facet->corners[2]], points[facet->corners[0]], points[facet->corners[1]],
                  points[point]);
}

// Gives a point to the facet of the cone that it is furthest beyond, or else drops it for good. The tolerance
// is well above the rounding of a height, so a point beyond it is truly outside.
static void assign(Surface *surface, int point, int cone_count) {
  int best = NO_INDEX;
  double most = 0;
  for (int i = 0; i < cone_count; i++) {
    const Facet *facet = &surface->facets[surface->cone[i]];
    double excess =
        (height_over(surface, facet, surface->points[point]) - facet->tolerance) * facet->inverse_length;
    best = excess > most ? surface->cone[i] : best;
    most = larger(excess, most);
  }
  for (int i = 0; best == NO_INDEX && surface->growth == GROW_EXACTLY && i < cone_count; i++)
    if (side_of(surface, &surface->facets[surface->cone[i]], point) > 0) best = surface->cone[i];
  if (best == NO_INDEX) return;
  Facet *facet = &surface->facets[best];
  surface->next_outside[point] = facet->first_outside;
  facet->first_outside = point;
  if (most <= surface->urgencies[best]) return;
  surface->urgencies[best] = most;
  facet->furthest = point;
}

// Joins the cone's facets, which are in order around their last corner.
static void close_cone(Surface *surface, int count) {
  for (int i = 0; i < count; i++) {
    int facet = surface->cone[i], next = surface->cone[(i + 1) % count];
    ASSERT(surface->facets[facet].corners[1] == surface->facets[next].corners[0]);
    surface->facets[facet].neighbours[1] = next;
    surface->facets[next].neighbours[2] = facet;
  }
}

// Adds a facet from an edge of a live one to the apex. Returns it.
static int add_facet_beside(Surface *surface, int outer, int edge, int apex) {
  const int *corners = surface->facets[outer].corners;
  int facet = add_facet(surface, corners[(edge + 1) % 3], corners[edge], apex);
  surface->facets[facet].neighbours[0] = outer;
  surface->facets[outer].neighbours[edge] = facet;
  return facet;
}

static int add_phantom(Surface *surface, const int base[3]) {
  Vector normal = base_normal(surface, base);
  normal = (Vector){flush_tiny_3d(normal.x), flush_tiny_3d(normal.y), flush_tiny_3d(normal.z)};
  surface->points[surface->point_count] = times(normal, PHANTOM_DISTANCE * max_abs(surface->reach));
  return surface->point_count;
}

// Makes a facet of the peak and two corners of the base, and a cone from it to the third.
static void start(Surface *surface, const int base[3], int peak) {
  surface->facet_end = surface->live_count = surface->unused_count = 0;
  surface->has_phantom = peak == NO_INDEX;
  if (surface->has_phantom) peak = add_phantom(surface, base);
  const Vector *points = surface->points;
  int side = orient3d(points[peak], points[base[0]], points[base[1]], points[base[2]]);
  ASSERT(side != 0);
  int first = add_facet(surface, peak, base[side > 0], base[side < 0]);
  for (int i = 0; i < 3; i++) surface->cone[i] = add_facet_beside(surface, first, 2 - i, base[2]);
  close_cone(surface, 3);
  surface->cone[3] = first;
  for (int i = 0; i < surface->point_count; i++) assign(surface, i, 4);
}

// Lists the facets that the apex sees, starting from one of them, and marks them dead. Returns how many.
static int kill_visible(Surface *surface, int seen, int apex) {
  ASSERT(side_of(surface, &surface->facets[seen], apex) > 0);
  int count = 1;
  surface->visible[0] = seen;
  surface->facets[seen].is_live = false;
  for (int i = 0; i < count; i++) {
    for (int edge = 0; edge < 3; edge++) {
      int index = surface->facets[surface->visible[i]].neighbours[edge];
      Facet *neighbour = &surface->facets[index];
      if (!neighbour->is_live || side_of(surface, neighbour, apex) <= 0) continue;
      neighbour->is_live = false;
      surface->visible[count++] = index;
    }
  }
  surface->live_count -= count;
  return count;
}

// Follows the horizon, where dead facets meet live ones, and joins each of its edges to the apex. Returns the
// number of new facets.
static int build_cone(Surface *surface, int apex) {
  const Facet *facets = surface->facets;
  int at = 0, count = 0;
  while (!facets[facets[surface->visible[at / 3]].neighbours[at % 3]].is_live) at++;
  const Facet *dead = &facets[surface->visible[at / 3]];
  int vertex = dead->corners[at % 3], first = vertex;
  do {
    int edge = corner_index(dead, vertex), across = dead->neighbours[edge];
    if (facets[across].is_live) {
      vertex = dead->corners[(edge + 1) % 3];
      surface->cone[count++] = add_facet_beside(surface, across, corner_index(&facets[across], vertex), apex);
    } else {
      dead = &facets[across];
    }
  } while (vertex != first);
  close_cone(surface, count);
  return count;
}

static void add_vertex(Surface *surface, int seen, int apex) {
  int visible_count = kill_visible(surface, seen, apex), cone_count = build_cone(surface, apex);
  for (int i = 0; i < visible_count; i++) {
    int index = surface->visible[i];
    for (int point = surface->facets[index].first_outside, next = 0; point != NO_INDEX; point = next) {
      next = surface->next_outside[point];
      if (point != apex) assign(surface, point, cone_count);
    }
    surface->urgencies[index] = -1;
    surface->unused[surface->unused_count++] = index;
  }
}

static int most_urgent(const Surface *surface) {
  int best = NO_INDEX;
  double most = -1;
  for (int i = 0; i < surface->facet_end; i++) {
    if (surface->urgencies[i] <= most) continue;
    most = surface->urgencies[i];
    best = i;
  }
  return best;
}

bool obb_surface_grow(Surface *surface, const int base[3], int peak, int most) {
  start(surface, base, peak);
  for (int index = most_urgent(surface); index != NO_INDEX; index = most_urgent(surface)) {
    if (surface->live_count / 2 + 2 - surface->has_phantom >= most) return false; // by Euler's formula
    const Facet *facet = &surface->facets[index];
    add_vertex(surface, index,
               surface->growth == GROW_BY_CORNERS
                   ? corner_beyond(surface, surface->points[facet->corners[2]], facet->normal)
                   : facet->furthest);
  }
  return true;
}

// A vertex within a face has no crease, one within an edge has two, and a corner has more.
int obb_surface_corners(Surface *surface, Vector *corners) {
  int *creases = surface->next_outside, count = 0; // growth is over, so its lists are free
  memset(creases, 0, ((size_t)surface->point_count + 1) * sizeof *creases);
  for (const Facet *facet = surface->facets; facet < surface->facets + surface->facet_end; facet++) {
    for (int edge = 0; facet->is_live && edge < 3; edge++) {
      int from = facet->corners[edge], to = facet->corners[(edge + 1) % 3];
      if (from > to) continue;
      int side = side_of(surface, facet, vertex_across(surface, facet, edge));
      ASSERT(side <= 0);
      creases[from] += side != 0;
      creases[to] += side != 0;
    }
  }
  for (int i = 0; i < surface->point_count; i++) {
    if (creases[i] <= 2) continue;
    if (corners) corners[count] = surface->points[i];
    count++;
  }
  return count;
}
