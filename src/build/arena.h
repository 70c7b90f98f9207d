// Divides one block of memory into arrays. With no block it only adds up their sizes, so the same code can
// measure a layout and then make it.
#ifndef OBB_BUILD_ARENA_H
#define OBB_BUILD_ARENA_H

#include "math/base.h"

typedef struct Arena {
  char *block; // aligned for doubles, or NULL
  uint64_t used;
} Arena;

static inline void *arena_take(Arena *arena, uint64_t count, size_t size) {
  void *start = arena->block ? arena->block + arena->used : NULL;
  arena->used += (count * size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
  return start;
}

#endif
