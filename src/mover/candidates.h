// A move's candidates: finding them, ordering them, and asking what to do about them. All of a move's
// callbacks are made from here.
#ifndef OBB_MOVER_CANDIDATES_H
#define OBB_MOVER_CANDIDATES_H

#include "collide/overlap.h"
#include "math/sort.h"
#include "mover/move.h"

static inline Candidate *end_of_candidates(const Move *move) {
  return move->candidates + move->candidate_count;
}

// NULL if a callback has removed the candidate's shape or part, or has changed layers so that it no longer
// matches.
static inline const Proxy *candidate_proxy(const Move *move, Candidate *candidate) {
  const Proxy *proxy = resolve_handle(&move->world->state, &candidate->handle);
  if (!proxy || !proxies_match(move->mover, proxy)) return NULL;
  bool may_be_gone = move->edit_count > 0 && candidate->part.number != WHOLE_SHAPE;
  return !may_be_gone || obb_has_part(proxy_shape(proxy), candidate->part) ? proxy : NULL;
}

// Whether it is still there, has been asked about, and blocks the mover.
static inline bool is_known_solid(const Move *move, Candidate *candidate) {
  return is_blocking(candidate->response) && candidate_proxy(move, candidate);
}

static inline bool are_siblings(const Candidate *a, const Candidate *b) {
  return a->first_sibling == b->first_sibling;
}

// The next five and obb_ask_response take a candidate for which candidate_proxy has just given a proxy.

static inline const Proxy *candidate_owner(const Move *move, const Candidate *candidate) {
  ASSERT(move->world->state.slots[candidate->handle.slot].id == candidate->handle.id);
  return proxy_in(&move->world->state, candidate->handle.slot);
}

// It lasts until the next call.
static inline const Shape *candidate_shape(const Move *move, const Candidate *candidate) {
  return shape_part(proxy_shape(candidate_owner(move, candidate)), candidate->part,
                    &move->storage->candidate);
}

// The same, for the second of two that are compared.
static inline const Shape *neighbour_shape(const Move *move, const Candidate *candidate) {
  return shape_part(proxy_shape(candidate_owner(move, candidate)), candidate->part,
                    &move->storage->neighbour);
}

// The mover, at that displacement from its start, is `a`. The candidate is `b`.
static inline void candidate_pair(const Move *move, const Candidate *candidate, Vector displacement,
                                  ConvexPair *pair) {
  pair_init(pair, mover_shape(move, candidate->mover_part), displacement, candidate_shape(move, candidate));
}

static inline Separation separation_at(const Move *move, const Candidate *candidate, Vector displacement) {
  ConvexPair pair;
  candidate_pair(move, candidate, displacement, &pair);
  return obb_separation(&pair);
}

static inline Response default_response(const Move *move, const Proxy *other) {
  if (move->mover->is_sensor || other->is_sensor) return RESPONSE_CROSS;
  return is_one_way(other) ? RESPONSE_ONE_WAY : RESPONSE_SLIDE;
}

// Sets the candidate's response, unless it has one, for a contact at the move's displacement. The callback
// may end the move, or make it stale.
INTERNAL void obb_ask_response(Move *move, Candidate *candidate, Vector normal);

// Makes the candidate the next hit, unless it is one already or is ignored.
static inline void report_hit(Move *move, Candidate *candidate) {
  ASSERT(candidate->response != RESPONSE_NONE);
  if (candidate->hit_index != NO_INDEX || candidate->response >= RESPONSE_IGNORE) return;
  candidate->is_listed = true;
  for (int i = candidate->first_sibling; i != NO_INDEX; i = move->candidates[i].next_sibling)
    move->candidates[i].hit_index = move->hit_count;
  move->hit_count++;
}

// These three fill the queue with candidates, in the world's order and then by part. They may add a few more
// than is asked for, and a candidate that is found again keeps what is known of it. They invalidate other
// pointers to candidates, and leave the queue empty if the move ends.

// The first of a move: all within `margin` of the mover. Unless that would find too many, it takes those
// within `reach` more, so that later ones need no query.
INTERNAL void obb_gather_at_start(Move *move, double margin, double reach);

// All within `margin` of the mover, as it goes from that displacement along `segment`. A negative margin
// means that far inside it.
INTERNAL void obb_gather_near_mover(Move *move, Vector from, Vector segment, double margin);

// All that are on a path in world space, as candidates of that part of the mover.
INTERNAL void obb_gather_on_path(Move *move, SweptExtent path, int mover_part);

static inline bool is_reached_earlier(const void *a, const void *b) {
  return (*(Candidate *const *)a)->toi < (*(Candidate *const *)b)->toi;
}

// Cuts the queue to its first `count`, and sorts those by their time of impact. Ties keep their order.
static inline void sort_by_toi(Move *move, int count) {
  move->queue_count = count;
  if (count < 2) return;
  merge_sort(move->queue, move->queue + count, (size_t)count, sizeof(Candidate *), is_reached_earlier);
}

#endif
