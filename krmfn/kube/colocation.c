#include "kube/colocation.h"

#include "kube/names.h"
#include "kube/selector.h"
#include "yaml/compare.h"
#include "yaml/value.h"

#define HOSTNAME "kubernetes.io/hostname"

/* Drivers for local disks name the node under keys of their own. */
static bool names_node(struct str key)
{
    return str_is(key, "metadata.name") || str_ends(key, "hostname") || str_ends(key, "/nodename") ||
           str_ends(key, "/node") || str_ends(key, "/nodeid");
}

static struct str only_value(const struct node *expressions)
{
    for (size_t i = 0; i < node_items(expressions); i++) {
        const struct node *expression = node_item(expressions, i);
        const struct node *values = NODE_AT(expression, "values");
        if (names_node(TEXT_AT(expression, "key")) && str_is(TEXT_AT(expression, "operator"), "In") &&
            node_items(values) == 1)
            return node_text(node_item(values, 0));
    }
    return STR("");
}

/* Any one term is enough for a node, so all must name the same. A PV's matchFields are ignored. */
static struct str only_node(const struct node *required, bool reads_fields)
{
    const struct node *terms = NODE_AT(required, "nodeSelectorTerms");
    struct str node = STR("");
    for (size_t i = 0; i < node_items(terms); i++) {
        const struct node *term = node_item(terms, i);
        struct str named = str_or(only_value(NODE_AT(term, "matchExpressions")),
                                  only_value(reads_fields ? NODE_AT(term, "matchFields") : NULL));
        if (i && !str_equal(named, node))
            return STR("");
        node = named;
    }
    return node;
}

struct str pod_only_node(const struct object *workload)
{
    const struct node *spec = pod_spec(workload);
    struct str node = str_or(TEXT_AT(spec, "nodeName"), TEXT_AT(spec, "nodeSelector", HOSTNAME));
    return str_or(node, only_node(pod_required_affinity(workload, "nodeAffinity"), true));
}

/* The selector of the next required pod affinity that asks for the same node, or NULL. */
static const struct node *next_leader(const struct object *workload, size_t *at)
{
    const struct node *terms = pod_required_affinity(workload, "podAffinity");
    while (*at < node_items(terms)) {
        const struct node *term = node_item(terms, (*at)++);
        if (str_is(TEXT_AT(term, "topologyKey"), HOSTNAME) && NODE_AT(term, "labelSelector"))
            return NODE_AT(term, "labelSelector");
    }
    return NULL;
}

bool pod_follows(const struct object *workload, const struct object *other)
{
    const struct node *leader = NULL;
    for (size_t at = 0; (leader = next_leader(workload, &at));)
        if (selector_matches(leader, pod_labels(other)))
            return true;
    return false;
}

bool pods_follow_alike(const struct object *workload, const struct object *other)
{
    const struct node *leader = next_leader(workload, &(size_t){0});
    const struct node *others = NULL;
    for (size_t at = 0; leader && (others = next_leader(other, &at));)
        if (node_equal(leader, others))
            return true;
    return false;
}

/* The values of a label to which the pod is confined. None, if it is not. */
static const struct node *allowed_values(struct arena *arena, const struct object *workload, struct str key)
{
    struct node *values = value_list(arena);
    struct str only = node_text(node_get(NODE_AT(pod_spec(workload), "nodeSelector"), key));
    struct str name = TEXT_AT(pod_spec(workload), "nodeName");
    /* A node with a dotted name often has only the first word in its label. */
    if (str_is(key, HOSTNAME) && !str_contains(name, "."))
        only = str_or(only, name);
    if (only.len) {
        value_push(arena, values, value_string(arena, only));
        return values;
    }
    const struct node *terms = NODE_AT(pod_required_affinity(workload, "nodeAffinity"), "nodeSelectorTerms");
    for (size_t i = 0; i < node_items(terms); i++) {
        const struct node *expressions = NODE_AT(node_item(terms, i), "matchExpressions");
        const struct node *listed = NULL;
        for (size_t n = 0; n < node_items(expressions); n++) {
            const struct node *expression = node_item(expressions, n);
            if (str_equal(TEXT_AT(expression, "key"), key) && str_is(TEXT_AT(expression, "operator"), "In"))
                listed = NODE_AT(expression, "values");
        }
        if (!listed)
            return NULL;
        for (size_t n = 0; n < node_items(listed); n++)
            value_push(arena, values, value_string(arena, node_text(node_item(listed, n))));
    }
    return values;
}

static struct str joined(struct arena *arena, const char *start, const struct node *values)
{
    struct buf text = {0};
    buf_puts(&text, start);
    for (size_t i = 0; i < node_items(values); i++)
        buf_printf(&text, "%s%.*s", i ? " or " : "", SV(node_text(node_item(values, i))));
    return buf_finish(&text, arena);
}

static struct node_conflict conflict_in_term(struct arena *arena, const struct object *workload,
                                             const struct node *term)
{
    const struct node *expressions = NODE_AT(term, "matchExpressions");
    for (size_t i = 0; i < node_items(expressions); i++) {
        const struct node *expression = node_item(expressions, i);
        struct str key = TEXT_AT(expression, "key");
        bool is_denial = str_is(TEXT_AT(expression, "operator"), "NotIn");
        const struct node *allowed = allowed_values(arena, workload, key);
        bool holds = !node_items(allowed) || !(is_denial || str_is(TEXT_AT(expression, "operator"), "In"));
        for (size_t n = 0; !holds && n < node_items(allowed); n++)
            holds = selector_expression_holds(expression, node_item(allowed, n));
        if (holds)
            continue;
        struct node_conflict conflict = {
            key, joined(arena, "", allowed),
            joined(arena, is_denial ? "a node that is not " : "", NODE_AT(expression, "values"))};
        if (!text_is_unknown(conflict.pod_values) && !text_is_unknown(conflict.volume_values))
            return conflict;
    }
    return (struct node_conflict){0};
}

struct node_conflict pod_volume_conflict(struct arena *arena, const struct object *workload,
                                         const struct node *volume)
{
    const struct node *terms = NODE_AT(volume, "spec", "nodeAffinity", "required", "nodeSelectorTerms");
    struct node_conflict conflict = {0};
    for (size_t i = node_items(terms); i-- > 0;) {
        conflict = conflict_in_term(arena, workload, node_item(terms, i));
        if (!conflict.key.len)
            break;
    }
    return conflict;
}

bool volume_is_never_contested(const struct node *volume)
{
    const struct node *spec = NODE_AT(volume, "spec");
    return NODE_AT(spec, "local") || NODE_AT(spec, "hostPath") ||
           only_node(NODE_AT(spec, "nodeAffinity", "required"), false).len;
}

bool class_is_never_contested(struct str name, const struct node *storage_class)
{
    if (!storage_class)
        return str_in(name, KEYS("local-path", "local-storage", "openebs-hostpath", "microk8s-hostpath"));
    struct str provisioner = TEXT_AT(storage_class, "provisioner");
    if (!class_provisions(storage_class))
        return str_is(TEXT_AT(storage_class, "volumeBindingMode"), "WaitForFirstConsumer");
    return str_ends(provisioner, "local-path") || str_contains(provisioner, "hostpath") ||
           str_contains(provisioner, "topolvm") ||
           str_in(provisioner, KEYS("openebs.io/local", "local.csi.openebs.io", "zfs.csi.openebs.io"));
}
