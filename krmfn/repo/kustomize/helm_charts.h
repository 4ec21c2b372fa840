/* A kustomization's helmCharts. With --enable-helm, kustomize would hand the repository's own words to Helm
 * as options, and download behind claimpin's back. So each chart is rendered like any other, and kustomize
 * gets the result as a resource. */
#pragma once

#include "repo/task.h"

/* The staged result is named after the kustomization's file, with this and a number. */
#define INFLATION_SUFFIX ".claimpin-chart-"

/* Returns the resources that stand for the charts. One that cannot be rendered is a gap in the unit.
 * `namespace` is that of the charts which name none. */
const struct node *helm_charts_stage(struct task *task, struct job *job, struct tree_file *file,
                                     const struct node *kustomization, struct str namespace);
