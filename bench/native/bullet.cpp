// The 3D frame with Bullet: a collision world with no dynamics, over its dynamic tree.
#include "bullet.h"

#include <deque>

// The default pools are too small for these scenes, and would overflow into malloc.
static btDefaultCollisionConstructionInfo large_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1 << 16;
  return info;
}

// A world unlinks its objects when it is destroyed, so they are declared first and outlast it.
struct Simulation {
  const Scene *scene = nullptr;
  std::deque<btBoxShape> shapes;
  std::deque<btCollisionObject> objects;
  btDefaultCollisionConfiguration configuration{large_pools()};
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

static void add_box(Simulation *simulation, const Box &box) {
  btCollisionObject &object = simulation->objects.emplace_back();
  object.setCollisionShape(&simulation->shapes.emplace_back(to_vector(box.size) / 2));
  object.setCollisionFlags(0); // not static
  object.setWorldTransform(to_transform(box));
  simulation->world.addCollisionObject(&object);
}

// A manifold lasts as long as the bounds overlap, and keeps points that have only just come apart.
static bool is_touching(const btPersistentManifold *manifold) {
  for (int i = 0; i < manifold->getNumContacts(); i++) {
    if (manifold->getContactPoint(i).getDistance() <= 0) return true;
  }
  return false;
}

Simulation *start_simulation(const Scene *scene) {
  auto *simulation = new Simulation;
  simulation->scene = scene;
  simulation->broadphase.m_deferedcollide = true; // tree against tree, which is faster when everything moves
  for (size_t i = 0; i < scene->box_count; i++) add_box(simulation, scene->boxes[i]);
  simulation->broadphase.optimize();
  simulation->world.performDiscreteCollisionDetection();
  return simulation;
}

int count_frame_pairs(Simulation *simulation, int frame) {
  const Box *box = simulation->scene->boxes;
  for (btCollisionObject &object : simulation->objects) {
    btQuaternion spin(0, 0, btScalar(box->spin * frame / 2), 1); // as in bench/libraries/obb.lua
    btVector3 center = to_vector(box->center) + to_vector(box->velocity) * btScalar(frame);
    object.setWorldTransform(btTransform(to_quaternion(box->quaternion) * spin, center));
    box++;
  }
  simulation->world.performDiscreteCollisionDetection();
  int pairs = 0;
  for (int i = 0; i < simulation->dispatcher.getNumManifolds(); i++) {
    if (is_touching(simulation->dispatcher.getManifoldByIndexInternal(i))) pairs++;
  }
  return pairs;
}

void end_simulation(Simulation *simulation) { delete simulation; }
