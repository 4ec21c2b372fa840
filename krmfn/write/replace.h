/* Replaces several files, all or none. Each is written beside its place and renamed into it, so a killed run
 * leaves every file whole. Owner, mode, ACLs, extended attributes and symbolic links are kept, and a file
 * that has changed since it was read is not replaced. */
#pragma once

#include "source/file.h"
#include "source/paths.h"

extern const struct rule rule_link_split;

struct replacement {
    const char *path;
    const struct file *old; /* NULL if there is no such file yet */
    struct pieces text;
    const char *target, *folder; /* this module's own */
    char *temporary, *undo;
};

/* Reports what speaks against replacing them, and touches nothing. */
bool replace_check(struct findings *findings, struct replacement *replacements, size_t count);
/* They are renamed in their order. It calls replace_check unless the caller has. */
bool replace_files(struct findings *findings, struct replacement *replacements, size_t count);
