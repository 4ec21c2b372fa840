/* From the command line to verified edits. */
#include "cli/run.h"

#include <stdlib.h>
#include <unistd.h>

#include "appliers/applier.h"
#include "base/rules.h"
#include "carry/carry.h"
#include "change/compare.h"
#include "checks/registry.h"
#include "edit/outcome.h"
#include "policy/expendable.h"
#include "transforms/transform.h"

void run_open(struct run *run, rule_list rules)
{
    run->policy = policy_defaults();
    run->rules = rules;
    run->files.findings = &run->findings;
    run->input = run->with = run->live = run->from = (struct input){&run->files, rules};
}

bool run_refuse(struct run *run, const char *message, const char *remedy)
{
    findings_add(&run->findings, &rule_bad_usage, ERROR, NOWHERE, "%s", message)->remedy = remedy;
    return false;
}

void run_close(struct run *run)
{
    input_close(&run->input);
    input_close(&run->with);
    input_close(&run->live);
    input_close(&run->from);
    files_close(&run->files);
    arena_free(&run->arena);
}

static void read_arguments(struct run *run, struct input *input, enum origin origin)
{
    const struct options *options = &run->options;
    for (size_t i = 0; i < options->files.len; i++)
        input_read(input, options->files.at[i], (struct scope){.origin = origin});
    if (options->arguments.len)
        walk_read(input, &options->arguments, origin, &options->live);
    if (options->files.len || options->arguments.len)
        return;
    if (isatty(STDIN_FILENO))
        findings_add(&run->findings, &rule_bad_usage, ERROR, NOWHERE,
                     "no input: standard input is a terminal")
            ->remedy =
            "Pipe manifests in (helm template ... | claimpin), or name a file with -f. See claimpin --help.";
    else
        input_read(input, "-", (struct scope){.origin = origin});
}

void run_read_input(struct run *run)
{
    read_arguments(run, &run->input, ORIGIN_INPUT);
}

const struct snapshot *run_read_dump(struct run *run, const char *command)
{
    struct input dump = run->live;
    read_arguments(run, &dump, ORIGIN_DUMP);
    run->live.trees = dump.trees; /* it is no part of the scene */
    const struct snapshot *snapshot = snapshot_of(&dump);
    return input_is_dump(&dump, command) && snapshot_is_consistent(snapshot, &run->findings) ? snapshot
                                                                                             : NULL;
}

static void read_policy_document(struct run *run, struct policy_reader *reader)
{
    const struct document *list = run->input.resource_list;
    const struct node *config = list ? NODE_AT(&list->root, "functionConfig") : NULL;
    const char *path = run->options.config;
    if (!path && config && !(node_is(config, NODE_MAP) && !node_entries(config))) {
        policy_read_function_config(reader, list->source, config);
        return;
    }
    if (!path && str_of(getenv("CLAIMPIN_CONFIG")).len)
        path = getenv("CLAIMPIN_CONFIG");
    const struct file *file = path ? file_read(&run->files, path) : NULL;
    if (file)
        policy_read_file(reader, &file->source);
}

void run_read_policy(struct run *run)
{
    const struct options *options = &run->options;
    struct policy_reader reader = {.policy = &run->policy, .findings = &run->findings, .rules = run->rules};
    read_policy_document(run, &reader);
    for (size_t i = 0; i < options->settings.len; i++)
        policy_read_setting(&reader, options->settings.at[i]);
    if (options->namespace)
        policy_read_setting(&reader, str_format(&run->arena, "namespace=%s", options->namespace).ptr);
    if (options->by)
        policy_read_setting(&reader, str_format(&run->arena, "appliedBy=%s", options->by).ptr);
    run->policy.carry_over |= options->carry_over;
    for (size_t i = 0; i < options->discards.len; i++)
        policy_read_discard(&reader, options->discards.at[i]);
    for (size_t i = 0; i < options->pins.len; i++)
        policy_read_pin(&reader, options->pins.at[i]);
    for (size_t i = 0; i < options->existing_claims.len; i++)
        policy_read_existing_claim(&reader, options->existing_claims.at[i]);
    policy_finish(&run->policy, &run->arena);
    run->policy.namespace = str_or(run->policy.namespace, run->default_namespace);
}

static void read_with(struct run *run)
{
    struct paths except = {0};
    for (size_t i = 0; i < run->options.live.len; i++)
        VEC_PUSH(&run->arena, except, run->options.live.at[i]);
    /* The claims that an earlier run put into --resources must be created again, not found. */
    if (run->options.resources)
        VEC_PUSH(&run->arena, except, run->options.resources);
    for (size_t i = 0; run->options.with.len && i < run->input.outputs.len; i++)
        if (run->input.outputs.at[i]->real_path)
            VEC_PUSH(&run->arena, except, run->input.outputs.at[i]->real_path);
    walk_read(&run->with, &run->options.with, ORIGIN_ELSEWHERE, &except);
}

bool run_read_context(struct run *run)
{
    run_read_policy(run);
    return run_read_scene(run);
}

bool run_read_scene(struct run *run)
{
    read_with(run);
    for (size_t i = 0; i < run->options.live.len; i++) {
        run->live.has_dump = false;
        input_read(&run->live, run->options.live.at[i], (struct scope){.origin = ORIGIN_DUMP});
        input_is_dump(&run->live, LIVE_DUMP);
    }
    input_assume_namespace(&run->input, run->policy.namespace);
    input_assume_namespace(&run->with, run->policy.namespace);
    run->scene =
        (struct scene){snapshot_of(&run->input), snapshot_of(&run->with), snapshot_of(&run->live),
                       .has_dump = run->options.live.len > 0, .unsafe = NEW(&run->arena, struct notes)};
    return !findings_are_fatal(&run->findings);
}

/* The manifests are only passed on, and need not be all that their applier has. */
static void check_against_dump(struct run *run)
{
    struct sides sides = {.live = run->scene.live,
                          .next = analysis_outcome(&run->analysis),
                          .with = run->scene.with,
                          .policy = &run->policy,
                          .owner = applier_defaults(run->policy.applier),
                          .only_updates = true};
    checks_run_on_changes(compare(&run->arena, &sides), &run->findings);
}

/* A hazard to data that nobody needs fails nothing. */
static void spare_expendable(struct run *run, size_t from)
{
    for (size_t i = from; i < run->findings.all.len; i++) {
        struct finding *finding = run->findings.all.at[i];
        const struct subject *id = finding->place.subject;
        if (finding->severity != WARNING || !id || !str_is(id->kind, kind_name(KIND_CLAIM)))
            continue;
        const struct object *claim = snapshot_find(run->scene.input, KIND_CLAIM, id->namespace, id->name);
        if (claim_is_expendable(&run->policy, id->namespace, id->name,
                                claim ? NODE_AT(claim->root, "metadata") : NULL))
            finding->severity = NOTICE;
    }
}

void run_analyse(struct run *run, enum stage stage)
{
    run_check(run, stage, run->scene.has_dump && !run->carry);
}

static void decide(struct run *run, enum stage stage, struct findings *about_edits)
{
    struct analysis *analysis = &run->analysis;
    size_t before = run->findings.all.len;
    /* An object that proves unsafe to edit changes what is right for its partner. Each round gives up
     * on at least one more object, so this ends. */
    do {
        run->findings.all.len = before;
        about_edits->all.len = 0;
        *analysis = (struct analysis){&run->arena, &run->findings, &run->policy, run->scene};
        analysis_build(analysis);
        analysis->findings = about_edits;
        if (run->carry)
            carry_record(run->carry, analysis);
        transforms_run(analysis);
        if (!analysis->edits.is_outdated && stage == STAGE_EDITED)
            apply_edits(analysis, &run->input, &run->resource_list);
    } while (analysis->edits.is_outdated);
    analysis->findings = &run->findings;
}

void run_on_trial(struct run *run)
{
    struct findings about_edits = {.arena = &run->arena};
    size_t before = run->findings.all.len;
    decide(run, STAGE_BOTH, &about_edits);
    run->findings.all.len = before;
    run->analysis.edits.len = 0;
}

void run_check(struct run *run, enum stage stage, bool compares_with_dump)
{
    struct analysis *analysis = &run->analysis;
    struct findings about_edits = {.arena = &run->arena};
    size_t before = run->findings.all.len;
    decide(run, stage, &about_edits);
    checks_run(analysis, run->unseen, &run->findings, &about_edits);
    spare_expendable(run, before);
    if (compares_with_dump)
        check_against_dump(run);
    analysis_finish(analysis);
    findings_keep_stage(&run->findings, before, stage);
    if (stage != STAGE_EDITED)
        analysis->edits.len = 0;
}
