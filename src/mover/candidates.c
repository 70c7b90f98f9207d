#include "mover/candidates.h"

// Gathering.

// Negative, zero or positive as a candidate sorts before, with or after a query result.
static int compare(const Move *move, const Candidate *candidate, const QueryResult *result) {
  uint64_t id = move->world->state.slots[result->slot].id;
  if (candidate->handle.id != id) return candidate->handle.id < id ? -1 : 1;
  return candidate->part - result->part;
}

// How many candidates there would be with the first `found` results merged in.
static int merged_count(const Move *move, int found) {
  int total = move->candidate_count;
  const Candidate *known = move->candidates;
  for (const QueryResult *result = move->found; result < move->found + found; result++) {
    while (known < end_of_candidates(move) && compare(move, known, result) < 0) known++;
    total += known == end_of_candidates(move) || compare(move, known, result) != 0;
  }
  return total;
}

static Candidate new_candidate(const Move *move, const QueryResult *result) {
  // The allowance stays clear of the slop, so that a stop is still within it however it rounds.
  return (Candidate){handle_at(&move->world->state, result->slot), result->part, .hit_index = NO_INDEX,
                     .blocked_push = INFINITY, .allowance = SLOP - 3 * move->rounding};
}

// Merges in place, from the back. A candidate that is found again keeps what is known of it.
static void merge_found(Move *move, int found, int total) {
  Candidate *candidates = move->candidates;
  int known = move->candidate_count;
  move->candidate_count = total;
  while (total > known) {
    ASSERT(found > 0);
    int order = known > 0 ? compare(move, &candidates[known - 1], &move->found[found - 1]) : -1;
    candidates[--total] = order >= 0 ? candidates[--known] : new_candidate(move, &move->found[found - 1]);
    found -= order <= 0;
  }
}

static int query_broad_phase(const Move *move, Vector segment, double margin) {
  Query query;
  query_with_shape(&query, QUERY_PARTS, move->mover, segment);
  Extent start = query.cast.path.start;
  query.cast.path.start = extent_expand((Extent){add(start.center, move->displacement), start.half}, margin);
  query.filter.takes_sensors = true;
  return obb_world_query_into(move->world, &query, move->found, move->room);
}

// Allocating may run a finalizer, which may change the mover.
static void make_room(Move *move, int room) {
  if (!move->grow) {
    move->status = MOVE_NO_ROOM;
    return;
  }
  uint32_t version = move->mover->version;
  move->grow(move, room);
  ASSERT(move->room >= room);
  if (move->mover->version != version) move->status = MOVE_PLACED;
}

static bool is_gathered(const Move *move, Vector segment, double margin) {
  Vector from = subtract(move->displacement, move->gathered_at);
  return !move->is_stale &&
         larger(max_abs(from), max_abs(add(from, segment))) + margin < move->gathered_margin;
}

void obb_gather_candidates(Move *move, Vector segment, double margin) {
  if (is_gathered(move, segment, margin)) return;
  while (is_running(move)) {
    int found = query_broad_phase(move, segment, margin);
    int total = found > move->room ? found : merged_count(move, found);
    if (total > move->room) {
      make_room(move, total);
      continue;
    }
    merge_found(move, found, total);
    move->is_stale = false;
    move->gathered_at = move->displacement;
    move->gathered_margin = margin;
    return;
  }
}

// Asking.

enum { MAX_NEWCOMERS = 1024 }; // so that a move ends even if its callbacks keep putting shapes in the way

// Adding or changing a shape makes the move stale, unless it is this very candidate and the mover passes
// through it: picking up a coin needs no new plan. A removal shows as a NULL from candidate_proxy.
static Response ask_and_watch_world(Move *move, Candidate *candidate, Vector normal) {
  const Proxy *proxy = candidate_proxy(move, candidate);
  Response usual = default_response(move, proxy);
  uint64_t expected_version = move->world->version;
  uint32_t proxy_version = proxy->version;
  candidate->ask_number = ++move->ask_count;
  Response answer = move->ask(move, candidate, normal);
  if (answer == RESPONSE_NONE) answer = usual;
  proxy = resolve_handle(&move->world->state, &candidate->handle);
  if (proxy && !is_blocking(answer)) expected_version += proxy->version - proxy_version;
  move->is_stale |= move->world->version != expected_version;
  return answer;
}

// The callback sees the mover at the contact. If it changes the mover in any way, the move is over.
static Response ask_at_contact(Move *move, Candidate *candidate, Vector normal) {
  Proxy *mover = move->mover;
  Vector start = proxy_position(mover), contact = move_position(move);
  obb_proxy_move_to(mover, contact);
  uint32_t version = mover->version;
  mover->is_moving = true;
  Response answer = ask_and_watch_world(move, candidate, normal);
  mover->is_moving = false;
  if (mover->version != version) end_move(move);
  if (proxy_is_at(mover, contact)) {
    obb_proxy_move_to(mover, start);
  } else {
    move->status = MOVE_PLACED;
  }
  return answer;
}

void obb_ask_response(Move *move, Candidate *candidate, Vector normal) {
  ASSERT(is_running(move) && candidate_proxy(move, candidate));
  if (candidate->response != RESPONSE_NONE) return;
  candidate->response = move->ask ? ask_at_contact(move, candidate, normal)
                                  : default_response(move, candidate_proxy(move, candidate));
  move->newcomer_count += candidate->handle.id > move->last_id;
  if (move->newcomer_count >= MAX_NEWCOMERS) end_move(move);
}
