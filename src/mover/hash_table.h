// An intrusive hash table with chains, over an array that only grows. It needs no memory of its own: each
// item starts with a HashLink, and item i keeps the head of bucket i.
#ifndef OBB_MOVER_HASH_TABLE_H
#define OBB_MOVER_HASH_TABLE_H

#include "math/base.h"

// These are indexes of items, and NO_INDEX ends a chain.
typedef struct HashLink {
  int bucket_head, next;
} HashLink;

// It starts as zero.
typedef struct HashTable {
  int item_count;   // that have been added
  int bucket_count; // a power of two, and no more than the items
} HashTable;

SPECIALIZED HashLink *hash_link(void *items, size_t size, int index) {
  return (HashLink *)((char *)items + (size_t)index * size);
}

// The head of a key's chain, by Fibonacci hashing. The table is not empty.
SPECIALIZED int *hash_bucket(const HashTable *table, void *items, size_t size, uint64_t key) {
  int bucket = (int)(key * 0x9E3779B97F4A7C15U >> 33) & (table->bucket_count - 1);
  return &hash_link(items, size, bucket)->bucket_head;
}

// Adds those of `count` items of `size` bytes that it lacks. `key_of` takes the array and an index.
SPECIALIZED void hash_new_items(HashTable *table, void *items, int count, size_t size,
                                uint64_t (*key_of)(const void *items, int index)) {
  if (count > 0 && count >= 2 * table->bucket_count) {
    *table = (HashTable){0, 1};
    while (table->bucket_count <= count / 2) table->bucket_count *= 2;
    for (int i = 0; i < table->bucket_count; i++) hash_link(items, size, i)->bucket_head = NO_INDEX;
  }
  for (; table->item_count < count; table->item_count++) {
    int *head = hash_bucket(table, items, size, key_of(items, table->item_count));
    hash_link(items, size, table->item_count)->next = *head;
    *head = table->item_count;
  }
}

#endif
