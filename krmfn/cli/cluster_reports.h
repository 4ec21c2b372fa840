/* One report of the runs for several clusters. JSON and SARIF stay one document. */
#pragma once

#include "cli/clusters.h"

/* Gives `run` the findings, the edits and the report parts of its clusters' runs, which it borrows. */
void cluster_reports_merge(struct run *run);
