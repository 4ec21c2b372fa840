/* The files that are installed beside the program, and pages of docs/reference. They are made from the
 * program's own tables, so they cannot drift from it. None of this is linked into claimpin. */
#pragma once

#include "cli/commands.h"

void manual_write(struct buf *out, struct arena *arena);
void schema_write(struct buf *out, struct arena *arena);
void commands_write(struct buf *out, struct arena *arena);
void policy_keys_write(struct buf *out, struct arena *arena);
void appliers_write(struct buf *out, struct arena *arena);
void bash_write(struct buf *out, struct arena *arena);
void zsh_write(struct buf *out, struct arena *arena);
void fish_write(struct buf *out, struct arena *arena);
