// Finds a push nearby from contact planes, as Box2D and Jolt do. It is quick, and right for most overlaps,
// but it may miss a way out, or find one that is not the shortest.
#ifndef OBB_MOVER_PUSH_PLANES_H
#define OBB_MOVER_PUSH_PLANES_H

#include "mover/push.h"

// Each of these two replaces the best push if it finds a shorter one that may be made.

// Leaves each solid on the side where the mover starts.
INTERNAL void obb_try_contact_planes(Push *push);

// Leaves the solids by the way that is nearest to a trial push.
INTERNAL void obb_try_push_near(Push *push, Vector trial);

// Turns the normal of each solid that the mover starts in to follow the best push.
INTERNAL void obb_set_exit_normals(Push *push);

#endif
