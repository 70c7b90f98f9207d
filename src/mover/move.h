// The state of one move, which its two phases share. move_by.h says how a move goes.
//
// The mover's shape stays at its starting position throughout, and the move works with a `displacement` from
// there. Only while `ask` runs does the shape really stand at the contact.
#ifndef OBB_MOVER_MOVE_H
#define OBB_MOVER_MOVE_H

#include "mover/hash_table.h"
#include "world/query.h"

// What a move does about a candidate.
typedef enum Response {
  RESPONSE_NONE, // not asked yet. As an answer from `ask`, it means the default
  RESPONSE_SLIDE,
  RESPONSE_STOP,
  RESPONSE_BOUNCE,
  RESPONSE_CROSS,  // pass through, and report a hit
  RESPONSE_IGNORE, // pass through, and report nothing
  RESPONSE_ONE_WAY // no answer that a script can give: "ignore" so far, until one_way.h makes it "slide"
} Response;

static inline bool is_blocking(Response response) {
  return response == RESPONSE_SLIDE || response == RESPONSE_STOP || response == RESPONSE_BOUNCE;
}

// A convex part of another shape that is near the path of a convex part of the mover. One that blocks the
// mover is a "solid". Candidates with one shape and part number are "siblings": a script sees them as one.
typedef struct Candidate {
  HashLink link;
  Handle handle;
  PartId part;
  int mover_part;

  // Siblings share these.
  Response response;
  bool is_one_way; // the response came from one_way.h
  int ask_number;  // 1 if it was the first that `ask` was called for, and so on; or 0
  int hit_index;   // its position among the move's hits, or NO_INDEX

  int first_sibling, next_sibling; // indexes; the last has NO_INDEX

  // The contact, as it is reported.
  double depth; // of an overlap at the start that is deeper than the slop, or 0
  Vector point, normal;

  double toi; // the fraction of the latest cast at which it is reached

  // For gap.c.
  Vector clear_normal;
  double clear_offset;

  // For footing.c.
  Vector face; // the normal of the face that was last stood on, or zero

  // For cast.c.
  Vector impact_normal;
  double allowance;  // how deep the mover may be in it
  bool is_entered;   // the mover has been found deeper in it than the slop
  bool stops_anchor; // `toi` is that of the anchor, and not of the mover's surface

  bool is_listed; // it stands for its siblings among the hits
} Candidate;

typedef enum MoveStatus {
  MOVE_RUNNING,
  MOVE_STOPPED, // by the response "stop"
  MOVE_ENDED,   // a script has cut it short, at the displacement that it has reached
  MOVE_PLACED,  // a script has put the mover somewhere, and there it stays
  MOVE_NO_ROOM  // it needed more candidates than it may have; its results mean nothing
} MoveStatus;

enum { MAX_NEAR_PARTS = 1000000 }; // a move may have so many more candidates than its world has slots

// Where a move places parts. A callback may overwrite them.
typedef struct MoveStorage {
  PartStorage mover, candidate, neighbour;
} MoveStorage;

typedef struct Move {
  // Set by the caller. Both callbacks may run scripts, which may change the world. Either may be NULL.
  World *world;
  Proxy *mover; // convex, or a compound
  MoveStorage *storage;
  Response (*ask)(struct Move *move, Candidate *candidate, Vector normal);
  void (*grow)(struct Move *move, int room); // calls move_set_memory with that much room or more

  // Set by a shove, and otherwise zero.
  bool (*admits)(const void *context, const Proxy *proxy); // whether it is a candidate at all
  const void *context;
  Handle *only; // the one shape that may be a candidate
  bool skips_push;

  // The memory, from move_set_memory.
  int room;
  Candidate *candidates; // in the order found
  Candidate **queue;     // some of them, in the order in which the current phase needs them
  QueryResult *found;    // for the broad phase
  int candidate_count, queue_count;
  HashTable table; // of the candidates

  // Progress.
  MoveStatus status;
  Vector displacement; // from the starting position
  int hit_count, ask_count;
  double rounding; // a bound on the rounding error of a depth, for this move's coordinates

  Extent bounds;          // of the mover at its start; in 2D its depth is 0
  bool is_slender;        // it fills little of those
  bool may_be_flat;       // it, or a part of it
  double gathered_margin; // unless it is 0, the candidates include all within this of the mover's start
  bool is_stale;          // a callback has added or changed a shape since the queue was gathered
  int edit_count;         // of callbacks that have added, changed or removed a shape

  // For anchor.c, which works them out when first needed.
  bool knows_anchors, is_anchor_at_position;
  int anchor_part; // whose middle `anchor` is
  Vector anchor;   // relative to the mover's position

  uint64_t last_id;   // of the last shape that was added before the move began
  int newcomer_count; // later shapes that have been asked about
} Move;

// For each candidate: itself, its query result, and its queue entry with room to sort it.
enum { CANDIDATE_BYTES = sizeof(Candidate) + QUERY_RESULT_BYTES + 2 * sizeof(Candidate *) };

// `memory` has room * CANDIDATE_BYTES, and starts with a copy of any earlier memory.
static inline void move_set_memory(Move *move, void *memory, int room) {
  move->room = room;
  move->candidates = memory;
  move->found = (QueryResult *)(move->candidates + room);
  move->queue = (Candidate **)((char *)move->found + (size_t)room * QUERY_RESULT_BYTES);
}

static inline bool is_compound_move(const Move *move) { return is_composite(proxy_shape(move->mover)); }

static inline const Shape *mover_shape(const Move *move, int part) {
  return shape_part(proxy_shape(move->mover), (PartId){part}, &move->storage->mover);
}

static inline bool is_running(const Move *move) { return move->status == MOVE_RUNNING; }

static inline void end_move(Move *move) {
  if (is_running(move)) move->status = MOVE_ENDED;
}

// The nearest position that a shape may have, for a place that a script can see.
static inline Vector within_limits(Vector position) {
  Vector limit = {MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE};
  return lowest(highest(position, negate(limit)), limit);
}

// Where the displacement puts the mover.
static inline Vector move_position(const Move *move) {
  return within_limits(add(proxy_position(move->mover), move->displacement));
}

#endif
