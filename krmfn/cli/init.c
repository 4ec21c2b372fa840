#include "cli/commands.h"
#include "cli/starter_policy.h"

static bool init(struct run *run)
{
    struct buf text = {0};
    run_read_input(run);
    if (!run_read_context(run))
        return false;
    /* What is wrong between the objects is for check to say. */
    struct findings unheard = {.arena = &run->arena};
    struct policy policy = policy_defaults();
    policy.namespace = run->policy.namespace;
    struct analysis analysis = {&run->arena, &unheard, &policy, run->scene};
    analysis_build(&analysis);
    if (!run_settle(run))
        return false;
    starter_write(&text, &analysis);
    return run_print(run, &text);
}

const struct command command_init = {
    .name = "init",
    .arguments = "[PATH...]",
    .summary = "print a starter policy for a render",
    .description =
        "Prints a policy to start from. The policy lists every claim and emptyDir of the input by its real "
        "name, commented out. It suggests a volume for a claim if exactly one free volume in sight fits.",
    .example = "helm template harbor ./harbor | claimpin init --with volumes/ > policy.yaml",
    .groups = GROUP_FINDINGS | GROUP_FILE | GROUP_SIGHT | GROUP_NAMESPACE,
    .run = init,
};
