// A ray through a mesh (Woop, Benthin and Wald, Watertight Ray/Triangle Intersection, 2013). A shear makes
// the ray an axis, and the signs of three areas then tell whether it passes inside a triangle. Within
// rounding of an edge the kernel declines, so that a ray finds no gap even at a T-junction.
//
// Include the headers of Quad and Lanes first.
#ifndef OBB_COLLIDE_KERNELS_TRIANGLE_RAY_H
#define OBB_COLLIDE_KERNELS_TRIANGLE_RAY_H

#include "bvh/static_kernel.h"
#include "bvh/wave_kernel.h"
#include "collide/kernels/triangles.h"

typedef struct ShearedCast {
  TreeCast *cast;
  const Triangle *triangles;
  int axes[3];      // the ray's longest comes last
  double origin[3]; // in that order
  double slopes[2];
  double noise; // of a coordinate
} ShearedCast;

KERNEL void shear_along(ShearedCast *shear, const SweptExtent *ray, const PartList *mesh) {
  Vector sizes = absolute(ray->step);
  const double *origin = &ray->start.center.x, *step = &ray->step.x;
  int z = (sizes.y > sizes.x) | (sizes.z > larger(sizes.x, sizes.y)) << 1; // 3 means 2
  z -= z == 3;
  int x = z == 0, y = 2 - (z == 2);
  double reach = larger(max_abs(mesh->bounds.low), max_abs(mesh->bounds.high));
  *shear = (ShearedCast){NULL,
                         mesh->triangles,
                         {x, y, z},
                         {origin[x], origin[y], origin[z]},
                         {step[x] / step[z], step[y] / step[z]},
                         8 * DOUBLE_NOISE * (max_abs(ray->start.center) + reach) + 1e-100};
}

// One corner of each of four triangles.
typedef struct Sheared {
  Quad x, y;
} Sheared;

KERNEL Sheared shear_corners(const ShearedCast *shear, const Triangle *const four[4], int corner) {
  Quad numbers[3];
  UNROLLED for (int i = 0; i < 3; i++) {
    int axis = shear->axes[i];
    numbers[i] = quad_of((&four[0]->corners[corner].x)[axis], (&four[1]->corners[corner].x)[axis],
                         (&four[2]->corners[corner].x)[axis], (&four[3]->corners[corner].x)[axis]);
    numbers[i] = quad_subtract(numbers[i], quad_splat(shear->origin[i]));
  }
  return (Sheared){quad_subtract(numbers[0], quad_multiply(numbers[2], quad_splat(shear->slopes[0]))),
                   quad_subtract(numbers[1], quad_multiply(numbers[2], quad_splat(shear->slopes[1])))};
}

KERNEL Quad sheared_size(Sheared p) { return quad_add(quad_abs(p.x), quad_abs(p.y)); }

// For a ray whose line passes inside. The normal faces the ray, and its largest component is ±1. So a hit on
// an upright triangle is exact.
KERNEL Verdict cast_at_plane(const SweptExtent *ray, double limit, double noise, const Triangle *triangle,
                             RayHit *hit) {
  Vector normal = triangle_normal(triangle);
  normal = divide(normal, copysign(max_abs(normal), -dot(normal, ray->step)));
  double height = dot(normal, subtract(ray->start.center, triangle->corners[0])),
         speed = -dot(normal, ray->step);
  double within = smaller(height, speed * limit - height);
  *hit = (RayHit){height / speed, normal};
  return within > noise ? VERDICT_YES : within < -noise ? VERDICT_NO : VERDICT_UNSURE;
}

KERNEL void cast_at_triangles(void *context, Entered leaves) {
  const ShearedCast *shear = context;
  MeshRay *ray = (MeshRay *)shear->cast;
  while (leaves.lanes) {
    const Triangle *four[4];
    unsigned cycle = leaves.lanes * 0x01010101U, real = 0; // too few lanes come round again
    UNROLLED for (int i = 0; i < 4; i++, cycle &= cycle - 1) {
      four[i] = shear->triangles + child_leaf(leaves.node->children[first_bit(cycle) & (LANES - 1)]);
      real |= (unsigned)(first_bit(cycle) < LANES) << i;
    }
    leaves.lanes = cycle & 0xFF;
    Sheared a = shear_corners(shear, four, 0), b = shear_corners(shear, four, 1),
            c = shear_corners(shear, four, 2);
    Quad u = quad_determinant(b.x, b.y, c.x, c.y), v = quad_determinant(c.x, c.y, a.x, a.y),
         w = quad_determinant(a.x, a.y, b.x, b.y);
    Quad noise = quad_multiply(quad_add(quad_add(sheared_size(a), sheared_size(b)), sheared_size(c)),
                               quad_splat(shear->noise));
    Quad inside =
        quad_max(quad_min(quad_min(u, v), w), quad_subtract(quad_splat(0), quad_max(quad_max(u, v), w)));
    unsigned unsure = quad_at_least(noise, inside);
    for (unsigned met = quad_at_least(quad_add(inside, noise), quad_splat(0)) & real; met; met &= met - 1) {
      const Triangle *triangle = four[first_bit(met)];
      RayHit hit;
      Verdict verdict = unsure >> first_bit(met) & 1
                            ? VERDICT_UNSURE
                            : cast_at_plane(&ray->cast.local.path, ray->limit, shear->noise, triangle, &hit);
      if (verdict == VERDICT_NO) continue;
      ray->visit(ray, (PartId){(int)(triangle - shear->triangles) + 1}, verdict == VERDICT_YES ? &hit : NULL);
      if (is_stopped(&ray->cast)) return;
    }
  }
}

static TARGET void mesh_ray_cast(MeshRay *ray) {
  const PartList *mesh = shape_part_list(ray->cast.shape);
  ShearedCast shear;
  shear_along(&shear, &ray->cast.local.path, mesh);
  shear.cast = &ray->cast.local;
  cast_static_tree(&mesh->tree, &ray->cast.local.path, &shear, cast_at_triangles);
}

// On the stack, a child is its lane_id. A node's triangles are tested before its other children are.
static TARGET RaySet mesh_cast_rays(MeshRay *const *rays, int count) {
  Wave wave; // not cleared, for its size
  ShearedCast shears[WAVE_RAYS];
  const StaticNode *roots[WAVE_RAYS];
  unsigned leaves[WAVE_RAYS];
  RaySet going = wave.spilled = 0;
  for (int i = 0; i < count; i++) {
    const PartList *mesh = shape_part_list(rays[i]->cast.shape);
    shear_along(shears + i, &rays[i]->cast.local.path, mesh);
    shears[i].cast = &rays[i]->cast.local;
    const SweptExtent *path = &rays[i]->cast.local.path;
    start_ray(wave.rays + i, path, stride_of(path), mesh->tree.origin, 0, 3);
    wave.rays[i].next.node = 0;
    roots[i] = mesh->tree.nodes;
    going |= ray_if(i, true);
  }
  while (going) {
    Opened opened[WAVE_RAYS], *end = opened;
    RaySet at_leaves = 0;
    for (RaySet left = going; left;) {
      int i = take_bit(&left), at = wave.rays[i].next.node;
      const StaticNode *node = roots[i] + at;
      Spans spans = slab_spans(node->bounds, &wave.rays[i].slabs, wave.rays[i].limit, 3);
      leaves[i] = lanes_at_most(spans.near, spans.far) & lanes_negative(node->children);
      at_leaves |= ray_if(i, leaves[i] != 0);
      open_children(&wave, i, spans, node->children, at * LANES, end++);
    }
    for (RaySet left = at_leaves; left;) {
      int i = take_bit(&left);
      const int32_t *children = roots[i][wave.rays[i].next.node].children;
      prefetch_lines((uintptr_t)(shears[i].triangles + child_leaf(children[first_bit(leaves[i])])), 2);
      prefetch_lines((uintptr_t)(shears[i].triangles + child_leaf(children[second_lane(leaves[i])])), 2);
    }
    push_children(opened, end);
    while (at_leaves) {
      int i = take_bit(&at_leaves);
      cast_at_triangles(shears + i, (Entered){roots[i] + wave.rays[i].next.node, leaves[i]});
      prune_ray(wave.rays + i, larger(rays[i]->cast.local.path.limit, 0));
    }
    for (RaySet left = going; left;) {
      int i = take_bit(&left);
      uint32_t entry = pop_entry(wave.rays + i);
      int32_t child = roots[i][entry / LANES].children[entry % LANES] & (int32_t)if_going(wave.rays + i);
      prefetch_static_node(roots[i] + child);
      wave.rays[i].next.node = child;
      going ^= ray_if(i, child == NO_CHILD);
    }
  }
  return wave.spilled;
}

#endif
