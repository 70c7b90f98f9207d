// The shapes that a shove has reached: finding, placing and listing them.
#ifndef OBB_MOVER_SHOVE_MEMBERS_H
#define OBB_MOVER_SHOVE_MEMBERS_H

#include "mover/shove.h"

enum { SHOVER = 0 }; // its index

// The id is 0 for a shover that is not in the world.
static inline Handle handle_of(const Shove *shove, const Proxy *proxy) {
  World *world = shove->move->world;
  return proxy->world == world ? handle_at(&world->state, proxy->slot) : (Handle){0};
}

// NULL if a script has removed it.
static inline Proxy *member_proxy(const Shove *shove, int index) {
  return index == SHOVER ? shove->shover
                         : resolve_handle(&shove->move->world->state, &shove->members[index].handle);
}

static inline Vector distance_moved(const Member *member) { return subtract(member->end, member->start); }

// A script that changes the shover ends the shove, as it would a move.
static inline bool can_go_on(const Shove *shove) {
  return !shove->needs_room && shove->shover->version == shove->shover_version;
}

// Its index, or NO_INDEX.
INTERNAL int obb_find_member(const Shove *shove, const Proxy *proxy);

// There must be room.
INTERNAL int obb_add_member(Shove *shove, const Proxy *proxy);

// Moves it, and notes that in the undo log.
INTERNAL void obb_place_member(Shove *shove, int index, Proxy *proxy, Vector position);

// Undoes the undo log down to that length.
INTERNAL void obb_take_back_slides(Shove *shove, int undo_count);

INTERNAL void obb_list_as_crushed(Shove *shove, Member *member);

// Takes the entries in [first, end) off that list.
INTERNAL void obb_unlist_as_crushed(Shove *shove, int first, int end);

#endif
