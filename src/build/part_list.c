#include "build/part_list.h"

#include "shape/parts.h"

StaticPlan obb_plan_mesh(PartList *list, void *memory) {
  const Triangle *triangles = list->triangles;
  int middle = list->count / 2; // one without area may lie anywhere, such as at the world's origin
  while (middle > 0 && !has_area(&triangles[middle])) middle--;
  StaticPlan plan = obb_static_plan_start(memory, list->count, triangles[middle].corners[0]);
  Bounds whole = NO_BOUNDS;
  for (int i = 0; i < list->count; i++) {
    if (!has_area(&triangles[i])) continue;
    Bounds bounds = triangle_bounds(&triangles[i]);
    whole = bounds_union(whole, bounds);
    static_plan_add(&plan, i, bounds_extent(bounds));
  }
  list->bounds = plan.item_count > 0 ? whole : (Bounds){ZERO, ZERO};
  return plan;
}

StaticPlan obb_plan_compound(PartList *list, void *memory) {
  StaticPlan plan =
      obb_static_plan_start(memory, list->count, shape_extent(list->shapes[list->count / 2]).center);
  list->bounds = NO_BOUNDS;
  for (int i = 0; i < list->count; i++) {
    Bounds bounds = obb_exact_bounds(list->shapes[i]);
    list->bounds = bounds_union(list->bounds, bounds);
    static_plan_add(&plan, i, bounds_extent(bounds));
  }
  return plan;
}

Bounds obb_exact_bounds(const Shape *shape) {
  double numbers[6];
  shape_bounds(shape, numbers);
  return (Bounds){load_vector(numbers, shape->dimensions),
                  load_vector(numbers + shape->dimensions, shape->dimensions)};
}
