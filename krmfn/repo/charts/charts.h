/* Gets a chart, from --charts or by `helm pull`, and stages it with its dependencies. A download comes from
 * the cache only if it is known by content: by its repository's index, fetched anew, or by a digest. */
#pragma once

#include "repo/charts/local_charts.h"

struct chart_address {
    struct str repository; /* http://, https:// or oci://; empty if it is not known */
    struct str name, version;
    struct str digest; /* of an OCI manifest */
    bool is_tag;       /* the version is an OCI tag, and so no range */
    bool is_plain_http;
};

/* These return false if the task halts. */
bool chart_get(struct task *task, struct chart_address address, struct chart *chart);
/* `file` is a chart's folder or its .tgz. */
bool chart_of_file(struct task *task, struct tree_file *file, struct chart *chart);
/* A file in a packaged chart. If there is none, the task fails unless it `is_optional`. */
bool chart_unpack_file(struct task *task, const struct chart *chart, struct str path, bool is_optional,
                       struct str *text);

/* Returns its path in the stage, which starts with `path`. */
struct str chart_stage(struct task *task, struct staging *stage, const struct chart *chart, struct str path);
