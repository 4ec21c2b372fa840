#include "repo/essence.h"

#include "catalog/programs/program.h"
#include "kube/names.h"
#include "repo/files/data.h"

#define VERSION_LABELS KEYS("helm.sh/chart", "chart", "app.kubernetes.io/version")
#define IDLE_IN_CONTAINERS \
    KEYS("resources", "ports", "livenessProbe", "readinessProbe", "startupProbe", "imagePullPolicy")
#define DATALESS_VOLUMES KEYS("configMap", "secret", "projected", "downwardAPI", "emptyDir")
/* A workload that provisions volumes or backs them up may have none of its own. */
#define STORAGE_SOFTWARE KEYS("provisioner", "csi", "velero", "k8up")

static const struct node *pod_of(const struct rendered *object)
{
    enum kind kind = kind_of(object->id.api_version, object->id.kind);
    const struct node *spec = NODE_AT(object->root, "spec");
    return kind == KIND_POD         ? spec
           : kind == KIND_CRON_JOB  ? NODE_AT(spec, "jobTemplate", "spec", "template", "spec")
           : kind_is_workload(kind) ? NODE_AT(spec, "template", "spec")
                                    : NULL;
}

static bool is_dataless(const struct node *volume)
{
    for (const char *const *type = DATALESS_VOLUMES; *type; type++)
        if (NODE_AT(volume, *type))
            return true;
    return false;
}

bool essence_is_stateless(const struct rendered *object)
{
    const struct node *volumes = NODE_AT(pod_of(object), "volumes");
    for (size_t i = 0; i < node_items(volumes); i++)
        if (!is_dataless(node_item(volumes, i)))
            return false;
    for (const char *const *word = STORAGE_SOFTWARE; pod_of(object) && *word; word++)
        if (text_find(object->text, str_of(*word)))
            return false;
    return pod_of(object) && !NODE_AT(object->root, "spec", "volumeClaimTemplates");
}

static bool runs_known_program(const struct node *pod)
{
    for (const char *const *key = KEYS("containers", "initContainers"); *key; key++)
        for (size_t i = 0; i < node_items(NODE_AT(pod, *key)); i++)
            if (image_read(TEXT_AT(node_item(NODE_AT(pod, *key), i), "image")).program)
                return true;
    return false;
}

/* Of an image that the catalog lacks, plan speaks only when it takes another major version. */
static const struct node *image_essence(struct arena *arena, const struct node *reference)
{
    struct image image = image_read(node_text(reference));
    return value_string(arena, str_format(arena, "%.*s %zu", SV(image.repository), image.version.parts[0]));
}

struct trimming {
    struct arena *arena;
    const struct node *pod; /* whose idle parts go too, or NULL */
};

/* `key` is the field that holds `node`, or the list that `node` is in. */
static const struct node *trim(const struct trimming *own, const struct node *node, struct str key,
                               const struct node *parent)
{
    bool is_container = parent == own->pod && str_in(key, KEYS("containers", "initContainers"));
    bool is_settings_volume = parent == own->pod && str_is(key, "volumes") && NODE_AT(node, "configMap");
    if (is_settings_volume)
        return data_pick(own->arena, node, KEYS("name"));
    /* The labels of a selector or a claim template cannot change. */
    if (!node || node->kind == NODE_SCALAR ||
        str_in(key, KEYS("selector", "volumeClaimTemplates", "volumeClaimTemplate")))
        return node;
    struct node *copy = node_is(node, NODE_LIST) ? value_list(own->arena) : value_map(own->arena);
    for (size_t i = 0; i < node_items(node); i++)
        value_push(own->arena, copy, trim(own, node_item(node, i), key, parent));
    for (size_t i = 0; i < node_entries(node); i++) {
        struct str name = node_key(node, i);
        if ((str_is(key, "labels") && str_in(name, VERSION_LABELS) &&
             label_value_is_valid(node_text(node_value(node, i)))) ||
            (str_is(key, "annotations") && str_starts(name, "checksum/")) ||
            (is_container && str_in(name, IDLE_IN_CONTAINERS)))
            continue;
        value_put(own->arena, copy, name,
                  is_container && str_is(name, "image") ? image_essence(own->arena, node_value(node, i))
                                                        : trim(own, node_value(node, i), name, node));
    }
    return copy;
}

const struct node *essence_of(struct arena *arena, const struct rendered *object)
{
    struct rendered flat = *object;
    flat.root = node_flatten(arena, object->root);
    struct trimming trimming = {arena, runs_known_program(pod_of(&flat)) ? NULL : pod_of(&flat)};
    return trim(&trimming, flat.root, STR(""), flat.root);
}

/* An application tends to give one name to its claim, its containers, its labels and its settings. */
static bool refers_to(const struct node *node, struct str key, struct str name)
{
    if (str_in(key, KEYS("labels", "matchLabels", "volumeMounts", "claimName", "serviceAccountName",
                         "serviceName")))
        return false;
    for (size_t i = 0; i < node_items(node); i++)
        if (refers_to(node_item(node, i), key, name))
            return true;
    for (size_t i = 0; i < node_entries(node); i++) {
        bool is_own_name = str_is(node_key(node, i), "name") &&
                           str_in(key, KEYS("containers", "initContainers", "volumes", "metadata"));
        if (!is_own_name && refers_to(node_value(node, i), node_key(node, i), name))
            return true;
    }
    return str_equal(node_text(node), name);
}

bool essence_names(struct arena *arena, const struct rendered *object, struct str name)
{
    const struct node *root = essence_of(arena, object);
    return refers_to(NODE_AT(root, "spec") ? NODE_AT(root, "spec") : root, STR(""), name);
}
