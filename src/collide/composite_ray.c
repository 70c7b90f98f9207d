// The ray is taken to local space, where the parts are as they were given. So parts that were given the same
// corner still share it, and none needs placing.
#include "collide/composite_ray.h"

#include "collide/kernels/triangles.h"
#include "collide/overlap.h"
#include "collide/ray_cast.h"
#include "collide/seams.h"

// It is not cleared, for its size.
typedef struct RayWalk {
  union {
    PartCast cast;
    MeshRay mesh;
  };
  const Ray *ray;
  Ray local;
  bool takes_any;
  Earliest earliest;
  Dispute dispute;
  PartStorage storage;
} RayWalk;

static inline void offer(RayWalk *walk, RayHit hit, PartId part) {
  offer_hit(&walk->earliest, hit.t, hit.normal, (PartPair){ONLY_PART, part});
  walk->cast.local.path.limit = walk->takes_any ? -1 : smaller(last_tie(&walk->earliest), walk->ray->limit);
}

// Normals scale inversely.
static NOT_INLINE Vector transform_normal(const Shape *shape, Vector local) {
  Vector scale = shape_scale(shape), world = ZERO;
  local = multiply(local, divide_each((Vector){fabs(scale.x), fabs(scale.x), fabs(scale.x)}, scale));
  for (int i = 0; i < shape->dimensions; i++)
    world = advance(world, shape_axis(shape, i, shape->dimensions), component(local, i));
  return world;
}

static inline Vector world_normal(const PartCast *cast, Vector local) {
  return cast->is_shifted ? local : transform_normal(cast->shape, local);
}

// In world space, with the general code. A triangle is hit on the side that faces the ray, and on its rim
// only by a ray in its plane.
static NOT_INLINE void cast_at_placed_part(PartCast *cast, PartId part) {
  RayWalk *walk = (RayWalk *)cast;
  const Shape *placed = obb_place_part(cast->shape, part, &walk->storage);
  RayHit hit;
  if (!ray_cast_part(walk->ray, placed, &hit)) return;
  if (cast->shape->kind == KIND_MESH) {
    Convex triangle;
    obb_convex_init(&triangle, placed, &ZERO);
    Vector side = normalize(obb_hull_face_normal(&triangle, 0));
    double speed = dot(side, walk->ray->step);
    if (fabs(speed) > 1e-12 * walk->ray->stride || hit.t == 0) hit.normal = speed > 0 ? negate(side) : side;
  }
  offer(walk, hit, part);
}

static void take_triangle(MeshRay *ray, PartId part, const RayHit *hit) {
  RayWalk *walk = (RayWalk *)ray;
  if (!hit) {
    cast_at_placed_part(&walk->cast, part);
  } else if (hit->t <= last_tie(&walk->earliest)) {
    // No scale that comes here makes its square overflow, so it needs none of normalize's rescaling.
    Vector normal = world_normal(&walk->cast, hit->normal);
    offer(walk, (RayHit){hit->t, divide(normal, length(normal))}, part);
  }
}

// Rounding leaves cracks between parts such as cells of 0.1. So a ray that misses is tried again, a few units
// in the last place nearer to the part.
static bool cast_across_crack(Ray *ray, const Shape *part, Vector shift, RayHit *hit) {
  Extent extent = shape_extent(part);
  Vector toward = subtract(extent.center, ray->origin);
  double t = clamp(dot(toward, ray->step) / dot(ray->step, ray->step), 0, ray->limit);
  double noise =
      DOUBLE_NOISE * (max_abs(shift) + max_abs(extent.center) + max_abs(toward) + max_abs(extent.half));
  toward = advance(toward, ray->step, -t);
  Vector nudge = {copysign(noise, toward.x), copysign(noise, toward.y), copysign(noise, toward.z)};
  ray->origin = add(ray->origin, load_vector(&nudge.x, ray->dimensions));
  return ray_cast_part(ray, part, hit);
}

static void cast_at_local_part(PartCast *cast, PartId part) {
  RayWalk *walk = (RayWalk *)cast;
  Vector shift;
  const Shape *stored = obb_local_part(cast->shape, part, &walk->storage, &shift);
  Ray ray = walk->local;
  RayHit hit;
  ray.origin = subtract(ray.origin, shift);
  if (ray_cast_part(&ray, stored, &hit) || cast_across_crack(&ray, stored, shift, &hit))
    offer(walk, (RayHit){hit.t, world_normal(cast, hit.normal)}, part);
}

// Returns false if the scale is too extreme to work in local space.
static inline bool localize_ray(RayWalk *walk) {
  const SweptExtent *path = &walk->cast.local.path;
  walk->local = (Ray){walk->ray->dimensions, path->start.center, path->step, path->limit, walk->ray->stride};
  if (walk->cast.is_shifted) return true;
  Vector sizes = absolute(shape_scale(walk->cast.shape));
  if (sizes.x == 1 && sizes.y == 1 && sizes.z == 1) return true;
  walk->local.stride = length(path->step);
  return walk->cast.is_exact && max_abs(sizes) < 1e15 && smaller(smaller(sizes.x, sizes.y), sizes.z) > 1e-15;
}

static inline void find_earliest(RayWalk *walk) {
  const Shape *shape = walk->cast.shape;
  bool is_local = localize_ray(walk);
  if (is_local && shape->kind == KIND_MESH) {
    walk->mesh.limit = walk->ray->limit;
    walk->mesh.visit = take_triangle;
    triangle_kernels()->ray_cast(&walk->mesh);
  } else {
    walk->cast.visit = is_local ? cast_at_local_part : cast_at_placed_part;
    obb_cast_parts(&walk->cast);
  }
}

// Seams.

static void hear_part_at_hit(PartCast *cast, PartId part) {
  RayWalk *walk = (RayWalk *)cast;
  Vector point = ray_point(walk->ray, walk->earliest.t);
  ConvexPair pair;
  pair_init_point(&pair, point, obb_place_part(cast->shape, part, &walk->storage));
  double gap = obb_separation(&pair).gap;
  if (gap < -walk->dispute.depth && walk->dispute.is_at_start) {
    walk->dispute.claim = CLAIM_HIDDEN_FACE;
    stop_part_cast(cast);
  } else if (gap <= walk->dispute.depth) {
    obb_hear_claim(&walk->dispute, &pair, (PartPair){ONLY_PART, part}, point);
  }
}

// A ray that starts where every face is hidden starts inside.
static NOT_INLINE void resolve_seam(RayWalk *walk) {
  Earliest *earliest = &walk->earliest;
  const Ray *ray = walk->ray;
  walk->dispute = (Dispute){NULL,
                            walk->cast.shape,
                            ray_direction(ray),
                            earliest->t * ray->stride,
                            2 * earliest->tie * ray->stride,
                            earliest->t <= earliest->tie};
  visit_parts(&walk->cast, walk->cast.shape, &(SweptExtent){{ray_point(ray, earliest->t)}, ZERO, 1},
              hear_part_at_hit);
  settle_dispute(&walk->dispute, earliest);
  bool is_solid = walk->cast.shape->kind != KIND_MESH;
  if (is_solid && walk->dispute.is_at_start && walk->dispute.claim == CLAIM_HIDDEN_FACE)
    earliest->normal = ZERO;
}

bool obb_composite_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part) {
  ASSERT(ray->dimensions == shape->dimensions);
  RayWalk walk;
  SweptExtent path = ray_path(ray);
  obb_aim_part_cast(&walk.cast, shape, &path);
  walk.ray = ray;
  walk.takes_any = !hit;
  await_hits(&walk.earliest,
             tie_distance(placing_noise(shape) + DOUBLE_NOISE * max_abs(ray->origin)) / ray->stride);
  find_earliest(&walk);
  if (walk.earliest.t == INFINITY || !hit) return walk.earliest.t < INFINITY;
  if (walk.earliest.is_disputed) resolve_seam(&walk);
  *hit = (RayHit){walk.earliest.t, walk.earliest.normal};
  *part = walk.earliest.parts.of_b.number;
  return true;
}
