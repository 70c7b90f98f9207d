// Brings the trees up to date with the shapes that were added or changed, by whichever way is cheapest: one
// at a time, by refitting a tree, or by building it anew.
#include "world/world.h"

enum {
  REFIT_SHARE = 16,  // refit when one shape in this many has moved
  REBUILD_SHARE = 4, // rebuild when the newcomers number one for this many
  FREE_EDITS = 256   // rebuild after this many edits, plus two for each shape
};

static Member *queued_member(const World *world, int index) {
  return world->entries[world->queue[index]].member;
}

// Takes all that belongs in a tree.
static int collect(World *world, bool is_static, Item *items) {
  Tree *tree = &world->forest.trees[is_static];
  int count = obb_tree_dismantle(&world->forest, tree, items);
  for (int i = 0; i < world->queued && tree->waiting; i++) {
    Member *member = queued_member(world, i);
    if (member && member->place == NOWHERE && member->is_static == is_static)
      items[count++] = item_for(member, ZERO);
  }
  return count;
}

// The other tree is rebuilt too, when it has taken more than its share of the nodes.
static void rebuild(World *world, bool is_static) {
  Forest *forest = &world->forest;
  Item *items = world->scratch;
  int count = collect(world, is_static, items);
  if (nodes_left(forest) < obb_tree_nodes_for(count))
    obb_tree_build(forest, &forest->trees[!is_static], items + count,
                   collect(world, !is_static, items + count));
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
