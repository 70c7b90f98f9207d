// Whether a push may be made, judged by what lies on its way, whatever found it.
#ifndef OBB_MOVER_PUSH_PATH_H
#define OBB_MOVER_PUSH_PATH_H

#include "mover/push.h"

// Takes a push that ends free. If it may not be made, sets `detour` to a plane that bounds pushes which
// avoid the first solid in its way, or to zero.
INTERNAL bool obb_is_path_clear(Push *push, Vector trial, Plane *detour);

#endif
