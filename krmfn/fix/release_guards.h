/* What must hold before generated patches go into a HelmRelease: they were made from its own render, and Flux
 * can apply them. */
#pragma once

#include "edit/edit.h"
#include "fix/release.h"
#include "kube/overlay.h"

extern const struct rule rule_wrong_render, rule_patches_unusable;

/* Reports a render that `helm template` made under another name or for another namespace. `overlays` are
 * those of the release's file, and may be NULL. */
void release_check_render(const struct analysis *analysis, const struct release *release,
                          const struct overlays *overlays, const struct input *render);
/* Reports what would go wrong if the HelmRelease `root` ran any patches on the render. */
void release_check_usable(struct findings *findings, const struct node *root, struct place place,
                          struct subject local_config);
