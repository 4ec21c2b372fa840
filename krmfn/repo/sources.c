#include "repo/sources.h"

#include "repo/files/data.h"
#include "repo/files/states.h"
#include "repo/flux/artifact.h"
#include "repo/flux/packed.h"
#include "repo/opaque.h"
#include "repo/unknown.h"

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

/* A render does not wait for the manifest of a source whose files it has. */
static const struct node *peek_spec(struct task *task, struct subject id)
{
    const struct piece *piece = task_peek(task, id);
    return piece ? NODE_AT(piece->rendered.root, "spec") : NULL;
}

static const struct node *revision_of(struct arena *arena, const struct node *spec)
{
    return spec ? data_pick(arena, spec,
                            KEYS("url", "ref", "endpoint", "bucketName", "prefix", "layerSelector"))
                : NULL;
}

/* Only a Flux source has a namespace. */
static struct tree_file *note_given(struct task *task, struct given_source source, struct tree_file *folder)
{
    if (source.id.namespace.len)
        source.revision = revision_of(task->graph->arena, peek_spec(task, source.id));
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
    if (!root)
        return NULL;
    if (unknown_known_start(path).len == path.len)
        return task_read(task, tree_find(root, source_path(path)), who, path);
    unknown_check(task, value_string(task->graph->arena, path), who);
    opaque_digest_path(task, root, path);
    return NULL;
}

/* Nothing is rendered from it, but its files count among the inputs of the task, which has failed. */
static struct tree_file *stand_in(const struct task *task)
{
    return &task->graph->tree->root;
}

static struct tree_file *elsewhere(struct task *task, bool may_be_checkout)
{
    task->sight.is_bounded = true;
    task->sight.may_be_checkout |= may_be_checkout;
    return NULL;
}

static bool is_unknown(struct str text)
{
    return unknown_known_start(text).len < text.len;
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
    return tree ? &tree->root : elsewhere(task, false);
}

static void note_branch(struct task *task, struct subject id, const struct node *revision, struct str url)
{
    struct graph *graph = task->graph;
    VEC_PUSH(graph->arena, task->unit.given, (struct given_source){id, revision, true, url});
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
    return task->waits ? NULL : artifact_make(task, generator->root, name, &roots);
}

static struct tree_file *at_branch(struct task *task, struct str branch, const char *hint)
{
    struct git *git = &task->graph->renderer->git;
    struct str remote = str_format(task->graph->arena, "origin/%.*s", SV(branch));
    if (git_distance(git, remote) != SIZE_MAX)
        return at_commit(task, remote, hint);
    if (git_distance(git, branch) != SIZE_MAX)
        return at_commit(task, branch, hint);
    task_fail(
        task,
        "its source follows the branch %.*s, which this clone lacks; fetch it, or give --source %s=DIR, "
        "with the root of this checkout if that is the cluster's own branch",
        SV(branch), hint);
    return stand_in(task);
}

/* `spec` is that of a GitRepository with the checkout's address. */
static struct tree_file *at_ref(struct task *task, const struct node *spec, const char *hint)
{
    struct graph *graph = task->graph;
    struct str name = TEXT_AT(spec, "ref", "name");
    struct str held = str_or(TEXT_AT(spec, "ref", "commit"), str_starts(name, "refs/tags/") ? name : STR(""));
    if (!name.len)
        held = str_or(held, TEXT_AT(spec, "ref", "tag"));
    if (held.len)
        return at_commit(task, held, hint);
    struct str branch = source_plain_branch(str_or(name, TEXT_AT(spec, "ref", "branch")));
    bool is_own = graph->own_branch.len ? !branch.len || str_equal(branch, graph->own_branch)
                                        : source_has_own_branch(graph, branch);
    return is_own ? &graph->tree->root : at_branch(task, branch, hint);
}

static struct tree_file *refuse_source(struct task *task, struct subject id, const struct node *spec,
                                       const char *hint)
{
    bool is_git = str_is(id.kind, "GitRepository");
    bool is_pushed = str_is(id.name, FLUX_SYSTEM) && str_is(id.namespace, FLUX_SYSTEM);
    task_fail(task, "its source %s is not this checkout; give --source %s=DIR%s", hint, hint,
              is_pushed ? ", with the folder of the checkout that is pushed to it" : "");
    if (is_pushed)
        opaque_digest_manifests(task, stand_in(task));
    if (is_unknown(id.kind) || is_unknown(id.name) || is_unknown(id.namespace) ||
        (is_git && is_unknown(TEXT_AT(spec, "url"))))
        return stand_in(task);
    return elsewhere(task,
                     !is_git || !spec || NODE_AT(spec, "include") || !source_knows_own_url(task->graph));
}

static struct tree_file *pack(struct task *task, struct tree_file *root, struct subject id,
                              const struct node *spec)
{
    const struct node *includes = NODE_AT(spec, "include");
    for (size_t i = 0; i < node_items(includes); i++)
        task_peek(task, (struct subject){id.kind, id.namespace,
                                         TEXT_AT(node_item(includes, i), "repository", "name")});
    return packed_root(task, root, spec);
}

static struct tree_file *of_flux(struct task *task, struct subject id, size_t depth)
{
    struct graph *graph = task->graph;
    struct tree_file *given = source_given(task, (struct given_source){id});
    /* The folder holds what is included and what submodules bring. */
    if (given) {
        struct node *spec = data_pick(graph->arena, peek_spec(task, id), KEYS("ignore", "sparseCheckout"));
        value_put(graph->arena, spec, STR("recurseSubmodules"), value_plain(graph->arena, STR("true")));
        return packed_root(task, given, spec);
    }
    if (source_has_own_name(graph, &id)) {
        const struct node *spec = peek_spec(task, id);
        if (spec)
            note_branch(task, id, data_pick(graph->arena, spec, KEYS("ref")), TEXT_AT(spec, "url"));
        return pack(task, &graph->tree->root, id, spec);
    }
    const struct piece *piece = task_find(task, id.kind, id.namespace, id.name);
    const struct node *spec = piece ? NODE_AT(piece->rendered.root, "spec") : NULL;
    const char *hint = str_format(graph->arena, "%.*s/%.*s", SV(id.kind), SV(id.name)).ptr;
    if (piece && str_is(piece->rendered.id.kind, "ArtifactGenerator") && depth < MAX_ARTIFACT_DEPTH)
        return of_generator(task, &piece->rendered, id.name, depth);
    if (!str_is(id.kind, "GitRepository") || !source_has_own_url(graph, TEXT_AT(spec, "url")) ||
        NODE_AT(spec, "ref", "semver"))
        return refuse_source(task, id, spec, hint);
    return pack(task, at_ref(task, spec, hint), id, spec);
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
        return is_unknown(TEXT_AT(source, "repoURL")) ? stand_in(task) : elsewhere(task, false);
    }
    if (is_held(revision))
        return at_commit(task, revision, hint);
    if (!source_has_own_branch(graph, source_plain_branch(revision)))
        return at_branch(task, source_plain_branch(revision), hint);
    bool is_main = source_is_main_branch(source_plain_branch(revision));
    note_branch(task, id, is_main ? NULL : NODE_AT(source, "targetRevision"), TEXT_AT(source, "repoURL"));
    return &graph->tree->root;
}
