// The 3D cast with Embree: one mesh of six quads a box in its best tree, a ray at a time on one thread.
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

enum { CORNERS = 8, FACES = 6 };

// Bits 0, 1 and 2 of a corner choose the + side of the box's x, y and z.
static const unsigned FACE_CORNERS[FACES][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                                {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static void cross(const double *a, const double *b, double *out) {
  for (int i = 0; i < 3; i++) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

// A quaternion (q, w) turns v to v + 2 w (q x v) + 2 q x (q x v).
static void place_corner(const Box *box, int corner, float *out) {
  double local[3], once[3], twice[3];
  for (int i = 0; i < 3; i++) local[i] = box->size[i] * ((corner >> i) & 1 ? 0.5 : -0.5);
  cross(box->quaternion, local, once);
  cross(box->quaternion, once, twice);
  for (int i = 0; i < 3; i++) {
    out[i] = (float)(box->center[i] + local[i] + 2 * (box->quaternion[3] * once[i] + twice[i]));
  }
}

static RTCGeometry new_mesh(RTCDevice device, const Scene *scene) {
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
  float(*points)[3] = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              sizeof *points, CORNERS * scene->box_count);
  unsigned(*quads)[4] = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                sizeof *quads, FACES * scene->box_count);
  for (unsigned i = 0; i < scene->box_count; i++) {
    for (int corner = 0; corner < CORNERS; corner++) place_corner(&scene->boxes[i], corner, *points++);
    for (int face = 0; face < FACES; face++, quads++) {
      for (int k = 0; k < 4; k++) (*quads)[k] = CORNERS * i + FACE_CORNERS[face][k];
    }
  }
  rtcCommitGeometry(mesh);
  return mesh;
}

static RTCScene new_tree(const Scene *scene) {
  RTCDevice device = rtcNewDevice("threads=1");
  RTCScene tree = rtcNewScene(device);
  rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_HIGH);
  rtcAttachGeometry(tree, new_mesh(device, scene));
  rtcCommitScene(tree);
  return tree;
}

static double cast(RTCScene tree, const Ray *ray) {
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

int main(void) {
#ifdef __SSE__
  // Embree's manual asks for this on every thread that casts.
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
  Scene scene = read_scene();
  RTCScene tree = new_tree(&scene);
  double *distances = allocate(scene.ray_count, sizeof(double));
  while (await_round(distances, scene.ray_count)) {
    double start = cpu_seconds();
    for (size_t i = 0; i < scene.ray_count; i++) distances[i] = cast(tree, &scene.rays[i]);
    printf("> time=%g\n", (cpu_seconds() - start) / (double)scene.ray_count);
  }
  free(distances);
  return 0;
}
