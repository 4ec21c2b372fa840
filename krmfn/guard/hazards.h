/* What Helm does besides applying the manifests: it runs hooks, and it may undo an apply that fails. */
#pragma once

#include "change/compare.h"
#include "guard/helm.h"

/* The manifests with only those hooks that run at `event`, such as "upgrade", from among them and from
 * `hooks`. With a NULL event no hook runs. */
const struct snapshot *hooks_running(const struct snapshot *manifests, const struct snapshot *hooks,
                                     const char *event);
/* The manifests with what the hooks of their revision have left in the cluster, of the kinds that no dump
 * shows. */
const struct snapshot *hooks_left(const struct snapshot *manifests, const struct snapshot *hooks);
/* Reports a hook that mounts a claim which the chart has, and which the edits have done away with. */
void hooks_report_stranded(struct findings *findings, const struct snapshot *rendered,
                           const struct snapshot *next);
/* Reports the claims that exist, that the change takes over, and that Helm deletes if the change fails. */
void undo_report(const struct helm *helm, const struct comparison *comparison, struct findings *findings);
/* Reports the objects that a rollback to the revision `target` brings back, and that were never deleted. Helm
 * 3 fails at the first of them. */
void rollback_report_survivors(const struct comparison *comparison, size_t target, struct findings *findings);
/* Reports the claims that are needed, and that only a running pod still keeps from being deleted. */
void terminating_report(const struct comparison *comparison, struct findings *findings);
