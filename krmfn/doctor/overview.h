/* The table that doctor opens with: each claim with its volume, then the volumes that no claim names. */
#pragma once

#include "base/buf.h"
#include "doctor/doctor.h"

void overview_write(struct buf *out, const struct doctor *doctor);
