// Inserting and removing single leaves. As in a B-tree, a full node splits and the tree grows at its root, so
// no order of insertion can make it deep.
#include "bvh/bvh.h"

static bool is_full(const NodePool *pool, int node) { return pool->infos[node].used_lanes == ALL_LANES; }

// Grows the AABBs above a lane until they contain it.
static void enlarge_ancestors(NodePool *pool, int lane_id) {
  for (int above = pool->infos[lane_id / LANES].lane_id; above != NO_INDEX;
       above = pool->infos[lane_id / LANES].lane_id) {
    AABB box = aabb_for_node(pool, aabb_at(pool, lane_id), lane_id / LANES, above / LANES);
    if (aabb_contains(aabb_at(pool, above), box)) return;
    set_aabb_at(pool, above, aabb_union(aabb_at(pool, above), box));
    lane_id = above;
  }
}

// Twice the centers of a full node's lanes, along the axis where they are most spread.
static void spread_centers(const NodePool *pool, int node, float centers[LANES]) {
  const Node *lanes = node_at(pool, node, pool->dimensions);
  float widest = -1;
  for (int axis = 0; axis < pool->dimensions; axis++) {
    float along[LANES], low = INFINITY, high = -INFINITY;
    for (int lane = 0; lane < LANES; lane++) {
      along[lane] = lanes->bounds[2 * axis][lane] + lanes->bounds[2 * axis + 1][lane];
      low = float_min(low, along[lane]);
      high = float_max(high, along[lane]);
    }
    if (axis == 0 || high - low > widest) memcpy(centers, along, sizeof along);
    widest = float_max(widest, high - low);
  }
}

// Moves half of a full node to a new sibling, and returns the sibling's lane_id. Their parent has a free
// lane.
static int split(NodePool *pool, int node, int level) {
  float centers[LANES] = {0};
  spread_centers(pool, node, centers);
  int sibling = obb_node_allocate(pool, pool->infos[node].origin), above = pool->infos[node].lane_id;
  for (int lane = 0; lane < LANES; lane++) {
    int rank = 0;
    for (int other = 0; other < LANES; other++)
      rank += (centers[other] < centers[lane]) | ((centers[other] == centers[lane]) & (other < lane));
    if (rank < LANES / 2) continue;
    obb_node_add_child(pool, sibling, level, child_at(pool, node * LANES + lane));
    obb_node_remove_child(pool, node * LANES + lane);
  }
  obb_node_finish(pool, node, level);
  obb_node_finish(pool, sibling, level);
  obb_node_refit_lane(pool, above, level + 1);
  int lane_id = obb_node_add_child(pool, above / LANES, level + 1, (Child){.node = sibling, .level = level});
  enlarge_ancestors(pool, above);
  enlarge_ancestors(pool, lane_id);
  return lane_id;
}

static void add_root(NodePool *pool, BVH *tree) {
  int root = obb_node_allocate(pool, tree->height ? pool->infos[tree->root].origin : (Origin){0});
  if (tree->height) obb_node_add_child(pool, root, tree->height + 1, root_of(tree));
  tree->root = root;
  tree->height++;
  ASSERT(tree->height <= MAX_HEIGHT);
}

// The lane of a node whose center is nearest to a point.
static int nearest_lane_id(const NodePool *pool, int node, Vector point) {
  Vector local = subtract(point, origin_point(node_origin(pool, node)));
  const Node *lanes = node_at(pool, node, pool->dimensions);
  float distances[LANES] = {0};
  for (int axis = 0; axis < pool->dimensions; axis++) {
    float center = (float)(2 * component(local, axis));
    for (int lane = 0; lane < LANES; lane++)
      distances[lane] += fabsf(lanes->bounds[2 * axis][lane] + lanes->bounds[2 * axis + 1][lane] - center);
  }
  int best = first_bit(pool->infos[node].used_lanes);
  // An empty lane's distance is NaN, which never wins.
  for (int lane = 0; lane < LANES; lane++) best = distances[lane] < distances[best] ? lane : best;
  return node * LANES + best;
}

void obb_bvh_insert(NodePool *pool, BVH *tree, Leaf leaf) {
  Vector center = leaf_extent(pool, leaf).center;
  if (tree->height == 0 || is_full(pool, tree->root)) add_root(pool, tree);
  Child at = root_of(tree);
  while (at.level > 1) {
    int lane_id = nearest_lane_id(pool, at.node, center);
    Child child = child_at(pool, lane_id);
    if (is_full(pool, child.node)) {
      int sibling = split(pool, child.node, child.level);
      if (nearest_lane_id(pool, at.node, center) == sibling) lane_id = sibling;
    }
    at = child_at(pool, lane_id);
  }
  enlarge_ancestors(pool, obb_node_add_child(pool, at.node, 1, (Child){.leaf = leaf}));
  tree->leaf_count++;
  tree->edit_count++;
}

// Never grows an AABB: growing around a leaf that has moved would hide it from obb_bvh_leaf_has_escaped.
static void shrink_ancestors(NodePool *pool, int node) {
  for (int above = pool->infos[node].lane_id; above != NO_INDEX; above = pool->infos[node].lane_id) {
    AABB old = aabb_at(pool, above),
         tight = aabb_for_node(pool, obb_node_aabb(pool, node), node, above / LANES);
    if (aabb_contains(tight, old)) return;
    set_aabb_at(pool, above, aabb_intersection(old, tight));
    node = above / LANES;
  }
}

void obb_bvh_remove(NodePool *pool, BVH *tree, int lane_id) {
  ASSERT(tree->leaf_count > 0);
  tree->edit_count++;
  if (--tree->leaf_count == 0) tree->height = 0;
  while (lane_id != NO_INDEX) {
    int node = lane_id / LANES;
    obb_node_remove_child(pool, lane_id);
    if (pool->infos[node].used_lanes) {
      shrink_ancestors(pool, node);
      return;
    }
    lane_id = pool->infos[node].lane_id;
    obb_node_free(pool, node);
  }
}

bool obb_bvh_leaf_has_escaped(const NodePool *pool, int lane_id) {
  int node = lane_id / LANES, above = pool->infos[node].lane_id;
  if (above == NO_INDEX) return false;
  return !aabb_contains(aabb_at(pool, above),
                        aabb_for_node(pool, aabb_at(pool, lane_id), node, above / LANES));
}
