// The stored format, as docs/format.md gives it. What one version writes, every later one must read.
#ifndef OBB_LUA_SHAPE_FORMAT_H
#define OBB_LUA_SHAPE_FORMAT_H

#include "lua/runtime/tables.h"

enum { NEWEST_FORMAT = 2, FORMAT_STACK = 48 }; // the room that the deepest table takes

// A type is stored in the oldest format that can hold it, so that older versions read all that they can.
static inline int format_of(int type) { return (HULLS | COMPOSITES | WORLDS) >> type & 1 ? 2 : 1; }

enum { ONE_WAY_FORMAT = 2 }; // the oldest that has the field `oneWay`

static inline const char *rotation_name(int dimensions) { return dimensions == 2 ? "angle" : "quaternion"; }

// Writing.

static inline void write_bits(lua_State *L, const char *name, uint32_t bits) {
  push_bits(L, bits);
  lua_setfield(L, -2, name);
}

// Pushes a table with the fields that every type has, and room for so many more.
INTERNAL void obb_push_heading(lua_State *L, int type, int fields);

// Pushes the table of the shape or ray at an index.
INTERNAL void obb_push_stored(lua_State *L, int object);

// Reading.

typedef struct Heading {
  int format, kind, dimensions; // the kind of shape, or else TYPE_RAY or TYPE_WORLD
} Heading;

// For the value on top of the stack.
INTERNAL Record obb_check_record(Source source);

// Raises unless the table is of one of those types.
INTERNAL Heading obb_read_heading(Record *table, unsigned types);

// Pushes the shape or ray, perhaps above other values. A ray's table is the first argument.
INTERNAL Object *obb_read_stored(const Record *table, Heading heading);

#endif
