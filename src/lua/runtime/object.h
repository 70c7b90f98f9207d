// The userdata that scripts hold.
#ifndef OBB_LUA_RUNTIME_OBJECT_H
#define OBB_LUA_RUNTIME_OBJECT_H

#include "lua/runtime/compat.h"
#include "shape/ray.h"
#include "world/world.h"

// A type is a Kind of shape or one of these, plus IN_3D. Each has a metatable of its own.
enum {
  TYPE_RAY = KIND_COUNT,
  TYPE_WORLD,
  TYPE_HOOK,
  TYPE_SNAPSHOT,
  TYPES_IN_2D,
  IN_3D = 16,
  TYPE_COUNT = 2 * IN_3D
};

_Static_assert(TYPES_IN_2D <= IN_3D, "a set of types fits in 32 bits");

// Sets of types, a bit for each.
#define ALL_2D 0x0000ffffU
#define ALL_3D 0xffff0000U
#define IN_BOTH(type) (0x00010001U << (type))

#define BOXES IN_BOTH(KIND_BOX)
#define POLYGONS (IN_BOTH(KIND_POLYGON) & ALL_2D)
#define CAPSULES IN_BOTH(KIND_CAPSULE)
#define BALLS IN_BOTH(KIND_BALL)
#define HULLS (IN_BOTH(KIND_HULL) & ALL_3D)
#define COMPOUNDS IN_BOTH(KIND_COMPOUND)
#define GRIDS IN_BOTH(KIND_GRID)
#define MESHES (IN_BOTH(KIND_MESH) & ALL_3D)
#define CONVEX_SHAPES (BOXES | POLYGONS | CAPSULES | BALLS | HULLS)
#define COMPOSITES (COMPOUNDS | GRIDS | MESHES)
#define SHAPES (CONVEX_SHAPES | COMPOSITES)
#define HOLDING_GEOMETRY (HULLS | COMPOSITES) // in other Lua values, which they keep alive
#define SHAPES_2D (SHAPES & ALL_2D)
#define SHAPES_3D (SHAPES & ALL_3D)
#define RAYS IN_BOTH(TYPE_RAY)
#define WORLDS IN_BOTH(TYPE_WORLD)
#define SNAPSHOTS IN_BOTH(TYPE_SNAPSHOT)

_Static_assert(((SHAPES | SHAPES >> IN_3D) & ALL_2D) == (1U << KIND_COUNT) - 1, "SHAPES has every kind");

// The header of every userdata. Trust it only after to_object, which goes by the metatable.
typedef struct Object {
  void *nothing; // LÖVE takes any userdata for its own, unless it starts with NULL
  uint8_t type;
  bool has_user_value; // its user data, or a holder: see compat.h
} Object;

typedef struct ShapeObject {
  void *nothing;
  Proxy proxy; // its header is the rest of the Object. The Shape follows, and then its one-way direction
} ShapeObject;

_Static_assert(offsetof(Object, has_user_value) <
                   offsetof(ShapeObject, proxy.header) + sizeof((Proxy *)0)->header,
               "a shape starts with an Object");

typedef struct RayObject {
  Object object;
  Ray ray;
} RayObject;

typedef enum Event { EVENT_EXIT, EVENT_ENTER, EVENT_STAY, EVENT_RESPOND, EVENT_ERROR, EVENTS } Event;

// The hooks of one event. lua/world/hooks.h says how they are kept.
typedef struct HookList {
  struct Hook *first, *last;
  int count;         // without the removed ones
  int removed_count; // that are still linked
  bool is_unsorted;
} HookList;

typedef struct WorldObject {
  Object object;
  World *world;
  HookList hooks[EVENTS];
  int stored_hook_count; // in ANCHOR_HOOKS
  uint64_t last_hook_serial;
  int firing_depth;   // events under way, one inside another
  int callback_depth; // hooks, filters and responses under way
  bool is_updating;
  bool has_new_snapshots; // since it last looked for dropped ones: see lua/world/storage.c
} WorldObject;

static inline int type_of(const Object *object) { return object->type; }
static inline int type_in(int kind, int dimensions) { return kind + (dimensions == 3 ? IN_3D : 0); }
static inline int dimensions_of(const Object *object) { return 2 + type_of(object) / IN_3D; }
static inline unsigned types_in(int dimensions) { return dimensions == 2 ? ALL_2D : ALL_3D; }
static inline bool is_one_of(const Object *object, unsigned types) {
  return object && types >> type_of(object) & 1;
}

static inline Proxy *proxy_of(Object *object) { return &((ShapeObject *)object)->proxy; }
static inline Shape *shape_of(Object *object) { return proxy_shape(proxy_of(object)); }
static inline Ray *ray_of(Object *object) { return &((RayObject *)object)->ray; }
static inline World *world_of(Object *object) { return ((WorldObject *)object)->world; }

// NULL for a number that is no type.
INTERNAL const char *obb_type_name(int type);

// These push a new object. All but its header is zero, and a shape is as obb_shape_init leaves it.
INTERNAL Object *obb_new_object(lua_State *L, int type, size_t bytes);
INTERNAL Object *obb_new_shape(lua_State *L, Kind kind, int dimensions, const double *vertices, int count);
INTERNAL Object *obb_new_ray(lua_State *L, int dimensions);

// Pushes a shape that is all zero and has that many bytes, for the caller to start.
INTERNAL Object *obb_new_blank_shape(lua_State *L, int kind, int dimensions, size_t bytes);

#endif
