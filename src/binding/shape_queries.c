// Questions about one shape or two, other than those in hot_queries.h.
#include "binding/library.h"
#include "geometry/collide.h"
#include "geometry/patch.h"
#include "geometry/sweep.h"

static int contacts(Object *self, Object *other, Call *call) {
  call->clock++;
  if (!shapes_touch(shape_of(self), shape_of(other))) return 0;
  Pair pair;
  Patch patch;
  obb_pair_init(&pair, shape_of(self), ZERO, shape_of(other));
  obb_patch(&pair, obb_separation(&pair).normal, &patch);
  double *end = call->list;
  for (int i = 0; i < patch.count; i++) end = give_vector(end, patch.points[i], dimensions_of(self));
  return (int)(end - call->list);
}

static int distance(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  Distance found = obb_distance(shape_of(self), shape_of(other));
  give_vector(give_vector(give_number(call->results, found.distance), found.on_a, dimensions), found.on_b,
              dimensions);
  return DONE;
}

static int sweep(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector step = vector_at(call, 0, dimensions);
  Pair pair;
  Impact impact;
  obb_pair_init(&pair, shape_of(self), ZERO, shape_of(other));
  if (!obb_sweep(&pair, step, SLOP, &impact)) return MISS;
  give_impact(call->results, &pair, step, &impact);
  return DONE;
}

static int contains(Object *self, Object *other, Call *call) {
  if (!check_point(call, 0, dimensions_of(self))) return REFUSED;
  return obb_contains(shape_of(self), vector_at(call, 0, dimensions_of(self)));
}

static int closest_point(Object *self, Object *other, Call *call) {
  int is_inside = contains(self, other, call);
  if (is_inside == REFUSED) return REFUSED;
  Vector point = vector_at(call, 0, dimensions_of(self));
  give_vector(call->results, is_inside ? point : obb_closest_point(shape_of(self), point),
              dimensions_of(self));
  return DONE;
}

static int project(Object *self, Object *other, Call *call) {
  if (!obb_check_direction(call, 0, dimensions_of(self))) return REFUSED;
  Interval span = obb_shape_project(shape_of(self), normalize(vector_at(call, 0, dimensions_of(self))));
  give_number(give_number(call->results, span.low), span.high);
  return DONE;
}

static int get_bounds(Object *self, Object *other, Call *call) {
  for (int axis = 0, dimensions = dimensions_of(self); axis < dimensions; axis++) {
    Interval span = obb_shape_project(shape_of(self), world_axis(axis));
    give_number(call->results + axis, span.low);
    give_number(call->results + dimensions + axis, span.high);
  }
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
