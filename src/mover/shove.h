// `shove`: a shape makes its whole step, and pushes or carries others.
//
// Pushing is depth first. To push a shape:
//
//   1. Measure how far it must go, by casting it backward at its pusher.
//   2. Plan: slide it that far against the walls alone.
//   3. Push each shape that lies on the planned way, in the same manner.
//      If one of those is stuck, take back what the others were pushed in vain, and push them less.
//   4. Slide it in earnest. If a slope has cost it some of the distance, go round again.
//
// shove.c has these stages, shove_moves.h the moves that they make, and shove_members.h the bookkeeping.
//
// The shover is pushed by nothing, and its plan is its step. Once it has moved, each rider is given the step
// that its carrier made. The recursion is on a stack of tasks, since a row of crates may be of any length.
#ifndef OBB_MOVER_SHOVE_H
#define OBB_MOVER_SHOVE_H

#include "mover/move.h"

// A shape that the shove has reached. The first is the shover.
typedef struct Member {
  HashLink link;
  Handle handle;
  Vector start, end;        // positions
  int carrier;              // the index of the member that it stands on, or NO_INDEX
  Vector followed;          // how far that had moved when this was last carried
  int push_count;           // how many times it has been pushed or carried
  int pusher, pusher_count; // the last to push it, and that one's push_count then
  int task;                 // the index of its own, while it is active
  bool is_active;           // it is in the middle of a push
  Vector stuck_along;       // the normal of a push that has failed, and is not tried again; or zero
  bool may_retry;           // it has been taken back from where it stuck
  bool is_crushed;
} Member;

typedef enum Stage {
  STAGE_BOARD, // a task of its own: whether the member stands on its pusher
  STAGE_CHECK, // likewise: whether it has ended in the shover
  STAGE_BEGIN,
  STAGE_MEASURE,
  STAGE_PLAN,
  STAGE_PUSH_REST,
  STAGE_SLIDE
} Stage;

// The lengths of the lists that can be taken back.
typedef struct Mark {
  int undo_count, crushed_count;
} Mark;

// Where a member was before one of its slides.
typedef struct UndoEntry {
  int member;
  Vector position;
} UndoEntry;

typedef struct Task {
  Stage stage;
  int member, pusher; // indexes; a rider that is being carried has no pusher
  Vector sweep;       // the pusher's plan
  Vector normal;      // out of the pusher
  Vector wanted, plan;
  double efficiency; // the share of the last slide that went the pusher's way
  int round;
  Mark begun, planned;

  // What the shapes on its plan allow, as shares of that.
  double share;      // the least, of all
  double used_share; // the most, of those that have moved
  bool is_held;      // one that is stuck would not stop its slide
  bool is_cut;       // they are being pushed again, by `share`
} Task;

typedef struct Shove {
  // Set by the caller.
  Move *move; // with its memory and no `grow`. Its mover is the shover, and it is reused for each slide
  Vector step;
  Vector up; // unit, or zero to carry nothing
  uint32_t mask;

  // The memory, from shove_set_memory.
  int room;
  Member *members;
  Task *tasks;
  UndoEntry *undo_log;
  Member **crushed; // with room to sort them

  int member_count, task_count, undo_count, crushed_count;
  HashTable table; // of the members
  Proxy *shover;
  uint32_t shover_version;
  uint64_t last_id; // of the last shape that was added before it began; later ones are walls
  bool needs_room;
} Shove;

enum { MEMBER_BYTES = sizeof(Member) + sizeof(Task) + sizeof(UndoEntry) + 2 * sizeof(Member *) };

static inline void shove_set_memory(Shove *shove, void *memory, int room) {
  shove->room = room;
  shove->members = memory;
  shove->tasks = (Task *)(shove->members + room);
  shove->undo_log = (UndoEntry *)(shove->tasks + room);
  shove->crushed = (Member **)(shove->undo_log + room);
}

// Moves the shapes, and lists those crushed in the world's order. Returns false if the shove or its move
// needs more room.
INTERNAL bool obb_shove(Shove *shove);

// Puts the shapes back where they were, but for those that a script has placed. Doing it twice redoes the
// shove.
INTERNAL void obb_undo_shove(Shove *shove);

#endif
