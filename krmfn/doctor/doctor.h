/* Finds what is broken in a dump. Each fault is an error, and may have a repair. */
#pragma once

#include "claims/snapshot.h"
#include "doctor/affinity.h"
#include "doctor/repair.h"
#include "kube/lifetime.h"

#define DOCTOR_DUMP "kubectl get pv,pvc,pods,nodes,volumeattachments -A -o yaml"

struct rebind {
    const struct object *volume, *claim;
};

/* What doctor knows about one object. */
struct note {
    const struct rule *fault;
    const struct rebind *rebind; /* of a claim or volume */
    struct repair *repair;       /* of a pod or node that several faults share */
    bool is_wanted;              /* a volume that some finding is about */
};

struct doctor {
    struct arena *arena;
    struct findings *findings;
    const struct snapshot *dump;
    struct notes notes; /* from an object to its struct note */
    struct nodes nodes;
    struct labelled spare_volumes; /* those that are free or Released */
    VEC(struct str) gone_nodes;    /* as --node-gone names them */
    struct texts gone, given_up;   /* the same, and those of them that a repair is about */
    VEC(struct repair *) repairs;
    bool has_unmet_request; /* then no repair may be written */
};

/* Call these first, with the text of each --rebind and --node-gone. */
void doctor_ask_rebind(struct doctor *doctor, const char *request);
void doctor_ask_node_gone(struct doctor *doctor, const char *name);
void doctor_examine(struct doctor *doctor);

/* The rest is for the files of this folder. */

struct note *doctor_note(struct doctor *doctor, const struct object *object);
struct finding *doctor_fault(struct doctor *doctor, const struct rule *rule, const struct object *claim,
                             const char *format, ...) PRINTF(4, 5);
struct finding *doctor_refuse(struct doctor *doctor, const char *format, ...) PRINTF(2, 3);
/* Gives a fault a repair: `shared`, or a new one if that is NULL. */
struct repair *doctor_repair(struct doctor *doctor, struct finding *fault, struct repair *shared);

/* The Bound claim that an idle volume names, although it is bound to another; or NULL. */
const struct object *replaced_claim(const struct snapshot *dump, const struct object *volume);
void replaced_examine(struct doctor *doctor, const struct object *volume, const struct object *claim);
void terminating_examine(struct doctor *doctor);
void bindings_examine(struct doctor *doctor);
void nodes_examine(struct doctor *doctor);
void attachments_examine(struct doctor *doctor);
