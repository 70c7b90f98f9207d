// The first phase of a move: depenetration, a push out of the solids that the mover starts in.
#ifndef OBB_MOVER_DEPENETRATE_H
#define OBB_MOVER_DEPENETRATE_H

#include "mover/move.h"

#define MAX_GRAZE_PUSH (128 * SLOP) // the longest push for overlaps that are all within the slop

// Sets the move's displacement to the push, or leaves it at zero if none is needed or none is found. Reports
// as hits the candidates that the mover starts in, and those that the push passes through.
INTERNAL void obb_depenetrate(Move *move);

#endif
