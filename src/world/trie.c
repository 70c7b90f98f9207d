#include "world/trie.h"

// The pool.

void obb_pool_relocate(BlockPool *pool, void *memory, int capacity) {
  ASSERT(capacity > pool->capacity && pool->block_bytes >= TRIE_WIDTH * sizeof(Block));
  BlockPool old = *pool;
  pool->capacity = capacity;
  pool->memory = memory;
  pool->references = (uint32_t *)(pool->memory + pool->block_bytes * (size_t)capacity);
  pool->kinds = (uint8_t *)(pool->references + capacity);
  if (old.used == 0) {
    pool->used = 1;
    pool->kinds[NO_BLOCK] = 0;
    return;
  }
  memcpy(pool->memory, old.memory, pool->block_bytes * (size_t)old.used);
  memcpy(pool->references, old.references, sizeof(uint32_t) * (size_t)old.used);
  memcpy(pool->kinds, old.kinds, (size_t)old.used);
}

Block obb_new_block(BlockPool *pool, int kind) {
  ASSERT(blocks_left(pool) > 0);
  Block block = pool->first_free ? pool->first_free : (Block)pool->used++;
  if (pool->first_free) pool->first_free = pool->references[block];
  pool->references[block] = 1;
  pool->kinds[block] = (uint8_t)kind;
  pool->live_count++;
  return block;
}

// 0 for a leaf, and for NO_BLOCK.
static int height_of(const BlockPool *pool, Block block) {
  return block && pool->kinds[block] < FIRST_LEAF_KIND ? pool->kinds[block] : 0;
}

static Block *children_of(const BlockPool *pool, Block node) { return block_memory(pool, node); }

static void free_block(Releaser *releaser, Block block) {
  BlockPool *pool = releaser->pool;
  if (height_of(pool, block) == 0) {
    releaser->free_leaf(releaser, block);
  } else {
    const Block *children = children_of(pool, block);
    for (int i = 0; i < TRIE_WIDTH; i++)
      if (children[i] && --pool->references[children[i]] == 0) free_block(releaser, children[i]);
  }
  pool->references[block] = pool->first_free;
  pool->first_free = block;
  pool->live_count--;
}

void obb_release(Releaser *releaser, Block block) {
  ASSERT(!block || releaser->pool->references[block] > 0);
  if (block && --releaser->pool->references[block] == 0) free_block(releaser, block);
}

// Tries.

static bool has_room_for(int height, uint64_t key) { return key >> height * TRIE_BITS == 0; }
static unsigned digit_of(uint64_t key, int height) {
  return key >> (height - 1) * TRIE_BITS & (TRIE_WIDTH - 1);
}

Block obb_trie_get(const BlockPool *pool, Block root, uint64_t key) {
  int height = height_of(pool, root);
  if (!has_room_for(height, key)) return NO_BLOCK;
  for (; height > 0 && root; height--) root = children_of(pool, root)[digit_of(key, height)];
  return root;
}

static Block new_node(BlockPool *pool, int height, Block first_child) {
  ASSERT(height <= MAX_TRIE_HEIGHT);
  Block node = obb_new_block(pool, height);
  memset(children_of(pool, node), 0, TRIE_WIDTH * sizeof(Block));
  children_of(pool, node)[0] = first_child;
  return node;
}

// Makes `*link` a node that nothing else refers to, and returns its children.
static Block *own_node(BlockPool *pool, Block *link, int height) {
  if (!*link) *link = new_node(pool, height, NO_BLOCK);
  if (pool->references[*link] == 1) return children_of(pool, *link);
  const Block *shared = children_of(pool, *link);
  pool->references[*link]--;
  *link = obb_new_block(pool, height);
  Block *children = children_of(pool, *link);
  for (int i = 0; i < TRIE_WIDTH; i++) children[i] = retain(pool, shared[i]);
  return children;
}

static bool is_empty(const Block *children) {
  Block any = NO_BLOCK;
  for (int i = 0; i < TRIE_WIDTH; i++) any |= children[i];
  return !any;
}

void obb_trie_set(Releaser *releaser, Block *root, uint64_t key, Block leaf) {
  BlockPool *pool = releaser->pool;
  if (!leaf && !obb_trie_get(pool, *root, key)) return;
  int height = height_of(pool, *root);
  for (; !has_room_for(height, key); height++)
    if (*root) *root = new_node(pool, height + 1, *root);
  Block *links[MAX_TRIE_HEIGHT + 1]; // on the path, by height
  links[height] = root;
  for (int i = height; i > 0; i--) links[i - 1] = own_node(pool, links[i], i) + digit_of(key, i);
  obb_release(releaser, *links[0]);
  *links[0] = leaf;
  for (int i = 1; !leaf && i <= height && is_empty(children_of(pool, *links[i])); i++) {
    obb_release(releaser, *links[i]);
    *links[i] = NO_BLOCK;
  }
}

typedef struct Comparison {
  const BlockPool *pool;
  KeyVisit *visit;
  void *context;
} Comparison;

// A trie that is not that tall stands for a node with it as the only child, and those go in `spare`.
static const Block *children_at(const BlockPool *pool, Block trie, int height, Block *spare) {
  if (height_of(pool, trie) == height) return children_of(pool, trie);
  memset(spare, 0, TRIE_WIDTH * sizeof(Block));
  spare[0] = trie;
  return spare;
}

static void compare(const Comparison *comparison, Block a, Block b, uint64_t first_key) {
  const BlockPool *pool = comparison->pool;
  int height = height_of(pool, a) > height_of(pool, b) ? height_of(pool, a) : height_of(pool, b);
  if (height == 0) {
    comparison->visit(comparison->context, first_key, a ? a : b);
    return;
  }
  Block spare[TRIE_WIDTH];
  const Block *of_a = children_at(pool, a, height, spare), *of_b = children_at(pool, b, height, spare);
  for (uint64_t i = 0; i < TRIE_WIDTH; i++)
    if (of_a[i] != of_b[i])
      compare(comparison, of_a[i], of_b[i], first_key + (i << (height - 1) * TRIE_BITS));
}

void obb_trie_compare(const BlockPool *pool, Block a, Block b, KeyVisit *visit, void *context) {
  if (a != b) compare(&(Comparison){pool, visit, context}, a, b, 0);
}
