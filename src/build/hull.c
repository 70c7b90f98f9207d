// Chooses the corners in three steps, so that rounding makes no false ones and loses no point:
//
// 1. Quickhull narrows the points to a few thousand candidates.
// 2. It runs again on those, taking only true corners, the furthest first.
// 3. Within tolerance of the faces at a sharp edge or tip is not near the hull, so a dropped point can be far
//    outside it. Every point is held against the finished faces, and against planes that cut across those
//    edges and tips. The strays become corners too.
#include "build/hull.h"

#include "build/hull_faces.h"
#include "build/point_grid.h"

#define STRAY_HEIGHT 1.25 // times hull_tolerance, which leaves room for rounding below the promised 1.5
#define SHARP_EDGE (-0.1) // the cosine between the normals of its faces is less

enum { PRUNED_ROUNDS = 2 }; // of step 3. After them corners are only added, so the rounds must end

typedef struct HullBuilder {
  PointGrid grid;
  Surface surface;
  HullDraft draft;
  Vector *candidates;
  int candidate_count;
} HullBuilder;

static int fewer(int a, int b) { return a < b ? a : b; }

// Also enough for that many corners and two strays for each.
static int candidates_for(int corners) { return 3 * corners + 64; }

static HullBuilder lay_out_builder(Arena *arena, int count) {
  int corners = fewer(count, MAX_HULL_CORNERS), room = candidates_for(corners);
  HullBuilder builder = {.grid = obb_point_grid_lay_out(arena, count)};
  builder.surface = obb_surface_lay_out(arena, count > room ? count : room, fewer(count, room));
  builder.draft = obb_hull_draft_lay_out(arena, room, corners);
  builder.candidates = arena_take(arena, (size_t)room + 1, sizeof(Vector));
  return builder;
}

uint64_t obb_hull_scratch_bytes(int count) {
  Arena arena = {NULL, 0};
  lay_out_builder(&arena, count);
  return arena.used;
}

// Makes up to `most` of the points the candidates. Returns false if that left some outside.
static bool choose(HullBuilder *builder, Vector *points, int count, Growth growth, int most) {
  Surface *surface = &builder->surface;
  int base[3];
  obb_surface_set_points(surface, points, count, growth);
  builder->candidate_count = obb_surface_find_base(surface, base);
  if (builder->candidate_count < 3) {
    Vector ends[2] = {points[base[0]], points[base[1]]};
    memcpy(builder->candidates, ends, sizeof ends);
    return true;
  }
  bool is_whole = obb_surface_grow(surface, base, obb_surface_find_peak(surface, base), most);
  builder->candidate_count = obb_surface_corners(surface, builder->candidates);
  return is_whole;
}

// Makes the furthest point along a direction a candidate, if it is beyond the hull. One that finds no room
// waits for the next round.
static void add_stray(HullBuilder *builder, Vector direction) {
  const Hull *hull = builder->draft.hull;
  if (is_zero(direction) || builder->candidate_count == candidates_for(hull->vertex_count)) return;
  double offset = dot(direction, hull->vertices[hull_support_index(hull, direction)]);
  double limit = offset + STRAY_HEIGHT * hull_tolerance(hull->reach, direction);
  const Vector *stray = obb_point_grid_furthest(&builder->grid, direction, limit);
  if (stray) builder->candidates[builder->candidate_count++] = *stray;
}

// Makes the candidates the hull's vertices and its furthest strays. Returns whether there are strays.
static bool gather_strays(HullBuilder *builder) {
  const Hull *hull = builder->draft.hull;
  memcpy(builder->candidates, hull->vertices, (size_t)hull->vertex_count * sizeof(Vector));
  builder->candidate_count = hull->vertex_count;
  for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++)
    add_stray(builder, face->normal);
  for (const HullEdge *edge = hull->edges; hull->rank == 3 && edge < hull->edges + hull->edge_count; edge++) {
    Vector left = normalize(hull->faces[edge->faces[0]].normal);
    Vector right = normalize(hull->faces[edge->faces[1]].normal);
    if (dot(left, right) >= SHARP_EDGE) continue;
    Vector bevel = obb_face_normal(hull->vertices[edge->from], hull->vertices[edge->to], right, left);
    add_stray(builder, bevel);
  }
  for (int i = 0; i < hull->vertex_count; i++)
    add_stray(builder, obb_as_face_normal(subtract(hull->vertices[i], hull->middle)));
  return builder->candidate_count > hull->vertex_count;
}

static const Hull *undo_scale(HullBuilder *builder) {
  HullDraft *draft = &builder->draft;
  Hull *hull = draft->hull;
  double scale = builder->grid.scale;
  for (int i = 0; i < hull->vertex_count; i++) draft->vertices[i] = divide(draft->vertices[i], scale);
  for (int i = 0; i < hull->face_count; i++) draft->faces[i].offset /= scale;
  hull->reach = divide(hull->reach, scale);
  hull->middle = divide(hull->middle, scale);
  hull->volume = hull->volume / scale / scale / scale;
  ASSERT(!obb_hull_find_fault(hull));
  return hull;
}

const Hull *obb_build_hull(const double *numbers, int count, int most, void *scratch) {
  ASSERT(count > 0 && count <= MAX_HULL_POINTS);
  ASSERT(most == 0 || (most >= MIN_HULL_LIMIT && most <= MAX_HULL_CORNERS));
  HullBuilder builder = lay_out_builder(&(Arena){scratch, 0}, count);
  int limit = most ? most : MAX_HULL_CORNERS;
  obb_point_grid_fill(&builder.grid, numbers);
  choose(&builder, builder.grid.points, count, GROW_QUICKLY, candidates_for(limit));
  for (int round = 0;; round++) {
    bool is_whole = round > PRUNED_ROUNDS ||
                    choose(&builder, builder.candidates, builder.candidate_count, GROW_BY_CORNERS, limit);
    if (!is_whole && !most) return NULL;
    if (!obb_hull_from_corners(&builder.draft, &builder.surface, builder.candidates, builder.candidate_count,
                               limit))
      return most ? undo_scale(&builder) : NULL;
    if (!is_whole || !gather_strays(&builder)) return undo_scale(&builder);
  }
}

const Hull *obb_rebuild_hull(const double *numbers, int count, void *scratch) {
  ASSERT(count > 0 && count <= MAX_HULL_CORNERS);
  HullBuilder builder = lay_out_builder(&(Arena){scratch, 0}, count);
  obb_point_grid_fill(&builder.grid, numbers);
  obb_hull_from_corners(&builder.draft, &builder.surface, builder.grid.points, count, count);
  return undo_scale(&builder);
}

static const void *pack_array(Arena *arena, const void *items, int count, size_t size) {
  void *copy = arena_take(arena, (size_t)count, size);
  return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

static const Hull *pack(Arena *arena, const Hull *hull) {
  const HullFace *last = &hull->faces[hull->face_count - 1];
  Hull *place = arena_take(arena, 1, sizeof(Hull)), copy = *hull;
  copy.vertices = pack_array(arena, hull->vertices, hull->vertex_count, sizeof(Vector));
  copy.faces = pack_array(arena, hull->faces, hull->face_count, sizeof(HullFace));
  copy.corners = pack_array(arena, hull->corners, last->first_corner + last->corner_count, sizeof(uint16_t));
  copy.edges = pack_array(arena, hull->edges, hull->edge_count, sizeof(HullEdge));
  copy.triangles =
      (const uint16_t(*)[3])pack_array(arena, hull->triangles, hull->triangle_count, sizeof(uint16_t[3]));
  copy.links = pack_array(arena, hull->links, hull->first_links[hull->vertex_count], sizeof(HullLink));
  copy.first_links = pack_array(arena, hull->first_links, hull->vertex_count + 1, sizeof(uint16_t));
  if (place) *place = copy;
  return place;
}

uint64_t obb_hull_bytes(const Hull *hull) {
  Arena arena = {NULL, 0};
  pack(&arena, hull);
  return arena.used;
}

const Hull *obb_copy_hull(const Hull *hull, void *block) { return pack(&(Arena){block, 0}, hull); }
