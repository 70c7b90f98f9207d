// A ray's getters and setters.
#include "lua/shape/methods.h"
#include "lua/shape/setters.h"

static int get_origin(Object *self, Object *other, Call *call) {
  give_vector(call->results, ray_of(self)->origin, dimensions_of(self));
  return DONE;
}

static int get_direction(Object *self, Object *other, Call *call) {
  give_vector(call->results, ray_direction(ray_of(self)), dimensions_of(self));
  return DONE;
}

static int get_length(Object *self, Object *other, Call *call) {
  give_number(call->results, ray_of(self)->length);
  return DONE;
}

static int at(Object *self, Object *other, Call *call) {
  if (!check_finite(call, 0)) return REFUSED;
  const Ray *ray = ray_of(self);
  if (call->numbers[0] != ray->length && !check_coordinate(call, 0)) return REFUSED;
  give_vector(call->results, ray_point(ray, call->numbers[0] / ray->stride), dimensions_of(self));
  return DONE;
}

int obb_set_ray(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self), last = 2 * dimensions;
  double length = call->given > last ? call->numbers[last] : INFINITY;
  if (!check_point(call, 0, dimensions) || !obb_check_direction(call, dimensions, dimensions)) return REFUSED;
  if (call->given > last && !check_distance(call, last)) return REFUSED;
  obb_ray_set(ray_of(self), vector_at(call, 0, dimensions), vector_at(call, dimensions, dimensions),
              length + 0.0);
  return DONE;
}

int obb_set_ray_to(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions) || !check_point(call, dimensions, dimensions)) return REFUSED;
  obb_ray_set_to(ray_of(self), vector_at(call, 0, dimensions), vector_at(call, dimensions, dimensions));
  return DONE;
}

const Method obb_ray_methods[] = {
    {"getOrigin", get_origin, RAYS, GIVES_NUMBERS, .results = {2, 3}},
    {"getDirection", get_direction, RAYS, GIVES_NUMBERS, .results = {2, 3}},
    {"getLength", get_length, RAYS, GIVES_NUMBERS, .results = {1, 1}},
    {"at", at, RAYS, GIVES_NUMBERS, {2, 3}, .numbers = {1, 1}},
    {"set", obb_set_ray, RAYS, GIVES_SELF, .numbers = {5, 7}, .optional = {1, 1}},
    {"setTo", obb_set_ray_to, RAYS, GIVES_SELF, .numbers = {4, 6}},
    {NULL}};
