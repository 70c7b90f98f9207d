#include "world/image.h"

// Where a row is among an image's numbers.
static int row_at(Row row, int dimensions) {
  return row_start(row, dimensions) - row_start(ROW_POSITION, dimensions);
}

static int extras_at(int dimensions) {
  return row_at(ROW_ROTATION, dimensions) + rotation_numbers(dimensions);
}
static int one_way_at(int dimensions) { return extras_at(dimensions) + 2 * dimensions; }

static size_t bytes_for(int numbers) { return sizeof(double) * (size_t)numbers; }

SPECIALIZED void capture(Image *image, int dimensions) {
  const Proxy *proxy = image->proxy;
  const Shape *shape = proxy_shape(proxy);
  double *extras = image->numbers + extras_at(dimensions);
  image->layers = proxy->layers;
  image->mask = proxy->mask;
  image->is_static = proxy->is_static;
  image->is_sensor = proxy->is_sensor;
  image->is_one_way = is_one_way(proxy);
  memcpy(image->numbers, shape->numbers + row_start(ROW_POSITION, dimensions),
         bytes_for(extras_at(dimensions)));
  if (shape->kind == KIND_CAPSULE) memcpy(extras, shape_given_vertices(shape), bytes_for(2 * dimensions));
  if (shape->kind == KIND_GRID) {
    const Bounds *overhang = &shape_grid(shape)->overhang;
    store_vector(store_vector(extras, overhang->low, dimensions), overhang->high, dimensions);
  }
  if (image->is_one_way)
    store_vector(image->numbers + one_way_at(dimensions), obb_one_way_direction(proxy), dimensions);
}

void obb_image_capture(Image *image) {
  if (proxy_shape(image->proxy)->dimensions == 2) {
    capture(image, 2);
  } else {
    capture(image, 3);
  }
}

// Returns whether any bit was different.
SPECIALIZED bool overwrite(double *to, const double *from, int count) {
  if (memcmp((const char *)to, (const char *)from, bytes_for(count)) == 0) return false;
  memcpy(to, from, bytes_for(count));
  return true;
}

// The derived rows depend only on the others, so deriving them again gives their old bits. Most shapes have
// only moved, and are spared the rest.
SPECIALIZED void apply_to_shape(Shape *shape, const double *numbers, int dimensions) {
  const double *extras = numbers + extras_at(dimensions),
               *rotation = numbers + row_at(ROW_ROTATION, dimensions);
  bool is_reshaped =
      overwrite(shape->numbers + row_start(ROW_SCALE, dimensions), numbers + row_at(ROW_SCALE, dimensions),
                row_at(ROW_ROTATION, dimensions) - row_at(ROW_SCALE, dimensions));
  if (shape->kind == KIND_CAPSULE)
    is_reshaped |= overwrite((double *)shape_given_vertices(shape), extras, 2 * dimensions);
  if (shape->kind == KIND_GRID) {
    shape_grid(shape)->overhang =
        (Bounds){load_vector(extras, dimensions), load_vector(extras + dimensions, dimensions)};
    is_reshaped = true;
  }
  if (overwrite((double *)shape_rotation(shape), rotation, rotation_numbers(dimensions))) {
    obb_shape_set_pose(shape, load_vector(numbers, dimensions), rotation);
  } else {
    obb_shape_set_position(shape, load_vector(numbers, dimensions));
  }
  if (is_reshaped) obb_shape_refresh(shape);
}

void obb_image_apply(const Image *image) {
  Proxy *proxy = image->proxy;
  int dimensions = proxy_shape(proxy)->dimensions;
  if (dimensions == 2) {
    apply_to_shape(proxy_shape(proxy), image->numbers, 2);
  } else {
    apply_to_shape(proxy_shape(proxy), image->numbers, 3);
  }
  proxy->layers = image->layers;
  proxy->mask = image->mask;
  proxy->is_sensor = image->is_sensor;
  if (image->is_one_way || is_one_way(proxy))
    obb_set_one_way_direction(
        proxy, image->is_one_way ? load_vector(image->numbers + one_way_at(dimensions), dimensions) : ZERO);
  obb_proxy_set_static(proxy, image->is_static);
  obb_proxy_changed(proxy);
}
