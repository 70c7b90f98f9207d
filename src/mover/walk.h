// `walk`: a move for someone with feet. It begins as any move does (move_by.h), and then:
//
// 1. Fly. Unless it stands on ground (footing.h) and the step does not point up, it slides along the whole
//    step until it lands.
// 2. Stride. It slides along the level part of what is left, at that part's full length on ground. A walker
//    that started on ground tries to step over each wall that it meets (ledge.h).
// 3. Settle. It follows the ground down, or else falls by the rest of the step.
//
// Each slide is that of slide.h, with a projection of its own (walk_planes.h).
#ifndef OBB_MOVER_WALK_H
#define OBB_MOVER_WALK_H

#include "mover/move.h"

typedef struct WalkOptions {
  Vector up; // unit
  double slope, step;
  double snap; // negative for the default
} WalkOptions;

typedef struct Ground {
  bool is_found;
  Handle handle;
  int part;
  Vector normal;
} Ground;

// As obb_move_by.
INTERNAL Vector obb_walk(Move *move, Vector step, const WalkOptions *options, Ground *ground);

#endif
