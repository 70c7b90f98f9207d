// Compiler settings and assertions. Every source file includes this before it defines any function.
#ifndef OBB_MATH_BASE_H
#define OBB_MATH_BASE_H

// A fused multiply-add rounds once where other machines round twice. LuaRocks passes no compiler flags, so
// fusing is forbidden here, in each compiler's own words.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Other arithmetic than IEEE 754's would give other bits, and break the exact predicates. A method of 16
// widens only half floats.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||               \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) ||                                                   \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "obb needs exact arithmetic: build it without -ffast-math, its parts, -Ofast or /fp:fast"
#elif FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "obb needs exact arithmetic: on 32-bit x86, build it with -msse2 -mfpmath=sse or /arch:SSE2"
#endif
_Static_assert(sizeof 1.0 == 8, "obb needs exact arithmetic: build it without -fsingle-precision-constant");

// MinGW's own sqrt, which an unoptimized build calls, uses the x87 and so rounds twice.
#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
static inline double sse2_sqrt(double x) { return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x))); }
#define sqrt(x) sse2_sqrt(x)
#endif

// ASSERT states an invariant, and is checked only with -DOBB_DEBUG. It never stands in for a check of input.
#ifdef OBB_DEBUG
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

// UNREACHABLE follows a switch that returns in every case. Such a switch has no default, so that the compiler
// warns of each place that a new enumerator has yet to reach.
#if defined(__GNUC__) && !defined(OBB_DEBUG)
#define UNREACHABLE() __builtin_unreachable()
#else
#define UNREACHABLE() abort()
#endif

// INTERNAL marks a function that other files call and the shared library does not export. EXPORTED marks
// an entry point that Lua looks up by name, even in a build that hides all others.
#if defined(__GNUC__) && !defined(_WIN32)
#define INTERNAL __attribute__((visibility("hidden")))
#define EXPORTED __attribute__((visibility("default")))
#else
#define INTERNAL
#define EXPORTED
#endif

// SPECIALIZED marks a function that is always inlined, so that a constant argument, most often the number of
// dimensions, folds away.
#if defined(__GNUC__)
#define SPECIALIZED static inline __attribute__((always_inline))
#define NOT_INLINE __attribute__((noinline))
#define PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define SPECIALIZED static __forceinline
#define NOT_INLINE __declspec(noinline)
#define PREFETCH(address) ((void)(address))
#else
#define SPECIALIZED static inline
#define NOT_INLINE
#define PREFETCH(address) ((void)(address))
#endif

// UNROLLED stands before a short loop whose index should fold away too. Its condition must be a plain
// comparison: GCC warns that it ignores the request if a sanitizer adds a check there.
#if defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 9")
#else
#define UNROLLED
#endif

enum { NO_INDEX = -1 };
enum { CACHE_LINE = 64 }; // bytes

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

static inline int first_bit_64(uint64_t bits) {
#if defined(__GNUC__)
  return __builtin_ctzll(bits);
#else
  return (uint32_t)bits ? first_bit((uint32_t)bits) : 32 + first_bit((uint32_t)(bits >> 32));
#endif
}

// Removes the lowest bit from a set that is not empty, and returns its index.
static inline int take_bit(uint64_t *set) {
  int index = first_bit_64(*set);
  *set &= *set - 1;
  return index;
}

#endif
