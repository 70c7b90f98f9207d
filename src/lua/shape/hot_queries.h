// `collides`, `raycast` and `penetration`. A test of boxes takes less time than the calls that lead to it, so
// here it is compiled in line, once for each kind of Triple, and the usual calls bypass obb_dispatch.
//
// Include triple.h or triple_avx2.h first, and define HOT_QUERIES as the name of the list.
#ifndef OBB_LUA_SHAPE_HOT_QUERIES_H
#define OBB_LUA_SHAPE_HOT_QUERIES_H

#include "collide/kernels/box_ray.h"
#include "lua/runtime/dispatch.h"
#include "lua/shape/methods.h"

enum { BOX_2D = KIND_BOX, BOX_3D = KIND_BOX + IN_3D };

// Not in line, so that the quicker cases do not pay for its registers.
static NOT_INLINE TARGET int others_collide(Object *self, Object *other) {
  if (type_of(self) == BOX_3D && type_of(other) == BOX_3D)
    return cuboids_overlap(shape_of(self), shape_of(other), 0);
  if (is_one_of(other, RAYS)) return shape_ray_collides(shape_of(self), ray_of(other));
  return shapes_collide(shape_of(self), shape_of(other));
}

KERNEL int shape_collides(Object *self, Object *other) {
  if (type_of(self) == BOX_2D && type_of(other) == BOX_2D)
    return rectangles_overlap(shape_of(self), shape_of(other), 0);
  return others_collide(self, other);
}

static NOT_INLINE int cast_generally(const Ray *ray, const Shape *shape, double *results) {
  RayHit hit;
  int part = WHOLE_SHAPE;
  if (!shape_ray_cast(shape, ray, &hit, &part)) return MISS;
  return give_ray_hit(results, ray, hit, part, ray->dimensions);
}

KERNEL int cast_at_box(const Ray *ray, const Shape *box, double *results, int dimensions) {
  LocalRay local = localize(ray, box, dimensions);
  RayHit hit;
  if (!ray_overlaps_box(local, ray->limit, dimensions)) return MISS;
  if (!enter_slabs(local, ray, box, &hit, dimensions)) return cast_generally(ray, box, results);
  return give_ray_hit(results, ray, hit, WHOLE_SHAPE, dimensions);
}

KERNEL int cast(Object *ray, Object *shape, double *results) {
  if (type_of(shape) == BOX_2D) return cast_at_box(ray_of(ray), shape_of(shape), results, 2);
  if (type_of(shape) == BOX_3D) return cast_at_box(ray_of(ray), shape_of(shape), results, 3);
  return cast_generally(ray_of(ray), shape_of(shape), results);
}

static NOT_INLINE int give_penetration(Object *self, Object *other, double *results) {
  Separation separation;
  shapes_penetration(shape_of(self), shape_of(other), &separation);
  give_vector(give_number(results, larger(-separation.gap, 0)), separation.normal, dimensions_of(self));
  return DONE;
}

KERNEL int penetrate(Object *self, Object *other, double *results) {
  return shape_collides(self, other) ? give_penetration(self, other, results) : MISS;
}

static TARGET int collides(Object *self, Object *other, Call *call) { return shape_collides(self, other); }
static TARGET int ray_collides(Object *self, Object *other, Call *call) {
  return others_collide(other, self);
}
static TARGET int raycast(Object *self, Object *other, Call *call) {
  return cast(other, self, call->results);
}
static TARGET int ray_raycast(Object *self, Object *other, Call *call) {
  return cast(self, other, call->results);
}
static TARGET int penetration(Object *self, Object *other, Call *call) {
  return penetrate(self, other, call->results);
}

// Whether the arguments are just two objects of these types, both 2D or both 3D. To save a call, it then
// leaves their metatables on the stack.
KERNEL bool are_usual(lua_State *L, Object **self, unsigned selves, Object **other, unsigned others) {
  *other = lua_touserdata(L, 2);
  if (!*other) return false;
  // In a loop over many, the second is the one that is not in the cache. It arrives during the checks.
  PREFETCH((char *)*other + 64);
  PREFETCH((char *)*other + 128);
  const Library *library = library_of(L);
  *self = lua_touserdata(L, 1);
  int pushed = lua_getmetatable(L, 1) + lua_getmetatable(L, 2);
  // Scripts cannot obtain obb's metatables, so finding them at 3 and 4 proves that there were two arguments.
  if (*self && is_own_metatable(L, 3, library) && is_own_metatable(L, 4, library) &&
      is_one_of(*self, selves) && is_one_of(*other, others) && dimensions_of(*self) == dimensions_of(*other))
    return true;
  lua_pop(L, pushed);
  return false;
}

// Pushes nil for a miss, and else one number and then that many vectors, and any part.
KERNEL int push_outcome(lua_State *L, int outcome, const double *results, int vectors, const Object *self) {
  if (outcome == MISS) {
    lua_pushnil(L);
    return 1;
  }
  int count = 1 + vectors * dimensions_of(self);
  for (int i = 0; i < count; i++) lua_pushnumber(L, results[i]);
  if (outcome == DONE_WITH_PART) push_bits(L, results[count++]);
  return count;
}

static TARGET int call_collides(lua_State *L) {
  Object *self = NULL, *other = NULL;
  if (!are_usual(L, &self, SHAPES, &other, SHAPES | RAYS)) return obb_dispatch(L);
  lua_pushboolean(L, shape_collides(self, other));
  return 1;
}

static TARGET int call_raycast(lua_State *L) {
  Object *shape = NULL, *ray = NULL;
  double results[8];
  if (!are_usual(L, &shape, SHAPES, &ray, RAYS)) return obb_dispatch(L);
  return push_outcome(L, cast(ray, shape, results), results, 2, shape);
}

static TARGET int call_ray_raycast(lua_State *L) {
  Object *shape = NULL, *ray = NULL;
  double results[8];
  if (!are_usual(L, &ray, RAYS, &shape, SHAPES)) return obb_dispatch(L);
  return push_outcome(L, cast(ray, shape, results), results, 2, shape);
}

static TARGET int call_penetration(lua_State *L) {
  Object *self = NULL, *other = NULL;
  double results[4];
  if (!are_usual(L, &self, SHAPES, &other, SHAPES)) return obb_dispatch(L);
  return push_outcome(L, penetrate(self, other, results), results, 1, self);
}

const Method HOT_QUERIES[] = {
    {"collides", collides, SHAPES, GIVES_BOOLEAN, .others = SHAPES | RAYS, .function = call_collides},
    {"collides", ray_collides, RAYS, GIVES_BOOLEAN, .others = SHAPES},
    {"raycast",
     raycast,
     SHAPES,
     GIVES_NUMBERS,
     {5, 7},
     .others = RAYS,
     .gives_part = true,
     .function = call_raycast},
    {"raycast",
     ray_raycast,
     RAYS,
     GIVES_NUMBERS,
     {5, 7},
     .others = SHAPES,
     .gives_part = true,
     .function = call_ray_raycast},
    {"penetration",
     penetration,
     SHAPES,
     GIVES_NUMBERS,
     {3, 4},
     .others = SHAPES,
     .function = call_penetration},
    {NULL}};

#endif
