/* A workload that keeps its old selector must still select its own pods, and Services must still find them.
 */
#include "carry/steps.h"
#include "edit/selectors.h"
#include "kube/selector.h"

static void set_label(struct carry *carry, struct carried *workload, struct str key, const struct node *value)
{
    static const char reason[] = "the selector that is kept must match the pod";
    struct path path =
        PATH_UNDER(kind_pod_path(workload->now->kind), "metadata", "labels", str_copy(carry->arena, key).ptr);
    if (value)
        carried_set_text(carry, workload, path, node_text(value), reason);
    else
        carried_set(carry, workload, path, NULL, reason);
}

static bool labels_include(const struct node *labels, const struct node *wanted)
{
    for (size_t i = 0; i < node_entries(wanted); i++)
        if (!node_get(labels, node_key(wanted, i)) ||
            !str_equal(node_text(node_get(labels, node_key(wanted, i))), node_text(node_value(wanted, i))))
            return false;
    return true;
}

static void index_services(struct carry *carry)
{
    const struct custom_resources *services = &carry->input->services;
    for (size_t i = 0; i < services->len; i++) {
        const struct node *selector = services->at[i].selector;
        for (size_t n = 0; n < node_entries(selector); n++)
            table_add(carry->arena, &carry->services_by_label,
                      label_hash(node_key(selector, n), node_text(node_value(selector, n))),
                      &services->at[i]);
    }
}

/* Only a Service that selects a label which changes can lose the pods. */
static void check_services(struct carry *carry, const struct change *change, const struct node *labels)
{
    const struct node *wanted = node_flatten(carry->arena, pod_labels(change->next));
    if (!carry->services_by_label.used)
        index_services(carry);
    for (size_t i = 0; i < node_entries(wanted); i++) {
        struct str value = node_text(node_value(wanted, i));
        const struct node *kept = node_get(labels, node_key(wanted, i));
        const struct link *link =
            kept && str_equal(node_text(kept), value)
                ? NULL
                : table_find(&carry->services_by_label, label_hash(node_key(wanted, i), value));
        for (; link; link = link->next) {
            const struct custom_resource *service = link->value;
            if (texts_differ(service->id.namespace, change->id.namespace) ||
                !labels_include(wanted, service->selector) || labels_include(labels, service->selector))
                continue;
            carry_refuse(carry, change->place,
                         "cannot keep its selector: with the labels that it needs, Service/%.*s would no "
                         "longer find its pods",
                         SV(service->id.name));
            return;
        }
    }
}

void carry_pod_labels(struct carry *carry, const struct change *change, struct carried *workload)
{
    const struct node *selector =
        node_flatten(carry->arena, NODE_AT(workload->now->root, "spec", "selector"));
    const struct node *wanted = NODE_AT(selector, "matchLabels");
    const struct node *expressions = NODE_AT(selector, "matchExpressions");
    for (size_t i = 0; i < node_entries(wanted); i++)
        set_label(carry, workload, node_key(wanted, i), node_value(wanted, i));
    /* The old pod's labels met every expression. */
    for (size_t i = 0; i < node_items(expressions); i++) {
        struct str key = TEXT_AT(node_item(expressions, i), "key");
        if (!selector_expression_holds(node_item(expressions, i), node_get(pod_labels(workload->now), key)))
            set_label(carry, workload, key, node_get(pod_labels(change->old), key));
    }
    const struct node *labels = pod_labels(workload->now);
    if (!selector_matches(selector, labels) && !workload->is_refused)
        carry_refuse(carry, change->place,
                     "cannot keep its selector: no labels are known that its pods could have");
    check_services(carry, change, labels);
}
