/* What the cluster has now, asked of the user's kubectl with the connection that Helm uses. */
#pragma once

#include "guard/helm.h"
#include "source/input.h"

struct cluster {
    struct helm *helm;
    struct paths connection; /* kubectl's flags */
    struct paths environment;
    struct child *version_request;
    VEC(struct listing *) listings;
    struct texts namespaces; /* those that were asked for */

    /* After cluster_await. */
    struct str version;         /* such as 1.34 */
    unsigned listed, forbidden; /* a bit for each enum kind */
};

/* Starts to ask for the version, the volumes, the classes and what the release's namespace has. */
void cluster_request(struct cluster *cluster, struct helm *helm);
/* Starts to ask for the other namespaces that these objects are in, or are. */
void cluster_request_more(struct cluster *cluster, const struct input *manifests);
/* Reads the answers as a dump. A kind that the account may not list is no failure. */
bool cluster_await(struct cluster *cluster, struct input *dump);
/* Says which kinds could not be listed. Unlisted claims are a warning if `has_storage`. */
void cluster_report_unseen(const struct cluster *cluster, struct findings *findings, bool has_storage);
