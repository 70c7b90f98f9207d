// A convex shape as the narrow phase sees it: a core with a support function, faces and edges, and a radius.
// SAT, manifolds, shape casts and the mover reach the geometry only through what is declared here.
#ifndef OBB_SHAPE_CONVEX_H
#define OBB_SHAPE_CONVEX_H

#include "shape/shape.h"

// Unpacked from a Shape, relative to an origin nearby.
typedef struct Convex {
  Kind kind;
  int dimensions;
  int vertex_count;       // 0 unless the core is a list
  const Shape *shape;     // NULL for a lone point
  const double *vertices; // relative to the center, `dimensions` numbers each
  double radius;
  Vector center, half; // as ROW_CENTER and ROW_HALF
  // Orthogonal directions that suit the core: a box's or hull's own axes, a capsule's segment and its
  // perpendiculars, or else the world's axes. They have length 1, except a capsule's.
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
  return from_axes(local, convex->frame);
}
static inline Vector convex_inverse_rotate(const Convex *convex, Vector v) {
  return along_axes(v, convex->frame);
}

static inline Vector hull_scale(const Convex *hull) {
  ASSERT(hull->shape);
  return shape_get_in(hull->shape, ROW_SCALE, 3);
}

static inline Vector hull_vertex(const Convex *hull, int index) {
  Vector offset = shape_get_in(hull->shape, ROW_OFFSET, 3);
  Vector local = multiply(hull_scale(hull), add(offset, shape_hull(hull->shape)->vertices[index]));
  return add(hull->center, convex_rotate(hull, local));
}

// Outward, and of any length.
INTERNAL Vector obb_hull_face_normal(const Convex *hull, int index);

// A bound on the coordinates of the core, which sets the scale of rounding errors.
static inline double convex_magnitude(const Convex *convex) {
  switch (convex->kind) {
  case KIND_CAPSULE: return max_abs(convex_vertex(convex, 0)) + max_abs(convex_vertex(convex, 1));
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_BALL:
  case KIND_HULL: return max_abs(convex->center) + max_abs(convex->half);
  }
  UNREACHABLE();
}

// The same for each coordinate alone.
static inline Vector convex_magnitudes(const Convex *convex) {
  if (convex->kind == KIND_CAPSULE)
    return highest(absolute(convex_vertex(convex, 0)), absolute(convex_vertex(convex, 1)));
  Vector sum = advance(absolute(convex->center), absolute(convex->frame[0]), convex->half.x);
  return advance(advance(sum, absolute(convex->frame[1]), convex->half.y), absolute(convex->frame[2]),
                 convex->half.z);
}

// The center of a box core, or the mean of the vertices.
INTERNAL Vector obb_convex_middle(const Convex *convex);

// The greatest distance of the core from the line through the origin along a unit axis.
INTERNAL double obb_convex_reach(const Convex *convex, Vector axis);

// Orthogonal unit axes that fit a long core closely.
INTERNAL void obb_convex_fitted_axes(const Convex *convex, Vector axes[3]);

// Faces and edges. In 2D, a face is a side of the outline.

// The number of faces that are listed one by one. Those perpendicular to a frame axis need not be.
static inline int convex_face_count(const Convex *convex) {
  switch (convex->kind) {
  case KIND_POLYGON: return convex->vertex_count;
  case KIND_HULL: return shape_hull(convex->shape)->face_count;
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
  case KIND_HULL: return obb_hull_face_normal(convex, index);
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: break;
  }
  UNREACHABLE();
}

// Whether the core has a face perpendicular to that frame axis.
INTERNAL bool obb_convex_has_frame_face(const Convex *convex, int axis);

// The number of edge directions, which only 3D needs. A segment or a point counts as a box of no width.
// A hull lists none: it has too many to try in pairs, and collide/gauss_map.h finds those that matter.
static inline int convex_edge_count(const Convex *convex) {
  switch (convex->kind) {
  case KIND_POLYGON:
  case KIND_HULL: return 0;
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
  case KIND_POLYGON:
  case KIND_HULL: break;
  case KIND_BOX:
  case KIND_CAPSULE:
  case KIND_BALL: return convex->frame[index];
  }
  UNREACHABLE();
}

// The support function.

// A polygon's vertices that were lowest and highest on the last axis, from which hill climbing starts on the
// next. It starts as zero.
typedef struct SupportHint {
  int low, high;
  bool is_blurred; // many vertices were level within rounding, so one may lie that much further
} SupportHint;

enum { MIN_CLIMB_VERTICES = 25 }; // fewer are quicker to project one by one

static inline double polygon_vertex_along(const Convex *polygon, int index, Vector axis) {
  const double *vertex = polygon->vertices + 2 * (ptrdiff_t)index;
  return axis.x * (polygon->center.x + vertex[0]) + axis.y * (polygon->center.y + vertex[1]);
}

// Moves `*vertex` to the highest along the axis, in logarithmic time at worst. Returns false if it is
// blurred.
INTERNAL bool obb_polygon_climb(const Convex *polygon, Vector axis, int *vertex);

static inline Interval project_polygon(const Convex *polygon, Vector axis, SupportHint *hint) {
  if (polygon->vertex_count >= MIN_CLIMB_VERTICES) {
    bool is_low_sharp = obb_polygon_climb(polygon, negate(axis), &hint->low);
    hint->is_blurred = !obb_polygon_climb(polygon, axis, &hint->high) || !is_low_sharp;
    return (Interval){polygon_vertex_along(polygon, hint->low, axis),
                      polygon_vertex_along(polygon, hint->high, axis)};
  }
  Interval span = EMPTY_INTERVAL;
  for (int i = 0; i < polygon->vertex_count; i++)
    span = interval_with(span, polygon_vertex_along(polygon, i, axis));
  return span;
}

// The index of a vertex of a list that lies furthest along a direction.
INTERNAL int obb_list_support(const Convex *list, Vector direction, int start);

// The index of a vertex of a hull that lies furthest along a direction.
SPECIALIZED int hull_support(const Convex *hull, Vector direction) {
  Vector local = multiply(convex_inverse_rotate(hull, direction), hull_scale(hull));
  return hull_support_index(shape_hull(hull->shape), local);
}

// From the center of a box core to the corner that lies furthest along a direction.
SPECIALIZED Vector box_support(const Convex *box, Vector direction) {
  Vector local = convex_inverse_rotate(box, direction), half = box->half;
  return convex_rotate(
      box, (Vector){copysign(half.x, local.x), copysign(half.y, local.y), copysign(half.z, local.z)});
}

// The support function: a vertex of the core that lies furthest along a direction of any length. `*hint`
// starts as zero, and speeds up the next call on a polygon.
SPECIALIZED Vector convex_support(const Convex *convex, Vector direction, int *hint) {
  switch (convex->kind) {
  case KIND_BOX: return add(convex->center, box_support(convex, direction));
  case KIND_POLYGON:
  case KIND_CAPSULE: *hint = obb_list_support(convex, direction, *hint); return convex_vertex(convex, *hint);
  case KIND_BALL: return convex->center;
  case KIND_HULL: return hull_vertex(convex, hull_support(convex, direction));
  }
  UNREACHABLE();
}

INTERNAL Interval obb_project_hull(const Convex *hull, Vector axis);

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
    Vector corner = box_support(convex, axis);
    return (Interval){dot(axis, subtract(convex->center, corner)), dot(axis, add(convex->center, corner))};
  }
  case KIND_HULL: return obb_project_hull(convex, axis);
  }
  UNREACHABLE();
}

#endif
