// The second phase of a move: collide and slide.
#ifndef OBB_MOVER_SLIDE_H
#define OBB_MOVER_SLIDE_H

#include "mover/move.h"

// Advances the move's displacement by as much of the step as the solids allow, and reports what it meets as
// hits.
INTERNAL void obb_slide(Move *move, Vector step);

#endif
