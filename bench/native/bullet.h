// A scene's records as Bullet's types.
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include "peer.h"

#include <btBulletCollisionCommon.h>

inline btVector3 to_vector(const double *values) {
  return {btScalar(values[0]), btScalar(values[1]), btScalar(values[2])};
}

inline btTransform to_transform(const Box &box) {
  const double *q = box.quaternion;
  return btTransform({btScalar(q[0]), btScalar(q[1]), btScalar(q[2]), btScalar(q[3])}, to_vector(box.center));
}

#endif
