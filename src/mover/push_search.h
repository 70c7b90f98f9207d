// Searches all around for a push, where the contact planes gave none or may have missed a much shorter one.
#ifndef OBB_MOVER_PUSH_SEARCH_H
#define OBB_MOVER_PUSH_SEARCH_H

#include "mover/push.h"

// The search looks only for pushes that are this many times shorter than the best. It is below the manual's
// 1.25 to allow for the size of the smallest cells.
#define NEAR_ENOUGH 1.2

// Improves on the best push until it is near enough, the cells are at their smallest, or the budget is spent.
INTERNAL void obb_search_for_push(Push *push);

#endif
