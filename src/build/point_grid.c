#include "build/point_grid.h"

#include "math/predicates.h"

enum { MAX_GRID_SIDE = 16, POINTS_PER_CELL = 32 };

static int cell_count(const PointGrid *grid) { return grid->side * grid->side * grid->side; }

PointGrid obb_point_grid_lay_out(Arena *arena, int count) {
  PointGrid grid = {.count = count, .side = 1};
  while (grid.side < MAX_GRID_SIDE && 8 * cell_count(&grid) * POINTS_PER_CELL <= count) grid.side *= 2;
  grid.points = arena_take(arena, (size_t)count + 1, sizeof(Vector));
  grid.cells = arena_take(arena, (size_t)cell_count(&grid), sizeof(PointCell));
  return grid;
}

static Vector scaled(Vector point, double scale) {
  point = times(point, scale);
  return (Vector){flush_tiny_3d(point.x), flush_tiny_3d(point.y), flush_tiny_3d(point.z)};
}

// `density` is in cells a unit.
static PointCell *cell_at(const PointGrid *grid, Vector point, Vector low, Vector density) {
  double last = grid->side - 1;
  Vector place = lowest(multiply(subtract(point, low), density), (Vector){last, last, last});
  return &grid->cells[((int)place.x * grid->side + (int)place.y) * grid->side + (int)place.z];
}

// A counting sort.
void obb_point_grid_fill(PointGrid *grid, const double *numbers) {
  const double *end = numbers + 3 * (size_t)grid->count;
  Vector low = load_vector(numbers, 3), high = low;
  for (const double *at = numbers; at < end; at += 3) {
    low = lowest(low, load_vector(at, 3));
    high = highest(high, load_vector(at, 3));
  }
  grid->scale = unit_scale(larger(max_abs(low), max_abs(high)));
  low = scaled(low, grid->scale);
  Vector size = highest(subtract(scaled(high, grid->scale), low), (Vector){0x1p-300, 0x1p-300, 0x1p-300});
  Vector density = {grid->side / size.x, grid->side / size.y, grid->side / size.z};

  for (int i = 0; i < cell_count(grid); i++)
    grid->cells[i] = (PointCell){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0, 0};
  for (const double *at = numbers; at < end; at += 3)
    cell_at(grid, scaled(load_vector(at, 3), grid->scale), low, density)->count++;
  for (int i = 0, first = 0; i < cell_count(grid); i++) {
    grid->cells[i].first = first;
    first += grid->cells[i].count;
    grid->cells[i].count = 0;
  }
  for (const double *at = numbers; at < end; at += 3) {
    Vector point = scaled(load_vector(at, 3), grid->scale);
    PointCell *cell = cell_at(grid, point, low, density);
    grid->points[cell->first + cell->count++] = point;
    cell->low = lowest(cell->low, point);
    cell->high = highest(cell->high, point);
  }
}

const Vector *obb_point_grid_furthest(const PointGrid *grid, Vector normal, double offset) {
  const Vector *furthest = NULL;
  for (const PointCell *cell = grid->cells; cell < grid->cells + cell_count(grid); cell++) {
    if (cell->count == 0) continue;
    Vector most = highest(multiply(normal, cell->low), multiply(normal, cell->high));
    if (most.x + most.y + most.z <= offset) continue;
    for (const Vector *point = grid->points + cell->first; point < grid->points + cell->first + cell->count;
         point++) {
      if (dot(normal, *point) <= offset) continue;
      offset = dot(normal, *point);
      furthest = point;
    }
  }
  return furthest;
}
