#pragma once

#include "audit/audit.h"
#include "cli/run.h"

/* The audit of `input`, in the run's context. `repo` is what it was read from, or empty. It is not examined
 * yet. */
struct audit *run_audit(struct run *run, const struct snapshot *input, const struct repo *repo);
