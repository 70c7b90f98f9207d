// What a world knows about a shape. Every shape has one, just before it in memory, in a world or not.
#ifndef OBB_WORLD_PROXY_H
#define OBB_WORLD_PROXY_H

#include "bvh/node.h"
#include "shape/shape.h"

typedef struct Proxy {
  _Alignas(Shape) uint8_t header[2]; // left to the object that holds it, which would otherwise need eight
  bool is_static : 1, is_sensor : 1;
  bool is_moving : 1;  // a move of it is waiting for a callback
  int8_t one_way_axis; // from ±1 to ±3, or 0 if it is not one-way
  uint32_t version;    // rises with every change, so that a move can tell that a callback made one
  struct World *world; // or NULL
  int32_t slot;        // in that world's state
  int32_t lane_id;     // of its leaf in the broad phase, or NO_INDEX until the next query
  uint32_t layers, mask;
} Proxy;

// For one that is zero.
static inline void init_proxy(Proxy *proxy) {
  proxy->lane_id = NO_INDEX;
  proxy->layers = 1;
  proxy->mask = UINT32_MAX;
}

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

// A one-way direction is scaled so that its largest component is ±1. The others follow the shape in memory.
static inline size_t one_way_bytes(int dimensions) { return (size_t)(dimensions - 1) * sizeof(double); }

// It is along the shape's own axes, or zero.
INTERNAL Vector obb_one_way_direction(const Proxy *proxy);
INTERNAL void obb_set_one_way_direction(Proxy *proxy, Vector direction);

// Whether each one's mask has a layer of the other.
static inline bool proxies_match(const Proxy *a, const Proxy *b) {
  return ((a->layers & b->mask) != 0) & ((b->layers & a->mask) != 0);
}

#endif
