/* One `helm template`. */
#pragma once

#include "repo/charts/charts.h"

struct helm_call {
    struct task *task;
    struct job job;
    struct chart chart;
    bool has_chart;
    struct str kubernetes;   /* in place of the policy's */
    struct str chart_values; /* if set, in place of a folder's values.yaml */
    struct str revision;     /* if set, it follows a + in the version of a folder */
    size_t files;
    /* Set if the last file of values has stand-ins for values from Secrets. */
    struct str with_secrets, without_secrets;
};

struct helm_call helm_begin(struct task *task);
/* Later values win. */
void helm_add_values(struct helm_call *call, struct str text);
/* As --set or --set-string. These win over all values. */
void helm_set(struct helm_call *call, struct str path, struct str value, bool is_string);
/* As --set-file, so the value is on no command line. */
void helm_set_file(struct helm_call *call, struct str path, struct str value);
/* The finished job, or NULL if the task halts. Nothing in its output is made of a Secret's values. */
struct job *helm_render(struct helm_call *call, struct str release, struct str namespace);
