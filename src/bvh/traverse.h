// The traversals of a BVH. They report the leaves whose AABBs pass, and leave exact tests to the caller.
// A callback must not change the tree.
#ifndef OBB_BVH_TRAVERSE_H
#define OBB_BVH_TRAVERSE_H

#include "bvh/bvh.h"
#include "bvh/static_tree.h"
#include "math/avx2.h"

// A ray cast, box cast or box query. Embed it as the first member of a struct that holds the context.
typedef struct TreeCast {
  SweptExtent path;
  // Called for each leaf on the path, roughly nearest first. It may lower path.limit to prune what lies
  // further, or make it negative to stop.
  void (*visit)(struct TreeCast *cast, Leaf leaf);
} TreeCast;

INTERNAL void obb_bvh_cast(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast);
INTERNAL void obb_bvh_cast_avx2(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast);

INTERNAL void obb_static_tree_cast(const StaticTree *tree, TreeCast *cast);
INTERNAL void obb_static_tree_cast_avx2(const StaticTree *tree, TreeCast *cast);

// A search by branch and bound for the leaf of least cost. Embed it as a TreeCast is.
typedef struct TreeSearch {
  double limit;                                                   // what costs more is pruned
  double (*least_cost)(struct TreeSearch *search, Extent extent); // of anything within the extent
  void (*visit)(struct TreeSearch *search, Leaf leaf);            // may lower the limit
} TreeSearch;

// A child that a search has yet to visit.
typedef struct Prospect {
  double cost;
  int child;
} Prospect;

// Adds a child to a list that is sorted by cost, unless it is pruned. Returns the new count.
static inline int add_prospect(TreeSearch *search, Prospect *list, int count, Extent extent, int child) {
  Prospect prospect = {search->least_cost(search, extent), child}, *at = list + count;
  if (prospect.cost > search->limit) return count;
  for (; at > list && at[-1].cost > prospect.cost; at--) at[0] = at[-1];
  *at = prospect;
  return count + 1;
}

// At each node these take the cheapest child first.
INTERNAL void obb_bvh_search(const NodePool *pool, const BVH *tree, TreeSearch *search);
INTERNAL void obb_static_tree_search(const StaticTree *tree, TreeSearch *search);

// Visits the leaves that meet a k-DOP, in no order, whatever the cast's path. It tests one lane at a time,
// so it pays only where a cast would visit many more.
INTERNAL void obb_bvh_query_kdop(const NodePool *pool, const BVH *tree, const KDOP *kdop, TreeCast *cast);

enum { PAIR_BATCH_SIZE = 128 };

// Pairs are handed over in batches, so that their prefetches have finished by then.
typedef struct PairBatch {
  int count;
  Leaf pairs[PAIR_BATCH_SIZE][2];
  // Consumes the pairs and resets `count`. Returns false to stop.
  bool (*flush)(struct PairBatch *batch);
} PairBatch;

// Finds the overlapping pairs of leaves within `tree`, and between it and `other`: each once, in no order.
INTERNAL void obb_bvh_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch);
INTERNAL void obb_bvh_pairs_avx2(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch);

#endif
