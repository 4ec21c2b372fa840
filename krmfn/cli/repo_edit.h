/* The edits of one run as splices in the files that it read, with or without --repo. */
#pragma once

#include "cli/run.h"
#include "fix/seen_builds.h"

/* What the other clusters of the checkout mean for the files that they build too. */
struct other_clusters {
    struct seen_builds seen;
    struct dict contested; /* from a file's path to the name of a cluster that needs other edits in it */
};

struct edited_files {
    struct file **at; /* those with splices, in the order to write them */
    size_t len, cap;

    bool is_for_reading;                 /* the caller wants them in the order that they were read */
    bool starts_policy;                  /* under --repo, the caller writes a policy if there is none */
    const struct other_clusters *others; /* or NULL */

    /* Set if that policy is to be written. Every claim has then been protected. */
    const char *policy_path;
    bool is_policy_applied; /* it lies in a folder that a cluster applies */
};

/* Reads the input and its context, edits, and settles the findings. With --repo, the edits have been seen
 * to arrive in a second render. False too if there are several clusters. */
bool run_edit_cluster(struct run *run, struct edited_files *files);
