// A beam's walk. It is compiled once for each kind of Lanes: the including file defines that type, its
// operations and KERNEL.
//
// Along each axis the beam enters a lane when its front passes the near side, and leaves when its back passes
// the far side. Distances are counted along the step's longest axis, and every rounding favours a hit.
#ifndef OBB_BEAM_KERNEL_H
#define OBB_BEAM_KERNEL_H

#define SLOWEST 1e-18 // stands for a speed of zero, whose inverse would make NaN
#define FURTHEST 1e20 // stands for no limit

typedef struct Course {
  Lanes front, back, early, late; // the last two are the inverse of the speed, rounded down and up
  int near_row, far_row;
} Course;

typedef struct Stop {
  Child child;
  float distance;
  int level; // 0 for a shape
} Stop;

// The beam as the lanes of a node see it.
typedef struct Heading {
  Course courses[3];
  Origin origin;
} Heading;

KERNEL Course course_along(int axis, const Bounds *start, double step, double pace) {
  bool is_back = step < 0;
  float ends[2] = {start->high[axis], start->low[axis]};
  double inverse = fabs(step) > SLOWEST * pace ? pace / step : is_back ? -1 / SLOWEST : 1 / SLOWEST;
  return (Course){lanes_splat(ends[is_back]),
                  lanes_splat(ends[!is_back]),
                  lanes_splat((float)(inverse * (1 - 2 * FLOAT_NOISE))),
                  lanes_splat((float)(inverse * (1 + 2 * FLOAT_NOISE))),
                  2 * axis + is_back,
                  2 * axis + !is_back};
}

KERNEL void aim(Heading *heading, const Beam *beam, Origin origin, int dimensions) {
  Bounds start = bounds_around(beam->start, origin, dimensions);
  double pace = largest(beam->step);
  heading->origin = origin;
  heading->courses[0] = course_along(0, &start, beam->step.x, pace);
  heading->courses[1] = course_along(1, &start, beam->step.y, pace);
  heading->courses[2] = course_along(2, &start, beam->step.z, pace);
}

KERNEL Lanes entries(const Node *node, const Course *course) {
  return lanes_multiply(lanes_subtract(lanes_load(node->sides[course->near_row]), course->front),
                        course->early);
}

KERNEL Lanes exits(const Node *node, const Course *course) {
  return lanes_multiply(lanes_subtract(lanes_load(node->sides[course->far_row]), course->back), course->late);
}

// The lanes that the beam meets before `limit`, and how far it goes to each.
KERNEL unsigned lanes_met(const Node *node, const Course *courses, float limit, float *distances,
                          int dimensions) {
  Lanes near = lanes_max(entries(node, &courses[0]), entries(node, &courses[1]));
  Lanes far = lanes_min(exits(node, &courses[0]), exits(node, &courses[1]));
  near = lanes_max(near,
                   dimensions == 3 ? lanes_max(entries(node, &courses[2]), lanes_splat(0)) : lanes_splat(0));
  far = lanes_min(far, dimensions == 3 ? lanes_min(exits(node, &courses[2]), lanes_splat(limit))
                                       : lanes_splat(limit));
  lanes_store(distances, near);
  return lanes_at_most(near, far);
}

KERNEL float distance_limit(const Beam *beam, double pace) {
  return (float)smaller(beam->limit * pace * (1 + FLOAT_NOISE), FURTHEST);
}

KERNEL Stop take_stop(const Forest *forest, const Node *node, int level, unsigned *lanes,
                      const float *distances, int dimensions) {
  int lane = first_bit(*lanes);
  *lanes &= *lanes - 1;
  Stop stop = {node->children[lane], distances[lane], level - 1};
  if (level == 1) {
    prefetch_member(stop.child.member, dimensions);
  } else {
    prefetch_node(forest, stop.child.node, dimensions);
  }
  return stop;
}

// Goes down by the nearest lanes, and leaves the others on the stack with the nearer on top. Returns the
// shape that it comes to, if any.
KERNEL Member *descend(const Forest *forest, const Beam *beam, Heading *heading, Stop stop, float limit,
                       Stop **top, int dimensions, bool has_origins) {
  while (stop.level > 0) {
    const Node *node = node_at(forest, stop.child.node, dimensions);
    float distances[LANES];
    int level = stop.level;
    if (has_origins && !is_same_origin(heading->origin, forest->links[stop.child.node].origin))
      aim(heading, beam, forest->links[stop.child.node].origin, dimensions);
    unsigned lanes = lanes_met(node, heading->courses, limit, distances, dimensions);
    if (lanes == 0) return NULL;
    stop = take_stop(forest, node, level, &lanes, distances, dimensions);
    for (const Stop *base = *top; lanes;) {
      Stop other = take_stop(forest, node, level, &lanes, distances, dimensions), *at = (*top)++;
      if (other.distance < stop.distance) {
        *at = stop;
        stop = other;
        continue;
      }
      for (; at > base && at[-1].distance < other.distance; at--) at[0] = at[-1];
      *at = other;
    }
  }
  return stop.child.member;
}

KERNEL void walk_beam_in(const Forest *forest, Beam *beam, int dimensions, bool has_origins) {
  Heading heading;
  aim(&heading, beam, (Origin){0}, dimensions);
  double pace = largest(beam->step);
  float limit = distance_limit(beam, pace);
  Stop stack[MAX_HEIGHT * LANES], *top = stack;
  for (const Tree *tree = forest->trees; tree < forest->trees + 2; tree++)
    if (tree->height) *top++ = (Stop){{.node = tree->root}, 0, tree->height};
  while (top > stack) {
    Stop stop = *--top;
    Member *member = stop.distance <= limit
                         ? descend(forest, beam, &heading, stop, limit, &top, dimensions, has_origins)
                         : NULL;
    if (!member) continue;
    beam->visit(beam, member);
    if (beam->limit < 0) return;
    limit = distance_limit(beam, pace);
  }
}

KERNEL void walk_beam(const Forest *forest, Beam *beam) {
  if (forest->has_origins) {
    walk_beam_in(forest, beam, forest->dimensions, true);
  } else if (forest->dimensions == 2) {
    walk_beam_in(forest, beam, 2, false);
  } else {
    walk_beam_in(forest, beam, 3, false);
  }
}

#endif
