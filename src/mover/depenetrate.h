// The first phase of a move: depenetration, a push out of the solids that the mover starts in.
//
// 1. Ask about each candidate that the mover overlaps. Those that let it through cost nothing further.
// 2. Solve the contact planes of the rest (push_planes.h). Most pushes end here.
// 3. If that gave no push, or one that may be much too long, search all around (push_search.h): thoroughly
//    in a body, briefly among a few loose solids, and not at all in a crowd.
//
// Whatever found a push, it is made only if its path is clear (push_path.h). Other candidates are asked about
// when they first stand in the way of a trial push.
#ifndef OBB_MOVER_DEPENETRATE_H
#define OBB_MOVER_DEPENETRATE_H

#include "mover/move.h"

#define MAX_GRAZE_PUSH (128 * SLOP) // the longest push for overlaps that are all within the slop

// Sets the move's displacement to the push, or leaves it at zero if none is needed or none is found. Reports
// as hits the candidates that the mover starts in, and those that the push passes through.
INTERNAL void obb_depenetrate(Move *move);

#endif
