// The pool of nodes, and the lanes of one node.
#include "world/lanes.h"
#include "world/tree.h"

int obb_node_take(Forest *forest, Origin origin) {
  int node = forest->spares ? forest->first_spare : forest->used++;
  if (forest->spares) {
    forest->spares--;
    forest->first_spare = forest->links[node].place;
  }
  forest->links[node] = (Link){.place = NOWHERE, .origin = origin};
  Node *lanes = node_at(forest, node, forest->dimensions);
  for (int row = 0; row < 2 * forest->dimensions; row++)
    lanes_store(lanes->sides[row], lanes_splat(row % 2 ? -INFINITY : INFINITY));
  return node;
}

void obb_node_give_back(Forest *forest, int node) {
  forest->links[node].place = forest->first_spare;
  forest->first_spare = node;
  // Once all are spare, the next tree is laid out in order again.
  if (++forest->spares < forest->used) return;
  forest->spares = forest->used = 0;
  forest->has_origins = false;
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

void obb_node_measure(Forest *forest, int place, int level) {
  int dimensions = forest->dimensions;
  Node *node = node_at(forest, place / LANES, dimensions);
  Child child = node->children[place % LANES];
  if (level > 1) {
    Bounds bounds = bounds_for(forest, obb_node_bounds(forest, (int)child.node), child.node, place / LANES);
    set_lane_bounds(node, place % LANES, bounds, dimensions);
  } else if (dimensions == 2) {
    write_lane(forest, child.member, 2);
  } else {
    write_lane(forest, child.member, 3);
  }
}

void obb_node_put(Forest *forest, int node, int level, Child child) {
  int lane = first_bit(~(unsigned)forest->links[node].lanes), place = node * LANES + lane;
  forest->links[node].lanes |= 1U << lane;
  node_at(forest, node, forest->dimensions)->children[lane] = child;
  *(level == 1 ? &child.member->place : &forest->links[child.node].place) = place;
  obb_node_measure(forest, place, level);
}

void obb_node_seal(Forest *forest, int node, int level) {
  Link *link = &forest->links[node];
  Bounds bounds = obb_node_bounds(forest, node);
  Vector corner = {bounds.low[0], bounds.low[1], bounds.low[2]};
  link->size = bounds_size(bounds);
  bool is_alone = (link->lanes & (link->lanes - 1)) == 0;
  if (is_alone || largest(corner) <= BLURRED * link->size) return;
  corner = add(corner, origin_point(link->origin));
  link->origin = (Origin){(float)corner.x, (float)corner.y, (float)corner.z};
  forest->has_origins = true;
  for (unsigned left = link->lanes; left; left &= left - 1)
    obb_node_measure(forest, node * LANES + first_bit(left), level);
  link->size = bounds_size(obb_node_bounds(forest, node));
}

void obb_node_vacate(Forest *forest, int place) {
  forest->links[place / LANES].lanes &= ~(1U << place % LANES);
  set_lane_bounds(node_at(forest, place / LANES, forest->dimensions), place % LANES, NO_BOUNDS,
                  forest->dimensions);
}
