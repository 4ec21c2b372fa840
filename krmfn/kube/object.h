/* A Kubernetes object of a kind that claimpin reads. The plain filter parses objects of other kinds and
 * forgets them.
 *
 * It never changes once it is read, so it can take part in several analyses. Each keeps its own notes. */
#pragma once

#include "base/finding.h"
#include "kube/binding.h"
#include "kube/owner.h"
#include "yaml/path.h"
#include "yaml/stream.h"

enum kind {
    KIND_OTHER,
    KIND_VOLUME,
    KIND_CLAIM,
    KIND_DEPLOYMENT,
    KIND_STATEFUL_SET,
    KIND_DAEMON_SET,
    KIND_REPLICA_SET,
    KIND_JOB,
    KIND_CRON_JOB,
    KIND_POD,
    KIND_AUTOSCALER,
    KIND_STORAGE_CLASS,
    KIND_NODE,
    KIND_ATTACHMENT,
    KIND_NAMESPACE,
    KIND_COUNT,
};

enum origin {
    ORIGIN_INPUT,
    ORIGIN_ELSEWHERE, /* in sight, never written: --with and local-config */
    ORIGIN_DUMP,
    ORIGIN_CREATED,
};

struct object {
    struct subject id; /* the namespace is the effective one, and empty when unknown */
    enum kind kind;
    enum origin origin;
    const struct node *root;
    /* Looked up once, while the tree is still in the cache. Any may be NULL. */
    const struct node *annotations;
    const struct terms *terms;              /* of a claim or a volume */
    const struct node *volumes, *templates; /* of a workload */
    bool is_encrypted, is_skipped;

    const struct document *document; /* of a created object: the one that it is written into */
    size_t item;                     /* its index in a list document, or NOT_AN_ITEM */
    struct str folder;               /* if set, an unknown namespace matches only in this folder */
    const struct overlays *overlays; /* those that include its file, or NULL */
    const struct owner *owner;       /* what applies it, if a repository tells */
    const struct object *original;   /* of an edited version: the object as it is written */
};

#define NOT_AN_ITEM SIZE_MAX

struct objects {
    const struct object **at;
    size_t len, cap;
};

enum namespace_proof {
    NAMESPACE_UNPROVEN, /* objects of other kinds only speak against a namespace, not for one */
    NAMESPACE_SHARED,   /* by the claims and workloads */
    NAMESPACE_FORCED,   /* by kustomize, which leaves claimRefs behind */
};

/* The one namespace that all of the input is in. */
struct sole_namespace {
    struct str name;
    enum namespace_proof proof;
};

/* A kind of the same name in another API group is KIND_OTHER. */
enum kind kind_of(struct str api_version, struct str name);
const char *kind_name(enum kind kind);
bool kind_is_workload(enum kind kind);
/* Whether its pods run to an end. */
bool kind_is_task(enum kind kind);
bool kind_is_namespaced(enum kind kind);
/* Where a workload keeps its pod, which has `metadata` and `spec`. */
struct path kind_pod_path(enum kind kind);

/* The items of a typed list name no kind or apiVersion, so both are given. */
struct object *object_new(struct arena *arena, const struct node *root, struct str api_version,
                          struct str kind);
/* Another version of the object, in the same place. */
const struct object *object_with_root(struct arena *arena, const struct object *object, struct node root);
/* An object that is to be written in front of `before`. */
struct object *object_created(struct arena *arena, struct node *root, const struct object *before);
const struct object *object_as_written(const struct object *object);
const struct node *object_annotation(const struct object *object, const char *key);
bool object_annotation_is(const struct object *object, const char *key, const char *value);
struct str object_phase(const struct object *object);
bool object_is(const struct object *object, const char *phase);
struct str object_uid(const struct object *object);
/* NAMESPACE/NAME, or the name alone. */
const char *object_path(struct arena *arena, const struct object *object);
bool object_is_owned_by(const struct object *object, const char *kind);
/* One field of a PV's claimRef. */
struct str volume_ref(const struct object *volume, const char *field);
/* The NAMESPACE/NAME in it. */
const char *volume_ref_path(struct arena *arena, const struct object *volume);
/* Released, or Failed while it was being reclaimed. */
bool volume_is_released(const struct object *volume);
/* Empty if the claim has none, or is NULL. */
struct str claim_volume_name(const struct object *claim);
struct place object_place(const struct object *object);
/* At one of its nodes, or at the object if that is NULL or new. */
struct place object_place_at(const struct object *object, const struct node *node);
