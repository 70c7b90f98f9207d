// The 3D box test on plain doubles.
#include "geometry/boxes.h"

#define KERNEL SPECIALIZED

typedef Vector Triple;

KERNEL Triple triple_load(const double *numbers) { return load_vector(numbers, 3); }
KERNEL Triple triple_add(Triple a, Triple b) { return add(a, b); }
KERNEL Triple triple_subtract(Triple a, Triple b) { return subtract(a, b); }
KERNEL Triple triple_multiply(Triple a, Triple b) { return multiply(a, b); }
KERNEL Triple triple_scale(Triple a, double k) { return times(a, k); }
KERNEL Triple triple_abs(Triple a) { return absolute(a); }
KERNEL Triple triple_max(Triple a, Triple b) { return highest(a, b); }
KERNEL Triple triple_next(Triple a) { return (Triple){a.y, a.z, a.x}; }
KERNEL Triple triple_previous(Triple a) { return (Triple){a.z, a.x, a.y}; }
KERNEL Triple triple_first(Triple a) { return (Triple){a.x, a.x, a.x}; }
KERNEL Triple triple_second(Triple a) { return (Triple){a.y, a.y, a.y}; }
KERNEL Triple triple_third(Triple a) { return (Triple){a.z, a.z, a.z}; }
KERNEL bool triple_exceeds(Triple a, double limit) { return larger(larger(a.x, a.y), a.z) > limit; }

KERNEL void triple_transpose(const Triple rows[3], Triple columns[3]) {
  columns[0] = (Triple){rows[0].x, rows[1].x, rows[2].x};
  columns[1] = (Triple){rows[0].y, rows[1].y, rows[2].y};
  columns[2] = (Triple){rows[0].z, rows[1].z, rows[2].z};
}

#include "geometry/cuboids_kernel.h"

bool obb_cuboids_meet(const Shape *a, const Shape *b, double margin) { return cuboids_meet(a, b, margin); }
