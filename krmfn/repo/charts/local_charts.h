/* The charts in the folders of --charts. */
#pragma once

#include "repo/task.h"

/* A folder, or the bytes of a .tgz. */
struct chart {
    struct str name, version;
    struct tree_file *folder;
    struct str archive;
    struct digest digest; /* of the archive */
    struct str range;     /* that it was chosen for, unless one version was asked for */
};

/* The newest one that `range` allows, or NULL: also if the task halts. */
const struct chart *local_charts_find(struct task *task, struct str name, struct str range);
/* "; it has 1.0.0, 1.1.0", or "". */
const char *local_charts_hint(struct task *task, struct str name);

/* One version, rather than a range. */
bool version_is_exact(struct str version);
/* Reads Chart.yaml for the name and the version. Returns false after failing. */
bool chart_of_folder(struct task *task, struct tree_file *folder, struct chart *chart);
/* Asks Helm for the name and the version of an archive. False if the task halts. */
bool chart_identify(struct task *task, struct chart *chart);
void chart_stage_archive(struct staging *stage, struct str path, const struct chart *chart);
