#include "harvest/lock.h"

#include <stdlib.h>

#include "base/rules.h"
#include "catalog/backups/backups.h"
#include "kube/lifetime.h"
#include "kube/names.h"
#include "kube/pod.h"
#include "source/lock.h"
#include "yaml/emit.h"
#include "yaml/json.h"
#include "yaml/trim.h"

/* Who owns an object, who keeps or forces it, and what the controllers have done with it. */
static const char *const read_annotations[] = {"argocd.argoproj.io/hook*",
                                               ARGOCD_SYNC_OPTIONS,
                                               "argocd.argoproj.io/tracking-id",
                                               "claimpin.dev/*",
                                               "helm.sh/hook*",
                                               HELM_RESOURCE_POLICY,
                                               "meta.helm.sh/*",
                                               FLUX_FORCE,
                                               FLUX_PRUNE,
                                               FLUX_RECONCILE,
                                               FLUX_SSA,
                                               BIND_COMPLETED,
                                               BOUND_BY_CONTROLLER,
                                               BETA_STORAGE_CLASS,
                                               PROVISIONED_BY,
                                               NULL};

/* These change with every release of an app. They stay only where a selector asks for them. */
static const char *const passing_labels[] = {"app.kubernetes.io/version",
                                             "chart",
                                             "checksum*",
                                             "helm.sh/chart",
                                             "kustomize.toolkit.fluxcd.io/checksum",
                                             "version",
                                             NULL};

struct locker {
    struct arena *arena;
    const struct snapshot *dump;
    struct texts claims_select; /* the label keys in the selectors of claims */
    struct notes ranks;         /* from a default class to its place among them, the oldest first */
};

static void note_keys(struct arena *arena, struct texts *keys, const struct node *selector)
{
    const struct node *labels = node_flatten(arena, NODE_AT(selector, "matchLabels"));
    const struct node *expressions = NODE_AT(selector, "matchExpressions");
    for (size_t i = 0; i < node_entries(labels); i++)
        texts_add(arena, keys, node_key(labels, i));
    for (size_t i = 0; i < node_items(expressions); i++)
        texts_add(arena, keys, TEXT_AT(node_item(expressions, i), "key"));
}

static const struct node *lasting_labels(struct arena *arena, const struct node *owner,
                                         const struct texts *selected)
{
    const struct node *labels = NODE_AT(owner, "metadata", "labels");
    struct node *kept = value_map(arena);
    for (size_t i = 0; i < node_entries(labels); i++)
        if (!key_is_listed(node_key(labels, i), passing_labels) || texts_have(selected, node_key(labels, i)))
            value_put(arena, kept, node_key(labels, i), node_value(labels, i));
    return unless_empty(kept);
}

static const struct node *each_trimmed(struct arena *arena, const struct node *list, const char *const *keys)
{
    struct node *kept = value_list(arena);
    for (size_t i = 0; i < node_items(list); i++)
        value_push(arena, kept, trim_to(arena, node_item(list, i), keys));
    return unless_empty(kept);
}

/* Adds the entries of `map` that a backup tool reads. */
static struct node *with_backup_settings(struct arena *arena, struct node *kept, const struct node *map)
{
    for (size_t i = 0; i < node_entries(map); i++)
        if (backup_setting_is_read(node_key(map, i)))
            value_put(arena, kept, node_key(map, i), node_value(map, i));
    return kept;
}

/* The items of a container's args or env that a backup tool reads. */
static const struct node *backup_switches(struct arena *arena, const struct node *list)
{
    struct node *kept = value_list(arena);
    for (size_t i = 0; i < node_items(list); i++) {
        struct str name = str_or(TEXT_AT(node_item(list, i), "name"), node_text(node_item(list, i)));
        str_cut(name, '=', &name, &(struct str){0});
        if (backup_setting_is_read(name))
            value_push(arena, kept, node_item(list, i));
    }
    return unless_empty(kept);
}

static struct node *volume_spec(struct arena *arena, const struct node *root)
{
    const struct node *old = NODE_AT(root, "spec");
    struct node *spec = trim_off(arena, old, KEYS("claimRef", "csi", "flexVolume", "mountOptions"));
    if (NODE_AT(old, "claimRef"))
        value_put(arena, spec, STR("claimRef"),
                  trim_to(arena, NODE_AT(old, "claimRef"), KEYS("name", "namespace")));
    /* A driver's settings may hold a password. kube/update_volume.c knows that a lock lacks them. */
    for (const char *const *source = KEYS("csi", "flexVolume"); *source; source++)
        if (NODE_AT(old, *source))
            value_put(arena, spec, str_of(*source),
                      trim_off(arena, NODE_AT(old, *source), KEYS("options", "volumeAttributes")));
    return spec;
}

/* Nothing in a claim template can change, so all of it counts, a chart's version too. */
static const struct node *claim_templates(struct arena *arena, const struct node *templates)
{
    struct node *kept = value_list(arena);
    for (size_t i = 0; i < node_items(templates); i++) {
        struct node *template = trim_to(arena, node_item(templates, i), KEYS("spec"));
        value_put(
            arena, template, STR("metadata"),
            trim_off(arena, NODE_AT(node_item(templates, i), "metadata"), KEYS("creationTimestamp", "uid")));
        value_push(arena, kept, template);
    }
    return unless_empty(kept);
}

/* What an apply may be rejected for. */
static struct node *compared_spec(struct arena *arena, enum kind kind, const struct node *root)
{
    const struct node *old = NODE_AT(root, "spec");
    if (kind == KIND_VOLUME)
        return volume_spec(arena, root);
    if (kind == KIND_CLAIM)
        return trim_to(arena, old, KEYS("*"));
    if (kind != KIND_STATEFUL_SET)
        return trim_to(arena, kind == KIND_JOB ? NULL : old, KEYS("selector", "strategy"));
    struct node *spec =
        trim_to(arena, old,
                KEYS("ordinals", "persistentVolumeClaimRetentionPolicy", "podManagementPolicy",
                     "revisionHistoryLimit", "selector", "serviceName", "updateStrategy"));
    value_put(arena, spec, STR("volumeClaimTemplates"),
              claim_templates(arena, NODE_AT(old, "volumeClaimTemplates")));
    return spec;
}

/* Client-side apply merges by the manifest in this annotation, which has the pod's environment too. */
static struct str recorded_manifest(struct arena *arena, const struct object *object)
{
    struct reader reader = {.text = node_text(object_annotation(object, LAST_APPLIED)), .trees = arena};
    struct node read = {0};
    bool is_read = reader.text.len && parse_json(&reader, 0, reader.text.len, &read);
    reader_free(&reader);
    if (!is_read || !NODE_AT(&read, "spec") || !(object->terms || kind_is_workload(object->kind)))
        return STR("");
    const struct node *root = node_flatten(arena, &read);
    const struct node *class =
        trim_to(arena, NODE_AT(root, "metadata", "annotations"), KEYS(BETA_STORAGE_CLASS));
    struct node *kept = value_entry(arena, "spec", compared_spec(arena, object->kind, root));
    if (class->len)
        value_put(arena, kept, STR("metadata"), value_entry(arena, "annotations", class));
    struct style style = style_json;
    struct buf json = {0};
    style.is_compact = true;
    style.is_multi_line = false;
    emit_flow(&json, &style, NULL, trim_sorted(arena, kept), 0);
    return buf_finish(&json, arena);
}

static struct str without_tag(struct str image)
{
    struct str name = image;
    struct str tag = {0};
    str_cut(image, '@', &image, &tag);
    return str_cut_last(image, ':', &name, &tag) && !str_contains(tag, "/") ? name : image;
}

static const struct node *containers(struct arena *arena, const struct node *old, const struct texts *stored)
{
    struct node *kept = value_list(arena);
    for (size_t i = 0; i < node_items(old); i++) {
        struct node *container = trim_to(arena, node_item(old, i), KEYS("name"));
        value_put_text(arena, container, "image", without_tag(TEXT_AT(node_item(old, i), "image")));
        for (const char *const *key = KEYS("args", "env"); *key; key++)
            value_put(arena, container, str_of(*key),
                      backup_switches(arena, NODE_AT(node_item(old, i), *key)));
        for (const char *const *key = KEYS("volumeMounts", "volumeDevices"); *key; key++) {
            const struct node *all = NODE_AT(node_item(old, i), *key);
            struct node *mounts = value_list(arena);
            for (size_t n = 0; n < node_items(all); n++)
                if (texts_have(stored, TEXT_AT(node_item(all, n), "name")))
                    value_push(arena, mounts, node_item(all, n));
            value_put(arena, container, str_of(*key), unless_empty(mounts));
        }
        value_push(arena, kept, container);
    }
    return unless_empty(kept);
}

/* The pod's claims, who mounts them where, and what ties it to a node. NULL if it has no claim. */
static const struct node *storage_of_pod(struct arena *arena, const struct object *workload)
{
    const struct node *old = node_flatten(arena, pod_spec(workload));
    const struct node *all = NODE_AT(old, "volumes");
    struct node *volumes = value_list(arena);
    struct texts stored = {0};
    for (size_t i = 0; i < node_items(workload->templates); i++)
        texts_add(arena, &stored, template_name(node_item(workload->templates, i)));
    for (size_t i = 0; i < node_items(all); i++) {
        if (!pod_volume_claim(node_item(all, i)).len)
            continue;
        texts_add(arena, &stored, TEXT_AT(node_item(all, i), "name"));
        value_push(arena, volumes, trim_to(arena, node_item(all, i), KEYS("name", "persistentVolumeClaim")));
    }
    if (!volumes->len && !node_items(workload->templates))
        return NULL;
    /* A bare pod's nodeName is the scheduler's choice. */
    struct node *spec =
        trim_to(arena, old, KEYS("nodeSelector", workload->kind == KIND_POD ? NULL : "nodeName"));
    struct node *affinity = value_map(arena);
    for (const char *const *type = KEYS("nodeAffinity", "podAffinity"); *type; type++)
        value_put(arena, affinity, str_of(*type),
                  unless_empty(trim_to(arena, NODE_AT(old, "affinity", *type), KEYS("required*"))));
    value_put(arena, spec, STR("affinity"), unless_empty(affinity));
    value_put(arena, spec, STR("volumes"), unless_empty(volumes));
    for (const char *const *key = KEYS("containers", "initContainers"); *key; key++)
        value_put(arena, spec, str_of(*key), containers(arena, NODE_AT(old, *key), &stored));
    return spec;
}

/* Of a pod with no claim, only the image counts: it tells which new workload succeeds which. */
static const struct node *image_of_pod(struct arena *arena, const struct object *workload)
{
    const struct node *all = node_flatten(arena, NODE_AT(pod_spec(workload), "containers"));
    return value_entry(arena, "spec",
                       value_entry(arena, "containers", containers(arena, all, &(struct texts){0})));
}

/* NULL for a workload with no claim and no field that an apply could be rejected for. */
static const struct node *workload_spec(struct arena *arena, const struct object *workload,
                                        const struct node *root, const struct texts *selected)
{
    const struct node *pod = storage_of_pod(arena, workload);
    struct node *spec = compared_spec(arena, workload->kind, root);
    if (!pod && spec->len)
        value_put(arena, spec, STR("template"), image_of_pod(arena, workload));
    if (!pod || workload->kind == KIND_POD)
        return pod ? pod : unless_empty(spec);
    struct path path = kind_pod_path(workload->kind);
    struct node *template = value_entry(arena, "spec", pod);
    const struct node *annotations = NODE_AT(path_get(root, &path), "metadata", "annotations");
    struct node *metadata = value_map(arena);
    value_put(arena, metadata, STR("annotations"),
              unless_empty(with_backup_settings(arena, value_map(arena), annotations)));
    value_put(arena, metadata, STR("labels"), lasting_labels(arena, path_get(root, &path), selected));
    value_put(arena, template, STR("metadata"), unless_empty(metadata));
    if (workload->kind == KIND_CRON_JOB)
        return value_entry(arena, "jobTemplate",
                           value_entry(arena, "spec", value_entry(arena, "template", template)));
    value_put(arena, spec, STR("replicas"), NODE_AT(root, "spec", "replicas"));
    value_put(arena, spec, STR("template"), template);
    return spec;
}

static const struct node *metadata_of(const struct locker *locker, const struct object *object,
                                      const struct node *root, const struct texts *selected)
{
    struct arena *arena = locker->arena;
    const struct node *old = NODE_AT(root, "metadata");
    struct node *metadata = trim_to(arena, old, KEYS("name", "namespace"));
    struct node *annotations = trim_to(arena, NODE_AT(old, "annotations"), read_annotations);
    with_backup_settings(arena, annotations, NODE_AT(old, "annotations"));
    value_put_text(arena, annotations, LAST_APPLIED, recorded_manifest(arena, object));
    if (object->kind == KIND_STORAGE_CLASS && class_is_default(root))
        value_put_text(arena, annotations, "storageclass.kubernetes.io/is-default-class", STR("true"));
    /* The driver's attributes may have been all that told. */
    if (object->kind == KIND_VOLUME && !NODE_AT(annotations, PROVISIONED_BY) &&
        volume_was_provisioned(root) && !volume_name_is_generated(object->id.name))
        value_put_text(arena, annotations, PROVISIONED_BY, TEXT_AT(root, "spec", "csi", "driver"));
    value_put(arena, metadata, STR("annotations"), unless_empty(annotations));
    value_put(arena, metadata, STR("labels"), lasting_labels(arena, root, selected));
    value_put(arena, metadata, STR("ownerReferences"),
              each_trimmed(arena, NODE_AT(old, "ownerReferences"),
                           KEYS("apiVersion", "controller", "kind", "name")));
    value_put_text(arena, metadata, "deletionTimestamp",
                   object_is_terminating(object) ? STR("set") : STR(""));
    return metadata;
}

/* NULL for an object that no decision needs. */
static const struct node *locked(const struct locker *locker, const struct object *object)
{
    struct arena *arena = locker->arena;
    const struct node *root = node_flatten(arena, object->root);
    struct texts selected = object->kind == KIND_VOLUME ? locker->claims_select : (struct texts){0};
    struct node *kept =
        trim_to(arena, object->kind == KIND_STORAGE_CLASS ? root : NULL,
                KEYS("allowVolumeExpansion", "provisioner", "reclaimPolicy", "volumeBindingMode"));
    value_put(arena, kept, STR("parameters"),
              unless_empty(with_backup_settings(arena, value_map(arena), NODE_AT(root, "parameters"))));
    if (object->kind == KIND_OTHER) {
        value_put(arena, kept, STR("spec"), NODE_AT(backup_locked_fields(arena, object), "spec"));
    } else if (kind_is_workload(object->kind)) {
        note_keys(arena, &selected, NODE_AT(root, "spec", "selector"));
        value_put(arena, kept, STR("spec"), workload_spec(arena, object, root, &selected));
        if (!kept->len)
            return NULL;
    } else if (object->terms) {
        const struct node *status = NODE_AT(root, "status");
        value_put(arena, kept, STR("spec"), compared_spec(arena, object->kind, root));
        value_put(arena, kept, STR("status"),
                  unless_empty(
                      trim_to(arena, status, KEYS("capacity", "currentVolumeAttributesClassName", "phase"))));
    } else if (notes_get(&locker->ranks, object)) {
        value_put(arena, kept, STR("defaultRank"), notes_get(&locker->ranks, object));
    } else if (object->kind == KIND_AUTOSCALER) {
        value_put(
            arena, kept, STR("spec"),
            trim_to(arena, NODE_AT(root, "spec"), KEYS("maxReplicas", "minReplicas", "scaleTargetRef")));
    }
    value_put_text(arena, kept, "apiVersion", object->id.api_version);
    value_put_text(arena, kept, "kind", object->id.kind);
    value_put(arena, kept, STR("metadata"), metadata_of(locker, object, root, &selected));
    return trim_sorted(arena, kept);
}

static bool belongs(const struct object *object, struct str namespace)
{
    enum kind kind = object->kind;
    bool comes_and_goes = kind == KIND_POD || kind == KIND_REPLICA_SET || kind == KIND_JOB;
    if (kind == KIND_NODE || kind == KIND_ATTACHMENT || (comes_and_goes && object_controller(object)))
        return false;
    struct str home = kind == KIND_NAMESPACE ? object->id.name : object->id.namespace;
    if (kind == KIND_VOLUME && object_is(object, "Bound"))
        home = volume_ref(object, "namespace");
    return !namespace.len || !home.len || str_equal(home, namespace);
}

static int by_identity(const void *a, const void *b)
{
    const struct subject *first = &(*(const struct object *const *)a)->id;
    const struct subject *second = &(*(const struct object *const *)b)->id;
    int order = text_order(first->namespace, second->namespace);
    order = order ? order : text_order(first->kind, second->kind);
    return order ? order : text_order(first->name, second->name);
}

static int by_age(const void *a, const void *b)
{
    const struct node *first = (*(const struct object *const *)a)->root;
    const struct node *second = (*(const struct object *const *)b)->root;
    return class_outranks(first, second) - class_outranks(second, first);
}

/* Of several default classes the newest counts, and a lock has no dates. */
static void rank_defaults(struct locker *locker)
{
    struct arena *arena = locker->arena;
    const struct objects *classes = &locker->dump->of[KIND_STORAGE_CLASS];
    struct objects defaults = {0};
    for (size_t i = 0; i < classes->len; i++)
        if (class_is_default(classes->at[i]->root))
            VEC_PUSH(arena, defaults, classes->at[i]);
    if (defaults.len)
        qsort((void *)defaults.at, defaults.len, sizeof *defaults.at, by_age);
    for (size_t i = 0; i < defaults.len; i++)
        notes_put(arena, &locker->ranks, defaults.at[i], value_plain(arena, str_format(arena, "%zu", i + 1)));
}

struct node *lock_of(const struct snapshot *dump, struct str namespace)
{
    struct arena *arena = dump->arena;
    struct locker locker = {arena, dump};
    struct objects chosen = {0};
    rank_defaults(&locker);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < dump->of[kind].len; i++)
            if (belongs(dump->of[kind].at[i], namespace))
                VEC_PUSH(arena, chosen, dump->of[kind].at[i]);
    /* A backup tool's object may cover the claims of any namespace. */
    for (size_t i = 0; i < dump->others.len; i++)
        if (backup_locked_fields(arena, dump->others.at[i]))
            VEC_PUSH(arena, chosen, dump->others.at[i]);
    if (chosen.len)
        qsort((void *)chosen.at, chosen.len, sizeof *chosen.at, by_identity);
    for (size_t i = 0; i < chosen.len; i++)
        if (chosen.at[i]->kind == KIND_CLAIM)
            note_keys(arena, &locker.claims_select, NODE_AT(chosen.at[i]->root, "spec", "selector"));
    struct node *objects = value_list(arena);
    for (size_t i = 0; i < chosen.len; i++)
        value_push(arena, objects, locked(&locker, chosen.at[i]));

    struct node *metadata = value_entry(arena, "name", value_string(arena, STR("claimpin")));
    value_put(arena, metadata, STR("annotations"),
              value_entry(arena, LOCAL_CONFIG, value_string(arena, STR("true"))));
    struct node *lock = value_entry(arena, "apiVersion", value_string(arena, STR(LOCK_API_VERSION)));
    value_put_text(arena, lock, "kind", STR(LOCK_KIND));
    value_put(arena, lock, STR("metadata"), metadata);
    value_put(arena, lock, STR("objects"), objects);
    value_put(arena, lock, STR("lockVersion"), value_plain(arena, STR(LOCK_VERSION)));
    return lock;
}

bool lock_refuse(struct findings *findings, const struct snapshot *dump, const char *need,
                 const char *command)
{
    if (dump->lock)
        findings_add(findings, &rule_bad_input, ERROR, (struct place){.source = dump->lock},
                     "this is a lock, and not a dump: it has no %s", need)
            ->remedy = str_format(findings->arena, "Use the output of %s.", command).ptr;
    return dump->lock;
}
