// Branch and bound on a quadtree or octree of the pushes. One solid rules out a cell if the push at the
// cell's center leaves the mover deeper in it than the cell's radius; or if the cell fits inside the mover,
// and the mover's middle is then in the solid. So a buried region takes only a few point queries.
//
// The tree is searched one level deeper on each pass, so that a wide way out is found before the budget goes
// on narrow ones. From each cell that is left at that level, push_planes.h looks for a push nearby, which
// also finds gaps that fit the mover exactly.
#include "mover/push_search.h"

#include "mover/anchor.h"
#include "mover/push_planes.h"

enum {
  MAX_CELL_ASPECT = 4, // of a cell's longest side to its shortest
  WITNESS_COST = 2     // from the budget, for a cell that needs no query
};

#define STRICTLY_INSIDE (255.0 / 256) // or a solid would rule out a push that only touches it

// Cells lie along the mover's own axes. A cell's half sizes are `inner` times its scale, a power of two.
typedef struct Search {
  Push *push;
  int dimensions;
  Vector axes[3];
  Vector middle;   // of the mover's core, in world space
  double inradius; // of the mover, around its middle; at least the slop
  Vector inner;    // the half sizes of a box that fits there
  double thinnest; // of those

  double reach;    // how far this search looks
  double leaf;     // the scale at which this pass stops
  bool is_settled; // this pass has ruled out every cell
  int witness;     // the index of the candidate that last ruled one out, or NO_INDEX
} Search;

static Vector inner_half_sizes(const Convex *convex, double side) {
  switch (convex->kind) {
  case KIND_BOX: return convex->half;
  case KIND_CAPSULE:
    return (Vector){side + length(subtract(convex_vertex(convex, 1), convex_vertex(convex, 0))) / 2, side,
                    side};
  case KIND_POLYGON:
  case KIND_BALL:
  case KIND_HULL: return (Vector){side, side, side};
  }
  UNREACHABLE();
}

// Of a compound, the search takes the part that is deepest in a solid for the mover.
static int deepest_mover_part(Move *move) {
  const Candidate *deepest = move->candidates;
  for (Candidate *solid = move->candidates; solid < end_of_candidates(move); solid++)
    if (solid->depth > (is_blocking(deepest->response) ? deepest->depth : 0) && is_blocking(solid->response))
      deepest = solid;
  return deepest->mover_part;
}

static Search begin_search(Push *push) {
  int part = is_compound_move(push->move) ? deepest_mover_part(push->move) : WHOLE_SHAPE;
  const Shape *shape = mover_shape(push->move, part);
  Vector position = proxy_position(push->move->mover);
  Search search = {push, shape->dimensions, .thinnest = INFINITY, .witness = NO_INDEX};
  Convex convex;
  obb_convex_init(&convex, shape, &position);
  obb_convex_fitted_axes(&convex, search.axes);
  Vector middle = obb_convex_middle(&convex);
  search.middle = add(position, middle);
  search.inradius = larger(obb_depth_in_mover(push->move, part, middle), SLOP);
  double side = search.inradius / sqrt(shape->dimensions);
  Vector inner = inner_half_sizes(&convex, side);
  for (int i = 0; i < shape->dimensions; i++) {
    double half = clamp(component(inner, i), side, MAX_CELL_ASPECT * search.inradius) * STRICTLY_INSIDE;
    search.inner = with_component(search.inner, i, half);
    search.thinnest = smaller(search.thinnest, half);
  }
  return search;
}

// One cell.

typedef enum CellState {
  CELL_RULED_OUT,
  CELL_BURIED, // at its center, the mover's middle is in a solid
  CELL_OPEN
} CellState;

typedef struct Cell {
  Vector trial; // the push at its center
  double scale, radius;
  Ray middle; // of the mover after that push, as a point
} Cell;

static CellState judge_by_solid(const Search *search, const Cell *cell, Candidate *solid) {
  Push *push = search->push;
  if (!may_be_solid(push->move, solid)) return CELL_OPEN;
  bool holds_middle = ray_collides_part(&cell->middle, candidate_shape(push->move, solid));
  if (!holds_middle && cell->radius >= search->inradius) return CELL_OPEN;
  bool rules_out = (holds_middle && cell->scale <= 1) ||
                   (most_depth(push, solid, cell->trial) > cell->radius &&
                    separation_at(push->move, solid, cell->trial).gap < -cell->radius - FREE_DEPTH);
  if (!(rules_out || holds_middle) || !obb_confirm_solid(push, solid)) return CELL_OPEN;
  return rules_out ? CELL_RULED_OUT : CELL_BURIED;
}

// The solid that ruled out the last cell often rules out its neighbour, and then no query is needed.
static CellState judge_cell(Search *search, Vector trial, double scale) {
  Move *move = search->push->move;
  Cell cell = {trial, scale, scale * length(search->inner),
               ray_at_point(add(search->middle, trial), search->dimensions)};
  if (search->witness != NO_INDEX &&
      judge_by_solid(search, &cell, &move->candidates[search->witness]) == CELL_RULED_OUT) {
    search->push->budget -= WITNESS_COST;
    return CELL_RULED_OUT;
  }
  bool is_buried = false;
  obb_push_gather(search->push, trial, ZERO, -smaller(cell.radius, search->inradius));
  for (int i = 0; i < move->queue_count; i++) {
    CellState state = judge_by_solid(search, &cell, move->queue[i]);
    is_buried |= state == CELL_BURIED;
    if (state != CELL_RULED_OUT) continue;
    search->witness = (int)(move->queue[i] - move->candidates);
    return CELL_RULED_OUT;
  }
  return is_buried ? CELL_BURIED : CELL_OPEN;
}

// The tree. A cell's center is along the search's axes.

// Only a push shorter than this is of interest.
static double bound(const Search *search) {
  const Push *push = search->push;
  return push->is_found ? smaller(search->reach, length(push->best) / NEAR_ENOUGH) : search->reach;
}

static void search_cell(Search *search, Vector center, double scale);

// The children nearer to zero come first.
static void split_cell(Search *search, Vector center, double scale) {
  static const int corners[8] = {0, 1, 2, 4, 3, 5, 6, 7};
  Vector half = times(search->inner, scale / 2);
  Vector outward = {copysign(half.x, center.x), copysign(half.y, center.y), copysign(half.z, center.z)};
  for (const int *corner = corners; corner < corners + 8; corner++) {
    Vector sides = {*corner & 1 ? 1 : -1, *corner & 2 ? 1 : -1, *corner & 4 ? 1 : -1};
    if (*corner < 1 << search->dimensions)
      search_cell(search, add(center, multiply(outward, sides)), scale / 2);
  }
}

static void search_cell(Search *search, Vector center, double scale) {
  Vector half = times(search->inner, scale);
  double nearest = length(highest(subtract(absolute(center), half), ZERO));
  double furthest = length(add(absolute(center), half));
  if (nearest >= bound(search) || furthest < search->push->deepest || !can_go_on(search->push)) return;
  Vector trial = from_axes(center, search->axes);
  bool is_too_coarse = scale * search->thinnest > bound(search);
  CellState state = is_too_coarse ? CELL_BURIED : judge_cell(search, trial, scale);
  if (state == CELL_RULED_OUT) return;
  if (scale > search->leaf) {
    split_cell(search, center, scale);
    return;
  }
  search->is_settled = false;
  if (state == CELL_OPEN) obb_try_push_near(search->push, trial);
}

// Goes on until the cells fit inside the mover, and their radius is at most that fraction of the bound.
static void search_within(Search *search, double reach, double fineness) {
  if (reach <= search->push->deepest) return; // none is shorter; if a callback moved a solid, it may be 0
  double root = 1;
  while (root * search->thinnest < reach) root *= 2;
  while (root * search->thinnest >= 2 * reach) root /= 2;
  search->reach = reach;
  search->leaf = root;
  do {
    search->leaf /= 2;
    search->is_settled = true;
    split_cell(search, ZERO, root);
  } while (!search->is_settled && can_go_on(search->push) && bound(search) > search->push->deepest &&
           (search->leaf > 1 || search->leaf * length(search->inner) > fineness * bound(search)));
}

// A mover that is in one solid usually leaves by another side of it, such as one that ties with the first.
static void try_each_side(const Search *search) {
  for (int i = 0; i < 2 * search->dimensions; i++)
    obb_try_push_near(search->push, times(search->axes[i / 2], (i % 2 ? 1 : -1) * search->push->deepest));
}

// Most pushes are about as long as the overlap is deep, and a glance there first spares asking about shapes
// that are far off.
void obb_search_for_push(Push *push) {
  Search search = begin_search(push);
  if (!push->is_found && push->overlap_count == 1) try_each_side(&search);
  double likely = 4 * push->deepest;
  if (!push->is_found && 4 * likely < push->limit) search_within(&search, likely, 1);
  if (can_go_on(push))
    search_within(&search, push->is_found ? length(push->best) / NEAR_ENOUGH : push->limit, 0.25);
}
