#include "appliers/parts.h"

static const struct applier_rules *const appliers[] = {
    [APPLIER_HELM] = &helm_rules,
    [APPLIER_HELM3] = &helm3_rules,
    [APPLIER_FLUX] = &flux_rules,
    [APPLIER_ARGOCD] = &argocd_rules,
    [APPLIER_KUBECTL] = &kubectl_rules,
    [APPLIER_RESOURCE_SET] = &resource_set_rules,
    [APPLIER_APPLICATION_SET] = &application_set_rules,
    [APPLIER_UNKNOWN] = &unknown_rules,
};

const enum applier protectors[PROTECTOR_COUNT] = {APPLIER_FLUX, APPLIER_HELM, APPLIER_ARGOCD};

const struct applier_rules *applier_rules(enum applier applier)
{
    return appliers[applier];
}

bool applier_is_known(enum applier applier)
{
    return applier != APPLIER_UNKNOWN;
}

unsigned applier_protect_bit(enum applier applier)
{
    for (unsigned i = 0; i < PROTECTOR_COUNT; i++)
        if (appliers[protectors[i]]->is_marked == appliers[applier]->is_marked)
            return 1U << i;
    return 0;
}

struct owner applier_defaults(enum applier applier)
{
    return (struct owner){.applier = applier,
                          .is_server_side = appliers[applier]->is_server_side,
                          .prunes = appliers[applier]->prunes,
                          .uninstalls = true};
}

const char *applier_name(enum applier applier)
{
    return appliers[applier]->name;
}

const char *applier_keep_marker(enum applier applier)
{
    return appliers[applier]->keep_marker;
}

static bool is_marked(enum applier applier, const struct object *object, enum removal removal)
{
    return appliers[applier]->is_marked && appliers[applier]->is_marked(object, removal);
}

bool applier_keeps(enum applier applier, const struct object *object)
{
    return is_marked(applier, object, REMOVAL_PRUNE);
}

bool applier_keeps_on_uninstall(enum applier applier, const struct object *object)
{
    return is_marked(applier, object, REMOVAL_UNINSTALL);
}

struct str applier_marking(struct arena *arena, enum applier applier, const struct object *object,
                           const char **key)
{
    const struct applier_rules *rules = appliers[applier];
    *key = rules->marker_key;
    if (rules->marking)
        return rules->marking(arena, object);
    if (!*key || object_annotation(object, *key))
        return STR("");
    return str_of(rules->keep_marker + strlen(*key) + strlen(": "));
}

struct ruling applier_removes(const struct owner *owner, const struct object *manifest,
                              const struct object *existing, enum removal removal,
                              const struct applier_facts *facts)
{
    const struct applier_rules *rules = appliers[owner->applier];
    bool reads_manifest = removal == REMOVAL_UNINSTALL && rules->stores_release && manifest;
    if (is_marked(owner->applier, existing, removal) &&
        (!reads_manifest || is_marked(owner->applier, manifest, removal)))
        return (struct ruling){0};
    if (rules->removes)
        return rules->removes(owner, existing, removal, facts);
    if (removal == REMOVAL_UNINSTALL && owner->is_suspended)
        return (struct ruling){false,
                               "what applies the claim stays suspended, and so deletes nothing when it goes"};
    return (struct ruling){removal == REMOVAL_PRUNE ? owner->prunes : owner->uninstalls};
}

struct hook applier_hook(enum applier applier, const struct object *object)
{
    return appliers[applier]->hook ? appliers[applier]->hook(object) : (struct hook){0};
}

bool hook_is_deleted_at(struct hook hook, const char *event)
{
    bool runs = hook.runs_at_any_apply;
    for (struct str phase; !runs && str_next_field(&hook.phases, &phase);)
        runs = str_ends(phase, event);
    return hook.is_deleted && runs;
}

bool object_is_hook(const struct object *object)
{
    return unknown_rules.hook(object).marker;
}

const char *applier_force_marker(enum applier applier, const struct object *object)
{
    return appliers[applier]->force_marker ? appliers[applier]->force_marker(object) : NULL;
}

struct sending applier_sending(const struct delivery *delivery)
{
    const struct owner *owner = delivery->owner;
    if (appliers[owner->applier]->sending)
        return appliers[owner->applier]->sending(delivery);
    const char *causes[] = {force_option(owner), applier_force_marker(owner->applier, delivery->next),
                            applier_force_marker(owner->applier, delivery->existing)};
    struct sending sending = {owner->is_server_side};
    for (size_t i = 0; i < COUNT(causes) && !sending.force; i++)
        sending.force = causes[i];
    return sending;
}

const char *applier_skips_update(enum applier applier, const struct object *next,
                                 const struct object *existing)
{
    return appliers[applier]->skips_update ? appliers[applier]->skips_update(next, existing) : NULL;
}

struct subject applier_marks(enum applier applier, const struct object *live)
{
    return appliers[applier]->marks ? appliers[applier]->marks(live) : (struct subject){0};
}

bool applier_owns(enum applier applier, struct str name, const struct object *live)
{
    struct subject owner = applier_marks(applier, live);
    struct str namespace = {0};
    str_cut(name, '/', &namespace, &name);
    return name.len && str_equal(name, owner.name) && !texts_differ(namespace, owner.namespace);
}

void appliers_survey(const struct object *object, struct applier_facts *facts)
{
    for (size_t i = 0; i < COUNT(appliers); i++)
        if (appliers[i]->survey)
            appliers[i]->survey(object, facts);
}

bool owners_are_same(const struct owner *a, const struct owner *b)
{
    return str_equal(a->id.kind, b->id.kind) && str_equal(a->id.namespace, b->id.namespace) &&
           str_equal(a->id.name, b->id.name);
}

const char *owner_title(struct arena *arena, const struct owner *owner)
{
    return owner->id.name.len ? str_format(arena, "%.*s/%.*s", SV(owner->id.kind), SV(owner->id.name)).ptr
                              : applier_name(owner->applier);
}
