// A scene's records as Bullet's types.
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include "peer.h"

#include <btBulletCollisionCommon.h>

inline btVector3 to_vector(const double *values) {
  return {btScalar(values[0]), btScalar(values[1]), btScalar(values[2])};
}

inline btQuaternion to_quaternion(const double *values) {
  return {btScalar(values[0]), btScalar(values[1]), btScalar(values[2]), btScalar(values[3])};
}

inline btTransform to_transform(const Box &box) {
  return btTransform(to_quaternion(box.quaternion), to_vector(box.center));
}

#endif
