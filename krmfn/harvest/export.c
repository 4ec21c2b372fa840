/* What stays is what applying the copy to the same cluster needs, too. So a claim keeps its dataSource,
 * which is immutable and unread once volumeName is set, and a volume keeps provisioned-by and its
 * deletion secrets, without which its driver would no longer delete it when asked to. */
#include "harvest/export.h"

#include "claims/snapshot.h"
#include "harvest/credentials.h"
#include "harvest/rules.h"
#include "kube/names.h"
#include "kube/selector.h"
#include "yaml/trim.h"

const struct rule rule_selector_dropped = {
    .id = "selector-dropped",
    .summary = "A harvested claim loses a selector that its volume does not match",
    .explanation = "The labels have changed since the two were bound, and the selector may now point to "
                   "another volume. The claim binds by its volumeName.",
    .remedy = "The cluster that it came from may reject the claim without its selector. To keep it, give the "
              "volume those labels and harvest again.",
};

/* Of labels and annotations. One that ends in * is a prefix. */
static const char *const dropped_keys[] = {
    /* The controllers' state. */
    BIND_COMPLETED,
    BOUND_BY_CONTROLLER,
    "pv.kubernetes.io/migrated-to",
    "volume.alpha.kubernetes.io/pre-resize-capacity",
    "volume.beta.kubernetes.io/storage-provisioner",
    "volume.kubernetes.io/selected-node",
    "volume.kubernetes.io/storage-provisioner",
    "volume.kubernetes.io/storage-resizer",
    /* The appliers' bookkeeping, by which they would take the copy for their own and prune it. */
    "app.kubernetes.io/managed-by",
    "applyset.kubernetes.io/*",
    "argocd.argoproj.io/installation-id",
    "argocd.argoproj.io/instance",
    "argocd.argoproj.io/tracking-id",
    "config.k8s.io/*",
    "config.kubernetes.io/*",
    "helm.sh/chart",
    "helm.toolkit.fluxcd.io/*",
    "heritage",
    "internal.config.kubernetes.io/*",
    "kapp.k14s.io/*",
    "kubectl.kubernetes.io/*",
    "kustomize.toolkit.fluxcd.io/checksum",
    "kustomize.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/namespace",
    "meta.helm.sh/*",
    "objectset.rio.cattle.io/*",
    /* Settings under which the copy would be deleted, never created, or not made safe. */
    "argocd.argoproj.io/hook*",
    "helm.sh/hook*",
    FLUX_FORCE,
    FLUX_RECONCILE,
    CLAIMPIN_SKIP, /* NOLINT(bugprone-suspicious-missing-comma): a prefix and a name */
    CLAIMPIN_VOLUME_NAME,
    NULL,
};

/* The same goes for these values of settings that may otherwise stay. */
static bool is_harmful(struct str key, struct str value)
{
    return (str_is(key, FLUX_SSA) && str_is_any_case(value, "Ignore")) ||
           (str_is(key, FLUX_PRUNE) && !str_is_any_case(value, "disabled")) ||
           (str_is(key, ARGOCD_SYNC_OPTIONS) &&
            (str_contains(value, "Force=true") || str_contains(value, "Replace=true")));
}

static struct node *kept_entries(struct arena *arena, const struct node *map)
{
    struct node *kept = value_map(arena);
    map = node_flatten(arena, map);
    for (size_t i = 0; i < node_entries(map); i++) {
        struct str key = node_key(map, i);
        struct str value = node_text(node_value(map, i));
        if (!key_is_listed(key, dropped_keys) && !is_harmful(key, value))
            value_put(arena, kept, key, value_string(arena, value));
    }
    return kept;
}

/* `field` of the spec gets `value`, or goes if that is NULL. */
static struct node *export_object(struct arena *arena, const struct object *object, const char *field,
                                  const struct node *value, bool is_marked)
{
    const struct node *old = NODE_AT(object->root, "metadata");
    struct node *metadata = value_entry(arena, "name", value_string(arena, object->id.name));
    value_put_text(arena, metadata, "namespace", object->id.namespace);
    struct node *annotations = kept_entries(arena, NODE_AT(old, "annotations"));
    if (is_marked && !NODE_AT(annotations, CLAIMPIN_RESERVE))
        value_put_text(arena, annotations, CLAIMPIN_RESERVE, STR("true"));
    value_put(arena, metadata, STR("labels"), unless_empty(kept_entries(arena, NODE_AT(old, "labels"))));
    value_put(arena, metadata, STR("annotations"), unless_empty(annotations));

    const struct node *fields = node_flatten(arena, NODE_AT(object->root, "spec"));
    struct node *spec = value_map(arena);
    for (size_t i = 0; i < node_entries(fields); i++)
        if (!str_is(node_key(fields, i), field))
            value_put(arena, spec, node_key(fields, i), node_value(fields, i));
    value_put(arena, spec, str_of(field), value);

    struct node *root = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, root, "kind", object->id.kind);
    value_put(arena, root, STR("metadata"), metadata);
    value_put(arena, root, STR("spec"), spec);
    return root;
}

struct node *export_claim(struct findings *findings, const struct object *claim, const struct node *volume)
{
    const struct node *selector = NODE_AT(claim->root, "spec", "selector");
    if (!selector_matches(selector, NODE_AT(volume, "metadata", "labels"))) {
        findings_add(findings, &rule_selector_dropped, NOTICE, object_place_at(claim, selector),
                     "loses its selector, which no longer matches its volume");
        selector = NULL;
    }
    struct node *copy =
        export_object(findings->arena, claim, "selector", node_flatten(findings->arena, selector), false);
    credentials_replace(findings, claim, copy);
    return copy;
}

struct node *export_volume(struct arena *arena, const struct object *volume, const struct object *claim,
                           bool needs_ref)
{
    struct node *ref = value_map(arena);
    value_put_text(arena, ref, "namespace",
                   str_or(claim ? claim->id.namespace : STR(""), volume_ref(volume, "namespace")));
    value_put_text(arena, ref, "name", claim ? claim->id.name : volume_ref(volume, "name"));
    return export_object(arena, volume, "claimRef", ref, needs_ref && !volume_was_provisioned(volume->root));
}
