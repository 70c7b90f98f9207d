// The conversation between a native peer and the benchmark.
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char *cause) {
  fputs(cause, stderr);
  exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size); // one more, since no bytes may come back as NULL
  if (!memory) fail("out of memory\n");
  return memory;
}

static void *read_records(size_t count, size_t size) {
  void *records = allocate(count, size);
  if (fread(records, size, count, stdin) != count) fail("the scene is cut short\n");
  return records;
}

Scene read_scene(void) {
  double *counts = read_records(3, sizeof(double));
  Scene scene = {.box_count = (size_t)counts[0], .ray_count = (size_t)counts[1], .frames = (size_t)counts[2]};
  free(counts);
  scene.boxes = read_records(scene.box_count, sizeof(Box));
  scene.rays = read_records(scene.ray_count, sizeof(Ray));
  return scene;
}

Form read_form(void) {
  double *head = read_records(4, sizeof(double));
  Form form = {.corner_count = (size_t)head[0], .radius = {head[1], head[2], head[3]}};
  free(head);
  form.corners = read_records(form.corner_count, sizeof *form.corners);
  return form;
}

Mesh read_mesh(void) {
  double *head = read_records(4, sizeof(double));
  Mesh mesh = {.point_count = (size_t)head[0],
               .triangle_count = (size_t)head[1],
               .radius = head[2],
               .length = head[3]};
  free(head);
  mesh.points = read_records(mesh.point_count, sizeof *mesh.points);
  mesh.triangles = read_records(mesh.triangle_count, sizeof *mesh.triangles);
  return mesh;
}

const char *option_text(char **arguments, const char *key) {
  size_t length = strlen(key);
  for (; *arguments; arguments++) {
    if (strncmp(*arguments, key, length) == 0 && (*arguments)[length] == '=') return *arguments + length + 1;
  }
  return "";
}

double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

bool await_round(const double *answers, size_t count) {
  char command[16];
  while (fflush(stdout) == 0 && fgets(command, sizeof command, stdin)) {
    if (strcmp(command, "round\n") == 0) return true;
    printf("> ");
    for (size_t i = 0; i < count; i++) printf("%.17g ", answers[i]);
    printf("\n");
  }
  return false;
}
