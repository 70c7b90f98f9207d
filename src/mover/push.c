#include "mover/push.h"

enum { QUERY_WORK = 2, PROJECTIONS_PER_TEST = 1 << 15 };

bool obb_confirm_solid(Push *push, Candidate *candidate) {
  Move *move = push->move;
  if (!is_running(move)) return false;
  if (candidate->response == RESPONSE_NONE && push->overlap_count > 0)
    obb_ask_response(move, candidate, move->ask ? separation_at(push, candidate, ZERO).normal : ZERO);
  if (!is_running(move) || !may_be_solid(move, candidate)) return false;
  push->has_met_loose |= !is_static(move, candidate);
  return true;
}

void obb_push_gather(Push *push, Vector from, Vector segment, double margin) {
  obb_gather_near_mover(push->move, from, segment, margin);
  push->work += QUERY_WORK;
}

// A test of two flattened polygons is quadratic in their vertices.
void obb_push_pair(Push *push, const Candidate *candidate, Vector displacement, ConvexPair *pair) {
  candidate_pair(push->move, candidate, displacement, pair);
  int vertices = pair->a.vertex_count + pair->b.vertex_count;
  push->work += 1 + vertices * vertices / PROJECTIONS_PER_TEST;
}
