/* What exists: one record for each claim, whoever makes it, and an item for every other object that a claim
 * can go with. plan, audit and the checks all read this, and ask fate.h what an event does to it.
 *
 * Everything lives in the inventory's arena. Where a fact is missing, the worse answer is recorded with its
 * assumption. */
#pragma once

#include "appliers/applier.h"
#include "catalog/operators/operator.h"
#include "claims/snapshot.h"
#include "policy/policy.h"

/* The claims that are listed for one StatefulSet's template, and for all templates together. */
enum { MAX_ORDINALS = 1000, MAX_TEMPLATE_CLAIMS = 100000 };

struct item {
    struct subject id;
    enum kind kind;
    struct place place;
    /* The manifest may be one of --with. Both are NULL for a claim that a maker only asks for, and for a
     * resource that only the ownerReference of a claim tells of. */
    const struct object *manifest, *live;
    const struct object *object;    /* what exists: `live`, else `manifest`, else what its maker asks for */
    const struct owner *owner;      /* NULL unless the manifests' appliers have applied it */
    struct item *twin;              /* the same object as another owner applies it */
    const struct owner *stands_for; /* of a Kustomization, HelmRelease or Application */
    const char *doubt;              /* of a maker: why it may have more claims than are listed */
    const char *gap;                /* of a resource of the catalog: which of its claims are not listed */
    bool is_cut;                    /* of a maker: its claims pass a limit */
};

struct claim_mount {
    struct str kind, name;
    const struct object *workload; /* NULL for a custom resource */
    struct str pod_volume;         /* or the claim template */
};

struct claim_record {
    struct item item; /* first, so that record_of works */
    const struct node
        *request;       /* the claim or template that a new cluster gets; NULL if only the dump has it */
    struct terms terms; /* with the class that the cluster gave it, or would give it */

    const struct item *maker;      /* its StatefulSet or its operator's resource, or NULL */
    const struct made_claim *made; /* if the catalog knows the maker */
    struct str template;           /* of a StatefulSet's claim */
    size_t ordinal;
    bool is_surplus; /* the dump has it beyond the replicas that `made` asks for */
    VEC(struct claim_mount) mounts;

    const struct item *volume, *class; /* if in sight */
    struct str volume_name;            /* empty if it is not known */
    bool has_volume_choice;            /* it is on one of several PVs in sight */
    bool may_be_provisioned;           /* it need not be on `volume`, so `class` counts too */
    const char *assumption;            /* about its volume, or NULL */
};

/* A custom resource may stand for claims that the inventory cannot list. */
struct unseen_claims {
    enum { UNSEEN_NONE, UNSEEN_OF_OPERATOR, UNSEEN_OF_APPLIER, UNSEEN_OF_DEFINITION } type;
    const char *reason;
    bool can_be_rendered; /* by --repo */
};

/* What an inventory is taken of. Any snapshot may be NULL. */
struct stock {
    const struct snapshot *manifests, *with, *live;
    const struct policy *policy;
    const struct owner *owner; /* of the manifests that have none of their own */
    /* NULL for a stream, which may be any part of what is applied. For a repository: the namespaces in which
     * a part that was not examined may put objects, where "" stands for all. */
    const struct texts *unseen;
    /* Whether two owners apply to different clusters. Optional. */
    bool (*are_apart)(const struct owner *a, const struct owner *b);
};

struct inventory {
    struct arena *arena;
    struct stock stock;
    VEC(struct item *) items;          /* without twins */
    VEC(struct claim_record *) claims; /* those of them that are claims */
    struct custom_mounts unmade;       /* the manifests' mounts of claims that nothing in sight makes */
    const struct link *namespaces;     /* the Namespaces that the manifests have */
    struct applier_facts facts;
    struct backup_view *backups; /* claims/backup.c fills it on first use */
    struct notes by_object;
    struct dict by_name, definitions;
    struct str default_class; /* `ptr` is NULL when nothing tells */
};

const struct inventory *inventory_of(struct arena *arena, struct stock stock);

/* The same in steps, for a caller that knows better which manifest and which dumped object are one, or who
 * has applied a dumped object. inventory_complete adds whatever was not added. */
struct inventory *inventory_open(struct arena *arena, struct stock stock);
struct item *inventory_add(struct inventory *inventory, const struct object *manifest,
                           const struct object *live, const struct owner *owner);
void inventory_complete(struct inventory *inventory);
/* Adds a claim that only a mount tells of, after inventory_complete. */
struct claim_record *inventory_assume(struct inventory *inventory, const struct object *claim);

/* Whether everything that is applied to this namespace is in sight. */
bool inventory_sees_all(const struct inventory *inventory, struct str namespace);
/* The item of a manifest or of a dumped object, or NULL. */
const struct item *inventory_item(const struct inventory *inventory, const struct object *object);
/* The items of this kind, namespace and name. An unknown namespace, on either side, matches any other if
 * nothing matches exactly. */
const struct link *inventory_named(const struct inventory *inventory, struct str kind, struct str namespace,
                                   struct str name);
/* NULL if there is none, or more than one. */
const struct claim_record *inventory_claim(const struct inventory *inventory, struct str namespace,
                                           struct str name);
/* The operator's claim whose name has a * in place of one word of this name, or NULL. */
const struct claim_record *inventory_pattern_for(const struct inventory *inventory, struct str namespace,
                                                 struct str name);
/* The version of another inventory's item that this one's manifests have, that of the same owner first; or
 * NULL. */
const struct item *inventory_namesake(const struct inventory *inventory, const struct item *other);

/* NULL unless the item is a claim. */
const struct claim_record *record_of(const struct item *item);
/* What applies the claim, or else its maker. NULL for a claim that is looked after elsewhere. */
const struct owner *record_owner(const struct claim_record *record);
/* Whether the policy or an annotation says that nobody needs its data. */
bool record_is_expendable(const struct inventory *inventory, const struct claim_record *record);
struct unseen_claims resource_unseen_claims(struct arena *arena, const struct item *resource);
bool item_is_namespaced(const struct item *item);
/* The version that a new cluster gets: the manifest, or else what exists. NULL for NULL. */
const struct object *item_as_written(const struct item *item);
/* The dump's copy of an object of any kind, or NULL. The dump may be NULL. */
const struct object *dumped_copy(const struct snapshot *live, const struct object *object);

/* The default StorageClass, once `written` is applied over `live`. Any snapshot may be NULL. */
const struct object *default_class_of(const struct snapshot *written, const struct snapshot *with,
                                      const struct snapshot *live);
/* Whether a PV, or what a StorageClass makes, keeps its data when the claim is deleted. */
bool supply_retains(const struct object *supply);
/* How many claims of each template a StatefulSet with so many replicas has. */
size_t set_claim_count(const struct object *set, size_t replicas);
/* Whether the set's retention policy says Delete for "whenDeleted" or "whenScaled", and the cluster heeds
 * that. */
bool set_deletes_claims(const struct policy *policy, const struct object *set, const char *when);
