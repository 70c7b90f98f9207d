// `setMatrix`: a position, rotation and scale from a 4 by 4 matrix.
#include "lua/runtime/dispatch.h"
#include "lua/runtime/tables.h"
#include "lua/shape/methods.h"
#include "lua/shape/setters.h"

enum { SIDE = 4, ENTRIES = SIDE * SIDE };

// The columns of an affine matrix.
typedef struct Affine {
  Vector axes[3], position;
} Affine;

// The entries are in the Call's list, and its first number says whether they are in rows.
static bool check_affine(Call *call, Affine *matrix) {
  int down = call->numbers[0] != 0 ? SIDE : 1, across = SIDE / down;
  for (int column = 0; column < SIDE; column++) {
    for (int row = 0; row < SIDE; row++) {
      call->numbers[row] = call->list[row * down + column * across];
      if (!check_coordinate(call, row)) return false;
    }
    if (fabs(call->numbers[3] - (column == 3)) > MATRIX_NOISE)
      return refuse(call, 0, "it has perspective, or is in the other order: the last row must be 0, 0, 0, 1");
    *(column == 3 ? &matrix->position : &matrix->axes[column]) = vector_at(call, 0, 3);
  }
  return true;
}

// Makes factors that differ only by noise equal to the middle one.
static Vector even_out(Vector scale) {
  double low = smaller(scale.x, scale.y), high = larger(scale.x, scale.y);
  double middle = larger(low, smaller(high, scale.z)), most = larger(high, scale.z);
  return most - smaller(low, scale.z) <= MATRIX_NOISE * most ? (Vector){middle, middle, middle} : scale;
}

// A mirror always goes into the scale's x, so that the rotation of a mirrored model changes smoothly.
static int set_matrix(Object *self, Object *other, Call *call) {
  Affine matrix;
  call->clock++; // since the list was overwritten
  if (!check_affine(call, &matrix)) return REFUSED;
  Vector *axes = matrix.axes, scale = {length(axes[0]), length(axes[1]), length(axes[2])};
  for (int i = 0; i < 3; i++) {
    axes[i] = normalize(axes[i]);
    if (!is_square_to_earlier(axes, i))
      return refusal(call, 0, "it has shear: the axes must be square to one another");
  }
  if (is_one_of(self, EVENLY_SCALED)) scale = even_out(scale);
  if (dot(cross(axes[0], axes[1]), axes[2]) < 0) {
    axes[0] = negate(axes[0]);
    scale.x = -scale.x;
  }
  store_vector(call->numbers, scale, 3);
  call->given = 3;
  if (obb_set_scale(self, other, call) == REFUSED) return REFUSED;
  return obb_set_pose_3d(self, matrix.position, obb_quaternion_from_axes(axes));
}

// Keys that are no index are left alone, since a matrix of another library may have some.
static int set_matrix_from_list(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  Source source = {L, 2};
  lua_settop(L, 3);
  if (!lua_istable(L, 2)) obb_type_error(L, 2, "list of 16 numbers");
  arguments.call->clock++; // the list is overwritten even if an item is refused
  for (int i = 1; i <= ENTRIES; i++) {
    lua_rawgeti(L, 2, i);
    arguments.call->list[i - 1] = obb_pop_number(item_source(&source, "item", i));
  }
  lua_rawgeti(L, 2, ENTRIES + 1);
  if (!lua_isnil(L, -1)) obb_source_error(source, "16 numbers expected, got more");
  bool is_in_rows = is_word(L, 3, "rows");
  if (!is_in_rows && !is_word(L, 3, "columns"))
    obb_argument_error(L, 3, "'rows' or 'columns' expected, got %s", obb_quote_value(L, 3));
  arguments.call->numbers[0] = is_in_rows;
  if (set_matrix(arguments.self, NULL, arguments.call) == REFUSED)
    obb_source_error(source, arguments.call->fault);
  lua_settop(L, 1);
  return 1;
}

const Method obb_matrix_methods[] = {
    {"setMatrix", set_matrix, SHAPES_3D, .values = 2, .function = set_matrix_from_list}, {NULL}};
