// Many ray casts that advance together, a step of each in turn: a wavefront. It is compiled once for each
// instruction set: the including file defines Lanes and KERNEL.
//
// One cast alone waits on memory, and on branches that no processor can predict: whether it enters a child,
// whether that is a leaf, whether it hits. Here a step has no such branch. Its outcome goes into a set of
// rays, and the next pass takes a whole set, so the steps of different rays overlap. Each pass is short,
// since a processor overlaps short chains of instructions better than long ones.
#ifndef OBB_BVH_WAVE_KERNEL_H
#define OBB_BVH_WAVE_KERNEL_H

#include "bvh/cast_kernel.h"
#include "bvh/wave.h"

enum { WAVE_STACK = 40 }; // one past its end is the place of an entry that ends the cast

#define STACK_END ((uint64_t)1 << WAVE_STACK)

typedef struct WaveRay {
  SlabRay slabs;
  float limit;
  int32_t top; // the next children go below this place on the stack
  Child next;
  uint64_t pending; // a bit for each place on the stack that it has yet to visit, and STACK_END
  double stride;
  int32_t keys[WAVE_STACK], entries[WAVE_STACK + 1];
} WaveRay;

// The children that a ray enters in one node, on their way to its stack.
typedef struct Opened {
  int32_t keys[LANES];
  int32_t *sorted, first_entry;
} Opened;

typedef struct Wave {
  WaveRay rays[WAVE_RAYS];
  RaySet spilled; // their stacks were full, so they ended early. The caller must cast them alone
} Wave;

// `last_entry` is any real child: a prefetch of a stray address would walk the page tables.
KERNEL void start_ray(WaveRay *ray, const SweptExtent *path, double stride, Origin origin, int32_t last_entry,
                      int dimensions) {
  aim_slabs(&ray->slabs, path, stride, origin, dimensions);
  ray->stride = stride;
  ray->limit = distance_limit(path, ray->stride);
  ray->top = WAVE_STACK;
  ray->pending = STACK_END;
  ray->entries[WAVE_STACK] = last_entry;
}

// Takes the room on the stack. Lanes whose number in `skipped` is negative stay off it.
KERNEL void open_children(Wave *wave, int index, Spans spans, const int32_t *skipped, int32_t first_entry,
                          Opened *opened) {
  WaveRay *ray = wave->rays + index;
  int count = lanes_keys(spans.near, spans.far, skipped, opened->keys);
  if (ray->top < LANES) {
    wave->spilled |= ray_if(index, true);
    ray->top = WAVE_STACK;
    ray->pending = STACK_END;
    count = 0;
  }
  opened->sorted = ray->keys + ray->top - LANES;
  opened->first_entry = first_entry;
  ray->pending |= ((uint64_t)1 << ray->top) - ((uint64_t)1 << (ray->top - count));
  ray->top -= count;
}

KERNEL void push_children(const Opened *opened, const Opened *end) {
  for (; opened < end; opened++) {
    char *entries = (char *)opened->sorted + (offsetof(WaveRay, entries) - offsetof(WaveRay, keys));
    sort_keys(opened->keys, opened->first_entry, opened->sorted, (int32_t *)entries);
  }
}

KERNEL uint32_t pop_entry(WaveRay *ray) {
  int place = take_bit(&ray->pending);
  ray->top = place + 1;
  return (uint32_t)ray->entries[place];
}

// All bits, unless the last pop has ended the cast.
KERNEL uint64_t if_going(const WaveRay *ray) { return 0 - (uint64_t)(ray->pending != 0); }

// Drops what lies beyond a lower limit, which is in steps.
KERNEL void prune_ray(WaveRay *ray, double limit) {
  uint64_t beyond = 0;
  ray->limit = distance_limit(&(SweptExtent){.limit = limit}, ray->stride);
  UNROLLED for (int i = 0; i < WAVE_STACK; i += LANES) {
    beyond |= (uint64_t)keys_above(ray->keys + i, last_key_within(ray->limit)) << i;
  }
  ray->pending &= ~beyond;
}

// Through a BVH.

// Only trees with origins use these.
typedef struct WavePath {
  SweptExtent path;
  Origin origin;
} WavePath;

// Opens `next` for each ray.
KERNEL void open_nodes(Wave *wave, RaySet rays, const NodePool *pool, WavePath *paths, int dimensions,
                       bool has_origins) {
  Opened opened[WAVE_RAYS], *end = opened;
  while (rays) {
    int index = take_bit(&rays);
    WaveRay *ray = wave->rays + index;
    Spans spans = node_spans(pool, ray->next.node, &paths[index].path, ray->stride, &ray->slabs,
                             &paths[index].origin, ray->limit, dimensions, has_origins);
    open_children(wave, index, spans, NULL, first_entry(ray->next), end++);
  }
  push_children(opened, end);
}

// Where `next` is. A ray that has ended is in neither set.
typedef struct WaveFront {
  RaySet at_node, at_leaf;
} WaveFront;

KERNEL WaveFront pop_children(Wave *wave, RaySet rays, const NodePool *pool, int dimensions) {
  RaySet at_node = 0, going = 0;
  while (rays) {
    RaySet own = rays & (0 - rays);
    WaveRay *ray = wave->rays + take_bit(&rays);
    uint32_t entry = pop_entry(ray);
    RaySet if_node = 0 - (RaySet)(entry / NODE_BIT);
    Child next = ray->next = entry_child(pool, entry, dimensions);
    Leaf node = (Leaf)pool->nodes + (uint32_t)next.node * node_bytes(dimensions);
    // A node or a leaf alike, since a branch on which it is would cost more.
    prefetch_lines(next.leaf ^ ((next.leaf ^ node) & (Leaf)if_node), dimensions + 1);
    at_node |= own & if_node;
    going |= own & if_going(ray);
  }
  return (WaveFront){going & at_node, going & ~at_node};
}

#endif
