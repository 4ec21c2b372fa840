/* From what --repo names to the clusters that a checkout describes, each with its entries. */
#pragma once

#include "repo/files/disk.h"
#include "repo/repo.h"

struct cluster {
    struct clusters *all; /* of its checkout */
    struct str name;
    struct paths entries;    /* from the checkout's root */
    enum applier applier;    /* APPLIER_UNKNOWN if the entries do not show it */
    const char *destination; /* the one of Argo CD's clusters to look at, or NULL */
};

struct clusters {
    VEC(struct cluster) each;
    bool are_found;          /* rather than named */
    bool had_entries;        /* the old commit has some too, so a cluster that is empty there is a new one */
    bool is_one_named_entry; /* the user has named it, and it is not the root */
    struct strs left_out;    /* Kustomizations and Applications that nothing applies, and that are no entry */
    struct strs unapplied;   /* files with claims that no entry leads to */
};

/* `named` has the arguments of --repo, of which the renderer was opened with the first. The checkout's root
 * stands for the entries that are found in it. With `old_ref`, those are that commit's entries and the ones
 * that are new since, so that switching an application off is seen as a deletion. False after reporting. */
bool clusters_find(struct renderer *renderer, const struct paths *named, const char *old_ref,
                   struct clusters *clusters);
