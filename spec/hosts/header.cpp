// Uses every part of obb.h from C++, in a state where no standard library is open.
#include <obb.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <lua.hpp>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

namespace {

enum { MODULE = 1 };
const double HALF_PI = 1.5707963267948966;
int checks = 0;

void expect(bool holds, const char *text, int line) {
  checks++;
  if (holds) return;
  std::fprintf(stderr, "%s:%d: expected %s\n", __FILE__, line, text);
  std::exit(EXIT_FAILURE);
}

bool near(const double *v, double x, double y, double z = 0) {
  return std::fabs(v[0] - x) + std::fabs(v[1] - y) + std::fabs(v[2] - z) < 1e-12;
}

void set(double *v, double x, double y, double z = 0) { v[0] = x, v[1] = y, v[2] = z; }

// Calls a function of the module with numbers.
template <typename... Numbers> void make(lua_State *L, const char *name, Numbers... numbers) {
  lua_getfield(L, MODULE, name);
  const double list[] = {static_cast<double>(numbers)...};
  for (double number : list) lua_pushnumber(L, number);
  lua_call(L, sizeof...(numbers), 1);
}

// Whether the shape on top of the stack has these bounds, by its own method.
bool has_bounds(lua_State *L, int dimensions, const double (&low)[3], const double (&high)[3]) {
  double bounds[2][3] = {};
  obb_callmethod(L, -1, "getBounds", 0, 2 * dimensions);
  for (int i = 0; i < 2 * dimensions; i++) {
    bounds[i / dimensions][i % dimensions] = lua_tonumber(L, i - 2 * dimensions);
  }
  lua_pop(L, 2 * dimensions);
  return near(bounds[0], low[0], low[1], low[2]) && near(bounds[1], high[0], high[1], high[2]);
}

void pushes_shapes(lua_State *L) {
  obb_Shape box = obb_defaultshape(OBB_BOX, 2);
  set(box.pose.position, 10, 20, NAN);
  box.pose.angle = HALF_PI;
  set(box.size, 4, 2, NAN);
  set(box.offset, 1, 0, NAN);
  set(box.scale, 2, 3, NAN);
  obb_pushshape(L, &box);
  EXPECT(lua_gettop(L) == 2 && has_bounds(L, 2, {7, 18}, {13, 26}));

  obb_Shape capsule = obb_defaultshape(OBB_CAPSULE, 3);
  set(capsule.size, 0, 6, 0);
  capsule.radius = 1;
  capsule.pose.quaternion[0] = capsule.pose.quaternion[3] = std::sqrt(0.5); // y turns to z
  obb_pushshape(L, &capsule);
  EXPECT(has_bounds(L, 3, {-1, -1, -4}, {1, 1, 4}));

  obb_Shape ball = obb_defaultshape(OBB_BALL, 3);
  ball.radius = 2;
  ball.layers = 0x80000001;
  ball.mask = 0;
  ball.is_sensor = true;
  obb_pushshape(L, &ball);
  EXPECT(has_bounds(L, 3, {-2, -2, -2}, {2, 2, 2}));
  obb_callmethod(L, -1, "getLayers", 0, 2);
  obb_callmethod(L, -3, "isSensor", 0, 1);
  obb_callmethod(L, -4, "isStatic", 0, 1);
  EXPECT(lua_tonumber(L, -4) == 2147483649.0 && lua_tonumber(L, -3) == 0);
  EXPECT(lua_toboolean(L, -2) && !lua_toboolean(L, -1));
}

void copies_polygons(lua_State *L) {
  double points[] = {0, 0, 4, 0, 0, 3};
  obb_Shape triangle = obb_defaultshape(OBB_POLYGON, 2), read;
  triangle.points = points;
  triangle.point_count = 3;
  triangle.scale[0] = -2;
  obb_pushshape(L, &triangle);
  points[2] = 99;
  EXPECT(has_bounds(L, 2, {-8, 0}, {0, 3}));
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_POLYGON && read.point_count == 3);
  EXPECT(read.points[0] + read.points[2] + read.points[4] == 4 && read.scale[0] == -2);
  obb_pushshape(L, &read);
  EXPECT(has_bounds(L, 2, {-8, 0}, {0, 3}));
}

void copies_hulls(lua_State *L) {
  double points[] = {0, 0, 0, 4, 0, 0, 1, 1, 0, 0, 3, 0, 0, 0, 2};
  obb_Shape hull = obb_defaultshape(OBB_HULL, 3), read;
  hull.points = points;
  hull.point_count = 5;
  hull.scale[0] = -2;
  obb_pushshape(L, &hull);
  points[3] = 99;
  EXPECT(lua_gettop(L) == 2 && has_bounds(L, 3, {-8, 0, 0}, {0, 3, 2}));
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_HULL && read.point_count == 4);
  lua_gc(L, LUA_GCCOLLECT, 0);
  obb_pushshape(L, &read);
  EXPECT(has_bounds(L, 3, {-8, 0, 0}, {0, 3, 2}));
}

void copies_meshes(lua_State *L) {
  double points[] = {0, 0, 0, 4, 0, 0, 0, 3, 0, 99, 99, 99, 0, 0, 2};
  uint32_t indices[] = {0, 1, 2, 4, 2, 1};
  obb_Shape mesh = obb_defaultshape(OBB_MESH, 3), read;
  mesh.points = points;
  mesh.point_count = 5;
  mesh.indices = indices;
  mesh.index_count = 6;
  mesh.scale[0] = -2;
  obb_pushshape(L, &mesh);
  points[3] = 99;
  indices[0] = 3;
  EXPECT(lua_gettop(L) == 2 && has_bounds(L, 3, {-8, 0, 0}, {0, 3, 2}));
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_MESH && read.part_count == 2 && read.point_count == 6);
  lua_gc(L, LUA_GCCOLLECT, 0);
  EXPECT(!read.indices && read.index_count == 0 && near(read.points + 9, 0, 0, 2));
  obb_pushshape(L, &read);
  EXPECT(has_bounds(L, 3, {-8, 0, 0}, {0, 3, 2}));
}

void copies_compounds(lua_State *L) {
  obb_Shape parts[] = {obb_defaultshape(OBB_BOX, 2), obb_defaultshape(OBB_BALL, 2)};
  set(parts[0].size, 2, 4);
  set(parts[1].pose.position, 5, 0);
  parts[1].radius = 1;
  obb_Shape compound = obb_defaultshape(OBB_COMPOUND, 2), read;
  compound.parts = parts;
  compound.part_count = 2;
  compound.pose.angle = HALF_PI;
  obb_pushshape(L, &compound);
  EXPECT(lua_gettop(L) == 2 && has_bounds(L, 2, {-2, -1}, {2, 6}));
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_COMPOUND && read.part_count == 2 && !read.parts);
  lua_pushinteger(L, 2);
  obb_callmethod(L, -2, "getPart", 1, 1);
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_BALL && read.part_count == 0);
  EXPECT(has_bounds(L, 2, {-1, 4}, {1, 6}));
}

void copies_grids(lua_State *L) {
  uint16_t cells[] = {0, 0, 0, 0, 1, 65535};
  obb_Shape grid = obb_defaultshape(OBB_GRID, 2), read;
  grid.counts[0] = 3, grid.counts[1] = 2, grid.counts[2] = -1;
  set(grid.size, 10, 8, NAN);
  grid.cells = cells;
  obb_pushshape(L, &grid);
  cells[0] = 1;
  EXPECT(lua_gettop(L) == 2 && has_bounds(L, 2, {10, 8}, {30, 16}));
  EXPECT(obb_toshape(L, -1, &read) && read.type == OBB_GRID && read.part_count == 6 &&
         near(read.size, 10, 8));
  EXPECT(read.counts[0] == 3 && read.counts[1] == 2 && read.cells[0] == 0 && read.cells[5] == 65535);

  grid.dimensions = 3;
  grid.counts[1] = 1, grid.counts[2] = 2, grid.size[2] = 5;
  obb_pushshape(L, &grid);
  EXPECT(has_bounds(L, 3, {0, 0, 0}, {30, 8, 10}));
  grid.cells = nullptr;
  obb_pushshape(L, &grid);
  EXPECT(has_bounds(L, 3, {0, 0, 0}, {0, 0, 0}) && obb_toshape(L, -1, &read) && read.counts[2] == 2);
}

void reads_shapes(lua_State *L) {
  obb_Shape shape;
  make(L, "Rect", 1, 2, 4, 6, 0.5);
  EXPECT(obb_toshape(L, -1, &shape) && lua_gettop(L) == 2);
  EXPECT(shape.type == OBB_BOX && shape.dimensions == 2 && shape.pose.angle == 0.5);
  EXPECT(near(shape.pose.position, 1, 2) && near(shape.size, 4, 6) && near(shape.offset, 2, 3));
  EXPECT(shape.layers == 1 && shape.mask == 0xffffffff && !shape.is_static && !shape.is_sensor);

  make(L, "Capsule", 1, 1, 1, 3, 5, 7, 0.5);
  EXPECT(obb_toshape(L, -1, &shape) && shape.type == OBB_CAPSULE && shape.dimensions == 3);
  EXPECT(near(shape.pose.position, 2, 3, 4) && near(shape.size, 2, 4, 6) && shape.radius == 0.5);

  make(L, "OBB", 0, 0, 0, 1, 2, 3, 0, 0.6, 0, 0.8);
  EXPECT(obb_toshape(L, -1, &shape) && near(shape.pose.quaternion + 1, 0.6, 0, 0.8) &&
         near(shape.size, 1, 2, 3));

  make(L, "Circle", 0, 0, 7);
  EXPECT(obb_toshape(L, -1, &shape) && shape.type == OBB_BALL && shape.radius == 7);

  lua_settop(L, MODULE);
  make(L, "Ray", 0, 0, 1, 0);
  make(L, "World", 2);
  lua_pushlightuserdata(L, &shape);
  for (size_t size = 0; size < 16; size++) lua_newuserdata(L, size);
  for (int index = 1; index <= lua_gettop(L) + 1; index++) EXPECT(!obb_toshape(L, index, &shape));
}

void shares_a_world(lua_State *L) {
  enum { WORLD = 2, NEAR, FAR, FILTER };
  make(L, "World", 3);
  make(L, "OBB", 10, 0, 0, 2, 8, 2);
  obb_callmethod(L, -2, "add", 1, 1);
  make(L, "Sphere", 20, 0, 0, 1);
  obb_callmethod(L, WORLD, "add", 1, 1);

  obb_Ray ray = {{0, 0, 0}, {5, 0, 0}, HUGE_VAL};
  obb_Hit hit;
  EXPECT(obb_castray(L, -3, &ray, 0, &hit) && lua_gettop(L) == FAR + 1 && lua_rawequal(L, -1, NEAR));
  EXPECT(hit.distance == 9 && near(hit.point, 9, 0, 0) && near(hit.normal, -1, 0, 0));

  obb_Pose turned = {{11, 0, 0}, 0, {0, 0, std::sqrt(0.5), std::sqrt(0.5)}};
  obb_setpose(L, -1, &turned);
  EXPECT(obb_castray(L, WORLD, &ray, 0, &hit) && hit.distance == 7);

  lua_settop(L, FAR);
  lua_newtable(L);
  lua_pushvalue(L, NEAR);
  lua_setfield(L, FILTER, "ignore");
  EXPECT(obb_castray(L, WORLD, &ray, -1, &hit) && lua_rawequal(L, -1, FAR) && hit.distance == 19);
  ray.length = 18;
  EXPECT(!obb_castray(L, WORLD, &ray, FILTER, &hit) && lua_gettop(L) == FILTER + 1);
}

void casts_in_2d(lua_State *L) {
  make(L, "World", 2);
  make(L, "OBB", 0, 10, 8, 2);
  obb_callmethod(L, -2, "add", 1, 1);
  obb_Pose turned = {{0, 10, NAN}, HALF_PI, {}};
  obb_setpose(L, -1, &turned);
  obb_Ray ray = {{0, 0, NAN}, {0, 1, NAN}, 6};
  obb_Hit hit;
  EXPECT(obb_castray(L, -2, &ray, 0, &hit) && near(hit.point, 0, 6) && near(hit.normal, 0, -1));

  int top = lua_gettop(L), bytes = lua_gc(L, LUA_GCCOUNTB, 0);
  for (ray.length = 1; ray.length < 9 && !obb_castray(L, 2, &ray, 0, &hit);) ray.length++;
  EXPECT(ray.length == 6 && lua_gettop(L) == top + 1 && lua_gc(L, LUA_GCCOUNTB, 0) == bytes);
}

void names_the_part_hit(lua_State *L) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    const uint16_t cells[] = {0, 0, 7};
    obb_Shape grid = obb_defaultshape(OBB_GRID, dimensions), ball = obb_defaultshape(OBB_BALL, dimensions);
    grid.counts[0] = 3, grid.counts[1] = grid.counts[2] = 1;
    set(grid.size, 2, 2, 2);
    grid.cells = cells;
    set(ball.pose.position, -9, 1, 1);
    ball.radius = 1;
    make(L, "World", dimensions);
    int world = lua_gettop(L);
    obb_pushshape(L, &grid);
    obb_callmethod(L, world, "add", 1, 0);
    obb_pushshape(L, &ball);
    obb_callmethod(L, world, "add", 1, 0);
    obb_Ray ray = {{-1, 1, 1}, {1, 0, 0}, HUGE_VAL};
    obb_Hit hit;
    EXPECT(obb_castray(L, world, &ray, 0, &hit) && lua_gettop(L) == world + 1);
    EXPECT(hit.part == 3 && hit.distance == 5 && near(hit.normal, -1, 0, 0));
    ray.direction[0] = -1;
    EXPECT(obb_castray(L, world, &ray, 0, &hit) && hit.part == 0 && hit.distance == 7);
  }
}

// Runs a misuse with a 2D world and a 2D box as its arguments.
bool raises(lua_State *L, const char *text, lua_CFunction misuse) {
  lua_settop(L, MODULE);
  lua_pushcfunction(L, misuse);
  make(L, "World", 2);
  make(L, "OBB", 0, 0, 1, 1);
  if (lua_pcall(L, 2, 0, 0) == 0) return false;
  if (std::strstr(lua_tostring(L, -1), text)) return true;
  std::fprintf(stderr, "the error was: %s\n", lua_tostring(L, -1));
  return false;
}

obb_Shape bad_shape;
obb_Ray bad_ray;
obb_Hit unused_hit;

int push_bad_shape(lua_State *L) { return obb_pushshape(L, &bad_shape), 0; }

void refuses_bad_shapes(lua_State *L) {
  bad_shape = obb_Shape();
  EXPECT(raises(L, "obb_pushshape", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_BOX, 4);
  EXPECT(raises(L, "dimensions", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_POLYGON, 3);
  EXPECT(raises(L, "dimensions", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_POLYGON, 2);
  bad_shape.point_count = 3;
  EXPECT(raises(L, "points", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_HULL, 2);
  EXPECT(raises(L, "dimensions", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_HULL, 3);
  EXPECT(raises(L, "points", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_BOX, 2);
  bad_shape.size[1] = -1;
  EXPECT(raises(L, "negative", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_BALL, 2);
  bad_shape.scale[0] = 2;
  EXPECT(raises(L, "cale", push_bad_shape));
}

void refuses_bad_parts(lua_State *L) {
  static const double points[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  static const uint32_t indices[] = {0, 1, 2, 0, UINT32_MAX, 2};
  bad_shape = obb_defaultshape(OBB_MESH, 2);
  EXPECT(raises(L, "dimensions", push_bad_shape));
  bad_shape = obb_defaultshape(OBB_MESH, 3);
  EXPECT(raises(L, "points", push_bad_shape));
  bad_shape.points = points;
  bad_shape.point_count = 3;
  bad_shape.index_count = 6;
  EXPECT(raises(L, "indices", push_bad_shape));
  bad_shape.indices = indices;
  EXPECT(raises(L, "indices[4] is past the last point", push_bad_shape));
  bad_shape.index_count = 4;
  EXPECT(raises(L, "whole triangles", push_bad_shape));

  static const obb_Shape sphere = obb_defaultshape(OBB_BALL, 3);
  bad_shape = obb_defaultshape(OBB_COMPOUND, 2);
  bad_shape.part_count = 1;
  EXPECT(raises(L, "parts", push_bad_shape));
  bad_shape.parts = &sphere;
  EXPECT(raises(L, "parts[0] must be convex and 2D", push_bad_shape));
  bad_shape.parts = &bad_shape;
  EXPECT(raises(L, "parts[0] must be convex", push_bad_shape));

  bad_shape = obb_defaultshape(OBB_GRID, 2);
  EXPECT(raises(L, "at least 1", push_bad_shape));
  bad_shape.counts[0] = bad_shape.counts[1] = 65536;
  EXPECT(raises(L, "more than 256000000 cells", push_bad_shape));
}

void refuses_other_misuse(lua_State *L) {
  static const obb_Pose nowhere = {{NAN, 0, 0}, 0, {}};
  EXPECT(raises(L, "obb_setpose", [](lua_State *S) { return obb_setpose(S, 1, &nowhere), 0; }));
  EXPECT(raises(L, "finite", [](lua_State *S) { return obb_setpose(S, 2, &nowhere), 0; }));
  EXPECT(raises(L, "obb_castray", [](lua_State *S) { return +obb_castray(S, 2, &bad_ray, 0, &unused_hit); }));
  EXPECT(raises(L, "zero", [](lua_State *S) { return +obb_castray(S, 1, &bad_ray, 0, &unused_hit); }));
  EXPECT(raises(L, "'fly'", [](lua_State *S) { return obb_callmethod(S, 1, "fly", 0, 0), 0; }));
  EXPECT(raises(L, "obb_callmethod", [](lua_State *S) {
    lua_newtable(S);
    return obb_callmethod(S, -1, "add", 0, 0), 0;
  }));
}

int run(lua_State *L) {
  luaopen_obb(L);
  EXPECT(lua_gettop(L) == MODULE);
  void (*const tests[])(lua_State *) = {
      pushes_shapes, copies_polygons,    copies_hulls,        copies_meshes, copies_compounds,
      copies_grids,  names_the_part_hit, refuses_bad_parts,   reads_shapes,  shares_a_world,
      casts_in_2d,   refuses_bad_shapes, refuses_other_misuse};
  for (auto test : tests) {
    lua_settop(L, MODULE);
    test(L);
  }
  return 0;
}

} // namespace

int main() {
  lua_State *L = luaL_newstate();
  lua_pushcfunction(L, run);
  int status = lua_pcall(L, 0, 0, 0);
  if (status != 0) std::fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  std::printf("obb.h from C++: %d checks\n", checks);
  return status;
}
