#include "world/world.h"

enum { CACHE_LINE = 64, SCRATCH_BYTES = 24 };
enum { LOOK_AHEAD = 8 }; // how many slots ahead a run of changes prefetches

_Static_assert(sizeof(Item) <= SCRATCH_BYTES && 3 * sizeof(Point) <= 2 * (size_t)SCRATCH_BYTES,
               "scratch is too small");

// New trees take a seventh as many nodes as they have shapes. The rest is for insertions.
static int node_room(int capacity) { return capacity / 5 + 12; }

size_t obb_world_bytes(int dimensions, int capacity) {
  size_t slot = sizeof(Entry) + SCRATCH_BYTES + sizeof(int32_t), node = node_bytes(dimensions) + sizeof(Link);
  return CACHE_LINE + slot * (size_t)capacity + node * (size_t)node_room(capacity);
}

// Takes the next array from a block, and copies what was in use of the old one.
static void *carve(char **block, size_t size, int room, const void *old, int used) {
  void *array = *block;
  *block += size * (size_t)room;
  if (used) memcpy(array, old, size * (size_t)used);
  return array;
}

void obb_world_relocate(World *world, void *memory, int capacity) {
  Forest *forest = &world->forest;
  char *block = (char *)memory + (0 - (uintptr_t)memory) % CACHE_LINE;
  world->capacity = capacity;
  forest->room = node_room(capacity);
  forest->nodes = carve(&block, node_bytes(forest->dimensions), forest->room, forest->nodes, forest->used);
  world->entries = carve(&block, sizeof(Entry), capacity, world->entries, world->used);
  world->scratch = carve(&block, SCRATCH_BYTES, capacity, NULL, 0);
  forest->links = carve(&block, sizeof(Link), forest->room, forest->links, forest->used);
  world->queue = carve(&block, sizeof(int32_t), capacity, world->queue, world->queued);
}

static Tree *tree_of(World *world, const Member *member) { return &world->forest.trees[member->is_static]; }

// Says whether it was not there yet.
static bool enqueue(World *world, int slot) {
  world->changes++;
  if (world->entries[slot].is_queued) return false;
  world->entries[slot].is_queued = true;
  world->queue[world->queued++] = slot;
  return true;
}

static void enter_tree(World *world, Member *member) {
  tree_of(world, member)->waiting++;
  enqueue(world, member->slot);
}

static void leave_tree(World *world, Member *member) {
  if (member->place == NOWHERE) {
    tree_of(world, member)->waiting--;
  } else {
    obb_tree_remove(&world->forest, tree_of(world, member), member);
  }
}

void obb_world_add(World *world, Member *member) {
  member->world = world;
  member->slot = world->used++;
  member->changes++;
  world->entries[member->slot] = (Entry){.member = member, .serial = ++world->last_serial};
  world->count++;
  enter_tree(world, member);
}

void obb_world_remove(World *world, Member *member) {
  Entry *entry = &world->entries[member->slot];
  leave_tree(world, member);
  member->world = NULL;
  member->changes += !world->is_finalized; // the collector's timing must not end a move in another world
  entry->member = NULL;
  world->count--;
  world->vacant += is_vacant(entry);
}

// Whether the last two shapes to be queued were added one after the other.
static bool is_going_in_order(const World *world) {
  return world->queued >= 2 && world->queue[world->queued - 1] == world->queue[world->queued - 2] + 1;
}

// Starts loading what the changes of later slots will touch, which in a large world has left the cache: a
// shape, and once that has come, the node that holds its lane.
SPECIALIZED void prefetch_after(const World *world, int slot, int dimensions) {
  if (slot + 2 * LOOK_AHEAD >= world->used) return;
  const Member *sooner = world->entries[slot + LOOK_AHEAD].member;
  const Member *later = world->entries[slot + 2 * LOOK_AHEAD].member;
  if (later) prefetch_member(later, dimensions);
  if (sooner && sooner->place != NOWHERE) prefetch_node(&world->forest, sooner->place / LANES, dimensions);
}

SPECIALIZED void follow_change(World *world, Member *member, int dimensions) {
  bool is_new = enqueue(world, member->slot);
  tree_of(world, member)->moved += is_new;
  if (is_new && is_going_in_order(world)) prefetch_after(world, member->slot, dimensions);
  if (member->place != NOWHERE) write_lane(&world->forest, member, dimensions);
}

void obb_member_changed(Member *member) {
  member->changes++;
  if (!member->world) return;
  if (member->world->forest.dimensions == 2) {
    follow_change(member->world, member, 2);
  } else {
    follow_change(member->world, member, 3);
  }
}

void obb_member_move_to(Member *member, Vector position) {
  obb_shape_set_position(member_shape(member), position);
  obb_member_changed(member);
}

void obb_member_set_static(Member *member, bool is_static) {
  if (is_static == member->is_static) return;
  member->changes++;
  if (member->world) leave_tree(member->world, member);
  member->is_static = is_static;
  if (member->world) enter_tree(member->world, member);
}

static void renumber_pairs(World *world, const int32_t *slots) {
  SlotPair *pairs = world_collisions(world);
  int kept = 0;
  for (int i = 0; i < world->collision_count; i++) {
    pairs[kept] = (SlotPair){slots[pairs[i].a], slots[pairs[i].b]};
    kept += pairs[kept].a != NOWHERE && pairs[kept].b != NOWHERE;
  }
  world->collision_count = kept;
  world->listing++;
  for (int i = 0; i < world->contact_count; i++) {
    SlotPair *pair = &world_contacts(world)[i].slots;
    *pair = (SlotPair){slots[pair->a], slots[pair->b]};
  }
}

void obb_world_compact(World *world) {
  int32_t *slots = world->scratch;
  int kept = 0;
  world->queued = 0;
  for (int slot = 0; slot < world->used; slot++) {
    Entry entry = world->entries[slot];
    slots[slot] = is_vacant(&entry) ? NOWHERE : kept;
    if (is_vacant(&entry)) continue;
    if (entry.member) entry.member->slot = kept;
    if (entry.is_queued) world->queue[world->queued++] = kept;
    world->entries[kept++] = entry;
  }
  world->used = kept;
  world->vacant = 0;
  renumber_pairs(world, slots);
}

Member *obb_world_resolve(const World *world, Handle *handle) {
  const Entry *entries = world->entries;
  if (handle->slot < world->used && entries[handle->slot].serial == handle->serial)
    return entries[handle->slot].member;
  int low = 0, high = world->used;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (entries[middle].serial < handle->serial) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  handle->slot = low;
  return low < world->used && entries[low].serial == handle->serial ? entries[low].member : NULL;
}
