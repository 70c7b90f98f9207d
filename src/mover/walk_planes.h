// How planes deflect a walker. Ground raises its step and leaves the level part whole. Anything steeper never
// lifts it.
#ifndef OBB_MOVER_WALK_PLANES_H
#define OBB_MOVER_WALK_PLANES_H

#include "mover/footing.h"
#include "mover/planes.h"

// Turns a step into a segment that at most MAX_OBSTACLES planes through the origin allow, or returns false.
INTERNAL bool obb_project_walk(const Stance *stance, const Plane *planes, int count, Vector step,
                               Vector *segment);

#endif
