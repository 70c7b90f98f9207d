// A search of a BVH by branch and bound, as traverse.h has for a static tree.
#ifndef OBB_BVH_SEARCH_H
#define OBB_BVH_SEARCH_H

#include "bvh/traverse.h"

// At each node it takes the cheapest child first.
INTERNAL void obb_bvh_search(const NodePool *pool, const BVH *tree, TreeSearch *search);

#endif
