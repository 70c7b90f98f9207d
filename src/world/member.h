// What a world knows about a shape, kept just before the shape in memory.
#ifndef OBB_MEMBER_H
#define OBB_MEMBER_H

#include "geometry/shape.h"

enum { NOWHERE = -1 };

typedef struct Member {
  struct World *world; // or NULL
  int32_t slot;        // in the world's entries
  int32_t place;       // in its trees, or NOWHERE until the next query
  uint32_t changes;    // counts them, so that a move notices one
  bool is_static, is_sensor;
  bool is_moving;     // a move of it is waiting for an answer
  bool has_user_data; // for the binding
  uint32_t layers, mask;
} Member;

#define NEW_MEMBER ((Member){.place = NOWHERE, .layers = 1, .mask = UINT32_MAX})

static inline Shape *member_shape(const Member *member) { return (Shape *)(member + 1); }

static inline bool member_is_at(const Member *member, Vector position) {
  return is_zero(subtract(shape_get(member_shape(member), ROW_POSITION), position));
}

static inline bool members_match(const Member *a, const Member *b) {
  return ((a->layers & b->mask) != 0) & ((b->layers & a->mask) != 0);
}

// Starts loading what a test of a box reads.
static inline void prefetch_member(const Member *member, int dimensions) {
  const char *start = (const char *)member;
  PREFETCH(start);
  PREFETCH(start + 64);
  PREFETCH(start + 127);
  if (dimensions == 3) PREFETCH(start + 175);
}

#endif
