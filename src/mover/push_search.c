// Branch and bound on a quadtree or octree of the pushes. A cell is ruled out by one solid if the push at its
// center leaves the mover deeper in that solid than the cell is wide; or if the cell fits inside the mover, and
// the mover's middle is in the solid. So ruling out a buried region takes only a few point queries.
//
// The tree is searched to one level deeper on each pass, so that a wide way out is found before the budget
// goes on narrow ones. From each cell that is left at that level, push_planes.h looks for a push nearby, which
// also finds gaps that fit the mover exactly.
#include "mover/push_search.h"

#include "mover/anchor.h"
#include "mover/push_planes.h"

// Cells are cubes on the mover's own axes, and their half sizes are `inner` times a power of two.
typedef struct Search {
  Push *push;
  int dimensions, loose_budget;
  Vector axes[3];
  Vector middle;   // of the mover's core, in world space
  double inradius; // of the mover, around its middle
  double inner;    // the half size of a cube that fits there
  double reach;    // how far this search looks
  double leaf;     // the half size at which this pass stops
  bool is_settled; // this pass has ruled out every cell
} Search;

typedef enum Verdict { CELL_RULED_OUT, CELL_BURIED, CELL_OPEN } Verdict;

static bool has_budget(const Search *search) {
  const Push *push = search->push;
  return can_go_on(push) && (!push->has_met_loose || push->work < search->loose_budget);
}

// Only a push shorter than this is of interest.
static double bound(const Search *search) {
  const Push *push = search->push;
  return push->is_found ? smaller(search->reach, length(push->best) / NEAR_ENOUGH) : search->reach;
}

static Vector to_world(const Search *search, Vector local) {
  return advance(advance(times(search->axes[0], local.x), search->axes[1], local.y), search->axes[2], local.z);
}

static Verdict judge_cell(Search *search, Vector center, double half) {
  Push *push = search->push;
  Move *move = push->move;
  double radius = half * sqrt(search->dimensions);
  Ray middle = ray_at_point(add(search->middle, center), search->dimensions);
  Verdict verdict = CELL_OPEN;
  obb_push_gather(push, center, ZERO, -smaller(radius, search->inradius));
  for (int i = 0; i < move->queue_count; i++) {
    Candidate *solid = move->queue[i];
    if (!may_be_solid(move, solid)) continue;
    bool holds_middle = ray_collides_part(&middle, candidate_shape(move, solid));
    if (!holds_middle && radius >= search->inradius) continue;
    bool rules_out = (holds_middle && half <= search->inner) || separation_at(push, solid, center).gap < -radius - FREE_DEPTH;
    if (!(rules_out || holds_middle) || !obb_confirm_solid(push, solid)) continue;
    if (rules_out) return CELL_RULED_OUT;
    verdict = CELL_BURIED;
  }
  return verdict;
}

static void search_cell(Search *search, Vector center, double half);

// The children nearer to zero come first.
static void split_cell(Search *search, Vector center, double half) {
  static const int order[8] = {0, 1, 2, 4, 3, 5, 6, 7};
  Vector outward = {copysign(half / 2, center.x), copysign(half / 2, center.y), copysign(half / 2, center.z)};
  for (int i = 0; i < 8; i++) {
    if (order[i] >= 1 << search->dimensions) continue;
    Vector sides = {order[i] & 1 ? 1 : -1, order[i] & 2 ? 1 : -1, search->dimensions == 2 ? 0 : order[i] & 4 ? 1 : -1};
    search_cell(search, add(center, multiply(outward, sides)), half / 2);
  }
}

static void search_cell(Search *search, Vector center, double half) {
  Vector halves = {half, half, search->dimensions == 3 ? half : 0};
  double nearest = length(highest(subtract(absolute(center), halves), ZERO));
  double furthest = length(add(absolute(center), halves));
  if (nearest >= bound(search) || furthest < search->push->deepest || !has_budget(search)) return;
  Vector trial = to_world(search, center);
  Verdict verdict = half > bound(search) ? CELL_BURIED : judge_cell(search, trial, half);
  if (verdict == CELL_RULED_OUT) return;
  if (half > search->leaf) {
    split_cell(search, center, half);
    return;
  }
  search->is_settled = false;
  if (verdict == CELL_OPEN) obb_try_push_near(search->push, trial);
}

// A cell that is small beside both the mover and the push hides nothing from push_planes.h.
static void search_within(Search *search, double reach) {
  search->reach = reach;
  double root = search->inner;
  while (root < reach) root *= 2;
  while (root >= 2 * reach) root /= 2;
  search->leaf = root;
  do {
    search->leaf /= 2;
    search->is_settled = true;
    split_cell(search, ZERO, root);
  } while (!search->is_settled && has_budget(search) && bound(search) > search->push->deepest &&
           search->leaf > smaller(search->inner / 2, bound(search) / 8));
}

void obb_search_for_push(Push *push, int loose_budget) {
  const Shape *shape = proxy_shape(push->move->mover);
  Vector position = proxy_position(push->move->mover);
  Search search = {push, shape->dimensions, loose_budget};
  Convex convex;
  obb_convex_init(&convex, shape, &position);
  for (int i = 0; i < 3; i++) search.axes[i] = shape->kind == KIND_BOX ? convex.frame[i] : world_axis(i);
  Vector middle = obb_convex_middle(&convex);
  search.middle = add(position, middle);
  search.inradius = larger(obb_depth_of_point(shape, middle), SLOP);
  search.inner = search.inradius / (shape->kind == KIND_BOX ? 1 : sqrt(shape->dimensions));
  // Most pushes are about as long as the overlap is deep, and looking there first asks about fewer shapes.
  double likely = 4 * push->deepest;
  if (!push->is_found && 4 * likely < push->limit) search_within(&search, likely);
  if (has_budget(&search)) search_within(&search, push->is_found ? length(push->best) / NEAR_ENOUGH : push->limit);
}
