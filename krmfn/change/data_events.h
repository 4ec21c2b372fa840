/* What a change means for the files that stay on a volume: whether the new program can read them, looks for
 * them where they are, has their password, and may write them. The summary, the findings and carry-over's
 * refusals are all made from these events. */
#pragma once

#include "change/compare.h"

enum data_topic {
    DATA_OF_OTHER_VERSION,
    DATA_IN_OTHER_FOLDER,
    DATA_UNDER_OTHER_SECRET,
    DATA_OF_OTHER_USER,
    DATA_UNJUDGED, /* the image changes in a way that the catalog cannot judge; there is no finding */
};

struct data_event {
    enum data_topic topic;
    enum severity severity;
    struct place place; /* in the new manifest */
    const struct change
        *claim; /* of a StatefulSet, the first pod's; NULL for a pod volume and for an operator */
    const char *summary, *message, *remedy;
    const struct data_event *next;
};

/* Gives the changes of workloads and of operators' resources their `data_events`. It runs once claims have
 * their deletions, and workloads their successors. */
void changes_follow_data(struct comparison *comparison);
/* The summaries of a change's events in one line, which is empty if it has none. */
const char *describe_data_events(struct arena *arena, const struct change *change);
