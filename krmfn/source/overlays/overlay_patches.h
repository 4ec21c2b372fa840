/* Which fields a kustomization's patches change. It errs towards "this one may": a target's selectors are
 * ignored, and a name that is a pattern stands for any name. The overlay borrows from what it is given. */
#pragma once

#include "kube/overlay.h"

/* What a patch says about the spec of Flux Kustomizations that another one applies. */
struct amendment {
    struct str name; /* empty is any name */
    const struct node *spec;
};

struct amendments {
    struct amendment *at;
    size_t len, cap;
};

/* Adds what a strategic merge or JSON patch changes. `target` may be NULL. Text that does not parse adds
 * nothing, since kustomize refuses it. */
void overlay_add_patch(struct arena *arena, struct overlay *overlay, const struct source *patch,
                       const struct node *target, struct amendments *amendments);
/* Adds a force marker that a kustomization, or a Flux Kustomization's spec, gives to every object. */
void overlay_add_common_markers(struct arena *arena, struct overlay *overlay, const struct node *root);
/* Adds the replicas that a HorizontalPodAutoscaler allows. */
void overlay_add_autoscaler(struct arena *arena, struct overlay *overlay, const struct node *root);
/* Adds an entry of a kustomization's `replicas`, or of its `replacements`. */
void overlay_add_replicas(struct arena *arena, struct overlay *overlay, const struct node *entry);
void overlay_add_replacement(struct arena *arena, struct overlay *overlay, const struct node *entry);
