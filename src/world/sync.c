// Brings the trees up to date with the shapes that were added or changed, by whichever way is cheapest: one
// at a time, by refitting a tree, or by building it anew.
#include "geometry/sort.h"
#include "world/world.h"

enum {
  REFIT_SHARE = 16,  // refit when one shape in this many has moved
  REBUILD_SHARE = 4, // rebuild when the newcomers number one for this many
  FREE_EDITS = 256,  // and after this many edits, plus two for each shape
  SAMPLES = 15
};

// Beyond this many times their size from the origin, single precision begins to blur shapes.
#define FAR_FROM_ORIGIN 4096

static Member *queued_member(const World *world, int index) {
  return world->entries[world->queue[index]].member;
}

static Extent member_extent(const Member *member) {
  return shape_extent(member_shape(member), member_shape(member)->dimensions);
}

static Item item_for(const Forest *forest, Member *member) {
  return item_in(bounds_around(member_extent(member), forest->origin, forest->dimensions), member);
}

// Takes all that belongs in a tree.
static int collect(World *world, bool is_static, Item *items) {
  Tree *tree = &world->forest.trees[is_static];
  int count = obb_tree_dismantle(&world->forest, tree, items);
  for (int i = 0; i < world->queued && tree->waiting; i++) {
    Member *member = queued_member(world, i);
    if (member && member->place == NOWHERE && member->is_static == is_static)
      items[count++] = item_for(&world->forest, member);
  }
  return count;
}

// The median of each coordinate and of the size, in a sample.
static Extent typical_extent(const Item *items, int count) {
  Point samples[4][SAMPLES], spare[SAMPLES];
  for (int i = 0; i < SAMPLES; i++) {
    Extent extent = member_extent(items[(int64_t)i * count / SAMPLES].member);
    for (int axis = 0; axis < 3; axis++) samples[axis][i] = (Point){component(extent.center, axis), 0};
    samples[3][i] = (Point){largest(extent.reach), 0};
  }
  double medians[4];
  for (int i = 0; i < 4; i++) {
    obb_sort(samples[i], spare, SAMPLES);
    medians[i] = samples[i][SAMPLES / 2].x;
  }
  return (Extent){load_vector(medians, 3), {medians[3], medians[3], medians[3]}};
}

// Moves the origin among the items if it is far from them, and says whether it did.
static bool recenter(Forest *forest, const Item *items, int count) {
  Extent typical = typical_extent(items, count);
  if (largest(subtract(typical.center, forest->origin)) <= FAR_FROM_ORIGIN * (typical.reach.x + SLOP))
    return false;
  forest->origin = typical.center;
  return true;
}

// The other tree is rebuilt too when it is in the way, or when the origin moves, which only the larger
// decides.
static void rebuild(World *world, bool is_static) {
  Forest *forest = &world->forest;
  Tree *other = &forest->trees[!is_static];
  Item *items = world->scratch;
  int count = collect(world, is_static, items);
  bool has_moved = count > 0 && count >= other->count + other->waiting && recenter(forest, items, count);
  if (has_moved || nodes_left(forest) < obb_tree_nodes_for(count)) {
    int others = collect(world, !is_static, items + count);
    for (int i = 0; i < count + others; i++) items[i] = item_for(forest, items[i].member);
    obb_tree_build(forest, other, items + count, others);
  }
  obb_tree_build(forest, &forest->trees[is_static], items, count);
}

static void catch_up_in_bulk(World *world, bool is_static) {
  Tree *tree = &world->forest.trees[is_static];
  if (tree->moved + tree->waiting == 0) return;
  bool is_worn = tree->waiting * REBUILD_SHARE > tree->count || tree->edits > FREE_EDITS + 2 * tree->count;
  if (!is_worn && tree->moved * REFIT_SHARE > tree->count) {
    is_worn = !obb_tree_refit(&world->forest, tree);
    tree->moved = 0;
  }
  if (is_worn) rebuild(world, is_static);
}

static void remove_the_lost(World *world) {
  for (int i = 0; i < world->queued; i++) {
    Member *member = queued_member(world, i);
    if (!member || member->place == NOWHERE || !obb_tree_has_lost(&world->forest, member)) continue;
    Tree *tree = &world->forest.trees[member->is_static];
    obb_tree_remove(&world->forest, tree, member);
    tree->waiting++;
  }
}

static void insert_the_waiting(World *world) {
  Forest *forest = &world->forest;
  for (int i = 0; i < world->queued; i++) {
    Member *member = queued_member(world, i);
    if (!member || member->place != NOWHERE) continue;
    Tree *tree = &forest->trees[member->is_static];
    if (nodes_left(forest) > tree->height) {
      obb_tree_insert(forest, tree, member);
      tree->waiting--;
      continue;
    }
    if (forest->trees[!member->is_static].edits) rebuild(world, !member->is_static);
    rebuild(world, member->is_static);
  }
}

void obb_world_catch_up(World *world) {
  Tree *trees = world->forest.trees;
  catch_up_in_bulk(world, false);
  catch_up_in_bulk(world, true);
  if (trees[0].moved || trees[1].moved) remove_the_lost(world);
  if (trees[0].waiting || trees[1].waiting) insert_the_waiting(world);
  for (int i = 0; i < world->queued; i++) world->entries[world->queue[i]].is_queued = false;
  world->queued = trees[0].moved = trees[1].moved = 0;
}
