#include "mover/shove_members.h"

static uint64_t member_key(const void *members, int index) {
  return ((const Member *)members)[index].handle.id;
}

int obb_find_member(const Shove *shove, const Proxy *proxy) {
  uint64_t id = handle_of(shove, proxy).id;
  int index = *hash_bucket(&shove->table, shove->members, sizeof(Member), id);
  while (index != NO_INDEX && shove->members[index].handle.id != id) index = shove->members[index].link.next;
  return index;
}

int obb_add_member(Shove *shove, const Proxy *proxy) {
  int index = shove->member_count++;
  Vector position = proxy_position(proxy);
  shove->members[index] = (Member){.handle = handle_of(shove, proxy),
                                   .start = position,
                                   .end = position,
                                   .carrier = NO_INDEX,
                                   .pusher = NO_INDEX};
  hash_new_items(&shove->table, shove->members, shove->member_count, sizeof(Member), member_key);
  return index;
}

void obb_place_member(Shove *shove, int index, Proxy *proxy, Vector position) {
  Member *member = &shove->members[index];
  if (!proxy_is_at(proxy, member->end)) member->start = proxy_position(proxy); // a script has placed it
  member->end = proxy_position(proxy);
  if (proxy_is_at(proxy, position)) return;
  shove->needs_room |= shove->undo_count == shove->room;
  if (shove->needs_room) return;
  shove->undo_log[shove->undo_count++] = (UndoEntry){index, member->end};
  member->end = position;
  obb_proxy_move_to(proxy, position);
  if (index == SHOVER) shove->shover_version = proxy->version;
}

void obb_take_back_slides(Shove *shove, int undo_count) {
  while (shove->undo_count > undo_count) {
    const UndoEntry *entry = &shove->undo_log[--shove->undo_count];
    Member *member = &shove->members[entry->member];
    Proxy *proxy = member_proxy(shove, entry->member);
    if (!proxy || !proxy_is_at(proxy, member->end)) continue;
    member->end = entry->position;
    member->may_retry = true;
    obb_proxy_move_to(proxy, entry->position);
  }
}

void obb_list_as_crushed(Shove *shove, Member *member) {
  if (!member->is_crushed) shove->crushed[shove->crushed_count++] = member;
  member->is_crushed = true;
}

void obb_unlist_as_crushed(Shove *shove, int first, int end) {
  for (int i = first; i < end; i++) shove->crushed[i]->is_crushed = false;
  memmove(shove->crushed + first, shove->crushed + end,
          (size_t)(shove->crushed_count - end) * sizeof(Member *));
  shove->crushed_count -= end - first;
}

void obb_undo_shove(Shove *shove) {
  for (int i = 0; i < shove->member_count; i++) {
    Member *member = &shove->members[i];
    Proxy *proxy = member_proxy(shove, i);
    Vector start = member->start;
    if (!proxy || !proxy_is_at(proxy, member->end)) member->end = start;
    if (is_zero(distance_moved(member))) continue;
    obb_proxy_move_to(proxy, start);
    member->start = member->end;
    member->end = start;
  }
}
