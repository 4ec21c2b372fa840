/* Tells a dump from the wrong file, which would otherwise pass for an empty cluster. */
#pragma once

#include "base/finding.h"
#include "yaml/node.h"

/* Of one file. Zero is a file with no object. */
struct dump_signs {
    struct place first;
    struct str first_kind;
    bool is_complete_form; /* it is a lock, or a list with no items, as an empty cluster gives */
    bool has_read_kind;
    bool has_claim; /* outside a list, which is how kubectl prints several objects */
    bool is_served; /* an object has a field that only an API server writes */
};

/* Takes a document or a list item of any kind. It keeps no pointer into the tree. */
void dump_signs_note(struct dump_signs *signs, struct arena *arena, const struct source *source,
                     const struct node *root, bool is_item);
bool dump_signs_suffice(const struct dump_signs *signs);
/* Says why they do not. `command` is the one that makes a dump. */
void dump_signs_report(const struct dump_signs *signs, struct findings *findings, const char *command);
