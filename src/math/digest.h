// A 64-bit digest of numbers, the same on every platform. It detects accidents, and is not cryptographic.
#ifndef OBB_MATH_DIGEST_H
#define OBB_MATH_DIGEST_H

#include "math/base.h"

// SplitMix64's output function (Steele, Lea and Flood): a bijection in which every bit bears on every other.
static inline uint64_t scramble(uint64_t word) {
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
  word = (word ^ word >> 27) * 0x94d049bb133111ebU;
  return word ^ word >> 31;
}

// A bijection in either argument, so a change to one word of a sequence always shows. The words are scrambled
// apart from the digest, so that a processor can overlap them.
static inline uint64_t digest_word(uint64_t digest, uint64_t word) {
  return ((digest << 23 | digest >> 41) + 1) * 0x9e3779b97f4a7c15U + scramble(word);
}

// -0 counts as 0, as it does in the stored format.
static inline uint64_t digest_numbers(uint64_t digest, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, &(double){numbers[i] + 0.0}, sizeof bits);
    digest = digest_word(digest, bits);
  }
  return digest;
}

#endif
