// The 2D frame with Chipmunk. The space moves the bodies, and a handler counts each contact and turns it
// down, so that none is solved.
#include "peer.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

// For boxes of much the same size, Chipmunk's hash is faster than its default tree. Of cells from 20 to 90
// and 2 to 25 cells a box, none was measurably faster on this scene than these.
enum { HASH_CELL_SIZE = 30, HASH_CELLS_PER_BOX = 10 };

struct Simulation {
  cpSpace *space;
  cpShape **shapes;
  size_t count;
  int pairs;
};

static cpBool count_pair(cpArbiter *arbiter, cpSpace *space, void *data) {
  (void)arbiter, (void)space;
  Simulation *simulation = data;
  simulation->pairs++;
  return cpFalse;
}

static cpShape *add_box(cpSpace *space, const Box *box) {
  cpBody *body = cpSpaceAddBody(space, cpBodyNewKinematic());
  cpBodySetPosition(body, cpv(box->center[0], box->center[1]));
  cpBodySetAngle(body, box->angle);
  cpBodySetVelocity(body, cpv(box->velocity[0], box->velocity[1]));
  cpBodySetAngularVelocity(body, box->spin);
  return cpSpaceAddShape(space, cpBoxShapeNew(body, box->size[0], box->size[1], 0));
}

Simulation *start_simulation(const Scene *scene) {
  Simulation *simulation = allocate(1, sizeof(Simulation));
  simulation->space = cpSpaceNew();
  simulation->count = scene->box_count;
  simulation->shapes = allocate(scene->box_count, sizeof(cpShape *));
  cpSpaceUseSpatialHash(simulation->space, HASH_CELL_SIZE, HASH_CELLS_PER_BOX * (int)scene->box_count);
  for (size_t i = 0; i < scene->box_count; i++)
    simulation->shapes[i] = add_box(simulation->space, &scene->boxes[i]);
  cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(simulation->space);
  handler->preSolveFunc = count_pair;
  handler->userData = simulation;
  cpSpaceStep(simulation->space, 1e-12); // finds the first pairs without moving anything
  return simulation;
}

int count_frame_pairs(Simulation *simulation, int frame) {
  (void)frame;
  simulation->pairs = 0;
  cpSpaceStep(simulation->space, 1);
  return simulation->pairs;
}

void end_simulation(Simulation *simulation) {
  cpSpaceFree(simulation->space);
  for (size_t i = 0; i < simulation->count; i++) {
    cpBody *body = cpShapeGetBody(simulation->shapes[i]);
    cpShapeFree(simulation->shapes[i]);
    cpBodyFree(body);
  }
  free(simulation->shapes);
  free(simulation);
}
