/* How an operator is described. To add one, write NAME.c with a `const struct operator_info
 * operator_NAME`, and put manifests with their expected claims in tests/catalog/operators/NAME/.
 *
 * A descriptor is data in three small notations, which expression.c reads:
 *
 * value      `spec.storage.size` is a field of the resource, `.name` one of the item of `each`, and `^name`
 *            one of the item around that. A key with dots stands in brackets. A path through a list gives a
 *            list. `name` is the resource's name, `n` the ordinal, `k` the number of the repeat, and `i` the
 *            index of the outermost item. `'TEXT'` is a text, and `1` a number. `A|B` is A, or B if A
 *            is not set. `CONDITION?A|B` is A if the condition holds.
 * text       `{name}-wal` has values in braces.
 * condition  `FIELD` is set, and is not false, 0 or empty. `FIELD=TEXT` is the text, or a list that has it.
 *            `!` negates either. They are joined with ` and `, which binds first, and ` or `. */
#pragma once

#include "kube/object.h"

#define DELETED_ALWAYS "name"

/* Whether an event deletes a claim. Zero says that it never does. */
struct deletion_rule {
    const char *when;       /* a condition */
    const char *keep_by;    /* completes "To keep it, ...", or NULL if no setting keeps it */
    const char *assumption; /* completes "This assumes that ...", or NULL */
    bool spares_data; /* the claims that stay have the data, or the operator moves the data there first */
    bool races_foreground; /* a kept claim has an owner reference, which only a finalizer takes off */
    bool by_operator; /* the operator deletes the claim itself, so an orphaning deletion does not keep it */
};

/* A text that applies if the condition holds. */
struct remark {
    const char *when, *text;
};

/* What becomes of an edit that Kubernetes cannot make to a claim that exists. */
enum reaction {
    REACTION_IGNORED, /* the claims stay as they are, and only new ones follow the edit */
    REACTION_REFUSED, /* the resource is rejected as invalid, so an applier's force deletes it */
    REACTION_STUCK,   /* the resource is accepted, and the operator fails on it until the edit is undone */
    REACTION_NEW_SET, /* the operator deletes its StatefulSet, as if the resource went, and makes another */

};

/* One series of claims. Only `series` and `name` are required. */
struct claim_part {
    const char *each; /* the part repeats for the items of `spec.sets[]`, or of `spec.sets[].volumes[]` */
    /* In place of `each`: a list of items that the resource only implies. */
    const struct node *(*items)(struct arena *arena, const struct node *root);
    const char *when;   /* a condition */
    const char *repeat; /* a value: how many series there are for each item, such as shards */
    const char *series; /* a text */
    const char *name;   /* a text */
    const char *count;  /* a value; 1 if it is not set */
    const char *first;  /* a value: the lowest ordinal; 0 if it is not set */

    bool renumbers; /* a replica that is made again may get another ordinal */
    /* A text. The operator's webhook lets no series leave while others with this text stay. */
    const char *group;

    const char *spec;                    /* a value: the claim's spec */
    const char *size, *class, *modes;    /* values that override the spec's */
    const char *selector, *match_labels; /* likewise */
    const char *default_size;            /* a value */
    const char *labels, *annotations;    /* values, with commas: the maps that the user gives the claim */
    const char *own_labels;              /* a text: `KEY=VALUE,...`, which the operator adds */

    /* The pod that mounts the claim, from which a backup tool may copy files. */
    const char *pod_labels, *pod_annotations; /* like `labels` */
    const char *pod_volume;                   /* a text; NULL for a claim template of a StatefulSet */
    const char *pod_stopped;                  /* a condition */

    struct deletion_rule with_resource, on_scale_down, on_removal;
    const char *removal_refused; /* see struct made_claim */
    enum reaction smaller, other_class;
    bool is_frozen; /* every other edit of the claim's spec, a larger size too, meets what `smaller` says */
    struct remark flaw;
};

struct operator_kind {
    const char *group, *kind;
    const char *label;              /* has the resource's name on its claims, or NULL */
    const struct claim_part *parts; /* ends in one without a series */
    struct remark doubt;            /* the resource asks for claims that the parts do not describe */
};

struct operator_info {
    const char *id; /* of its file, and of its folder of fixtures */
    const char *title;
    const char *repository, *version; /* on GitHub: the source that was read */
    const char *const *files;
    const struct operator_kind *kinds; /* ends in one without a kind */
    const char *const *notes;          /* for the manual, or NULL */
};

#define PARTS(...) ((const struct claim_part[]){__VA_ARGS__, {0}})
#define KINDS(...) ((const struct operator_kind[]){__VA_ARGS__, {0}})

/* A claim that is written as a PersistentVolumeClaim at `field`. */
#define CLAIM_TEMPLATE(field) \
    .spec = field ".spec", .labels = field ".metadata.labels", .annotations = field ".metadata.annotations"
/* The pod gets the `labels` and `annotations` under `field`. */
#define POD_METADATA(field) .pod_labels = field ".labels", .pod_annotations = field ".annotations"
/* Claims of a StatefulSet that gets its persistentVolumeClaimRetentionPolicy from `field`. */
#define RETENTION_POLICY(field)                                                            \
    .with_resource = {field ".whenDeleted=Delete", "set " field ".whenDeleted to Retain"}, \
    .on_scale_down = {field ".whenScaled=Delete", "set " field ".whenScaled to Retain"},   \
    .on_removal = {field ".whenDeleted=Delete", "set " field ".whenDeleted to Retain"}

/* The operator deletes the claims in every case. */
#define ALWAYS_DELETED \
    .with_resource = {DELETED_ALWAYS}, .on_scale_down = {DELETED_ALWAYS}, .on_removal = {DELETED_ALWAYS}

/* Ends in NULL. */
extern const struct operator_info *const operator_catalog[];
