/* Keeps the values of Secrets out of the cache, the reports and the objects that commands see. */
#pragma once

#include "repo/files/data.h"
#include "repo/files/disk.h"

struct concealed {
    struct str text;
    struct strs values; /* those that were taken out and are long enough to be recognised elsewhere */
    struct strs words;  /* the shorter ones, which count only as whole words */
    bool is_clean;      /* none of them, and no Secret inside another object, is left in the text */
};

/* Writes a stream's objects anew, without comments and with only the keys of its Secrets. Returns what is
 * wrong, or NULL. */
const char *secrets_conceal(struct arena *arena, const char *name, struct str text, struct concealed *result);
/* Whether the text has one of the values that were taken out. */
bool concealed_occurs(const struct concealed *concealed, struct str text);
/* A value of a Secret that was not concealed, or of a ConfigMap. False if there is no such key. */
bool secrets_value(struct arena *arena, const struct node *root, struct str key, struct str *value);
/* Whether this key of a concealed Secret had a value in the clear. */
bool secrets_is_hidden(const struct node *root, struct str key);
/* Adds the scalars below `node` that are long enough to be recognised elsewhere. */
void secrets_collect(struct arena *arena, const struct node *node, struct strs *values);
bool secrets_occur(const struct strs *values, struct str text);
/* Whether a program that reads this file could quote a Secret's value. It errs towards true. */
bool secrets_may_be_in(struct str text);
/* Whether SOPS encrypted it, or flux has masked it for that reason. */
bool secrets_is_encrypted(struct str value);
