// The first part of a move: a push out of the solids that the mover starts in.
//
// The normal to ask with follows the push, and the push depends on the answers. So it is planned as if every
// answer will be the default, and planned again when one is not.
#include "geometry/collide.h"
#include "geometry/patch.h"
#include "geometry/sweep.h"
#include "world/escape.h"
#include "world/query.h"

enum { MAX_PLANS = 16 };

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

// The ways in which a plan depends on a party. It is asked about in this order, so that nothing is asked for
// the sake of a push that will not be made.
typedef enum Concern { CONCERN_OVERLAPPED, CONCERN_IN_THE_WAY, CONCERN_CROSSED } Concern;

// These two also set what the party is asked with.
static bool is_in_the_way(const Move *move, const Plan *plan, Party *party, const Member *member) {
  if (!is_solid(move, party, member)) return false;
  if (party->when >= (plan->is_free ? length(plan->push) : INFINITY)) return false;
  Pair pair;
  move_pair(move, ZERO, member, &pair);
  party->normal = obb_separation(&pair).normal;
  return true;
}

static bool is_crossed(const Move *move, const Plan *plan, Party *party, const Member *member) {
  if (is_solid(move, party, member)) return false;
  Pair pair;
  Impact impact;
  move_pair(move, ZERO, member, &pair);
  if (!obb_sweep(&pair, plan->push, SLOP, &impact)) return false;
  party->normal = impact.normal;
  party->point = obb_impact_point(&pair, plan->push, &impact);
  return true;
}

static bool is_concerned(const Move *move, const Plan *plan, Party *party, Concern concern) {
  const Member *member = party_member(move, party);
  if (!member || party->response == RESPONSE_IGNORE) return false;
  if (concern == CONCERN_OVERLAPPED) return party->depth > 0;
  return party->hit == NOWHERE &&
         (concern == CONCERN_CROSSED ? is_crossed : is_in_the_way)(move, plan, party, member);
}

// Asks about the parties of one concern, and says whether the plan still stands.
static bool confirm(Move *move, const Plan *plan, Concern concern) {
  bool stands = true;
  for (Party *party = move->parties; party < move->parties + move->count && !move->is_over; party++) {
    if (!is_concerned(move, plan, party, concern)) continue;
    bool was_solid = is_solid(move, party, party_member(move, party));
    obb_move_ask(move, party, party->normal);
    bool is_blocking = blocks(party->response);
    if (concern == CONCERN_OVERLAPPED || (concern == CONCERN_CROSSED && !is_blocking))
      obb_move_list(move, party);
    stands &= is_blocking == was_solid && (!was_solid || party_member(move, party));
  }
  return stands && !move->is_stale && !move->is_over;
}

static bool is_confirmed(Move *move, const Plan *plan) {
  if (plan->is_overlapping && !confirm(move, plan, CONCERN_OVERLAPPED)) return false;
  return plan->deepest <= SLOP ||
         (confirm(move, plan, CONCERN_IN_THE_WAY) && confirm(move, plan, CONCERN_CROSSED));
}

void obb_push_out(Move *move) {
  for (int i = 0; i < MAX_PLANS && !move->is_over; i++) {
    Plan plan = make_plan(move);
    if (move->is_over || !is_confirmed(move, &plan)) continue;
    move->shift = plan.push;
    return;
  }
}
