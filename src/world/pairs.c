#include "world/pairs.h"

#include "geometry/collide.h"
#include "world/walk.h"

enum { LOOK_AHEAD = 16 }; // how many pairs ahead a cursor prefetches
enum { MAX_DIGIT_BITS = 10 };

typedef struct Search {
  Batch batch; // first, so that `take` finds the rest
  bool within_slop;
  SlotPair *pairs; // with one to spare
  int count, room;
} Search;

static bool take_pairs(Batch *batch) {
  Search *search = (Search *)batch;
  for (int i = 0; i < batch->count; i++) {
    const Member *a = batch->pairs[i][0], *b = batch->pairs[i][1];
    if (!members_match(a, b)) continue;
    const Shape *first = member_shape(a), *second = member_shape(b);
    bool meet = search->within_slop ? shapes_touch(first, second) : shapes_collide(first, second);
    // Written either way, since no processor can guess the answer.
    SlotPair slots = {a->slot < b->slot ? a->slot : b->slot, a->slot < b->slot ? b->slot : a->slot};
    search->pairs[search->count < search->room ? search->count : search->room] = slots;
    search->count += meet;
  }
  batch->count = 0;
  return search->count <= MAX_PAIRS;
}

// Some bits of one of a pair's slots.
typedef struct Digit {
  bool of_a;
  int shift, bits;
} Digit;

static unsigned digit_in(SlotPair pair, Digit digit) {
  return (unsigned)(digit.of_a ? pair.a : pair.b) >> digit.shift & ((1U << digit.bits) - 1);
}

static void sort_by_digit(const SlotPair *from, SlotPair *to, int count, Digit digit) {
  int starts[(1 << MAX_DIGIT_BITS) + 1];
  memset(starts, 0, sizeof(int) * ((1U << digit.bits) + 1));
  for (int i = 0; i < count; i++) starts[digit_in(from[i], digit) + 1]++;
  for (int i = 1; i < 1 << digit.bits; i++) starts[i] += starts[i - 1];
  for (int i = 0; i < count; i++) to[starts[digit_in(from[i], digit)]++] = from[i];
}

// A radix sort. Its passes are even in number, so the result is back in `pairs`.
static void sort_pairs(SlotPair *pairs, SlotPair *spare, int count, int slots) {
  int bits = 1;
  while ((slots - 1) >> bits) bits++;
  int digits = (bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS, width = (bits + digits - 1) / digits;
  for (int pass = 0; pass < 2 * digits && count > 1; pass++) {
    SlotPair *from = pairs;
    sort_by_digit(from, spare, count, (Digit){pass >= digits, pass % digits * width, width});
    pairs = spare;
    spare = from;
  }
}

SlotPairs obb_find_pairs(World *world, bool within_slop) {
  static const SlotPair none[1];
  if (world->count == 0) return (SlotPairs){none, 0};
  world_sync(world);
  // A pair for each shape, with as many again to sort them, fits in the world's scratch.
  Buffer *sorting = &world->buffers[BUFFER_SORTING];
  int room = (int)(sorting->bytes / (2 * sizeof(SlotPair)));
  Search search;
  search.batch.count = search.count = 0;
  search.batch.take = take_pairs;
  search.within_slop = within_slop;
  search.pairs = room > world->capacity ? sorting->memory : world->scratch;
  search.room = room > world->capacity ? room : world->capacity;
  FASTEST(obb_walk_pairs)(&world->forest, &search.batch);
  if (search.count > search.room || search.count > MAX_PAIRS) {
    sorting->wanted = 2 * sizeof(SlotPair) * (size_t)search.count;
    return (SlotPairs){NULL, search.count};
  }
  sort_pairs(search.pairs, search.pairs + search.count, search.count, world->used);
  return (SlotPairs){search.pairs, search.count};
}

static bool list_collisions(World *world) {
  SlotPairs found = obb_find_pairs(world, false);
  size_t bytes = sizeof(SlotPair) * (size_t)found.count;
  if (!buffer_holds(&world->buffers[BUFFER_COLLISIONS], bytes) || !found.pairs) return false;
  if (bytes) memcpy(world_collisions(world), found.pairs, bytes);
  world->collision_count = found.count;
  world->listed_changes = world->changes;
  world->listing++;
  return true;
}

bool obb_cursor_start(Cursor *cursor, World *world) {
  if (world->listed_changes != world->changes && !list_collisions(world)) return false;
  *cursor = (Cursor){.newest = world->last_serial, .listing = world->listing, .index = -1, .world = world};
  return true;
}

// The index of the first pair after the cursor's, or of that very pair unless it `leaves`.
static int seek(const Cursor *cursor, const World *world, bool leaves) {
  int low = 0, high = world->collision_count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    SlotPair pair = world_collisions(world)[middle];
    uint64_t a = world->entries[pair.a].serial, b = world->entries[pair.b].serial;
    if (a < cursor->a || (a == cursor->a && b < cursor->b + leaves)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const SlotPair *obb_cursor_step(Cursor *cursor, const World *world, bool leaves) {
  int index = cursor->listing == world->listing ? cursor->index + leaves : seek(cursor, world, leaves);
  for (; index < world->collision_count && cursor->newest; index++) {
    const SlotPair *pair = &world_collisions(world)[index];
    const Entry *a = &world->entries[pair->a], *b = &world->entries[pair->b];
    if (!a->member || !b->member || b->serial > cursor->newest) continue;
    if (index + LOOK_AHEAD < world->collision_count) PREFETCH(&world->entries[pair[LOOK_AHEAD].b]);
    *cursor = (Cursor){a->serial, b->serial, cursor->newest, world->listing, index, world};
    return pair;
  }
  cursor->newest = 0; // ended for good
  return NULL;
}
