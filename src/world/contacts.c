#include "world/contacts.h"

static int64_t pair_key(SlotPair pair) { return (int64_t)pair.a << 32 | pair.b; }

static Contact new_contact(World *world, SlotPair slots) {
  world->entries[slots.a].contacts++;
  world->entries[slots.b].contacts++;
  return (Contact){.slots = slots, .phase = PHASE_ENTER};
}

// The old contacts are first moved up, out of the way of the merged ones.
static void merge(World *world, SlotPairs touching) {
  Contact *merged = world_contacts(world), *old = merged + touching.count,
          *old_end = old + world->contact_count;
  const SlotPair *pair = touching.pairs, *pair_end = pair + touching.count;
  memmove(old, merged, sizeof(Contact) * (size_t)world->contact_count);
  while (old < old_end || pair < pair_end) {
    int64_t old_key = old < old_end ? pair_key(old->slots) : INT64_MAX;
    int64_t key = pair < pair_end ? pair_key(*pair) : INT64_MAX;
    if (key < old_key) {
      *merged++ = new_contact(world, *pair++);
      continue;
    }
    *merged = *old++;
    merged++->phase = key == old_key ? PHASE_STAY : PHASE_EXIT;
    pair += key == old_key;
  }
  world->contact_count = (int)(merged - world_contacts(world));
}

bool obb_contacts_begin(World *world) {
  SlotPairs touching = obb_find_pairs(world, true);
  size_t bytes = sizeof(Contact) * ((size_t)world->contact_count + (size_t)touching.count);
  if (!buffer_holds(&world->buffers[BUFFER_CONTACTS], bytes) || !touching.pairs) return false;
  if (bytes) merge(world, touching);
  return true;
}

bool obb_contact_is_due(const World *world, Contact *contact) {
  if (contact->phase == PHASE_EXIT) return true;
  const Member *a = world->entries[contact->slots.a].member, *b = world->entries[contact->slots.b].member;
  if (contact->phase == PHASE_STAY) return a && b;
  *contact = a && b ? (Contact){contact->slots, {a->layers, b->layers}, PHASE_ENTER}
                    : (Contact){.slots = contact->slots, .phase = PHASE_VOID};
  return a && b;
}

// Says whether the slot is now vacant.
static bool release(World *world, int slot) {
  world->entries[slot].contacts--;
  world->vacant += is_vacant(&world->entries[slot]);
  return is_vacant(&world->entries[slot]);
}

void obb_contacts_end(World *world, void (*vacated)(void *context, int slot), void *context) {
  Contact *contacts = world_contacts(world);
  int kept = 0;
  for (int i = 0; i < world->contact_count; i++) {
    Contact contact = contacts[i];
    if (contact.phase == PHASE_ENTER || contact.phase == PHASE_STAY) {
      contacts[kept++] = contact;
      continue;
    }
    if (release(world, contact.slots.a)) vacated(context, contact.slots.a);
    if (release(world, contact.slots.b)) vacated(context, contact.slots.b);
  }
  world->contact_count = kept;
}
