// The pool of nodes, and the lanes of one node.
#include "world/lanes.h"
#include "world/tree.h"

int obb_node_take(Forest *forest) {
  int node = forest->spares ? forest->first_spare : forest->used++;
  if (forest->spares) {
    forest->spares--;
    forest->first_spare = forest->links[node].place;
  }
  forest->links[node] = (Link){.place = NOWHERE};
  Node *lanes = node_at(forest, node, forest->dimensions);
  for (int row = 0; row < 2 * forest->dimensions; row++)
    lanes_store(lanes->sides[row], lanes_splat(row % 2 ? -INFINITY : INFINITY));
  return node;
}

void obb_node_give_back(Forest *forest, int node) {
  forest->links[node].place = forest->first_spare;
  forest->first_spare = node;
  // Once all are spare, the next tree is laid out in order again.
  if (++forest->spares == forest->used) forest->spares = forest->used = 0;
}

Bounds obb_node_bounds(const Forest *forest, int node) {
  const Node *lanes = node_at(forest, node, forest->dimensions);
  Bounds bounds = {{0}, {0}};
  for (int axis = 0; axis < forest->dimensions; axis++) {
    bounds.low[axis] = lanes_least(lanes_load(lanes->sides[2 * axis]));
    bounds.high[axis] = lanes_most(lanes_load(lanes->sides[2 * axis + 1]));
  }
  return bounds;
}

// Returns the child's place.
static int link_child(Forest *forest, int node, int level, Child child) {
  int lane = first_bit(~(unsigned)forest->links[node].lanes), place = node * LANES + lane;
  forest->links[node].lanes |= 1U << lane;
  node_at(forest, node, forest->dimensions)->children[lane] = child;
  *(level == 1 ? &child.member->place : &forest->links[child.node].place) = place;
  return place;
}

void obb_node_put(Forest *forest, int node, int level, Child child, Bounds bounds) {
  int lane = link_child(forest, node, level, child) % LANES;
  set_lane_bounds(node_at(forest, node, forest->dimensions), lane, bounds, forest->dimensions);
}

void obb_node_put_member(Forest *forest, int node, Member *member) {
  link_child(forest, node, 1, (Child){.member = member});
  if (forest->dimensions == 2) {
    write_lane(forest, member, 2);
  } else {
    write_lane(forest, member, 3);
  }
}

void obb_node_vacate(Forest *forest, int place) {
  forest->links[place / LANES].lanes &= ~(1U << place % LANES);
  set_lane_bounds(node_at(forest, place / LANES, forest->dimensions), place % LANES, NO_BOUNDS,
                  forest->dimensions);
}
