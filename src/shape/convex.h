// A convex shape as the narrow phase sees it: a core with a support function, faces and edges, and a radius.
// SAT, manifolds, shape casts and the mover reach the geometry only through what is declared here.
#ifndef OBB_SHAPE_CONVEX_H
#define OBB_SHAPE_CONVEX_H

#include "shape/shape.h"

// Unpacked from a Shape, relative to an origin nearby.
typedef struct Convex {
  Kind kind;
  int dimensions;
  int vertex_count;       // 0 for a box core
  const double *vertices; // relative to the center, `dimensions` numbers each
  double radius;
  Vector center, half; // as ROW_CENTER and ROW_HALF
  // Orthogonal directions that suit the core: a box's own axes, a capsule's segment and its perpendiculars,
  // or else the world's axes. They have length 1, except a capsule's.
  Vector frame[3];
} Convex;

INTERNAL void obb_convex_init(Convex *convex, const Shape *shape, const Vector *origin);

// A lone point, at the origin.
INTERNAL void obb_convex_init_point(Convex *convex, int dimensions);

static inline Vector convex_vertex(const Convex *convex, int index) {
  ASSERT(index >= 0 && index < convex->vertex_count);
  return add(convex->center,
             load_vector(convex->vertices + (ptrdiff_t)index * convex->dimensions, convex->dimensions));
}

// The neighbours of a vertex around a polygon or a capsule.
static inline int convex_next(const Convex *convex, int index) {
  return index + 1 == convex->vertex_count ? 0 : index + 1;
}
static inline int convex_previous(const Convex *convex, int index) {
  return (index ? index : convex->vertex_count) - 1;
}

// From the frame to world directions, and back.
static inline Vector convex_rotate(const Convex *convex, Vector local) {
  const Vector *frame = convex->frame;
  return advance(advance(times(frame[0], local.x), frame[1], local.y), frame[2], local.z);
}
static inline Vector convex_inverse_rotate(const Convex *convex, Vector v) {
  return (Vector){dot(v, convex->frame[0]), dot(v, convex->frame[1]), dot(v, convex->frame[2])};
}

// A bound on the coordinates of the core, which sets the scale of rounding errors.
static inline double convex_magnitude(const Convex *convex) {
  switch (convex->kind) {
  case KIND_CAPSULE: return max_abs(convex_vertex(convex, 0)) + max_abs(convex_vertex(convex, 1));
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_BALL: return max_abs(convex->center) + max_abs(convex->half);
  }
  UNREACHABLE();
}

// The same for each coordinate alone, summed with these weights, which are not negative.
INTERNAL double obb_convex_weighted_magnitude(const Convex *convex, Vector weights);

// The center of a box core, or the mean of the vertices.
INTERNAL Vector obb_convex_middle(const Convex *convex);

// Orthogonal unit axes that fit a long core closely.
INTERNAL void obb_convex_fitted_axes(const Convex *convex, Vector axes[3]);

// Faces and edges. In 2D, a face is a side of the outline.

// The number of faces that are listed one by one. Those perpendicular to a frame axis need not be.
static inline int convex_face_count(const Convex *convex) {
  switch (convex->kind) {
  case KIND_POLYGON: return convex->vertex_count;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return 0;
  }
  UNREACHABLE();
}

// Of any length and either sign, and zero for a face that scale has collapsed.
static inline Vector convex_face_normal(const Convex *convex, int index) {
  ASSERT(index < convex_face_count(convex));
  switch (convex->kind) {
  case KIND_POLYGON: {
    Vector from = load_vector(convex->vertices + 2 * (ptrdiff_t)index, 2);
    Vector to = load_vector(convex->vertices + 2 * (ptrdiff_t)convex_next(convex, index), 2);
    return rescale_pow2(perpendicular(subtract(to, from)));
  }
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: break;
  }
  UNREACHABLE();
}

// Whether the core has a face perpendicular to that frame axis.
INTERNAL bool obb_convex_has_frame_face(const Convex *convex, int axis);

// The number of edge directions, which only 3D needs. A segment or a point counts as a box of no width.
static inline int convex_edge_count(const Convex *convex) {
  switch (convex->kind) {
  case KIND_POLYGON: return 0;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return convex->dimensions == 3 ? 3 : 0;
  }
  UNREACHABLE();
}

// Of any length but zero.
static inline Vector convex_edge_direction(const Convex *convex, int index) {
  ASSERT(index < convex_edge_count(convex));
  switch (convex->kind) {
  case KIND_POLYGON: break;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return convex->frame[index];
  }
  UNREACHABLE();
}

// The support function.

// The vertices that were lowest and highest on the last axis, from which hill climbing starts on the next. It
// starts as zero. Any hint gives the same answer.
typedef struct SupportHint {
  int low, high;
} SupportHint;

enum { MIN_CLIMB_VERTICES = 25 }; // fewer are quicker to project one by one

static inline double polygon_vertex_along(const Convex *polygon, int index, Vector axis) {
  const double *vertex = polygon->vertices + 2 * (ptrdiff_t)index;
  return axis.x * (polygon->center.x + vertex[0]) + axis.y * (polygon->center.y + vertex[1]);
}

// Projects by hill climbing, with the same result as trying every vertex. Returns false, and leaves `span`
// alone, where many vertices are level within rounding.
INTERNAL bool obb_polygon_climb(const Convex *polygon, Vector axis, SupportHint *hint, Interval *span);

static inline Interval project_polygon(const Convex *polygon, Vector axis, SupportHint *hint) {
  Interval span = {INFINITY, -INFINITY};
  if (polygon->vertex_count >= MIN_CLIMB_VERTICES && obb_polygon_climb(polygon, axis, hint, &span))
    return span;
  for (int i = 0; i < polygon->vertex_count; i++) {
    double along = polygon_vertex_along(polygon, i, axis);
    span = (Interval){smaller(span.low, along), larger(span.high, along)};
  }
  return span;
}

// The support function both ways along an axis of any length: the projection of the core, without the radius.
// It goes through actual vertices, so that a vertex that two cores share has one projection.
SPECIALIZED Interval convex_project(const Convex *convex, Vector axis, SupportHint *hint) {
  switch (convex->kind) {
  case KIND_POLYGON: return project_polygon(convex, axis, hint);
  case KIND_CAPSULE: {
    double first = dot(axis, convex_vertex(convex, 0)), second = dot(axis, convex_vertex(convex, 1));
    return (Interval){smaller(first, second), larger(first, second)};
  }
  case KIND_BOX:
  case KIND_BALL: {
    Vector local = convex_inverse_rotate(convex, axis), half = convex->half;
    Vector corner = convex_rotate(
        convex, (Vector){copysign(half.x, local.x), copysign(half.y, local.y), copysign(half.z, local.z)});
    return (Interval){dot(axis, subtract(convex->center, corner)), dot(axis, add(convex->center, corner))};
  }
  }
  UNREACHABLE();
}

enum { MAX_FEATURE_CORNERS = 4 }; // the most that any kind gives

// A vertex, an edge or a convex face, in coordinates along two unit `tangents` from `center`.
typedef struct Feature {
  int rank; // 0 for a vertex, which has only its center; 1 for an edge; 2 for a 3D face
  Vector center, tangents[2];
  int corner_count, side_plane_count;
  Point corners[MAX_FEATURE_CORNERS]; // in order around it
  struct {
    Point normal; // outward
    double offset;
  } side_planes[MAX_FEATURE_CORNERS]; // it is the points p with normal · p <= offset for each of these
} Feature;

// The feature of the core that faces a unit direction most squarely. Vertices within `tolerance` of level
// count as part of it.
INTERNAL void obb_convex_support_feature(const Convex *convex, Vector direction, double tolerance,
                                         Feature *feature);

#endif
