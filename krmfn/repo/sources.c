#include "repo/sources.h"

#include "repo/files/data.h"
#include "repo/flux/artifact.h"

enum { MAX_ARTIFACT_DEPTH = 4 };

static struct tree *known_tree(const struct renderer *renderer, struct str name)
{
    for (size_t i = 0; i < renderer->trees.len; i++)
        if (str_equal(renderer->trees.at[i].name, name))
            return renderer->trees.at[i].tree;
    return NULL;
}

static struct str resolve(struct arena *arena, const char *path)
{
    return str_or(str_of(path_resolve(arena, path)), str_of(path));
}

struct tree_file *source_folder_on_disk(struct graph *graph, const char *path)
{
    struct renderer *renderer = graph->renderer;
    struct str folder = resolve(graph->arena, path);
    struct tree *tree = known_tree(renderer, folder);
    if (!tree) {
        tree = tree_new(graph->arena, folder.ptr, path);
        VEC_PUSH(graph->arena, renderer->trees, (struct named_tree){folder, tree});
    }
    return &tree->root;
}

/* Within the checkout, it is the one in the state that is being rendered, if that has it. */
static struct tree_file *source_folder(struct graph *graph, const char *path)
{
    struct str rest;
    struct tree_file *folder = NULL;
    if (path_within(resolve(graph->arena, path), str_of(graph->renderer->root), &rest))
        folder = tree_find(&graph->tree->root, rest).file;
    return folder && folder->kind == TREE_FOLDER ? folder : source_folder_on_disk(graph, path);
}

static struct tree_file *note_given(struct task *task, struct given_source source, struct tree_file *folder)
{
    if (folder->tree != task->graph->tree)
        VEC_PUSH(task->graph->arena, task->unit.given, source);
    return folder;
}

struct tree_file *source_given(struct task *task, struct given_source source)
{
    struct str kind = source.id.kind;
    struct str name = source.id.name;
    struct graph *graph = task->graph;
    const struct paths *given = &graph->renderer->settings->sources;
    struct str short_key = str_format(graph->arena, "%.*s/%.*s", SV(kind), SV(name));
    struct str long_key =
        str_format(graph->arena, "%.*s/%.*s/%.*s", SV(kind), SV(source.id.namespace), SV(name));
    struct str key;
    struct str folder;
    for (size_t i = given->len; i-- > 0;)
        if (str_cut(str_of(given->at[i]), '=', &key, &folder) &&
            (str_is_any_case(key, short_key.ptr) || str_is_any_case(key, long_key.ptr)))
            return note_given(task, source, source_folder(graph, folder.ptr));
    return NULL;
}

struct tree_file *source_read(struct task *task, struct tree_file *root, const char *who, struct str path)
{
    return root ? task_read(task, tree_find(root, source_path(path)), who, path) : NULL;
}

/* A source that is held at a tag or a commit does not follow the working tree. */
static struct tree_file *at_commit(struct task *task, struct str ref, const char *hint)
{
    struct renderer *renderer = task->graph->renderer;
    struct str name = str_format(task->graph->arena, "commit %.*s", SV(ref));
    struct tree *tree = known_tree(renderer, name);
    struct str complaint;
    if (!tree && (tree = tree_of_commit(&renderer->git, ref, &complaint)))
        VEC_PUSH(task->graph->arena, renderer->trees, (struct named_tree){name, tree});
    if (!tree)
        task_fail(task,
                  "its source is held at %.*s, which this clone lacks; fetch it, or give --source %s=DIR",
                  SV(ref), hint);
    return tree ? &tree->root : NULL;
}

static struct tree_file *of_flux(struct task *task, struct subject id, size_t depth);

static struct tree_file *of_generator(struct task *task, const struct rendered *generator, struct str name,
                                      size_t depth)
{
    const struct node *sources = NODE_AT(generator->root, "spec", "sources");
    struct tree_files roots = {0};
    for (size_t i = 0; i < node_items(sources); i++) {
        struct subject id = source_id(node_item(sources, i), generator->id.namespace);
        VEC_PUSH(task->graph->arena, roots, of_flux(task, id, depth + 1));
    }
    return task_halts(task) ? NULL : artifact_make(task, generator->root, name, &roots);
}

static bool is_main_branch(struct str branch)
{
    return str_in(branch, KEYS("", "HEAD", "main", "master", "refs/heads/main", "refs/heads/master"));
}

static struct tree_file *of_flux(struct task *task, struct subject id, size_t depth)
{
    struct graph *graph = task->graph;
    struct tree_file *given = source_given(task, (struct given_source){id});
    if (given || source_has_own_name(graph, &id))
        return given ? given : &graph->tree->root;
    const struct piece *piece = task_find(task, id.kind, id.namespace, id.name);
    const struct node *spec = piece ? NODE_AT(piece->rendered.root, "spec") : NULL;
    const char *hint = str_format(graph->arena, "%.*s/%.*s", SV(id.kind), SV(id.name)).ptr;
    if (piece && str_is(piece->rendered.id.kind, "ArtifactGenerator") && depth < MAX_ARTIFACT_DEPTH)
        return of_generator(task, &piece->rendered, id.name, depth);
    if (!str_is(id.kind, "GitRepository") || !source_has_own_url(graph, TEXT_AT(spec, "url")) ||
        NODE_AT(spec, "ref", "semver") || NODE_AT(spec, "include")) {
        bool is_pushed = str_is(id.name, FLUX_SYSTEM) && str_is(id.namespace, FLUX_SYSTEM);
        task_fail(task, "its source %s is not this checkout; give --source %s=DIR%s", hint, hint,
                  is_pushed ? ", with the folder of the checkout that is pushed to it" : "");
        return NULL;
    }
    struct str held = str_or(TEXT_AT(spec, "ref", "commit"), TEXT_AT(spec, "ref", "tag"));
    if (!held.len && str_starts(TEXT_AT(spec, "ref", "name"), "refs/tags/"))
        held = TEXT_AT(spec, "ref", "name");
    struct str branch = TEXT_AT(spec, "ref", "branch");
    struct str name = TEXT_AT(spec, "ref", "name");
    if (str_starts(name, "refs/heads/"))
        branch = str_slice(name, strlen("refs/heads/"), name.len);
    if (!held.len && !graph->own_branch.len && !is_main_branch(branch)) {
        task_fail(task,
                  "its source %s follows the branch %.*s; give --source %s=DIR, with the root of this "
                  "checkout if that is the cluster's own branch",
                  hint, SV(branch), hint);
        return NULL;
    }
    if (!held.len && branch.len && graph->own_branch.len && !str_equal(branch, graph->own_branch))
        held = str_format(graph->arena, "origin/%.*s", SV(branch));
    return held.len ? at_commit(task, held, hint) : &graph->tree->root;
}

struct tree_file *source_of_flux(struct task *task, const struct node *reference, struct str namespace)
{
    return of_flux(task, source_id(reference, namespace), 0);
}

/* A commit, a version or a range of versions, rather than a branch. */
static bool is_held(struct str revision)
{
    size_t hex = 0;
    while (hex < revision.len && char_in(revision.ptr[hex], "0123456789abcdef"))
        hex++;
    size_t first = str_starts(revision, "v");
    return (hex >= 7 && hex == revision.len) || str_starts(revision, "refs/tags/") ||
           (revision.len > first && char_in(revision.ptr[first], "0123456789<>^~*") &&
            str_contains(revision, "."));
}

struct tree_file *source_of_argo(struct task *task, const struct node *source)
{
    struct graph *graph = task->graph;
    struct str url = source_plain_url(graph->arena, TEXT_AT(source, "repoURL"));
    struct str name = url;
    struct str before;
    str_cut_last(url, '/', &before, &name);
    struct subject id = {STR("GitRepository"), STR(""), name};
    struct tree_file *given =
        source_given(task, (struct given_source){id, NODE_AT(source, "targetRevision")});
    if (given)
        return given;
    const char *hint = str_format(graph->arena, "GitRepository/%.*s", SV(name)).ptr;
    struct str revision = TEXT_AT(source, "targetRevision");
    if (!source_has_own_url(graph, TEXT_AT(source, "repoURL"))) {
        task_fail(task, "its source %s is not this checkout; give --source %s=DIR", url.ptr, hint);
        return NULL;
    }
    if (is_held(revision))
        return at_commit(task, revision, hint);
    struct given_source branch = {id, is_main_branch(revision) ? NULL : NODE_AT(source, "targetRevision"),
                                  true};
    VEC_PUSH(graph->arena, task->unit.given, branch);
    return &graph->tree->root;
}
