// The stored format, as docs/format.md gives it. What one version writes, every later one must read.
#ifndef OBB_LUA_SHAPE_FORMAT_H
#define OBB_LUA_SHAPE_FORMAT_H

#include "lua/runtime/object.h"

enum { NEWEST_FORMAT = 2, FORMAT_STACK = 40 }; // the room that the deepest table takes

// A type is stored in the oldest format that can hold it, so that older versions read all that they can.
static inline int format_of(int type) { return (HULLS | COMPOSITES) >> type & 1 ? 2 : 1; }

enum { ONE_WAY_FORMAT = 2 }; // the oldest that has the field `oneWay`

static inline const char *rotation_name(int dimensions) { return dimensions == 2 ? "angle" : "quaternion"; }

#endif
