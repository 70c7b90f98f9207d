// The 3D cast with Embree: one mesh of six quads a box in its best tree, a ray at a time on one thread.
#include "embree.h"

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
  RTCDevice device = new_device();
  RTCScene tree = rtcNewScene(device);
  rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_HIGH);
  rtcAttachGeometry(tree, new_mesh(device, scene));
  rtcCommitScene(tree);
  return tree;
}

int main(void) {
  Scene scene = read_scene();
  serve_casts(new_tree(&scene), &scene);
  return 0;
}
