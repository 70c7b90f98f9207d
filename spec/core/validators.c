// The validators of debug builds pass what is sound, and name each kind of damage. No script can cause such
// damage, so this works on the core itself. It also shows that a BVH needs no shapes.
#include "build/hull.h"
#include "bvh/traverse.h"
#include "world/touching.h"

#include <stdio.h>

enum { COUNT = 100, NODES = 64 };

static int failures;

static void expect(const char *expected, const char *fault) {
  if (expected == fault || (expected && fault && strstr(fault, expected))) return;
  printf("expected '%s', got '%s'\n", expected ? expected : "no fault", fault ? fault : "no fault");
  failures++;
}

// Sets a field, expects that fault of `find`, and puts the field back.
#define DAMAGE(field, value, expected, find)                                                                 \
  do {                                                                                                       \
    __typeof__(field) old = (field);                                                                         \
    (field) = (value);                                                                                       \
    expect(expected, find);                                                                                  \
    (field) = old;                                                                                           \
    expect(NULL, find);                                                                                      \
  } while (0)

// A tree of unit squares, whose leaves are indexes.
typedef struct Squares {
  double x[COUNT];
  int lane_ids[COUNT];
} Squares;

static Extent square_extent(void *context, Leaf leaf) {
  return (Extent){{((Squares *)context)->x[leaf], 0, 0}, {0.5, 0.5, 0}};
}

static void set_square_lane_id(void *context, Leaf leaf, int lane_id) {
  ((Squares *)context)->lane_ids[leaf] = lane_id;
}

typedef struct Tally {
  TreeCast cast;
  Leaf sum;
} Tally;

static void add_leaf(TreeCast *cast, Leaf leaf) { ((Tally *)cast)->sum += leaf; }

static void test_tree(void) {
  Squares squares;
  NodeInfo infos[NODES];
  BuildItem items[COUNT];
  NodePool pool = {2, .nodes = malloc(NODES * node_bytes(2)), .infos = infos, .capacity = NODES,
                   .source = {&squares, square_extent, set_square_lane_id}};
  BVH tree = {0};
  for (int i = 0; i < COUNT; i++) {
    squares.x[i] = 2 * i;
    items[i] = build_item(&pool, (Leaf)i, ZERO);
  }
  obb_bvh_build(&pool, &tree, items, COUNT - 1);
  obb_bvh_insert(&pool, &tree, COUNT - 1);
  obb_bvh_remove(&pool, &tree, squares.lane_ids[11]);
  Tally tally = {{{{{19, 0, 0}, ZERO}, {1, 0, 0}, 8}, add_leaf}, 0};
  obb_bvh_cast(&pool, &tree, 1, &tally.cast);
  expect(NULL, tally.sum == 10 + 12 + 13 ? NULL : "a cast from 19 to 27 found other squares");

#define FIND obb_bvh_find_fault(&pool, &tree, 1)
  int node = squares.lane_ids[0] / LANES, above = infos[node].lane_id;
  DAMAGE(squares.x[0], 50, "out of date", FIND);
  DAMAGE(node_at(&pool, above / LANES, 2)->bounds[0][above % LANES], 3, "escaped", FIND);
  DAMAGE(node_at(&pool, above / LANES, 2)->children[above % LANES].node, NODES, "not a node", FIND);
  DAMAGE(node_at(&pool, squares.lane_ids[11] / LANES, 2)->bounds[0][squares.lane_ids[11] % LANES], 0,
         "not empty", FIND);
  DAMAGE(infos[node].lane_id, NO_INDEX, "its lane_id", FIND);
  DAMAGE(infos[node].used_lanes, 0, "no children", FIND);
  DAMAGE(infos[node].origin.x, 1, "origin", FIND);
  DAMAGE(tree.leaf_count, COUNT, "miscounted", FIND);
  DAMAGE(pool.capacity, 1, "overflowed", FIND);
  DAMAGE(pool.free_count, 1, "leaked", FIND);
#undef FIND
  free(pool.nodes);
}

static Proxy *new_point(void) {
  Proxy *proxy = calloc(1, sizeof(Proxy) + shape_bytes(KIND_BOX, 2, 0));
  init_proxy(proxy);
  obb_shape_init(proxy_shape(proxy), KIND_BALL, 2, NULL, 0);
  obb_shape_refresh(proxy_shape(proxy));
  return proxy;
}

// Three points on one spot, and a static one that is on no layer.
static void test_world(void) {
  World world;
  TouchingPair touching[6]; // room for this update and the next
  SlotPair collision = {0, 1};
  void *memory = malloc(obb_world_bytes(2, 4, true));
  obb_world_init(&world, 2);
  obb_world_relocate(&world, memory, 4, true);
  WorldState *state = &world.state;
  state->touching = (Buffer){touching, sizeof touching};
  world.collisions = (CollisionList){{&collision, sizeof collision}, 1};
  for (int i = 0; i < 4; i++) obb_world_add(&world, new_point());
  Proxy *first = proxy_in(state, 0);
  obb_proxy_set_static(proxy_in(state, 3), true);
  proxy_in(state, 3)->layers = 0;
  expect(NULL, obb_touching_begin(&world) && state->touching_count == 3 ? NULL : "three pairs do not touch");

#define FIND obb_world_find_fault(&world)
  DAMAGE(state->slots[1].id, 1, "ids", FIND);
  DAMAGE(world.last_id, 2, "ids", FIND);
  DAMAGE(first->slot, 1, "its slot", FIND);
  DAMAGE(state->vacant_count, 1, "slots are miscounted", FIND);
  DAMAGE(touching[1].slots.b, 1, "touching pairs are out of order", FIND);
  DAMAGE(state->pair_counts[3], 1, "miscounted its touching pairs", FIND);
  DAMAGE(state->journal.entries[0].changes, 0, "neither saved nor", FIND);
  DAMAGE(state->journal.changed_count, 3, "journal is miscounted", FIND);
  DAMAGE(collision.b, 4, "collisions", FIND);
  DAMAGE(first->lane_id, NO_INDEX, "never get a leaf", FIND);
  DAMAGE(first->lane_id, proxy_in(state, 1)->lane_id, "its leaf", FIND);
  first->is_static = true; // a bit-field, which DAMAGE cannot take
  expect("wrong tree", FIND);
  first->is_static = false;
  DAMAGE(world.broad_phase.unplaced[STATIC_TREE], 1, "proxies are miscounted", FIND);
  DAMAGE(world.broad_phase.is_dirty[0], true, "dirty", FIND);
  DAMAGE(proxy_shape(first)->radius, 9, "out of date", FIND);
#undef FIND
  for (int i = 0; i < 4; i++) free(proxy_in(state, i));
  free(memory);
}

// A pyramid on a square.
static void test_hull(void) {
  const double points[] = {0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0, 1, 1, 1};
  void *scratch = malloc(obb_hull_scratch_bytes(5));
  Hull hull = *obb_build_hull(points, 5, 0, scratch);
  HullFace *faces = (HullFace *)hull.faces;
  HullEdge *edges = (HullEdge *)hull.edges;
  HullLink *links = (HullLink *)hull.links;
  int square = 0, peak = 2; // the vertices are in order of x
  while (square < 4 && faces[square].corner_count != 4) square++;
  expect(NULL, hull.face_count == 5 && faces[square].corner_count == 4 ? NULL : "the square is not one face");

#define FIND obb_hull_find_fault(&hull)
  DAMAGE(hull.edge_count, 7, "Euler", FIND);
  DAMAGE(faces[0].normal.z, 2, "wrong length", FIND);
  DAMAGE(faces[0].offset, 9, "corner is off", FIND);
  DAMAGE(edges[0].faces[0], edges[0].faces[1], "not a side", FIND);
  DAMAGE(links[0].to, 0, "no ", FIND);
  DAMAGE(links[hull.first_links[peak]].face, square, "link is off", FIND);
#undef FIND
  free(scratch);
}

int main(void) {
  test_tree();
  test_world();
  test_hull();
  if (!failures) puts("The validators find every kind of damage.");
  return failures != 0;
}
