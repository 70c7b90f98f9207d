// The second phase of a move: collide and slide.
#ifndef OBB_MOVER_SLIDE_H
#define OBB_MOVER_SLIDE_H

#include "mover/move.h"
#include "mover/planes.h"

// Advances the move's displacement by as much of the step as the solids allow, and reports what it meets as
// hits.
INTERNAL void obb_slide(Move *move, Vector step);

// The rest is its loop in pieces, for a walk and a shove, which have rules of their own.

enum {
  MAX_OBSTACLES = 8,     // that constrain one segment
  MAX_CONTACT_PLANES = 4 // kept for one contact
};

// A solid that the mover touches, as planes that bound a segment. A segment need satisfy only one of them.
typedef struct Obstacle {
  int candidate; // its index
  int count;
  Plane planes[MAX_CONTACT_PLANES];
} Obstacle;

// The point on the segment where the mover has halted, and what it has met there.
typedef struct Halt {
  double t; // the fraction of the segment
  bool is_blocked;
  bool has_bounced;
  Vector rebound;     // if it has: the whole segment, mirrored
  double closest_gap; // to the closest solid to slide along, or infinity if there is none
  Obstacle closest;   // that solid
} Halt;

typedef struct Slide {
  Move *move;
  Vector start;     // the displacement at which the segment starts
  Vector remaining; // what is left of the step there, undeflected
  Vector segment;   // `remaining`, projected onto the obstacles
  Vector end;       // start + segment; kept apart so that an undeflected coordinate arrives exactly
  int deflection_count, obstacle_count;
  Obstacle obstacles[MAX_OBSTACLES]; // touched at `start`
  Halt halt;
} Slide;

// Starts afresh from the move's displacement.
static inline void aim_slide(Slide *slide, Move *move, Vector step) {
  slide->move = move;
  slide->start = move->displacement;
  slide->remaining = slide->segment = step;
  slide->end = add(move->displacement, step);
  slide->deflection_count = slide->obstacle_count = 0;
}

// One turn of the loop: the next two, with the usual projection. Returns false when the slide is over.
INTERNAL bool obb_slide_on(Slide *slide);

// Follows the segment. Returns true if it halted part of the way and can go on. Then the halt is the new
// start, and if it is blocked, it must be deflected.
INTERNAL bool obb_slide_to_halt(Slide *slide);

// Turns the remaining step into a segment that the planes allow, or returns false.
typedef bool Projection(const Slide *slide, const Plane *planes, int count, Vector *segment);

// Sets the next segment.
INTERNAL void obb_deflect(Slide *slide, Projection *project);

#endif
