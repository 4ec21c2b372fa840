/* An object that carry-over edits, and the edits that its steps share. */
#pragma once

#include "carry/carry.h"
#include "change/describe.h"
#include "kube/names.h"
#include "yaml/value.h"

extern const struct rule rule_field_kept, rule_claim_kept;

struct carried_edit {
    enum edit_op op;
    struct path path;
    const struct node *value;
    const char *reason;
};

struct carried {
    const struct object *written;
    const struct object *now; /* with the edits, each of whose paths refers to the version before it */
    VEC(struct carried_edit) edits;
    bool is_refused;
};

/* Of any version of an input object. NULL for one that another rule creates. */
struct carried *carried_of(struct carry *carry, const struct object *object);
/* Adds an object in front of `before`, or else as early as can be. NULL if the input has no place for it. */
struct carried *carried_add(struct carry *carry, struct node *root, const struct object *before,
                            const char *reason);

/* An edit that cannot be made is the error cannot-carry. A NULL value removes the field. */
void carried_set(struct carry *carry, struct carried *object, struct path path, const struct node *value,
                 const char *reason);
void carried_set_text(struct carry *carry, struct carried *object, struct path path, struct str text,
                      const char *reason);
void carried_append(struct carry *carry, struct carried *object, struct path path, const struct node *item,
                    const char *reason);
/* Gives a claim or volume the keep markers of its applier and of the policy. */
void carried_protect(struct carry *carry, struct carried *object, enum applier applier);
/* Takes a template out of a StatefulSet, which mounts `claim` in its place. */
void carried_replace_template(struct carry *carry, struct carried *set, size_t template, struct str claim,
                              const char *reason);

struct finding *carry_announce(struct carry *carry, const struct rule *rule, enum severity severity,
                               const struct change *change, const char *format, ...) PRINTF(5, 6);
/* Warns of each term that `wanted`, a claim or template of `change`, asks for and that `claim` lacks. */
void carry_announce_terms(struct carry *carry, const struct change *change, const struct change *claim,
                          const struct node *wanted);
/* The error cannot-carry. */
struct finding *carry_refuse(struct carry *carry, struct place place, const char *format, ...) PRINTF(3, 4);
