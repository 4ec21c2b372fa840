/* What deletes a claim: its applier, its StatefulSet, its operator or the end of its Namespace. Each cause
 * comes with the step that removes it, so the steps together are the remedy. */
#include <assert.h>

#include "appliers/applier.h"
#include "audit/steps.h"
#include "kube/names.h"
#include "kube/sync_options.h"
#include "kube/workload.h"

enum event { PRUNE, UNINSTALL };

/* In the order in which a remedy names them. */
enum measure {
    STEP_UNHOOK,
    STEP_UNFORCE,
    STEP_RETAIN_IN_SET,
    STEP_MARK,
    STEP_MARK_NAMESPACE,
    STEP_APPLY,
    STEP_NAME,
    STEP_COUNT
};

static const char apply[] = "apply the manifests, since it is the cluster's copy that counts";
static const char apply_by_hand[] =
    "put the marker on with kubectl annotate, since Flux does not update the object";

struct remedy {
    const char *steps[STEP_COUNT];
    const char *marked, *marker; /* of STEP_MARK */
    bool is_beyond_markers;
};

/* An object that an applier may delete. `live` may be NULL. */
struct target {
    const struct object *manifest, *live;
    const struct owner *owner;
    const char *title; /* as a remedy names it */
};

struct judge {
    struct audit *audit;
    struct audited *row;     /* the one that is being judged */
    struct table namespaces; /* the targets that go with their owners: under their names, and under none */
};

static const struct object *as_applied(const struct target *target)
{
    return target->live ? target->live : target->manifest;
}

/* A marker counts once it has been applied. Only Helm's uninstall reads it from the manifest that it stored.
 */
static bool is_marked_for(enum applier applier, const struct target *target, enum event event)
{
    const struct object *applied = as_applied(target);
    if (event == PRUNE)
        return applier_keeps(applier, applied);
    return applier_keeps_on_uninstall(applier, applied) &&
           (!applier_is_helm(applier) || applier_keeps_on_uninstall(applier, target->manifest));
}

static bool is_marked(const struct target *target, enum event event)
{
    if (target->owner->applier != APPLIER_UNKNOWN)
        return is_marked_for(target->owner->applier, target, event);
    return is_marked_for(APPLIER_HELM, target, event) && is_marked_for(APPLIER_FLUX, target, event) &&
           is_marked_for(APPLIER_ARGOCD, target, event) &&
           (event == PRUNE || is_marked_for(APPLIER_KUBECTL, target, event));
}

static bool is_exposed(const struct target *target, enum event event)
{
    const struct object *applied = as_applied(target);
    return (event == PRUNE ? owner_prunes : owner_uninstalls)(target->owner, applied) &&
           !is_marked(target, event);
}

/* No marker saves a hook, which by default is deleted each time that it is run again, or what Argo CD
 * replaces by force. */
static bool is_deleted(const struct target *target, enum event event)
{
    return applier_hook_marker(target->owner->applier, target->manifest) ||
           owner_recreates(target->owner, target->manifest) || is_exposed(target, event);
}

static const char *marker_of(enum applier applier)
{
    if (applier == APPLIER_ARGOCD)
        return ARGOCD_SYNC_OPTIONS ": Prune=false,Delete=false";
    return applier == APPLIER_UNKNOWN ? "its applier's keep marker" : applier_keep_marker(applier);
}

static void annotate(struct arena *arena, struct remedy *remedy, enum measure mark, const char *title,
                     const char *marker)
{
    if (mark == STEP_MARK) {
        remedy->marked = title;
        remedy->marker = marker;
    } else if (str_is(str_of(remedy->marker), marker)) {
        title = str_format(arena, "%s and %s", remedy->marked, title).ptr;
        mark = STEP_MARK;
    }
    remedy->steps[mark] = str_format(arena, "annotate %s with %s", title, marker).ptr;
}

/* `mark` is the step that annotates this target. */
static void protect(struct arena *arena, struct remedy *remedy, const struct target *target, enum event event,
                    enum measure mark)
{
    enum applier applier = target->owner->applier;
    struct target written = *target;
    written.live = NULL;
    if (applier_hook_marker(applier, target->manifest))
        remedy->steps[STEP_UNHOOK] =
            str_format(arena, "remove the hook annotation from %s", target->title).ptr;
    if (owner_recreates(target->owner, target->manifest))
        remedy->steps[STEP_UNFORCE] = "drop the sync options Force=true and Replace=true";
    if (is_exposed(&written, event) && applier == APPLIER_KUBECTL)
        remedy->is_beyond_markers = true;
    else if (is_exposed(&written, event))
        annotate(arena, remedy, mark, target->title, marker_of(applier));
    if (target->live && is_exposed(target, event))
        remedy->steps[STEP_APPLY] =
            applier_skips_update(applier, target->manifest, target->live) ? apply_by_hand : apply;
    if (applier == APPLIER_UNKNOWN)
        remedy->steps[STEP_NAME] = "name the applier with --by";
}

static struct target target_of(const struct audit *audit, const struct object *object, const char *title)
{
    return (struct target){object, audit_live(audit, object), audit_owner(audit, object->owner), title};
}

/* A claim also leaves the manifests when its set is scaled down. */
static bool goes_with_set(const struct target *set, const struct object *policy, enum event event)
{
    return (event == PRUNE && stateful_set_deletes(policy, "whenScaled")) ||
           (stateful_set_deletes(policy, "whenDeleted") && is_deleted(set, event));
}

static bool find_in_set(const struct audit *audit, const struct audited *claim, enum event event,
                        struct remedy *remedy)
{
    struct target set = target_of(audit, claim->set->state.object, NULL);
    /* A dump that lacks the set shows its whenDeleted on the claim. */
    bool is_live =
        set.live ? goes_with_set(&set, set.live, event)
                 : claim->live && object_is_owned_by(claim->live, "StatefulSet") && is_deleted(&set, event);
    if (is_live)
        remedy->steps[STEP_APPLY] = apply;
    if (!goes_with_set(&set, set.manifest, event))
        return is_live;
    remedy->steps[STEP_RETAIN_IN_SET] =
        "set whenDeleted and whenScaled to Retain in its StatefulSet's persistentVolumeClaimRetentionPolicy";
    return true;
}

/* Whether the Namespace is deleted with what applies the claim. A release or an application is also removed
 * by deleting one of its parents. The topmost does not count: that would be the end of the cluster. */
static bool goes_with(const struct target *namespace, const struct audited *claim)
{
    const struct owner *owner = namespace->owner;
    for (bool goes = owner_uninstalls(owner, as_applied(namespace)); goes;
         owner = owner->parent, goes = owner && owner->uninstalls)
        for (const struct owner *own = claim->owner; own; own = own->parent)
            if (own == owner && (own == claim->owner || own->parent))
                return true;
    return false;
}

static bool find_in_namespace(const struct judge *judge, const struct audited *claim, struct remedy *remedy)
{
    struct str name = claim->id.namespace;
    bool goes = false;
    for (const struct link *link = table_find(&judge->namespaces, str_hash(0, name)); link;
         link = link->next) {
        const struct target *namespace = link->value;
        if ((name.len && !str_equal(namespace->manifest->id.name, name)) || !goes_with(namespace, claim))
            continue;
        protect(judge->audit->arena, remedy, namespace, UNINSTALL, STEP_MARK_NAMESPACE);
        goes = true;
    }
    if (goes && !name.len)
        audit_assume(judge->audit, judge->row, "it is in a Namespace that the input holds; -n tells");
    return goes;
}

/* The object whose deletion is the claim's, if an applier has one. */
static bool find_holder(const struct audit *audit, const struct audited *claim, struct target *holder)
{
    const struct custom_resource *maker = claim->maker;
    if (claim->manifest) {
        *holder = (struct target){claim->manifest, claim->live, claim->owner, "the claim"};
        return true;
    }
    if (!maker || (maker->maker->leaves_claims &&
                   !node_items(NODE_AT(claim->live->root, "metadata", "ownerReferences"))))
        return false;
    *holder = (struct target){object_new(audit->arena, maker->outline, STR(""), maker->id.kind), NULL,
                              claim->owner, str_format(audit->arena, "its %.*s", SV(maker->id.kind)).ptr};
    return true;
}

static bool goes_at(const struct judge *judge, const struct audited *claim, enum event event,
                    struct remedy *remedy)
{
    struct target holder;
    bool goes = find_holder(judge->audit, claim, &holder) && is_deleted(&holder, event);
    if (goes)
        protect(judge->audit->arena, remedy, &holder, event, STEP_MARK);
    if (claim->set)
        goes |= find_in_set(judge->audit, claim, event, remedy);
    if (event == UNINSTALL)
        goes |= find_in_namespace(judge, claim, remedy);
    return goes;
}

/* Some owners keep a claim only as long as people leave them as they are. */
static void note_fragile(struct audit *audit, const struct audited *claim, const struct audited *applied)
{
    const struct owner *owner = applied->owner;
    struct target holder;
    if (claim->is_retained || !find_holder(audit, applied, &holder))
        return;
    bool is_argocd = owner->applier == APPLIER_ARGOCD;
    if (is_argocd && claim->prune == FATE_KEPT && !is_marked(&holder, PRUNE))
        audit_assume(audit, claim, "its Application, which does not prune by itself, is not pruned by hand");
    if (claim->uninstall != FATE_KEPT || is_marked(&holder, UNINSTALL))
        return;
    if (is_argocd)
        audit_assume(audit, claim,
                     "its Application is deleted without a cascade; argocd app delete and the UI cascade by "
                     "default, even without a finalizer");
    else if (owner->is_suspended)
        audit_assume(audit, claim, "what applies it stays suspended, and so deletes nothing when it goes");
}

static const char *remedy_text(struct arena *arena, const struct remedy *remedy)
{
    if (remedy->is_beyond_markers)
        return "Give its PV the reclaim policy Retain, since kubectl delete heeds no marker";
    size_t left = 0;
    struct buf text = {0};
    for (size_t i = 0; i < STEP_COUNT; i++)
        left += remedy->steps[i] != NULL;
    for (size_t i = 0; i < STEP_COUNT; i++) {
        if (!remedy->steps[i])
            continue;
        left--;
        buf_printf(&text, "%s%s", remedy->steps[i], left > 1 ? ", " : left ? ", and " : "");
    }
    assert(text.len);
    text.ptr[0] = (char)(text.ptr[0] - 'a' + 'A');
    return buf_finish(&text, arena).ptr;
}

/* One for each owner is enough, however often a Namespace is repeated. */
static void add_namespace(struct judge *judge, struct str name, const struct target *namespace)
{
    for (const struct link *link = table_find(&judge->namespaces, str_hash(0, name)); link;
         link = link->next) {
        const struct target *known = link->value;
        if (known->owner == namespace->owner && (!name.len || str_equal(known->manifest->id.name, name)))
            return;
    }
    table_add(judge->audit->arena, &judge->namespaces, str_hash(0, name), namespace);
}

static void index_namespaces(struct judge *judge)
{
    const struct objects *all = &judge->audit->analysis->scene.input->index.all;
    for (size_t i = 0; i < all->len; i++) {
        if (all->at[i]->kind != KIND_NAMESPACE || all->at[i]->origin != ORIGIN_INPUT)
            continue;
        struct target namespace = target_of(judge->audit, all->at[i], "its Namespace");
        if (!is_deleted(&namespace, UNINSTALL))
            continue;
        const struct target *kept = arena_copy(judge->audit->arena, &namespace, sizeof namespace);
        add_namespace(judge, all->at[i]->id.name, kept);
        add_namespace(judge, STR(""), kept);
    }
}

/* Of a claim that is applied several times, the row has the worst answers, and names the first cause. */
static void judge_row(const struct judge *judge)
{
    struct audited *row = judge->row;
    const struct audited *cause = NULL;
    enum fate gone = row->is_retained ? FATE_RELEASED : FATE_LOST;
    for (const struct audited *own = row; own; own = own->twin) {
        struct remedy remedy = {0};
        bool is_pruned = goes_at(judge, own, PRUNE, &remedy);
        bool is_uninstalled = goes_at(judge, own, UNINSTALL, &remedy);
        if (!is_pruned && !is_uninstalled)
            continue;
        cause = cause ? cause : own;
        row->prune = is_pruned ? gone : row->prune;
        row->uninstall = is_uninstalled ? gone : row->uninstall;
        if (gone == FATE_LOST)
            audit_remedy(judge->audit, row, remedy_text(judge->audit->arena, &remedy));
    }
    for (const struct audited *own = row; own; own = own->twin)
        note_fragile(judge->audit, row, own);
    if (cause) {
        row->owner = cause->owner;
        row->place = cause->place;
    }
}

void audit_judge_deletions(struct audit *audit)
{
    struct judge judge = {audit};
    index_namespaces(&judge);
    for (size_t i = 0; i < audit->claims.len; i++) {
        judge.row = audit->claims.at[i];
        judge_row(&judge);
    }
}
