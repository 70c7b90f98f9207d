// The workload of bench/workloads/mesh_walk.lua for Bullet's btKinematicCharacterController. A step is the
// controller's updateAction alone: the world is never stepped, and holds only the mesh and one capsule.
#include "bullet.h"
#include "queries.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <algorithm>
#include <cmath>

constexpr size_t ANSWERS_PER_STEP = 4;

static btScalar number(char **arguments, const char *key) { return std::stof(option(arguments, key)); }

struct Level {
  btTriangleIndexVertexArray arrays;
  btBvhTriangleMeshShape shape;
  btCollisionObject object;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btGhostPairCallback ghost_pairs;
  btDbvtBroadphase broad_phase;
  btCollisionWorld world{&dispatcher, &broad_phase, &configuration};

  Level(const Mesh &mesh, bool is_quantized)
      : arrays(int(mesh.triangle_count), mesh.triangles[0], sizeof *mesh.triangles, int(mesh.point_count),
               mesh.points[0], sizeof *mesh.points),
        shape(&arrays, is_quantized) {
    shape.setMargin(0);
    object.setCollisionShape(&shape);
    broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
  }
};

struct Walker {
  btCollisionWorld &world;
  btCapsuleShape capsule;
  btPairCachingGhostObject ghost;
  btKinematicCharacterController controller;

  Walker(btCollisionWorld &world, const Mesh &mesh, char **arguments)
      : world(world), capsule(btScalar(mesh.radius), btScalar(mesh.length)),
        controller(&ghost, &capsule, number(arguments, "step"), {0, 1, 0}) {
    controller.setGravity({0, -number(arguments, "gravity"), 0});
    controller.setMaxSlope(number(arguments, "slope"));
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    ghost.setWorldTransform(btTransform::getIdentity()); // the controller has turned it from z up to y up
    world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
  }

  ~Walker() { world.removeCollisionObject(&ghost); }

  // `reset` forgets the fall speed and the ghost's pairs; a new proxy finds those again.
  void spawn(const Ray &leg) {
    controller.reset(&world);
    controller.warp(to_vector(leg.origin));
    world.refreshBroadphaseProxy(&ghost);
  }

  double *walk(const Ray &leg, size_t frames, btScalar seconds, btScalar bottom, double *answers) {
    const btVector3 &place = ghost.getWorldTransform().getOrigin();
    for (size_t frame = 0; frame < frames; frame++) {
      controller.setWalkDirection(to_vector(leg.direction) * btScalar(leg.length));
      controller.updateAction(&world, seconds);
      if (place.y() < bottom) spawn(leg);
      answers = std::copy_n(&place[0], 3, answers);
      *answers++ = controller.onGround();
    }
    return answers;
  }
};

int main(int, char **arguments) {
  Scene scene = read_scene();
  Mesh mesh = read_mesh();
  Level level(mesh, option(arguments, "tree") == "quantized");
  Walker walker(level.world, mesh, arguments);

  // Bullet's tolerances are lengths, which suit a capsule in metres.
  btScalar scale = number(arguments, "scale");
  level.world.getDispatchInfo().m_allowedCcdPenetration *= scale;
  walker.controller.setMaxPenetrationDepth(walker.controller.getMaxPenetrationDepth() * scale);

  size_t legs = std::stoul(option(arguments, "legs")), steps = scene.ray_count * scene.frames;
  btScalar seconds = 1 / number(arguments, "rate"), bottom = level.shape.getLocalAabbMin().y();
  std::vector<double> answers(ANSWERS_PER_STEP * steps), best(scene.ray_count / legs, INFINITY);
  while (await_round(answers.data(), answers.size())) {
    const Ray *leg = scene.rays;
    double *next = answers.data(), total = 0;
    for (double &lap : best) {
      walker.spawn(*leg);
      double start = cpu_seconds();
      for (size_t i = 0; i < legs; i++) next = walker.walk(*leg++, scene.frames, seconds, bottom, next);
      lap = std::min(lap, cpu_seconds() - start);
      total += lap;
    }
    printf("> time=%g\n", total / double(steps));
  }
}
