// What is under a walker's feet: all the solids that it would touch first on its way down, and which of them
// is ground.
#ifndef OBB_MOVER_FOOTING_H
#define OBB_MOVER_FOOTING_H

#include "mover/cast.h"

// What counts as ground.
typedef struct Stance {
  Vector up;     // unit
  double cosine; // of the steepest ground; above 0
  double step;
} Stance;

static inline bool is_walkable(const Stance *stance, Vector normal) {
  return dot(normal, stance->up) >= stance->cosine;
}

static inline Vector level_part(const Stance *stance, Vector v) {
  return advance(v, stance->up, -dot(v, stance->up));
}

// A solid that the mover is down on.
typedef struct Support {
  int index; // of the candidate, or NO_INDEX
  bool is_ground;
  bool is_edge;  // it is not touched on a face
  Vector normal; // of the contact
  Vector face;   // the normal of the face that it stands on, or the same if there is none
} Support;

typedef struct Footing {
  Clearance clearance;
  Support support; // the most level ground, or else the most level solid
} Footing;

// Looks that far down from the move's displacement. Sets the contact of each solid that is not yet a hit.
INTERNAL void obb_find_footing(Move *move, const Stance *stance, double reach, CastKind kind,
                               Footing *footing);

// How far the support's contact is above the mover's lowest point, once the mover is down on it.
INTERNAL double obb_contact_height(Move *move, const Stance *stance, const Footing *footing);

// The same for the highest point of a candidate, from the move's displacement.
INTERNAL double obb_top_height(const Move *move, const Stance *stance, const Candidate *candidate);

// Takes the mover down to the latest footing.
INTERNAL void obb_take_footing(Move *move, const Stance *stance, const Footing *footing);

// Reports the solids of the latest footing.
INTERNAL void obb_report_footing(Move *move, const Footing *footing);

#endif
