// The nodes of a BVH, and the pool that they come from.
//
// A node stores the AABBs of its children side by side, one in each SIMD lane. A lane_id names one lane of
// one node: it is node * LANES + lane. A node of level 1 holds leaves, and a higher one holds nodes of any
// lower levels.
//
// Floats would blur a small node far from the world's origin, until all its children seemed to overlap.
// Such a node stores its AABBs relative to an origin of its own. Later nodes nearby share that origin.
#ifndef OBB_BVH_NODE_H
#define OBB_BVH_NODE_H

#include "math/aabb.h"

// At this many times its own size from its origin, a node's AABBs are out by a 256th of that size.
#define BLUR_DISTANCE 16384

enum { LANES = 8, ALL_LANES = (1 << LANES) - 1 };

// Chosen by the owner of the tree. It is wide enough for an address, which spares traversals a lookup.
typedef uintptr_t Leaf;

// How a tree reaches the owner of its leaves.
typedef struct LeafSource {
  void *context;
  Extent (*extent)(void *context, Leaf leaf);
  void (*set_lane_id)(void *context, Leaf leaf, int lane_id); // called whenever a leaf is put in a lane
} LeafSource;

typedef union Child {
  Leaf leaf; // in a node of level 1
  struct {   // in any other
    int32_t node, level;
  };
} Child;

// Row 2 * axis holds the low bounds of the lanes, and the next row their high bounds. An unused lane holds
// EMPTY_AABB.
typedef struct Node {
  Child children[LANES];
  float bounds[][LANES];
} Node;

// What a traversal seldom needs of a node, kept apart so that nodes fill whole cache lines.
typedef struct NodeInfo {
  union {
    int32_t lane_id;   // of a node in use: in its parent, or NO_INDEX for a root
    int32_t next_free; // of a free node
  };
  float built_size; // the aabb_size that it had when it was filled
  Origin origin;
  uint8_t used_lanes; // a bit for each
  bool is_stale;      // the sweep under way has yet to repack it
} NodeInfo;

// The owner provides `nodes` and `infos`, with room for `capacity` of each.
typedef struct NodePool {
  int dimensions;
  bool has_origins; // some node has, or had, an origin other than zero
  char *nodes;
  NodeInfo *infos;
  int capacity;
  int used; // nodes from this index on are untouched
  int free_count, first_free;
  LeafSource source;
} NodePool;

static inline size_t node_bytes(int dimensions) {
  return sizeof(Node) + sizeof(float[2][LANES]) * dimensions;
}

static inline int nodes_left(const NodePool *pool) { return pool->capacity - pool->used + pool->free_count; }

static inline Extent leaf_extent(const NodePool *pool, Leaf leaf) {
  return pool->source.extent(pool->source.context, leaf);
}

SPECIALIZED Node *node_at(const NodePool *pool, int64_t index, int dimensions) {
  ASSERT(index >= 0 && index < pool->used);
  return (Node *)(pool->nodes + (size_t)index * node_bytes(dimensions));
}

static inline Child child_at(const NodePool *pool, int lane_id) {
  return node_at(pool, lane_id / LANES, pool->dimensions)->children[lane_id % LANES];
}

SPECIALIZED void prefetch_node(const NodePool *pool, int64_t index, int dimensions) {
  const char *node = (const char *)node_at(pool, index, dimensions);
  PREFETCH(node);
  PREFETCH(node + 64);
  PREFETCH(node + 128);
  if (dimensions == 3) PREFETCH(node + 192);
}

// If the leaf is an address, starts loading the few cache lines that an exact test is likely to read there.
// Any other leaf is safe too, since a prefetch cannot fault.
SPECIALIZED void prefetch_leaf(Leaf leaf, int dimensions) {
  const char *start = (const char *)leaf; // NOLINT(performance-no-int-to-ptr)
  PREFETCH(start);
  PREFETCH(start + 64);
  PREFETCH(start + 127);
  if (dimensions == 3) PREFETCH(start + 175);
}

SPECIALIZED void prefetch_lines(uintptr_t address, int count) {
  const char *start = (const char *)address; // NOLINT(performance-no-int-to-ptr)
  UNROLLED for (int line = 0; line < count; line++) PREFETCH(start + CACHE_LINE * line);
}

SPECIALIZED AABB lane_aabb(const Node *node, int lane, int dimensions) {
  return (AABB){{node->bounds[0][lane], node->bounds[2][lane], dimensions == 3 ? node->bounds[4][lane] : 0},
                {node->bounds[1][lane], node->bounds[3][lane], dimensions == 3 ? node->bounds[5][lane] : 0}};
}

SPECIALIZED void set_lane_aabb(Node *node, int lane, AABB box, int dimensions) {
  node->bounds[0][lane] = box.low[0];
  node->bounds[1][lane] = box.high[0];
  node->bounds[2][lane] = box.low[1];
  node->bounds[3][lane] = box.high[1];
  if (dimensions == 2) return;
  node->bounds[4][lane] = box.low[2];
  node->bounds[5][lane] = box.high[2];
}

static inline AABB aabb_at(const NodePool *pool, int lane_id) {
  return lane_aabb(node_at(pool, lane_id / LANES, pool->dimensions), lane_id % LANES, pool->dimensions);
}

static inline void set_aabb_at(NodePool *pool, int lane_id, AABB box) {
  set_lane_aabb(node_at(pool, lane_id / LANES, pool->dimensions), lane_id % LANES, box, pool->dimensions);
}

static inline Origin node_origin(const NodePool *pool, int64_t node) {
  return pool->has_origins ? pool->infos[node].origin : (Origin){0};
}

// Converts an AABB from the origin of one node to that of another.
static inline AABB aabb_for_node(const NodePool *pool, AABB box, int64_t from, int64_t to) {
  if (!pool->has_origins || is_same_origin(pool->infos[from].origin, pool->infos[to].origin)) return box;
  return obb_aabb_rebase(box, pool->infos[from].origin, pool->infos[to].origin);
}

// Records that a leaf has moved. Its ancestors are not updated: see obb_bvh_leaf_has_escaped.
SPECIALIZED void set_leaf_extent(NodePool *pool, int lane_id, Extent extent, int dimensions) {
  unsigned node = (unsigned)lane_id / LANES, lane = (unsigned)lane_id % LANES;
  AABB box = aabb_around(extent, node_origin(pool, node), dimensions);
  set_lane_aabb(node_at(pool, node, dimensions), (int)lane, box, dimensions);
}

// Returns a node with no children. The pool must have one left.
INTERNAL int obb_node_allocate(NodePool *pool, Origin origin);
INTERNAL void obb_node_free(NodePool *pool, int node);

// The union of its lanes, relative to its own origin.
INTERNAL AABB obb_node_aabb(const NodePool *pool, int node);

// Puts a child in an unused lane of a node of that level, and returns the lane_id.
INTERNAL int obb_node_add_child(NodePool *pool, int node, int level, Child child);
INTERNAL void obb_node_remove_child(NodePool *pool, int lane_id);

// Recomputes one lane of a node of that level from its child.
INTERNAL void obb_node_refit_lane(NodePool *pool, int lane_id, int level);

// For a node that has just been filled: gives it an origin of its own if it needs one, and notes its size.
INTERNAL void obb_node_finish(NodePool *pool, int node, int level);

#endif
