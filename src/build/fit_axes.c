// Given one axis, calipers find the best other two. So the search guesses an axis, rotates the box about each
// of its axes while that helps, and keeps the best outcome. Rotating looks at a small sample only;
// each outcome is then measured on all points, and those that touch its sides join the sample.
#include "build/fit_axes.h"

#include "build/calipers.h"

enum {
  FIRST_SAMPLE = 32, // so few points are simply all taken
  MAX_SAMPLE = 192,
  MAX_ROTATIONS = 12,
  FINAL_TRIALS = 4,
  JACOBI_STEPS = 24
};

// Right-handed unit axes.
typedef struct Frame {
  Vector axes[3];
} Frame;

typedef struct Search {
  const Vector *points;
  size_t count;
  double blur;
  Vector sample[MAX_SAMPLE];
  size_t sampled;
  Frame best;
  double least; // the volume that `best` gives
} Search;

static const Frame WORLD = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static Frame frame_around(Vector direction) {
  Vector x = normalize(direction), y = normalize(any_perpendicular(x));
  return (Frame){{x, y, cross(x, y)}};
}

// Rotates about the first axis, by a cosine and sine, and then makes that axis the last.
static Frame rotate_and_cycle(const Frame *frame, Point rotation) {
  Vector y = frame->axes[1], z = frame->axes[2];
  return (Frame){{advance(times(y, rotation.x), z, rotation.y), advance(times(z, rotation.x), y, -rotation.y),
                  frame->axes[0]}};
}

// The eigenvectors of the covariance, by Jacobi's method: each rotation makes two axes uncorrelated.
static Frame principal_frame(const Vector *points, size_t count) {
  Vector mean = ZERO;
  for (size_t i = 0; i < count; i++) mean = add(mean, points[i]);
  mean = divide(mean, (double)count);
  Frame covariance = {{ZERO, ZERO, ZERO}}, frame = WORLD;
  for (size_t i = 0; i < count; i++) {
    Vector v = subtract(points[i], mean);
    for (int k = 0; k < 3; k++) covariance.axes[k] = advance(covariance.axes[k], v, component(v, k));
  }
  for (int step = 0; step < JACOBI_STEPS; step++) {
    Vector y = frame.axes[1], z = frame.axes[2], image = along_axes(y, covariance.axes);
    double shared = 2 * dot(image, z), excess = dot(image, y) - dot(along_axes(z, covariance.axes), z);
    double radius = length((Vector){excess, shared, 0});
    Vector half = normalize((Vector){excess + copysign(radius, excess), shared, 0});
    frame = rotate_and_cycle(&frame, shared == 0 ? (Point){1, 0} : (Point){half.x, half.y});
  }
  return frame;
}

// The volume of the frame's box around some points. `touching` gets the index of a point on each side.
static double volume_in(const Frame *frame, const Vector *points, size_t count, double blur,
                        size_t touching[6]) {
  double reach[6];
  for (int side = 0; side < 6; side++) reach[side] = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    Vector v = along_axes(points[i], frame->axes);
    if (v.x <= reach[0] && v.y <= reach[1] && v.z <= reach[2] && -v.x <= reach[3] && -v.y <= reach[4] &&
        -v.z <= reach[5])
      continue;
    double heights[6] = {v.x, v.y, v.z, -v.x, -v.y, -v.z};
    for (int side = 0; side < 6; side++) {
      if (heights[side] > reach[side]) touching[side] = i;
      reach[side] = larger(reach[side], heights[side]);
    }
  }
  return larger(reach[0] + reach[3], blur) * larger(reach[1] + reach[4], blur) *
         larger(reach[2] + reach[5], blur);
}

static void add_to_sample(Search *search, Vector point) {
  for (size_t i = 0; i < search->sampled; i++)
    if (is_zero(subtract(search->sample[i], point))) return;
  if (search->sampled < MAX_SAMPLE) search->sample[search->sampled++] = point;
}

static void try_frame(Search *search, Frame frame) {
  size_t touching[6] = {0};
  double volume = volume_in(&frame, search->points, search->count, search->blur, touching);
  for (int side = 0; side < 6; side++) add_to_sample(search, search->points[touching[side]]);
  if (volume >= search->least * CLEARLY_SMALLER) return;
  search->least = volume;
  search->best = frame;
}

// Rotates the frame until no rotation about one of its axes shrinks the box around the sample.
static Frame tighten(const Search *search, Frame frame) {
  Point projected[MAX_SAMPLE], spare[MAX_SAMPLE + 2];
  for (int rotations = 0, idle = 0; rotations < MAX_ROTATIONS && idle < 3; rotations++) {
    for (size_t i = 0; i < search->sampled; i++)
      projected[i] = (Point){dot(search->sample[i], frame.axes[1]), dot(search->sample[i], frame.axes[2])};
    Point rotation = obb_tightest_direction(projected, spare, search->sampled);
    idle = rotation.y == 0 ? idle + 1 : 1;
    frame = rotate_and_cycle(&frame, rotation);
  }
  return frame;
}

static void try_axis(Search *search, Vector direction) {
  if (!is_zero(direction)) try_frame(search, tighten(search, frame_around(direction)));
}

// The point farthest from `from`, counting only the frame's last `dimensions` axes. It joins the sample.
static Vector farthest(Search *search, Vector from, Frame frame, int dimensions) {
  for (int k = 0; k < 3 - dimensions; k++) frame.axes[k] = ZERO;
  Vector found = from;
  double most = 0;
  for (size_t i = 0; i < search->count; i++) {
    Vector v = along_axes(subtract(search->points[i], from), frame.axes);
    if (dot(v, v) <= most) continue;
    most = dot(v, v);
    found = search->points[i];
  }
  add_to_sample(search, found);
  return found;
}

// Guesses the normals and edges of a large tetrahedron. Among the corners of a box, a and b end a diagonal,
// so c shares an edge of the box with one of them: one guess is exact.
static void try_tetrahedron(Search *search) {
  Vector a = farthest(search, search->points[0], WORLD, 3), b = farthest(search, a, WORLD, 3);
  Vector c = farthest(search, a, frame_around(subtract(b, a)), 2);
  Vector normal = normalize(cross(subtract(b, a), subtract(c, a)));
  Vector corners[4] = {farthest(search, a, (Frame){{ZERO, ZERO, normal}}, 1), c, b, a};
  for (int i = 0; i < 4; i++)
    try_axis(search,
             cross(subtract(corners[(i + 1) % 4], corners[i]), subtract(corners[(i + 2) % 4], corners[i])));
  for (int i = 0; i < 4; i++)
    for (int j = i + 1; j < 4; j++) try_axis(search, subtract(corners[j], corners[i]));
}

Quaternion obb_fit_axes(const Vector *points, size_t count, double blur) {
  Search search = {.points = points, .count = count, .blur = blur, .best = WORLD, .least = INFINITY};
  for (size_t i = 0; i < count && count <= FIRST_SAMPLE; i++) add_to_sample(&search, points[i]);
  Frame principal = principal_frame(points, count);
  try_frame(&search, WORLD);
  try_frame(&search, principal);
  for (int k = 0; k < 3; k++) {
    try_axis(&search, WORLD.axes[k]);
    try_axis(&search, principal.axes[k]);
  }
  try_tetrahedron(&search);
  for (int trial = 0; trial < FINAL_TRIALS; trial++) try_frame(&search, tighten(&search, search.best));
  return obb_quaternion_from_axes(search.best.axes);
}
