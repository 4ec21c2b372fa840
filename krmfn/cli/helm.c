/* The course of claimpin helm: ask, judge, tell, and only then let Helm apply. */
#include "cli/helm.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/rules.h"
#include "cli/commands.h"
#include "cli/helm_judge.h"
#include "guard/render.h"

enum { SIGNALLED = 128 };

/* For a call that did not come by way of helm_main, or has no word for Helm. */
static bool refuse_call(struct run *run)
{
    return run_refuse(
        run, "helm must be the first word after claimpin, and Helm's subcommand must follow",
        "For example: claimpin helm upgrade notes ./chart --carry-over. See claimpin helm --help.");
}

const struct command command_helm = {
    .name = "helm",
    .arguments = "SUBCOMMAND [ARGUMENT...]",
    .summary = "run Helm, and stop it before it endangers data",
    .description =
        "Takes Helm's own arguments, and runs your helm and kubectl. For install, upgrade, rollback and "
        "uninstall, it prints what the manifests that Helm is about to apply will do to each claim, and lets "
        "Helm go on only if no data is in danger. It also edits them as the filter does. A release that is "
        "carried over stays so, until --carry-over=false. --dry-run prints the plan alone. Other subcommands "
        "pass through. The options below are claimpin's, and may stand anywhere among Helm's; "
        "only -v and --version remain Helm's.",
    .example = "claimpin helm upgrade notes ./chart -n apps -f values.yaml",
    .fails_when = "data is in danger, and nothing was applied. Otherwise the exit status is Helm's",
    .options = helm_own_options,
    .raises = RULES(&rule_program_failed),
    .run = refuse_call,
};

bool helm_is_meant(int count, char **words)
{
    return (count > 0 && helm_is_claimpin(words[0])) || (count > 1 && strcmp(words[1], "helm") == 0);
}

static void say_stopped(struct judgement *judgement)
{
    struct run *run = judgement->run;
    const struct helm_call *call = &judgement->helm->call;
    const char *rule = judgement->obstacle ? judgement->obstacle->rule->id : NULL;
    /* A finding about a claim's loss names its own way on, which is --discard. */
    if (rule && !str_starts(str_of(rule), "claim-") && !findings_reach(&run->findings, ERROR))
        run_say(run, "claimpin:",
                str_format(&run->arena, "if this is meant, pass -c with a policy that has ignore: [%s]", rule)
                    .ptr);
    if (rule && judgement->target && str_contains(str_of(judgement->obstacle->remedy), "--carry-over"))
        run_say(run, "claimpin:", "a rollback cannot be carried over; an upgrade to the older chart can");
    /* Helm creates the CRDs before it renders the templates. */
    bool may_have_crds = judgement->is_install && judgement->title && !helm_call_is_dry_run(call) &&
                         !helm_call_has(call, "skip-crds");
    run_say(run, "claimpin:",
            may_have_crds ? "stopped, and nothing was applied but the chart's crds folder, if it has one"
                          : "stopped, and nothing was applied");
}

/* Prints the plan. Standard output is Helm's, unless Helm has nothing to say. */
static int tell(struct judgement *judgement, bool is_safe)
{
    struct run *run = judgement->run;
    int interruption = judgement->helm->children.interruption;
    if (interruption)
        return SIGNALLED + interruption;
    run->options.quiet &= is_safe; /* a mere warning may be the reason to stop */
    if (judgement->title)
        run_say(run, "claimpin:", judgement->title);
    run_report(run, helm_call_is_dry_run(&judgement->helm->call));
    if (is_safe && !findings_reach(&run->findings, ERROR))
        return EXIT_OK;
    say_stopped(judgement);
    return findings_are_fatal(&run->findings) ? EXIT_TROUBLE : EXIT_FINDINGS;
}

static bool read_history(struct judgement *judgement)
{
    struct helm *helm = judgement->helm;
    struct revision *last = &judgement->last;
    /* Without a name Helm makes one up, or fails. */
    judgement->release = helm->call.operands.len == 2 ? helm->call.operands.at[0] : "";
    bool may_exist = helm->call.action == HELM_UPGRADE || helm_call_has(&helm->call, "replace");
    struct child *request =
        may_exist && *judgement->release ? revision_request(helm, judgement->release, 0) : NULL;
    if (!helm_await_settings(helm) || (request && !revision_await(request, last)))
        return false;
    return !revision_is_installed(last) ||
           revision_find_base(helm, judgement->release, last, &judgement->base);
}

/* Helm renders nothing while a revision is pending. If it has, that revision has ended meanwhile. */
static bool is_history_current(const struct judgement *judgement)
{
    if (judgement->is_install || !str_starts(judgement->last.status, "pending"))
        return true;
    findings_add(judgement->helm->findings, &rule_program_failed, ERROR, NOWHERE,
                 "another Helm has changed the release %s while claimpin was reading it", judgement->release)
        ->remedy = "Run the command again.";
    return false;
}

static int install_or_upgrade(struct judgement *judgement)
{
    struct helm *helm = judgement->helm;
    if (!read_history(judgement) || !judge_before_render(judgement))
        return tell(judgement, false);
    struct render render = {helm, judgement->is_install, judgement->wish == MEMORY_CARRIED};
    if (!render_start(&render))
        return tell(judgement, false);
    cluster_request(&judgement->cluster, helm);
    if (!render_await(&render)) {
        int status = render_finish(&render);
        if (!status)
            findings_fail(helm->findings, &rule_program_failed, NOWHERE,
                          "Helm ended without showing its manifests, so nothing was judged");
        return status ? status : tell(judgement, false);
    }
    struct str manifests = {0};
    int verdict = tell(judgement, is_history_current(judgement) && render_complete(&render) &&
                                      judge_render(judgement, render.manifests, render.hooks, &manifests));
    if (verdict != EXIT_OK) {
        render_stop(&render);
        return verdict;
    }
    render_approve(&render, manifests);
    return render_finish(&render);
}

static int run_if_safe(struct judgement *judgement, bool is_safe)
{
    struct helm *helm = judgement->helm;
    int verdict = tell(judgement, is_safe);
    if (verdict != EXIT_OK || helm_call_is_dry_run(&helm->call))
        return verdict;
    struct child *command = helm_command(helm, KEYS("dry-run"));
    if (!helm_start(helm, command))
        return tell(judgement, false);
    child_wait(command);
    return command->status;
}

static bool read_rollback(struct judgement *judgement, struct revision *target)
{
    struct helm *helm = judgement->helm;
    struct paths *operands = &helm->call.operands;
    size_t number = 0;
    if (!operands->len || operands->len > 2 ||
        (operands->len == 2 && !str_to_count(str_of(operands->at[1]), &number)))
        return run_refuse(judgement->run, "rollback takes a release, and the number of a revision or none",
                          "For example: claimpin helm rollback notes 3");
    if (!helm_await_settings(helm))
        return false;
    judgement->release = operands->at[0];
    cluster_request(&judgement->cluster, helm);
    if (!revision_read(helm, judgement->release, 0, &judgement->last))
        return false;
    number = number ? number : judgement->last.number - 1;
    if (!number)
        return findings_fail(helm->findings, &rule_bad_usage, NOWHERE,
                             "the release %s has no earlier revision to roll back to", judgement->release);
    /* Helm is told the number, so that it takes the revision which was judged. */
    operands->len = 1;
    VEC_PUSH(helm->arena, *operands, str_format(helm->arena, "%zu", number).ptr);
    return revision_read(helm, judgement->release, number, target);
}

static int roll_back(struct judgement *judgement)
{
    struct revision target;
    return run_if_safe(judgement, read_rollback(judgement, &target) && judge_rollback(judgement, &target));
}

static int uninstall(struct judgement *judgement)
{
    struct helm *helm = judgement->helm;
    size_t count = helm->call.operands.len;
    struct revision *revisions = arena_zeroed(helm->arena, count + 1, sizeof *revisions);
    bool is_read = count ? helm_await_settings(helm)
                         : run_refuse(judgement->run, "uninstall takes the name of a release",
                                      "For example: claimpin helm uninstall notes");
    if (is_read)
        cluster_request(&judgement->cluster, helm);
    for (size_t i = 0; is_read && i < count; i++)
        is_read = revision_await(revision_request(helm, helm->call.operands.at[i], 0), &revisions[i]);
    return run_if_safe(judgement, is_read && judge_uninstall(judgement, revisions));
}

static int guard(struct run *run, struct helm *helm)
{
    static int (*const actions[])(struct judgement *) = {[HELM_INSTALL] = install_or_upgrade,
                                                         [HELM_UPGRADE] = install_or_upgrade,
                                                         [HELM_ROLLBACK] = roll_back,
                                                         [HELM_UNINSTALL] = uninstall};
    struct judgement judgement = {run, helm};
    unsetenv("HELM_PLUGIN_NAME"); /* as `helm claimpin`, standard error is the user's */
    int status = helm_open(helm) ? actions[helm->call.action](&judgement) : tell(&judgement, false);
    helm_close(helm);
    input_close(&judgement.hooks);
    input_close(&judgement.old_hooks);
    input_close(&judgement.carried);
    return status;
}

static void pass_through(struct run *run, const struct helm_call *call, struct paths words)
{
    struct paths command = {0};
    VEC_PUSH(&run->arena, command, helm_program());
    for (size_t i = 0; i < words.len; i++) {
        VEC_PUSH(&run->arena, command, words.at[i]);
        if (i && words.at[i - 1] == call->subcommand && helm_action_named(words.at[i]) &&
            str_is(str_of(call->subcommand), "secrets"))
            run_say(run, "claimpin:",
                    "helm secrets starts Helm itself, unguarded; pass -f secrets://FILE instead");
    }
    program_take_over(&run->findings, command);
}

static bool read_own_options(struct run *run, const struct helm_call *call)
{
    struct paths words = {0};
    VEC_PUSH(&run->arena, words, "claimpin");
    VEC_PUSH(&run->arena, words, "helm");
    for (size_t i = 0; i < call->own.len; i++)
        VEC_PUSH(&run->arena, words, call->own.at[i]);
    options_parse(&run->options, &run->findings, (int)words.len, (char **)words.at);
    return !run->findings.all.len;
}

int helm_main(int count, char **words)
{
    int skipped = helm_is_claimpin(words[0]) ? 1 : 2;
    struct paths given = {(const char **)words + skipped, (size_t)(count - skipped)};
    if (!given.len || (given.len == 1 && str_in(str_of(given.at[0]), KEYS("--help", "-h"))))
        return cli_main(2 + (int)given.len, (char *[]){"claimpin", "helm", "--help"});
    struct run run = {0};
    struct helm helm = {&run.arena, &run.findings};
    run.findings.arena = &run.arena;
    run_open(&run, rules_collect(&run.arena));
    bool is_read = helm_call_parse(&helm.call, &run.findings, given);
    if (is_read && (!helm.call.action || helm_call_has(&helm.call, "help")))
        pass_through(&run, &helm.call, given);
    int status = EXIT_TROUBLE;
    if (run.findings.all.len || !read_own_options(&run, &helm.call))
        run_report(&run, false);
    else
        status = guard(&run, &helm);
    run_close(&run);
    return status;
}
