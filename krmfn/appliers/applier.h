/* What Helm, Flux, Argo CD and the other appliers do to the objects that they apply. Each applier is one
 * struct in one file of this folder. Other code asks these functions, and never asks which applier it has.
 *
 * A marker counts only once it has been applied, so give these functions the object as the cluster has it,
 * where that is known. */
#pragma once

#include "kube/object.h"

enum removal {
    REMOVAL_PRUNE,     /* the object leaves the manifests */
    REMOVAL_UNINSTALL, /* the object's owner is deleted */
};

/* An answer, with what it assumes. The assumption is NULL if the answer is certain. */
struct ruling {
    bool deletes;
    const char *assumption;
};

/* What the objects in sight tell about the installed appliers. Zero is nothing. */
struct applier_facts {
    size_t argocd_version; /* 304 for 3.4 */
    struct str argocd_tracking;
};

struct hook {
    const char *marker; /* the annotation that makes the object a hook, or NULL */
    struct str phases;
    bool is_deleted;        /* when it runs: before it is made again, or once it has succeeded */
    bool runs_at_any_apply; /* whatever its phases say */
    bool leaves_owner;      /* an ordinary object that becomes this hook is pruned */
};

/* How a new version of an object reaches the API server. */
struct sending {
    bool is_server_side;
    bool is_replacing; /* the manifest is sent whole, unmerged */
    /* What makes the applier delete the object to get a rejected change through, or NULL. Together with
     * `is_replacing`, the object is deleted at every apply. */
    const char *force;
};

/* One object that is applied over an earlier version. `applied` and `existing` may be NULL. */
struct delivery {
    const struct owner *owner;
    const struct object *next, *applied, *existing;
};

/* What the garbage collector does with the objects that a removed object owns. */
enum propagation {
    PROPAGATION_BACKGROUND, /* it deletes them once the object is gone */
    PROPAGATION_FOREGROUND, /* it deletes them while the object's finalizers still run */
    PROPAGATION_ORPHAN,     /* it leaves them */
};

enum remediation { REMEDIATION_NONE, REMEDIATION_ROLLBACK, REMEDIATION_UNINSTALL };

/* A function that is NULL stands for "no", or for "as the owner says". */
struct applier_rules {
    const char *name;
    const char *marker_key;  /* the annotation that keeps an object, or NULL */
    const char *keep_marker; /* KEY: VALUE against a prune */
    const char *full_marker; /* KEY: VALUE against a prune and an uninstall */
    const char *field_manager;
    const char *chart_advice; /* how to change what a chart renders, if no patch can */
    bool is_server_side, prunes;
    bool stores_release; /* it keeps the manifests, without hooks, and adopts only objects with its marks */
    bool applies_sets_first; /* a StatefulSet makes its claims before the written ones arrive */
    bool builds_with_flux;   /* it builds a folder, and substitutes variables, as a Kustomization does */
    bool lacks_lookup; /* it renders charts without the cluster, so their random values are drawn at every
                          render */
    bool refuses_conflicts; /* it fails on a field that another manager has set */

    bool (*is_marked)(const struct object *object, enum removal removal);
    struct str (*marking)(struct arena *arena, const struct object *object);
    struct ruling (*removes)(const struct owner *owner, const struct object *object, enum removal removal,
                             const struct applier_facts *facts);
    /* Whether it deletes a StatefulSet's claim along with the set, although it never applied the claim. */
    struct ruling (*removes_made)(const struct owner *owner, const struct object *set,
                                  const struct applier_facts *facts);
    enum propagation (*propagation)(const struct owner *owner, enum removal removal);
    bool (*updates_before_pruning)(const struct owner *owner, const struct object *pruned);
    struct hook (*hook)(const struct object *object);
    const char *(*force_marker)(const struct object *object);
    struct sending (*sending)(const struct delivery *delivery);
    /* The marker for which it leaves an existing object as it is, or NULL. Either object may be NULL. */
    const char *(*skips_update)(const struct object *next, const struct object *existing);
    /* Whether it sends the live value of this field in place of the manifest's. */
    bool (*keeps_field)(const struct owner *owner, const struct object *object, const struct path *path);
    /* Why the API server refuses the owner's own manifest as invalid, or NULL. */
    const char *(*refusal)(struct arena *arena, const struct owner *owner);
    /* What follows a failed upgrade. */
    enum remediation (*remediation)(const struct owner *owner);
    /* The namespace and name of the owner that a dumped object says it has. Either may be empty. */
    struct subject (*marks)(const struct object *live);
    /* Whether the dumped object has a mark that only this applier writes. */
    bool (*has_applied)(const struct object *live);
    void (*survey)(const struct object *object, struct applier_facts *facts);
};

const struct applier_rules *applier_rules(enum applier applier);
/* APPLIER_UNKNOWN gives the worst answer of all appliers. */
bool applier_is_known(enum applier applier);

/* The appliers that the policy's `protect` can name, in the order of its bits. */
enum { PROTECTOR_COUNT = 3 };
extern const enum applier protectors[PROTECTOR_COUNT];
/* The bit of `protect` that gives this applier's marker, or 0. */
unsigned applier_protect_bit(enum applier applier);

/* What the program does unless it is told otherwise. */
struct owner applier_defaults(enum applier applier);
/* "Helm", "Flux" and so on. */
const char *applier_name(enum applier applier);
/* The annotation with which it keeps what leaves the manifests, as `KEY: VALUE`, or NULL. */
const char *applier_keep_marker(enum applier applier);

/* Whether the object's markers make it stay when it leaves the manifests, or when its owner is deleted. */
bool applier_keeps(enum applier applier, const struct object *object);
bool applier_keeps_on_uninstall(enum applier applier, const struct object *object);
/* The value for the annotation `key` that makes it keep the object. Empty if the object has a say already. */
struct str applier_marking(struct arena *arena, enum applier applier, const struct object *object,
                           const char **key);
/* Whether the owner deletes the object, markers and settings counted. `manifest` may be NULL. */
struct ruling applier_removes(const struct owner *owner, const struct object *manifest,
                              const struct object *existing, enum removal removal,
                              const struct applier_facts *facts);
struct hook applier_hook(enum applier applier, const struct object *object);
/* `event` is "install", "upgrade", "rollback" or "delete". */
bool hook_is_deleted_at(struct hook hook, const char *event);
/* Whether any applier takes the object for a hook. */
bool object_is_hook(const struct object *object);
/* The marker for which it deletes the object to get a rejected change through, or NULL. `object` may be NULL.
 */
const char *applier_force_marker(enum applier applier, const struct object *object);
struct sending applier_sending(const struct delivery *delivery);
const char *applier_skips_update(enum applier applier, const struct object *next,
                                 const struct object *existing);
struct subject applier_marks(enum applier applier, const struct object *live);
/* Whether the dumped object carries the marks of the release, Kustomization or Application [NAMESPACE/]NAME.
 */
bool applier_owns(enum applier applier, struct str name, const struct object *live);
/* The Argo CD Application that has the dumped object, if any. Its common label counts only if `declared` is
 * Argo CD. */
struct subject application_of(const struct object *live, enum applier declared);
/* Adds what the object tells about any applier. */
void appliers_survey(const struct object *object, struct applier_facts *facts);

/* Whether the two are one Kustomization, HelmRelease or Application, in any state of a repository. */
bool owners_are_same(const struct owner *a, const struct owner *b);
/* "HelmRelease/notes", or "Helm" for a plain stream. */
const char *owner_title(struct arena *arena, const struct owner *owner);
