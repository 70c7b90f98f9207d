// The traversals, for AVX2.
#include "bvh/traverse.h"

#include "math/lanes_avx2.h"
#include "math/triple_avx2.h"

#if HAS_AVX2_PATH
#include "bvh/cast_kernel.h"
#include "bvh/pairs_kernel.h"
#include "bvh/static_kernel.h"

AVX2 void obb_bvh_cast_avx2(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  cast_trees(pool, trees, tree_count, cast, stride_of(&cast->path), call_visit, false);
}

AVX2 void obb_static_tree_cast_avx2(const StaticTree *tree, TreeCast *cast) {
  cast_static_tree(tree, &cast->path, cast, visit_each_leaf);
}

AVX2 void obb_bvh_pairs_avx2(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  find_pairs(pool, tree, other, batch);
}
#endif
