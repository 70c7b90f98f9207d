// Cleans up and classifies a closed 2D outline from a user.
#ifndef OBB_BUILD_OUTLINE_H
#define OBB_BUILD_OUTLINE_H

#include "math/vector.h"

// An outline that only touches itself counts as self-crossing too.
typedef enum Outline { OUTLINE_CONVEX, OUTLINE_CONCAVE, OUTLINE_NO_AREA, OUTLINE_SELF_CROSSING } Outline;

// Drops repeated and collinear points in place, updates `count` and classifies what is left. The points keep
// their order and winding, and a tidy outline is left as it is. Collinear means up to rounding, and includes
// the tip of a spike that has no width.
INTERNAL Outline obb_outline_tidy(Point *points, int *count);

// Whether an outline that runs from a through b to c goes straight on, up to rounding.
INTERNAL bool obb_outline_is_straight(Point a, Point b, Point c);

#endif
