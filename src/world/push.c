// The first part of a move: a push out of the solids that the mover starts in.
//
// The normal to ask with follows the push, and the push depends on the answers. So it is planned as if every
// answer will be the default, and planned again when one is not.
#include "geometry/collide.h"
#include "geometry/patch.h"
#include "geometry/sweep.h"
#include "world/escape.h"
#include "world/query.h"
#include "world/sides.h"

enum { MAX_PLANS = 64 };

typedef struct Plan {
  double deepest;      // of the overlaps with solids, even those within the slop
  bool is_overlapping; // anything, deeper than the slop
  bool is_free;
  Vector push;
} Plan;

static bool is_solid(const Move *move, const Party *party, const Member *member) {
  return blocks(party->response == RESPONSE_NONE ? default_response(move, member) : party->response);
}

static void measure_overlaps(Move *move, Plan *plan) {
  for (Party *party = move->parties; party < move->parties + move->count; party++) {
    const Member *member = party_member(move, party);
    if (party->hit == NOWHERE || member) party->depth = 0;
    if (!member || !shapes_collide(member_shape(move->mover), member_shape(member))) continue;
    Pair pair;
    move_pair(move, ZERO, member, &pair);
    Separation separation = obb_separation(&pair);
    if (is_solid(move, party, member)) plan->deepest = larger(plan->deepest, -separation.gap);
    if (separation.gap >= -SLOP) continue;
    plan->is_overlapping = true;
    party->depth = -separation.gap;
    party->normal = separation.normal;
    party->point = obb_patch_middle(&pair, separation.normal);
  }
}

static void plan_within(Move *move, Plan *plan, double limit) {
  int turns = 0;
  obb_move_search(move, ZERO, limit);
  if (move->is_over) return;
  measure_overlaps(move, plan);
  for (int i = 0; i < move->count; i++) {
    Party *party = &move->parties[i];
    const Member *member = party_member(move, party);
    party->when = INFINITY;
    if (member && is_solid(move, party, member))
      world_found(move->world)[turns++] = (Point){-party->depth, i};
  }
  obb_move_set_turns(move, turns);
  plan->is_free = obb_find_escape(move, turns, limit, &plan->push);
}

// Most pushes are about as long as the overlap is deep, and need not look as far as the longest allowed.
static Plan make_plan(Move *move) {
  Plan plan = {0};
  obb_move_search(move, ZERO, 0);
  measure_overlaps(move, &plan);
  if (plan.deepest <= SLOP / 2) return plan;
  const Shape *shape = member_shape(move->mover);
  Vector reach = shape_extent(shape, shape->dimensions).reach;
  double longest =
      plan.deepest + 2 * length((Vector){reach.x, reach.y, shape->dimensions == 3 ? reach.z : 0});
  double likely = smaller(plan.deepest <= SLOP ? QUIET_REACH : 2 * plan.deepest, longest);
  plan_within(move, &plan, likely);
  if (!plan.is_free && plan.deepest > SLOP && likely < longest) plan_within(move, &plan, longest);
  return plan;
}

// The side through which the push leaves an overlapped solid.
static Vector exit_normal(const Move *move, const Plan *plan, const Member *member) {
  Pair pair;
  Sides sides;
  move_pair(move, plan->push, member, &pair);
  obb_find_sides(&pair, negate(plan->push), SLOP, &sides);
  return sides.normal;
}

// Whether the plan depends on a party. If so, sets its normal, and says whether it is a hit as well.
static bool is_concerned(const Move *move, const Plan *plan, Party *party, const Member *member,
                         bool *is_hit) {
  bool solid = is_solid(move, party, member);
  *is_hit = party->depth > 0 || !solid;
  if (party->depth > 0 && solid && plan->is_free) party->normal = exit_normal(move, plan, member);
  if (party->depth > 0) return true;
  if (plan->deepest <= SLOP || party->hit != NOWHERE) return false;
  Pair pair;
  Impact impact;
  move_pair(move, ZERO, member, &pair);
  if (solid) {
    party->normal = obb_separation(&pair).normal;
    return party->when < (plan->is_free ? length(plan->push) : INFINITY);
  }
  if (!obb_sweep(&pair, plan->push, SLOP, &impact)) return false;
  party->normal = impact.normal;
  party->point = obb_impact_point(&pair, plan->push, &impact);
  return true;
}

// Asks about all that the plan depends on, and says whether it still stands.
static bool confirm(Move *move, const Plan *plan) {
  bool stands = true, is_hit = false;
  for (Party *party = move->parties; party < move->parties + move->count && !move->is_over; party++) {
    const Member *member = party_member(move, party);
    if (!member || party->response == RESPONSE_IGNORE || !is_concerned(move, plan, party, member, &is_hit))
      continue;
    bool was_solid = is_solid(move, party, member);
    obb_move_ask(move, party, party->normal);
    if (is_hit) obb_move_list(move, party);
    stands &= blocks(party->response) == was_solid && (!was_solid || party_member(move, party));
  }
  return stands && !move->is_stale;
}

void obb_push_out(Move *move) {
  for (int i = 0; i < MAX_PLANS; i++) {
    Plan plan = make_plan(move);
    bool stands = !move->is_over && (!plan.is_overlapping || confirm(move, &plan));
    if (move->is_over) return;
    if (!stands) continue;
    move->shift = plan.push;
    return;
  }
}
