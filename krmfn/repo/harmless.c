#include "repo/harmless.h"

#include "appliers/applier.h"
#include "kube/names.h"
#include "repo/essence.h"
#include "repo/fields.h"
#include "repo/files/data.h"
#include "repo/task.h"
#include "yaml/compare.h"

/* Objects that may come, change and go. Without kinds, the whole group is meant. */
static const struct {
    const char *group, *kinds;
} idle_kinds[] = {
    {"", "Service,ServiceAccount,Endpoints"},
    {"networking.k8s.io"},
    {"gateway.networking.k8s.io"},
    {"discovery.k8s.io"},
    {"rbac.authorization.k8s.io"},
    {"admissionregistration.k8s.io"},
    {"policy", "PodDisruptionBudget"},
    {"monitoring.coreos.com",
     "ServiceMonitor,PodMonitor,PrometheusRule,Probe,ScrapeConfig,AlertmanagerConfig"},
    {"grafana.integreatly.org", "GrafanaDashboard,GrafanaDatasource,GrafanaFolder"},
    {"cert-manager.io"},
    {"cilium.io"},
    {"traefik.io"},
    {"gateway.envoyproxy.io"},
    {"externaldns.k8s.io"},
    {"notification.toolkit.fluxcd.io"},
    {"image.toolkit.fluxcd.io"},
};

struct judge {
    struct arena *arena;
    VEC(struct subject) settings; /* the ConfigMaps and Secrets that differ */
};

static bool is_idle(const struct rendered *object)
{
    struct str group = {0};
    struct str version;
    str_cut(object->id.api_version, '/', &group, &version);
    for (size_t i = 0; i < COUNT(idle_kinds); i++)
        if (str_is(group, idle_kinds[i].group) &&
            (!idle_kinds[i].kinds || str_has_field(str_of(idle_kinds[i].kinds), object->id.kind)))
            return true;
    return false;
}

static bool is_setting(const struct rendered *object)
{
    return (str_is(object->id.api_version, "v1") && str_in(object->id.kind, KEYS("ConfigMap", "Secret"))) ||
           str_in(object->id.kind, KEYS("ExternalSecret", "SealedSecret"));
}

static bool bears_on_storage(const struct rendered *object)
{
    return !is_idle(object) && !is_setting(object) && !essence_is_stateless(object);
}

static const struct object *as_object(struct arena *arena, const struct rendered *object)
{
    return object_new(arena, object->root, object->id.api_version, object->id.kind);
}

static struct sending sending_of(struct arena *arena, const struct rendered *object)
{
    return applier_sending(&(struct delivery){&object->unit->owner, as_object(arena, object)});
}

/* Such as Argo CD's version and its way of tracking. */
static bool tells_of_appliers(struct arena *arena, const struct rendered *object)
{
    struct applier_facts facts = {0};
    if (object)
        appliers_survey(as_object(arena, object), &facts);
    return facts.argocd_version || facts.argocd_tracking.len;
}

static bool has_same_effect(struct arena *arena, const struct rendered *old, const struct rendered *now)
{
    return str_equal(old->id.api_version, now->id.api_version) &&
           node_equal(NODE_AT(old->root, "metadata"), NODE_AT(now->root, "metadata")) &&
           fields_survey(arena, old->root).digests[FIELD_DELETES] ==
               fields_survey(arena, now->root).digests[FIELD_DELETES];
}

/* Either may be NULL. */
static bool is_harmless(struct judge *judge, const struct rendered *old, const struct rendered *now)
{
    struct arena *arena = judge->arena;
    const struct rendered *any = now ? now : old;
    if (tells_of_appliers(arena, old) || tells_of_appliers(arena, now))
        return false;
    if (is_setting(any)) {
        struct subject id = any->id;
        id.name = str_or(TEXT_AT(any->root, "spec", "target", "name"), id.name);
        VEC_PUSH(arena, judge->settings, id);
    }
    if ((!old || !bears_on_storage(old)) && (!now || !bears_on_storage(now)))
        return !now || !str_contains(now->text, CLAIMPIN_PREFIX);
    /* Force answers any rejected change by deleting the object. A workload's claims stay, unless it made
     * them. */
    if (old && now && (sending_of(arena, old).force || sending_of(arena, now).force) &&
        (!kind_is_workload(kind_of(now->id.api_version, now->id.kind)) || rendered_makes_claims(now)))
        return false;
    /* What an applier applies is judged in its own unit. */
    if (fields_survey(arena, any->root).has_table)
        return now && (!old || has_same_effect(arena, old, now));
    return old && now && node_equal(essence_of(arena, old), essence_of(arena, now));
}

/* Any change of a unit has its hooks run again, and its replaced objects sent again. A Job owns no claim. */
static bool is_made_anew(struct arena *arena, const struct rendered *object)
{
    return bears_on_storage(object) && !str_is(object->id.kind, "Job") &&
           (applier_hook(object->unit->owner.applier, as_object(arena, object)).marker ||
            sending_of(arena, object).is_replacing);
}

static struct key key_of(const struct rendered *object)
{
    return KEY(object->id.api_version, object->id.kind, object->id.namespace, object->id.name);
}

static bool is_same(const struct rendered *a, const struct rendered *b)
{
    return ((const struct piece *)a)->digest == ((const struct piece *)b)->digest;
}

/* Judges the objects of `unit` that differ from their namesakes in `other`, which may be NULL. */
static bool are_harmless(struct judge *judge, const struct unit *unit, const struct unit *other,
                         bool is_new_side)
{
    struct dict twins = {0};
    bool differs = !other || other->inputs != unit->inputs;
    for (size_t i = 0; other && i < other->objects.len; i++)
        dict_add(judge->arena, &twins, key_of(other->objects.at[i]), other->objects.at[i]);
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        const struct link *link = dict_find(&twins, key_of(object));
        const struct rendered *twin = link ? link->value : NULL;
        if (differs &&
            (is_made_anew(judge->arena, object) || (link && link->next && bears_on_storage(object))))
            return false;
        if (!(twin && is_same(object, twin)) &&
            !is_harmless(judge, is_new_side ? twin : object, is_new_side ? object : twin))
            return false;
    }
    return true;
}

static bool side_is_harmless(struct judge *judge, const struct repo *side, const struct repo *other,
                             bool is_new_side)
{
    for (size_t i = 0; i < side->units.len; i++) {
        const struct unit *unit = side->units.at[i];
        const struct unit *twin = repo_unit(other, &unit->owner.id);
        if (repo_unit(side, &unit->owner.id) != unit) /* defined twice, and so not examined */
            continue;
        /* Another chart's name uninstalls a release. */
        if ((twin ? !str_equal(twin->chart, unit->chart) : !is_new_side) ||
            !are_harmless(judge, unit, twin, is_new_side))
            return false;
    }
    return true;
}

/* A setting matters where an object that bears on storage names it. */
static bool uses_settings(struct judge *judge, const struct repo *side)
{
    for (size_t i = 0; judge->settings.len && i < side->units.len; i++) {
        const struct unit *unit = side->units.at[i];
        for (size_t j = 0; j < unit->objects.len; j++) {
            const struct rendered *object = unit->objects.at[j];
            if (!bears_on_storage(object) || fields_survey(judge->arena, object->root).has_table)
                continue;
            for (size_t k = 0; k < judge->settings.len; k++)
                if (text_has_word(object->text, judge->settings.at[k].name) &&
                    essence_names(judge->arena, object, judge->settings.at[k].name))
                    return true;
        }
    }
    return false;
}

bool harmless_change(struct arena *arena, const struct repo *old, const struct repo *now)
{
    struct judge judge = {arena};
    return side_is_harmless(&judge, now, old, true) && side_is_harmless(&judge, old, now, false) &&
           !uses_settings(&judge, now) && !uses_settings(&judge, old);
}
