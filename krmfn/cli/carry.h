/* --carry-over: the steps of carry/, each after a trial run of the other rules. */
#pragma once

#include "change/compare.h"
#include "cli/run.h"

/* Analyses and edits as run_analyse does, with the input carried over first. */
void carry_run(struct run *run);

/* The parts of carry_run, for a caller that has its own sides. */
void carry_open(struct run *run);
void carry_over(struct run *run, struct sides sides);
/* In place of carry_over: only the other rules edit, and the carry-over's memory is written. */
void carry_finish(struct run *run);
/* Reports what the real dump rejects of the result, where `sides` has a rewound one. */
void carry_check_rewound(struct run *run, struct sides sides);
