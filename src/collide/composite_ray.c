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

static inline bool keeps_lengths(const PartCast *cast) {
  if (cast->is_shifted) return true;
  Vector sizes = absolute(shape_scale(cast->shape));
  return sizes.x == 1 && sizes.y == 1 && sizes.z == 1;
}

// False if the scale is too extreme for that.
static inline bool can_cast_in_local_space(const PartCast *cast) {
  if (keeps_lengths(cast)) return true;
  Vector sizes = absolute(shape_scale(cast->shape));
  return cast->is_exact && max_abs(sizes) < 1e15 && smaller(smaller(sizes.x, sizes.y), sizes.z) > 1e-15;
}

// It may miss what lies beyond `limit`.
SPECIALIZED void find_earliest(RayWalk *walk, const Shape *shape, const Ray *ray, double limit,
                               bool takes_any) {
  ASSERT(ray->dimensions == shape->dimensions);
  const SweptExtent *path = &walk->cast.local.path;
  obb_aim_part_cast(&walk->cast, shape, &(SweptExtent){{ray->origin, ZERO}, ray->step, limit});
  walk->ray = ray;
  walk->local = (Ray){ray->dimensions, path->start.center, path->step, ray->limit,
                      keeps_lengths(&walk->cast) ? ray->stride : length(path->step)};
  walk->takes_any = takes_any;
  await_hits(&walk->earliest,
             tie_distance(placing_noise(shape) + DOUBLE_NOISE * max_abs(ray->origin)) / ray->stride);
  bool is_local = can_cast_in_local_space(&walk->cast);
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

NOT_INLINE bool obb_composite_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part) {
  RayWalk walk;
  find_earliest(&walk, shape, ray, ray->limit, !hit);
  if (walk.earliest.t == INFINITY || !hit) return walk.earliest.t < INFINITY;
  if (walk.earliest.is_disputed) resolve_seam(&walk);
  *hit = (RayHit){walk.earliest.t, walk.earliest.normal};
  *part = walk.earliest.parts.of_b.number;
  return true;
}

// Many rays. Seams bear on the normal and the part, and never on t.

static NOT_INLINE void cast_alone(CompositeRay *cast) {
  RayWalk walk;
  find_earliest(&walk, cast->shape, cast->ray, cast->limit, false);
  cast->t = walk.earliest.t;
}

typedef struct WavedRay {
  MeshRay mesh;
  CompositeRay *cast;
} WavedRay;

static void take_t(MeshRay *ray, PartId part, const RayHit *hit) {
  CompositeRay *cast = ((WavedRay *)ray)->cast;
  (void)part;
  if (!hit) {
    stop_part_cast(&ray->cast);
  } else if (!is_stopped(&ray->cast)) {
    cast->t = smaller(cast->t, hit->t);
    ray->cast.local.path.limit = smaller(cast->t, cast->limit);
  }
}

// A ray of which the kernel is unsure is stopped, and cast again alone.
void obb_composite_cast_rays(CompositeRay *casts, int count) {
  ASSERT(count <= WAVE_RAYS);
  WavedRay waved[WAVE_RAYS];
  MeshRay *rays[WAVE_RAYS];
  int wave_count = 0;
  for (CompositeRay *cast = casts; cast < casts + count; cast++) {
    const Ray *ray = cast->ray;
    MeshRay *mesh = rays[wave_count] = &waved[wave_count].mesh;
    bool is_mesh = cast->shape->kind == KIND_MESH;
    if (is_mesh)
      obb_aim_part_cast(&mesh->cast, cast->shape,
                        &(SweptExtent){{ray->origin, ZERO}, ray->step, cast->limit});
    if (is_mesh && can_cast_in_local_space(&mesh->cast)) {
      mesh->limit = ray->limit;
      mesh->visit = take_t;
      cast->t = INFINITY;
      waved[wave_count++].cast = cast;
    } else {
      cast_alone(cast);
    }
  }
  RaySet spilled = wave_count ? triangle_kernels()->cast_rays(rays, wave_count) : 0;
  for (int i = 0; i < wave_count; i++)
    if (spilled >> i & 1 || is_stopped(&rays[i]->cast)) cast_alone(waved[i].cast);
}
