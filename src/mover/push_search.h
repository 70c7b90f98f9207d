// Searches all around for a push, where the contact planes gave none or may have missed a much shorter one.
#ifndef OBB_MOVER_PUSH_SEARCH_H
#define OBB_MOVER_PUSH_SEARCH_H

#include "mover/push.h"

#define NEAR_ENOUGH 1.2 // the search ends when the best push is within this factor of the shortest

// Improves on the best push until it is near enough, or the budget is spent.
INTERNAL void obb_search_for_push(Push *push);

#endif
