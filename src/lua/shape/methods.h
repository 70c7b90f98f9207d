// The constructors and methods of shapes and rays. Each list ends with a method that has no name.
#ifndef OBB_LUA_SHAPE_METHODS_H
#define OBB_LUA_SHAPE_METHODS_H

#include "lua/runtime/call.h"

INTERNAL extern const Method obb_constructors[], obb_outline_functions[], obb_hull_methods[],
    obb_hot_queries[], obb_hot_queries_avx2[], obb_shape_queries[], obb_placement_methods[],
    obb_property_methods[], obb_user_data_methods[], obb_ray_methods[], obb_copy_methods[],
    obb_part_list_methods[], obb_grid_methods[], obb_matrix_methods[];

#endif
