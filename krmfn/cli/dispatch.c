/* One run, from the command line to the exit status. */
#include "cli/cluster_reports.h"
#include "cli/help.h"

static bool run_one(struct run *run, void *command)
{
    return ((const struct command *)command)->run(run);
}

static bool run_command(struct run *run, const struct command *command)
{
    bool has_passed = command->run(run);
    if (!clusters_are_pending(run))
        return has_passed;
    has_passed = clusters_run(run, run_one, (void *)command);
    cluster_reports_merge(run);
    return has_passed;
}

static bool dispatch(struct run *run, const struct command *command)
{
    struct buf text = {0};
    if (run->findings.all.len)
        return false;
    if (!run->options.help && !run->options.version)
        return run_command(run, command);
    if (run->options.help)
        help_write(&text, command);
    else
        buf_puts(&text, "claimpin " CLAIMPIN_VERSION "\n");
    return run_print(run, &text);
}

int cli_main(int count, char **words)
{
    struct run run = {0};
    run.findings.arena = &run.arena;
    run_open(&run, rules_collect(&run.arena));
    const struct command *command = options_parse(&run.options, &run.findings, count, words);
    run.input.keeps_services = run.options.from.len || run.options.live.len;
    run.input.reads_all = run.with.reads_all = run.from.reads_all =
        command->groups & GROUP_REPO || run.input.keeps_services;
    run.live.reads_all = command->groups & GROUP_REPO || run.options.carry_over;
    run.may_carry = command->groups & GROUP_CARRY;
    run.writes_patches = command->groups & GROUP_FLUX;
    bool passed = dispatch(&run, command);
    if (!(run.options.help || run.options.version) || run.findings.all.len)
        run_report(&run, command->reports_on_stdout && !run.options.script);
    passed = passed && !findings_reach(&run.findings, ERROR);
    int status = findings_are_fatal(&run.findings) ? EXIT_TROUBLE : passed ? EXIT_OK : EXIT_FINDINGS;
    clusters_close(&run);
    run_close(&run);
    return status;
}
