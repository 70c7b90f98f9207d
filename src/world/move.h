// One move of one shape through a world: first a push out of what it overlaps, then a slide.
//
// The mover stays where it began, and the work is done with a shift from there. Only while someone is asked
// for a response does it stand at the contact.
#ifndef OBB_MOVE_H
#define OBB_MOVE_H

#include "geometry/pair.h"
#include "world/world.h"

typedef enum Response {
  RESPONSE_NONE, // not asked yet; as an answer, the default
  RESPONSE_SLIDE,
  RESPONSE_STOP,
  RESPONSE_BOUNCE,
  RESPONSE_CROSS,
  RESPONSE_IGNORE
} Response;

// A shape near the mover's way.
typedef struct Party {
  Handle handle;
  Response response;
  int hit;              // its place among the hits, or NOWHERE
  double depth;         // of an overlap at the start, if deeper than the slop
  Vector point, normal; // of the hit
  double allowance;     // how deep the slide may be in it
  double when;          // the fraction of the leg at which it is met, or the shortest push that it blocked
  bool is_settled;      // the push being tried has a plane that keeps it out
  int note;             // the caller's own, for use in `ask`
  int order;            // not about this party: in parties[i], the index of the party whose turn is i
} Party;

typedef struct Move {
  World *world;
  Member *mover;
  Party *parties; // in the order added
  int count, room;
  // These two may change the world, and may end the move. Either may be NULL.
  Response (*ask)(struct Move *move, Party *party, Vector normal);
  void (*grow)(struct Move *move, int room); // makes room for that many parties

  Vector shift;
  double slack; // bounds the rounding in a depth. Allowances stay that clear of the slop, a few times over
  int hits;
  bool is_over;
  bool lacks_room; // with no `grow`: the move came to nothing
  bool is_stale;   // the world has changed since it was last searched
  bool was_placed; // by someone else, which ended the move there
  Vector searched; // all within `searched_reach` of this shift is among the parties
  double searched_reach;
  uint64_t newest; // the last shape added before the move
  int newcomers;   // how many later ones were asked about
} Move;

// Takes a move with its fields up to `grow` set and the rest zero. Returns where the mover ends, and leaves
// the caller to put it there. The hits are then the parties in turn.
INTERNAL Vector obb_move(Move *move, Vector step);

static inline Party *party_in_turn(const Move *move, int turn) {
  return &move->parties[move->parties[turn].order];
}
static inline bool blocks(Response response) {
  return response >= RESPONSE_SLIDE && response <= RESPONSE_BOUNCE;
}

// What follows is shared by the push and the slide.

// The party's shape, if it is still there and still matches.
static inline const Member *party_member(const Move *move, Party *party) {
  const Member *member = obb_world_resolve(move->world, &party->handle);
  return member && members_match(move->mover, member) ? member : NULL;
}

static inline Response default_response(const Move *move, const Member *other) {
  return move->mover->is_sensor || other->is_sensor ? RESPONSE_CROSS : RESPONSE_SLIDE;
}

static inline void move_pair(const Move *move, Vector shift, const Member *other, Pair *pair) {
  obb_pair_init(pair, member_shape(move->mover), shift, member_shape(other));
}

// Makes a party of all that is within `reach` of the mover along a leg. Pointers to parties go bad.
INTERNAL void obb_move_search(Move *move, Vector leg, double reach);

// Gives the first `count` turns to the parties in world_found, each a key and an index, sorted by key.
INTERNAL void obb_move_set_turns(Move *move, int count);

// Settles the response to a party whose shape is there, if that has not been done.
INTERNAL void obb_move_ask(Move *move, Party *party, Vector normal);

// Makes it the next hit, unless it is one already or is ignored.
INTERNAL void obb_move_list(Move *move, Party *party);

INTERNAL void obb_push_out(Move *move);
INTERNAL void obb_slide(Move *move, Vector step);

#define QUIET_REACH (128 * SLOP) // the furthest that a push goes for overlaps within the slop

#endif
