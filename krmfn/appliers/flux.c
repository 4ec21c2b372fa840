/* A Flux Kustomization. */
#include "appliers/parts.h"

static const char *ignored_by(const struct object *object)
{
    if (has_marker(object, FLUX_RECONCILE, "disabled"))
        return "reconcile: disabled";
    return has_marker(object, FLUX_SSA, "Ignore") ? "ssa: Ignore" : NULL;
}

static bool is_marked(const struct object *object, enum removal removal)
{
    (void)removal;
    return has_marker(object, FLUX_PRUNE, "disabled") || ignored_by(object);
}

static bool updates_before_pruning(const struct owner *owner, const struct object *pruned)
{
    (void)owner, (void)pruned;
    return true;
}

static const char *force_marker(const struct object *object)
{
    return has_marker(object, FLUX_FORCE, "enabled") ? FLUX_FORCE : NULL;
}

static const char *skips_update(const struct object *next, const struct object *existing)
{
    if (ignored_by(next))
        return ignored_by(next);
    if (has_marker(next, FLUX_SSA, "IfNotPresent"))
        return "ssa: IfNotPresent";
    return ignored_by(existing) ? "its markers in the cluster" : NULL;
}

/* One or more of NUMBER with ms, s, m or h. */
static bool is_duration(struct str text)
{
    for (size_t at = 0; at < text.len; at++) {
        size_t start = at;
        while (at < text.len && (char_is_digit(text.ptr[at]) || (at > start && text.ptr[at] == '.')))
            at++;
        if (at == start || at == text.len || !char_in(text.ptr[at], "smh"))
            return false;
        at += str_starts(str_slice(text, at, text.len), "ms");
    }
    return true;
}

const char *flux_refusal(struct arena *arena, const struct owner *owner)
{
    for (const char *const *key = KEYS("interval", "retryInterval", "timeout"); *key; key++) {
        struct str value = TEXT_AT(owner->root, "spec", *key);
        if (!text_is_unknown(value) && !is_duration(value))
            return str_format(arena, "spec.%s is %.*s, which is no duration such as 10m", *key, SV(value))
                .ptr;
    }
    return NULL;
}

static struct subject marks(const struct object *live)
{
    return (struct subject){.namespace = label_text(live, "kustomize.toolkit.fluxcd.io/namespace"),
                            .name = label_text(live, "kustomize.toolkit.fluxcd.io/name")};
}

static bool has_applied(const struct object *live)
{
    return marks(live).name.len;
}

const struct applier_rules flux_rules = {
    .name = "Flux",
    .marker_key = FLUX_PRUNE,
    .keep_marker = FLUX_PRUNE ": disabled",
    .full_marker = FLUX_PRUNE ": disabled",
    .field_manager = "kustomize-controller",
    .is_server_side = true,
    .prunes = true,
    .applies_sets_first = true,
    .builds_with_flux = true,
    .is_marked = is_marked,
    .updates_before_pruning = updates_before_pruning,
    .force_marker = force_marker,
    .skips_update = skips_update,
    .refusal = flux_refusal,
    .marks = marks,
    .has_applied = has_applied,
};
