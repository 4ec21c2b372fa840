#include "repo/skipping.h"

#include "repo/fields.h"
#include "repo/files/data.h"
#include "repo/kustomize/origin.h"
#include "repo/reach.h"
#include "repo/unknown.h"

/* Equal for two tasks whose renders are the same, under the same parents. */
static struct key signature(const struct task *task)
{
    uint64_t parents = 0;
    for (const struct task *above = task->parent; above; above = above->parent)
        parents = hash_mix(parents, subject_hash(&above->unit.owner.id));
    return (struct key){.texts = {digest_view(&task->inputs)}, .numbers = {task->sight.arguments, parents}};
}

static bool names_any(const struct task *task, const struct strs *names)
{
    for (size_t i = 0; i < names->len; i++)
        if (reach_may_name(task, names->at[i]))
            return true;
    return false;
}

/* A chart is judged by its files. A release that a Kustomization has yet to make may use any that it names.
 */
static bool may_lead_on(const struct task *task, const struct changed *changed)
{
    for (size_t i = 0; i < task->sight.files.len; i++) {
        const struct tree_file *file = task->sight.files.at[i];
        if (!str_ends(file->name, ".tgz") && text_leads_on(file->text))
            return true;
    }
    return task->sight.has_remote_base || names_any(task, &changed->leading_charts);
}

/* With reconcileStrategy: Revision, every commit upgrades a release. */
static bool may_follow_commits(const struct task *task)
{
    return task_builds_with_flux(task) && reach_mentions(task, KEYS("reconcileStrategy")) &&
           reach_may_name(task, STR("Revision"));
}

static bool is_in_doubt(const struct task *task)
{
    const struct unit *unit = &task->unit;
    return !task->is_dry || unit->unexamined || task->gap || task->sight.unmodelled ||
           may_follow_commits(task) || fields_survey(task->graph->arena, unit->owner.root).unmodelled ||
           str_contains(unit->manifest->text, "valuesFiles") ||
           str_contains(unit->manifest->text, "flux2-sync");
}

bool skipping_leaves(struct task *task)
{
    const struct skipping *skipping = task->graph->renderer->skipping;
    VEC_PUSH(task->graph->arena, task->sight.texts, task->unit.manifest->text);
    task->is_dry = !dict_find(&skipping->woken, signature(task)) && !is_in_doubt(task) &&
                   !may_lead_on(task, &skipping->changed);
    task->is_done = task->is_dry;
    task->unit.objects.len = 0;
    return task->is_dry;
}

static bool is_asleep(const struct task *task)
{
    return task->is_skipped && task->is_done;
}

static bool wake(struct task *task)
{
    struct arena *arena = task->graph->arena;
    struct key key = signature(task);
    key.texts[0] = str_copy(arena, key.texts[0]);
    dict_add(arena, &task->graph->renderer->skipping->woken, key, NULL);
    task->is_dry = task->is_skipped = task->is_done = task->is_admitted = false;
    return true;
}

/* A chart commonly names its objects after the release. */
static bool is_named_after(struct str name, struct str release)
{
    release = unknown_known_start(release);
    return !release.len || text_find(name, release);
}

static bool may_become(struct str written, struct str wanted)
{
    return str_equal(written, wanted) ||
           (str_is(wanted, "Secret") &&
            (str_ends(written, "Secret") || str_is(written, "OnePasswordItem"))) ||
           (str_is(wanted, "ExternalArtifact") && str_is(written, "ArtifactGenerator"));
}

static bool file_may_make(const struct task *task, struct tree_file *file, const struct subject *id)
{
    const char *problem = NULL;
    if (file->kind != TREE_FILE ||
        !text_find(file->text, str_is(id->kind, "Secret") ? STR("kind") : id->kind))
        return false;
    const struct documents *documents = written_documents(file, &problem);
    for (size_t i = 0; documents && i < documents->len; i++) {
        const struct node *root = &documents->at[i].root;
        struct str name = TEXT_AT(root, "metadata", "name");
        if (may_become(TEXT_AT(root, "kind"), id->kind) &&
            (text_find(id->name, name) || reach_may_spell(task, name, id->name) ||
             reach_may_spell(task, TEXT_AT(root, "spec", "target", "name"), id->name) ||
             text_has_word(file->text, id->name)))
            return true;
    }
    return false;
}

/* Whether its files hold the object, or a generator of it. */
static bool may_write(const struct task *task, const struct subject *id)
{
    if (str_is(id->kind, "List"))
        return reach_mentions(task, KEYS("argocd.argoproj.io/secret-type"));
    for (size_t i = 0; i < task->sight.files.len; i++)
        if (!str_contains(task->sight.files.at[i]->path, "/templates/") &&
            file_may_make(task, task->sight.files.at[i], id))
            return true;
    const char *generator = str_is(id->kind, "Secret") ? "secretGenerator" : "configMapGenerator";
    for (size_t i = 0; str_in(id->kind, KEYS("Secret", "ConfigMap")) && i < task->sight.texts.len; i++) {
        struct str text = task->sight.texts.at[i];
        if (text_find(text, str_of(generator)) && text_has_word(text, id->name))
            return true;
    }
    return false;
}

/* Whether a chart that it renders, or that one of its releases renders, may make or use an object of this
 * name. */
static bool chart_may_name(const struct task *task, struct str name)
{
    if (!task_builds_with_flux(task) && is_named_after(name, task->unit.owner.id.name))
        return true;
    for (size_t i = 0; task_builds_with_flux(task) && i < task->sight.files.len; i++) {
        struct tree_file *file = task->sight.files.at[i];
        const char *problem = NULL;
        const struct documents *documents =
            text_find(file->text, STR(FLUX_HELM "/v")) ? written_documents(file, &problem) : NULL;
        for (size_t j = 0; documents && j < documents->len; j++) {
            const struct node *root = &documents->at[j].root;
            struct str release =
                str_or(TEXT_AT(root, "spec", "releaseName"), TEXT_AT(root, "metadata", "name"));
            if (str_is(TEXT_AT(root, "kind"), "HelmRelease") &&
                (unknown_known_start(release).len ? is_named_after(name, release)
                                                  : reach_may_spell(task, release, name)))
                return true;
        }
    }
    return reach_may_name(task, name);
}

/* Each pair of a task and a wanted object is looked at once. */
bool skipping_wake_makers(struct graph *graph)
{
    bool has_woken = false;
    for (size_t i = 0; graph->renderer->skipping && i < graph->tasks.len; i++) {
        struct task *task = graph->tasks.at[i];
        while (is_asleep(task) && task->wanted_seen < graph->wanted.len) {
            const struct subject *id = &graph->wanted.at[task->wanted_seen++]->id;
            if (!graph_find(graph, id) && may_write(task, id))
                has_woken = wake(task);
        }
    }
    return has_woken;
}

bool skipping_wake_differing(struct graph *graph, const struct graph *other)
{
    struct arena scratch = {0};
    struct dict twins = {0};
    bool has_woken = false;
    for (size_t i = 0; i < other->tasks.len; i++)
        if (is_asleep(other->tasks.at[i]))
            dict_add(&scratch, &twins, signature(other->tasks.at[i]), NULL);
    for (size_t i = 0; i < graph->tasks.len; i++)
        if (is_asleep(graph->tasks.at[i]) && !dict_find(&twins, signature(graph->tasks.at[i])))
            has_woken = wake(graph->tasks.at[i]);
    arena_free(&scratch);
    return has_woken;
}

static bool may_use_change(const struct task *task, const struct changed *changed)
{
    for (size_t i = 0; i < changed->objects.len; i++) {
        const struct subject *id = &changed->objects.at[i];
        bool is_source = str_starts(id->api_version, "source.");
        if (is_source ? reach_may_name(task, id->name) : chart_may_name(task, id->name))
            return true;
    }
    for (size_t i = 0; i < changed->absent.len; i++)
        if (chart_may_name(task, changed->absent.at[i]))
            return true;
    return names_any(task, &changed->charts);
}

bool skipping_wake_users(struct graph *graph)
{
    bool has_woken = false;
    for (size_t i = 0; i < graph->tasks.len; i++)
        if (is_asleep(graph->tasks.at[i]) &&
            may_use_change(graph->tasks.at[i], &graph->renderer->skipping->changed))
            has_woken = wake(graph->tasks.at[i]);
    return has_woken;
}
