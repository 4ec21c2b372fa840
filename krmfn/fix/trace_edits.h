/* Takes the edits to rendered objects back to where those are written: into the object's own document, or
 * into the postRenderers of its HelmRelease. A document gets an edit only if all its builds want that one. */
#pragma once

#include "fix/worktree.h"
#include "source/overlays/other_builds.h"

extern const struct rule rule_cannot_fix;

/* The objects that are rendered from one document. */
struct builds {
    VEC(const struct rendered *) all;
};

struct edit_trace {
    struct worktree *worktree;
    const struct repo *repo; /* the state that was analysed, without the patches that are made anew */
    struct other_builds others;
    const struct dict *contested; /* from a path to a cluster that needs other edits there; or NULL */
    bool carries_over;
    struct notes holds;         /* from an object's id to why it gets no edits */
    struct notes held_releases; /* their targets: they keep the patches that they have */

    /* For one analysis. */
    struct analysis *analysis;
    struct notes states;        /* from a struct rendered */
    struct notes own_edits;     /* from a struct rendered: its state without what goes to commonAnnotations */
    struct texts common_values; /* that commonAnnotations are given */
    struct notes builds;        /* from a document to the objects that are rendered from it */
    struct notes releases;      /* from a unit to the analysis cut down to its objects */
};

bool unit_is_release(const struct unit *unit);

/* Gives the worktree its rewrites and splices. An object whose edits have no place is marked unsafe, which
 * outdates the analysis: its partner's edits may rest on them. */
void edit_trace_run(struct edit_trace *trace, struct analysis *analysis);
/* Leaves the object its keep markers alone, since plan would raise `alarm` for its other edits. */
void edit_trace_hold_rejected(struct edit_trace *trace, struct object_state *state,
                              const struct finding *alarm);
/* Once nothing is outdated: says why objects were held back, runs the guards of each HelmRelease, and takes
 * the edits that a release has already out of the report. */
void edit_trace_finish(struct edit_trace *trace);
/* Whether the unit is a HelmRelease that gets the patches for its edits, and otherwise keeps what it has. */
struct target *edit_trace_release(const struct edit_trace *trace, const struct unit *unit);
