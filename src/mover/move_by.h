// Moves one convex shape or compound through a world: `moveBy` and `testMove`.
//
// 1. Gather. The broad phase finds the parts near the mover. These are the candidates (candidates.h). Either
//    phase below gathers more when it looks further.
// 2. Depenetrate. If the mover starts inside solids, find the shortest push that frees it (depenetrate.h).
// 3. Slide. Cast the mover along the step, stop at the first solid, project the rest of the step onto
//    the planes that it touches, and repeat (slide.h).
//
// Each candidate is asked about at most once, when a phase first needs to know whether it is solid. A
// callback may change the world; the phase then gathers and plans again from where it is.
#ifndef OBB_MOVER_MOVE_BY_H
#define OBB_MOVER_MOVE_BY_H

#include "mover/move.h"

// Takes a move that is zero but for the caller's fields and its memory. Returns where the mover ends, and
// leaves it to the caller to put it there. The move's queue then holds the hits, in the order met.
INTERNAL Vector obb_move_by(Move *move, Vector step);

// What comes before its slide and after, for moves that take their step in another way. They may look
// `margin` further than the step.
INTERNAL void obb_begin_move(Move *move, Vector step, double margin);
INTERNAL Vector obb_finish_move(Move *move);

#endif
