/* One Argo CD may apply to several clusters, but an analysis is of one: a claim that is removed from one
 * cluster must not seem to stay because another has its namesake. */
#pragma once

#include "repo/task.h"

/* The cluster that an Application applies to. Empty for other units. */
struct str destination_of(const struct unit *unit);
/* Whether --destination leaves out the whole Application, which then need not be rendered. */
bool destination_is_other(const struct task *task);
/* Notes the unit's cluster. Under --destination, drops what goes to Argo CD's own cluster, but for what leads
 * on to other units. */
void destination_filter(struct task *task);
/* Leaves a finished unit not examined if another cluster has a namesake of its claims. */
void destination_check(struct task *task);
