// A move's parties, and what is asked about them.
#include "world/move.h"

#include "geometry/sort.h"
#include "world/query.h"

enum { MAX_NEWCOMERS = 1024 }; // so that a move ends though its callbacks keep putting shapes in the way

static uint64_t found_serial(const World *world, int index) {
  return world->entries[(int)world_found(world)[index].y].serial;
}

static int count_strangers(const Move *move, int found) {
  int strangers = 0;
  for (int i = 0, known = 0; i < found; i++) {
    uint64_t serial = found_serial(move->world, i);
    while (known < move->count && move->parties[known].handle.serial < serial) known++;
    strangers += known == move->count || move->parties[known].handle.serial != serial;
  }
  return strangers;
}

// Merges from the back, in place.
static void admit(Move *move, int found, int total) {
  Party *parties = move->parties;
  int known = move->count;
  move->count = total;
  while (total > known) {
    Handle handle = handle_at(move->world, (int)world_found(move->world)[found - 1].y);
    if (known > 0 && parties[known - 1].handle.serial >= handle.serial) {
      found -= parties[known - 1].handle.serial == handle.serial;
      parties[--total] = parties[--known];
    } else {
      parties[--total] = (Party){.handle = handle, .hit = NOWHERE, .allowance = SLOP - 3 * move->slack};
      found--;
    }
  }
}

static int find_near(const Move *move, Vector leg, double reach) {
  Query query;
  query_with_shape(&query, move->mover, ASK_NEAR, leg, WANT_ALL);
  Extent *start = &query.beam.start;
  *start = (Extent){add(start->center, move->shift), add(start->reach, (Vector){reach, reach, reach})};
  query.filter.takes_sensors = true;
  return obb_world_find(move->world, &query);
}

static void make_room(Move *move, int room) {
  uint32_t changes = move->mover->changes;
  if (move->grow) move->grow(move, room);
  move->lacks_room = !move->grow;
  move->was_placed = move->mover->changes != changes;
  move->is_over |= move->lacks_room || move->was_placed;
}

void obb_move_search(Move *move, Vector leg, double reach) {
  Vector from = subtract(move->shift, move->searched);
  if (move->is_stale) move->searched_reach = 0;
  if (larger(largest(from), largest(add(from, leg))) + reach < move->searched_reach) return;
  while (!move->is_over) {
    int found = find_near(move, leg, reach), total = move->count + count_strangers(move, found);
    if (total > move->room) {
      make_room(move, total);
      continue;
    }
    admit(move, found, total);
    move->is_stale = false;
    move->searched = move->shift;
    move->searched_reach = reach;
    return;
  }
}

void obb_move_set_turns(Move *move, int count) {
  Point *turns = world_found(move->world);
  if (count > 1) obb_sort(turns, turns + count, (size_t)count);
  for (int i = 0; i < count; i++) move->parties[i].order = (int)turns[i].y;
}

static Vector shifted_position(const Move *move) {
  Vector limit = {MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE};
  return lowest(highest(add(shape_get(member_shape(move->mover), ROW_POSITION), move->shift), negate(limit)),
                limit);
}

// A change to the world voids what has been planned, unless it is only to a shape that is passed through.
static Response ask_and_watch(Move *move, Party *party, Vector normal) {
  const Member *member = party_member(move, party);
  Response usual = default_response(move, member);
  uint64_t expected = move->world->changes;
  uint32_t own_changes = member->changes;
  Response answer = move->ask(move, party, normal);
  if (answer == RESPONSE_NONE) answer = usual;
  member = obb_world_resolve(move->world, &party->handle);
  if (member && !blocks(answer)) expected += member->changes - own_changes;
  move->is_stale |= move->world->changes != expected;
  return answer;
}

static Response ask_at_contact(Move *move, Party *party, Vector normal) {
  Member *mover = move->mover;
  Vector start = shape_get(member_shape(mover), ROW_POSITION), contact = shifted_position(move);
  obb_member_move_to(mover, contact);
  uint32_t mover_changes = mover->changes;
  mover->is_moving = true;
  Response answer = ask_and_watch(move, party, normal);
  mover->is_moving = false;
  move->is_over |= mover->changes != mover_changes;
  move->was_placed = !member_is_at(mover, contact);
  if (!move->was_placed) obb_member_move_to(mover, start);
  return answer;
}

void obb_move_ask(Move *move, Party *party, Vector normal) {
  if (party->response != RESPONSE_NONE) return;
  party->response =
      move->ask ? ask_at_contact(move, party, normal) : default_response(move, party_member(move, party));
  move->newcomers += party->handle.serial > move->newest;
  move->is_over |= move->newcomers >= MAX_NEWCOMERS;
}

void obb_move_list(Move *move, Party *party) {
  if (party->hit == NOWHERE && party->response != RESPONSE_IGNORE) party->hit = move->hits++;
}

// No leg goes further than the step. So if that is short beside the mover, one search serves them all.
static void search_at_start(Move *move, Vector step) {
  const Shape *shape = member_shape(move->mover);
  double reach = length(step), size = largest(shape_get(shape, ROW_HALF)) + shape->radius;
  if (shape->kind == KIND_CAPSULE) size = largest(list_extent(shape).reach);
  obb_move_search(move, ZERO, 2 * QUIET_REACH + (reach <= 2 * size ? reach : 0));
}

static double rounding_slack(const Move *move, Vector step) {
  double reach = largest(shape_get(member_shape(move->mover), ROW_POSITION)) + largest(step);
  return clamp(0x1p-51 * reach, SLOP / 512, SLOP / 16);
}

Vector obb_move(Move *move, Vector step) {
  move->slack = rounding_slack(move, step);
  move->newest = move->world->last_serial;
  search_at_start(move, step);
  if (!move->is_over) obb_push_out(move);
  if (!move->is_over) obb_slide(move, step);
  for (int i = 0; i < move->count; i++)
    if (move->parties[i].hit != NOWHERE) move->parties[move->parties[i].hit].order = i;
  return move->was_placed ? shape_get(member_shape(move->mover), ROW_POSITION) : shifted_position(move);
}
