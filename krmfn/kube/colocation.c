#include "kube/colocation.h"

#include "kube/selector.h"
#include "yaml/compare.h"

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
