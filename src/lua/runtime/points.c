#include "lua/runtime/points.h"

enum { TYPE_CDATA = 10 }; // as LuaJIT's lua_type gives it

typedef struct Reader {
  Source source;
  bool takes_vertices;
  int dimensions;    // 0 until the first point tells
  bool is_told;      // the caller chose them
  int point;         // the one being read, from 1
  size_t row_length; // of the first row, or 0
} Reader;

static _Noreturn void refuse_point(const Reader *reader, const char *cause) {
  obb_source_error(reader->source, lua_pushfstring(reader->source.L, "point %d: %s", reader->point, cause));
}

// Whether the value on top of the stack is a table, or something else with fields. A string has only methods.
static bool has_fields(lua_State *L) {
  int type = lua_type(L, -1);
  if (type == LUA_TTABLE || type == TYPE_CDATA) return true;
  if (!lua_isuserdata(L, -1) || !luaL_getmetafield(L, -1, "__index")) return false;
  lua_pop(L, 1);
  return true;
}

static int get_field(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

// Pushes a field of the value on top of the stack. A cdata raises for one that it lacks, so that becomes nil.
static void push_named(lua_State *L, const char *name) {
  if (lua_type(L, -1) != TYPE_CDATA) {
    lua_getfield(L, -1, name);
    return;
  }
  lua_pushcfunction(L, get_field);
  lua_pushvalue(L, -2);
  lua_pushstring(L, name);
  int status = lua_pcall(L, 2, 1, 0);
  if (status == LUA_ERRMEM) obb_raise(L);
  if (status == 0) return;
  lua_pop(L, 1);
  lua_pushnil(L);
}

static double pop_coordinate(const Reader *reader, const char *name) {
  lua_State *L = reader->source.L;
  if (lua_type(L, -1) != LUA_TNUMBER)
    refuse_point(reader,
                 lua_pushfstring(L, "number expected for %s, got %s", name, obb_describe_value(L, -1)));
  return obb_pop_number(reader->source);
}

static const char *const COORDINATES[3] = {"x", "y", "z"};

static void read_row(Reader *reader, size_t length, double *numbers) {
  lua_State *L = reader->source.L;
  if (reader->row_length == 0) reader->row_length = length;
  if (length != reader->row_length)
    refuse_point(reader,
                 lua_pushfstring(L, "a row of %d among rows of %d", (int)length, (int)reader->row_length));
  if (reader->dimensions == 0) reader->dimensions = length > 2 ? 3 : 2;
  for (int i = 0; i < 3 && i < reader->dimensions; i++) {
    lua_rawgeti(L, -1, i + 1);
    numbers[i] = pop_coordinate(reader, COORDINATES[i]);
  }
}

// Returns how many coordinates it has.
static int read_named(const Reader *reader, double *numbers) {
  lua_State *L = reader->source.L;
  for (int i = 0; i < 3; i++) {
    if (i == 2 && reader->is_told && reader->dimensions == 2) return 2;
    push_named(L, COORDINATES[i]);
    if (i == 2 && reader->dimensions != 3 && lua_isnil(L, -1)) {
      lua_pop(L, 1);
      return 2;
    }
    numbers[i] = pop_coordinate(reader, COORDINATES[i]);
  }
  return 3;
}

// Pops a point into three numbers.
static void pop_point(Reader *reader, double *numbers) {
  lua_State *L = reader->source.L;
  if (!reader->takes_vertices) {
    reader->dimensions = obb_pop_vector(reader->source, numbers, reader->dimensions);
    return;
  }
  if (!has_fields(L))
    refuse_point(reader, lua_pushfstring(L, "point expected, got %s", obb_describe_value(L, -1)));
  size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
  int found = 0;
  if (length > 0) {
    read_row(reader, length, numbers);
    found = reader->is_told ? reader->dimensions : length > 2 ? 3 : 2;
  } else {
    found = read_named(reader, numbers);
  }
  if (reader->dimensions == 0) reader->dimensions = found;
  if (found != reader->dimensions) refuse_point(reader, "a 3D point among 2D points");
  lua_pop(L, 1);
}

static void check_coordinates(Reader *reader, const Points *points) {
  Call *call = &library_of(reader->source.L)->call;
  for (size_t i = 0; i < points->count * (size_t)points->dimensions; i++) {
    call->numbers[0] = points->numbers[i] += 0.0;
    if (check_coordinate(call, 0)) continue;
    reader->point = (int)(i / (size_t)points->dimensions) + 1;
    refuse_point(reader, call->fault);
  }
}

// A script that runs meanwhile may change the list, so each item is checked as it is read.
static Points read_list(Reader *reader, size_t limit) {
  Source source = reader->source;
  lua_State *L = source.L;
  const char *too_many = lua_pushfstring(L, "more than %d points", (int)limit);
  lua_insert(L, -2);
  size_t length = obb_check_list(source, 3 * limit, too_many);
  if (length == 0) obb_source_error(source, "the list of points is empty");
  double point[3] = {0, 0, 0};
  lua_rawgeti(L, -1, reader->point = 1);
  bool is_flat = !(reader->takes_vertices ? has_fields(L) : lua_istable(L, -1));
  if (is_flat) {
    lua_pop(L, 1);
  } else {
    pop_point(reader, point);
  }
  int dimensions = reader->dimensions ? reader->dimensions : 2;
  size_t stride = is_flat ? 1 : (size_t)dimensions, count = length * stride / (size_t)dimensions;
  if (count > limit) obb_source_error(source, too_many);
  if (length * stride % (size_t)dimensions)
    obb_source_error(source,
                     lua_pushfstring(L, "%d numbers do not make whole %dD points", (int)length, dimensions));
  Points points = {new_block(L, sizeof(double) * length * stride), count, dimensions};
  for (size_t i = 0; i < length; i++) {
    if (is_flat) {
      lua_rawgeti(L, -2, (int)i + 1);
      points.numbers[i] = obb_pop_number(source);
      continue;
    }
    if (i > 0) {
      lua_rawgeti(L, -2, ++reader->point);
      pop_point(reader, point);
    }
    store_vector(points.numbers + i * stride, load_vector(point, 3), dimensions);
  }
  check_coordinates(reader, &points);
  lua_replace(L, -3);
  lua_pop(L, 1);
  return points;
}

Points obb_read_points(Source source, int dimensions, size_t limit) {
  return read_list(&(Reader){source, false, dimensions, dimensions != 0}, limit);
}

Points obb_read_vertices(Source source, int dimensions, size_t limit) {
  return read_list(&(Reader){source, true, dimensions, dimensions != 0}, limit);
}
