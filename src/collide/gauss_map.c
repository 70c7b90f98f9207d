// On the Gauss map an edge is the arc between the normals of its two faces. Two edges make a face of the
// Minkowski difference only where their arcs cross (Gregorius, The Separating Axis Test between Convex
// Polyhedra, GDC 2013). Each arc of the hull is followed across the other core's map with the support
// function, so the time goes with the crossings and not with all pairs of edges.
#include "collide/gauss_map.h"

enum { MAX_PENDING = 64, BOX_CORNERS = 8 };

typedef struct Walk {
  const Convex *hull, *other;
  double noise;
  Separation best; // between the cores, and out of the hull
} Walk;

// The other core's vertex that faces a direction out of the hull.
static Vector facing_vertex(const Walk *walk, Vector direction) {
  return convex_support(walk->other, negate(direction), &(int){0});
}

// Seen along the edge, the other core is a polygon, and the arc faces the part of it between two vertices.
// That part is split at the vertex furthest beyond its chord, until each chord is a side. The arc turns
// anticlockwise about the edge. The splits are counted, since rounding could bring a vertex back for ever.
static void follow_arc(Walk *walk, Vector edge, Vector from, Vector to) {
  Vector pending[MAX_PENDING] = {to};
  int splits = walk->other->kind == KIND_HULL ? shape_hull(walk->other->shape)->vertex_count : BOX_CORNERS;
  for (int count = 1; count > 0;) {
    Vector normal = normalize(obb_common_normal(edge, rescale_pow2(subtract(pending[count - 1], from))));
    if (!is_zero(normal)) {
      Vector facing = facing_vertex(walk, normal);
      double gap = dot(normal, subtract(facing, hull_vertex(walk->hull, hull_support(walk->hull, normal))));
      if (gap > walk->best.gap) walk->best = (Separation){normal, gap};
      if (count < MAX_PENDING && dot(normal, subtract(from, facing)) > walk->noise && splits-- > 0) {
        pending[count++] = facing;
        continue;
      }
    }
    from = pending[--count];
  }
}

Separation obb_widest_edge_axis(const ConvexPair *pair, Separation best) {
  bool is_b = pair->b.kind == KIND_HULL;
  Walk walk = {is_b ? &pair->b : &pair->a, is_b ? &pair->a : &pair->b, 4 * obb_pair_noise(pair)};
  walk.best = (Separation){ZERO, -INFINITY};
  const Hull *hull = shape_hull(walk.hull->shape);
  for (const HullEdge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
    Vector local = subtract(hull->vertices[edge->to], hull->vertices[edge->from]);
    Vector turn = cross(hull->faces[edge->faces[0]].normal, hull->faces[edge->faces[1]].normal);
    if ((dot(turn, local) < 0) != shape_is_mirrored(walk.hull->shape)) local = negate(local);
    Vector direction = convex_rotate(walk.hull, rescale_pow2(multiply(local, hull_scale(walk.hull))));
    Vector from = facing_vertex(&walk, obb_hull_face_normal(walk.hull, edge->faces[0]));
    Vector to = facing_vertex(&walk, obb_hull_face_normal(walk.hull, edge->faces[1]));
    follow_arc(&walk, direction, from, to);
  }
  double gap = walk.best.gap - pair_radius(pair);
  return gap > best.gap ? (Separation){is_b ? walk.best.normal : negate(walk.best.normal), gap} : best;
}
