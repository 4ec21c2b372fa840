/* One call of a task's function, and what its outcome makes of the unit. */
#pragma once

#include "repo/task.h"

/* Sets `is_done`, unless the task waits. */
void attempt_task(struct task *task);
