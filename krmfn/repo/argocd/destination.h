/* One Argo CD may apply to several clusters, but an analysis is of one: a claim that is removed from one
 * cluster must not seem to stay because another has its namesake. */
#pragma once

#include "repo/task.h"

#define OWN_CLUSTER "in-cluster"
#define CLUSTER_SECRET_LABEL "argocd.argoproj.io/secret-type"

/* The template of an ExternalSecret or a SealedSecret. For any other object, the object itself. */
const struct node *cluster_secret_of(const struct node *root);
/* Whether the object is a Secret that registers a cluster with Argo CD, or makes one. */
bool is_cluster_secret(const struct node *root);

/* The cluster that an Application applies to. Empty for other units. */
struct str destination_of(const struct unit *unit);
/* Whether --destination leaves out the whole Application, which then need not be rendered. */
bool destination_is_other(const struct task *task);
/* Notes the unit's cluster. Under --destination, drops what goes to Argo CD's own cluster, but for what leads
 * on to other units. */
void destination_filter(struct task *task);
/* All the destinations of both states, if two of them have claims of one name in either. Otherwise none.
 * `old` may be empty. */
struct paths destinations_apart(struct arena *arena, const struct repo *now, const struct repo *old);
/* Leaves a finished unit not examined if another cluster has a namesake of its claims. */
void destination_check(struct task *task);
