// The constructor and methods of worlds. Each list ends with a method that has no name.
#ifndef OBB_LUA_WORLD_METHODS_H
#define OBB_LUA_WORLD_METHODS_H

#include "lua/runtime/call.h"

INTERNAL extern const Method obb_membership_methods[], obb_world_queries[], obb_collisions_methods[],
    obb_move_methods[], obb_shove_methods[], obb_hook_methods[], obb_event_methods[], obb_snapshot_methods[],
    obb_to_table_methods[], obb_from_table_functions[], obb_world_ray_methods[];

#endif
