#include "world/broad_phase.h"

static Extent proxy_extent(void *context, Leaf leaf) {
  (void)context;
  return shape_extent(proxy_shape(leaf_proxy(leaf)));
}

static void set_proxy_lane_id(void *context, Leaf leaf, int lane_id) {
  (void)context;
  leaf_proxy(leaf)->lane_id = lane_id;
}

void obb_broad_phase_init(BroadPhase *broad, int dimensions) {
  *broad =
      (BroadPhase){.pool = {.dimensions = dimensions, .source = {NULL, proxy_extent, set_proxy_lane_id}}};
  broad->trees[STATIC_TREE].is_long_lived = true;
}

// Recording changes.

// Returns whether it was clean.
static bool mark_dirty(BroadPhase *broad, int slot) {
  if (broad->is_dirty[slot]) return false;
  broad->is_dirty[slot] = true;
  broad->dirty[broad->dirty_count++] = slot;
  return true;
}

void obb_broad_phase_add(BroadPhase *broad, const Proxy *proxy) {
  ASSERT(proxy->lane_id == NO_INDEX);
  broad->unplaced[proxy->is_static]++;
  mark_dirty(broad, proxy->slot);
}

static void remove_leaf(BroadPhase *broad, Proxy *proxy) {
  ASSERT(child_at(&broad->pool, proxy->lane_id).leaf == proxy_leaf(proxy));
  obb_bvh_remove(&broad->pool, &broad->trees[proxy->is_static], proxy->lane_id);
  proxy->lane_id = NO_INDEX;
}

void obb_broad_phase_remove(BroadPhase *broad, Proxy *proxy) {
  if (proxy->lane_id == NO_INDEX) {
    broad->unplaced[proxy->is_static]--;
  } else {
    remove_leaf(broad, proxy);
  }
}

enum { LOOK_AHEAD = 8 }; // slots

// Games mostly move their shapes in the order added, and in a large world those have left the cache. So while
// that goes on, this starts loading a later slot's shape, and the node of one whose shape has arrived.
SPECIALIZED void prefetch_next_moves(const BroadPhase *broad, const WorldState *state, int slot,
                                     int dimensions) {
  bool is_in_order = broad->dirty_count >= 2 && broad->dirty[broad->dirty_count - 2] == slot - 1;
  if (!is_in_order || slot + 2 * LOOK_AHEAD >= state->slot_count) return;
  const Proxy *sooner = proxy_in(state, slot + LOOK_AHEAD), *later = proxy_in(state, slot + 2 * LOOK_AHEAD);
  if (later) prefetch_leaf(proxy_leaf(later), dimensions);
  if (sooner && sooner->lane_id != NO_INDEX) prefetch_node(&broad->pool, sooner->lane_id / LANES, dimensions);
}

SPECIALIZED void move_in(BroadPhase *broad, const WorldState *state, const Proxy *proxy, int dimensions) {
  if (mark_dirty(broad, proxy->slot)) {
    broad->moved[proxy->is_static]++;
    prefetch_next_moves(broad, state, proxy->slot, dimensions);
  }
  if (proxy->lane_id != NO_INDEX)
    set_leaf_extent(&broad->pool, proxy->lane_id, shape_extent_in(proxy_shape(proxy), dimensions),
                    dimensions);
}

void obb_broad_phase_move(BroadPhase *broad, const WorldState *state, const Proxy *proxy) {
  if (broad->pool.dimensions == 2) {
    move_in(broad, state, proxy, 2);
  } else {
    move_in(broad, state, proxy, 3);
  }
}

// Updating the trees, by whichever is cheapest: reinserting single leaves, a refit, a repack or a rebuild.

enum {
  REFIT_SHARE = 16,  // refit when one leaf in this many has moved
  REBUILD_SHARE = 4, // rebuild when there is one unplaced proxy for this many leaves
  FREE_EDITS = 256   // rebuild after this many edits, plus two for each leaf
};

// A tree that drifts out of shape is repacked over several updates, so that no frame pays for a whole
// rebuild.
#define REPACK_DISTORTION 0.5F
#define REBUILD_DISTORTION 2.0F

typedef struct Update {
  BroadPhase *broad;
  const WorldState *state;
  BuildItem *items;
} Update;

// NULL if it has been removed.
static Proxy *dirty_proxy(const Update *update, int index) {
  return proxy_in(update->state, update->broad->dirty[index]);
}

// Empties a tree into `items`, adds its unplaced proxies, and returns their number.
static int collect_items(const Update *update, int tree, BuildItem *items) {
  BroadPhase *broad = update->broad;
  int count = obb_bvh_dismantle(&broad->pool, &broad->trees[tree], items);
  for (int i = 0; i < broad->dirty_count && broad->unplaced[tree]; i++) {
    const Proxy *proxy = dirty_proxy(update, i);
    if (proxy && proxy->lane_id == NO_INDEX && proxy->is_static == tree)
      items[count++] = build_item(&broad->pool, proxy_leaf(proxy), ZERO);
  }
  broad->moved[tree] = broad->unplaced[tree] = 0;
  return count;
}

// The other tree is rebuilt too, if it holds so many nodes that too few are left.
static void rebuild(const Update *update, int tree) {
  BroadPhase *broad = update->broad;
  int count = collect_items(update, tree, update->items);
  if (nodes_left(&broad->pool) < obb_bvh_nodes_for(count)) {
    BuildItem *others = update->items + count;
    obb_bvh_build(&broad->pool, &broad->trees[!tree], others, collect_items(update, !tree, others));
  }
  obb_bvh_build(&broad->pool, &broad->trees[tree], update->items, count);
}

static void update_in_bulk(const Update *update, int tree) {
  BroadPhase *broad = update->broad;
  BVH *bvh = &broad->trees[tree];
  if (broad->moved[tree] + broad->unplaced[tree] == 0) return;
  bool needs_rebuild = broad->unplaced[tree] * REBUILD_SHARE > bvh->leaf_count ||
                       bvh->edit_count > FREE_EDITS + 2 * bvh->leaf_count;
  if (!needs_rebuild && broad->moved[tree] * REFIT_SHARE > bvh->leaf_count) {
    float distortion = obb_bvh_refit(&broad->pool, bvh);
    if (bvh->steps_left || distortion > REPACK_DISTORTION)
      needs_rebuild = distortion > REBUILD_DISTORTION || !obb_bvh_repack(&broad->pool, bvh, update->items);
    broad->moved[tree] = 0;
  }
  if (needs_rebuild) rebuild(update, tree);
}

static void remove_escaped_leaves(const Update *update) {
  BroadPhase *broad = update->broad;
  for (int i = 0; i < broad->dirty_count; i++) {
    Proxy *proxy = dirty_proxy(update, i);
    if (!proxy || proxy->lane_id == NO_INDEX || !obb_bvh_leaf_has_escaped(&broad->pool, proxy->lane_id))
      continue;
    remove_leaf(broad, proxy);
    broad->unplaced[proxy->is_static]++;
  }
}

static void insert_unplaced(const Update *update) {
  BroadPhase *broad = update->broad;
  for (int i = 0; i < broad->dirty_count; i++) {
    const Proxy *proxy = dirty_proxy(update, i);
    if (!proxy || proxy->lane_id != NO_INDEX) continue;
    int tree = proxy->is_static;
    int height = broad->trees[tree].height;
    if (nodes_left(&broad->pool) > height && height < MAX_HEIGHT) {
      obb_bvh_insert(&broad->pool, &broad->trees[tree], proxy_leaf(proxy));
      broad->unplaced[tree]--;
      continue;
    }
    // Splits leave nodes half empty, and have used up the pool. Rebuilding packs them again.
    if (broad->trees[!tree].edit_count) rebuild(update, !tree);
    rebuild(update, tree);
  }
}

void obb_broad_phase_update(BroadPhase *broad, const WorldState *state, BuildItem *items) {
  Update update = {broad, state, items};
  update_in_bulk(&update, DYNAMIC_TREE);
  update_in_bulk(&update, STATIC_TREE);
  if (broad->moved[DYNAMIC_TREE] || broad->moved[STATIC_TREE]) remove_escaped_leaves(&update);
  if (broad->unplaced[DYNAMIC_TREE] || broad->unplaced[STATIC_TREE]) insert_unplaced(&update);
  for (int i = 0; i < broad->dirty_count; i++) broad->is_dirty[broad->dirty[i]] = false;
  broad->dirty_count = broad->moved[DYNAMIC_TREE] = broad->moved[STATIC_TREE] = 0;
  ASSERT(broad->trees[DYNAMIC_TREE].leaf_count + broad->trees[STATIC_TREE].leaf_count == state->shape_count);
}
