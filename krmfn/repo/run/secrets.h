/* A Secret's value leaves the program that wrote it only as a fingerprint, which is equal exactly when the
 * values are. The same goes for whatever a chart makes of such a value.
 *
 * Between programs, a fingerprint holds the value's digest, so that the next program's input is the same in
 * every run. secrets_rekey mixes a random key into it before a command sees it, so that nobody can test a
 * guess against it. */
#pragma once

#include "base/table.h"
#include "kube/names.h"
#include "repo/files/data.h"
#include "repo/files/digest.h"
#include "repo/files/disk.h"

/* The values that the fingerprints of one run stand for. */
struct secrets {
    struct findings *findings;
    struct digest key;
    struct table values;
};

struct concealed {
    struct str text;    /* the objects without comments, with a fingerprint for each value of a Secret */
    struct str secrets; /* those Secrets as they were */
};

struct secrets secrets_open(struct findings *findings);
/* Writes a stream's objects anew. Returns what is wrong, or NULL. */
const char *secrets_conceal(struct secrets *secrets, const char *name, struct str text,
                            struct concealed *result);
struct str secrets_rekey(const struct secrets *secrets, struct str text);

/* These compare the concealed texts of two renders of one chart, and rewrite the first.
 * The twin had stand-ins for the secret values, so a scalar that the twin lacks was made of one. */
struct str secrets_hide_derived(struct arena *arena, struct str text, struct str twin);
/* The second render had the same values, so a password or a Secret's value that differs is drawn at random.
 */
struct str secrets_mark_drawn(struct arena *arena, struct str text, struct str again);
/* Whether a render has a password or key outside its Secrets. */
bool secrets_has_clear_password(struct str text);

/* A value of a ConfigMap, or of a Secret as it is written. False if there is no such key. */
bool secrets_value(struct arena *arena, const struct node *root, struct str key, struct str *value);
/* The value itself, of a rendered Secret. False if there is no such key, or if the value is encrypted. */
bool secrets_reveal(const struct secrets *secrets, const struct node *root, struct str key,
                    struct str *value);
/* Whether a program that reads this file could quote a Secret's value. It errs towards true. */
bool secrets_may_be_in(struct str text);
/* Whether SOPS encrypted it, or flux has masked it for that reason. */
bool secrets_is_encrypted(struct str value);
