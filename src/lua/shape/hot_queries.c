// The hot queries, for any processor.
#include "math/triple.h"

#define HOT_QUERIES obb_hot_queries
#include "lua/shape/hot_queries.h"
