#include "mover/candidates.h"

#include "mover/swept_bounds.h"

// Finding a candidate again. Most moves make one query, so the hash table is built only when needed.

static int *bucket_of(const Move *move, uint64_t id, int part) {
  uint64_t hash = (id + ((uint64_t)part << 32)) * 0x9E3779B97F4A7C15U; // Fibonacci hashing
  return &move->candidates[hash >> 33 & (uint64_t)(move->bucket_count - 1)].first_in_bucket;
}

static void hash_candidates(Move *move) {
  if (move->candidate_count > 0 && move->candidate_count >= 2 * move->bucket_count) {
    move->bucket_count = 1;
    while (move->bucket_count <= move->candidate_count / 2) move->bucket_count *= 2;
    for (int i = 0; i < move->bucket_count; i++) move->candidates[i].first_in_bucket = NO_INDEX;
    move->hashed_count = 0;
  }
  for (; move->hashed_count < move->candidate_count; move->hashed_count++) {
    Candidate *candidate = &move->candidates[move->hashed_count];
    int *bucket = bucket_of(move, candidate->handle.id, candidate->part);
    candidate->next_in_bucket = *bucket;
    *bucket = move->hashed_count;
  }
}

static Candidate *find_candidate(const Move *move, uint64_t id, int part) {
  int index = move->bucket_count ? *bucket_of(move, id, part) : NO_INDEX;
  for (; index != NO_INDEX; index = move->candidates[index].next_in_bucket)
    if (move->candidates[index].handle.id == id && move->candidates[index].part == part)
      return &move->candidates[index];
  return NULL;
}

// Gathering.

enum { FEW_CANDIDATES = 40 }; // up to these, it does not pay to look for closer bounds

// Queues the results of a query, and returns false if there is no room for those that are new.
static bool queue_found(Move *move, int found) {
  if (found > move->room) return false;
  hash_candidates(move);
  for (int i = 0; i < found; i++) {
    Handle handle = handle_at(&move->world->state, move->found[i].slot);
    move->queue[i] = find_candidate(move, handle.id, move->found[i].part);
    if (move->queue[i]) continue;
    if (move->candidate_count == move->room) return false;
    move->queue[i] = &move->candidates[move->candidate_count++];
    // The allowance stays clear of the slop, so that a stop is still within it however it rounds.
    *move->queue[i] = (Candidate){handle, move->found[i].part, .hit_index = NO_INDEX,
                                  .allowance = SLOP - 3 * move->rounding};
  }
  move->queue_count = found;
  move->gathered_margin = 0;
  move->is_stale = false;
  return true;
}

// Allocating may run a finalizer, which may change the world or the mover.
static void make_room(Move *move, int room) {
  if (!move->grow) {
    move->status = MOVE_NO_ROOM;
    return;
  }
  uint32_t version = move->mover->version;
  uint64_t world_version = move->world->version;
  move->grow(move, room);
  ASSERT(move->room >= room);
  if (move->mover->version != version) move->status = MOVE_PLACED;
  move->edit_count += move->world->version != world_version;
}

// `kdop` may be NULL. Returns false, and queues nothing, if it finds as many as `too_many`.
static bool gather(Move *move, const SweptExtent *path, const KDOP *kdop, int too_many) {
  move->queue_count = 0;
  while (is_running(move)) {
    Query query;
    query_with_path(&query, QUERY_PARTS, move->mover, path);
    query.filter.takes_sensors = true;
    query.selection = SELECT_SOME;
    query.max_results = too_many;
    int found = kdop ? obb_world_query_kdop(move->world, &query, kdop, move->found, move->room)
                     : obb_world_query_into(move->world, &query, move->found, move->room);
    if (found == too_many) return false;
    if (queue_found(move, found)) break;
    make_room(move, move->candidate_count + found);
  }
  return true;
}

static SweptExtent mover_path(const Move *move, Vector from, Vector segment, double margin) {
  Extent bounds = extent_expand(move->bounds, margin);
  return (SweptExtent){{add(bounds.center, from), highest(bounds.half, ZERO)}, segment, 1};
}

// The quicker way, but for a slender mover it gives up if that finds many.
static bool gather_in_bounds(Move *move, Vector from, Vector segment, double margin) {
  SweptExtent path = mover_path(move, from, segment, margin);
  return gather(move, &path, NULL, move->is_slender ? FEW_CANDIDATES + 1 : ALL_RESULTS);
}

static void gather_in_kdop(Move *move, Vector from, Vector segment, double margin) {
  SweptExtent path = mover_path(move, from, segment, margin);
  KDOP kdop;
  obb_bound_sweep(proxy_shape(move->mover), from, segment, margin, &kdop);
  gather(move, &path, &kdop, ALL_RESULTS);
}

void obb_gather_at_start(Move *move, double margin, double reach) {
  ASSERT(move->candidate_count == 0 && move->room > FEW_CANDIDATES);
  const Shape *shape = proxy_shape(move->mover);
  move->bounds = shape_extent(shape);
  if (shape->dimensions == 2) move->bounds.half.z = 0;
  move->is_slender = obb_is_slender(shape, move->bounds);
  if (gather_in_bounds(move, ZERO, ZERO, margin + reach)) {
    move->gathered_margin = margin + reach;
  } else {
    gather_in_kdop(move, ZERO, ZERO, margin);
  }
}

void obb_gather_near_mover(Move *move, Vector from, Vector segment, double margin) {
  double furthest = larger(max_abs(from), max_abs(add(from, segment))) + larger(margin, 0);
  if (furthest < move->gathered_margin && !move->is_stale && is_running(move)) {
    move->queue_count = move->candidate_count;
    for (int i = 0; i < move->queue_count; i++) move->queue[i] = &move->candidates[i];
    return;
  }
  if (!gather_in_bounds(move, from, segment, margin)) gather_in_kdop(move, from, segment, margin);
}

void obb_gather_on_path(Move *move, SweptExtent path) { gather(move, &path, NULL, ALL_RESULTS); }

// Asking.

enum { MAX_NEWCOMERS = 1024 }; // so that a move ends even if its callbacks keep putting shapes in the way

// Adding or changing a shape makes the move stale, unless it is this very candidate and the mover passes
// through it: picking up a coin needs no new plan. A removal shows as a NULL from candidate_proxy.
static Response ask_and_watch_world(Move *move, Candidate *candidate, Vector normal) {
  const Proxy *proxy = candidate_proxy(move, candidate);
  Response usual = default_response(move, proxy);
  uint64_t expected_version = move->world->version;
  uint32_t proxy_version = proxy->version;
  int shape_count = move->world->state.shape_count;
  candidate->ask_number = ++move->ask_count;
  Response answer = move->ask(move, candidate, normal);
  if (answer == RESPONSE_NONE) answer = usual;
  proxy = resolve_handle(&move->world->state, &candidate->handle);
  if (proxy && !is_blocking(answer)) expected_version += proxy->version - proxy_version;
  bool is_changed = move->world->version != expected_version;
  move->is_stale |= is_changed;
  move->edit_count += is_changed || move->world->state.shape_count != shape_count;
  return answer;
}

// The callback sees the mover at the contact. If it changes the mover in any way, the move is over.
static Response ask_at_contact(Move *move, Candidate *candidate, Vector normal) {
  Proxy *mover = move->mover;
  Vector start = proxy_position(mover), contact = move_position(move);
  bool is_displaced = !is_zero(move->displacement);
  if (is_displaced) obb_proxy_move_to(mover, contact);
  uint32_t version = mover->version;
  mover->is_moving = true;
  Response answer = ask_and_watch_world(move, candidate, normal);
  mover->is_moving = false;
  if (mover->version != version) end_move(move);
  if (!proxy_is_at(mover, contact)) {
    move->status = MOVE_PLACED;
  } else if (is_displaced) {
    obb_proxy_move_to(mover, start);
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
