/* The parts of carry_claims and carry_fields that have files of their own. */
#pragma once

#include "carry/draft.h"

/* Makes a new object name the old claim wherever it names a new one that `replaced` maps to that. */
void carry_references(struct carry *carry, const struct comparison *comparison, const struct notes *replaced,
                      const struct change *change);
/* The same for the backups and restores among the new manifests. */
void carry_backups(struct carry *carry, const struct comparison *comparison, const struct notes *replaced);
/* Exchanges two names in a pod's volumes and mounts. A template hides a pod volume of its name, so whichever
 * a renamed one hid stays hidden, and it hides no other. */
void carried_exchange_names(struct carry *carry, struct carried *workload, struct str a, struct str b,
                            const char *reason);
/* Adds the old manifest of a claim or volume to the stream, if objects can be added. */
void carry_put_back(struct carry *carry, const struct change *change);
/* Gives the pod template the labels that the kept selector needs. */
void carry_pod_labels(struct carry *carry, const struct change *change, struct carried *workload);
/* Makes the list of claim templates the old one. Returns whether it was written anew, with all its fields. */
bool carry_template_list(struct carry *carry, const struct comparison *comparison,
                         const struct change *change, const struct field_change *list);
