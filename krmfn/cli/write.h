/* The files that a run writes. None replaces an input, or anything else that someone wrote by hand. */
#pragma once

#include "cli/run.h"
#include "write/replace.h"

/* A file that a command makes whole, as `flux --resources` and `harvest --pins-file` do. */
struct generated {
    const char *option, *path;
    const char *header; /* how a file that claimpin wrote starts */
    struct str text;
    /* Whether nothing is lost with a file that lacks the header. Optional. */
    bool (*is_spent)(struct run *run, const struct file *old);
};

/* Fills `replacement`. Returns false after reporting if the path is an input, or a file that is neither
 * empty nor claimpin's own. */
bool write_plan(struct run *run, const struct generated *generated, struct replacement *replacement);
bool write_changes_file(const struct replacement *replacement);

/* Reports what speaks against the replacements, and settles the findings. A command calls it, prints what it
 * has to print, and calls write_commit last, so that a run which fails has changed no file. */
bool write_prepare(struct run *run, struct replacement *replacements, size_t count);
/* `verb` goes in front of each path, for the user. */
bool write_commit(struct run *run, struct replacement *replacements, size_t count, const char *verb);
