/* doctor's repairs as POSIX shell. */
#pragma once

#include "base/buf.h"
#include "doctor/doctor.h"

/* Every fault as a comment, and every repair; a held one is commented out. */
void script_write(struct buf *out, const struct doctor *doctor);
/* Extends the remedy of each fault by its repair, on one line, unless that is held. */
void script_add_to_remedies(const struct doctor *doctor);
