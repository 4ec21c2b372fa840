/* What a release remembers of a carry-over. It is written in the manifests that Helm stores, so it needs no
 * state of claimpin's, and every machine finds it. */
#pragma once

#include "change/compare.h"
#include "guard/revisions.h"

enum memory { MEMORY_NONE, MEMORY_CARRIED, MEMORY_ENDED };

enum memory memory_of(struct arena *arena, const struct revision *revision);
/* What the release last wished, and in `witness` the revision that says so. It looks behind revisions that
 * failed, that rolled back, or that plain Helm made of a carried release. */
enum memory memory_recall(struct helm *helm, const char *release, const struct revision *last,
                          const struct revision *base, struct revision *witness);

/* Looks for claims that were carried over, and that plain Helm or an uninstall has since left behind. `since`
 * compares the last carried revision with the applied one, and may be NULL.
 *
 * If the claim that took the place of one is discarded or does not exist, `sides` and `policy` are changed so
 * that a carry-over returns to the first. If both exist and neither is discarded, that is an error. It
 * returns what the release must remember from now on, or MEMORY_NONE if there is no such claim. */
enum memory memory_find_left_claims(struct helm *helm, const char *release, const struct comparison *since,
                                    struct sides *sides, struct policy *policy);
/* Reports a claim that an uninstall of this release has kept, if an install starts on a new claim instead. */
void memory_report_earlier_install(const struct helm *helm, const char *release,
                                   const struct comparison *comparison, struct findings *findings);
