/* A SnapshotPolicy runs nothing by itself, and a Restore that finds no snapshot leaves an empty volume. */
#include "catalog/backups/tool.h"
#include "kube/selector.h"

#define GROUP "kopiur.home-operations.com"

static const char by_claim[] = "kopiur policy of claim";
static const char by_claim_label[] = "kopiur policy of label";
static const char by_policy[] = "kopiur schedule of policy";
static const char by_policy_label[] = "kopiur schedule of label";
static const char by_target[] = "kopiur restore of claim";

static const struct node *sources_of(const struct object *policy)
{
    return NODE_AT(policy->root, "spec", "sources");
}

static const struct node *namespaces_of(const struct node *source)
{
    return NODE_AT(source, "pvcSelector", "namespaceSelector", "matchNames");
}

/* The first namespace that a selector names beside the policy's own, or NULL. */
static const struct node *foreign_namespace(const struct object *policy)
{
    for (size_t i = 0; i < node_items(sources_of(policy)); i++) {
        const struct node *names = namespaces_of(node_item(sources_of(policy), i));
        for (size_t n = 0; n < node_items(names); n++)
            if (texts_differ(node_text(node_item(names, n)), policy->id.namespace))
                return node_item(names, n);
    }
    return NULL;
}

static bool has_selector(const struct object *policy)
{
    for (size_t i = 0; i < node_items(sources_of(policy)); i++)
        if (NODE_AT(node_item(sources_of(policy), i), "pvcSelector"))
            return true;
    return false;
}

static void file_policy(struct backups *backups, const struct object *policy)
{
    for (size_t i = 0; i < node_items(sources_of(policy)); i++) {
        const struct node *source = node_item(sources_of(policy), i);
        const struct node *namespaces = namespaces_of(source);
        const struct node *selector = NODE_AT(source, "pvcSelector", "labelSelector");
        if (NODE_AT(source, "pvc"))
            backups_file(backups,
                         (struct backup_key){by_claim, policy->id.namespace, TEXT_AT(source, "pvc", "name")},
                         policy);
        else if (NODE_AT(source, "pvcSelector") && !node_items(namespaces))
            backups_file_selector(backups, by_claim_label, policy->id.namespace, selector, policy);
        for (size_t n = 0; n < node_items(namespaces); n++)
            backups_file_selector(backups, by_claim_label, node_text(node_item(namespaces, n)), selector,
                                  policy);
    }
}

static struct backup_key key_of(const char *topic, const struct object *from, const struct node *reference)
{
    return (struct backup_key){topic, str_or(TEXT_AT(reference, "namespace"), from->id.namespace),
                               TEXT_AT(reference, "name")};
}

static void file(struct backups *backups, const struct object *object)
{
    const struct node *spec = NODE_AT(object->root, "spec");
    if (str_is(object->id.kind, "SnapshotPolicy"))
        file_policy(backups, object);
    else if (NODE_AT(spec, "target", "pvcRef"))
        backups_file(backups, key_of(by_target, object, NODE_AT(spec, "target", "pvcRef")), object);
    else if (!TEXT_AT(spec, "schedule", "cron").len || backup_may_be_on(NODE_AT(spec, "schedule", "suspend")))
        return;
    else if (NODE_AT(spec, "policyRef"))
        backups_file(backups, key_of(by_policy, object, NODE_AT(spec, "policyRef")), object);
    else if (NODE_AT(spec, "policySelector"))
        backups_file_selector(backups, by_policy_label, object->id.namespace, NODE_AT(spec, "policySelector"),
                              object);
}

static bool selects_policy(struct inquiry *of_policy, const struct object *schedule)
{
    return selector_matches(NODE_AT(schedule->root, "spec", "policySelector"), of_policy->labels);
}

/* The policy's nth repository, or NULL if that is not in sight. */
static const struct object *repository_of(const struct inquiry *inquiry, const struct object *policy,
                                          size_t n)
{
    const struct node *reference = node_item(NODE_AT(policy->root, "spec", "repositories"), n);
    reference = reference ? reference : NODE_AT(policy->root, "spec", "repository");
    bool is_shared = str_is(TEXT_AT(reference, "kind"), "ClusterRepository");
    struct backup_key key = key_of(NULL, policy, reference);
    return inquiry_find(inquiry, GROUP, is_shared ? "ClusterRepository" : "Repository",
                        is_shared ? STR("") : key.namespace, key.name);
}

static size_t repository_count(const struct object *policy)
{
    size_t listed = node_items(NODE_AT(policy->root, "spec", "repositories"));
    return listed ? listed : 1;
}

/* Why the repository takes no snapshots of the policy, or NULL. One that is not in sight is taken to work. */
static const char *why_closed(const struct inquiry *inquiry, const struct object *policy,
                              const struct object *repository)
{
    const struct node *spec = repository ? NODE_AT(repository->root, "spec") : NULL;
    const struct node *allowed = NODE_AT(spec, "allowedNamespaces", "list");
    bool is_allowed = !allowed;
    for (size_t i = 0; i < node_items(allowed); i++)
        is_allowed |= !texts_differ(node_text(node_item(allowed, i)), policy->id.namespace);
    const char *state = backup_may_be_on(NODE_AT(spec, "suspend"))  ? "is suspended"
                        : str_is(TEXT_AT(spec, "mode"), "ReadOnly") ? "is ReadOnly"
                        : !is_allowed                               ? "does not allow the policy's namespace"
                                                                    : NULL;
    return state ? str_format(inquiry->arena, "writes to %s, which %s",
                              backup_title(inquiry->arena, repository), state)
                       .ptr
                 : NULL;
}

static const char *why_all_closed(const struct inquiry *inquiry, const struct object *policy)
{
    const char *reason = "";
    for (size_t i = 0; i < repository_count(policy) && reason; i++)
        reason = why_closed(inquiry, policy, repository_of(inquiry, policy, i));
    return reason;
}

static const char *why_idle(const struct inquiry *inquiry, const struct object *policy)
{
    struct inquiry of_policy = *inquiry;
    struct backup_key key = {by_policy, policy->id.namespace, policy->id.name};
    of_policy.labels = NODE_AT(policy->root, "metadata", "labels");
    if (backup_may_be_on(NODE_AT(policy->root, "spec", "suspend")))
        return "is suspended";
    if (foreign_namespace(policy))
        return "selects claims in another namespace, so kopiur refuses it";
    if (backups_first(inquiry->backups, policy->owner, key) ||
        inquiry_select(&of_policy, by_policy_label, key.namespace, of_policy.labels, selects_policy))
        return why_all_closed(inquiry, policy);
    return "has no SnapshotSchedule that runs it";
}

static bool covers(const struct inquiry *inquiry, const struct object *policy)
{
    const struct backup_question *claim = inquiry->claim;
    bool is_at_home = !texts_differ(policy->id.namespace, claim->namespace);
    if (!has_selector(policy))
        return is_at_home && str_equal(TEXT_AT(node_item(sources_of(policy), 0), "pvc", "name"), claim->name);
    for (size_t i = 0; i < node_items(sources_of(policy)); i++) {
        const struct node *selector = NODE_AT(node_item(sources_of(policy), i), "pvcSelector");
        const struct node *namespaces = namespaces_of(node_item(sources_of(policy), i));
        if (selector &&
            (node_items(namespaces) ? backup_list_has(namespaces, claim->namespace) : is_at_home) &&
            selector_matches(NODE_AT(selector, "labelSelector"), inquiry->labels))
            return true;
    }
    return false;
}

static bool backs_up(struct inquiry *inquiry, const struct object *policy)
{
    if (!covers(inquiry, policy))
        return false;
    const char *idle = why_idle(inquiry, policy);
    if (idle)
        return inquiry_no_backup(inquiry, policy, "%s", idle);
    if (!inquiry_backed_up(inquiry, policy))
        return true;
    if (!has_selector(policy))
        inquiry_assume_namespace(inquiry, policy);
    for (size_t i = 0; i < repository_count(policy) && !inquiry->answer.store; i++)
        inquiry->answer.store = repository_of(inquiry, policy, i);
    return true;
}

static void find_backup(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    struct backup_cursor policies = backups_filed(
        inquiry->backups, claim->owner, (struct backup_key){by_claim, claim->namespace, claim->name});
    for (const struct object *policy; (policy = backups_next(&policies));)
        if (!backs_up(inquiry, policy))
            inquiry_no_backup(inquiry, policy,
                              "lists the claim beside another source, which kopiur takes instead");
    inquiry_select(inquiry, by_claim_label, claim->namespace, inquiry->labels, backs_up);
}

static bool is_same_repository(const struct node *a, const struct node *b)
{
    return str_equal(TEXT_AT(a, "name"), TEXT_AT(b, "name")) &&
           str_equal(str_or(TEXT_AT(a, "kind"), STR("Repository")),
                     str_or(TEXT_AT(b, "kind"), STR("Repository")));
}

static bool writes_to(const struct object *policy, const struct node *repository)
{
    const struct node *several = NODE_AT(policy->root, "spec", "repositories");
    for (size_t i = 0; i < node_items(several); i++)
        if (is_same_repository(node_item(several, i), repository))
            return true;
    return is_same_repository(NODE_AT(policy->root, "spec", "repository"), repository);
}

/* Without a sourcePath, kopiur reads the snapshots of the claim's own name if the policy lists or might
 * select the claim, and otherwise those of the policy's first source. */
static bool looks_for_own_name(const struct inquiry *inquiry, const struct object *policy)
{
    for (size_t i = 0; i < node_items(sources_of(policy)); i++)
        if (str_equal(TEXT_AT(node_item(sources_of(policy), i), "pvc", "name"), inquiry->claim->name) &&
            !texts_differ(policy->id.namespace, inquiry->claim->namespace))
            return true;
    return has_selector(policy);
}

static bool is_own_path(const struct inquiry *inquiry, const struct object *policy, struct str path)
{
    const struct node *first = node_item(sources_of(policy), 0);
    struct str folder;
    struct str name;
    if (!has_selector(policy) && NODE_AT(first, "sourcePathOverride"))
        return str_equal(path, TEXT_AT(first, "sourcePathOverride"));
    return str_starts(path, "/pvc/") && str_cut_last(path, '/', &folder, &name) &&
           str_equal(name, inquiry->claim->name);
}

static bool follow_restore(struct inquiry *inquiry, const struct object *restore)
{
    const struct node *from = NODE_AT(restore->root, "spec", "source", "fromPolicy");
    const struct node *repository = NODE_AT(restore->root, "spec", "repository");
    if (!from)
        return inquiry_no_restore(inquiry, restore,
                                  "has no source.fromPolicy, so its snapshot cannot be traced to a backup");
    struct backup_key key = key_of(NULL, restore, from);
    const struct object *policy = inquiry_find(inquiry, GROUP, "SnapshotPolicy", key.namespace, key.name);
    const char *idle = policy ? why_idle(inquiry, policy) : "is not in sight";
    if (policy && policy->origin == ORIGIN_DUMP)
        idle = "is only in the cluster";
    if (idle)
        return inquiry_no_restore(inquiry, restore, "reads SnapshotPolicy/%.*s, which %s", SV(key.name),
                                  idle);
    if (repository && !writes_to(policy, repository))
        return inquiry_no_restore(inquiry, restore, "reads another repository than its policy writes to");
    struct str path = TEXT_AT(from, "sourcePath");
    bool is_own = covers(inquiry, policy);
    if (is_own && path.len && !is_own_path(inquiry, policy, path))
        return inquiry_no_restore(inquiry, restore, "reads the sourcePath %.*s, which is not the claim's own",
                                  SV(path));
    if (!is_own && inquiry->answer.backup && restore->origin != ORIGIN_DUMP)
        backup_fault(inquiry->arena, &inquiry->answer.faults, restore, from,
                     "Name the claim's own SnapshotPolicy in source.fromPolicy.",
                     "fills the claim %.*s from SnapshotPolicy/%.*s, which does not back that claim up",
                     SV(inquiry->claim->name), SV(key.name));
    if (!is_own && !path.len && looks_for_own_name(inquiry, policy))
        return inquiry_no_restore(inquiry, restore,
                                  "looks for the claim's snapshots in SnapshotPolicy/%.*s, which takes none",
                                  SV(key.name));
    if (!inquiry_restored(inquiry, restore, is_own ? NULL : "the backup of another claim"))
        return false;
    if (NODE_AT(from, "asOf") || !str_is(str_or(TEXT_AT(from, "offset"), STR("0")), "0"))
        inquiry_assume(inquiry, "the older snapshot that asOf or offset picks is the one to come back");
    return true;
}

static void find_restore(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    const struct object *populator = inquiry_populator(inquiry, GROUP, "Restore");
    const struct node *target = populator ? NODE_AT(populator->root, "spec", "target") : NULL;
    /* In kopiur's first releases, a populator is a Restore without a target. */
    if (populator && (!target || NODE_AT(target, "populator"))) {
        follow_restore(inquiry, populator);
    } else if (populator) {
        backup_fault(inquiry->arena, &inquiry->answer.faults, populator, target,
                     "Set target: {populator: {}} in the Restore.",
                     "is no populator, so the claim %.*s, whose dataSourceRef names it, stays Pending when "
                     "it is made anew",
                     SV(claim->name));
        inquiry_no_restore(inquiry, populator, "lacks target.populator");
    }
    if (NODE_AT(inquiry->spec, "dataSourceRef"))
        return;
    struct backup_cursor restores = backups_filed(
        inquiry->backups, claim->owner, (struct backup_key){by_target, claim->namespace, claim->name});
    for (const struct object *restore; (restore = backups_next(&restores));)
        if (follow_restore(inquiry, restore))
            inquiry_assume(inquiry, UNGUARDED_RESTORE);
}

static void examine(const struct backups *backups, const struct object *object, struct backup_faults *faults)
{
    if (!backup_object_is(object, GROUP, "SnapshotPolicy"))
        return;
    if (foreign_namespace(object))
        backup_fault(
            backups->arena, faults, object, foreign_namespace(object),
            "Remove the namespaceSelector, and give each namespace a SnapshotPolicy of its own.",
            "backs nothing up: kopiur refuses a policy that selects claims in another namespace, %.*s",
            SV(node_text(foreign_namespace(object))));
    for (size_t i = has_selector(object) ? 0 : 1; i < node_items(sources_of(object)); i++) {
        const struct node *name = NODE_AT(node_item(sources_of(object), i), "pvc", "name");
        if (name)
            backup_fault(
                backups->arena, faults, object, name,
                "Give the claim a SnapshotPolicy of its own, or select all of the claims with a pvcSelector.",
                "does not back up the claim %.*s: kopiur takes only a policy's selectors, or else its first "
                "source",
                SV(node_text(name)));
    }
}

const struct backup_tool backup_tool_kopiur = {
    .name = "kopiur",
    .title = "kopiur",
    .scratch_group = GROUP,
    .repository = "home-operations/kopiur",
    .version = "v1alpha1, with expand.rs at commit 0d55ecbf",
    .files = KEYS("crates/api/src/snapshot_policy.rs", "crates/api/src/snapshot_schedule.rs",
                  "crates/api/src/restore.rs", "crates/api/src/expand.rs",
                  "crates/api/src/cluster_repository.rs", "crates/controller/src/expand.rs"),
    .backed_up = "A SnapshotPolicy has the claim as its first source, or matches it with a `pvcSelector`. A "
                 "SnapshotSchedule names or selects that policy. Neither is suspended.",
    .restored =
        "The claim's `dataSourceRef` names a Restore with `target.populator`, or a Restore's `target.pvcRef` "
        "names the claim. The Restore's `source.fromPolicy` is the policy that backs the claim up.",
    .notes =
        KEYS("A policy with a `pvcSelector` takes only its selectors. A policy without one takes only "
             "its first source. A policy whose `namespaceSelector` names another namespace takes nothing.",
             "A policy does not count if its repository is in sight and is suspended, is `ReadOnly`, or has "
             "a list of `allowedNamespaces` without the policy's namespace.",
             "A Restore from a `snapshotRef` or an `identity` is not followed, and does not count."),
    .kinds =
        (const struct backup_kind[]){
            {GROUP, "SnapshotPolicy",
             KEYS("spec.sources.pvc", "spec.sources.pvcSelector", "spec.suspend", "spec.repository",
                  "spec.repositories")},
            {GROUP, "Repository", KEYS("spec.mode", "spec.suspend")},
            {GROUP, "ClusterRepository", KEYS("spec.mode", "spec.suspend", "spec.allowedNamespaces.list")},
            {GROUP, "SnapshotSchedule",
             KEYS("spec.policyRef", "spec.policySelector", "spec.schedule.cron", "spec.schedule.suspend")},
            {GROUP, "Restore", .is_populator = true},
            {0}},
    .links =
        (const struct backup_link[]){
            {"SnapshotPolicy", KEYS("spec", "sources", "[]", "pvc", "name"), A_CLAIM},
            {"SnapshotSchedule", KEYS("spec", "policyRef", "name"), GROUP, "SnapshotPolicy"},
            {"Restore", KEYS("spec", "source", "fromPolicy", "name"), GROUP, "SnapshotPolicy"},
            {"Restore", KEYS("spec", "target", "pvcRef", "name"), A_CLAIM},
            {0}},
    .file = file,
    .find_backup = find_backup,
    .find_restore = find_restore,
    .examine = examine,
};
