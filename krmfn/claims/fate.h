/* What an event does to a claim and its data. An event says only what happens to each object directly.
 * Deletion spreads from there along these edges, until nothing more goes:
 *
 *   an applier's object  to what it applied, by its own rules
 *   a Namespace          to everything in it
 *   a CRD                to every resource of its kind
 *   a maker              to its claims, if it is set so
 *   a claim              to its data, unless the volume retains it
 *
 * A protection counts only once it has arrived. Where the applier's order does not guarantee that, the worse
 * of the old and the new setting is taken. */
#pragma once

#include "claims/inventory.h"

enum data_fate { DATA_KEPT, DATA_RELEASED, DATA_LOST };

enum deletion {
    NOT_DELETED,
    DELETED_BY_HAND,
    DELETED_BY_PRUNE,
    DELETED_BY_UNINSTALL,
    DELETED_BY_HANDOVER, /* another owner applies it now, and the old one prunes it */
    DELETED_AS_HOOK,
    DELETED_BY_FORCE,
    DELETED_BY_ROLLBACK, /* of the failed upgrade that adopted it */
    DELETED_WITH_NAMESPACE,
    DELETED_WITH_DEFINITION,
    DELETED_WITH_SET,
    DELETED_WITH_RESOURCE, /* an operator's */
    DELETED_BY_TRACKING,   /* the applier takes a removed set's claim for its own */
    DELETED_BY_SCALING,
    DELETED_BY_OPERATOR, /* its resource stays, and no longer asks for it */
};

struct cause {
    enum deletion how;
    const struct item *item;   /* what is deleted */
    const struct owner *by;    /* what deletes it, if that is an applier */
    const struct owner *taker; /* of a handover */
    const struct cause *from;  /* the deletion that this one follows from, or NULL */
    const char *detail; /* the marker of a hook or of force, or why an owner uninstalls although it stays */
    const char
        *rejection; /* the change that force gets through, if any; or the edit that an operator answers */
    const char *assumption; /* or NULL */
    bool spares_data;       /* other claims of its maker have the data */
    const struct cause
        *also; /* another cause that would be enough. Those that no keep marker stops come first. */
};

/* What happens to one object directly. Zero is nothing. */
struct happening {
    bool is_deleted;           /* by a person */
    bool leaves;               /* its owner's manifests no longer have it */
    const struct object *next; /* the version that is applied over it, by `next_owner` */
    const struct owner *next_owner;
    /* Which hooks that apply runs: see hook_is_deleted_at; "" is all of them. With NULL, nothing is sent
     * again. */
    const char *hook_event;
    bool arrives;        /* the cluster takes `next` */
    const char *invalid; /* why the API server refuses `next` as invalid, which force answers; or NULL */
    bool is_rolled_back; /* the apply fails, and is undone */
    bool is_scaled_away; /* of a made claim */
    /* Of an operator's claim whose resource stays: what its scaling or else its edit does to the claim. */
    const struct claim_end *end;
    const char *edit; /* "no longer asks for it" */

    /* Of an applier's object. */
    const struct owner *now; /* if it goes on applying */
    const char *uninstalls;  /* why it uninstalls although it is not deleted: "changes its release name" */
};

struct event {
    const struct inventory *inventory;
    struct happening (*happening)(const void *context, const struct item *item);
    const void *context;

    struct notes verdicts, owner_items;
    struct item any_namespace; /* stands for the Namespace of an object that names none */
    size_t round;
};

struct fate {
    enum data_fate data;
    const struct cause *cause; /* NULL if the claim stays */
    const char *assumption;    /* on which the claim stays, or NULL */
    bool is_doubtful;          /* that assumption is about how the applier is set up, which nothing shows */
};

/* The event remembers its answers, so that asking about every claim costs as much as the graph is large. */
struct fate fate_of(struct event *event, const struct claim_record *claim);
/* Why the event deletes any item, or NULL. */
const struct cause *deletion_of(struct event *event, const struct item *item);
/* The first assumption along the chain of a cause, or NULL. */
const char *cause_assumption(const struct cause *cause);
/* "kept", "released" or "lost". */
const char *data_fate_name(enum data_fate data);
