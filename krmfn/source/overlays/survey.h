/* Finds the kustomizations and Flux Kustomizations of a tree. An overlay is seldom inside the folder that
 * it changes, so the tree is the whole checkout. What cannot be read there is passed over. */
#pragma once

#include "source/overlays/kustomization.h"

/* Adds those in and below the resolved `folder`, or in the checkout that holds it. `surveyed` has the trees
 * that were done before. */
void survey_around(struct kustomizations *all, struct str folder, struct texts *surveyed);
