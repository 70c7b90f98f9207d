// The workload of bench/workloads/query.lua for a native peer, which is told a query and one of its routines.
// Its answer for a couple is a number: the depth for `penetration` and `contacts`, the distance, the time of
// impact, anything for `collides`; or MISS.
#ifndef BENCH_QUERIES_H
#define BENCH_QUERIES_H

#include "peer.h"

#include <cstdio>
#include <string>
#include <vector>

constexpr float MISS = -1;

inline std::string option(char **arguments, const char *key) { return option_text(arguments, key); }

inline double radius_of(const Form &form, const Box &box) {
  return form.radius[0] * box.size[0] + form.radius[1] * box.size[1] + form.radius[2] * box.size[2];
}

// Makes the compiler work out a result that the answer leaves out.
template <class Result> void keep(const Result &result) { asm volatile("" : : "m"(result)); }

// Times `answer` on every couple, in each round that is asked for.
template <class Couples, class Answer> void serve(Couples &couples, Answer answer) {
  std::vector<double> answers(couples.size());
  while (await_round(answers.data(), answers.size())) {
    double *next = answers.data(), start = cpu_seconds();
    for (auto &couple : couples) *next++ = answer(couple);
    printf("> time=%g\n", (cpu_seconds() - start) / double(answers.size()));
  }
}

#endif
