/* The sides of a change that Helm is about to make, and the verdict on them. Each function leaves the plan
 * and the findings in the run, and returns whether Helm may go on. */
#pragma once

#include "change/compare.h"
#include "cli/run.h"
#include "guard/cluster.h"
#include "guard/memory.h"

struct judgement {
    struct run *run;
    struct helm *helm;
    struct cluster cluster; /* requested, and not yet awaited */
    const char *release;
    struct revision last;
    struct revision base; /* that an upgrade starts from; 0 for an install */

    /* The functions below set these. */
    const char *title;             /* what was judged */
    const char *event;             /* at which Helm runs hooks */
    struct input hooks, old_hooks; /* those that are not among the manifests; the caller closes both */
    struct input carried;          /* the manifests of `witness`, if they are needed; to be closed too */
    bool is_install;
    enum memory recalled, wish;     /* what the release remembers, and the same with the flags applied */
    struct revision witness;        /* where `recalled` is written */
    const struct revision *target;  /* of a rollback */
    const struct finding *obstacle; /* the first finding of the plan that stops Helm, or NULL */
    struct sides sides;
};

/* Reads the policy and the release's memory, which Helm's command line depends on. */
bool judge_before_render(struct judgement *judgement);
/* `edited` gets the manifests that Helm is to apply. */
bool judge_render(struct judgement *judgement, struct str manifests, struct str hooks, struct str *edited);
bool judge_rollback(struct judgement *judgement, const struct revision *target);
/* `revisions` has the last one of each release among the operands. */
bool judge_uninstall(struct judgement *judgement, const struct revision *revisions);
