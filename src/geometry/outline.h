// Closed 2D outlines as users type them: tidied, then judged.
#ifndef OBB_OUTLINE_H
#define OBB_OUTLINE_H

#include "geometry/vector.h"

typedef enum Outline { OUTLINE_CONVEX, OUTLINE_CONCAVE, OUTLINE_NO_AREA, OUTLINE_SELF_CROSSING } Outline;

// Drops repeated and collinear points in place, updates `count` and says what is left. The points keep
// their order and winding, and a tidy outline is left as it is.
INTERNAL Outline obb_outline_tidy(Point *points, int *count);

#endif
