#include "build/hull_faces.h"

#include "math/predicates.h"
#include "math/sort.h"

// A vertex's place in the outline of a face.
typedef struct RingLink {
  int previous, next;
  int face; // the last that it was put in
} RingLink;

HullDraft obb_hull_draft_lay_out(Arena *arena, int points, int corners) {
  size_t facets = 3 * (size_t)points + 4, size = (size_t)corners + 2; // a point and a segment have six faces
  HullDraft draft = {.hull = arena_take(arena, 1, sizeof(Hull))};
  draft.vertices = arena_take(arena, size, sizeof(Vector));
  draft.faces = arena_take(arena, 2 * size, sizeof(HullFace));
  draft.corners = arena_take(arena, 6 * size, sizeof(uint16_t));
  draft.edges = arena_take(arena, 3 * size, sizeof(HullEdge));
  draft.triangles = arena_take(arena, 2 * size, sizeof(uint16_t[3]));
  draft.links = arena_take(arena, 6 * size, sizeof(HullLink));
  draft.first_links = arena_take(arena, size, sizeof(uint16_t));
  draft.points = arena_take(arena, (size_t)points + 1, sizeof(Vector));
  draft.sorted = arena_take(arena, 2 * (size_t)points, sizeof(void *));
  draft.by_area = arena_take(arena, 3 * size, sizeof(void *));
  draft.face_of = arena_take(arena, facets, sizeof(int));
  draft.pending = arena_take(arena, 2 * size, sizeof(int));
  draft.ring = arena_take(arena, (size_t)points + 1, sizeof(RingLink));
  return draft;
}

// Writing.

static void begin_hull(HullDraft *draft, const Surface *surface, int rank) {
  Vector sum = ZERO;
  for (int i = 0; i < surface->point_count; i++) sum = add(sum, draft->vertices[i] = surface->points[i]);
  *draft->hull = (Hull){.rank = rank,
                        .vertex_count = surface->point_count,
                        .reach = surface->reach,
                        .middle = divide(sum, surface->point_count),
                        .vertices = draft->vertices,
                        .faces = draft->faces,
                        .corners = draft->corners,
                        .edges = draft->edges,
                        .triangles = (const uint16_t(*)[3])draft->triangles,
                        .links = draft->links,
                        .first_links = draft->first_links};
}

// Its corners follow, by add_corner. Its offset is taken over all vertices, so that none rounds to beyond it.
static void add_face(HullDraft *draft, Vector normal) {
  Hull *hull = draft->hull;
  HullFace *face = &draft->faces[hull->face_count];
  int first = hull->face_count++ == 0 ? 0 : face[-1].first_corner + face[-1].corner_count;
  double offset = -INFINITY;
  for (int i = 0; i < hull->vertex_count; i++) offset = larger(offset, dot(normal, hull->vertices[i]));
  *face = (HullFace){add(normal, ZERO), offset + 0.0, first, 0};
}

static void add_corner(HullDraft *draft, int vertex) {
  HullFace *face = &draft->faces[draft->hull->face_count - 1];
  draft->corners[face->first_corner + face->corner_count++] = (uint16_t)vertex;
}

static void add_edge(HullDraft *draft, int from, int to, int left, int right) {
  draft->edges[draft->hull->edge_count++] = (HullEdge){from, to, {left, right}};
}

static void add_triangle(HullDraft *draft, int a, int b, int c) {
  memcpy(draft->triangles[draft->hull->triangle_count++], (uint16_t[]){a, b, c}, sizeof *draft->triangles);
}

// Hulls without volume.

static void write_point(HullDraft *draft) {
  for (int side = 0; side < 6; side++) {
    add_face(draft, times(world_axis(side / 2), side % 2 ? -1 : 1));
    add_corner(draft, 0);
  }
  draft->first_links[0] = draft->first_links[1] = 0;
}

static void write_segment(HullDraft *draft) {
  Vector a = draft->vertices[0], b = draft->vertices[1], along = obb_as_face_normal(subtract(b, a));
  Vector across[2] = {obb_as_face_normal(any_perpendicular(along))};
  across[1] = obb_face_normal(a, b, ZERO, across[0]);
  for (int side = 0; side < 4; side++) {
    add_face(draft, times(across[side % 2], side < 2 ? 1 : -1));
    add_corner(draft, 0);
    add_corner(draft, 1);
    add_edge(draft, 0, 1, side, (side + 1) % 4);
  }
  for (int end = 0; end < 2; end++) {
    add_face(draft, end ? along : negate(along));
    add_corner(draft, end);
    draft->links[end] = (HullLink){1 - end, end};
  }
  for (int i = 0; i < 3; i++) draft->first_links[i] = (uint16_t)i;
}

static Vector rim_normal(const Vector *points, int from, int to, Vector normal) {
  return obb_face_normal(points[from], points[to], ZERO, normal);
}

// Puts the phantom's neighbours in the ring, anticlockwise about the normal that points to it. Returns
// whether they are all the points, and make a prism.
static bool trace_outline(HullDraft *draft, const Surface *surface, Vector normal) {
  int phantom = surface->point_count, count = 0;
  for (const Facet *facet = surface->facets; facet < surface->facets + surface->facet_end; facet++) {
    if (!facet->is_live || (facet->corners[0] != phantom && facet->corners[1] != phantom)) continue;
    int at = corner_index(facet, phantom), from = facet->corners[at + 1], to = facet->corners[(at + 2) % 3];
    draft->ring[from].next = to;
    draft->ring[to].previous = from;
    count += !is_zero(rim_normal(surface->points, from, to, normal));
  }
  return count == surface->point_count;
}

static void write_polygon(HullDraft *draft, Vector normal) {
  const RingLink *ring = draft->ring;
  int count = draft->hull->vertex_count;
  for (int side = 0; side < 2; side++) {
    add_face(draft, side ? negate(normal) : normal);
    for (int i = 0, at = 0; i < count; i++) {
      int next = side ? ring[at].previous : ring[at].next;
      add_corner(draft, at);
      if (at != 0 && next != 0) add_triangle(draft, 0, at, next);
      at = next;
    }
  }
  for (int from = 0; from < count; from++) {
    int to = ring[from].next;
    add_face(draft, rim_normal(draft->vertices, from, to, normal));
    add_corner(draft, from);
    add_corner(draft, to);
    add_edge(draft, from, to, 0, 2 + from);
    add_edge(draft, to, from, 1, 2 + from);
    draft->links[2 * from] = (HullLink){to, 0};
    draft->links[2 * from + 1] = (HullLink){ring[from].previous, 1};
  }
  for (int i = 0; i <= count; i++) draft->first_links[i] = (uint16_t)(2 * i);
}

// Hulls with volume.

// Whether a path turns left at b, as seen down the world axis that is nearest to the normal.
static bool turns_left(const Vector *points, int a, int b, int c, Vector normal) {
  int axis = fabs(normal.x) == max_abs(normal) ? 0 : fabs(normal.y) == max_abs(normal) ? 1 : 2;
  int turn = orient2d(seen_along(points[a], axis), seen_along(points[b], axis), seen_along(points[c], axis));
  return turn * component(normal, axis) > 0;
}

// Puts a vertex in the ring after `from`, if it lies in the seed's plane and the ring stays strictly convex.
static bool extend_ring(RingLink *ring, const Surface *surface, const Facet *seed, int from, int vertex) {
  const Vector *points = surface->points;
  int to = ring[from].next;
  if (ring[vertex].face == ring[from].face || height_over(surface, seed, points[vertex]) < -seed->tolerance ||
      !turns_left(points, ring[from].previous, from, vertex, seed->normal) ||
      !turns_left(points, from, vertex, to, seed->normal) ||
      !turns_left(points, vertex, to, ring[to].next, seed->normal))
    return false;
  ring[vertex] = (RingLink){from, to, ring[from].face};
  ring[from].next = ring[to].previous = vertex;
  return true;
}

// Every facet is judged by the seed's plane, and not by its neighbour's, so that a face cannot curve.
static void grow_face(HullDraft *draft, const Surface *surface, const Facet *seed) {
  int face = draft->hull->face_count, count = 1;
  for (int i = 0; i < 3; i++)
    draft->ring[seed->corners[i]] = (RingLink){seed->corners[(i + 2) % 3], seed->corners[(i + 1) % 3], face};
  draft->pending[0] = (int)(seed - surface->facets);
  draft->face_of[draft->pending[0]] = face;
  while (count > 0) {
    const Facet *facet = &surface->facets[draft->pending[--count]];
    for (int edge = 0; edge < 3; edge++) {
      int neighbour = facet->neighbours[edge];
      if (draft->face_of[neighbour] != NO_INDEX ||
          !extend_ring(draft->ring, surface, seed, facet->corners[edge], vertex_across(surface, facet, edge)))
        continue;
      draft->face_of[neighbour] = face;
      draft->pending[count++] = neighbour;
    }
  }
  add_face(draft, seed->normal);
  int at = seed->corners[0];
  do {
    add_corner(draft, at);
    at = draft->ring[at].next;
  } while (at != seed->corners[0]);
}

static bool is_larger(const void *a, const void *b) {
  return (*(const Facet *const *)a)->area > (*(const Facet *const *)b)->area;
}

// Large facets seed the faces, since the rounding of the vertices tilts them least.
static void merge_faces(HullDraft *draft, const Surface *surface) {
  int count = 0;
  for (int i = 0; i < surface->point_count; i++) draft->ring[i].face = NO_INDEX;
  for (int i = 0; i < surface->facet_end; i++) {
    draft->face_of[i] = NO_INDEX;
    if (surface->facets[i].is_live) draft->by_area[count++] = &surface->facets[i];
  }
  merge_sort(draft->by_area, draft->by_area + count, (size_t)count, sizeof(void *), is_larger);
  for (int i = 0; i < count; i++)
    if (draft->face_of[draft->by_area[i] - surface->facets] == NO_INDEX)
      grow_face(draft, surface, draft->by_area[i]);
}

static void write_solid(HullDraft *draft, const Surface *surface) {
  Hull *hull = draft->hull;
  merge_faces(draft, surface);
  // Each entry of first_links starts at the end of its vertex's links, and steps back as they are written.
  uint16_t *first_links = draft->first_links;
  memset(first_links, 0, ((size_t)hull->vertex_count + 1) * sizeof *first_links);
  for (int i = 0; i < surface->live_count; i++)
    for (int k = 0; k < 3; k++) first_links[draft->by_area[i]->corners[k]]++;
  for (int i = 0; i < hull->vertex_count; i++) first_links[i + 1] += first_links[i];
  for (int i = 0; i < surface->live_count; i++) {
    const Facet *facet = draft->by_area[i];
    int face = draft->face_of[facet - surface->facets];
    add_triangle(draft, facet->corners[0], facet->corners[1], facet->corners[2]);
    hull->volume -= facet->area * height_over(surface, facet, hull->middle) * facet->inverse_length / 3;
    for (int edge = 0; edge < 3; edge++) {
      int from = facet->corners[edge], to = facet->corners[(edge + 1) % 3];
      int other = draft->face_of[facet->neighbours[edge]];
      draft->links[--first_links[from]] = (HullLink){to, face};
      if (face < other) add_edge(draft, from, to, face, other);
    }
  }
}

// The exact hull.

static bool comes_first(const void *first, const void *second) {
  Vector a = **(const Vector *const *)first, b = **(const Vector *const *)second;
  return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

static int any_point_off_plane(const Surface *surface, const int base[3]) {
  const Vector *points = surface->points;
  for (int i = 0; i < surface->point_count; i++)
    if (orient3d(points[base[0]], points[base[1]], points[base[2]], points[i]) != 0) return i;
  return NO_INDEX;
}

// Grows the surface over draft->points and leaves only its corners there. Returns the rank, which holds if
// `count` is unchanged. A flat hull leaves its outline in the ring, and its normal.
//
// Only points that are exactly inside are ever dropped. So a hull that is thinner than the tolerance is flat
// only if all of its corners are on its outline.
static int keep_corners(HullDraft *draft, Surface *surface, int *count, Vector *normal) {
  Vector *points = draft->points;
  int base[3];
  obb_surface_set_points(surface, points, *count, GROW_EXACTLY);
  int base_count = obb_surface_find_base(surface, base);
  if (base_count < 3) {
    *count = base_count;
    points[base_count - 1] = points[surface->point_count - 1]; // sorted points on a line start and end it
    return base_count - 1;
  }
  int peak = obb_surface_find_peak(surface, base);
  if (peak == NO_INDEX) {
    *normal = base_normal(surface, base);
    obb_surface_grow(surface, base, NO_INDEX, INT32_MAX);
    if (trace_outline(draft, surface, *normal) && obb_surface_corners(surface, NULL) == *count) return 2;
    peak = any_point_off_plane(surface, base);
  }
  if (peak != NO_INDEX) obb_surface_grow(surface, base, peak, INT32_MAX);
  *count = obb_surface_corners(surface, points);
  ASSERT(peak != NO_INDEX || *count < surface->point_count);
  return 3;
}

bool obb_hull_from_corners(HullDraft *draft, Surface *surface, const Vector *points, int count, int most) {
  for (int i = 0; i < count; i++) draft->sorted[i] = &points[i];
  merge_sort(draft->sorted, draft->sorted + count, (size_t)count, sizeof(void *), comes_first);
  for (int i = 0; i < count; i++) draft->points[i] = *draft->sorted[i];
  Vector normal = ZERO;
  int rank = 0;
  do rank = keep_corners(draft, surface, &count, &normal);
  while (count < surface->point_count); // so that the dropped points leave no trace
  if (count > most) return false;
  begin_hull(draft, surface, rank);
  if (rank == 0) write_point(draft);
  if (rank == 1) write_segment(draft);
  if (rank == 2) write_polygon(draft, normal);
  if (rank == 3) write_solid(draft, surface);
  return true;
}
