#include "world/proxy.h"

static char *end_of_shape(const Proxy *proxy) {
  Shape *shape = proxy_shape(proxy);
  size_t cells = shape->kind == KIND_GRID ? obb_grid_bytes(shape->dimensions, shape_grid(shape)->counts) : 0;
  return (char *)shape + bytes_of_shape(shape) + cells;
}

Vector obb_one_way_direction(const Proxy *proxy) {
  if (!is_one_way(proxy)) return ZERO;
  int dimensions = proxy_shape(proxy)->dimensions;
  int sign = proxy->one_way_axis < 0 ? -1 : 1, axis = sign * proxy->one_way_axis - 1;
  double others[2] = {0};
  memcpy(others, end_of_shape(proxy), one_way_bytes(dimensions));
  Vector direction = with_component(ZERO, axis, sign);
  for (int i = 1; i < dimensions; i++)
    direction = with_component(direction, (axis + i) % dimensions, others[i - 1]);
  return direction;
}

void obb_set_one_way_direction(Proxy *proxy, Vector direction) {
  int dimensions = proxy_shape(proxy)->dimensions;
  if (!is_zero(direction)) direction = add(divide(direction, max_abs(direction)), ZERO);
  int axis = fabs(direction.x) == 1 ? 0 : fabs(direction.y) == 1 ? 1 : 2;
  double others[2] = {component(direction, (axis + 1) % dimensions),
                      component(direction, (axis + 2) % dimensions)};
  proxy->one_way_axis = (int8_t)((int)component(direction, axis) * (axis + 1));
  memcpy(end_of_shape(proxy), others, one_way_bytes(dimensions));
}
