#include "catalog/operators/request.h"

#include "catalog/backups/backups.h"
#include "catalog/operators/foundation.h"
#include "catalog/operators/operator.h"
#include "kube/names.h"
#include "kube/quantity.h"
#include "yaml/compare.h"
#include "yaml/value.h"

/* The ends of API groups whose resources hold no data of their own. */
static const char *const quiet_groups[] = {
    /* Kubernetes' own, and the Cluster API's, whose machines have disks that are no claims. */
    ".k8s.io",
    "cluster.x-k8s.io",
    /* They stand for other manifests. */
    ".toolkit.fluxcd.io",
    "fluxcd.controlplane.io",
    "helm.cattle.io",
    "kpt.dev",
    "claimpin.dev",
    /* They match or change other objects. */
    "kyverno.io",
    "gatekeeper.sh",
    /* Their claims are scratch space for a job. */
    "actions.github.com",
    "actions.summerwind.dev",
};

static bool is_quiet(const struct object *resource)
{
    struct str group;
    struct str version;
    if (!str_cut(resource->id.api_version, '/', &group, &version) || !str_contains(group, ".") ||
        backup_group_has_scratch(group))
        return true;
    for (size_t i = 0; i < COUNT(quiet_groups); i++)
        if (str_ends(group, quiet_groups[i]))
            return true;
    return (str_is(group, "argoproj.io") && str_starts(resource->id.kind, "App")) ||
           is_bucket_claim(resource) || foundation_of(resource).effect;
}

static bool ends_in(struct str key, const char *const *words)
{
    for (; *words; words++)
        if (key.len >= strlen(*words) &&
            str_is_any_case(str_slice(key, key.len - strlen(*words), key.len), *words))
            return true;
    return false;
}

/* A bare number is a count more often than a size. */
static bool is_size(const struct node *node)
{
    struct str text = node_text(node);
    struct quantity size;
    return text_is_unknown(text) || (quantity_parse(text, &size) && !char_is_digit(text.ptr[text.len - 1]));
}

static bool asks(struct str key, const struct node *value, bool is_under_storage)
{
    if (ends_in(key, KEYS("storageClass", "storageClassName")))
        return node_text(value).len;
    if (ends_in(key, KEYS("claimTemplate", "claimTemplates", "claimSpec", "pvcTemplate", "pvcSpec")))
        return node_entries(value) || node_items(value);
    if (ends_in(key, KEYS("storageSize", "volumeSize", "diskSize")) || str_is(key, "storage"))
        return is_size(value);
    return is_under_storage && ends_in(key, KEYS("size", "capacity")) && is_size(value);
}

static bool is_switched_off(const struct node *part)
{
    return str_is(TEXT_AT(part, "enabled"), "false") || str_is(TEXT_AT(part, "type"), "ephemeral");
}

/* `path` is a hash of the way here, in which a list's items count by their names. */
static void walk(struct storage_request *request, const struct node *node, uint64_t path,
                 bool is_under_storage)
{
    for (size_t i = 0; i < node_items(node); i++) {
        struct str name = TEXT_AT(node_item(node, i), "name");
        if (node_is(node_item(node, i), NODE_MAP))
            walk(request, node_item(node, i), name.len ? str_hash(path, name) : hash_mix(path, i),
                 is_under_storage);
    }
    for (size_t i = 0; i < node_entries(node); i++) {
        struct str key = node_key(node, i);
        const struct node *value = node_value(node, i);
        bool is_storage = ends_in(key, KEYS("storage", "persistence"));
        /* A pod's ephemeral volume and its limit on scratch space end with the pod. */
        if (!value || str_starts(key, "ephemeral") || str_is(key, "emptyDir") ||
            (is_storage && node_is(value, NODE_MAP) && is_switched_off(value)))
            continue;
        bool is_request = asks(key, value, is_under_storage);
        struct storage_request inner = {is_request ? key : STR("")};
        if (!is_request && node_resolve(value)->kind != NODE_FOLDED)
            walk(&inner, value, str_hash(path, key), is_under_storage || is_storage);
        if (!inner.key.len)
            continue;
        /* A sum, so that the order of keys does not count. */
        request->digest +=
            is_request || is_storage ? hash_mix(str_hash(path, key), node_digest(value)) : inner.digest;
        request->key = str_or(request->key, key);
    }
}

struct storage_request storage_request_of(struct arena *arena, const struct object *resource)
{
    struct storage_request request = {0};
    struct arena mark = *arena;
    if (resource->kind == KIND_OTHER && !is_quiet(resource))
        walk(&request, node_flatten(arena, NODE_AT(resource->root, "spec")), 0, false);
    arena_rewind(arena, mark);
    return request;
}

bool resource_may_make_claims(const struct node *root)
{
    return operator_kind_of(TEXT_AT(root, "apiVersion"), TEXT_AT(root, "kind")) ||
           node_items(NODE_AT(root, "spec", "volumeClaimTemplates"));
}

bool resource_has_storage(struct arena *arena, const struct object *resource)
{
    struct arena mark = *arena;
    struct made_claims made = operator_claims(arena, resource);
    bool has_storage = made.kind ? made.len || made.doubt : storage_request_of(arena, resource).key.len;
    arena_rewind(arena, mark);
    return has_storage;
}
