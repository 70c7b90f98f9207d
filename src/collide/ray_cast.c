#include "collide/ray_cast.h"

#include "collide/distance.h"
#include "collide/hull_ray.h"

// The t of the projection on the ray of a point, which is relative to the ray's origin.
static double parameter(const Ray *ray, Vector point) {
  return dot(point, ray->step) / dot(ray->step, ray->step);
}

// Where the ray's line crosses the edge between two points, which are relative to the ray's origin and lie
// `sides` to the left of the line.
static RayHit cross_edge(const Ray *ray, Vector from, Vector to, Point sides, Vector span) {
  double start = parameter(ray, from), end = parameter(ray, to);
  double closing = cross(ray->step, span).z;
  double t = sides.x == 0 || closing == 0 ? start : sides.y == 0 ? end : cross(from, span).z / closing;
  return (RayHit){clamp(t, smaller(start, end), larger(start, end)), perpendicular(span)};
}

// An outline with no width that lies on the ray's line: it is met at its nearer end.
static bool cast_along_line(const Ray *ray, const Shape *shape, Vector base, RayHit *hit) {
  Interval t = EMPTY_INTERVAL;
  for (int i = 0; i < shape->vertex_count; i++)
    t = interval_with(t, parameter(ray, add(base, shape_placed_vertex(shape, i))));
  Vector direction = ray_direction(ray);
  *hit = (RayHit){larger(t.low, 0), t.low >= 0 ? negate(direction) : perpendicular(direction)};
  return t.low <= ray->limit && t.high >= 0;
}

// The line meets a convex outline where corners change sides. Neighbouring edges judge their shared corner
// alike, so no ray slips between them, even when they belong to two shapes. Takes a 2D segment too.
static bool cast_outline(const Ray *ray, const Shape *shape, RayHit *hit) {
  const double *points = shape_placed_vertices(shape);
  Vector base = subtract(shape_get_in(shape, ROW_CENTER, 2), ray->origin);
  Vector previous = load_vector(points + 2 * (ptrdiff_t)(shape->vertex_count - 1), 2);
  RayHit enter = {INFINITY, ZERO}, leave = {-INFINITY, ZERO};
  Interval sides = EMPTY_INTERVAL;
  double winding = shape->is_clockwise ? -1 : 1;
  for (int i = 0; i < shape->vertex_count; i++) {
    Vector point = load_vector(points + 2 * (ptrdiff_t)i, 2), from = add(base, previous),
           to = add(base, point);
    Point side = {winding * cross(ray->step, from).z, winding * cross(ray->step, to).z};
    sides = interval_with(sides, side.y);
    if (side.x != side.y && smaller(side.x, side.y) <= 0 && larger(side.x, side.y) >= 0)
      *(side.x > side.y ? &enter : &leave) =
          cross_edge(ray, from, to, side, rescale_pow2(subtract(point, previous)));
    previous = point;
  }
  if (sides.low == 0 && sides.high == 0) return cast_along_line(ray, shape, base, hit);
  if (enter.t > ray->limit || enter.t == INFINITY || larger(enter.t, leave.t) < 0) return false;
  Vector inward = enter.t >= 0 ? enter.normal : leave.t == 0 ? leave.normal : ZERO;
  if (is_zero(inward) && (sides.low == 0 || sides.high == 0)) // along an edge
    inward = times(perpendicular(ray->step), sides.low == 0 ? 1 : -1);
  *hit = (RayHit){larger(enter.t, 0), times(normalize(inward), -winding)};
  return true;
}

// Where offset + t * step, starting outside, first comes within a radius of zero. The normal is not unit.
static RayHit enter_ball(Vector offset, Vector step, double square_radius) {
  Vector area = cross(offset, step);
  double square = dot(step, step), approach = -dot(offset, step);
  double most = square_radius * square, room = most - dot(area, area);
  if (room < -0x1p-50 * most || approach <= 0) return (RayHit){INFINITY, ZERO}; // a rounded tangent hits
  room = larger(room, 0);
  // The normal is built from its parts across and along the ray, not from the hit point, which may be too far
  // off to show a small radius.
  Vector normal = subtract(cross(step, area), times(step, sqrt(room)));
  return (RayHit){larger((approach - sqrt(room)) / square, 0), is_zero(normal) ? negate(step) : normal};
}

// Crossing with the axis flattens a cylinder into a disc.
static RayHit enter_cylinder(Vector offset, Vector step, Vector span, double radius) {
  Vector axis = rescale_pow2(span);
  RayHit hit = enter_ball(cross(offset, axis), cross(step, axis), radius * radius * dot(axis, axis));
  if (hit.t == INFINITY) return hit;
  double along = dot(offset, axis) + hit.t * dot(step, axis);
  return (RayHit){along >= 0 && along <= dot(span, axis) ? hit.t : INFINITY,
                  cross(axis, rescale_pow2(hit.normal))};
}

// At a tangent, rounding may put a hit on an end's ball just inside the cylinder, whose normal it then takes.
static RayHit enter_cap(Vector offset, Vector step, Vector inward, double radius) {
  RayHit hit = enter_ball(offset, step, radius * radius);
  if (dot(hit.normal, inward) <= 0) return hit;
  Vector axis = normalize(inward), normal = normalize(hit.normal),
         sideways = cross(axis, cross(normal, axis));
  if (radius * dot(normal, axis) >= length(inward)) return hit; // it is on the other ball too
  return (RayHit){hit.t, is_zero(sideways) ? any_perpendicular(axis) : sideways};
}

static RayHit earlier(RayHit best, RayHit other) { return other.t < best.t ? other : best; }

// A ball, or a capsule as two balls and the cylinder between. The ends are relative to the ray's origin.
static bool cast_round(const Ray *ray, Vector first, Vector second, double radius, RayHit *hit) {
  ClosestPoints start = obb_closest_on_segment(ZERO, first, second);
  Vector span = subtract(second, first);
  if (start.distance <= radius) {
    Vector bare = is_zero(span) ? negate(ray->step) : any_perpendicular(span); // on a core without a radius
    *hit = (RayHit){0, start.distance < radius ? ZERO : normalize(radius > 0 ? start.direction : bare)};
    return true;
  }
  *hit = enter_cap(negate(first), ray->step, span, radius);
  if (!is_zero(span)) {
    *hit = earlier(enter_cylinder(negate(first), ray->step, span, radius), *hit);
    *hit = earlier(*hit, enter_cap(negate(second), ray->step, negate(span), radius));
  }
  if (hit->t > ray->limit || hit->t == INFINITY) return false;
  hit->normal = normalize(hit->normal);
  return true;
}

bool obb_ray_cast_general(const Ray *ray, const Shape *shape, RayHit *hit) {
  ASSERT(ray->dimensions == shape->dimensions);
  Vector center = subtract(shape_get(shape, ROW_CENTER), ray->origin);
  switch (shape_kind(shape)) {
  case KIND_BOX: break; // it has a kernel
  case KIND_POLYGON: return cast_outline(ray, shape, hit);
  case KIND_CAPSULE:
    if (shape->dimensions == 2 && shape->radius == 0) return cast_outline(ray, shape, hit);
    return cast_round(ray, add(center, shape_placed_vertex(shape, 0)),
                      add(center, shape_placed_vertex(shape, 1)), shape->radius, hit);
  case KIND_BALL: return cast_round(ray, center, center, shape->radius, hit);
  case KIND_HULL: return obb_ray_cast_hull(ray, shape, hit);
  }
  UNREACHABLE();
}
