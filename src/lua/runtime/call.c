#include "lua/runtime/call.h"

bool obb_refuse_magnitude(Call *call, int index) {
  double number = call->numbers[index];
  if (isnan(number)) return refuse(call, index, "finite number expected, got NaN");
  return refuse(call, index, isinf(number) ? "finite number expected, got infinity" : BEYOND_LIMIT);
}

int obb_check_coordinates(Object *self, Object *other, Call *call) {
  for (int i = 0; i < call->given; i++)
    if (!check_coordinate(call, i)) return REFUSED;
  return DONE;
}

bool obb_check_direction(Call *call, int first, int dimensions) {
  for (int i = first; i < first + dimensions; i++)
    if (!check_finite(call, i)) return false;
  return !is_zero(vector_at(call, first, dimensions)) || refuse(call, first, "direction must not be zero");
}

bool obb_check_step(Call *call, Vector position, int dimensions) {
  if (!check_point(call, 0, dimensions)) return false;
  for (int i = 0; i < dimensions; i++)
    if (fabs(component(position, i) + call->numbers[i]) > MAX_COORDINATE)
      return refuse(call, i, "takes the position " BEYOND_LIMIT);
  return true;
}

bool obb_check_quaternion(Call *call, int first) {
  double *q = call->numbers + first, square = 0;
  for (int i = 0; i < 4; i++) {
    if (!check_finite(call, first + i)) return false;
    square += q[i] * q[i];
  }
  if (square < 0.98 * 0.98 || square > 1.02 * 1.02)
    return refuse(call, first, "quaternion must have length 1");
  Quaternion unit = obb_quaternion_normalize((Quaternion){q[0], q[1], q[2], q[3]});
  give_number(give_vector(q, (Vector){unit.x, unit.y, unit.z}, 3), unit.w);
  return true;
}

bool obb_check_swing(Call *call, const Shape *shape, Swing *swing) {
  int dimensions = shape->dimensions;
  return check_pose(call, dimensions) &&
         (obb_swing_to(swing, shape, vector_at(call, 0, dimensions), call->numbers + dimensions) ||
          refuse(call, dimensions, "more than 16 turns from the shape's angle"));
}

bool obb_to_bits(double number, uint32_t *bits) {
  if (!(number >= INT32_MIN && number <= UINT32_MAX) || (double)(int64_t)number != number) return false;
  *bits = (uint32_t)(int64_t)number;
  return true;
}
