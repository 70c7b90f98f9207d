// The hot queries, in AVX2 registers.
#include "geometry/triple_avx2.h"

#if HAS_AVX2_PATH
#define HOT_QUERIES obb_hot_queries_avx2
#include "binding/hot_queries.h"
#endif
