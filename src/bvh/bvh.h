// A bounding volume hierarchy (BVH) with eight children a node and all leaves at the same depth.
//
// It knows nothing of shapes: a leaf is an integer, whose bounds the owner supplies. The form of a tree
// decides how fast a query is, and never what it answers.
#ifndef OBB_BVH_BVH_H
#define OBB_BVH_BVH_H

#include "bvh/node.h"

enum { MAX_HEIGHT = 20 };

// Several trees may share one NodePool.
typedef struct BVH {
  int root;
  int height; // the level of the root. An empty tree has 0, and no root
  int leaf_count;
  int edit_count; // insertions and removals since it was built
} BVH;

// build.c: the whole tree at once.

// A leaf on its way into a new tree.
typedef struct BuildItem {
  float center[4];
  Leaf leaf;
} BuildItem;

// The center is taken relative to `from`, which all items that are compared must share.
static inline BuildItem build_item(const NodePool *pool, Leaf leaf, Vector from) {
  Vector center = subtract(leaf_extent(pool, leaf).center, from);
  return (BuildItem){{(float)center.x, (float)center.y, (float)center.z, 0}, leaf};
}

// An upper bound on the nodes that obb_bvh_build takes.
INTERNAL int obb_bvh_nodes_for(int leaf_count);

// Replaces an empty tree with one of these items, which it reorders.
INTERNAL void obb_bvh_build(NodePool *pool, BVH *tree, BuildItem *items, int count);

// Empties the tree into `items`, and returns their number.
INTERNAL int obb_bvh_dismantle(NodePool *pool, BVH *tree, BuildItem *items);

// Recomputes every node's AABB from its children's. Returns false if the tree is so distorted that a rebuild
// would pay.
INTERNAL bool obb_bvh_refit(NodePool *pool, const BVH *tree);

// edit.c: one leaf at a time.

// Takes up to height + 1 nodes. No leaf of the tree may have escaped.
INTERNAL void obb_bvh_insert(NodePool *pool, BVH *tree, Leaf leaf);
INTERNAL void obb_bvh_remove(NodePool *pool, BVH *tree, int lane_id);

// Whether set_leaf_extent has taken the leaf outside its node's AABB. If so, it must be reinserted or the
// tree refitted before the next traversal.
INTERNAL bool obb_bvh_leaf_has_escaped(const NodePool *pool, int lane_id);

// validate.c, with OBB_DEBUG only. For trees that are all those of the pool and are ready for a traversal,
// returns NULL, or the first invariant that is broken.
INTERNAL const char *obb_bvh_find_fault(const NodePool *pool, const BVH *trees, int tree_count);

#endif
