#include "binding/object.h"

#include "binding/library.h"

const char obb_secret = 0;

const char *obb_type_name(int type) {
  static const char *const names[TYPE_COUNT] = {"OBB",  "Polygon", "Capsule", "Circle", "Ray",     "World",
                                                "Hook", NULL,      "OBB",     NULL,     "Capsule", "Sphere",
                                                "Ray",  "World",   NULL,      NULL};
  return names[type];
}

Object *obb_new_object(lua_State *L, int type, size_t bytes) {
  Object *object = lua_newuserdata(L, bytes);
  memset(object, 0, bytes);
  object->tag = seal_for(object, bytes) + (uint64_t)type;
  push_kept(L, KEPT_METATABLES + type);
  lua_setmetatable(L, -2);
  return object;
}

Object *obb_new_shape(lua_State *L, Kind kind, int dimensions, const double *points, int count) {
  Object *object =
      obb_new_object(L, type_in(kind, dimensions), sizeof(ShapeObject) + obb_shape_bytes(dimensions, count));
  *member_of(object) = NEW_MEMBER;
  obb_shape_init(shape_of(object), kind, dimensions, points, count);
  obb_shape_refresh(shape_of(object));
  return object;
}

Object *obb_new_ray(lua_State *L, int dimensions) {
  Object *object = obb_new_object(L, type_in(TYPE_RAY, dimensions), sizeof(RayObject));
  ray_of(object)->dimensions = dimensions;
  return object;
}
