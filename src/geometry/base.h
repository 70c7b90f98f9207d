// Limits and compiler settings. Every source file includes this before it defines any function.
#ifndef OBB_BASE_H
#define OBB_BASE_H

// A fused multiply-add rounds once where other machines round twice. LuaRocks passes no compiler flags, so
// fusing is forbidden here, in each compiler's own words.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// INTERNAL marks a function that other files call and the shared library does not export.
#if defined(__GNUC__) && !defined(_WIN32)
#define INTERNAL __attribute__((visibility("hidden")))
#else
#define INTERNAL
#endif

// SPECIALIZED marks a function that is compiled anew in each caller, so that a constant argument, most
// often the number of dimensions, folds away.
#if defined(__GNUC__)
#define SPECIALIZED static inline __attribute__((always_inline))
#define NOT_INLINE __attribute__((noinline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define SPECIALIZED static inline
#define NOT_INLINE
#define PREFETCH(address) ((void)(address))
#endif

// UNROLLED stands before a short loop whose index should fold away too.
#if defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 9")
#else
#define UNROLLED
#endif

#define SLOP 1e-6           // an overlap this shallow is a graze, and a gap this narrow is a touch
#define MAX_COORDINATE 1e15 // bounds every coordinate and size, before and after scale

enum { MAX_POLYGON_POINTS = 1024, MAX_OUTLINE_POINTS = 10000 };

static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline double larger(double a, double b) { return a > b ? a : b; }
static inline double clamp(double value, double low, double high) {
  return smaller(larger(value, low), high);
}

// The lowest set bit's index.
static inline int first_bit(unsigned bits) {
#if defined(__GNUC__)
  return __builtin_ctz(bits);
#else
  int index = 0;
  while (!(bits >> index & 1)) index++;
  return index;
#endif
}

#endif
