#include "cli/helm_judge.h"

#include "appliers/applier.h"
#include "carry/carry.h"
#include "carry/rewind.h"
#include "checks/registry.h"
#include "checks/requests.h"
#include "cli/carry.h"
#include "edit/outcome.h"
#include "guard/hazards.h"
#include "report/changes.h"

/* `earlier` is the revision whose way of applying Helm 4 follows, or NULL for an install. */
static bool is_server_side(const struct helm *helm, const struct revision *earlier)
{
    struct str choice = helm_call_value(&helm->call, "server-side");
    if (helm->is_helm3 || helm_text_is_false(choice))
        return false;
    return !earlier || str_is(choice, "true") || earlier->is_server_side;
}

static void prepare(struct judgement *judgement, const char *event, const struct revision *earlier)
{
    struct run *run = judgement->run;
    run->options.namespace = judgement->helm->namespace.ptr;
    run->options.by = is_server_side(judgement->helm, earlier) ? "helm" : "helm3";
    run_read_policy(run);
    run->input.keeps_services = true;
    run->input.reads_all = run->with.reads_all = run->from.reads_all = run->live.reads_all = true;
    judgement->hooks = judgement->old_hooks = judgement->carried = run->from;
    judgement->event = event;
}

/* Keeps those findings from index `from` on that `is_kept` picks. */
static void keep_findings(struct findings *findings, size_t from, bool (*is_kept)(const struct finding *))
{
    size_t kept = from;
    for (size_t i = from; i < findings->all.len; i++)
        if (is_kept(findings->all.at[i]))
            findings->all.at[kept++] = findings->all.at[i];
    findings->all.len = kept;
}

static bool is_fatal(const struct finding *finding)
{
    return finding->rule->is_fatal;
}

static void read_text(struct judgement *judgement, struct input *input, const char *name, struct str text)
{
    input_add(input, file_from_text(&judgement->run->files, name, text),
              (struct scope){ORIGIN_INPUT, judgement->helm->namespace});
    /* Helm applies an object that kustomize would drop as local-config. */
    for (size_t i = 0; i < input->objects.len; i++)
        input->objects.at[i]->origin = ORIGIN_INPUT;
}

/* What is wrong with manifests that claimpin cannot edit is no news, unless they cannot be read. */
static void read_fixed(struct judgement *judgement, struct input *input, const char *name, struct str text)
{
    size_t before = judgement->run->findings.all.len;
    read_text(judgement, input, name, text);
    keep_findings(&judgement->run->findings, before, is_fatal);
}

static void read_revision(struct judgement *judgement, struct input *manifests, struct input *hooks,
                          const struct revision *revision)
{
    struct arena *arena = &judgement->run->arena;
    read_fixed(judgement, manifests, str_format(arena, "revision %zu", revision->number).ptr,
               revision->manifest);
    read_fixed(judgement, hooks, str_format(arena, "hooks of revision %zu", revision->number).ptr,
               revision->hooks);
}

static void set_title(struct judgement *judgement, const char *what)
{
    struct helm *helm = judgement->helm;
    struct str context = helm_setting(helm, "HELM_KUBECONTEXT");
    judgement->title = str_format(helm->arena, "%s, in the namespace %s%s%s", what, helm->namespace.ptr,
                                  context.len ? " of the context " : "", context.ptr)
                           .ptr;
}

/* Reads the cluster, once the manifests tell which namespaces matter. */
static bool read_sides(struct judgement *judgement)
{
    struct run *run = judgement->run;
    struct helm *helm = judgement->helm;
    struct cluster *cluster = &judgement->cluster;
    cluster_request_more(cluster, &run->from);
    cluster_request_more(cluster, &run->input);
    cluster_request_more(cluster, &judgement->hooks);
    size_t before = run->findings.all.len;
    if (findings_are_fatal(&run->findings) || !cluster_await(cluster, &run->live))
        return false;
    keep_findings(&run->findings, before, is_fatal);
    run->policy.kubernetes = str_or(cluster->version, run->policy.kubernetes);
    if (!run_read_scene(run))
        return false;
    /* A dump without its claims would pass for a cluster that has none. */
    run->scene.has_dump = cluster->listed & 1U << KIND_CLAIM;
    judgement->sides = (struct sides){
        .applied = snapshot_of(&run->from),
        .live = run->scene.has_dump ? run->scene.live : NULL,
        .next = run->scene.input,
        .with = run->scene.with,
        .policy = &run->policy,
        .owner = applier_defaults(run->policy.applier),
        .is_partial = !run->scene.has_dump,
        .is_deployed = true,
        .has_real_secrets = true,
        .hook_event = judgement->event,
        .listed_kinds = cluster->listed,
    };
    judgement->sides.owner.forces =
        helm_call_has(&helm->call, "force") || helm_call_has(&helm->call, "force-replace");
    /* An install takes over the objects of a failed release that it replaces, and deletes none. */
    judgement->sides.owner.prunes = helm->call.action != HELM_INSTALL;
    return true;
}

static bool has_storage(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->kind == KIND_CLAIM ||
            comparison->changes.at[i]->kind == KIND_NAMESPACE)
            return true;
    return false;
}

/* The carry-over and the plan each compare the sides, and may say the same. */
static void add_once(struct findings *findings, const struct findings *more)
{
    struct arena *arena = findings->arena;
    struct dict said = {0};
    size_t earlier = findings->all.len;
    for (size_t i = 0; i < earlier + more->all.len; i++) {
        struct finding *finding = i < earlier ? findings->all.at[i] : more->all.at[i - earlier];
        const char *subject = finding->place.subject ? subject_title(arena, finding->place.subject) : "";
        struct key key = KEY(str_of(subject), str_of(finding->message));
        if (i < earlier)
            dict_add(arena, &said, key, finding);
        else if (!dict_get(&said, key))
            VEC_PUSH(arena, findings->all, finding);
    }
    for (size_t i = 0; i < more->waived.len; i++)
        VEC_PUSH(arena, findings->waived, more->waived.at[i]);
}

/* A rollback is the usual cure for a changed password, and after a failed upgrade for a new image too. A
 * rollback, or the end of a carry-over, also takes away markers that claimpin itself has written. */
static const struct finding *find_obstacle(const struct judgement *judgement, const struct findings *plan)
{
    const struct revision *target = judgement->target;
    bool undoes_failure = target && revision_is_deployed(target);
    bool may_lose_markers = target || memory_of(plan->arena, &judgement->base);
    for (size_t i = 0; i < plan->all.len; i++) {
        struct str rule = str_of(plan->all.at[i]->rule->id);
        bool passes = (may_lose_markers && str_is(rule, "retention-lowered")) ||
                      (target && str_is(rule, "data-secret-changed")) ||
                      (undoes_failure &&
                       str_in(rule, KEYS("data-unreadable", "data-owner-changed", "data-path-changed")));
        if (plan->all.at[i]->severity >= WARNING && !passes)
            return plan->all.at[i];
    }
    return NULL;
}

/* What `claimpin plan` cannot know, since it sees neither Helm's command nor the cluster at this moment. */
static void report_own_hazards(const struct judgement *judgement, const struct comparison *comparison,
                               struct findings *plan)
{
    const struct helm *helm = judgement->helm;
    undo_report(helm, comparison, plan);
    terminating_report(comparison, plan);
    if (judgement->is_install)
        memory_report_earlier_install(helm, judgement->release, comparison, plan);
    if (judgement->target && helm->is_helm3)
        rollback_report_survivors(comparison, judgement->target->number, plan);
    cluster_report_unseen(&judgement->cluster, plan, has_storage(comparison));
}

/* A warning of the plan stops Helm, as it fails `claimpin plan`. A warning of the filter tells of a hazard
 * that was there before, and stops nothing. */
static bool judge_change(struct judgement *judgement, const struct snapshot *manifests)
{
    struct run *run = judgement->run;
    struct findings plan = {.arena = &run->arena};
    struct sides sides = judgement->sides;
    bool runs_hooks = !helm_call_has(&judgement->helm->call, "no-hooks");
    sides.next =
        hooks_running(manifests, snapshot_of(&judgement->hooks), runs_hooks ? judgement->event : NULL);
    sides.applied = hooks_left(sides.applied, snapshot_of(&judgement->old_hooks));
    hooks_report_stranded(&plan, judgement->sides.next, sides.next);
    const struct comparison *comparison = compare(&run->arena, &sides);
    checks_run_on_changes(comparison, &plan);
    requests_report(comparison, &plan);
    report_own_hazards(judgement, comparison, &plan);
    findings_settle(&plan, run->policy.ignore, false);
    add_once(&run->findings, &plan);
    run->part = changes_part(comparison);
    judgement->obstacle = find_obstacle(judgement, &plan);
    return run_settle(run) && !judgement->obstacle;
}

static bool is_about_hook_claim(const struct finding *finding)
{
    return strcmp(finding->rule->id, "hook-claim") == 0;
}

/* The filter finds Helm 4's hook claims among the manifests. */
static void check_hooks_apart(struct judgement *judgement)
{
    struct run *run = judgement->run;
    struct scene scene = run->scene;
    size_t before = run->findings.all.len;
    run->scene.input = snapshot_of(&judgement->hooks);
    run_analyse(run, STAGE_AS_IT_STANDS);
    keep_findings(&run->findings, before, is_about_hook_claim);
    run->scene = scene;
}

/* A claim that was rewound away is missed by the carry-over alone. The plan tells of any other. */
static bool is_no_idle_request(const struct finding *finding)
{
    return finding->severity != NOTICE || strcmp(finding->rule->id, "unmatched") != 0;
}

/* What plain Helm has changed since the release was last carried over, or NULL. */
static const struct comparison *compare_since_carried(struct judgement *judgement)
{
    if (judgement->recalled != MEMORY_CARRIED || !judgement->base.was_ever_carried ||
        judgement->witness.number >= judgement->base.number)
        return NULL;
    read_fixed(judgement, &judgement->carried, "the carried revision", judgement->witness.manifest);
    struct sides sides = judgement->sides;
    sides.next = sides.applied;
    sides.applied = snapshot_of(&judgement->carried);
    sides.live = NULL;
    return compare(&judgement->run->arena, &sides);
}

/* `sides` are the carry-over's own, which may differ from the plan's. */
static enum memory choose_memory(struct judgement *judgement, struct sides *sides)
{
    struct policy *policy = &judgement->run->policy;
    if (judgement->recalled == MEMORY_ENDED || memory_of(judgement->helm->arena, &judgement->base))
        return judgement->wish;
    enum memory found = memory_find_left_claims(judgement->helm, judgement->release,
                                                compare_since_carried(judgement), sides, policy);
    bool is_asked_for = policy->carry_over && judgement->wish == MEMORY_CARRIED;
    return found && !is_asked_for ? found : judgement->wish;
}

static void edit(struct judgement *judgement)
{
    static const char *const values[] = {[MEMORY_CARRIED] = "true", [MEMORY_ENDED] = "false"};
    struct run *run = judgement->run;
    struct sides sides = judgement->sides;
    enum memory memory = choose_memory(judgement, &sides);
    size_t before = run->findings.all.len;
    if (findings_reach(&run->findings, ERROR))
        return;
    run->scene.deployed = sides.applied;
    carry_open(run);
    run->carry->memory = values[memory];
    if (run->carry->memory)
        run->carry->lasting = "The release stays carried over, with no flag. --discard gives a claim up.";
    if (memory == MEMORY_CARRIED)
        carry_over(run, sides);
    else
        carry_finish(run);
    keep_findings(&run->findings, before, is_no_idle_request);
}

/* If no revision is deployed, the base itself has failed. Only the claims' age then tells which came first.
 */
static bool rewind_failure(struct judgement *judgement)
{
    struct sides sides = judgement->sides;
    sides.is_deployed = revision_is_deployed(&judgement->base);
    if (revision_is_deployed(&judgement->last) || !rewind_failed_upgrade(&judgement->run->findings, &sides))
        return false;
    judgement->sides.live = sides.live;
    return true;
}

static bool judge_manifests(struct judgement *judgement)
{
    struct run *run = judgement->run;
    if (!read_sides(judgement))
        return false;
    bool is_rewound = rewind_failure(judgement);
    check_hooks_apart(judgement);
    edit(judgement);
    if (is_rewound && run->carry)
        carry_check_rewound(run, judgement->sides);
    if (findings_reach(&run->findings, ERROR))
        return false;
    return judge_change(judgement, analysis_outcome(&run->analysis));
}

static const char *describe_upgrade(const struct judgement *judgement)
{
    struct arena *arena = judgement->helm->arena;
    if (judgement->is_install)
        return str_format(arena, "install of %s", *judgement->release ? judgement->release : "a new release")
            .ptr;
    if (revision_is_deployed(&judgement->last))
        return str_format(arena, "upgrade of %s from revision %zu", judgement->release,
                          judgement->base.number)
            .ptr;
    return str_format(arena, "upgrade of %s from revision %zu (revision %zu is %.*s)", judgement->release,
                      judgement->base.number, judgement->last.number, SV(judgement->last.status))
        .ptr;
}

bool judge_before_render(struct judgement *judgement)
{
    struct run *run = judgement->run;
    struct helm *helm = judgement->helm;
    judgement->is_install = helm->call.action == HELM_INSTALL || !judgement->base.number;
    prepare(judgement, judgement->is_install ? "install" : "upgrade",
            judgement->is_install ? NULL : &judgement->last);
    if (judgement->base.number)
        judgement->recalled =
            memory_recall(helm, judgement->release, &judgement->last, &judgement->base, &judgement->witness);
    if (helm->call.ends_carrying)
        judgement->wish = judgement->recalled ? MEMORY_ENDED : MEMORY_NONE;
    else
        judgement->wish = run->policy.carry_over ? MEMORY_CARRIED : judgement->recalled;
    return !findings_reach(&run->findings, ERROR);
}

bool judge_render(struct judgement *judgement, struct str manifests, struct str hooks, struct str *edited)
{
    struct run *run = judgement->run;
    set_title(judgement, describe_upgrade(judgement));
    read_text(judgement, &run->input, "new manifests", manifests);
    read_fixed(judgement, &judgement->hooks, "hooks", hooks);
    read_revision(judgement, &run->from, &judgement->old_hooks, &judgement->base);
    bool is_safe = judge_manifests(judgement);
    struct buf text = {0};
    if (is_safe)
        pieces_collect(file_pieces(run->input.outputs.at[0]), &text);
    *edited = buf_finish(&text, &run->arena);
    return is_safe;
}

bool judge_rollback(struct judgement *judgement, const struct revision *target)
{
    struct run *run = judgement->run;
    prepare(judgement, "rollback", target);
    judgement->target = target;
    set_title(judgement, str_format(&run->arena, "rollback of %s from revision %zu to %zu",
                                    judgement->release, judgement->last.number, target->number)
                             .ptr);
    read_revision(judgement, &run->from, &judgement->old_hooks, &judgement->last);
    read_revision(judgement, &run->input, &judgement->hooks, target);
    return read_sides(judgement) && judge_change(judgement, run->scene.input);
}

bool judge_uninstall(struct judgement *judgement, const struct revision *revisions)
{
    struct run *run = judgement->run;
    const struct helm_call *call = &judgement->helm->call;
    prepare(judgement, "delete", NULL);
    struct buf title = {0};
    buf_puts(&title, "uninstall of");
    for (size_t i = 0; i < call->operands.len; i++) {
        buf_printf(&title, "%s %s", i ? " and" : "", call->operands.at[i]);
        if (revision_is_installed(&revisions[i])) {
            read_revision(judgement, &run->from, &judgement->old_hooks, &revisions[i]);
            read_fixed(judgement, &judgement->hooks, "hooks", revisions[i].hooks);
        }
    }
    set_title(judgement, buf_finish(&title, &run->arena).ptr);
    if (!read_sides(judgement))
        return false;
    judgement->sides.is_uninstall = true;
    judgement->sides.owner.orphans = str_is(helm_call_value(call, "cascade"), "orphan");
    return judge_change(judgement, run->scene.input);
}
