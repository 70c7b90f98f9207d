// What the native peers share. Each is a program that reads a scene from its input and then replies to
// commands as bench/worker/main.lua does.
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// The records that bench/contest.lua writes. What a scene does not have is zero.
typedef struct {
  double center[3], size[3], quaternion[4], velocity[3], angle, spin;
} Box;

typedef struct {
  double origin[3], direction[3], length;
} Ray;

typedef struct {
  size_t box_count, ray_count, frames;
  Box *boxes;
  Ray *rays;
} Scene;

// A shape for a box of size 1, as in bench/specimens.lua. For the queries, two of them follow the scene.
typedef struct {
  size_t corner_count;
  double radius[3], (*corners)[3];
} Form;

// For the workloads on meshes, this follows a scene of no boxes. Corners count from 0.
typedef struct {
  size_t point_count, triangle_count;
  double radius, length; // of the capsule that is swept, or walks
  float (*points)[3];    // with a spare one at the end, since Embree reads 16 bytes at a time
  int (*triangles)[3];
} Mesh;

// Ends the program, as the four after it do when they fail.
__attribute__((noreturn)) void fail(const char *cause);
void *allocate(size_t count, size_t size);
Scene read_scene(void);
Form read_form(void);
Mesh read_mesh(void);

// The value in the argument "key=value", or "".
const char *option_text(char **arguments, const char *key);

double cpu_seconds(void);

// Replies to requests for the answers until a round is asked for. False when the input has ended.
bool await_round(const double *answers, size_t count);

// A peer of the frame workload defines these, and frames.c drives them.
typedef struct Simulation Simulation;
Simulation *start_simulation(const Scene *scene);
int count_frame_pairs(Simulation *simulation, int frame);
void end_simulation(Simulation *simulation);

#ifdef __cplusplus
}
#endif

#endif
