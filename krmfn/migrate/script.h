/* A migration as POSIX shell. */
#pragma once

#include "base/buf.h"
#include "migrate/migration.h"

/* The findings from index `notes` on become comments. */
void migration_script_write(struct buf *out, const struct migration *migration, size_t notes);
