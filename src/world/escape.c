// Each solid offers a few exits: planes that the mover could end up behind. Take the shortest push for the
// exits chosen so far, find a solid that it does not get past, and try each exit of that one in turn.
#include "world/escape.h"

#include "geometry/collide.h"
#include "geometry/sweep.h"
#include "world/planes.h"

enum { MAX_EXITS = 8, MAX_PLANES = 24, MAX_TRIES = 400 };

#define TOLERANCE (SLOP / 4)

typedef struct Escape {
  Move *move;
  int turns, tries;
  Plane planes[MAX_PLANES];
  bool is_found;
  Vector push;
  double limit; // the length to beat
} Escape;

typedef struct Exits {
  int count;
  Plane list[MAX_EXITS]; // nearest first
} Exits;

// Flush tiles are left as one solid: a push out through the side of one may cut through its neighbours.
static bool is_flush(const Plane *planes, int count, const Pair *pair) {
  for (int i = 0; i < count; i++) {
    if (planes[i].offset <= SLOP) continue;
    Slab slab = obb_slab_along(pair, planes[i].normal);
    if (fabs(slab.front + planes[i].offset) <= TOLERANCE && slab.front >= slab.back) return true;
  }
  return false;
}

// Depth is concave along a straight push. So one that does not deepen an overlap at first never does.
static bool gets_past(const Escape *escape, int count, Party *party, Vector push) {
  const Member *member = party_member(escape->move, party);
  Pair pair;
  Impact impact;
  move_pair(escape->move, push, member, &pair);
  if (obb_separation(&pair).gap < -SLOP / 2) return false;
  move_pair(escape->move, ZERO, member, &pair);
  bool is_direct =
      party->depth > 0 ? dot(party->normal, push) >= -TOLERANCE : !obb_sweep(&pair, push, SLOP, &impact);
  return is_direct || is_flush(escape->planes, count, &pair);
}

// A solid that is not overlapped must be on the far side of its plane all along.
static void offer(Exits *exits, const Party *party, Separation side) {
  if (side.gap == -INFINITY || (party->depth == 0 && side.gap < -SLOP)) return;
  int at = 0;
  for (int i = 0; i < exits->count; i++) {
    if (dot(side.normal, exits->list[i].normal) > 1 - 1e-15) return;
    at += exits->list[i].offset <= -side.gap;
  }
  if (at == MAX_EXITS) return;
  exits->count += exits->count < MAX_EXITS;
  for (int i = exits->count - 1; i > at; i--) exits->list[i] = exits->list[i - 1];
  exits->list[at] = (Plane){side.normal, -side.gap, TOLERANCE};
}

// A round pair has endless exits. Those that face the mover at the start and after the push stand for them.
static void find_exits(const Move *move, Party *party, Vector push, Exits *exits) {
  Pair pair, pushed;
  move_pair(move, ZERO, party_member(move, party), &pair);
  exits->count = 0;
  for (int i = 0, count = slab_count(&pair); i < count; i++) {
    Slab slab = pair_slab(&pair, i);
    offer(exits, party, slab_front(slab));
    offer(exits, party, slab_back(slab));
  }
  if (pair_radius(&pair) == 0) return;
  move_pair(move, push, party_member(move, party), &pushed);
  offer(exits, party, obb_separation(&pair));
  offer(exits, party, slab_front(obb_slab_along(&pair, obb_separation(&pushed).normal)));
}

static Party *first_in_the_way(const Escape *escape, int count, Vector push) {
  for (int turn = 0; turn < escape->turns; turn++) {
    Party *party = party_in_turn(escape->move, turn);
    if (!party->is_settled && !gets_past(escape, count, party, push)) return party;
  }
  return NULL;
}

static void search(Escape *escape, int count) {
  Vector push;
  if (!obb_nearest_allowed(escape->planes, count, ZERO, &push) || length(push) > escape->limit) return;
  if (escape->tries++ >= MAX_TRIES) return;
  Party *party = first_in_the_way(escape, count, push);
  if (!party) {
    escape->is_found = true;
    escape->push = push;
    escape->limit = length(push) - TOLERANCE;
    return;
  }
  party->when = smaller(party->when, length(push));
  if (count + 2 > MAX_PLANES) return;
  if (party->depth > 0) escape->planes[count++] = (Plane){party->normal, 0, TOLERANCE};
  Exits exits;
  find_exits(escape->move, party, push, &exits);
  party->is_settled = true;
  for (int i = 0; i < exits.count; i++) {
    escape->planes[count] = exits.list[i];
    search(escape, count + 1);
  }
  party->is_settled = false;
}

bool obb_find_escape(Move *move, int turns, double limit, Vector *push) {
  Escape escape = {.move = move, .turns = turns, .limit = limit};
  search(&escape, 0);
  *push = escape.push;
  return escape.is_found;
}
