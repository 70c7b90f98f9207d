#include "mover/walk_planes.h"

#include "mover/slide.h"

// Off the ground. A steep face first holds back the level part, as an upright wall would but for what the
// walker rises of itself. Sliding down the planes from there can only lower it.
static bool project_in_air(const Stance *stance, const Plane *planes, int count, Vector step,
                           Vector *segment) {
  Plane walls[MAX_OBSTACLES], upright[MAX_OBSTACLES];
  int wall_count = 0, upright_count = 0;
  double rise = dot(step, stance->up);
  for (const Plane *plane = planes; plane < planes + count; plane++) {
    if (is_walkable(stance, plane->normal)) continue;
    walls[wall_count++] = *plane;
    double lean = dot(plane->normal, stance->up);
    if (lean < -1e-9) continue;
    Vector level = level_part(stance, plane->normal);
    double size = length(level);
    upright[upright_count++] = (Plane){divide(level, size), -larger(rise * lean, 0) / size, plane->tolerance};
  }
  Vector level;
  if (!obb_project_onto_planes(upright, upright_count, level_part(stance, step), &level) ||
      !obb_project_onto_planes(walls, wall_count, advance(level, stance->up, rise), segment))
    return false;
  bool is_lifted = dot(*segment, stance->up) > larger(rise, 0) + 1e-8 * max_abs(step); // wedged under a roof
  return !is_lifted || obb_project_onto_planes(walls, wall_count, times(stance->up, rise), segment);
}

// On one plane of ground, where the height follows from the level part. Each other plane limits that part to
// one side of the crease between the two.
static bool project_on_ground(const Stance *stance, const Plane *planes, int count, const Plane *ground,
                              Vector step, Vector *segment) {
  Vector gradient = divide(level_part(stance, ground->normal), -dot(ground->normal, stance->up));
  Plane creases[MAX_OBSTACLES];
  int crease_count = 0;
  for (const Plane *plane = planes; plane < planes + count; plane++) {
    Vector across = advance(level_part(stance, plane->normal), gradient, dot(plane->normal, stance->up));
    double size = length(across);
    if (plane != ground && size > 1e-12)
      creases[crease_count++] = (Plane){divide(across, size), 0, plane->tolerance / size};
  }
  if (!obb_project_onto_planes(creases, crease_count, level_part(stance, step), segment)) return false;
  *segment = advance(*segment, stance->up, dot(gradient, *segment));
  return true;
}

bool obb_project_walk(const Stance *stance, const Plane *planes, int count, Vector step, Vector *segment) {
  bool is_free = project_in_air(stance, planes, count, step, segment);
  for (int i = 0; i < count && is_free; i++)
    is_free = !is_walkable(stance, planes[i].normal) || plane_allows(&planes[i], *segment);
  if (is_free) return true;
  double least = INFINITY;
  for (const Plane *ground = planes; ground < planes + count; ground++) {
    Vector trial;
    if (!is_walkable(stance, ground->normal) ||
        !project_on_ground(stance, planes, count, ground, step, &trial))
      continue;
    double loss = length(level_part(stance, subtract(step, trial)));
    if (loss < least) *segment = trial;
    least = smaller(least, loss);
  }
  return least < INFINITY;
}
