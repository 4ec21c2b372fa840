/* Which volume a claim gets when everything is applied to a new cluster, and what else brings its data back.
 * A data source alone proves nothing, so each is followed to where its bytes are. */
#include "appliers/applier.h"
#include "audit/steps.h"
#include "catalog/backups/disks.h"
#include "claims/backup.h"
#include "edit/unpinned.h"
#include "kube/names.h"

static const char commit_volume[] =
    "Back it up, or commit its PV, reserved for it (claimpin harvest --volumes-only)";
static const char add_backup[] =
    "Back it up, or name a backup that is made elsewhere with the annotation claimpin.dev/backup";
static const char show_volume[] =
    "Commit the PV that it names (claimpin harvest), or pass that with --with if it is applied elsewhere";
static const char commit_other_volume[] =
    "Tie it to the PV that it has in the cluster, and commit that one (claimpin harvest)";
static const char reserve_volume[] = "Reserve its PV with a claimRef that has the claim's namespace and name";
static const char end_conflict[] = "Give it a PV that no other claim names, and apply each of the two once; "
                                   "claimpin check shows the conflict";
static const char make_fit[] = "Make it fit its PV; claimpin check shows where they differ";
static const char mend_binding[] =
    "Remove the binding that was copied from a cluster, or complete the claimRef; claimpin fix does both";
static const char let_flux_create[] = "Let Flux create the claim and its PV: use ssa: IfNotPresent in place "
                                      "of reconcile: disabled or ssa: Ignore";

/* How the manifests lead a claim to a volume. */
struct route {
    struct audited *claim;
    const struct volume *volume; /* NULL if none in sight */
    unsigned links;              /* as enum link_kind; without any, it takes a volume that fits */
    bool has_choice, is_conflicted;
};

struct router {
    struct audit *audit;
    struct table by_ref;   /* the volumes that are reserved for a claim which is not in sight */
    struct notes unpinned; /* from a claim's or a template's node to its struct unpinned */
    struct notes taken;    /* the volumes where a route ends */
    struct notes shared;   /* the volumes where a second one does */
};

static uint64_t ref_hash(struct str namespace, struct str name)
{
    return str_hash(str_hash(0, name), namespace);
}

static void index_volumes(struct router *router)
{
    struct arena *arena = router->audit->arena;
    const struct analysis *analysis = router->audit->analysis;
    for (size_t i = 0; i < analysis->volumes.len; i++) {
        const struct volume *volume = analysis->volumes.at[i];
        struct str namespace = TEXT_AT(volume->ref, "namespace");
        struct str name = TEXT_AT(volume->ref, "name");
        if (volume->ref_claim || !namespace.len || !name.len)
            continue;
        table_add(arena, &router->by_ref, ref_hash(namespace, name), volume);
        table_add(arena, &router->by_ref, ref_hash(STR(""), name), volume);
    }
    for (size_t i = 0; i < analysis->unpinned->at_stake.len; i++)
        notes_put(arena, &router->unpinned, analysis->unpinned->at_stake.at[i]->node,
                  analysis->unpinned->at_stake.at[i]);
}

static void follow_ref(const struct router *router, struct route *route)
{
    const struct subject *id = &route->claim->record->item.id;
    const struct link *link = table_find(&router->by_ref, ref_hash(id->namespace, id->name));
    for (; link && !route->is_conflicted; link = link->next) {
        const struct volume *volume = link->value;
        if (!str_equal(TEXT_AT(volume->ref, "name"), id->name) ||
            (id->namespace.len && !str_equal(TEXT_AT(volume->ref, "namespace"), id->namespace)))
            continue;
        route->is_conflicted = route->volume && route->volume != volume;
        route->volume = volume;
        route->links |= LINK_CLAIM_REF;
    }
}

/* The node of the manifests that asks for the claim, or NULL. */
static const struct node *asking_node(const struct claim_record *record)
{
    if (!record->made || record->item.manifest)
        return record->request;
    return record->made->written ? record->made->written : record->made->resource->root;
}

static struct route route_of(const struct router *router, struct audited *claim)
{
    const struct analysis *analysis = router->audit->analysis;
    const struct claim *state = state_of(analysis, claim->record->item.manifest);
    struct route route = {claim};
    struct query named = {KIND_VOLUME, .name = TEXT_AT(claim->record->request, "spec", "volumeName")};
    if (named.name.len) {
        route.links = LINK_VOLUME_NAME;
        route.volume = state_of(analysis, index_find(&analysis->sight, named).object);
    }
    if (state) {
        route.is_conflicted = state->state.is_conflicted || (state->pair && state->pair->is_doubtful);
        route.links |= state->referrer ? LINK_CLAIM_REF : 0U;
        route.volume = state->pair ? state->pair->volume : route.volume ? route.volume : state->referrer;
    } else {
        follow_ref(router, &route);
    }
    const struct unpinned *unpinned = notes_get(&router->unpinned, asking_node(claim->record));
    const struct volume *fitting[2] = {0};
    if (unpinned && !route.volume && !route.links) {
        route.has_choice = unpinned_volumes(unpinned, fitting) > 1;
        route.volume = fitting[0];
    }
    if (route.volume && !route.is_conflicted &&
        owners_are_apart(claim->owner, route.volume->state.object->owner))
        return (struct route){claim, .links = route.links & LINK_VOLUME_NAME};
    return route;
}

static bool is_never_created(const struct audit *audit, const struct object *object)
{
    if (!object)
        return false;
    enum applier applier = (object->owner ? object->owner : audit->inventory->stock.owner)->applier;
    return applier_skips_update(applier_is_known(applier) ? applier : protectors[0], NULL, object);
}

static bool has_copied_binding(const struct route *route)
{
    const struct volume *volume = route->volume;
    const struct object *manifest = route->claim->record->item.manifest;
    bool is_reserved = route->links & LINK_CLAIM_REF;
    return (volume->ref && (!is_reserved || volume->ref_is_stale || TEXT_AT(volume->ref, "uid").len)) ||
           (manifest && object_annotation(manifest, BIND_COMPLETED) && route->links != LINK_VOLUME_NAME);
}

/* What the claim asks for on a new cluster. It has no class if nothing tells the default one. */
static struct terms new_terms(const struct audit *audit, const struct audited *claim)
{
    struct terms terms =
        claim->record->request ? terms_of_claim(claim->record->request) : claim->record->terms;
    if (!terms.has_class && audit->analysis->default_class.ptr) {
        terms.class = audit->analysis->default_class;
        terms.has_class = true;
    }
    return terms;
}

/* The remedy for what keeps the claim off its volume, or NULL. */
static const char *find_obstacle(const struct audit *audit, const struct route *route)
{
    const struct object *volume = route->volume->state.object;
    struct terms terms = new_terms(audit, route->claim);
    if (is_never_created(audit, volume) || is_never_created(audit, route->claim->record->item.manifest))
        return let_flux_create;
    if (has_copied_binding(route))
        return mend_binding;
    return binding_blockers(binding_compare(&terms, volume->terms).differ, route->links) ? make_fit : NULL;
}

static bool is_tied(const struct route *route)
{
    return route->links || NODE_AT(route->claim->record->request, "spec", "selector");
}

static bool is_contested(const struct router *router, const struct route *route)
{
    const struct audit *audit = router->audit;
    const struct audited *claim = route->claim;
    const struct object *set = claim->record->template.len ? claim->record->maker->manifest : NULL;
    if (route->links & LINK_CLAIM_REF)
        return false;
    if (route->has_choice || notes_get(&router->shared, route->volume))
        return true;
    /* Flux applies a StatefulSet before the claims, so the set makes its own first. */
    if (claim->record->item.manifest && set && applier_rules(claim->owner->applier)->applies_sets_first)
        return true;
    if (!is_tied(route) && !new_terms(audit, claim).has_class)
        return true;
    const struct object *live = snapshot_find(audit->inventory->stock.live, KIND_VOLUME, STR(""),
                                              route->volume->state.object->id.name);
    return (live && texts_differ(volume_ref(live, "name"), claim->record->item.id.name)) ||
           unpinned_find_rival(audit->analysis, route->volume, UNSET_IS_DEFAULT,
                               claim->record->item.manifest || !claim->record->maker
                                   ? claim->record->item.manifest
                                   : claim->record->maker->manifest);
}

/* Whether the cluster has the claim on a volume that the route does not lead to. */
static bool is_elsewhere_live(const struct audit *audit, const struct route *route)
{
    struct query query = {KIND_VOLUME, .name = claim_volume_name(route->claim->record->item.live)};
    if (!query.name.len || str_equal(query.name, route->volume->state.object->id.name))
        return false;
    return !route->has_choice || !index_find(&audit->analysis->sight, query).object;
}

static void answer(struct audited *claim, enum rebuild rebuild, const char *remedy)
{
    claim->rebuild = rebuild;
    claim->rebuild_remedy = remedy;
}

static void note_found(struct audit *audit, const struct route *route)
{
    struct audited *claim = route->claim;
    claim->rebuild = REBUILD_FOUND;
    if (!(route->links & LINK_CLAIM_REF) && !new_terms(audit, claim).has_class)
        audit_assume(audit, claim, "it names no class, and the cluster's default class is that of its PV");
    if (route->links & LINK_CLAIM_REF && !claim->record->item.id.namespace.len)
        audit_assume(audit, claim,
                     "the claim is in the namespace that its PV's claimRef names; pass -n to be sure");
}

static void explain(struct audit *audit, const struct audited *claim, const char *lacks, const char *reason)
{
    if (reason && !claim->is_expendable)
        audit_remedy(audit, claim,
                     str_format(audit->arena, "Mend its %s, which does not count: %s", lacks, reason).ptr);
}

/* For a claim that is found, contested or empty by its binding alone. `volume` is what it binds to, or NULL.
 * `is_new` says that a new volume is provisioned for it. */
static void judge_refill(struct audit *audit, struct audited *claim, const struct object *volume, bool is_new)
{
    const struct backup_answer *answer = record_backup(audit->inventory, claim->record);
    claim->backup = str_of(answer->backup);
    if (claim->rebuild == REBUILD_FOUND && disks_hold_volume(volume)) {
        claim->rebuild = REBUILD_LOCAL;
        claim->rebuild_remedy = add_backup;
    }
    if (claim->rebuild == REBUILD_EMPTY && is_new && claim->record->request && answer->restore) {
        claim->rebuild = REBUILD_RESTORED;
        claim->rebuild_remedy = NULL;
    } else if (answer->backup && (claim->rebuild == REBUILD_EMPTY || claim->rebuild == REBUILD_LOCAL)) {
        /* What keeps a claim off its volume still needs its remedy. */
        claim->rebuild_remedy = is_new || claim->rebuild == REBUILD_LOCAL ? NULL : claim->rebuild_remedy;
        claim->rebuild = REBUILD_MANUAL;
    }
    for (size_t i = 0; i < answer->assumptions.len; i++)
        audit_assume(audit, claim, answer->assumptions.at[i]);
    if (claim->rebuild == REBUILD_FOUND || claim->rebuild == REBUILD_RESTORED)
        return;
    explain(audit, claim, "backup", answer->no_backup);
    explain(audit, claim, "restore", answer->no_backup || !is_new ? NULL : answer->no_restore);
}

static const struct claim_record *cloned_from(const struct audit *audit, const struct claim_record *record)
{
    const struct node *source = NODE_AT(record->request, "spec", "dataSourceRef");
    source = source ? source : NODE_AT(record->request, "spec", "dataSource");
    if (!str_is(TEXT_AT(source, "kind"), kind_name(KIND_CLAIM)) ||
        NODE_AT(record->request, "spec", "volumeName"))
        return NULL;
    return inventory_claim(audit->inventory, str_or(TEXT_AT(source, "namespace"), record->item.id.namespace),
                           TEXT_AT(source, "name"));
}

/* A clone comes back if its source does. */
static void judge_clones(struct audit *audit)
{
    struct dict clones = {0};
    VEC(const struct audited *) filled = {0};
    for (size_t i = 0; i < audit->claims.len; i++) {
        const struct audited *claim = audit->claims.at[i];
        const struct claim_record *source = cloned_from(audit, claim->record);
        if (claim->rebuild == REBUILD_EMPTY && source)
            dict_add(audit->arena, &clones, (struct key){.numbers = {(uintptr_t)source}}, claim);
        else if (claim->rebuild == REBUILD_FOUND || claim->rebuild == REBUILD_RESTORED)
            VEC_PUSH(audit->arena, filled, claim);
    }
    for (size_t i = 0; i < filled.len; i++) {
        const struct link *link =
            dict_find(&clones, (struct key){.numbers = {(uintptr_t)filled.at[i]->record}});
        for (; link; link = link->next) {
            struct audited *clone = link->value;
            clone->rebuild = REBUILD_RESTORED;
            clone->rebuild_remedy = NULL;
            audit_assume(audit, clone,
                         "a new clone of its source is all that needs to come back; what was written to the "
                         "claim since has no backup");
            VEC_PUSH(audit->arena, filled, clone);
        }
    }
}

static void judge(const struct router *router, const struct route *route)
{
    struct audit *audit = router->audit;
    struct audited *claim = route->claim;
    const char *obstacle = route->volume ? find_obstacle(audit, route) : NULL;
    if (route->is_conflicted)
        answer(claim, REBUILD_CONTESTED, end_conflict);
    else if (!route->volume && route->links)
        answer(claim, REBUILD_EMPTY, show_volume);
    else if (!route->volume)
        answer(claim, REBUILD_EMPTY, commit_volume);
    else if (is_elsewhere_live(audit, route))
        answer(claim, REBUILD_EMPTY, is_tied(route) ? commit_other_volume : commit_volume);
    else if (obstacle)
        answer(claim, REBUILD_EMPTY, obstacle);
    else if (is_contested(router, route))
        answer(claim, REBUILD_CONTESTED, reserve_volume);
    else
        note_found(audit, route);
    judge_refill(audit, claim, route->volume ? route->volume->state.object : NULL,
                 !route->volume && !route->links);
}

void audit_judge_rebuilds(struct audit *audit)
{
    struct router router = {audit};
    struct route *routes = arena_zeroed(audit->arena, audit->claims.len, sizeof *routes);
    index_volumes(&router);
    for (size_t i = 0; i < audit->claims.len; i++) {
        routes[i] = route_of(&router, audit->claims.at[i]);
        const struct volume *volume = routes[i].volume;
        struct notes *seen = volume && notes_get(&router.taken, volume) ? &router.shared : &router.taken;
        if (volume)
            notes_add(audit->arena, seen, volume, &routes[i]);
    }
    for (size_t i = 0; i < audit->claims.len; i++)
        judge(&router, &routes[i]);
    judge_clones(audit);
}

const char *rebuild_name(enum rebuild rebuild)
{
    static const char *const names[] = {
        [REBUILD_FOUND] = "found", [REBUILD_CONTESTED] = "contested", [REBUILD_RESTORED] = "restored",
        [REBUILD_EMPTY] = "empty", [REBUILD_MANUAL] = "manual",       [REBUILD_LOCAL] = "local"};
    return names[rebuild];
}
