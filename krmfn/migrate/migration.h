/* The steps after which the cluster takes a change as it is written, with every volume on the claim that the
 * new manifests use. migrate/script.c writes them.
 *
 * A step looks at some fields of one object, and knows what they are before it and after it. So a script can
 * tell how far an earlier run got, and whether anyone else has been at work. Names in a step are valid
 * Kubernetes names. */
#pragma once

#include "change/compare.h"

enum task_action {
    TASK_EXPECT,       /* nothing is done, and the object must be as `after` says */
    TASK_EXPECT_USERS, /* each pod that mounts the claim has an owner that `after` allows */
    TASK_EXPECT_PAUSE, /* `resource` is an applier, whose fields must not be as `before` says */
    TASK_PATCH,
    TASK_DELETE,
    TASK_CREATE,
    TASK_AWAIT,     /* waits until the object of the task before is as `after` says, then applies `body` */
    TASK_STOP_PODS, /* those that the StatefulSet has left behind */
    TASK_LABEL_PODS,
};

struct migration_task {
    enum task_action action;
    const char *title;
    enum kind kind;
    struct str namespace, name;
    const char *resource;
    const char *fields;         /* a JSONPath template */
    const char *before, *after; /* shell patterns, separated by |; a missing object is `absent` */
    const struct node *body;    /* a JSON patch, DeleteOptions or a manifest */
    const char *manager;        /* for server-side apply; NULL for client-side */
    const struct object *idle;  /* a claim that no pod may mount when the patch is sent */
    const struct node *labels;  /* a merge patch for a StatefulSet's pods, or a Deployment's ReplicaSets */
    struct str uid;
};

/* In the order in which they run. */
enum task_phase { PHASE_CHECK, PHASE_RETAIN, PHASE_GROW, PHASE_WORKLOADS, PHASE_CLAIMS, PHASE_COUNT };

struct migration {
    struct arena *arena;
    struct findings *findings;
    const struct comparison *comparison;
    VEC(struct migration_task) tasks[PHASE_COUNT];
    bool is_blocked; /* the apply would fail or lose data all the same, so no script may be written */

    /* The rest is for the files of this folder. */
    const struct snapshot *live;
    struct notes settled;         /* the changes that a step or a finding is about */
    struct notes stopped;         /* the workloads whose pods must go */
    struct notes retained, moved; /* volumes and claims of the dump */
    struct texts reserved;        /* NAMESPACE/NAME of each claim that a volume waits for */
    struct texts paused;
    struct table by_stem; /* the dump's claims, by their name without an ordinal */
};

/* The comparison must have a dump. */
void migration_plan(struct migration *migration);

/* The rest is for the files of this folder. */

#define COPY_REMEDY                                                                                          \
    "Copy the files to a new claim, with pv-migrate --source OLD --dest NEW for one, or keep the old value " \
    "with --carry-over."

void migration_move_claim(struct migration *migration, const struct change *claim);
void migration_replace_workload(struct migration *migration, const struct change *workload);
