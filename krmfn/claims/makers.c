/* The claims of StatefulSets are in no manifest, and hold most of the data. */
#include "claims/inventory_steps.h"
#include "kube/workload.h"
#include "yaml/value.h"

/* Before 1.27, a StatefulSet's retention policy is behind a feature gate that is off. */
enum { SINCE_RETENTION_POLICY = 27 };

struct stem {
    const struct item *set;
    const struct node *template;
};

bool set_deletes_claims(const struct policy *policy, const struct object *set, const char *when)
{
    unsigned minor = policy_minor_version(policy);
    return (!minor || minor >= SINCE_RETENTION_POLICY) && stateful_set_deletes(set, when);
}

/* A set that is scaled to zero keeps the claims of the pods that it had, of which there was at least one. */
size_t set_claim_count(const struct object *set, size_t replicas)
{
    if (replicas == REPLICAS_UNKNOWN)
        return 1;
    return replicas || stateful_set_deletes(set, "whenScaled") ? replicas : 1;
}

void makers_index(const struct inventory *inventory, struct makers *makers)
{
    const struct snapshot *sides[] = {inventory->stock.manifests, inventory->stock.with};
    for (size_t side = 0; side < COUNT(sides); side++)
        for (size_t i = 0; sides[side] && i < sides[side]->of[KIND_AUTOSCALER].len; i++) {
            const struct object *autoscaler = sides[side]->of[KIND_AUTOSCALER].at[i];
            const struct node *target = NODE_AT(autoscaler->root, "spec", "scaleTargetRef");
            names_add(
                inventory->arena, &makers->autoscalers,
                (struct subject){TEXT_AT(target, "kind"), autoscaler->id.namespace, TEXT_AT(target, "name")},
                autoscaler);
        }
}

static void add_ordinal(struct inventory *inventory, const struct item *set, const struct object *version,
                        const struct node *template, size_t ordinal)
{
    struct arena *arena = inventory->arena;
    struct str name = stateful_set_claim_name(arena, version, template, ordinal);
    if (inventory_written_claim(inventory, set->manifest ? set->manifest : version, name))
        return;
    struct object *wanted = object_new(arena, template, STR("v1"), str_of(kind_name(KIND_CLAIM)));
    wanted->id.namespace = set->id.namespace;
    wanted->id.name = name;
    wanted->id.waived = set->id.waived;
    wanted->origin = ORIGIN_CREATED;
    wanted->document = version->document;
    struct claim_record *record =
        inventory_add_for(inventory, set, wanted, object_place_at(version, template));
    record->template = template_name(template);
    record->ordinal = ordinal;
}

static size_t most_replicas(const struct makers *makers, const struct item *set, const struct object *version)
{
    size_t replicas = workload_replicas(version);
    for (const struct link *link = names_find(&makers->autoscalers, set->id); link; link = link->next) {
        size_t most = REPLICAS_UNKNOWN;
        str_to_count(TEXT_AT(((const struct object *)link->value)->root, "spec", "maxReplicas"), &most);
        replicas = most > replicas ? most : replicas;
    }
    return replicas;
}

/* Past a limit, the last ordinal is still listed, since scaling down takes that one first. */
static void expand_set(struct inventory *inventory, struct makers *makers, struct item *set,
                       const struct object *version)
{
    size_t replicas = most_replicas(makers, set, version);
    size_t count = set->manifest || set->owner ? set_claim_count(version, replicas) : 0;
    size_t first = stateful_set_first_ordinal(version);
    if (count && count != replicas)
        set->doubt =
            "its StatefulSet, whose replicas are 0 or a variable, has no more claims than are listed";
    for (size_t i = 0; i < node_items(version->templates); i++) {
        struct stem stem = {set, node_item(version->templates, i)};
        if (!stem.template)
            continue;
        struct str name =
            str_format(inventory->arena, "%.*s-%.*s", SV(template_name(stem.template)), SV(set->id.name));
        names_add(inventory->arena, &makers->stems,
                  (struct subject){.namespace = set->id.namespace, .name = name},
                  arena_copy(inventory->arena, &stem, sizeof stem));
        size_t listed = count < MAX_ORDINALS ? count : MAX_ORDINALS;
        if (listed > 1 && listed > MAX_TEMPLATE_CLAIMS - makers->from_templates)
            listed = 1;
        else if (listed > 1)
            makers->from_templates += listed;
        for (size_t n = 0; n < listed; n++)
            add_ordinal(inventory, set, version, stem.template, first + n);
        if (listed < count)
            add_ordinal(inventory, set, version, stem.template, first + count - 1);
        set->is_cut |= listed < count;
    }
}

void maker_expand(struct inventory *inventory, struct makers *makers, struct item *maker)
{
    if (maker->kind == KIND_OTHER && operator_kind_of(maker->id.api_version, maker->id.kind))
        resource_expand(inventory, makers, maker);
    if (maker->kind == KIND_STATEFUL_SET && maker->manifest)
        expand_set(inventory, makers, maker, maker->manifest);
    if (maker->kind == KIND_STATEFUL_SET && maker->live)
        expand_set(inventory, makers, maker, maker->live);
}

static void link_set(const struct makers *makers, struct claim_record *record)
{
    struct subject id = {.namespace = record->item.id.namespace};
    struct str digits;
    size_t ordinal = 0;
    if (!str_cut_last(record->item.id.name, '-', &id.name, &digits) || !str_to_count(digits, &ordinal) ||
        (digits.len > 1 && digits.ptr[0] == '0') || !names_find(&makers->stems, id))
        return;
    const struct stem *stem = names_find(&makers->stems, id)->value;
    record->maker = stem->set;
    record->template = template_name(stem->template);
    record->ordinal = ordinal;
    record->request = record->request ? record->request : stem->template;
}

void makers_link(struct inventory *inventory, const struct makers *makers)
{
    for (size_t i = 0; i < inventory->claims.len; i++) {
        struct claim_record *record = inventory->claims.at[i];
        struct item *item = &record->item;
        if (!record->maker)
            link_set(makers, record);
        if (!record->maker)
            resource_link(inventory, makers, record);
        /* A made claim inherits labels, and an applier's marks may be among them. */
        const struct applier_rules *rules = item->owner ? applier_rules(item->owner->applier) : NULL;
        if (record->maker && rules && !item->manifest &&
            !(rules->has_applied && rules->has_applied(item->live)))
            item->owner = NULL;
    }
}
