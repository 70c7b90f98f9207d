// The frame workload for a native peer, timed as bench/workloads/frame.lua times it.
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>

// `best` holds each frame's least time in the rounds so far, or 0 before the first.
static void play_round(const Scene *scene, double *counts, double *best) {
  Simulation *simulation = start_simulation(scene);
  double total = 0, worst = 0;
  for (size_t i = 0; i < scene->frames; i++) {
    double start = cpu_seconds();
    counts[i] = count_frame_pairs(simulation, (int)i + 1);
    double seconds = cpu_seconds() - start;
    if (best[i] == 0 || seconds < best[i]) best[i] = seconds;
    total += best[i];
    if (best[i] > worst) worst = best[i];
  }
  end_simulation(simulation);
  printf("> time=%g worst=%g\n", total / (double)scene->frames, worst);
}

int main(void) {
  Scene scene = read_scene();
  double *counts = allocate(scene.frames, sizeof(double));
  double *best = allocate(scene.frames, sizeof(double));
  while (await_round(counts, scene.frames)) play_round(&scene, counts, best);
  free(best);
  free(counts);
  return 0;
}
