/* A change in words, for the summary and for findings. The texts live in the arena. */
#pragma once

#include "change/compare.h"

/* NAMESPACE/NAME, or the name alone. */
const char *change_path(struct arena *arena, const struct change *change);
/* KIND/NAME. */
const char *change_title(struct arena *arena, const struct change *change);

/* A value on one line, cut short if it is long; "unset" for NULL. */
const char *describe_value(struct arena *arena, const struct node *value);
const char *describe_field_name(struct arena *arena, const struct change *change,
                                const struct field_change *field);
/* "spec.storageClassName changes from fast to slow". */
const char *describe_field(struct arena *arena, const struct change *change,
                           const struct field_change *field);
/* The first rejected field, and how many more there are. */
const char *describe_rejection(struct arena *arena, const struct change *change);
/* "it leaves the manifests without ...", and the like. */
const char *describe_deletion(struct arena *arena, const struct change *change);
/* "Deployment/notes starts on the empty apps/notes-storage", and the like. */
const char *describe_relocation(struct arena *arena, const struct relocation *relocation);
/* What becomes of whatever mounted a claim, or NULL if there is nothing to say. */
const char *describe_users(struct arena *arena, const struct change *claim);
/* "stays with its data", as far as that is known of a claim that is not seen to be deleted. */
const char *describe_staying(const struct change *claim);
