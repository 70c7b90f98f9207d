#include "math/avx2.h"

#if HAS_AVX2_PATH
#include <cpuid.h>

bool obb_has_avx2;

// As in Intel's Software Developer's Manual, volume 1, "Detection of Intel AVX2". __builtin_cpu_supports
// would need a runtime library that cross-compilers lack.
__attribute__((constructor)) static void detect_avx2(void) {
  enum { SSE_AND_AVX_STATE = 6 };
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return;

  // The system must save the wide registers when it switches threads.
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & SSE_AND_AVX_STATE) != SSE_AND_AVX_STATE) return;
  obb_has_avx2 = __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}
#endif
