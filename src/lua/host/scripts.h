// The Lua parts of obb, which the build turns into C.
#ifndef OBB_LUA_HOST_SCRIPTS_H
#define OBB_LUA_HOST_SCRIPTS_H

#include "math/base.h"

typedef struct Script {
  const char *name; // as `require` takes it
  const unsigned char *text;
  size_t length;
} Script;

// Ends with a NULL name.
INTERNAL extern const Script obb_scripts[];

#endif
