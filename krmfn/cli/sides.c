#include "cli/sides.h"

#include <sys/stat.h>

#include "appliers/applier.h"
#include "base/rules.h"
#include "cli/helm_old_side.h"
#include "source/overlays/kustomization.h"

void sides_name_errors(struct run *run, size_t from, const char *side)
{
    for (size_t i = from; i < run->findings.all.len; i++) {
        struct finding *finding = run->findings.all.at[i];
        if (finding->rule->is_fatal)
            finding->message = str_format(&run->arena, "in %s: %s", side, finding->message).ptr;
    }
}

bool sides_require_objects(struct run *run, const struct input *input, const char *remedy)
{
    bool has_list = false;
    for (size_t i = 0; i < input->outputs.len; i++)
        has_list |= !input->object_count && str_contains(input->outputs.at[i]->source.text, "items");
    if (input->object_count || has_list)
        return true;
    struct place place = {.source = input->outputs.len == 1 ? &input->outputs.at[0]->source : NULL};
    findings_add(&run->findings, &rule_bad_input, ERROR, place, "the input is empty: it holds no objects")
        ->remedy = remedy;
    return false;
}

/* What is wrong with manifests that were applied already is no news, unless they cannot be read. */
static const struct snapshot *read_applied(struct run *run)
{
    size_t before = run->findings.all.len;
    size_t kept = before;
    for (size_t i = 0; i < run->options.from.len; i++) {
        const char *path = run->options.from.at[i];
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            walk_read(&run->from, &(struct paths){&path, 1}, ORIGIN_INPUT, &run->options.live);
        else if (kustomization_is_file_name(str_of(strrchr(path, '/') ? strrchr(path, '/') + 1 : path)))
            findings_add(&run->findings, &rule_bad_input, ERROR, NOWHERE,
                         "%s is a kustomization, not its result", path)
                ->remedy = "Render it first, with kustomize build.";
        else
            input_read(&run->from, path, (struct scope){ORIGIN_INPUT});
    }
    for (size_t i = before; i < run->findings.all.len; i++)
        if (run->findings.all.at[i]->rule->is_fatal)
            run->findings.all.at[kept++] = run->findings.all.at[i];
    run->findings.all.len = kept;
    if (kept == before)
        sides_require_objects(run, &run->from,
                              "Check that the command which wrote it succeeded. Before a first install, give "
                              "{apiVersion: v1, kind: List, items: []}.");
    sides_name_errors(run, before, "the old manifests (--from)");
    input_assume_namespace(&run->from, run->policy.namespace);
    return snapshot_of(&run->from);
}

bool sides_read(struct run *run, const char *who, struct sides *sides)
{
    const struct options *options = &run->options;
    if (!options->from.len && !options->live.len)
        return run_refuse(
            run, str_format(&run->arena, "%s needs --from or --live", who).ptr,
            "Give it the manifests that were applied last (helm get manifest), a dump (" LIVE_DUMP
            "), or both.");
    if (!applier_is_known(run->policy.applier) && run->writes_patches)
        run->policy.applier = APPLIER_HELM;
    if (!applier_is_known(run->policy.applier))
        return run_refuse(run, str_format(&run->arena, "%s needs --by", who).ptr,
                          "Each applier deletes other things. Pass --by helm, helm3, flux, argocd or "
                          "kubectl, or set appliedBy in the policy.");
    if (options->owner && !options->live.len)
        return run_refuse(run, "--owner needs --live",
                          "It names the owner of objects in a dump; --from tells that by itself.");
    *sides = (struct sides){
        .applied = options->from.len ? read_applied(run) : NULL,
        .live = run->scene.has_dump ? run->scene.live : NULL,
        .next = run->scene.input,
        .with = run->scene.with,
        .policy = &run->policy,
        .owner = applier_defaults(run->policy.applier),
        .owner_name = str_of(applier_rules(run->policy.applier)->marks ? options->owner : NULL),
    };
    sides->owner.forces = options->force;
    return !findings_are_fatal(&run->findings) && old_side_is_same_release(sides, &run->findings);
}
