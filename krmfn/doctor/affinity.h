/* Which nodes can reach a volume. The scheduler compares a PV's affinity with a node's labels alone, so its
 * matchFields count for nothing. */
#pragma once

#include "doctor/labels.h"

/* A node as a volume's affinity names it: by the value of a label. */
struct host {
    struct str label, value;
};

struct hosts {
    struct host *at;
    size_t len, cap;
};

struct nodes {
    struct labelled labelled;
    struct table answers; /* for the affinities that were asked about, since a zone's volumes share one */
};

bool affinity_is_set(const struct object *volume);
/* Whether a term has matchFields and nothing else, and so allows every node. */
bool affinity_is_void(const struct object *volume);
bool affinity_allows_any(struct arena *arena, const struct object *volume, struct nodes *nodes);
/* Every node that the affinity allows is one of these. None, if a term lists no values. */
struct hosts affinity_hosts(struct arena *arena, const struct object *volume);
