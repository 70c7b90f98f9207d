#include "lua/runtime/object.h"

#include "lua/runtime/library.h"

const char obb_registry_key = 0;

static const char *kind_name(Kind kind, int dimensions) {
  switch (kind) {
  case KIND_BOX: return "OBB";
  case KIND_POLYGON: return dimensions == 2 ? "Polygon" : NULL;
  case KIND_CAPSULE: return "Capsule";
  case KIND_BALL: return dimensions == 2 ? "Circle" : "Sphere";
  case KIND_HULL: return dimensions == 3 ? "Hull" : NULL;
  }
  UNREACHABLE();
}

static const char *composite_name(CompositeKind kind, int dimensions) {
  switch (kind) {
  case KIND_COMPOUND: return "Compound";
  case KIND_GRID: return "Grid";
  case KIND_MESH: return dimensions == 3 ? "Mesh" : NULL;
  }
  UNREACHABLE();
}

const char *obb_type_name(int type) {
  int base = type % IN_3D;
  if (base < KIND_COMPOUND) return kind_name((Kind)base, 2 + type / IN_3D);
  if (base < KIND_COUNT) return composite_name((CompositeKind)base, 2 + type / IN_3D);
  if (base == TYPE_SNAPSHOT) return "Snapshot";
  return base == TYPE_RAY ? "Ray" : base == TYPE_WORLD ? "World" : type == TYPE_HOOK ? "Hook" : NULL;
}

Object *obb_new_object(lua_State *L, int type, size_t bytes) {
  Object *object = lua_newuserdata(L, bytes);
  memset(object, 0, bytes);
  object->type = (uint8_t)type;
  push_kept(L, KEPT_METATABLES + type);
  lua_setmetatable(L, -2);
  return object;
}

Object *obb_new_blank_shape(lua_State *L, int kind, int dimensions, size_t bytes) {
  Object *object =
      obb_new_object(L, type_in(kind, dimensions), sizeof(ShapeObject) + bytes + one_way_bytes(dimensions));
  init_proxy(proxy_of(object));
  return object;
}

Object *obb_new_shape(lua_State *L, Kind kind, int dimensions, const double *vertices, int count) {
  Object *object = obb_new_blank_shape(L, kind, dimensions, shape_bytes(kind, dimensions, count));
  obb_shape_init(shape_of(object), kind, dimensions, vertices, count);
  obb_shape_refresh(shape_of(object));
  return object;
}

Object *obb_new_ray(lua_State *L, int dimensions) {
  Object *object = obb_new_object(L, type_in(TYPE_RAY, dimensions), sizeof(RayObject));
  ray_of(object)->dimensions = dimensions;
  return object;
}
