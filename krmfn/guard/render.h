/* Holds an install or upgrade between its render and its apply. Helm's post-renderer is a relay, which hands
 * the manifests to claimpin and gives Helm the answer. So what is judged is what is applied, with every
 * lookup and random value in it. Unless claimpin says yes in the end, the relay fails, and Helm with it. */
#pragma once

#include "guard/helm.h"

struct render {
    struct helm *helm;
    bool is_install;
    bool is_carried; /* the release gets a label that says so */

    struct child *command;       /* the user's own */
    struct child *post_renderer; /* the user's own, or NULL */
    struct child *rehearsal;     /* a dry run that shows Helm 3's hooks, or NULL */
    struct channel *rendered, *answer, *consent;
    struct str manifests, hooks; /* after render_await; Helm 4 has its hooks among the manifests */
};

/* The caller has set the first three fields. */
bool render_start(struct render *render);
/* Waits for Helm's manifests. It returns false, and reports nothing, if Helm ends before it has any. */
bool render_await(struct render *render);
/* Runs the user's post-renderer on them, and gets the hooks. */
bool render_complete(struct render *render);
/* Lets Helm apply these manifests. They are borrowed until render_finish returns. */
void render_approve(struct render *render, struct str manifests);
/* Ends a Helm that waits for approval. */
void render_stop(struct render *render);
/* Waits for Helm, which fails unless it has approval, and returns its exit status. */
int render_finish(struct render *render);
