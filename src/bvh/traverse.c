// The traversals, for any processor.
#include "bvh/traverse.h"

#include "math/lanes.h"

#define KERNEL SPECIALIZED

#include "bvh/cast_kernel.h"
#include "bvh/pairs_kernel.h"

void obb_bvh_cast(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  cast_trees(pool, trees, tree_count, cast);
}

void obb_bvh_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  find_pairs(pool, tree, other, batch);
}
