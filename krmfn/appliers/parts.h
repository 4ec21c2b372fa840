/* What the files of this folder share. */
#pragma once

#include "appliers/applier.h"
#include "kube/names.h"

extern const struct applier_rules helm_rules, helm3_rules, flux_rules, argocd_rules, kubectl_rules,
    resource_set_rules, application_set_rules, unknown_rules;

/* The `refusal` of every kind of Flux. */
const char *flux_refusal(struct arena *arena, const struct owner *owner);

static inline struct str annotation_text(const struct object *object, const char *key)
{
    return object ? node_text(object_annotation(object, key)) : STR("");
}

static inline struct str label_text(const struct object *object, const char *key)
{
    return object ? TEXT_AT(object->root, "metadata", "labels", key) : STR("");
}

/* As an annotation or a label, with its value in any letter case. `object` may be NULL. */
static inline bool has_marker(const struct object *object, const char *key, const char *value)
{
    return str_is_any_case(annotation_text(object, key), value) ||
           str_is_any_case(label_text(object, key), value);
}

/* The owner's own force option, in words, or NULL. */
static inline const char *force_option(const struct owner *owner)
{
    if (!owner->forces)
        return NULL;
    return owner->id.kind.len ? "its force option" : "--force";
}
