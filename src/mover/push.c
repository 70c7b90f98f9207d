#include "mover/push.h"

enum { NEW_LOOSE_COST = 35 }; // so that a search soon gives up on finding itself in a crowd
enum { QUERY_COST = 2, CORNERS_PER_TEST = 64 };

bool obb_confirm_solid(Push *push, Candidate *candidate) {
  Move *move = push->move;
  if (!is_running(move)) return false;
  bool is_new = candidate->response == RESPONSE_NONE;
  if (is_new && push->overlap_count > 0) {
    bool needs_normal = move->ask || is_one_way(candidate_owner(move, candidate));
    obb_ask_response(move, candidate, needs_normal ? separation_at(move, candidate, ZERO).normal : ZERO);
  }
  if (!is_running(move) || !may_be_solid(move, candidate)) return false;
  // A test of polygons or hulls may go through all their faces, which are about as many as their corners.
  int corners = obb_shape_corner_count(mover_shape(move, candidate->mover_part)) +
                obb_shape_corner_count(candidate_shape(move, candidate));
  push->budget -= corners / CORNERS_PER_TEST;
  if (is_static(move, candidate)) return true;
  bool is_one_body = candidate->part.number != WHOLE_SHAPE && candidate->handle.id == push->deepest_id;
  if (!is_one_body) push->loose_budget -= is_new ? NEW_LOOSE_COST : 1;
  push->has_met_loose = true;
  return true;
}

// The solids are taken to lie as densely as at the start.
void obb_push_gather(Push *push, Vector from, Vector segment, double margin) {
  double count = push->overlap_count + 2;
  for (int i = 0; i < proxy_shape(push->move->mover)->dimensions && margin < 0; i++)
    count *= 1 + margin / larger(component(push->move->bounds.half, i), -margin);
  push->budget -= QUERY_COST + (int)count;
  obb_gather_near_mover(push->move, from, segment, margin);
}
