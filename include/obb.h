// obb for programs that embed Lua. Link with libobb.a or compile obb.c, and link with Lua and libm.
//
// These functions behave as Lua's own do. An index is a place on the stack, and misuse or a lack of memory
// raises a Lua error and changes nothing, so call them from protected code. obb keeps all that it has inside
// the lua_State: states on different threads share nothing.
//
// Later versions may add types, functions, and fields at the end of a struct.
#ifndef OBB_H
#define OBB_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

typedef enum obb_Type {
  OBB_BOX = 1,
  OBB_BALL, // a Circle or a Sphere
  OBB_CAPSULE,
  OBB_POLYGON,
  OBB_HULL,
  OBB_COMPOUND,
  OBB_GRID,
  OBB_MESH
} obb_Type;

// In 2D, the third number of every vector is ignored.
typedef struct obb_Pose {
  double position[3];
  double angle;         // 2D: radians
  double quaternion[4]; // 3D: x, y, z, w
} obb_Pose;

// A local point v lies at position + rotation * (scale * (offset + v)). Start from obb_defaultshape.
typedef struct obb_Shape {
  obb_Type type;
  int dimensions;
  obb_Pose pose;
  double offset[3];
  double scale[3];
  double size[3];       // box: full widths; capsule: from its first end to its second; grid: of a cell
  double radius;        // ball, capsule
  const double *points; // polygon: x, y of each local point; hull, mesh: x, y, z
  int point_count;
  uint32_t layers, mask;
  bool is_static, is_sensor;
  const uint32_t *indices; // mesh: from 0, three a triangle; or NULL to take the points in threes
  int index_count;
  const struct obb_Shape
      *parts;            // compound: convex shapes. obb_toshape gives NULL; the method getPart has them
  int part_count;        // obb_toshape also counts a mesh's triangles and a grid's cells
  int counts[3];         // grid: its cells along each axis
  const uint16_t *cells; // grid: the tile of each, x first; or NULL if all are empty
} obb_Shape;

typedef struct obb_Ray {
  double origin[3];
  double direction[3]; // of any length but zero
  double length;       // may be HUGE_VAL
} obb_Ray;

typedef struct obb_Hit {
  double distance;
  double point[3];
  double normal[3];
  int part; // from 1, or 0 if the shape is convex
} obb_Hit;

// Pushes a new module table, as `require "obb"` gives, with the add-ons as its fields `tiled`, `model` and
// `draw`. Every such table of one state works on the same shapes and worlds. Make the first call before any
// script that is not trusted has run. When `require` calls it, the add-ons can be required too. Returns 1.
int luaopen_obb(struct lua_State *L);

// Pushes the C part alone, as `require "obb.core"` gives it, for a game that ships obb's Lua files.
// Returns 1.
int luaopen_obb_core(struct lua_State *L);

// A shape of size zero at the origin, unturned and unscaled, on layer 1 and meeting every layer.
obb_Shape obb_defaultshape(obb_Type type, int dimensions);

// Pushes a new shape. All arrays are copied, and a hull's points may be any that obb.Hull takes.
void obb_pushshape(struct lua_State *L, const obb_Shape *shape);

// Describes the shape at an index, or returns false if the value is not a shape. Never raises.
// Its points and cells last as long as the shape does. A grid's tiles are not described.
bool obb_toshape(struct lua_State *L, int index, obb_Shape *shape);

// Moves and turns the shape at an index. Its world follows.
void obb_setpose(struct lua_State *L, int index, const obb_Pose *pose);

// Finds a ray's nearest hit in the world at an index and pushes the shape that was hit. A miss pushes nothing
// and returns false. `filter` is the index of a filter as world:raycast takes it, or 0 for none.
bool obb_castray(struct lua_State *L, int world, const obb_Ray *ray, int filter, obb_Hit *hit);

// Calls any method of the shape, ray or world at an index. Arguments and results are as for lua_call.
void obb_callmethod(struct lua_State *L, int index, const char *name, int arguments, int results);

#ifdef __cplusplus
}
#endif

#endif
