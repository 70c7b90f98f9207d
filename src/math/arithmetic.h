// Whether the compiler kept to IEEE 754.
#ifndef OBB_MATH_ARITHMETIC_H
#define OBB_MATH_ARITHMETIC_H

#include "math/base.h"

// False if obb was compiled to fuse or rewrite its arithmetic. base.h refuses the options that a macro
// reveals, but clang has none for -ffp-contract=fast or -funsafe-math-optimizations.
INTERNAL bool obb_is_arithmetic_exact(void);

#endif
