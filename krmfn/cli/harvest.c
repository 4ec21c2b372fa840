#include "harvest/harvest.h"

#include "base/rules.h"
#include "cli/commands.h"
#include "cli/write.h"
#include "harvest/lock.h"
#include "yaml/emit.h"

#define POLICY_HEADER "# Written by claimpin harvest, which overwrites it while this line is here."
#define LOCK_HEADER "# Written by claimpin harvest --lock, for --live to read. Do not edit or apply it.\n"

static struct str as_stream(struct arena *arena, const struct node *documents, size_t count)
{
    struct buf text = {0};
    for (size_t i = 0; i < count; i++) {
        buf_puts(&text, i ? "---\n" : "");
        emit_block(&text, &style_yaml, &documents[i], 0);
    }
    return buf_finish(&text, arena);
}

/* The dump and --with are out of sight, so a volume whose claim is left out stays reserved. The policy's
 * requests are about other manifests. */
static bool filter_harvest(struct run *run, const struct node *objects)
{
    struct str text = as_stream(&run->arena, objects->children, objects->len);
    input_add(&run->input, file_from_text(&run->files, "<harvest>", text), (struct scope){ORIGIN_INPUT});
    run->options.with.len = 0;
    if (!run_read_context(run))
        return false;
    run->policy.pins.len = run->policy.existing_claims.len = 0;
    return run_edit(run);
}

/* The file is replaced only once the manifests are out. */
static bool print_with_policy(struct run *run, const struct node *policy)
{
    struct str text = str_format(&run->arena, POLICY_HEADER "\n%s", as_stream(&run->arena, policy, 1).ptr);
    struct generated pins = {"--pins-file", run->options.pins_file, POLICY_HEADER, text};
    struct replacement file;
    return write_plan(run, &pins, &file) && write_prepare(run, &file, 1) && run_print_manifests(run) &&
           write_commit(run, &file, 1, "wrote");
}

static const struct snapshot *read_elsewhere(struct run *run)
{
    const struct options *options = &run->options;
    struct input with = run->with;
    struct paths dumps = {0};
    for (size_t i = 0; i < options->arguments.len; i++)
        VEC_PUSH(&run->arena, dumps, options->arguments.at[i]);
    for (size_t i = 0; i < options->files.len; i++)
        VEC_PUSH(&run->arena, dumps, options->files.at[i]);
    walk_read(&with, &options->with, ORIGIN_ELSEWHERE, &dumps);
    input_assume_namespace(&with, str_of(options->namespace));
    run->with.trees = with.trees; /* it is no part of the scene */
    return findings_are_fatal(&run->findings) ? NULL : snapshot_of(&with);
}

static bool print_lock(struct run *run, const struct snapshot *dump)
{
    struct harvest scope = {&run->findings, dump, .namespace = str_of(run->options.namespace)};
    if (!harvest_has_namespace(&scope, true) || !run_settle(run))
        return false;
    struct buf text = {0};
    buf_puts(&text, LOCK_HEADER);
    emit_block(&text, &style_yaml, lock_of(dump, scope.namespace), 0);
    return run_print(run, &text);
}

static bool has_one_form(struct run *run)
{
    const struct options *options = &run->options;
    if (options->lock + options->volumes_only + (options->pins_file != NULL) > 1)
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                             "--lock, --volumes-only and --pins-file exclude each other");
    return !options->lock || !options->with.len ||
           findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                         "--lock takes no --with: a lock holds all that the cluster has");
}

static bool harvest(struct run *run)
{
    const struct options *options = &run->options;
    run->live.reads_all = options->lock;
    const struct snapshot *dump =
        has_one_form(run) ? run_read_dump(run, options->lock ? LIVE_DUMP : HARVEST_DUMP) : NULL;
    if (dump && options->lock)
        return print_lock(run, dump);
    if (!dump || lock_refuse(&run->findings, dump, "mount options or CSI attributes, which a volume needs",
                             HARVEST_DUMP))
        return false;
    struct harvest harvest = {&run->findings,      dump,
                              read_elsewhere(run), str_of(options->namespace),
                              options->pins_file,  options->volumes_only};
    if (!harvest.with || !harvest_has_namespace(&harvest, false))
        return false;
    harvest_gather(&harvest);
    return filter_harvest(run, harvest.objects) &&
           (harvest.pins_owned ? print_with_policy(run, harvest.policy) : run_print_manifests(run));
}

const struct command command_harvest = {
    .name = "harvest",
    .arguments = "[PATH...]",
    .summary = "turn a dump of a cluster into volumes and claims that are safe to commit",
    .description =
        "Reads the output of " HARVEST_DUMP
        ", and prints the Bound volumes and claims as manifests for Git. On an empty cluster, each of those "
        "claims binds to its own volume. A claim is left out if a controller owns it or if --with has it, "
        "and its volume stays reserved for it. -n keeps one namespace. With --lock, harvest prints no "
        "manifests but a lock, which you can commit as .claimpin.lock.",
    .example = HARVEST_DUMP " | claimpin harvest --volumes-only > volumes.yaml",
    .fails_when = "a finding is an error; nothing is written",
    .groups = GROUP_FINDINGS | GROUP_FILE | GROUP_SETTINGS | GROUP_NAMESPACE | GROUP_WITH | GROUP_HARVEST,
    .run = harvest,
};
