#include "world/checksum.h"

#include "math/digest.h"
#include "world/touching.h"

static uint64_t digest_vector(uint64_t digest, Vector v) {
  return digest_numbers(digest, (const double[]){v.x, v.y, v.z}, 3);
}

static uint64_t shape_digest(const Shape *shape);

static uint64_t part_list_digest(const Shape *shape) {
  PartList *list = (PartList *)shape_part_list(shape);
  if (list->digest) return list->digest;
  if (shape->kind == KIND_MESH)
    return list->digest = digest_numbers(0, (const double *)list->triangles, 9 * (size_t)list->count);
  for (int i = 0; i < list->count; i++)
    list->digest = digest_word(list->digest, shape_digest(list->shapes[i]));
  return list->digest;
}

static uint64_t tile_digest(Grid *grid) {
  if (grid->tile_digest) return grid->tile_digest;
  uint64_t digest = 1;
  for (int tile = 1; tile < grid->tile_count; tile++) {
    const Shape *shape = grid->tiles[tile].shape;
    if (grid->tiles[tile].is_set)
      digest = digest_word(digest_word(digest, (uint64_t)tile), shape ? shape_digest(shape) : 0);
  }
  return grid->tile_digest = digest;
}

static uint64_t grid_digest(Grid *grid) {
  uint64_t digest = digest_word(grid->cell_digest, tile_digest(grid));
  digest = digest_vector(digest, (Vector){grid->counts[0], grid->counts[1], grid->counts[2]});
  return digest_vector(digest, grid->cell_size);
}

static uint64_t geometry_digest(const Shape *shape) {
  if (is_composite(shape)) {
    switch (composite_kind(shape)) {
    case KIND_COMPOUND:
    case KIND_MESH: return part_list_digest(shape);
    case KIND_GRID: return grid_digest(shape_grid(shape));
    }
  }
  switch (shape_kind(shape)) {
  case KIND_BOX:
  case KIND_BALL: return shape->corner_pivot;
  case KIND_POLYGON:
  case KIND_CAPSULE:
    return digest_numbers(0, shape_given_vertices(shape), (size_t)shape->vertex_count * shape->dimensions);
  case KIND_HULL:
    return digest_numbers(0, (const double *)shape_hull(shape)->vertices,
                          3 * (size_t)shape_hull(shape)->vertex_count);
  }
  UNREACHABLE();
}

static uint64_t shape_digest(const Shape *shape) {
  int first = row_start(ROW_POSITION, shape->dimensions);
  return digest_numbers(digest_word(shape->kind, geometry_digest(shape)), shape->numbers + first,
                        (size_t)(core_bounds_start(shape->dimensions) - first));
}

static uint64_t proxy_digest(const Proxy *proxy) {
  uint64_t digest =
      digest_word(shape_digest(proxy_shape(proxy)), (uint64_t)proxy->layers << 32 | proxy->mask);
  digest = digest_word(digest, proxy->is_static + 2U * proxy->is_sensor);
  return is_one_way(proxy) ? digest_vector(digest, obb_one_way_direction(proxy)) : digest;
}

// Slots depend on history, so a pair goes by the ranks of its shapes.
uint64_t obb_world_checksum(World *world) {
  const WorldState *state = &world->state;
  uint64_t digest = digest_word((uint64_t)world_dimensions(world), (uint64_t)state->shape_count);
  uint32_t *ranks = world->scratch, rank = 0;
  for (int slot = 0; slot < state->slot_count; slot++) {
    if (!proxy_in(state, slot)) continue;
    JournalEntry *entry = &state->journal.entries[slot];
    if (!entry->digest) entry->digest = proxy_digest(proxy_in(state, slot));
    ASSERT(entry->digest == proxy_digest(proxy_in(state, slot)));
    digest = digest_word(digest, entry->digest);
    ranks[slot] = rank++;
  }
  for (int i = 0; i < state->touching_count; i++) {
    const TouchingPair *pair = &touching_pairs(state)[i];
    if (is_touching(pair) && proxy_in(state, pair->slots.a) && proxy_in(state, pair->slots.b))
      digest = digest_word(digest, (uint64_t)ranks[pair->slots.a] << 32 | ranks[pair->slots.b]);
  }
  return scramble(digest);
}
