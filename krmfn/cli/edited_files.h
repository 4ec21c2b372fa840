/* What fix and diff share: the edits of every cluster, as splices in one set of files. */
#pragma once

#include "cli/repo_edit.h"

/* As run_edit_cluster. A file that several clusters build gets only the edits that suit them all. */
bool run_edit_files(struct run *run, struct edited_files *files);
