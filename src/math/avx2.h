// Whether there is an AVX2 path, and whether this processor can take it. Every path gives the same answers.
#ifndef OBB_MATH_AVX2_H
#define OBB_MATH_AVX2_H

#include "math/base.h"

// MinGW's gcc spills AVX registers to a stack that it has not aligned. There the path needs the assembler
// option -muse-unaligned-vector-move, and OBB_UNALIGNED_MOVES to say that it was given.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(OBB_NO_AVX2) && !defined(OBB_PORTABLE) &&           \
    (!defined(_WIN32) || defined(__clang__) || defined(OBB_UNALIGNED_MOVES))
#define HAS_AVX2_PATH 1
#define AVX2 __attribute__((target("avx2")))
#define FASTEST(function) (obb_has_avx2 ? function##_avx2 : (function))

// obb's only writable global. It is set as the library loads, and is false until then.
INTERNAL extern bool obb_has_avx2;
#else
#define HAS_AVX2_PATH 0
#define FASTEST(function) function
#endif

#endif
