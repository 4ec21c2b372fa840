/* Cuts a dump down to a lock (source/lock.h): every field that a decision reads from --live, and nothing that
 * is secret or that changes while storage does not. Whoever reads a new field of a dump adds it here. */
#pragma once

#include "claims/snapshot.h"

/* With a namespace, it leaves out the objects of other namespaces, and the volumes that are bound there. */
struct node *lock_of(const struct snapshot *dump, struct str namespace);
/* Reports a lock where only a dump will do. `need` says what it lacks, and `command` makes a dump. */
bool lock_refuse(struct findings *findings, const struct snapshot *dump, const char *need,
                 const char *command);
