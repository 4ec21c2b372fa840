#include "catalog/backups/velero_policy.h"

#include "catalog/backups/disks.h"
#include "kube/quantity.h"
#include "kube/selector.h"
#include "yaml/value.h"

/* In order: all conditions must hold, so the least of their answers is the policy's. */
enum match { MATCH_NO, MATCH_UNKNOWN, MATCH_YES };

static enum match match_if(bool holds)
{
    return holds ? MATCH_YES : MATCH_NO;
}

static const struct node *volume_field(const struct inquiry *inquiry, const char *key)
{
    return inquiry->claim->volume ? NODE_AT(inquiry->claim->volume->root, "spec", key) : NULL;
}

/* Empty if the volume is known to have none, and without a `ptr` if nothing tells. */
static struct str csi_driver(const struct inquiry *inquiry)
{
    if (inquiry->claim->volume)
        return str_or(TEXT_AT(volume_field(inquiry, "csi"), "driver"), STR(""));
    struct str provisioner = disks_driver(NULL, inquiry->claim->class);
    return provisioner.len && !str_contains(provisioner, "/") ? provisioner : (struct str){0};
}

static enum match match_class(const struct inquiry *inquiry, const struct node *classes)
{
    struct str class = inquiry->claim->class_name;
    if (!node_items(classes))
        return MATCH_YES;
    return class.len || inquiry->claim->volume ? match_if(backup_list_has(classes, class)) : MATCH_UNKNOWN;
}

static enum match match_csi(const struct inquiry *inquiry, const struct node *csi)
{
    struct str driver = csi_driver(inquiry);
    if (!driver.ptr)
        return MATCH_UNKNOWN;
    if (!driver.len || !str_equal(str_or(TEXT_AT(csi, "driver"), driver), driver))
        return MATCH_NO;
    return NODE_AT(csi, "volumeAttributes") ? MATCH_UNKNOWN : MATCH_YES;
}

static enum match match_nfs(const struct inquiry *inquiry, const struct node *wanted)
{
    const struct node *nfs = volume_field(inquiry, "nfs");
    if (!nfs)
        return csi_driver(inquiry).ptr ? MATCH_NO : MATCH_UNKNOWN;
    return match_if(!texts_differ(TEXT_AT(wanted, "server"), TEXT_AT(nfs, "server")) &&
                    !texts_differ(TEXT_AT(wanted, "path"), TEXT_AT(nfs, "path")));
}

static enum match match_types(const struct inquiry *inquiry, const struct node *types)
{
    if (!node_items(types))
        return MATCH_YES;
    if (!inquiry->claim->volume)
        return csi_driver(inquiry).ptr ? match_if(backup_list_has(types, STR("csi"))) : MATCH_UNKNOWN;
    for (size_t i = 0; i < node_items(types); i++)
        if (node_get(NODE_AT(inquiry->claim->volume->root, "spec"), node_text(node_item(types, i))))
            return MATCH_YES;
    return MATCH_NO;
}

static enum match match_capacity(const struct inquiry *inquiry, const struct node *range)
{
    struct str size = str_or(TEXT_AT(volume_field(inquiry, "capacity"), "storage"),
                             TEXT_AT(inquiry->spec, "resources", "requests", "storage"));
    struct str lower = {0};
    struct str upper = {0};
    struct quantity have, least, most; /* NOLINT(readability-isolate-declaration) */
    if (!str_cut(node_text(range), ',', &lower, &upper) || !quantity_parse(size, &have) ||
        !quantity_parse(str_or(str_trim(lower), STR("0")), &least) ||
        !quantity_parse(str_or(str_trim(upper), STR("0")), &most))
        return MATCH_UNKNOWN;
    return match_if(quantity_compare(have, least) >= 0 && (!most.units || quantity_compare(have, most) <= 0));
}

static enum match match_labels(const struct inquiry *inquiry, const struct node *labels)
{
    return match_if(selector_matches(value_entry(inquiry->arena, "matchLabels", labels), inquiry->labels));
}

static enum match match_phase(const struct inquiry *inquiry, const struct node *phases)
{
    (void)inquiry;
    return match_if(!node_items(phases) || backup_list_has(phases, STR("Bound")));
}

static const struct {
    const char *key;
    enum match (*match)(const struct inquiry *, const struct node *);
} conditions[] = {
    {"capacity", match_capacity}, {"csi", match_csi},        {"nfs", match_nfs},
    {"pvcLabels", match_labels},  {"pvcPhase", match_phase}, {"storageClass", match_class},
    {"volumeTypes", match_types},
};

static enum match match_all(const struct inquiry *inquiry, const struct node *all)
{
    enum match least = MATCH_YES;
    for (size_t i = 0; i < node_entries(all); i++) {
        enum match match = node_value(all, i) ? MATCH_UNKNOWN : MATCH_YES;
        for (size_t n = 0; n < COUNT(conditions) && node_value(all, i); n++)
            if (str_is(node_key(all, i), conditions[n].key))
                match = conditions[n].match(inquiry, node_value(all, i));
        least = match < least ? match : least;
    }
    return least;
}

const struct node *velero_policies(const struct inquiry *inquiry, const struct object *config_map)
{
    const struct node *data = config_map ? NODE_AT(config_map->root, "data") : NULL;
    return node_entries(data) == 1 ? backups_parse(inquiry->backups, node_value(data, 0)) : NULL;
}

bool velero_policy_action(const struct inquiry *inquiry, const struct node *root, struct str *action)
{
    const struct node *policies = NODE_AT(root, "volumePolicies");
    for (size_t i = 0; i < node_items(policies); i++) {
        enum match match = match_all(inquiry, NODE_AT(node_item(policies, i), "conditions"));
        if (match == MATCH_YES)
            *action = TEXT_AT(node_item(policies, i), "action", "type");
        if (match != MATCH_NO)
            return match == MATCH_YES;
    }
    return root != NULL;
}
