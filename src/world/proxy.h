// What a world knows about a shape. Every shape has one, just before it in memory, in a world or not.
#ifndef OBB_WORLD_PROXY_H
#define OBB_WORLD_PROXY_H

#include "bvh/node.h"
#include "shape/shape.h"

typedef struct Proxy {
  _Alignas(Shape) double one_way[2]; // read it with one_way_direction
  struct World *world;               // or NULL
  int32_t slot;                      // in that world's state
  int32_t lane_id;                   // of its leaf in the broad phase, or NO_INDEX until the next query
  uint32_t version; // rises with every change, so that a move can tell that a callback made one
  bool is_static, is_sensor;
  bool is_moving;      // a move of it is waiting for a callback
  int8_t one_way_axis; // from ±1 to ±3, or 0 if it is not one-way
  uint32_t layers, mask;
} Proxy;

#define NEW_PROXY ((Proxy){.lane_id = NO_INDEX, .layers = 1, .mask = UINT32_MAX})

static inline Shape *proxy_shape(const Proxy *proxy) { return (Shape *)(proxy + 1); }

// A proxy's leaf is its address.
static inline Leaf proxy_leaf(const Proxy *proxy) { return (Leaf)proxy; }
static inline Proxy *leaf_proxy(Leaf leaf) { return (Proxy *)leaf; } // NOLINT(performance-no-int-to-ptr)

static inline Vector proxy_position(const Proxy *proxy) {
  return shape_get(proxy_shape(proxy), ROW_POSITION);
}

static inline bool proxy_is_at(const Proxy *proxy, Vector position) {
  return is_zero(subtract(proxy_position(proxy), position));
}

// Grids and meshes are levels, and count as static whatever their flag.
static inline bool is_loose(const Proxy *proxy) { return !proxy->is_static && !is_level(proxy_shape(proxy)); }

static inline bool is_one_way(const Proxy *proxy) { return proxy->one_way_axis != 0; }

// Along the shape's own axes, or zero. Its largest component is ±1, so that every proxy need keep only the
// other two.
static inline Vector one_way_direction(const Proxy *proxy) {
  if (!is_one_way(proxy)) return ZERO;
  int sign = proxy->one_way_axis < 0 ? -1 : 1, axis = sign * proxy->one_way_axis - 1;
  Vector direction = with_component(times(world_axis(axis), sign), (axis + 1) % 3, proxy->one_way[0]);
  return with_component(direction, (axis + 2) % 3, proxy->one_way[1]);
}

static inline void set_one_way_direction(Proxy *proxy, Vector direction) {
  double size = max_abs(direction);
  if (size > 0) direction = add(divide(direction, size), ZERO);
  int axis = fabs(direction.x) == 1 ? 0 : fabs(direction.y) == 1 ? 1 : 2;
  proxy->one_way_axis = (int8_t)((int)component(direction, axis) * (axis + 1));
  proxy->one_way[0] = component(direction, (axis + 1) % 3);
  proxy->one_way[1] = component(direction, (axis + 2) % 3);
}

// Whether each one's mask has a layer of the other.
static inline bool proxies_match(const Proxy *a, const Proxy *b) {
  return ((a->layers & b->mask) != 0) & ((b->layers & a->mask) != 0);
}

#endif
