// The scan of a hull's vertices, in AVX2 registers.
#include "math/quad_avx2.h"

#if HAS_AVX2_PATH
#include "shape/hull_scan.h"

AVX2 int obb_hull_scan_avx2(const Hull *hull, double x, double y, double z) {
  return scan_hull(hull, (Vector){x, y, z});
}
#endif
