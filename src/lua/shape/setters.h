// The operations that constructors and `fromTable` share with scripts, so that each value has one check.
#ifndef OBB_LUA_SHAPE_SETTERS_H
#define OBB_LUA_SHAPE_SETTERS_H

#include "lua/runtime/call.h"

INTERNAL Operation obb_set_position, obb_set_rotation, obb_set_offset, obb_set_scale;
INTERNAL Operation obb_set_size, obb_set_radius, obb_set_length, obb_set_ends, obb_set_one_way;
INTERNAL Operation obb_set_ray, obb_set_ray_to;

// The types whose scale has equal magnitudes.
#define EVENLY_SCALED (BALLS | CAPSULES | COMPOUNDS | GRIDS)

// For a position within the limits and a unit quaternion. Returns DONE.
INTERNAL int obb_set_pose_3d(Object *self, Vector position, Quaternion q);

// Sets a row that bears on how far the shape reaches, unless that would pass the limits.
INTERNAL int obb_set_row(Object *self, Row row, Vector value, Call *call);

#endif
