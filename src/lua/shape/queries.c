// The queries on one shape or two, other than those in hot_queries.h.
#include "lua/runtime/callbacks.h"
#include "lua/runtime/dispatch.h"
#include "lua/shape/methods.h"

enum { FEW_PAIRS = LIST_ROOM / (3 * MAX_MANIFOLD_POINTS), TOO_LONG = LIST_ROOM + 1 };

static double *give_manifold(double *numbers, const Manifold *manifold, int dimensions) {
  for (int i = 0; i < manifold->count; i++) numbers = give_vector(numbers, manifold->points[i], dimensions);
  return numbers;
}

static NOT_INLINE int contacts_of_parts(const Shape *a, const Shape *b, double *list) {
  PartPair pairs[FEW_PAIRS * TOUCHING_PAIR_BYTES / sizeof(PartPair) + 1];
  int count = obb_find_touching_parts(a, b, pairs, FEW_PAIRS);
  if (count > FEW_PAIRS) return TOO_LONG;
  double *end = list;
  for (int i = 0; i < count; i++) {
    Manifold manifold;
    obb_composite_manifold(a, b, pairs[i], &manifold);
    end = give_manifold(end, &manifold, a->dimensions);
  }
  return (int)(end - list);
}

static int contacts(Object *self, Object *other, Call *call) {
  const Shape *a = shape_of(self), *b = shape_of(other);
  Manifold manifold;
  call->clock++;
  if (!are_convex(a, b)) return contacts_of_parts(a, b, call->list);
  if (!obb_parts_manifold(a, b, &manifold)) return 0;
  return (int)(give_manifold(call->list, &manifold, a->dimensions) - call->list);
}

// Growing the scratch may run a finalizer, so the pairs are then found again.
static int push_many_contacts(lua_State *L, const Arguments *arguments) {
  const Shape *a = shape_of(arguments->self), *b = shape_of(arguments->other);
  int scratch = obb_borrow_scratch(L), room = 0, count = FEW_PAIRS, length = 0;
  PartPair *pairs = NULL;
  while (count > room) {
    room = count;
    pairs = obb_scratch_memory(L, scratch, TOUCHING_PAIR_BYTES, &room);
    count = obb_find_touching_parts(a, b, pairs, room);
    if (count > MAX_TOUCHING_PAIRS)
      obb_call_error(L, lua_pushfstring(L, "more than %d pairs of parts touch", MAX_TOUCHING_PAIRS));
  }
  for (int i = 0; i < count; i++) {
    Manifold manifold;
    obb_composite_manifold(a, b, pairs[i], &manifold);
    for (int k = 0; k < manifold.count; k++)
      length = append_vector(L, arguments->last, length, manifold.points[k], a->dimensions);
  }
  obb_return_scratch(L, scratch);
  return obb_end_list(L, arguments->last, length);
}

static int call_contacts(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  int length = contacts(arguments.self, arguments.other, arguments.call);
  return length == TOO_LONG ? push_many_contacts(L, &arguments) : obb_push_call_list(L, &arguments, length);
}

static int distance(Object *self, Object *other, Call *call) {
  Distance found;
  if (!shapes_distance(shape_of(self), shape_of(other), &found)) return MISS;
  return give_distance(call->results, &found, dimensions_of(self));
}

static int sweep(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector step = vector_at(call, 0, dimensions);
  SweepHit hit;
  if (!shapes_sweep(shape_of(self), &step, shape_of(other), &hit)) return MISS;
  return give_sweep_hit(call->results, &hit, sweep_hit_point(shape_of(self), &step, shape_of(other), &hit),
                        dimensions);
}

static int sweep_to(Object *self, Object *other, Call *call) {
  const Shape *a = shape_of(self), *b = shape_of(other);
  Swing swing;
  SweepHit hit;
  if (!obb_check_swing(call, a, &swing)) return REFUSED;
  if (!shapes_swing(a, &swing, b, &hit)) return MISS;
  return give_sweep_hit(call->results, &hit, swing_hit_point(a, &swing, b, &hit), a->dimensions);
}

static int contains(Object *self, Object *other, Call *call) {
  if (!check_point(call, 0, dimensions_of(self))) return REFUSED;
  return shape_contains(shape_of(self), vector_at(call, 0, dimensions_of(self)));
}

static int closest_point(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Vector point = vector_at(call, 0, dimensions);
  if (!shape_closest_point(shape_of(self), &point)) return MISS;
  give_vector(call->results, point, dimensions);
  return DONE;
}

static int project(Object *self, Object *other, Call *call) {
  if (!obb_check_direction(call, 0, dimensions_of(self))) return REFUSED;
  Interval span = shape_projection(shape_of(self), normalize(vector_at(call, 0, dimensions_of(self))));
  give_number(give_number(call->results, span.low), span.high);
  return DONE;
}

static int get_bounds(Object *self, Object *other, Call *call) {
  shape_bounds(shape_of(self), call->results);
  for (int i = 0; i < 2 * dimensions_of(self); i++) give_number(call->results + i, call->results[i]);
  return DONE;
}

const Method obb_shape_queries[] = {
    {"contacts", contacts, SHAPES, GIVES_NUMBER_LIST, .others = SHAPES, .takes_out = true,
     .function = call_contacts},
    {"distance", distance, SHAPES, GIVES_NUMBERS, {5, 7}, .others = SHAPES},
    {"sweep", sweep, SHAPES, GIVES_NUMBERS, {5, 7}, .others = SHAPES, .numbers = {2, 3}, .gives_part = true},
    {"sweepTo",
     sweep_to,
     SHAPES,
     GIVES_NUMBERS,
     {5, 7},
     .others = SHAPES,
     .numbers = {3, 7},
     .gives_part = true},
    {"contains", contains, SHAPES, GIVES_BOOLEAN, .numbers = {2, 3}},
    {"closestPoint", closest_point, SHAPES, GIVES_NUMBERS, {2, 3}, .numbers = {2, 3}},
    {"project", project, SHAPES, GIVES_NUMBERS, {2, 2}, .numbers = {2, 3}},
    {"getBounds", get_bounds, SHAPES, GIVES_NUMBERS, .results = {4, 6}},
    {NULL}};
