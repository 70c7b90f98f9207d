// Persistent maps from integers to blocks: radix tries whose versions share all that they have in common, by
// path copying (Driscoll, Sarnak, Sleator and Tarjan, "Making Data Structures Persistent").
//
// Nodes and leaves are blocks of one size, in one pool, and count their references. A trie is its root, and
// is only as tall as its keys need: a leaf is a trie whose one key is 0.
#ifndef OBB_WORLD_TRIE_H
#define OBB_WORLD_TRIE_H

#include "math/base.h"

typedef uint32_t Block;

enum { NO_BLOCK = 0, MAX_BLOCKS = 1 << 26 };
enum { TRIE_BITS = 5, TRIE_WIDTH = 1 << TRIE_BITS, MAX_TRIE_HEIGHT = 12 };

enum { EDIT_BLOCKS = 2 * MAX_TRIE_HEIGHT }; // the most that one edit or erasure takes from the pool

// A node's kind is its height, from 1. The kinds of leaves are the pool's owner's, and start here.
enum { FIRST_LEAF_KIND = MAX_TRIE_HEIGHT + 1 };

typedef struct BlockPool {
  char *memory;
  uint32_t *references; // of a free block, the next free one
  uint8_t *kinds;
  size_t block_bytes;
  int capacity, used, live_count; // blocks from `used` on have never been taken
  Block first_free;
} BlockPool;

// Frees blocks. It is told of each leaf, and releases whatever that refers to.
typedef struct Releaser {
  BlockPool *pool;
  void (*free_leaf)(struct Releaser *releaser, Block leaf);
} Releaser;

static inline void *block_memory(const BlockPool *pool, Block block) {
  ASSERT(block != NO_BLOCK && block < (Block)pool->used);
  return pool->memory + block * pool->block_bytes;
}

static inline int blocks_left(const BlockPool *pool) { return pool->capacity - 1 - pool->live_count; }

static inline Block retain(BlockPool *pool, Block block) {
  if (block) pool->references[block]++;
  return block;
}

static inline uint64_t pool_bytes(const BlockPool *pool, int capacity) {
  return (pool->block_bytes + sizeof(uint32_t) + sizeof(uint8_t)) * (uint64_t)capacity;
}

// Moves the pool into memory of that size. Blocks keep their numbers.
INTERNAL void obb_pool_relocate(BlockPool *pool, void *memory, int capacity);

// One must be left. It has one reference, and is not cleared.
INTERNAL Block obb_new_block(BlockPool *pool, int kind);
INTERNAL void obb_release(Releaser *releaser, Block block);

// NO_BLOCK for a key that it lacks.
INTERNAL Block obb_trie_get(const BlockPool *pool, Block root, uint64_t key);

// Changes this version alone, and takes over the reference to the leaf. NO_BLOCK erases the key.
INTERNAL void obb_trie_set(Releaser *releaser, Block *root, uint64_t key, Block leaf);

// Visits each key whose leaf differs between two tries, with either's leaf. It skips what they share.
typedef void KeyVisit(void *context, uint64_t key, Block leaf);
INTERNAL void obb_trie_compare(const BlockPool *pool, Block a, Block b, KeyVisit *visit, void *context);

#endif
