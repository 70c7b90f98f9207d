#include "mover/candidates.h"

#include "mover/one_way.h"
#include "mover/swept_bounds.h"

// Finding a candidate again. Most moves make one query, so the hash table is built only when needed. The
// first of some siblings is hashed by what they share, so that each new one can find it.

typedef struct Key {
  Handle handle;
  PartId part;
  int mover_part;
} Key;

static uint64_t hash_key(const Key *key, bool is_first) {
  uint64_t rest =
      is_first ? 0 : (uint64_t)key->part.piece * 0x2545F491U + (uint64_t)key->mover_part * 0x10001U;
  return key->handle.id + ((uint64_t)key->part.number << 24) + rest;
}

static uint64_t candidate_key(const void *candidates, int index) {
  const Candidate *candidate = (const Candidate *)candidates + index;
  return hash_key(&(Key){candidate->handle, candidate->part, candidate->mover_part},
                  candidate->first_sibling == index);
}

static void hash_candidates(Move *move) {
  hash_new_items(&move->table, move->candidates, move->candidate_count, sizeof(Candidate), candidate_key);
}

static int first_in_chain(const Move *move, const Key *key, bool is_first) {
  return *hash_bucket(&move->table, move->candidates, sizeof(Candidate), hash_key(key, is_first));
}

static bool has_key(const Candidate *candidate, const Key *key) {
  return candidate->handle.id == key->handle.id && is_same_part(candidate->part, key->part) &&
         candidate->mover_part == key->mover_part;
}

// The candidate with that key if there is one; or else the first of its siblings; or else NULL.
static Candidate *find_candidate(const Move *move, const Key *key) {
  Candidate *all = move->candidates;
  int first = move->table.item_count ? first_in_chain(move, key, true) : NO_INDEX;
  while (first != NO_INDEX &&
         (all[first].handle.id != key->handle.id || all[first].part.number != key->part.number))
    first = all[first].link.next;
  if (first == NO_INDEX) return NULL;
  first = all[first].first_sibling;
  if (all[first].next_sibling == NO_INDEX) return &all[first];
  for (int i = first_in_chain(move, key, false); i != NO_INDEX; i = all[i].link.next)
    if (has_key(&all[i], key)) return &all[i];
  return &all[first];
}

// Gathering.

enum {
  FEW_CANDIDATES = 40, // up to these, it does not pay to look for closer bounds
  EACH_MOVER_PART = -1
};

// The way of the mover, or of something else for one of its parts.
typedef struct Region {
  SweptExtent path;
  int mover_part;
  Vector from; // with EACH_MOVER_PART: the mover's displacement at the start of the path, and its margin
  double margin;
} Region;

static void join_siblings(Candidate *candidate, Candidate *first) {
  int index = candidate->first_sibling;
  candidate->response = first->response;
  candidate->is_one_way = first->is_one_way;
  candidate->ask_number = first->ask_number;
  candidate->hit_index = first->hit_index;
  candidate->first_sibling = first->first_sibling;
  candidate->next_sibling = first->next_sibling;
  first->next_sibling = index;
}

// Sets only what is read before it is written, since zeroing the struct is measurably slower.
static inline void init_candidate(Move *move, Candidate *candidate, const Key *key) {
  candidate->handle = key->handle;
  candidate->part = key->part;
  candidate->mover_part = key->mover_part;
  candidate->response = RESPONSE_NONE;
  candidate->ask_number = 0;
  candidate->hit_index = candidate->next_sibling = NO_INDEX;
  candidate->first_sibling = move->candidate_count++;
  candidate->depth = candidate->clear_offset = 0;
  candidate->clear_normal = candidate->face = ZERO;
  candidate->allowance = SLOP - 3 * move->rounding; // so that a stop is within the slop however it rounds
  candidate->is_one_way = candidate->is_entered = candidate->stops_anchor = candidate->is_listed = false;
}

// Returns false if it is new and there is no room.
SPECIALIZED bool queue_candidate(Move *move, const Key *key) {
  if (key->part.piece != WHOLE_SHAPE || key->mover_part != WHOLE_SHAPE) hash_candidates(move);
  Candidate *found = find_candidate(move, key), *candidate = found;
  if (!found || !has_key(found, key)) {
    if (move->candidate_count == move->room) return false;
    candidate = end_of_candidates(move);
    init_candidate(move, candidate, key);
    if (found) join_siblings(candidate, found);
  }
  move->queue[move->queue_count++] = candidate;
  return true;
}

typedef struct Pairing {
  PartCast cast;
  Move *move;
  Key key;
} Pairing;

static void queue_mover_part(PartCast *cast, PartId part) {
  Pairing *pairing = (Pairing *)cast;
  pairing->key.mover_part = part.number;
  if (!queue_candidate(pairing->move, &pairing->key)) stop_part_cast(cast);
}

// Casts the other part backward through the mover.
static NOT_INLINE bool queue_for_each_mover_part(Move *move, Key key, const Region *region) {
  const Shape *whole = proxy_shape(proxy_in(&move->world->state, key.handle.slot));
  Extent other =
      extent_expand(shape_extent(shape_part(whole, key.part, &move->storage->candidate)), region->margin);
  SweptExtent back = {
      {subtract(other.center, region->from), highest(other.half, ZERO)}, negate(region->path.step), 1};
  return visit_parts(&(Pairing){.move = move, .key = key}.cast, proxy_shape(move->mover), &back,
                     queue_mover_part);
}

// Queues the results of a query, and returns false if there is no room for those that are new.
static bool queue_found(Move *move, int found, const Region *region) {
  if (found > move->room) return false;
  hash_candidates(move);
  for (int i = 0; i < found; i++) {
    if (move->admits && !move->admits(move->context, proxy_in(&move->world->state, move->found[i].slot)))
      continue;
    Key key = {handle_at(&move->world->state, move->found[i].slot), move->found[i].part, region->mover_part};
    if (key.mover_part == EACH_MOVER_PART ? queue_for_each_mover_part(move, key, region)
                                          : queue_candidate(move, &key))
      continue;
    move->queue_count = 0;
    return false;
  }
  move->gathered_margin = 0;
  move->is_stale = false;
  return true;
}

static int most_candidates(const Move *move) { return MAX_NEAR_PARTS + move->world->state.shape_count; }

// Allocating may run a finalizer, which may change the world or the mover.
static void make_room(Move *move, int found) {
  int room = move->candidate_count + found;
  if (!move->grow || found > most_candidates(move) || move->candidate_count > most_candidates(move)) {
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
static bool gather(Move *move, const Region *region, const KDOP *kdop, int too_many) {
  move->queue_count = 0;
  while (is_running(move)) {
    Query query;
    query_with_path(&query, QUERY_PARTS, move->mover, &region->path);
    query.filter.takes_sensors = true;
    query.selection = SELECT_SOME;
    query.max_results = too_many == ALL_RESULTS ? most_candidates(move) + 1 : too_many;
    int found = move->only ? obb_query_one(&query, resolve_handle(&move->world->state, move->only),
                                           move->found, move->room)
                : kdop     ? obb_world_query_kdop(move->world, &query, kdop, move->found, move->room)
                           : obb_world_query_into(move->world, &query, move->found, move->room);
    if (found == too_many) return false;
    if (found <= most_candidates(move) && queue_found(move, found, region)) break;
    make_room(move, found);
  }
  return true;
}

static inline Region mover_region(const Move *move, Vector from, Vector segment, double margin) {
  Extent bounds = extent_expand(move->bounds, margin);
  return (Region){{{add(bounds.center, from), highest(bounds.half, ZERO)}, segment, 1},
                  is_compound_move(move) ? EACH_MOVER_PART : WHOLE_SHAPE,
                  from,
                  margin};
}

// The quicker way, but for a slender mover it gives up if that finds many.
static bool gather_in_bounds(Move *move, Vector from, Vector segment, double margin) {
  Region region = mover_region(move, from, segment, margin);
  return gather(move, &region, NULL, move->is_slender ? FEW_CANDIDATES + 1 : ALL_RESULTS);
}

static void gather_in_kdop(Move *move, Vector from, Vector segment, double margin) {
  Region region = mover_region(move, from, segment, margin);
  KDOP kdop;
  obb_bound_sweep(proxy_shape(move->mover), from, segment, margin, &kdop);
  gather(move, &region, &kdop, ALL_RESULTS);
}

void obb_gather_at_start(Move *move, double margin, double reach) {
  ASSERT(move->candidate_count == 0 && move->room > FEW_CANDIDATES);
  const Shape *shape = proxy_shape(move->mover);
  move->bounds = shape_extent(shape);
  if (shape->dimensions == 2) move->bounds.half.z = 0;
  move->is_slender = !is_composite(shape) && obb_is_slender(shape, move->bounds);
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

void obb_gather_on_path(Move *move, SweptExtent path, int mover_part) {
  gather(move, &(Region){path, mover_part}, NULL, ALL_RESULTS);
}

// Asking.

enum { MAX_NEWCOMERS = 1024 }; // so that a move ends even if its callbacks keep putting shapes in the way

// Adding or changing a shape makes the move stale, unless it is the whole of this candidate and the mover
// passes through it: picking up a coin needs no new plan. A removal shows as a NULL from candidate_proxy.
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
  if (proxy && !is_blocking(answer) && candidate->part.number == WHOLE_SHAPE)
    expected_version += proxy->version - proxy_version;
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

static void set_response(Move *move, const Candidate *candidate, Response response) {
  for (int i = candidate->first_sibling; i != NO_INDEX; i = move->candidates[i].next_sibling) {
    move->candidates[i].response = response;
    move->candidates[i].is_one_way |= response == RESPONSE_ONE_WAY;
    move->candidates[i].ask_number = candidate->ask_number;
  }
}

void obb_ask_response(Move *move, Candidate *candidate, Vector normal) {
  ASSERT(is_running(move) && candidate_proxy(move, candidate));
  if (candidate->response == RESPONSE_NONE) {
    set_response(move, candidate,
                 move->ask ? ask_at_contact(move, candidate, normal)
                           : default_response(move, candidate_owner(move, candidate)));
    move->newcomer_count += candidate->handle.id > move->last_id;
    if (move->newcomer_count >= MAX_NEWCOMERS) end_move(move);
  }
  if (candidate->response == RESPONSE_ONE_WAY && is_running(move) && candidate_proxy(move, candidate) &&
      obb_one_way_blocks(move, candidate, normal))
    set_response(move, candidate, RESPONSE_SLIDE);
}
