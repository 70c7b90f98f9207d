// Sweeps of an upright capsule against a mesh with Bullet: what convexSweepTest runs on the one object,
// without the world's broad phase. The triangles have no margin.
#include "bullet.h"
#include "queries.h"

struct Sweep {
  btTransform from, to;
};

static std::vector<Sweep> to_sweeps(const Scene &scene) {
  std::vector<Sweep> sweeps;
  for (size_t i = 0; i < scene.ray_count; i++) {
    const Ray &ray = scene.rays[i];
    btVector3 from = to_vector(ray.origin), to = from + to_vector(ray.direction) * btScalar(ray.length);
    const btMatrix3x3 &upright = btMatrix3x3::getIdentity();
    sweeps.push_back({btTransform(upright, from), btTransform(upright, to)});
  }
  return sweeps;
}

int main(int, char **arguments) {
  std::vector<Sweep> sweeps = to_sweeps(read_scene());
  Mesh mesh = read_mesh();
  btTriangleIndexVertexArray arrays(int(mesh.triangle_count), mesh.triangles[0], sizeof *mesh.triangles,
                                    int(mesh.point_count), mesh.points[0], sizeof *mesh.points);
  btBvhTriangleMeshShape shape(&arrays, option(arguments, "tree") == "quantized");
  shape.setMargin(0);
  btCollisionObject object;
  object.setCollisionShape(&shape);
  btCapsuleShape capsule(btScalar(mesh.radius), btScalar(mesh.length));
  serve(sweeps, [&](const Sweep &sweep) {
    btCollisionWorld::ClosestConvexResultCallback result(sweep.from.getOrigin(), sweep.to.getOrigin());
    btCollisionWorld::objectQuerySingle(&capsule, sweep.from, sweep.to, &object, &shape,
                                        object.getWorldTransform(), result, 0);
    return result.hasHit() ? result.m_closestHitFraction : MISS;
  });
}
