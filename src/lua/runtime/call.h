// A method is a description and an operation. The operation checks the numbers in a Call, does the work and
// leaves its results there; it touches Lua only to run a filter function. From the description, dispatch.c
// calls it through Lua's C API and the fast path (module/fast_path.c) through LuaJIT's FFI, so the two ways
// cannot differ.
#ifndef OBB_LUA_RUNTIME_CALL_H
#define OBB_LUA_RUNTIME_CALL_H

#include "collide/queries.h"
#include "lua/runtime/object.h"
#include "mover/move.h"

// All operations have one signature, and few use every parameter.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

#define LIST_ROOM 2048 // a macro, because it is part of the text below
enum { FILTER_MASK = 1, FILTER_IGNORE = 2, FILTER_SENSORS = 4, FILTER_NO_SENSORS = 8, FILTER_FUNCTION = 16 };

// The fields of a Call that the fast path sees. Its FFI declaration is made from this text.
#define CALL_FIELDS                                                                                          \
  double numbers[10]; /* the arguments after the other object, if there is one */                            \
  int32_t given;      /* how many, when some are optional */                                                 \
  int32_t filter;     /* FILTER_ flags */                                                                    \
  int32_t options;    /* a bit for each Option that was given: see world/options.h */                        \
  double mask;                                                                                               \
  const void *ignored;                                                                                       \
  double clock; /* see module/fast_path.c */                                                                 \
  double results[9];                                                                                         \
  double list[LIST_ROOM];

// There is one for each Lua state. Any allocation may run a finalizer that overwrites it, so read it first.
typedef struct Call {
  CALL_FIELDS
  const char *fault;   // why an operation refused
  char wording[64];    // room for a fault that is no constant
  int culprit;         // the index in `numbers`, or one of the two below
  lua_State *state;    // whose stack holds the filter, unless the fast path read it
  int filter_index;    // its index there
  MoveStorage storage; // too large for the C stack, since moves nest
} Call;

_Static_assert(LIST_ROOM >= 2 * MAX_POLYGON_POINTS, "the list holds a polygon");

enum { BLAME_OTHER = -1, BLAME_FILTER = 100 };
enum { REFUSED = -1, MISS = 0, DONE = 1, DONE_WITH_PART = 2 };

// Returns REFUSED, having changed nothing; or a list's length; or else MISS or DONE, which are also booleans;
// or DONE_WITH_PART, if the number of a part follows the results.
typedef int Operation(Object *self, Object *other, Call *call);

typedef enum Gives {
  GIVES_OWN, // whatever `function` pushes
  GIVES_SELF,
  GIVES_BOOLEAN,
  GIVES_NUMBERS, // or nil
  GIVES_BITS,
  GIVES_HIT, // a shape, by its slot in the first result, and numbers; or nil
  GIVES_NUMBER_LIST,
  GIVES_SHAPE_LIST, // by their slots
} Gives;

// The arguments come in this order: self, other, numbers, values, filter, out. Pairs of counts are for 2D and
// 3D.
typedef struct Method {
  const char *name;
  Operation *operation;
  unsigned selves; // a set of types; empty for a function of the module
  Gives gives;
  uint8_t results[2];
  unsigned others;
  bool any_dimensions; // the other need not have those of self
  uint8_t numbers[2];
  uint8_t optional[2]; // how many of the numbers
  bool is_flag;        // the one number is a boolean
  bool or_false;       // false may stand for the numbers, and then none is given
  uint8_t values;      // arguments that `function` checks
  bool takes_filter;
  bool takes_out;
  bool gives_part;        // if it may return DONE_WITH_PART
  lua_CFunction function; // if not obb_dispatch
} Method;

// These record why an operation refuses. A check returns the first's false, and an operation the second's
// REFUSED.
static inline bool refuse(Call *call, int culprit, const char *fault) {
  call->culprit = culprit;
  call->fault = fault;
  return false;
}

static inline int refusal(Call *call, int culprit, const char *fault) {
  refuse(call, culprit, fault);
  return REFUSED;
}

#define BEYOND_LIMIT "beyond the limit of 1e15"

// Refuses a number that is not finite or is too large.
INTERNAL bool obb_refuse_magnitude(Call *call, int index);

static inline bool check_finite(Call *call, int index) {
  return fabs(call->numbers[index]) < INFINITY || obb_refuse_magnitude(call, index);
}

static inline bool check_coordinate(Call *call, int index) {
  return fabs(call->numbers[index]) <= MAX_COORDINATE || obb_refuse_magnitude(call, index);
}

static inline bool check_size(Call *call, int index) {
  return check_coordinate(call, index) &&
         (call->numbers[index] >= 0 || refuse(call, index, "must not be negative"));
}

// A size, or infinity for no limit.
static inline bool check_distance(Call *call, int index) {
  return call->numbers[index] == INFINITY || check_size(call, index);
}

static inline bool is_whole_within(double number, int least, int most) {
  return number >= least && number <= most && number == (int)number;
}

// Adding zero turns -0 into 0, here and in results. They would print differently, and not survive JSON.
static inline Vector vector_at(const Call *call, int first, int dimensions) {
  return add(load_vector(call->numbers + first, dimensions), ZERO);
}

static inline bool check_point(Call *call, int first, int dimensions) {
  return check_coordinate(call, first) && check_coordinate(call, first + 1) &&
         (dimensions == 2 || check_coordinate(call, first + 2));
}

// An operation that only checks that its numbers are coordinates.
INTERNAL Operation obb_check_coordinates;

INTERNAL bool obb_check_direction(Call *call, int first, int dimensions);

// The first numbers are a step from `position`, and both it and where it leads are within the limits.
INTERNAL bool obb_check_step(Call *call, Vector position, int dimensions);

INTERNAL bool obb_check_quaternion(Call *call, int first);

// Leaves a quaternion normalised.
static inline bool check_rotation(Call *call, int first, int dimensions) {
  return dimensions == 2 ? check_finite(call, first) : obb_check_quaternion(call, first);
}

// The first numbers are a position and a rotation.
static inline bool check_pose(Call *call, int dimensions) {
  return check_point(call, 0, dimensions) && check_rotation(call, dimensions, dimensions);
}

// The same, and sets the swing that takes the shape there.
INTERNAL bool obb_check_swing(Call *call, const Shape *shape, Swing *swing);

// 32 bits, signed or unsigned.
#define NOT_BITS "whole number of at most 32 bits expected"
INTERNAL bool obb_to_bits(double number, uint32_t *bits);

// These return the address after what they wrote.
static inline double *give_number(double *results, double number) {
  *results = number + 0.0;
  return results + 1;
}

static inline double *give_vector(double *results, Vector v, int dimensions) {
  return store_vector(results, add(v, ZERO), dimensions);
}

// These return the outcome.
static inline int give_part(double *results, int part) {
  *results = part;
  return part == WHOLE_SHAPE ? DONE : DONE_WITH_PART;
}

// As `raycast` gives it.
static inline int give_ray_hit(double *results, const Ray *ray, RayHit hit, int part, int dimensions) {
  results = give_number(results, ray_distance(ray, hit.t));
  results = give_vector(results, ray_point(ray, hit.t), dimensions);
  return give_part(give_vector(results, hit.normal, dimensions), part);
}

// As `sweep` gives it.
static inline int give_sweep_hit(double *results, const SweepHit *hit, Vector point, int dimensions) {
  results = give_vector(give_number(results, hit->impact.toi), point, dimensions);
  return give_part(give_vector(results, hit->impact.normal, dimensions), hit->parts.of_b.number);
}

// As `distance` gives it.
static inline int give_distance(double *results, const Distance *found, int dimensions) {
  results = give_vector(give_number(results, found->distance), found->on_a, dimensions);
  give_vector(results, found->on_b, dimensions);
  return DONE;
}

#endif
