#include "mover/move_by.h"

#include "mover/anchor.h"
#include "mover/candidates.h"
#include "mover/depenetrate.h"
#include "mover/slide.h"

// Roughly the largest half size.
static double mover_size(const Shape *shape) {
  switch (shape_kind(shape)) {
  case KIND_CAPSULE:
  case KIND_HULL: return max_abs(shape_extent(shape).half); // ROW_HALF may be from the world's origin
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_BALL: return max_abs(shape_get(shape, ROW_HALF)) + shape->radius;
  }
  UNREACHABLE();
}

// A slide never gets further from its start than the length of the step. So if that is short beside the
// mover, one broad-phase query serves the whole move. Otherwise each segment makes its own, as it does for a
// compound, whose parts may be small.
static void gather_at_start(Move *move, double reach) {
  bool is_short = !is_compound_move(move) && reach <= 2 * mover_size(proxy_shape(move->mover));
  obb_gather_at_start(move, 2 * MAX_GRAZE_PUSH, is_short ? reach : 0);
}

void obb_begin_move(Move *move, Vector step, double margin) {
  ASSERT(is_running(move) && move->candidate_count == 0 && !move->mover->is_moving);
  double magnitude = max_abs(proxy_position(move->mover)) + max_abs(step);
  move->rounding = clamp(0x1p-51 * magnitude, SLOP / 512, SLOP / 16);
  move->last_id = move->world->last_id;
  move->may_be_flat = is_compound_move(move) || obb_is_flat(proxy_shape(move->mover));
  gather_at_start(move, length(step) + margin);
  if (is_running(move)) obb_depenetrate(move);
}

Vector obb_finish_move(Move *move) {
  for (Candidate *candidate = move->candidates; candidate < end_of_candidates(move); candidate++)
    if (candidate->is_listed) move->queue[candidate->hit_index] = candidate;
  move->queue_count = move->hit_count;
  return move->status == MOVE_PLACED ? proxy_position(move->mover) : move_position(move);
}

Vector obb_move_by(Move *move, Vector step) {
  obb_begin_move(move, step, 0);
  if (is_running(move)) obb_slide(move, step);
  return obb_finish_move(move);
}
