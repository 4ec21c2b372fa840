/* What a change does: the manifests that were applied last, or a dump, against the new manifests. The
 * summary, the findings, the scripts and carry-over are all made from this one list. Everything lives in its
 * arena. */
#pragma once

#include "claims/fate.h"
#include "kube/pod.h"
#include "kube/update.h"
#include "policy/policy.h"

/* What becomes of a Kustomization, HelmRelease or Application. */
struct owner_outlook {
    const struct owner *now; /* if the new side has it */
    bool leaves;             /* the new side is known to lack it */
    bool is_hidden;          /* what it applies on the new side could not be examined */
    bool is_idle;            /* it has nothing new to apply */
    const char *uninstalls;  /* see struct happening */
    const char *unreleased;  /* why changes in its chart's files do not reach the cluster, or NULL */
};

struct sides {
    const struct snapshot *applied, *live; /* one may be NULL */
    const struct snapshot *next, *with;
    const struct policy *policy;
    struct owner owner;     /* of the objects that have none of their own */
    struct str owner_name;  /* by which the dump's objects are known as its own, without `applied` */
    bool only_updates;      /* the new manifests need not be whole or final, so only rejections count */
    bool will_carry;        /* what a workload leaves behind must be kept, even if no owner is named */
    bool is_carried;        /* the new manifests are the result of a carry-over */
    bool is_partial;        /* something could not be examined */
    bool is_narrowed;       /* both sides hold only the parts of a repository that the change reaches */
    bool is_deployed;       /* `applied` is known to be the revision that the next apply starts from */
    bool has_real_secrets;  /* both sides are what Helm really applies, with its lookups */
    bool is_uninstall;      /* the owner is deleted; `next` has only the hooks that run then */
    const char *hook_event; /* see hook_is_deleted_at; NULL is "upgrade" */
    unsigned listed_kinds;  /* a bit for each kind of which the dump holds every object that matters */

    /* For the owners of a repository. */
    struct owner_outlook (*outlook)(const void *context, const struct owner *old);
    const void *context;
    /* See struct stock. */
    const struct texts *unseen;
    bool (*are_apart)(const struct owner *a, const struct owner *b);
};

enum change_action {
    ACTION_NONE,
    ACTION_CREATE,
    ACTION_UPDATE,
    ACTION_GROW,
    ACTION_REJECT,
    ACTION_RECREATE,
    ACTION_DELETE,
    ACTION_ABANDON,
    ACTION_COUNT,
};

/* A mount of a claim that shows something else after the change. */
struct relocation {
    enum { ONTO_CLAIM, ONTO_OTHER_VOLUME, ONTO_NOTHING, ONTO_OTHER_FOLDER, ONTO_OTHER_PATH } type;
    const struct change *workload, *successor;
    struct container_mount before, after; /* `after` is zero for ONTO_NOTHING */
    struct change *claim;                 /* for ONTO_CLAIM */
};

struct relocations {
    struct relocation *at;
    size_t len, cap;
};

/* The claim that a StatefulSet has for one template and one pod. */
struct template_claim {
    const struct change *set;
    size_t template, ordinal;
};

/* One claim, volume, StorageClass, workload or Namespace, whether anything happens to it or not. */
struct change {
    enum kind kind;
    struct subject id;
    struct place place;
    const struct object *applied, *live, *next; /* any may be NULL */
    /* What exists now: `live`, else `applied`, else what a claim is taken to be. NULL if it is new. */
    const struct object *old;
    struct item *item; /* `old` in the inventory */
    const struct owner *owner, *next_owner;
    bool is_owned;         /* the applier has applied it */
    bool is_owner_unknown; /* only a dump has it, and nothing tells whether the applier has applied it */
    bool is_hidden;        /* the new side of its owner could not be examined */
    bool is_ambiguous;     /* for want of a namespace, it could be one of several */
    bool is_twice;         /* one side has two versions of it */
    bool is_gone;          /* a workload that was deleted by hand: `old` only tells which claims it had */
    bool is_undumped;      /* it counts as gone, but the dump has nothing from its namespace */

    const char *discord; /* how the sources disagree on whether it exists, or NULL */

    enum change_action action;
    enum data_fate data;
    struct field_changes fields;
    enum deletion deletion;       /* how `cause` deletes it */
    const struct cause *cause;    /* NULL if it stays */
    const struct change *deleter; /* its StatefulSet */
    const char *doubt;            /* it stays only if this holds, which nothing shows */

    bool holds_claims; /* of a Namespace, or of a resource whose operator deletes its claims with it */
    struct unseen_claims
        unseen; /* of a custom resource that is deleted, or whose request for storage changes */
    const struct ground *ground; /* of a deleted object that claims stand on: see change/ground.h */

    /* Of a workload: the one that takes its place, which is itself if it stays. */
    const struct change *successor;

    /* Of a workload or an operator's resource: see change/data_events.h. */
    const struct data_event *data_events;

    /* Of a claim. */
    struct template_claim made, next_made; /* `set` is NULL for a claim of no template */
    const struct operated *operated;       /* if an operator makes it: see change/operated.h */
    const struct object *volume;           /* if known */
    const struct object *taken_volume;     /* its new manifest, if the claimRef there names another claim */
    const struct change *user, *next_user; /* a workload that mounts it before, and one after */
    const struct custom_mount *custom_user, *next_custom_user; /* the same, of kinds that are not read */
    const struct custom_mount *custom_move;                    /* what its foreign user mounts instead */
    struct relocations relocations;
    struct relocations shifts;      /* lesser ones, which are more often meant than not */
    struct change *named_successor; /* by the policy's moves */
    /* New claims that no mount leads to, but that may have been meant to take its place. */
    const struct link *candidates;
    const struct change *stranger; /* if there are none: a new claim of a new workload unlike its own */
    size_t predecessors;           /* old claims that lead to it */
    bool is_discarded, is_named_in_move;
    bool is_expendable;
};

struct comparison {
    struct arena *arena;
    struct sides sides;
    struct inventory *before;      /* what exists */
    const struct inventory *after; /* of the new manifests; NULL under `only_updates` */
    VEC(struct change *) changes;
    struct notes by_object; /* from an object of any side to its change */
    struct notes refusals;  /* from the item of an operator's resource to a claim whose edit it refuses */
    /* By kind, namespace and name: the objects that go with a Namespace or a definition which stays away. */
    struct dict swept;
    struct index claims; /* an object for each claim's change */
    struct texts dumped_namespaces, discarded_makers;
};

/* Whether anything tells which objects the applier has applied. */
bool sides_know_owner(const struct sides *sides);

const struct comparison *compare(struct arena *arena, const struct sides *sides);

/* NULL if there is none, or more than one. */
struct change *comparison_claim(const struct comparison *comparison, struct str namespace, struct str name);
/* The claim that a pod volume of a new workload names. */
struct change *comparison_mounted(const struct comparison *comparison, const struct object *workload,
                                  struct str name);
/* The claim that an entry of `discard` means. A bare name that fits several gives up none of them. */
struct change *comparison_discarded(const struct comparison *comparison, const struct claim_name *name);

/* Whether a dump or a repository shows the claims of the whole cluster. */
bool comparison_sees_every_claim(const struct comparison *comparison);
/* What becomes of one of the old side's owners. */
struct owner_outlook comparison_outlook(const struct comparison *comparison, const struct owner *old);

bool change_is_rejected(const struct change *change);
/* Whether the applier sends the new manifest whole, in place of the object that exists. */
bool change_is_replaced(const struct change *change);
/* Whether it was applied, and is not in the new manifests. */
bool change_leaves(const struct change *change);
/* Whether the claim is deleted, or a mount of it shows something else. */
bool change_loses_data(const struct change *change);
/* Whether the new manifest drops the keep marker that the applier wrote. One from kubectl annotate stays. */
bool change_drops_marker(const struct change *change);
/* Why the new manifest does not reach the object that exists, or NULL. */
const char *change_skipped_by(const struct change *change);
/* Whether it is an operator's resource that is deleted, and may take its claims along. */
bool change_may_delete_claims(const struct change *change);
/* Whether `next` is a new claim that is filled from this one. */
bool change_is_cloned_to(const struct change *claim, const struct change *next);
/* Whether the dump shows that the claim never got a volume. */
bool change_is_unbound(const struct change *change);
/* The pods that a StatefulSet has before the change, and after it. */
size_t change_old_replicas(const struct change *set);
size_t change_next_replicas(const struct change *set);
/* Whether the set has a pod for this claim before the change. */
bool change_had_pod(const struct template_claim *made);
