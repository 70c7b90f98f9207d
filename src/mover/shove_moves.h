// The moves that a shove makes, and its tests, which are moves too so that hooks and one-way shapes count.
// Each is for the task on top of the stack, whose shapes are still there.
#ifndef OBB_MOVER_SHOVE_MOVES_H
#define OBB_MOVER_SHOVE_MOVES_H

#include "mover/shove_members.h"

// A slide that turns further from its push is stopped, and a rider stands on no steeper face.
#define COS_60 (0.5 - 1e-9)

static inline Task *top_task(const Shove *shove) { return &shove->tasks[shove->task_count - 1]; }

// Whether one of two members may be in the other: either has parts, or they overlapped when the shove began.
INTERNAL bool obb_may_nest(const Shove *shove, int first, int second);

// Whether a task may push that shape. After its first round, a task goes around what is stuck. A rider does
// not push its own carrier.
INTERNAL bool obb_yields(const Shove *shove, const Task *task, const Proxy *proxy);

// Whether the pusher is ground under the member.
INTERNAL bool obb_stands_on_pusher(Shove *shove);

// How much further the member must go along its pusher's sweep. Sets the task's normal.
INTERNAL double obb_shortfall(Shove *shove, Task *task);

// Whether the member is deeper in its pusher than it began.
INTERNAL bool obb_is_pressed_in(Shove *shove, Task *task);

typedef enum Among { AMONG_WALLS, AMONG_ALL } Among;

// Leaves the result as the displacement of the shove's move. Returns false if there is none.
INTERNAL bool obb_slide_member(Shove *shove, const Task *task, Vector step, Among among);

#endif
