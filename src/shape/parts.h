// The one seam between shapes and the convex parts that they are made of.
//
// The narrow phase tests convex shapes only. Whatever takes a whole shape (collide/queries.h, a world's
// queries, the mover's candidates) gets its parts from here, and so need not know what kinds there are. Each
// kind so far is convex, and is its own only part.
#ifndef OBB_SHAPE_PARTS_H
#define OBB_SHAPE_PARTS_H

#include "shape/shape.h"

enum { WHOLE_SHAPE = 0 }; // the part number of a convex shape; those of other shapes count from 1

typedef struct Part {
  const Shape *shape; // convex, and in world space
  int number;
  int padding; // named, or gcc passes a Part through memory, which stalls every query
} Part;

// Returns false to stop.
typedef bool PartVisitor(void *context, Part part);

// Visits at least the parts whose bounds are on the path, each once, in any order. The visitor may lower the
// path's limit to prune those that lie further. Returns false if it was stopped.
//
// This is inlined with its visitor, so for a convex shape it costs nothing, not even making the path.
SPECIALIZED bool visit_parts(const Shape *shape, const SweptExtent *path, PartVisitor *visit, void *context) {
  (void)path;
  switch (shape_kind(shape)) {
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_CAPSULE:
  case KIND_BALL:
  case KIND_HULL: return visit(context, (Part){shape, WHOLE_SHAPE});
  }
  UNREACHABLE();
}

// A part that visit_parts has given, found again by its number.
static inline const Shape *shape_part(const Shape *shape, int number) {
  switch (shape_kind(shape)) {
  case KIND_BOX:
  case KIND_POLYGON:
  case KIND_CAPSULE:
  case KIND_BALL:
  case KIND_HULL: ASSERT(number == WHOLE_SHAPE); return shape;
  }
  UNREACHABLE();
}

#endif
