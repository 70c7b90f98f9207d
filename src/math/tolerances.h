// The tolerances and limits that the manual promises, and the bounds on rounding that several folders share.
#ifndef OBB_MATH_TOLERANCES_H
#define OBB_MATH_TOLERANCES_H

#define SLOP 1e-6           // an overlap this shallow is a graze, and a gap this narrow is a touch
#define MAX_COORDINATE 1e15 // bounds every coordinate and size, before and after scale

#define MATRIX_NOISE 1e-3 // relative: how far a script's axes may be from square, or its scales from equal

#define FLOAT_NOISE 0x1p-22  // relative: a few roundings in single precision
#define DOUBLE_NOISE 0x1p-48 // relative: more than the error of any narrow-phase query

enum { MAX_POLYGON_POINTS = 1024, MAX_HULL_CORNERS = 1024, MAX_OUTLINE_POINTS = 10000 };

enum { MAX_PARTS = 16000000, MAX_CELLS = 256000000, MAX_TILE = 65535 };

#endif
