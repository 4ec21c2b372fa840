/* Outputs of programs, by the digest of their inputs. Any value in a manifest may be a password, so each
 * entry is encrypted with that digest: only someone who has all the inputs, and so could run the program, can
 * read the entry. One that is damaged or misplaced is a miss. A cache that cannot be written is no error. */
#pragma once

#include "repo/files/digest.h"

/* Under XDG_CACHE_HOME, or NULL if the user has no home. */
const char *cache_folder(struct arena *arena);
bool cache_load(struct arena *arena, const char *folder, const struct digest *key, struct str *text);
void cache_store(const char *folder, const struct digest *key, struct str text);
/* Removes the entries that are a month old, or are not encrypted. */
void cache_sweep(const char *folder);
