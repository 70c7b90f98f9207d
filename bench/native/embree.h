// What the programs that use Embree share: one thread, and a ray at a time.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "peer.h"

#include <stdio.h>
#include <stdlib.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#ifdef __SSE__
#include <pmmintrin.h>
#endif

static inline RTCDevice new_device(void) {
#ifdef __SSE__
  // Embree's manual asks for this on every thread that casts.
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
  RTCDevice device = rtcNewDevice("threads=1");
  if (!device) fail("Embree does not start\n");
  return device;
}

// The distance of the nearest hit, or -1.
static inline double cast(RTCScene tree, const Ray *ray) {
  struct RTCRayHit query = {.ray = {.org_x = (float)ray->origin[0],
                                    .org_y = (float)ray->origin[1],
                                    .org_z = (float)ray->origin[2],
                                    .dir_x = (float)ray->direction[0],
                                    .dir_y = (float)ray->direction[1],
                                    .dir_z = (float)ray->direction[2],
                                    .tfar = (float)ray->length,
                                    .mask = ~0U},
                            .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
  rtcIntersect1(tree, &query, NULL);
#else
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(tree, &context, &query);
#endif
  return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
}

static inline void cast_all(RTCScene tree, const Scene *scene, double *distances) {
  for (size_t i = 0; i < scene->ray_count; i++) distances[i] = cast(tree, &scene->rays[i]);
}

// Times the scene's rays in each round that is asked for.
static inline void serve_casts(RTCScene tree, const Scene *scene) {
  double *distances = allocate(scene->ray_count, sizeof(double));
  while (await_round(distances, scene->ray_count)) {
    double start = cpu_seconds();
    cast_all(tree, scene, distances);
    printf("> time=%g\n", (cpu_seconds() - start) / (double)scene->ray_count);
  }
  free(distances);
}

#endif
