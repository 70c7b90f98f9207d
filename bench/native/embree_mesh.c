// Rays on a mesh of triangles with Embree, and the build of its tree: robust, and of the default quality.
#include "embree.h"

#include <string.h>

// Embree reads the mesh's own arrays, so the build pays for no copy.
static RTCScene new_tree(RTCDevice device, const Mesh *mesh) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh->points, 0,
                             sizeof *mesh->points, mesh->point_count);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->triangles, 0,
                             sizeof *mesh->triangles, mesh->triangle_count);
  rtcCommitGeometry(geometry);
  RTCScene tree = rtcNewScene(device);
  rtcSetSceneFlags(tree, RTC_SCENE_FLAG_ROBUST);
  rtcAttachGeometry(tree, geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(tree);
  return tree;
}

// The rays are cast, untimed, to show that each tree is right.
static void serve_builds(RTCDevice device, const Mesh *mesh, const Scene *scene) {
  double *distances = allocate(scene->ray_count, sizeof(double));
  while (await_round(distances, scene->ray_count)) {
    double start = cpu_seconds();
    RTCScene tree = new_tree(device, mesh);
    double seconds = cpu_seconds() - start;
    cast_all(tree, scene, distances);
    rtcReleaseScene(tree);
    printf("> time=%g\n", seconds);
  }
  free(distances);
}

int main(int count, char **arguments) {
  (void)count;
  Scene scene = read_scene();
  Mesh mesh = read_mesh();
  RTCDevice device = new_device();
  if (strcmp(option_text(arguments, "workload"), "mesh_build") == 0) {
    serve_builds(device, &mesh, &scene);
  } else {
    serve_casts(new_tree(device, &mesh), &scene);
  }
  return 0;
}
