/* Chooses the pairs of a dump that are worth keeping. Its objects have yet to go through the filter. */
#pragma once

#include "claims/snapshot.h"

#define HARVEST_DUMP "kubectl get pv,pvc,sts,sc -A -o yaml"

struct harvest {
    struct findings *findings;
    const struct snapshot *dump;
    const struct snapshot *with; /* what is applied from elsewhere, and so left out */
    struct str namespace;        /* empty for all */
    bool pins_owned;             /* a claim that a chart or a StatefulSet makes gets a pin, and is left out */
    bool volumes_only;

    struct node *objects; /* a list: each volume, then its claim */
    struct node *policy;  /* a StoragePolicy with the pins */
};

/* False, with a finding, if the dump has nothing of the namespace. */
bool harvest_has_namespace(const struct harvest *harvest, bool counts_workloads);
void harvest_gather(struct harvest *harvest);
