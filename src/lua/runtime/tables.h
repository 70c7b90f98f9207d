// Tables from and for scripts. All reads are raw, so no script runs meanwhile but a finalizer.
#ifndef OBB_LUA_RUNTIME_TABLES_H
#define OBB_LUA_RUNTIME_TABLES_H

#include "lua/runtime/errors.h"

// Where a value came from, for errors: an argument, and perhaps a field or an item of something in it.
typedef struct Source {
  lua_State *L;
  int argument;
  const char *field; // with an item, what that is called
  int item;
  const struct Source *within;
} Source;

static inline Source item_source(const Source *list, const char *noun, int item) {
  return (Source){list->L, list->argument, noun, item, list};
}

// A table with named fields, at an index on the stack.
typedef struct Record {
  Source source;
  int index;
} Record;

static inline Record argument_record(lua_State *L, int argument) { return (Record){{L, argument}, argument}; }

INTERNAL _Noreturn void obb_source_error(Source source, const char *cause);

// For the value on top of the stack.
INTERNAL _Noreturn void obb_source_type_error(Source source, const char *expected);

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Raises for a key that is not among the names, which KEYS lists.
INTERNAL void obb_check_keys(const Record *record, const char *const *names);

INTERNAL Source obb_push_field(const Record *record, const char *name);
INTERNAL bool obb_has_field(const Record *record, const char *name);

// These pop the value that they read.
INTERNAL double obb_pop_number(Source source);
INTERNAL bool obb_pop_boolean(Source source);
INTERNAL uint32_t obb_pop_bits(Source source);

// Raises unless it is a whole number from `least` to `most`.
INTERNAL int obb_pop_whole(Source source, const char *name, int least, int most);

// Reads `count` numbers from a list or the keys x, y, z and w, and returns how many. If `count` is 0, it
// accepts 2 or 3.
INTERNAL int obb_pop_vector(Source source, double *numbers, int count);

// Raises unless the value on top of the stack is a list and nothing else. Returns its length.
INTERNAL size_t obb_check_list(Source source, size_t limit, const char *too_long);

// The same for a list that must have that length.
static inline void check_tuple(Source source, int length, const char *wrong_length) {
  if (obb_check_list(source, (size_t)length, wrong_length) != (size_t)length)
    obb_source_error(source, wrong_length);
}

// Runs an operation on numbers from a table.
INTERNAL void obb_apply(Source source, Operation *operation, Object *object, const double *numbers,
                        int count);

// The same with a field: a number if `count` is 1, and else a vector.
INTERNAL void obb_apply_field(const Record *record, const char *name, Operation *operation, Object *object,
                              int count);

// Pushes a flat list.
INTERNAL void obb_push_numbers(lua_State *L, const double *numbers, int count);

// These set a field of a new table on top of the stack.
static inline void write_flag(lua_State *L, const char *name, bool flag) {
  lua_pushboolean(L, flag);
  lua_setfield(L, -2, name);
}

static inline void write_word(lua_State *L, const char *name, const char *word) {
  lua_pushstring(L, word);
  lua_setfield(L, -2, name);
}

#endif
