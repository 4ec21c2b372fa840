#include "guard/hazards.h"

#include "checks/changes.h"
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

const struct snapshot *hooks_running(const struct snapshot *manifests, const struct snapshot *hooks,
                                     const char *event)
{
    const struct snapshot *sides[] = {manifests, hooks};
    struct objects objects = {0};
    /* Of two objects of one name the first counts, and a hook deletes its namesake. */
    for (size_t side = 0; side < COUNT(sides); side++)
        for (size_t i = 0; i < sides[side]->index.all.len; i++)
            if (runs_at(manifests->arena, sides[side]->index.all.at[i], event))
                VEC_PUSH(manifests->arena, objects, sides[side]->index.all.at[i]);
    for (size_t i = 0; i < manifests->index.all.len; i++)
        if (!object_annotation(manifests->index.all.at[i], HELM_HOOK))
            VEC_PUSH(manifests->arena, objects, manifests->index.all.at[i]);
    return snapshot_with(manifests, &objects);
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

static bool has_keep_marker(const struct object *claim)
{
    return str_is(node_text(object_annotation(claim, HELM_RESOURCE_POLICY)), "keep");
}

void undo_report(const struct helm *helm, const struct comparison *comparison, bool is_install,
                 struct findings *findings)
{
    const char *flag = helm_call_has(&helm->call, "atomic")                ? "atomic"
                       : helm_call_has(&helm->call, "rollback-on-failure") ? "rollback-on-failure"
                                                                           : NULL;
    for (size_t i = 0; flag && i < comparison->changes.len; i++) {
        const struct change *claim = comparison->changes.at[i];
        if (claim->kind != KIND_CLAIM || !claim->live || !claim->next || claim->applied ||
            object_annotation(claim->next, HELM_HOOK))
            continue;
        /* An uninstall reads the marker in the manifest, and a rollback in the cluster. */
        if (has_keep_marker(claim->next) || (!is_install && has_keep_marker(claim->live)))
            continue;
        findings_add(findings, &check_claim_deleted.rule, loss_severity(claim, WARNING), claim->place,
                     "exists already, and with --%s Helm deletes it if this %s fails", flag,
                     is_install ? "install" : "upgrade")
            ->remedy = str_format(helm->arena,
                                  "Leave out --%s this once, or set protectClaims: all in the policy.", flag)
                           .ptr;
    }
}
