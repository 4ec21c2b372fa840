/* Outputs of programs, by the digest of their inputs. An entry carries a checksum over its key and its
 * text, so one that is damaged or misplaced is a miss. A cache that cannot be written is no error. */
#pragma once

#include "repo/files/digest.h"

/* Under XDG_CACHE_HOME, or NULL if the user has no home. */
const char *cache_folder(struct arena *arena);
bool cache_load(struct arena *arena, const char *folder, const struct digest *key, struct str *text);
void cache_store(const char *folder, const struct digest *key, struct str text);
void cache_remove(const char *folder, const struct digest *key);
/* Removes the entries that are a month old. */
void cache_sweep(const char *folder);
