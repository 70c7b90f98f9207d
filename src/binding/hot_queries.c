// The hot queries, for any processor.
#include "geometry/triple.h"

#define HOT_QUERIES obb_hot_queries
#include "binding/hot_queries.h"
