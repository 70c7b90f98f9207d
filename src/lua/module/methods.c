#include "lua/module/module.h"

#include "lua/shape/methods.h"
#include "lua/world/methods.h"
#include "math/avx2.h"

const Method *obb_method_list(int index) {
  const Method *const lists[] = {obb_constructors,         obb_outline_functions,
                                 obb_hull_methods,         obb_to_table_methods,
                                 obb_from_table_functions, obb_snapshot_methods,
                                 obb_identity_methods,     FASTEST(obb_hot_queries),
                                 obb_shape_queries,        obb_placement_methods,
                                 obb_property_methods,     obb_user_data_methods,
                                 obb_ray_methods,          obb_membership_methods,
                                 obb_world_queries,        obb_collisions_methods,
                                 obb_move_methods,         obb_shove_methods,
                                 obb_hook_methods,         obb_event_methods,
                                 obb_copy_methods,         obb_part_list_methods,
                                 obb_grid_methods,         obb_matrix_methods,
                                 obb_world_ray_methods,    NULL};
  return lists[index];
}
