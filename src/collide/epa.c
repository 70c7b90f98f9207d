// A closed surface of triangles around the origin grows inside the Minkowski difference. Its nearest plane
// bounds the depth from below, even if rounding has dented it, and the support along that plane's normal
// bounds it from above. So nothing depends on the surface staying convex.
#include "collide/epa.h"

enum { MAX_VERTICES = 128, MAX_TRIANGLES = 2 * MAX_VERTICES, MAX_HORIZON = 64 };
enum { TOLERANCE = 16 }; // in units of difference_noise

typedef struct Facet {
  Vector normal; // outward, and unit
  double offset;
  uint8_t corners[3]; // anticlockwise from outside
} Facet;

typedef struct Polytope {
  int vertex_count, triangle_count;
  Vector vertices[MAX_VERTICES];
  Facet triangles[MAX_TRIANGLES];
} Polytope;

// The edges around the triangles that have been taken out.
typedef struct Horizon {
  int count;
  struct {
    uint8_t from, to;
  } edges[MAX_HORIZON];
} Horizon;

static bool add_triangle(Polytope *polytope, int a, int b, int c) {
  const Vector *vertices = polytope->vertices;
  Vector normal = common_normal(subtract(vertices[b], vertices[a]), subtract(vertices[c], vertices[a]));
  double square = dot(normal, normal);
  if (square == 0 || polytope->triangle_count == MAX_TRIANGLES) return false;
  normal = divide(normal, sqrt(square));
  polytope->triangles[polytope->triangle_count++] =
      (Facet){normal, dot(normal, vertices[a]), {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
  return true;
}

// An edge cancels its opposite.
static inline bool add_edge(Horizon *horizon, uint8_t from, uint8_t to) {
  for (int i = 0; i < horizon->count; i++) {
    if (horizon->edges[i].from != to || horizon->edges[i].to != from) continue;
    horizon->edges[i] = horizon->edges[--horizon->count];
    return true;
  }
  if (horizon->count == MAX_HORIZON) return false;
  horizon->edges[horizon->count].from = from;
  horizon->edges[horizon->count++].to = to;
  return true;
}

// Replaces the triangles that the vertex is more than `margin` beyond with a cone.
static bool add_vertex(Polytope *polytope, Vector vertex, double margin) {
  if (polytope->vertex_count == MAX_VERTICES) return false;
  Horizon horizon;
  horizon.count = 0;
  for (int i = polytope->triangle_count - 1; i >= 0; i--) {
    Facet *triangle = &polytope->triangles[i];
    if (dot(triangle->normal, vertex) - triangle->offset <= margin) continue;
    for (int k = 0; k < 3; k++)
      if (!add_edge(&horizon, triangle->corners[k], triangle->corners[k == 2 ? 0 : k + 1])) return false;
    *triangle = polytope->triangles[--polytope->triangle_count];
  }
  int apex = polytope->vertex_count++;
  polytope->vertices[apex] = vertex;
  for (int i = 0; i < horizon.count; i++)
    if (!add_triangle(polytope, horizon.edges[i].from, horizon.edges[i].to, apex)) return false;
  return horizon.count > 0;
}

static const Facet *nearest_triangle(const Polytope *polytope) {
  int best = 0;
  double least = INFINITY;
  for (int i = 0; i < polytope->triangle_count; i++) {
    best = polytope->triangles[i].offset < least ? i : best;
    least = smaller(polytope->triangles[i].offset, least);
  }
  return &polytope->triangles[best];
}

// Where the difference reaches as far as `support` along a unit direction.
static Separation way_out(const Difference *difference, Vector direction, Vector support) {
  double depth = dot(direction, support) / difference->zoom;
  return (Separation){negate(direction), -depth - pair_radius(difference->pair)};
}

// A unit direction that is square to a vertex, an edge or a triangle; for a triangle, the side that GJK looks
// to.
static Vector direction_out_of(const Simplex *simplex) {
  if (simplex->count == 1) return world_axis(0);
  Vector edge = subtract(simplex->corners[1].point, simplex->corners[0].point);
  if (simplex->count == 2) return normalize(any_perpendicular(edge));
  return normalize(common_normal(subtract(simplex->corners[2].point, simplex->corners[0].point), edge));
}

bool obb_epa(Simplex *simplex, Separation *separation) {
  Difference *difference = &simplex->difference;
  ASSERT(simplex->distance == 0 && difference->pair->a.dimensions == 3);
  while (simplex->count < 4) {
    Vector direction = direction_out_of(simplex);
    if (is_zero(direction)) return false;
    DifferencePoint corner = difference_support(difference, direction);
    *separation = way_out(difference, direction, corner.point);
    if (dot(direction, corner.point) <= TOLERANCE * difference_noise(difference, direction)) return true;
    simplex->corners[simplex->count++] = corner;
  }
  Polytope polytope;
  polytope.vertex_count = 4;
  polytope.triangle_count = 0;
  for (int i = 0; i < 4; i++) polytope.vertices[i] = simplex->corners[i].point;
  if (!add_triangle(&polytope, 0, 1, 2) || !add_triangle(&polytope, 1, 0, 3) ||
      !add_triangle(&polytope, 2, 1, 3) || !add_triangle(&polytope, 0, 2, 3))
    return false;
  for (;;) {
    const Facet *nearest = nearest_triangle(&polytope);
    Vector support = difference_support(difference, nearest->normal).point;
    double tolerance = TOLERANCE * difference_noise(difference, nearest->normal);
    *separation = way_out(difference, nearest->normal, support);
    // The depth is not negative, since the cores meet.
    if (dot(nearest->normal, support) - larger(nearest->offset, 0) <= tolerance) return true;
    if (!add_vertex(&polytope, support, tolerance / 2)) return false;
  }
}
