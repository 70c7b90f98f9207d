// A stable merge sort that allocates nothing and takes n log n steps on any input. It is inlined, so each use
// is compiled for its own type and order.
#ifndef OBB_MATH_SORT_H
#define OBB_MATH_SORT_H

#include "math/base.h"

typedef bool Precedes(const void *a, const void *b);

enum { SORT_RUN = 8, MAX_SORT_ITEM = 16 }; // items that are sorted by insertion; bytes in an item

SPECIALIZED void insertion_sort(char *items, size_t count, size_t size, Precedes *precedes) {
  for (size_t i = 1; i < count; i++) {
    _Alignas(double) char item[MAX_SORT_ITEM];
    char *at = items + i * size;
    memcpy(item, at, size);
    for (; at > items && precedes(item, at - size); at -= size) memcpy(at, at - size, size);
    memcpy(at, item, size);
  }
}

// Merges a run of `left` items with the run of `right` that follows it, from the back.
SPECIALIZED void merge_runs(char *items, char *spare, size_t left, size_t right, size_t size,
                            Precedes *precedes) {
  memcpy(spare, items + left * size, right * size);
  while (right > 0) {
    char *to = items + (left + right - 1) * size;
    bool takes_left = left > 0 && precedes(spare + (right - 1) * size, items + (left - 1) * size);
    memcpy(to, takes_left ? items + --left * size : spare + --right * size, size);
  }
}

// Sorts `count` items of `size` bytes. `spare` has room for half as many.
SPECIALIZED void merge_sort(void *items, void *spare, size_t count, size_t size, Precedes *precedes) {
  ASSERT(size <= MAX_SORT_ITEM);
  for (size_t start = 0; start < count; start += SORT_RUN)
    insertion_sort((char *)items + start * size, count - start < SORT_RUN ? count - start : SORT_RUN, size,
                   precedes);
  for (size_t run = SORT_RUN; run < count; run *= 2) {
    for (size_t start = 0; start + run < count; start += 2 * run) {
      size_t rest = count - start - run;
      merge_runs((char *)items + start * size, spare, run, rest < run ? rest : run, size, precedes);
    }
  }
}

#endif
