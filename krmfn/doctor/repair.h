/* A repair, as data: what must still be true, and the requests that mend the fault. doctor/script.c
 * writes it.
 *
 * Every request carries the identity that its object had in the dump, so the API server refuses it if the
 * object has changed. Every patch of a PV sets Retain, so no repair can lead to the deletion of data. */
#pragma once

#include "base/table.h"
#include "kube/object.h"

enum premise_type {
    PREMISE_UNCHANGED, /* the fields of `object` are as in the dump */
    PREMISE_NO_NAME,   /* no object of the kind has the name `value` in the namespace `scope` */
    PREMISE_NO_LABEL,  /* none has `value` under the label `scope` */
    PREMISE_NO_UID,    /* none has the uid `value`, which holds only letters, digits and dashes */
};

struct premise {
    enum premise_type type;
    enum kind kind;
    struct str scope, value;
    const struct object *object;
    const struct node *fields; /* JSON pointers, with their values */
};

struct request {
    const struct object *object;
    struct node *body; /* a JSON patch, or DeleteOptions */
};

struct repair {
    struct arena *arena;
    VEC(struct finding *) faults;
    VEC(struct premise) premises;
    VEC(struct request) patches, deletions; /* made in this order */
    struct notes changed;                   /* the objects of those */
    struct texts absent;                    /* the premises about what does not exist */
    bool is_held;                           /* it needs a person's decision, and is only shown */
};

/* Whether it holds only letters, digits and dashes. */
bool repair_may_be_uid(struct str text);
void repair_expect_unchanged(struct repair *repair, const struct object *object);
void repair_expect_none(struct repair *repair, enum premise_type type, enum kind kind, struct str scope,
                        struct str value);

/* Whether one of its requests goes to this object. */
bool repair_changes(const struct repair *repair, const struct object *object);

/* Starts a JSON patch, which the next two extend. */
void repair_patch(struct repair *repair, const struct object *object);
void repair_test(struct repair *repair, const char *pointer, const struct node *value);
void repair_set(struct repair *repair, const char *pointer, const struct node *value);

/* Whether the dump tells enough about the object to delete this one and no other. */
bool repair_can_delete(const struct object *object);
/* A pod goes after every claim, so that its successor finds none of them. A repeat is ignored. */
void repair_delete(struct repair *repair, const struct object *object);
