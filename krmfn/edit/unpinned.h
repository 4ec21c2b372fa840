/* The claims that will take any volume that fits: unpinned claims, claim templates, operators' claims, and
 * the cluster's Pending claims. They are grouped, so that no question compares every claim with every volume.
 */
#pragma once

#include "edit/analysis.h"

struct unpinned {
    const struct object *object;
    const struct node *node; /* the claim, or the part of `object` that asks for it */
    const struct node *selector;
    struct terms terms;
    size_t count;   /* of claims; a template makes several */
    bool is_chosen; /* the policy says that any selected volume will do */
    struct unpinned_group *group;
    struct str made_name; /* of an operator's series: its first claim */
};

struct unpinned_claims {
    VEC(struct unpinned *) at_stake; /* those of the input that have no volume yet, if any in sight is free */
    VEC(struct unpinned_group *) groups;
    struct table by_likeness, by_bucket;
    struct table by_volume_name; /* those that are not bound, but wait for one volume */
    VEC(const struct volume *) free_volumes;
    struct table free_by_class;
};

/* What a claim that names no class is taken to have. */
enum unset_class { UNSET_FITS_ANY, UNSET_IS_DEFAULT };

void unpinned_collect(struct analysis *analysis);
/* An object other than `except` that could take the volume, or NULL. */
const struct object *unpinned_find_rival(const struct analysis *analysis, const struct volume *volume,
                                         enum unset_class unset, const struct object *except);
/* The two largest free volumes that fit it. Returns how many there are. */
size_t unpinned_volumes(const struct unpinned *unpinned, const struct volume *found[2]);
/* The one free volume that fits an unpinned claim or template in sight, whatever class it may get, or NULL.
 */
const struct volume *unpinned_only_fit(const struct analysis *analysis, const struct node *claim);
/* "it", "its claim template NAME" or "its claim NAME". */
const char *unpinned_title(struct arena *arena, const struct unpinned *unpinned);

bool volume_is_free(const struct volume *volume);
/* The first of a class, or NULL. */
const struct volume *free_volume_of_class(const struct analysis *analysis, struct str class);
