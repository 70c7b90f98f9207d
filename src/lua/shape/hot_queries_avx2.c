// The hot queries, in AVX2 registers.
#include "math/triple_avx2.h"

#if HAS_AVX2_PATH
#define HOT_QUERIES obb_hot_queries_avx2
#include "lua/shape/hot_queries.h"
#endif
