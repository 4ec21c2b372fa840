/* The steps of compare, in the order that they run, and what they share. */
#pragma once

#include "change/compare.h"

void changes_match(struct comparison *comparison);
void changes_add_template_claims(struct comparison *comparison);
void change_judge_fields(const struct comparison *comparison, struct change *change);
void changes_find_successors(struct comparison *comparison);
void changes_follow_mounts(struct comparison *comparison);
void changes_follow_custom_resources(struct comparison *comparison);
void changes_follow_operators(struct comparison *comparison);
/* Finds the events in the change, and asks what each deletes. */
void changes_find_deletions(struct comparison *comparison);
/* A part of that step. */
void changes_find_ground(struct comparison *comparison, struct event *event);
void changes_find_candidates(struct comparison *comparison);

/* Two workloads with one of these in common may be one program, although that is too little for a successor:
 * the last word of the image, and each label of the selector. */
struct kinship {
    struct str signs[16];
    size_t len;
};

struct kinship workload_kinship(struct arena *arena, const struct object *workload);

bool change_is_new_claim(const struct change *change);
/* Whether it is a claim that something mounted, and that nothing of that sort mounts any more. */
bool change_is_unused(const struct change *claim);

/* The change of a claim that a workload's manifest implies. One that has none yet is looked for in the dump,
 * or else, if it `was_used`, taken to exist. `template` may be NULL. NULL if the name is ambiguous. */
struct change *changes_imply_claim(struct comparison *comparison, const struct change *workload,
                                   const struct node *template, struct str name, bool was_used);
/* The change of a claim of the inventory, which is added if it has none. */
struct change *changes_add_record(struct comparison *comparison, const struct claim_record *record);
/* The change of a claim that only the inventory of the new manifests has. */
struct change *changes_add_new_claim(struct comparison *comparison, const struct item *item);
/* The change of a custom resource of the old manifests, which is added if it has none. */
struct change *changes_add_resource(struct comparison *comparison, const struct item *item);
/* Whether the dump shows that the object does not exist. */
bool comparison_lacks(const struct comparison *comparison, const struct object *object);
/* The StorageClass of a claim that exists, as the new manifests leave it, or NULL. */
const struct object *change_class(const struct comparison *comparison, const struct change *change);
/* The object of one side that has this name now. The snapshot may be NULL. */
struct match side_find(const struct snapshot *side, enum kind kind, struct str namespace, struct str name);
