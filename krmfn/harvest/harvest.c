#include "harvest/harvest.h"

#include "base/closest.h"
#include "doctor/rules.h"
#include "edit/refusals.h"
#include "harvest/credentials.h"
#include "harvest/export.h"
#include "harvest/rules.h"
#include "kube/binding.h"
#include "kube/lifetime.h"
#include "kube/names.h"
#include "kube/workload.h"
#include "policy/policy.h"
#include "yaml/value.h"

const struct rule rule_not_harvested = {
    .id = "not-harvested",
    .summary = "A claim or volume is left out of the harvest",
    .explanation =
        "harvest keeps a claim and a PV only if both are Bound, to each other. The claim of a pod's "
        "ephemeral volume is left out too, since a new pod refuses one that it does not own. So is what a "
        "controller owns or --with shows: a second copy would be rejected, or fought over.",
    .remedy = "If it holds data that you need, see what claimpin doctor says, and harvest again afterwards.",
};

const struct rule rule_reservation_unfit = {
    .id = "reservation-unfit",
    .summary = "A harvested volume does not fit the claim that it is reserved for",
    .explanation =
        "Bound pairs are not compared again, so the two can drift apart. On a new cluster a claimRef "
        "binds only if size, access modes and volume mode fit. Otherwise the claim gets a new, "
        "empty volume, or stays Pending.",
    .remedy = "Make the PV and the claim's manifest agree before you rebuild.",
};

/* NAMESPACE/TEMPLATE-STATEFULSET, for every claim template in the dump. */
static struct table index_templates(const struct snapshot *dump)
{
    struct table stems = {0};
    for (size_t i = 0; i < dump->of[KIND_STATEFUL_SET].len; i++) {
        const struct object *set = dump->of[KIND_STATEFUL_SET].at[i];
        const struct node *templates = set->templates;
        for (size_t n = 0; n < node_items(templates); n++) {
            struct str stem = str_format(dump->arena, "%.*s/%.*s-%.*s", SV(set->id.namespace),
                                         SV(template_name(node_item(templates, n))), SV(set->id.name));
            table_add(dump->arena, &stems, str_hash(0, stem), arena_copy(dump->arena, &stem, sizeof stem));
        }
    }
    return stems;
}

static bool is_from_template(const struct snapshot *dump, const struct table *stems,
                             const struct object *claim)
{
    struct str stem = {0};
    struct str ordinal = {0};
    size_t number = 0;
    if (!str_cut_last(claim->id.name, '-', &stem, &ordinal) || !str_to_count(ordinal, &number))
        return false;
    stem = str_format(dump->arena, "%.*s/%.*s", SV(claim->id.namespace), SV(stem));
    for (const struct link *link = table_find(stems, str_hash(0, stem)); link; link = link->next)
        if (str_equal(*(const struct str *)link->value, stem))
            return true;
    return object_is_owned_by(claim, "StatefulSet");
}

static bool is_from_chart(const struct object *claim)
{
    const struct node *labels = NODE_AT(claim->root, "metadata", "labels");
    return object_annotation(claim, HELM_RELEASE_NAME) || NODE_AT(labels, "helm.sh/chart") ||
           str_is(TEXT_AT(labels, "app.kubernetes.io/managed-by"), "Helm") ||
           str_is(TEXT_AT(labels, "heritage"), "Helm");
}

/* Optional, because one policy serves every release, and each render holds only its own claims. */
static const struct node *pin_of(struct arena *arena, const struct object *claim, const struct object *volume)
{
    struct node *pin = value_entry(arena, "claim", value_string(arena, str_of(object_path(arena, claim))));
    value_put_text(arena, pin, "volumeName", volume->id.name);
    value_put(arena, pin, STR("storageClassName"), value_string(arena, volume->terms->class));
    value_put(arena, pin, STR("optional"), value_plain(arena, STR("true")));
    pin->flags |= NODE_FLOW;
    return pin;
}

static struct node *policy_of(struct arena *arena, const struct node *pins)
{
    struct node *policy = value_entry(arena, "apiVersion", value_string(arena, STR(POLICY_API_VERSION)));
    value_put_text(arena, policy, "kind", STR(POLICY_KIND));
    value_put(arena, policy, STR("metadata"),
              value_entry(arena, "name", value_string(arena, STR("harvested"))));
    value_put(arena, policy, STR("spec"), value_entry(arena, "pins", pins));
    return policy;
}

static bool is_in_scope(const struct harvest *harvest, struct str namespace)
{
    return !harvest->namespace.len || str_equal(harvest->namespace, namespace);
}

bool harvest_has_namespace(const struct harvest *harvest, bool counts_workloads)
{
    const struct objects *all = &harvest->dump->index.all;
    struct closest closest = {.wanted = harvest->namespace};
    for (size_t i = 0; harvest->namespace.len && i < all->len; i++) {
        const struct object *object = all->at[i];
        bool is_volume = object->kind == KIND_VOLUME && harvest->volumes_only;
        struct str namespace = is_volume ? volume_ref(object, "namespace") : object->id.namespace;
        if (!namespace.len || !(is_volume || counts_workloads || object->kind == KIND_CLAIM))
            continue;
        if (is_in_scope(harvest, namespace))
            return true;
        closest_offer(&closest, namespace);
    }
    if (harvest->namespace.len)
        findings_add(harvest->findings, &rule_unmatched, ERROR, NOWHERE,
                     "the dump has no claim in the namespace %.*s%s", SV(harvest->namespace),
                     closest_hint(harvest->dump->arena, &closest))
            ->remedy = "Correct the namespace, or look again: " HARVEST_DUMP;
    return !harvest->namespace.len;
}

/* A claim that has had a volume has data, so leaving it out is worth a warning. */
static bool keeps(const struct harvest *harvest, const struct object *claim, const struct object *volume,
                  bool is_sets)
{
    struct findings *findings = harvest->findings;
    struct place place = object_place(claim);
    if (object_is_owned_by(claim, "Pod") && !is_sets)
        findings_add(findings, &rule_not_harvested, NOTICE, place,
                     "is left out: it is a pod's ephemeral volume")
            ->remedy = "Nothing to do: a new pod makes its own.";
    else if (objects_are_bound(claim, volume))
        return true;
    else if (object_is(claim, "Bound"))
        findings_add(findings, &rule_not_harvested, WARNING, place, "is left out: its volume %.*s is not %s",
                     SV(claim_volume_name(claim)), volume ? "bound to it" : "in the dump");
    else
        findings_add(findings, &rule_not_harvested, object_is(claim, "Lost") ? WARNING : NOTICE, place,
                     "is left out: it is %.*s", SV(str_or(object_phase(claim), STR("without a status"))));
    return false;
}

/* Its twin in --with, or NULL. */
static const struct object *given(const struct harvest *harvest, const struct object *object)
{
    return index_find(&harvest->with->index,
                      (struct query){object->kind, object->id.namespace, object->id.name})
        .object;
}

static void report_given(const struct harvest *harvest, const struct object *object, const char *remedy)
{
    findings_add(harvest->findings, &rule_not_harvested, NOTICE, object_place(object),
                 "is left out: %s has it already", given(harvest, object)->document->source->name)
        ->remedy = remedy;
}

/* Returns the copy, even if it is left out. */
static const struct node *take_volume(struct harvest *harvest, const struct object *volume,
                                      const struct object *claim, bool is_sets)
{
    struct arena *arena = harvest->dump->arena;
    const struct object *class =
        snapshot_find(harvest->with, KIND_STORAGE_CLASS, STR(""), volume->terms->class);
    class = class ? class : snapshot_find(harvest->dump, KIND_STORAGE_CLASS, STR(""), volume->terms->class);
    /* A later run may see the claim and not its class or StatefulSet, and would take the reservation off. */
    bool needs_ref = harvest->volumes_only || given(harvest, claim) || (is_sets && !harvest->pins_owned) ||
                     (class && class_provisions(class->root));
    struct node *exported = export_volume(arena, volume, claim, needs_ref);
    if (given(harvest, volume)) {
        report_given(harvest, volume,
                     "That copy is the one that a new cluster gets: run claimpin check on it.");
        return exported;
    }
    credentials_replace(harvest->findings, volume, exported);
    value_push(arena, harvest->objects, exported);
    return exported;
}

/* Whether another copy of the claim will reach a new cluster. */
static bool is_made_elsewhere(const struct harvest *harvest, const struct object *claim)
{
    const char *remedy = "Apply its volume first: that is reserved for it.";
    const struct node *owner = object_controller(claim);
    if (owner)
        findings_add(harvest->findings, &rule_not_harvested, NOTICE, object_place(claim),
                     "is left out: its owner %.*s %.*s makes it", SV(TEXT_AT(owner, "kind")),
                     SV(TEXT_AT(owner, "name")))
            ->remedy = remedy;
    else if (given(harvest, claim))
        report_given(harvest, claim, remedy);
    return owner || given(harvest, claim);
}

/* The claim will have nothing but the reservation to find its volume by. */
static void check_reservation(const struct harvest *harvest, const struct object *claim,
                              const struct object *volume)
{
    const struct object *made = given(harvest, claim) ? given(harvest, claim) : claim;
    unsigned differ = binding_blockers(binding_compare(made->terms, volume->terms).differ, LINK_CLAIM_REF);
    if (differ && (made == claim || !claim_volume_name(made).len))
        findings_add(harvest->findings, &rule_reservation_unfit, WARNING, object_place(volume),
                     "would not bind to %s on a new cluster: %s", object_path(harvest->dump->arena, claim),
                     binding_describe(harvest->dump->arena, differ, made->terms, volume->terms));
}

static void gather_unclaimed(struct harvest *harvest)
{
    const struct snapshot *dump = harvest->dump;
    for (size_t i = 0; i < dump->of[KIND_VOLUME].len; i++) {
        const struct object *volume = dump->of[KIND_VOLUME].at[i];
        if (!is_in_scope(harvest, volume_ref(volume, "namespace")) ||
            snapshot_referrers(dump, KIND_CLAIM, volume).len)
            continue;
        if (object_is(volume, "Bound") && harvest->volumes_only && volume_ref(volume, "name").len &&
            volume_ref(volume, "namespace").len)
            take_volume(harvest, volume, NULL, false);
        else if (object_is(volume, "Bound"))
            findings_add(harvest->findings, &rule_not_harvested, NOTICE, object_place(volume),
                         "is left out: it is Bound to %s, which is not in the dump",
                         volume_ref_path(dump->arena, volume));
        else
            findings_add(harvest->findings, &rule_not_harvested, NOTICE, object_place(volume),
                         "is left out: the volume is %.*s",
                         SV(str_or(object_phase(volume), STR("without a status"))));
    }
}

static void report_missing_kind(const struct harvest *harvest, enum kind kind, const char *consequence)
{
    if (!harvest->dump->of[kind].len)
        findings_add(harvest->findings, &rule_kind_missing, NOTICE, NOWHERE, "the dump has no %ss, so %s",
                     kind_name(kind), consequence)
            ->remedy = "If the cluster has any, look again: " HARVEST_DUMP;
}

void harvest_gather(struct harvest *harvest)
{
    const struct snapshot *dump = harvest->dump;
    struct arena *arena = dump->arena;
    struct table stems = index_templates(dump);
    struct node *pins = value_list(arena);
    harvest->objects = value_list(arena);
    for (size_t i = 0; i < dump->of[KIND_CLAIM].len; i++) {
        const struct object *claim = dump->of[KIND_CLAIM].at[i];
        const struct object *volume = snapshot_volume_of(dump, claim);
        bool is_sets = is_from_template(dump, &stems, claim);
        if (!is_in_scope(harvest, claim->id.namespace) || !keeps(harvest, claim, volume, is_sets))
            continue;
        const struct node *exported = take_volume(harvest, volume, claim, is_sets);
        if (harvest->pins_owned && (is_sets || is_from_chart(claim)))
            value_push(arena, pins, pin_of(arena, claim, volume));
        else if (harvest->volumes_only || is_made_elsewhere(harvest, claim))
            check_reservation(harvest, claim, volume);
        else
            value_push(arena, harvest->objects, export_claim(harvest->findings, claim, exported));
    }
    harvest->policy = policy_of(arena, pins);
    gather_unclaimed(harvest);
    report_missing_kind(harvest, KIND_VOLUME, "nothing is harvested");
    report_missing_kind(harvest, KIND_CLAIM,
                        harvest->volumes_only ? "no volume is compared with its claim"
                                              : "nothing is harvested");
    if (harvest->pins_owned)
        report_missing_kind(harvest, KIND_STATEFUL_SET, "their claims may be printed instead of pinned");
}
