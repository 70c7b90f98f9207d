// Bounding-volume trees of eight lanes a node, with every shape at the same depth.
//
// A forest is two trees, of the moving and the static shapes, that share a pool of nodes. How a tree is
// arranged decides how fast a query is, and never what it answers.
//
// Single precision would blur a small node far from the world's origin, and make all its shapes seem to meet.
// Such a node gets an origin of its own, which the nodes made after it share while it suits them.
#ifndef OBB_TREE_H
#define OBB_TREE_H

#include "world/bounds.h"
#include "world/member.h"

// At this many times its own size from its origin, a node's bounds are out by a 256th of that size.
#define BLURRED 16384

enum { LANES = 8, ALL_LANES = (1 << LANES) - 1, MAX_HEIGHT = 20 };

typedef union Child {
  Member *member; // in a node of level 1
  int64_t node;   // above that
} Child;

// Row 2 * axis holds the lanes' low sides, and the next their high sides. An empty lane has NO_BOUNDS.
typedef struct Node {
  Child children[LANES];
  float sides[][LANES];
} Node;

// What a walk seldom needs of a node. A place is a node's index times LANES, plus a lane.
typedef struct Link {
  int32_t place; // in its parent, or NOWHERE for a root. In a spare node, the next spare one
  float size;    // of its bounds when it was made
  Origin origin; // of its lanes
  uint8_t lanes; // a bit for each in use
} Link;

typedef struct Tree {
  int root, height; // an empty tree has height 0, and no root
  int count;
  int edits;   // single insertions and removals since it was built
  int moved;   // shapes whose lanes have been rewritten since the last query, at most
  int waiting; // shapes that belong here and have no place yet
} Tree;

typedef struct Forest {
  int dimensions;
  bool has_origins; // some node has, or had, an origin other than zero
  Tree trees[2];    // by is_static
  char *nodes;
  Link *links;
  int room, used;          // nodes that fit, and that have ever been taken
  int spares, first_spare; // nodes given back
} Forest;

// A shape on its way into a new tree.
typedef struct Item {
  float center[4];
  Member *member;
} Item;

// Its center is relative to a point, which items that are compared share.
static inline Item item_for(Member *member, Vector from) {
  Vector center = subtract(shape_extent(member_shape(member), member_shape(member)->dimensions).center, from);
  return (Item){{(float)center.x, (float)center.y, (float)center.z, 0}, member};
}

static inline size_t node_bytes(int dimensions) {
  return sizeof(Node) + sizeof(float[2][LANES]) * dimensions;
}
static inline int nodes_left(const Forest *forest) { return forest->room - forest->used + forest->spares; }

SPECIALIZED Node *node_at(const Forest *forest, int64_t index, int dimensions) {
  return (Node *)(forest->nodes + (size_t)index * node_bytes(dimensions));
}

SPECIALIZED void prefetch_node(const Forest *forest, int64_t index, int dimensions) {
  const char *node = (const char *)node_at(forest, index, dimensions);
  PREFETCH(node);
  PREFETCH(node + 64);
  PREFETCH(node + 128);
  if (dimensions == 3) PREFETCH(node + 192);
}

SPECIALIZED Bounds lane_bounds(const Node *node, int lane, int dimensions) {
  return (Bounds){{node->sides[0][lane], node->sides[2][lane], dimensions == 3 ? node->sides[4][lane] : 0},
                  {node->sides[1][lane], node->sides[3][lane], dimensions == 3 ? node->sides[5][lane] : 0}};
}

SPECIALIZED void set_lane_bounds(Node *node, int lane, Bounds bounds, int dimensions) {
  node->sides[0][lane] = bounds.low[0];
  node->sides[1][lane] = bounds.high[0];
  node->sides[2][lane] = bounds.low[1];
  node->sides[3][lane] = bounds.high[1];
  if (dimensions == 2) return;
  node->sides[4][lane] = bounds.low[2];
  node->sides[5][lane] = bounds.high[2];
}

static inline Origin node_origin(const Forest *forest, int64_t node) {
  return forest->has_origins ? forest->links[node].origin : (Origin){0};
}

// Takes bounds from the origin of one node to that of another.
static inline Bounds bounds_for(const Forest *forest, Bounds bounds, int64_t from, int64_t to) {
  if (!forest->has_origins || is_same_origin(forest->links[from].origin, forest->links[to].origin))
    return bounds;
  return obb_shift_bounds(bounds, forest->links[from].origin, forest->links[to].origin);
}

// Copies a placed shape's bounds to its lane. The nodes above are out of date until the next query.
SPECIALIZED void write_lane(Forest *forest, const Member *member, int dimensions) {
  unsigned node = (unsigned)member->place / LANES, lane = (unsigned)member->place % LANES;
  Bounds bounds =
      bounds_around(shape_extent(member_shape(member), dimensions), node_origin(forest, node), dimensions);
  set_lane_bounds(node_at(forest, node, dimensions), (int)lane, bounds, dimensions);
}

// node.c

INTERNAL int obb_node_take(Forest *forest, Origin origin);
INTERNAL void obb_node_give_back(Forest *forest, int node);
INTERNAL Bounds obb_node_bounds(const Forest *forest, int node);

// Into a free lane of a node of that level, with the bounds that the child has now.
INTERNAL void obb_node_put(Forest *forest, int node, int level, Child child);
INTERNAL void obb_node_vacate(Forest *forest, int place);

// Rewrites a lane with the bounds that its child has now.
INTERNAL void obb_node_measure(Forest *forest, int place, int level);

// For a node that has just been filled: gives it an origin of its own if it needs one, and notes its size.
INTERNAL void obb_node_seal(Forest *forest, int node, int level);

// tree_edit.c: one shape at a time

// Takes up to height + 1 nodes. Every lane in the tree must lie within the one above it.
INTERNAL void obb_tree_insert(Forest *forest, Tree *tree, Member *member);
INTERNAL void obb_tree_remove(Forest *forest, Tree *tree, Member *member);

// Whether a placed shape's lane has left the bounds above it.
INTERNAL bool obb_tree_has_lost(const Forest *forest, const Member *member);

// tree_build.c: all at once

// Empties the tree into `items`, and says how many they are.
INTERNAL int obb_tree_dismantle(Forest *forest, Tree *tree, Item *items);

// The most nodes that a new tree takes.
INTERNAL int obb_tree_nodes_for(int count);
INTERNAL void obb_tree_build(Forest *forest, Tree *tree, Item *items, int count);

// Brings every node's bounds up to date, and says whether the tree is still fit to use.
INTERNAL bool obb_tree_refit(Forest *forest, const Tree *tree);

#endif
