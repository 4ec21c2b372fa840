#include "repo/graph.h"

#include "kube/names.h"
#include "repo/argocd/application.h"
#include "repo/argocd/appset.h"
#include "repo/argocd/destination.h"
#include "repo/attempt.h"
#include "repo/entry.h"
#include "repo/files/data.h"
#include "repo/flux/helmrelease.h"
#include "repo/flux/kustomization.h"
#include "repo/flux/resource_set.h"
#include "repo/opaque.h"
#include "repo/reach.h"
#include "repo/skipping.h"
#include "repo/sources.h"
#include "yaml/compare.h"

enum { MAX_PASSES = 6, MAX_DEPTH = 20, MAX_UNITS = 5000 };

static const struct {
    const char *group, *kind;
    void (*prepare)(struct task *task);
    bool may_be_skipped;
} appliers[] = {
    {FLUX_KUSTOMIZE, "Kustomization", flux_prepare, true},
    {FLUX_HELM, "HelmRelease", helmrelease_prepare, true},
    {ARGO, "Application", argocd_prepare, true},
    {ARGO, "ApplicationSet", appset_prepare},
    {"fluxcd.controlplane.io", "ResourceSet", resource_set_prepare},
    {"configsync.gke.io", "RepoSync", opaque_prepare},
    {"configsync.gke.io", "RootSync", opaque_prepare},
    {"fleet.cattle.io", "GitRepo", opaque_prepare},
    {"fleet.cattle.io", "HelmOp", opaque_prepare},
    {"helm.cattle.io", "HelmChart", opaque_prepare},
    {"helm.crossplane.io", "Release", opaque_prepare},
    {"helm.fluxcd.io", "HelmRelease", opaque_prepare},
    {"helm.k0sproject.io", "Chart", opaque_prepare},
    {"kappctrl.k14s.io", "App", opaque_prepare},
    {"templates.weave.works", "GitOpsSet", opaque_prepare},
};

static struct task *add_task(struct graph *graph, const struct task *parent, const struct rendered *manifest)
{
    struct task *task = NEW(graph->arena, struct task);
    *task = (struct task){.unit.manifest = manifest, .graph = graph, .parent = parent};
    struct owner *owner = &task->unit.owner;
    if (manifest)
        *owner = (struct owner){.id = manifest->id, .place = manifest->written, .root = manifest->root};
    owner->id.waived = TEXT_AT(owner->root, "metadata", "annotations", CLAIMPIN_IGNORE);
    owner->place.subject = &owner->id;
    owner->parent = parent ? &parent->unit.owner : NULL;
    VEC_PUSH(graph->arena, graph->tasks, task);
    return task;
}

static bool is_circle(const struct task *task)
{
    size_t depth = 0;
    for (const struct task *above = task->parent; above; above = above->parent)
        if (++depth > MAX_DEPTH || (task_spec(above) && node_equal(task_spec(above), task_spec(task))))
            return true;
    return false;
}

static void follow(struct task *parent, const struct piece *piece, const struct piece *first)
{
    struct graph *graph = parent->graph;
    const struct rendered *object = &piece->rendered;
    for (size_t i = 0; i < COUNT(appliers); i++) {
        if (!data_is_kind(object->root, appliers[i].group, appliers[i].kind))
            continue;
        if (subject_equal(&object->id, &graph->tasks.at[0]->unit.owner.id) ||
            (first && node_equal(NODE_AT(first->rendered.root, "spec"), NODE_AT(object->root, "spec"))))
            return;
        if (graph->tasks.len >= MAX_UNITS) {
            task_fail(parent, "the repository has more than %d Kustomizations, releases and Applications",
                      MAX_UNITS);
            parent->is_partial = false;
            parent->may_have_children = true;
            return;
        }
        struct task *task = add_task(graph, parent, object);
        appliers[i].prepare(task);
        task->is_dry = graph->renderer->skipping && appliers[i].may_be_skipped;
        if (first)
            task->refusal = "it is defined twice, in different ways; only the first definition was examined";
        else if (is_circle(task))
            task->refusal =
                str_format(graph->arena,
                           "it applies itself again under another name, or lies more than %d levels deep",
                           MAX_DEPTH)
                    .ptr;
    }
}

/* Some objects stand for one that a controller makes of them. */
static void add_products(struct graph *graph, const struct piece *piece)
{
    const struct rendered *object = &piece->rendered;
    const struct node *artifacts = NODE_AT(object->root, "spec", "artifacts");
    if (str_in(object->id.kind,
               KEYS("ExternalSecret", "SealedSecret", "OnePasswordItem", "VaultStaticSecret")))
        graph_add(graph,
                  (struct subject){STR("Secret"), object->id.namespace,
                                   str_or(TEXT_AT(object->root, "spec", "target", "name"), object->id.name)},
                  piece);
    for (size_t i = 0; str_is(object->id.kind, "ArtifactGenerator") && i < node_items(artifacts); i++)
        graph_add(graph,
                  (struct subject){STR("ExternalArtifact"), object->id.namespace,
                                   TEXT_AT(node_item(artifacts, i), "name")},
                  piece);
}

static void admit(struct task *task)
{
    struct graph *graph = task->graph;
    bool had_objects = task->unit.objects.len;
    destination_check(task);
    task->is_partial &= task->unit.objects.len > 0 || !had_objects;
    for (size_t i = 0; i < task->unit.objects.len; i++) {
        struct piece *piece = (struct piece *)task->unit.objects.at[i];
        struct subject *id = &piece->rendered.id;
        /* Flux's own objects that name no namespace are meant to stand beside their parent. */
        if (task_builds_with_flux(task) && !NODE_AT(piece->rendered.root, "metadata", "namespace") &&
            kind_of(id->api_version, id->kind) == KIND_OTHER)
            id->namespace = str_or(task->unit.owner.id.namespace, STR(FLUX_SYSTEM));
        const struct piece *first = graph_find(graph, id);
        graph_add(graph, *id, piece);
        add_products(graph, piece);
        follow(task, piece,
               first && str_equal(first->rendered.id.api_version, id->api_version) ? first : NULL);
    }
    task->is_admitted = true;
    if (!task->parent)
        source_recognise(graph, &task->unit);
}

/* Nothing can go on, so what is still wanted is taken to be as in the pass before, or absent. What
 * Kustomizations want goes first: they may yet render what the others want. */
static void settle(struct graph *graph)
{
    bool has_settled = false;
    for (int round = 0; round < 2 && !has_settled; round++) {
        for (size_t i = 0; i < graph->wanted.len; i++) {
            struct wanted *wanted = graph->wanted.at[i];
            if (wanted->is_settled || graph_find(graph, &wanted->id) || (!round && !wanted->is_early))
                continue;
            wanted->guess = graph->before ? graph_find(graph->before, &wanted->id) : NULL;
            has_settled = wanted->is_settled = true;
        }
    }
}

/* Takes each task as far as programs can take it. */
static bool advance(struct graph *graph)
{
    struct jobs *jobs = &graph->renderer->jobs;
    for (;;) {
        for (size_t i = 0; i < graph->tasks.len; i++)
            if (!graph->tasks.at[i]->is_done)
                attempt_task(graph->tasks.at[i]);
        if (jobs->is_broken || graph->renderer->git.is_missing)
            return false;
        if (!jobs->queue.len)
            return true;
        jobs_run(jobs);
    }
}

/* Objects become known only while no program runs, and in the order of their units. So neither timing nor
 * the cache decides which of two namesakes comes first. */
static bool run_tasks(struct graph *graph)
{
    for (;;) {
        if (!advance(graph))
            return false;
        bool has_admitted = false;
        bool is_finished = true;
        for (size_t i = 0; i < graph->tasks.len; i++) {
            struct task *task = graph->tasks.at[i];
            is_finished &= task->is_done;
            if (task->is_done && !task->is_admitted) {
                admit(task);
                has_admitted = true;
            }
        }
        if (has_admitted || skipping_wake_makers(graph))
            continue;
        if (is_finished)
            return true;
        settle(graph);
    }
}

/* The first thing that was guessed otherwise than it turned out, or NULL. */
static const struct wanted *wrong_guess(const struct graph *graph)
{
    for (size_t i = 0; i < graph->wanted.len; i++) {
        const struct wanted *wanted = graph->wanted.at[i];
        const struct piece *real = graph_find(graph, &wanted->id);
        if (wanted->is_settled &&
            (real && wanted->guess ? real->digest != wanted->guess->digest : real != wanted->guess))
            return wanted;
    }
    return NULL;
}

static struct graph *start(struct renderer *renderer, struct tree *tree, const struct graph *before,
                           const struct rendered *manifest, const struct unit *first)
{
    struct arena *arena = renderer->findings->arena;
    struct graph *graph = NEW(arena, struct graph);
    *graph = (struct graph){.renderer = renderer, .arena = arena, .tree = tree, .before = before};
    if (before) {
        graph->own_source = before->own_source;
        graph->own_url = before->own_url;
        graph->own_branch = before->own_branch;
    }
    entry_prepare(add_task(graph, NULL, manifest), first);
    return graph;
}

bool walk_start(struct walk *walk, struct renderer *renderer, struct tree *tree)
{
    struct graph *graph = start(renderer, tree, NULL, NULL, NULL);
    if (!advance(graph))
        return false;
    admit(graph->tasks.at[0]);
    *walk = (struct walk){.manifest = entry_manifest(graph), .first = &graph->tasks.at[0]->unit};
    walk->graph = start(renderer, tree, graph, walk->manifest, walk->first);
    return true;
}

bool walk_on(struct walk *walk)
{
    for (size_t pass = 1;; pass++) {
        struct graph *graph = walk->graph;
        if (!run_tasks(graph))
            return false;
        const struct wanted *wrong = wrong_guess(graph);
        if (wrong && pass == MAX_PASSES) {
            task_fail(graph->tasks.at[0], "%s depends on itself, and comes out differently each time",
                      subject_title(graph->arena, &wrong->id));
            graph->tasks.at[0]->is_partial = false;
        }
        if (!wrong || pass == MAX_PASSES)
            return true;
        walk->graph = start(graph->renderer, graph->tree, graph, walk->manifest, walk->first);
    }
}

static void add_unit(struct arena *arena, struct repo *repo, struct unit *unit)
{
    VEC_PUSH(arena, repo->units, unit);
    if (unit->unexamined)
        VEC_PUSH(arena, repo->unexamined, unit);
    for (size_t i = 0; i < unit->objects.len; i++)
        table_add(arena, &unit->by_text, hash_mix(0, (uintptr_t)unit->objects.at[i]->text.ptr),
                  unit->objects.at[i]);
    table_add(arena, &repo->by_id, subject_hash(&unit->owner.id), unit);
}

struct repo walk_finish(struct walk *walk)
{
    struct graph *graph = walk->graph;
    struct repo repo = {0};
    entry_finish(graph);
    for (size_t i = 0; i < graph->tasks.len; i++) {
        struct task *task = graph->tasks.at[i];
        if (task->unit.unexamined)
            reach_complete_inputs(task);
        repo.skipped += task->is_skipped;
        add_unit(graph->arena, &repo, &task->unit);
    }
    return repo;
}
