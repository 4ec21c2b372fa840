/* One analysis of the input: which claim belongs on which volume, what is to happen to each, and the edits
 * that follow. It is decided once, from snapshots and the policy. Transforms read it and record edits in it;
 * checks only read it. Everything lives in its arena, and the objects are never changed. */
#pragma once

#include "base/dict.h"
#include "base/near.h"
#include "claims/snapshot.h"
#include "kube/binding.h"
#include "policy/policy.h"

/* Why an object is left as it is. */
struct unsafe {
    const char *why;
    size_t at;
    bool takes_marks; /* keep markers are still written */
};

/* What the analysis knows about any object that it may edit. The state of each kind starts with it. */
struct object_state {
    const struct object *object;
    const struct object *live;         /* the same object in the dump */
    const struct object *namesakes[2]; /* in the dump, if its unknown namespace could be that of either */
    const struct unsafe *unsafe;
    struct edit *first_edit, *last_edit;
    bool is_twice; /* another object in sight has its identity */
    bool is_conflicted, has_conflict_finding;
    bool is_requested; /* the policy asks for something that involves it */
};

struct claim {
    struct object_state state;
    const struct pin *pin;
    struct volume *referrer; /* the volume whose claimRef names it */
    struct pair *pair;
    struct workload *set; /* the StatefulSet that mounts it by its name */
    size_t mounts;        /* by pod volumes after the moves, and by that set */
    bool is_dropped;
    bool is_kept;        /* an entry says chartClaim: keep */
    bool is_moved_to;    /* existingClaims names it */
    bool is_left_behind; /* a move took its last mount away */
};

struct volume {
    struct object_state state;
    const struct node *labels, *ref;
    struct claim *ref_claim;
    bool ref_is_stale; /* it means that claim, but the controller would not think so */
    bool ref_is_assumed, ref_is_ambiguous;
    bool loses_claim; /* the claim that names or selects it is dropped */
    struct pair *pair;
};

/* An entry of existingClaims that matched. */
struct move {
    const struct existing_claim *request;
    size_t volume, template; /* indexes; one may be NOT_FOUND */
    struct claim *claim;     /* NULL if it is not in sight */
    struct claim *old_claim;
    struct str reference; /* the claimName to write */
    bool changes;
    struct move *next;
};

/* A pin on a claim template. */
struct template_pin {
    const struct pin *pin;
    size_t template;
    struct str class; /* to write, unless `ptr` is NULL */
    bool changes, class_is_unknown;
    struct template_pin *next;
};

struct workload {
    struct object_state state;
    size_t replicas; /* the most that the manifest or an autoscaler allows */
    bool is_autoscaled;
    struct move *moves;
    struct template_pin *template_pins;
};

struct namespace_state {
    struct object_state state;
    bool holds_claims; /* or will; known only under protectClaims: all */
};

enum ref_action { REF_NONE, REF_REMOVE, REF_KEEP, REF_ADD };

enum keep_reason {
    KEEP_RESERVED,
    KEEP_CLAIM_UNSEEN,
    KEEP_CLAIM_UNEDITABLE,
    KEEP_DOUBTFUL,
    KEEP_CLAIM_UNPINNED,
    KEEP_NEEDED_TO_BIND,
    KEEP_RIVAL,
    KEEP_RELEASED,
    /* From here on the pair would bind without it, but could lose the volume to a claim that is not in sight.
     */
    KEEP_ORDINAL,
    KEEP_CREATED,
    KEEP_MARKED,
    KEEP_OPEN_CLASS,
    KEEP_HARMLESS,
};

/* A claim and its volume, either of which may be out of sight. At least one is part of the input. */
struct pair {
    struct claim *claim;
    struct volume *volume;
    struct str volume_name; /* empty if a pin's selector allows several */
    const struct object *live_volume;
    bool is_doubtful;   /* the two ends may disagree, and the input does not tell */
    bool is_left_alone; /* a Flux Kustomization builds it apart, so it gets no markers of a pair */

    struct verdict verdict;
    unsigned blockers;     /* the terms that keep it from binding */
    unsigned outgrown;     /* those that it may differ in, since it is bound already */
    bool class_can_be_set; /* the claim waits in the cluster without one */
    bool is_pinned;        /* the claim comes out tied to this volume alone */
    bool binds_without_ref;

    bool is_accepted; /* the dump proves that the cluster takes the edits below */
    bool sets_volume_name;
    struct str class;          /* to write on the claim, unless `ptr` is NULL */
    const struct node *labels; /* to add to the claim's selector */
    struct str volume_label;   /* to write on the volume */

    /* Why an edit was not chosen. */
    bool class_is_unknown;
    bool selector_is_fixed; /* the claim exists with another one, and nothing else pins it */
    bool is_under_force;
    const char *label_obstacle; /* keeps claimpin's label off the volume */

    enum ref_action ref_action;
    enum keep_reason keep_reason;
    bool wants_ref;           /* the volume has no claimRef, and should for `keep_reason` */
    const char *ref_obstacle; /* why it gets none all the same */
    struct str ref_namespace; /* the claim's, if known */
    const struct object *rival;
};

/* What an analysis looks at. No snapshot is NULL. */
struct scene {
    const struct snapshot *input, *with, *live;
    bool has_dump;
    bool ignores_requests;           /* pins and existingClaims */
    struct notes *unsafe;            /* from an object to its struct unsafe; it outlives the analysis */
    const struct snapshot *deployed; /* the revision that a Helm rollback may return to; may be NULL */
};

/* Indexes, caches and budgets. Using them changes no decision, so a check may. */
struct lookups {
    struct table volumes_by_label, selections, templates_by_name;
    size_t hints_given;
    /* Each is filled by the first check that needs it. */
    struct near_names *claim_names, *free_volume_names;
    struct dict *volumes_by_handle, *users_by_claim;
};

struct edit_list {
    struct edit **at;
    size_t len, cap;
    const struct rule *rule; /* of the transform that is running */
    bool only_marks;  /* keep markers are being written, which a twin or a pair-conflict does not stop */
    bool is_outdated; /* an object turned out to be unsafe to edit: analyse again */
};

struct analysis {
    struct arena *arena;
    struct findings *findings;
    const struct policy *policy;
    struct scene scene;

    struct index sight; /* the input, --with and the created claims */
    struct notes states;
    VEC(struct claim *) claims;
    VEC(struct volume *) volumes;
    VEC(struct workload *) workloads;
    VEC(struct namespace_state *) namespaces;
    VEC(struct pair *) pairs;
    struct unpinned_claims *unpinned;
    struct str default_class; /* `ptr` is NULL when nothing tells */
    bool dump_lists_claims;
    struct lookups *lookups;
    struct edit_list edits;
};

/* Decides everything. The caller has set the fields down to `scene`. */
void analysis_build(struct analysis *analysis);
/* Reports the objects that the transforms could not edit. */
void analysis_finish(struct analysis *analysis);

/* The object's struct claim, volume, workload or namespace_state, or NULL. */
void *state_of(const struct analysis *analysis, const struct object *object);
/* Whether the object is one that this run writes out. */
bool state_is_ours(const struct object_state *state);
/* Why the object gets no edits, as "is ..." or "has ...", or NULL. */
const char *state_obstacle(const struct object_state *state);
/* The same, in any analysis. */
const char *object_obstacle(const struct object *object);
const char *state_title(const struct analysis *analysis, const struct object_state *state);
/* Whether a volume is this run's concern: it is ours, or its claim is. */
bool volume_concerns_us(const struct volume *volume);
/* Whether the policy wants Retain on it, and its manifest says otherwise. */
bool volume_should_retain(const struct analysis *analysis, const struct volume *volume);

/* The StorageClass in sight or in the dump, or NULL. */
const struct object *analysis_find_class(const struct analysis *analysis, struct str name);
/* Whether the cluster may be one on which server-side apply wipes the uid from a claimRef. */
bool analysis_may_wipe_refs(const struct analysis *analysis);

/* What the claim asks for, with the class that the cluster gave it, and what is known of its volume. */
struct terms pair_claim_terms(const struct pair *pair);
struct terms pair_volume_terms(const struct pair *pair);
/* The links, as enum link_kind, that the input gives a pair with a claim. */
unsigned pair_links(const struct pair *pair);
bool pair_is_bound_live(const struct pair *pair);
/* Whether the claimRef of its `live_volume` names another claim. */
bool pair_is_taken_live(const struct pair *pair);
/* Whether, as the input has it, the claim binds only if the cluster's default class is its volume's. */
bool pair_needs_default_class(const struct pair *pair);
struct place volume_ref_place(const struct volume *volume);

/* Whether a search for the closest name is still worth its time, which is linear for each one. */
bool analysis_may_hint(const struct analysis *analysis);
/* "; the closest is NAME" among the objects of a kind in sight, or "". */
const char *analysis_hint(const struct analysis *analysis, enum kind kind, struct str name);
