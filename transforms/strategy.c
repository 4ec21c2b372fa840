/* A rolling update starts the new pod while the old one holds the volume, and hangs on Multi-Attach. */
#include "appliers/applier.h"
#include "checks/check.h"
#include "kube/overlay.h"
#include "transforms/transform.h"

extern const struct check check_strategy;

static const struct rule strategy_changed = {
    .id = "strategy-changed",
    .summary = "A Deployment's rollout strategy was changed",
    .explanation = "Server-side apply (Flux, Helm 4) rejects Recreate on a Deployment whose rollingUpdate "
                   "the API server filled in. It accepts maxSurge: 0, and after that Recreate. With --live, "
                   "claimpin takes those two steps by itself.",
    .remedy = "A Deployment that exists under server-side apply rejects Recreate. Apply once with --set "
              "strategy=NoSurge, run one helm upgrade --server-side=false, or pass --live.",
};

static const char reason[] = "the old pod must let go of a ReadWriteOnce claim first";

static bool set_recreate(struct analysis *analysis, struct object_state *state)
{
    bool changed = edit_set_text(analysis, state, PATH("spec", "strategy", "type"), STR("Recreate"), reason);
    return edit_remove(analysis, state, PATH("spec", "strategy", "rollingUpdate"), reason) || changed;
}

static bool set_no_surge(struct analysis *analysis, struct object_state *state)
{
    struct path rolling = PATH("spec", "strategy", "rollingUpdate");
    edit_set_text(analysis, state, PATH("spec", "strategy", "type"), STR("RollingUpdate"), reason);
    bool changed = edit_set(analysis, state, PATH_UNDER(rolling, "maxSurge"),
                            value_plain(analysis->arena, STR("0")), reason);
    edit_set_text(analysis, state, PATH_UNDER(rolling, "maxUnavailable"), STR("100%"), reason);
    return changed;
}

/* The API server rejects Recreate with a rollingUpdate, and a JSON patch fails on a field that is gone. */
static bool is_patched(struct analysis *analysis, const struct object_state *state)
{
    const struct overlay *overlay =
        overlay_patching(state->object, "/spec/strategy/rollingUpdate", str_of(NULL));
    if (!overlay || state_obstacle(state))
        return overlay;
    struct finding *finding =
        edit_announce(analysis, &rule_built_apart, state,
                      "keeps its strategy: %s has a patch that changes it", overlay->title);
    finding->severity = WARNING;
    finding->remedy = "Choose the strategy in that patch, or run claimpin as a function in the last overlay.";
    return true;
}

/* What a repository holds is likely to exist, and one rejected object blocks all that is applied with it. A
 * HelmRelease is left out, so that its patches are those that `flux` writes and checks. */
static bool is_applied_server_side(const struct object *object)
{
    return object->owner && object->owner->is_server_side && !object->owner->release.len;
}

/* Any revision may be rolled back to, and server-side apply rejects a rollback to Recreate from one that
 * rolls by default. Client-side apply always takes Recreate, and Helm 3's --wait does not wait under
 * maxSurge: 0. */
static void change_for_release(struct analysis *analysis, struct object_state *state, struct str claim)
{
    bool is_server_side = applier_defaults(analysis->policy->applier).is_server_side;
    bool is_changed = is_server_side ? set_no_surge(analysis, state) : set_recreate(analysis, state);
    if (is_changed && (!state->live || deployment_surges(state->live)))
        edit_announce(analysis, &strategy_changed, state, "gets %s for the ReadWriteOnce claim %.*s",
                      is_server_side ? "maxSurge: 0" : "the strategy Recreate", SV(claim))
            ->remedy = "Nothing to do: the old pod now stops before the new one starts. The policy's "
                       "strategy: keep turns this off.";
}

static void change_strategy(struct analysis *analysis, struct object_state *state, struct str claim)
{
    if (analysis->policy->strategy == STRATEGY_NO_SURGE) {
        set_no_surge(analysis, state);
    } else if (analysis->scene.deployed) {
        change_for_release(analysis, state, claim);
    } else if (state->live && deployment_surges(state->live)) {
        if (set_no_surge(analysis, state))
            edit_announce(
                analysis, &strategy_changed, state,
                "gets maxSurge: 0 for the ReadWriteOnce claim %.*s, since the cluster may reject Recreate",
                SV(claim))
                ->remedy = "After this apply, the next run with a new --live dump gives it Recreate.";
    } else if (!state->live && is_applied_server_side(state->object)) {
        if (set_no_surge(analysis, state))
            edit_announce(
                analysis, &strategy_changed, state,
                "gets maxSurge: 0 for the ReadWriteOnce claim %.*s, since server-side apply rejects "
                "Recreate",
                SV(claim))
                ->remedy = "That stops the old pod first too. Once it is applied, Recreate is accepted.";
    } else if (set_recreate(analysis, state) && !state->live) {
        edit_announce(analysis, &strategy_changed, state,
                      "gets the strategy Recreate for the ReadWriteOnce claim %.*s", SV(claim));
    }
}

static void stop_overlap(struct analysis *analysis, struct workload *workload)
{
    struct object_state *state = &workload->state;
    struct str type = TEXT_AT(state->object->root, "spec", "strategy", "type");
    struct mount mount;
    if (state->object->kind != KIND_DEPLOYMENT || analysis->policy->strategy == STRATEGY_KEEP ||
        !workload_find_single_node_mount(analysis, workload, &mount))
        return;
    if (str_is(type, "Recreate")) {
        /* The cluster rejects the manifest's own Recreate as it would claimpin's. */
        if (state->live && deployment_surges(state->live))
            change_strategy(analysis, state, mount.name);
        else if (NODE_AT(state->object->root, "spec", "strategy", "rollingUpdate"))
            set_recreate(analysis, state);
    } else if (deployment_surges(state->object) && workload->replicas <= 1 && !is_patched(analysis, state) &&
               !text_is_unknown(type)) {
        change_strategy(analysis, state, mount.name);
    }
}

const struct transform transform_strategy = {
    .rule = &check_strategy.rule,
    .raises = RULES(&strategy_changed),
    .on_workload = stop_overlap,
};
