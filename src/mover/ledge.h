// Whether a wall that a walker has met is the side of a ledge that it can step onto. These are trials: they
// may ask about candidates, but leave the mover where it is and report nothing.
#ifndef OBB_MOVER_LEDGE_H
#define OBB_MOVER_LEDGE_H

#include "mover/footing.h"

typedef struct Ledge {
  double least_rise; // to get a foot onto it
  double top;        // the rise that clears it
  Vector inward;     // level and unit
  double distance;   // how far in its ground begins; 0 unless the side is slanted or rounded
  Vector face;       // of that ground
} Ledge;

// `highest` is measured from the feet. The wall has that normal, and has blocked the segment.
INTERNAL bool obb_find_ledge(Move *move, const Stance *stance, double highest, Vector normal, Vector segment,
                             Ledge *ledge);

#endif
