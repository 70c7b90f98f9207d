#include "world/collisions.h"

#include "world/pairs.h"

enum { LOOK_AHEAD = 16 }; // how many pairs ahead a cursor prefetches

static bool list_collisions(World *world) {
  CollisionList *list = &world->collisions;
  SlotPairs found = obb_find_pairs(world, false);
  size_t bytes = sizeof(SlotPair) * (size_t)found.count;
  if (!buffer_reserve(&list->pairs, bytes) || !found.pairs) return false;
  if (bytes) memcpy(list->pairs.memory, found.pairs, bytes);
  list->count = found.count;
  list->world_version = world->version;
  list->version++;
  return true;
}

bool obb_cursor_start(Cursor *cursor, World *world) {
  if (world->collisions.world_version != world->version && !list_collisions(world)) return false;
  *cursor = (Cursor){0, 0, world->last_id, world->restore_count, world->collisions.version, -1};
  return true;
}

// Binary search for the index at which obb_cursor_step starts to look.
static int seek(const Cursor *cursor, const World *world, bool advances) {
  int low = 0, high = world->collisions.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    SlotPair pair = collision_pairs(world)[middle];
    uint64_t a = world->state.slots[pair.a].id, b = world->state.slots[pair.b].id;
    if (a < cursor->a || (a == cursor->a && b < cursor->b + advances)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const SlotPair *obb_cursor_step(Cursor *cursor, const World *world, bool advances) {
  const CollisionList *list = &world->collisions;
  const Slot *slots = world->state.slots;
  if (cursor->restore_count != world->restore_count) return NULL;
  int index =
      cursor->list_version == list->version ? cursor->index + advances : seek(cursor, world, advances);
  ASSERT(index >= 0);
  for (; index < list->count; index++) {
    const SlotPair *pair = &collision_pairs(world)[index];
    const Slot *a = &slots[pair->a], *b = &slots[pair->b];
    if (!a->proxy || !b->proxy || b->id > cursor->last_id) continue;
    if (index + LOOK_AHEAD < list->count) PREFETCH(&slots[pair[LOOK_AHEAD].b]);
    *cursor = (Cursor){a->id, b->id, cursor->last_id, cursor->restore_count, list->version, index};
    return pair;
  }
  return NULL;
}
