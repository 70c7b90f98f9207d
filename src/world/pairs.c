#include "world/pairs.h"

#include "bvh/traverse.h"
#include "collide/queries.h"

enum { MAX_DIGIT_BITS = 10 };

typedef struct PairSearch {
  PairBatch batch; // first, so that test_pairs can cast it back
  bool within_slop;
  SlotPair *pairs; // has room + 1 elements
  int count, room;
} PairSearch;

static bool test_pairs(PairBatch *batch) {
  PairSearch *search = (PairSearch *)batch;
  for (int i = 0; i < batch->count; i++) {
    const Proxy *a = leaf_proxy(batch->pairs[i][0]), *b = leaf_proxy(batch->pairs[i][1]);
    if (!proxies_match(a, b)) continue;
    const Shape *first = proxy_shape(a), *second = proxy_shape(b);
    bool meet = search->within_slop ? shapes_touch(first, second) : shapes_collide(first, second);
    // Written either way and counted on a hit, since a branch on the answer could not be predicted.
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

// An LSD radix sort. Its passes are even in number, so the result is back in `pairs`.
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
  if (world->state.shape_count == 0) return (SlotPairs){none, 0};
  const BroadPhase *broad = ready_broad_phase(world);
  // A pair for each shape, with as many again to sort them, fits in the world's scratch.
  Buffer *space = &world->pair_space;
  int room = (int)(space->bytes / (2 * sizeof(SlotPair)));
  PairSearch search;
  search.batch.count = search.count = 0;
  search.batch.flush = test_pairs;
  search.within_slop = within_slop;
  search.pairs = room > world->capacity ? space->memory : world->scratch;
  search.room = room > world->capacity ? room : world->capacity;
  FASTEST(obb_bvh_pairs)
  (&broad->pool, &broad->trees[DYNAMIC_TREE], &broad->trees[STATIC_TREE], &search.batch);
  if (search.count > search.room || search.count > MAX_PAIRS) {
    space->wanted = 2 * sizeof(SlotPair) * (size_t)search.count;
    return (SlotPairs){NULL, search.count};
  }
  sort_pairs(search.pairs, search.pairs + search.count, search.count, world->state.slot_count);
  return (SlotPairs){search.pairs, search.count};
}
