// The 3D cast with Embree: each box is one primitive of a user geometry, in its best tree. It casts a ray at
// a time on one thread.
#include "embree.h"

#include <math.h>
#include <stdint.h>

typedef float Four __attribute__((vector_size(16)));

// One cache line. The rows take a vector to the box's frame, where the box is within `half` of `center`.
typedef struct {
  Four rows[3]; // the fourth numbers are the center
  Four half;
} Primitive;

static void cross(const double *a, const double *b, double *out) {
  for (int i = 0; i < 3; i++) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

// A quaternion (q, w) turns v to v + 2 w (q x v) + 2 q x (q x v).
static Primitive primitive_of(const Box *box) {
  Primitive primitive = {0};
  for (int axis = 0; axis < 3; axis++) {
    double unit[3] = {0}, once[3], twice[3];
    unit[axis] = 1;
    cross(box->quaternion, unit, once);
    cross(box->quaternion, once, twice);
    for (int i = 0; i < 3; i++)
      primitive.rows[i][axis] = (float)(unit[i] + 2 * (box->quaternion[3] * once[i] + twice[i]));
    primitive.rows[axis][3] = (float)box->center[axis];
    primitive.half[axis] = (float)(box->size[axis] / 2);
  }
  return primitive;
}

static void find_bounds(const struct RTCBoundsFunctionArguments *arguments) {
  const Primitive *box = (const Primitive *)arguments->geometryUserPtr + arguments->primID;
  float low[3], high[3];
  for (int i = 0; i < 3; i++) {
    float reach = 0;
    for (int axis = 0; axis < 3; axis++) reach += fabsf(box->rows[i][axis]) * box->half[axis];
    low[i] = box->rows[i][3] - reach;
    high[i] = box->rows[i][3] + reach;
  }
  *arguments->bounds_o = (struct RTCBounds){low[0], low[1], low[2], 0, high[0], high[1], high[2], 0};
}

static inline float least(float a, float b) { return a < b ? a : b; }
static inline float most(float a, float b) { return a > b ? a : b; }

// The slab test on three axes at once, with one branch. As in obb, a ray that starts inside hits at 0. It
// gives no normal.
static void intersect(const struct RTCIntersectFunctionNArguments *arguments) {
  typedef int Bits __attribute__((vector_size(16)));
  const Primitive *box = (const Primitive *)arguments->geometryUserPtr + arguments->primID;
  struct RTCRayHit *query = (struct RTCRayHit *)arguments->rayhit;
  const struct RTCRay *ray = &query->ray;
  const Four *rows = box->rows;
  Four toward = rows[0] * (rows[0][3] - ray->org_x) + rows[1] * (rows[1][3] - ray->org_y) +
                rows[2] * (rows[2][3] - ray->org_z);
  Four inverse = 1 / (rows[0] * ray->dir_x + rows[1] * ray->dir_y + rows[2] * ray->dir_z);
  Four half = (Four)((Bits)box->half | ((Bits)inverse & INT32_MIN));
  Four entries = (toward - half) * inverse, exits = (toward + half) * inverse;
  float near = most(most(entries[0], entries[1]), most(entries[2], ray->tnear));
  float far = least(least(exits[0], exits[1]), least(exits[2], ray->tfar));
  if (near > far) return;
  query->ray.tfar = near;
  query->hit.primID = arguments->primID;
  query->hit.geomID = arguments->geomID;
}

static RTCScene new_tree(const Scene *scene) {
  Primitive *boxes = aligned_alloc(sizeof *boxes, sizeof *boxes * scene->box_count);
  if (!boxes) fail("out of memory\n");
  for (size_t i = 0; i < scene->box_count; i++) boxes[i] = primitive_of(&scene->boxes[i]);
  RTCDevice device = new_device();
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, (unsigned)scene->box_count);
  rtcSetGeometryUserData(geometry, boxes);
  rtcSetGeometryBoundsFunction(geometry, find_bounds, NULL);
  rtcSetGeometryIntersectFunction(geometry, intersect);
  rtcCommitGeometry(geometry);
  RTCScene tree = rtcNewScene(device);
  rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_HIGH);
  rtcAttachGeometry(tree, geometry);
  rtcCommitScene(tree);
  return tree;
}

int main(void) {
  Scene scene = read_scene();
  serve_casts(new_tree(&scene), &scene);
  return 0;
}
