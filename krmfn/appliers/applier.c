#include "appliers/applier.h"

#include "kube/names.h"

static const struct {
    const char *name, *keep_marker;
    bool is_server_side, prunes;
} appliers[] = {
    [APPLIER_HELM] = {"Helm", HELM_RESOURCE_POLICY ": keep", true, true},
    [APPLIER_HELM3] = {"Helm", HELM_RESOURCE_POLICY ": keep", false, true},
    [APPLIER_FLUX] = {"Flux", FLUX_PRUNE ": disabled", true, true},
    [APPLIER_ARGOCD] = {"Argo CD", ARGOCD_SYNC_OPTIONS ": Prune=false", false, true},
    [APPLIER_KUBECTL] = {"kubectl", NULL, false, false},
    [APPLIER_RESOURCE_SET] = {"the Flux Operator", "fluxcd.controlplane.io/prune: disabled", true, true},
    [APPLIER_UNKNOWN] = {"the applier", NULL, true, true},
};

struct owner applier_defaults(enum applier applier)
{
    return (struct owner){.applier = applier,
                          .is_server_side = appliers[applier].is_server_side,
                          .prunes = appliers[applier].prunes,
                          .uninstalls = true};
}

const char *applier_name(enum applier applier)
{
    return appliers[applier].name;
}

const char *applier_keep_marker(enum applier applier)
{
    return appliers[applier].keep_marker;
}

bool applier_is_helm(enum applier applier)
{
    return applier == APPLIER_HELM || applier == APPLIER_HELM3;
}

static struct str annotation(const struct object *object, const char *key)
{
    return node_text(object_annotation(object, key));
}

static struct str label(const struct object *object, const char *key)
{
    return TEXT_AT(object->root, "metadata", "labels", key);
}

static bool has_flux_marker(const struct object *object, const char *key, const char *value)
{
    return object && (object_annotation_is(object, key, value) || str_is_any_case(label(object, key), value));
}

static bool flux_ignores(const struct object *object)
{
    return has_flux_marker(object, FLUX_RECONCILE, "disabled") || has_flux_marker(object, FLUX_SSA, "Ignore");
}

static bool has_helm_marker(const struct object *object)
{
    return str_is(annotation(object, HELM_RESOURCE_POLICY), "keep");
}

bool object_has_sync_option(const struct object *object, const char *option)
{
    return str_has_field(annotation(object, ARGOCD_SYNC_OPTIONS), str_of(option));
}

bool applier_keeps(enum applier applier, const struct object *object)
{
    if (applier == APPLIER_FLUX)
        return has_flux_marker(object, FLUX_PRUNE, "disabled") || flux_ignores(object);
    if (applier == APPLIER_ARGOCD)
        return object_has_sync_option(object, "Prune=false") ||
               object_has_sync_option(object, "Prune=confirm");
    return applier_is_helm(applier) && has_helm_marker(object);
}

bool applier_keeps_on_uninstall(enum applier applier, const struct object *object)
{
    if (applier == APPLIER_ARGOCD)
        return object_has_sync_option(object, "Delete=false") ||
               object_has_sync_option(object, "Delete=confirm") || has_helm_marker(object);
    /* At an uninstall, unlike an upgrade, Helm takes any letter case. */
    if (applier_is_helm(applier))
        return str_is_any_case(str_trim(annotation(object, HELM_RESOURCE_POLICY)), "keep");
    return applier_keeps(applier, object);
}

static struct str with_sync_options(struct arena *arena, struct str old)
{
    struct str options = str_trim(old);
    for (const char *const *name = KEYS("Prune=", "Delete="); *name; name++) {
        bool is_set = false;
        for (struct str rest = old, option; str_next_field(&rest, &option);)
            is_set |= str_starts(option, *name);
        if (!is_set)
            options = str_format(arena, "%.*s%s%sfalse", SV(options),
                                 options.len && !str_ends(options, ",") ? "," : "", *name);
    }
    return options.len > str_trim(old).len ? options : STR("");
}

struct str applier_marking(struct arena *arena, enum applier applier, const struct object *object,
                           const char **key)
{
    *key = applier == APPLIER_ARGOCD ? ARGOCD_SYNC_OPTIONS
           : applier == APPLIER_FLUX ? FLUX_PRUNE
                                     : HELM_RESOURCE_POLICY;
    if (applier == APPLIER_ARGOCD)
        return with_sync_options(arena, annotation(object, *key));
    if (object_annotation(object, *key) || !appliers[applier].keep_marker)
        return STR("");
    return applier == APPLIER_FLUX ? STR("disabled") : STR("keep");
}

const char *applier_force_marker(enum applier applier, const struct object *object)
{
    bool is_any = applier == APPLIER_UNKNOWN;
    if ((is_any || applier == APPLIER_FLUX) && has_flux_marker(object, FLUX_FORCE, "enabled"))
        return FLUX_FORCE;
    if ((is_any || applier == APPLIER_ARGOCD) && object && object_has_sync_option(object, "Force=true"))
        return "the sync option Force=true";
    return NULL;
}

const char *applier_hook_marker(enum applier applier, const struct object *object)
{
    bool reads_both = applier == APPLIER_UNKNOWN || applier == APPLIER_ARGOCD;
    struct str phases = annotation(object, ARGOCD_HOOK);
    if (reads_both && phases.len)
        return str_is(phases, "Skip") ? NULL : ARGOCD_HOOK;
    return (reads_both || applier_is_helm(applier)) &&
                   !str_in(annotation(object, HELM_HOOK), KEYS("", "crd-install"))
               ? HELM_HOOK
               : NULL;
}

bool applier_deletes_hook(enum applier applier, const struct object *hook)
{
    const char *marker = applier_hook_marker(applier, hook);
    if (!marker)
        return false;
    struct str phases = annotation(hook, marker);
    struct str helm = str_trim(annotation(hook, HELM_HOOK "-delete-policy"));
    struct str argocd =
        applier == APPLIER_ARGOCD ? str_trim(annotation(hook, ARGOCD_HOOK "-delete-policy")) : STR("");
    bool only_on_failure = (helm.len || argocd.len) && str_in(helm, KEYS("", "hook-failed")) &&
                           str_in(argocd, KEYS("", "HookFailed"));
    /* Argo CD cannot tell an install from an upgrade, and runs both kinds of hook at every sync. */
    bool runs =
        str_contains(phases, "-upgrade") ||
        (applier == APPLIER_ARGOCD && (str_contains(phases, "-install") || str_contains(phases, "Sync")));
    return runs && !only_on_failure;
}

bool applier_skips_update(enum applier applier, const struct object *next, const struct object *live)
{
    if (applier == APPLIER_ARGOCD)
        return str_is(annotation(next, ARGOCD_HOOK), "Skip");
    return applier == APPLIER_FLUX &&
           (flux_ignores(next) || flux_ignores(live) || has_flux_marker(next, FLUX_SSA, "IfNotPresent"));
}

struct subject applier_marks(enum applier applier, const struct object *live)
{
    struct subject owner = {0};
    struct str tracked;
    if (applier_is_helm(applier)) {
        owner.namespace = annotation(live, HELM_RELEASE_NAMESPACE);
        owner.name = annotation(live, HELM_RELEASE_NAME);
    } else if (applier == APPLIER_FLUX) {
        owner.namespace = label(live, "kustomize.toolkit.fluxcd.io/namespace");
        owner.name = label(live, "kustomize.toolkit.fluxcd.io/name");
    } else if (applier == APPLIER_ARGOCD) {
        owner.name =
            str_or(label(live, "argocd.argoproj.io/instance"), label(live, "app.kubernetes.io/instance"));
        str_cut(annotation(live, "argocd.argoproj.io/tracking-id"), ':', &owner.name, &tracked);
        str_cut(owner.name, '_', &owner.namespace, &owner.name);
    }
    return owner;
}

bool applier_owns(enum applier applier, struct str name, const struct object *live)
{
    struct subject owner = applier_marks(applier, live);
    struct str namespace = {0};
    str_cut(name, '/', &namespace, &name);
    return name.len && str_equal(name, owner.name) && !texts_differ(namespace, owner.namespace);
}
