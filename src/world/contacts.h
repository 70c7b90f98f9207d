// Which pairs have begun and ceased to touch. While a contact names a slot, the slot is kept, so that the
// exit of a shape that has left can still be told.
#ifndef OBB_CONTACTS_H
#define OBB_CONTACTS_H

#include "world/pairs.h"

// Merges the pairs that touch now into the contacts, and gives each its phase. If it returns false, it has
// changed nothing and wants larger buffers.
INTERNAL bool obb_contacts_begin(World *world);

// Whether a contact's event is to fire, now that its turn has come.
INTERNAL bool obb_contact_is_due(const World *world, Contact *contact);

// Drops the contacts that have ended, and tells `vacated` of each slot that this leaves vacant.
INTERNAL void obb_contacts_end(World *world, void (*vacated)(void *context, int slot), void *context);

#endif
