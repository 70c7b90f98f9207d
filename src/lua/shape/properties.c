// What a shape is: its size and outline, its layers and flags, and its one-way direction.
#include "lua/shape/methods.h"
#include "lua/shape/setters.h"

static Vector size_of(Object *self) { return shape_get(shape_of(self), ROW_SIZE); }

static int get_size(Object *self, Object *other, Call *call) {
  give_vector(call->results, size_of(self), dimensions_of(self));
  return DONE;
}

int obb_set_size(Object *self, Object *other, Call *call) {
  for (int i = 0; i < dimensions_of(self); i++)
    if (!check_size(call, i)) return REFUSED;
  return obb_set_row(self, ROW_SIZE, vector_at(call, 0, dimensions_of(self)), call);
}

static int get_axes(Object *self, Object *other, Call *call) {
  double *results = call->results;
  for (int i = 0, dimensions = dimensions_of(self); i < dimensions; i++)
    results = give_vector(results, shape_axis(shape_of(self), i, dimensions), dimensions);
  return DONE;
}

static int give_corners(Object *self, double *numbers) {
  int count = obb_shape_corner_count(shape_of(self)), dimensions = dimensions_of(self);
  for (int i = 0; i < count; i++)
    numbers = give_vector(numbers, obb_shape_corner(shape_of(self), i), dimensions);
  return count * dimensions;
}

static int get_points(Object *self, Object *other, Call *call) {
  call->clock++;
  return give_corners(self, call->list);
}

static int get_ends(Object *self, Object *other, Call *call) {
  give_corners(self, call->results);
  return DONE;
}

int obb_set_ends(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions) || !check_point(call, dimensions, dimensions)) return REFUSED;
  if (!obb_capsule_set_ends(shape_of(self), vector_at(call, 0, dimensions),
                            vector_at(call, dimensions, dimensions)))
    return refusal(call, dimensions, "takes the length " BEYOND_LIMIT);
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

static int get_radius(Object *self, Object *other, Call *call) {
  give_number(call->results, shape_size(shape_of(self), SIZE_RADIUS));
  return DONE;
}

static int set_round_size(Object *self, int index, Call *call) {
  if (!check_size(call, 0)) return REFUSED;
  return obb_set_row(self, ROW_SIZE, with_component(size_of(self), index, call->numbers[0] + 0.0), call);
}

int obb_set_radius(Object *self, Object *other, Call *call) {
  return set_round_size(self, SIZE_RADIUS, call);
}

static int get_length(Object *self, Object *other, Call *call) {
  give_number(call->results, shape_size(shape_of(self), SIZE_LENGTH));
  return DONE;
}

int obb_set_length(Object *self, Object *other, Call *call) {
  return set_round_size(self, SIZE_LENGTH, call);
}

static int get_layers(Object *self, Object *other, Call *call) {
  give_number(give_number(call->results, proxy_of(self)->layers), proxy_of(self)->mask);
  return DONE;
}

static int set_layers(Object *self, Object *other, Call *call) {
  Proxy *proxy = proxy_of(self);
  uint32_t bits[2] = {proxy->layers, proxy->mask};
  for (int i = 0; i < call->given; i++)
    if (!obb_to_bits(call->numbers[i], &bits[i])) return refusal(call, i, NOT_BITS);
  proxy->layers = bits[0];
  proxy->mask = bits[1];
  obb_proxy_changed(proxy);
  return DONE;
}

static int is_static(Object *self, Object *other, Call *call) { return proxy_of(self)->is_static; }
static int is_sensor(Object *self, Object *other, Call *call) { return proxy_of(self)->is_sensor; }

static int set_static(Object *self, Object *other, Call *call) {
  obb_proxy_set_static(proxy_of(self), call->numbers[0] != 0);
  return DONE;
}

static int set_sensor(Object *self, Object *other, Call *call) {
  proxy_of(self)->is_sensor = call->numbers[0] != 0;
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

static int get_one_way(Object *self, Object *other, Call *call) {
  give_vector(call->results, normalize(obb_one_way_direction(proxy_of(self))), dimensions_of(self));
  return is_one_way(proxy_of(self)) ? DONE : MISS;
}

int obb_set_one_way(Object *self, Object *other, Call *call) {
  if (call->given > 0 && !obb_check_direction(call, 0, dimensions_of(self))) return REFUSED;
  obb_set_one_way_direction(proxy_of(self), call->given > 0 ? vector_at(call, 0, dimensions_of(self)) : ZERO);
  obb_proxy_changed(proxy_of(self));
  return DONE;
}

const Method obb_property_methods[] = {
    {"getSize", get_size, BOXES, GIVES_NUMBERS, .results = {2, 3}},
    {"setSize", obb_set_size, BOXES, GIVES_SELF, .numbers = {2, 3}},
    {"getAxes", get_axes, BOXES, GIVES_NUMBERS, .results = {4, 9}},
    {"getPoints", get_points, BOXES | POLYGONS, GIVES_NUMBER_LIST, .takes_out = true},
    {"getEnds", get_ends, CAPSULES, GIVES_NUMBERS, .results = {4, 6}},
    {"setEnds", obb_set_ends, CAPSULES, GIVES_SELF, .numbers = {4, 6}},
    {"getRadius", get_radius, BALLS | CAPSULES, GIVES_NUMBERS, .results = {1, 1}},
    {"setRadius", obb_set_radius, BALLS | CAPSULES, GIVES_SELF, .numbers = {1, 1}},
    {"getLength", get_length, CAPSULES, GIVES_NUMBERS, .results = {1, 1}},
    {"setLength", obb_set_length, CAPSULES, GIVES_SELF, .numbers = {1, 1}},
    {"getLayers", get_layers, SHAPES, GIVES_BITS, .results = {2, 2}},
    {"setLayers", set_layers, SHAPES, GIVES_SELF, .numbers = {2, 2}, .optional = {1, 1}},
    {"isStatic", is_static, SHAPES, .gives = GIVES_BOOLEAN},
    {"setStatic", set_static, SHAPES, GIVES_SELF, .numbers = {1, 1}, .is_flag = true},
    {"isSensor", is_sensor, SHAPES, .gives = GIVES_BOOLEAN},
    {"setSensor", set_sensor, SHAPES, GIVES_SELF, .numbers = {1, 1}, .is_flag = true},
    {"getOneWay", get_one_way, SHAPES, GIVES_NUMBERS, .results = {2, 3}},
    {"setOneWay", obb_set_one_way, SHAPES, GIVES_SELF, .numbers = {2, 3}, .or_false = true},
    {NULL}};
