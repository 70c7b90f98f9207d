// A bounding volume hierarchy (BVH) with eight children a node: either all leaves or all nodes.
//
// It knows nothing of shapes: a leaf is an integer, whose bounds the owner supplies. The form of a tree
// decides how fast a query is, and never what it answers.
#ifndef OBB_BVH_BVH_H
#define OBB_BVH_BVH_H

#include "bvh/items.h"

enum { MAX_HEIGHT = 20 };

// Several trees may share one NodePool.
typedef struct BVH {
  int root;
  int height; // the level of the root. An empty tree has 0, and no root
  int leaf_count;
  int edit_count;     // insertions and removals since it was built
  bool is_long_lived; // set by the owner, if it is worth a slower build
  // Of repacking.
  uint8_t steps_left, sweep_axis;
  bool is_odd_sweep;
} BVH;

static inline Child root_of(const BVH *tree) { return (Child){.node = tree->root, .level = tree->height}; }

// build.c: the whole tree at once, or a large share of it.

// obb_bvh_build needs no more nodes than this. It may take up to half of any others that are left.
INTERNAL int obb_bvh_nodes_for(int leaf_count);

// Replaces an empty tree with one of these items, which it reorders.
INTERNAL void obb_bvh_build(NodePool *pool, BVH *tree, BuildItem *items, int count);

// Empties the tree into `items`, and returns their number.
INTERNAL int obb_bvh_dismantle(NodePool *pool, BVH *tree, BuildItem *items);

// Takes one step of a rebuild that is spread over several, and leaves a whole tree after each. Call it again
// while there are `steps_left`. The tree has just been refitted, and `items` has room for its leaves. Returns
// false, having changed nothing, if the tree is too small or too ragged for that.
INTERNAL bool obb_bvh_repack(NodePool *pool, BVH *tree, BuildItem *items);

// refit.c. Recomputes every node's AABB from its children's, and returns the tree's distortion. A node's is
// |size - built size| / the smaller of the two, and the tree's is the sum of the means of its levels.
INTERNAL float obb_bvh_refit(NodePool *pool, const BVH *tree);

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
