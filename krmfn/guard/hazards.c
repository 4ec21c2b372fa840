#include "guard/hazards.h"

#include "appliers/applier.h"
#include "checks/changes.h"
#include "kube/lifetime.h"
#include "kube/names.h"

extern const struct check check_cannot_carry, check_claim_deleted;

static bool runs_at(struct arena *arena, const struct object *hook, const char *event)
{
    for (struct str all = node_text(object_annotation(hook, HELM_HOOK)), phase;
         event && str_next_field(&all, &phase);)
        if (str_is_any_case(phase, str_format(arena, "pre-%s", event).ptr) ||
            str_is_any_case(phase, str_format(arena, "post-%s", event).ptr))
            return true;
    return false;
}

/* Even with no value, the annotation takes an object out of the release. */
static bool is_hook(const struct object *object)
{
    struct path annotation = PATH("metadata", "annotations", HELM_HOOK);
    return path_exists(object->root, &annotation);
}

/* Of two objects of one name the first counts, and a hook deletes its namesake. So the hooks come first. */
static struct objects merge(struct arena *arena, const struct objects *manifests, const struct objects *hooks,
                            const char *event)
{
    const struct objects *sources[] = {manifests, hooks};
    struct objects merged = {0};
    for (size_t source = 0; source < COUNT(sources); source++)
        for (size_t i = 0; i < sources[source]->len; i++)
            if (runs_at(arena, sources[source]->at[i], event))
                VEC_PUSH(arena, merged, sources[source]->at[i]);
    for (size_t i = 0; i < manifests->len; i++)
        if (!is_hook(manifests->at[i]))
            VEC_PUSH(arena, merged, manifests->at[i]);
    return merged;
}

static struct snapshot with_others(const struct snapshot *like, struct objects others)
{
    struct snapshot snapshot = *like;
    snapshot.others = others;
    snapshot.others_by_name = (struct dict){0};
    for (size_t i = 0; i < others.len; i++) {
        const struct subject *id = &others.at[i]->id;
        dict_add(like->arena, &snapshot.others_by_name, KEY(id->kind, id->namespace, id->name), others.at[i]);
    }
    return snapshot;
}

const struct snapshot *hooks_running(const struct snapshot *manifests, const struct snapshot *hooks,
                                     const char *event)
{
    struct arena *arena = manifests->arena;
    struct objects objects = merge(arena, &manifests->index.all, &hooks->index.all, event);
    struct snapshot like = with_others(manifests, merge(arena, &manifests->others, &hooks->others, event));
    return snapshot_with(&like, &objects);
}

const struct snapshot *hooks_left(const struct snapshot *manifests, const struct snapshot *hooks)
{
    struct objects others = {0};
    for (size_t i = 0; i < manifests->others.len; i++)
        VEC_PUSH(manifests->arena, others, manifests->others.at[i]);
    for (size_t i = 0; i < hooks->others.len; i++)
        if (!str_has_field(node_text(object_annotation(hooks->others.at[i], HELM_HOOK "-delete-policy")),
                           STR("hook-succeeded")))
            VEC_PUSH(manifests->arena, others, hooks->others.at[i]);
    struct snapshot like = with_others(manifests, others);
    return snapshot_with(&like, &manifests->index.all);
}

void hooks_report_stranded(struct findings *findings, const struct snapshot *rendered,
                           const struct snapshot *next)
{
    for (size_t i = 0; i < next->index.all.len; i++) {
        const struct object *hook = next->index.all.at[i];
        for (size_t k = 0; object_annotation(hook, HELM_HOOK) && k < node_items(hook->volumes); k++) {
            struct str name = pod_volume_claim(node_item(hook->volumes, k));
            if (name.len && snapshot_find(rendered, KIND_CLAIM, hook->id.namespace, name) &&
                !snapshot_find(next, KIND_CLAIM, hook->id.namespace, name))
                findings_add(findings, &check_cannot_carry.rule, ERROR, object_place(hook),
                             "would wait for ever for the claim %.*s, which is not made: Helm 3 lets no "
                             "post-renderer edit a hook",
                             SV(name))
                    ->remedy = "Set the claim's name in the chart's values, use Helm 4, or pass --no-hooks.";
        }
    }
}

/* The first of these flags that is given, or NULL. `names` ends in NULL. */
static const char *first_flag(const struct helm *helm, const char *const *names)
{
    while (*names && !helm_call_has(&helm->call, *names))
        names++;
    return *names;
}

static bool is_undone_with_release(const struct sides *sides, const struct change *claim)
{
    enum applier applier = sides->owner.applier;
    if (!claim->next || claim->applied || object_annotation(claim->next, HELM_HOOK))
        return false;
    /* An uninstall reads the marker in the manifest, and a rollback in the cluster. */
    return strcmp(sides->hook_event, "install") == 0
               ? !applier_keeps_on_uninstall(applier, claim->next)
               : !applier_keeps(applier, claim->next) && !applier_keeps(applier, claim->live);
}

static bool is_undone_with_set(const struct change *claim)
{
    const struct change *set = claim->next_made.set;
    return set && !set->applied && stateful_set_deletes(set->next, "whenDeleted");
}

void undo_report(const struct helm *helm, const struct comparison *comparison, struct findings *findings)
{
    const char *undoing = first_flag(helm, KEYS("atomic", "rollback-on-failure"));
    const char *cleaning = undoing ? undoing : first_flag(helm, KEYS("cleanup-on-fail"));
    for (size_t i = 0; cleaning && i < comparison->changes.len; i++) {
        const struct change *claim = comparison->changes.at[i];
        if (claim->kind != KIND_CLAIM || !claim->live)
            continue;
        bool by_set = is_undone_with_set(claim);
        if (by_set || (undoing && is_undone_with_release(&comparison->sides, claim)))
            findings_add(findings, &check_claim_deleted.rule, loss_severity(claim, WARNING), claim->place,
                         "exists already, and with --%s Helm deletes %s if this %s fails", cleaning,
                         by_set ? "its StatefulSet, and so the claim," : "it", comparison->sides.hook_event)
                ->remedy = str_format(helm->arena, "Leave out --%s this once, or set %s.", cleaning,
                                      by_set ? "the StatefulSet's whenDeleted to Retain"
                                             : "protectClaims: all in the policy")
                               .ptr;
    }
}

void rollback_report_survivors(const struct comparison *comparison, size_t target, struct findings *findings)
{
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (!change->live || !change->next || change->applied || object_annotation(change->next, HELM_HOOK))
            continue;
        findings_add(findings, &check_cannot_carry.rule, ERROR, change->place,
                     "exists, but is not in the last revision, so Helm 3 would fail halfway through the "
                     "rollback")
            ->remedy = str_format(findings->arena,
                                  "Upgrade to the chart and values of revision %zu instead (helm get values "
                                  "--revision %zu), which takes the object back.",
                                  target, target)
                           .ptr;
    }
}

void terminating_report(const struct comparison *comparison, struct findings *findings)
{
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *claim = comparison->changes.at[i];
        if (claim->kind == KIND_CLAIM && claim->live && object_is_terminating(claim->live) &&
            claim->next_user && !claim->deletion)
            findings_add(findings, &check_claim_deleted.rule, loss_severity(claim, WARNING), claim->place,
                         "is being deleted, and is gone as soon as the pods that mount it stop")
                ->remedy = "Save its volume before anything restarts those pods: claimpin doctor prints the "
                           "steps. To give the data up, pass --discard with the claim's name.";
    }
}
