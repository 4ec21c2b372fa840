/* The policy's keys. The reader, --set, `init` and the JSON Schema are all made from these tables. */
#pragma once

#include "policy/policy.h"

enum field_type {
    FIELD_TEXT,          /* struct str */
    FIELD_BOOL,          /* bool */
    FIELD_CHOICE,        /* unsigned: an index into `choices` */
    FIELD_CHOICES,       /* unsigned: a bit for each of `choices` */
    FIELD_RULES,         /* struct str: rule ids, comma-separated */
    FIELD_CLAIMS,        /* struct claim_names, which a list adds to */
    FIELD_PATTERNS,      /* struct claim_patterns, which a list adds to */
    FIELD_NAMED_CHOICES, /* struct named_choices: a mapping of any names to one of `choices` */
    FIELD_LABELS,        /* const struct node * */
    FIELD_GROUP,         /* a mapping of `fields`, stored in the same struct */
    FIELD_ENTRIES,       /* a list of mappings of `fields`, each stored as `entries` says */
};

struct entry_type {
    size_t size;
    const void *blank;
    /* Checks what must hold between its keys if each of them `is_valid`, and adds it to the policy. */
    void (*add)(struct policy_reader *reader, const struct node *written, void *entry, bool is_valid);
};

extern const struct entry_type pin_entries, existing_claim_entries, succession_entries;

/* Tables end in an entry with no key. */
struct field {
    const char *key;
    enum field_type type;
    size_t offset;
    const char *help;
    const char *const *choices;
    bool (*is_valid)(struct str text);
    const char *form;    /* what is_valid wants, for messages */
    const char *example; /* for `init`, of a setting that is unset by default */
    const struct field *fields;
    const struct entry_type *entries;
    bool is_required;
};

extern const struct field policy_fields[];
extern const char *const ssa_choices[];
extern const char *const applier_choices[];
