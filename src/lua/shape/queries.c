// The queries on one shape or two, other than those in hot_queries.h.
#include "lua/shape/methods.h"

static int contacts(Object *self, Object *other, Call *call) {
  int count = obb_shapes_contacts(shape_of(self), shape_of(other), call->list, LIST_ROOM);
  for (int i = 0; i < count; i++) give_number(call->list + i, call->list[i]);
  call->clock++;
  return count;
}

static int distance(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  Distance found;
  obb_shapes_distance(shape_of(self), shape_of(other), &found);
  give_vector(give_vector(give_number(call->results, found.distance), found.on_a, dimensions), found.on_b,
              dimensions);
  return DONE;
}

static int sweep(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector step = vector_at(call, 0, dimensions);
  SweepHit hit;
  if (!obb_shapes_sweep(shape_of(self), step, shape_of(other), &hit)) return MISS;
  give_sweep_hit(call->results, shape_of(self), step, shape_of(other), &hit);
  return DONE;
}

static int contains(Object *self, Object *other, Call *call) {
  if (!check_point(call, 0, dimensions_of(self))) return REFUSED;
  return obb_shape_contains(shape_of(self), vector_at(call, 0, dimensions_of(self)));
}

static int closest_point(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  give_vector(call->results, obb_shape_closest_point(shape_of(self), vector_at(call, 0, dimensions)),
              dimensions);
  return DONE;
}

static int project(Object *self, Object *other, Call *call) {
  if (!obb_check_direction(call, 0, dimensions_of(self))) return REFUSED;
  Interval span = obb_shape_project(shape_of(self), normalize(vector_at(call, 0, dimensions_of(self))));
  give_number(give_number(call->results, span.low), span.high);
  return DONE;
}

static int get_bounds(Object *self, Object *other, Call *call) {
  obb_shape_bounds(shape_of(self), call->results);
  for (int i = 0; i < 2 * dimensions_of(self); i++) give_number(call->results + i, call->results[i]);
  return DONE;
}

const Method obb_shape_queries[] = {
    {"contacts", contacts, SHAPES, GIVES_NUMBER_LIST, .others = SHAPES, .takes_out = true},
    {"distance", distance, SHAPES, GIVES_NUMBERS, {5, 7}, .others = SHAPES},
    {"sweep", sweep, SHAPES, GIVES_NUMBERS, {5, 7}, .others = SHAPES, .numbers = {2, 3}},
    {"contains", contains, SHAPES, GIVES_BOOLEAN, .numbers = {2, 3}},
    {"closestPoint", closest_point, SHAPES, GIVES_NUMBERS, {2, 3}, .numbers = {2, 3}},
    {"project", project, SHAPES, GIVES_NUMBERS, {2, 2}, .numbers = {2, 3}},
    {"getBounds", get_bounds, SHAPES, GIVES_NUMBERS, .results = {4, 6}},
    {NULL}};
