#include "repo/own_source.h"

#include "repo/files/data.h"

struct str source_path(struct str path)
{
    while (str_starts(path, "/"))
        path = str_slice(path, 1, path.len);
    return path;
}

struct str source_fixed_part(struct str path)
{
    size_t end = 0;
    while (end < path.len && !char_in(path.ptr[end], "*?[{<$"))
        end++;
    bool is_pattern = end < path.len;
    while (is_pattern && end && path.ptr[end - 1] != '/')
        end--;
    return str_slice(path, 0, end);
}

struct str source_plain_url(struct arena *arena, struct str url)
{
    struct str before;
    struct buf plain = {0};
    const char *scheme_end = text_find(url, STR("://"));
    if (scheme_end)
        url = str_slice(url, (size_t)(scheme_end - url.ptr) + 3, url.len);
    str_cut_last(url, '@', &before, &url);
    url.len -= str_ends(url, "/");
    url.len -= str_ends(url, ".git") ? 4 : 0;
    for (size_t i = 0; i < url.len; i++) {
        if (url.ptr[i] != ':')
            buf_char(&plain, char_lower(url.ptr[i]));
        else if (!scheme_end)
            buf_char(&plain, '/');
        else
            while (i + 1 < url.len && char_is_digit(url.ptr[i + 1]))
                i++;
    }
    return buf_finish(&plain, arena);
}

static const struct strs *remotes_of(struct renderer *renderer)
{
    if (!renderer->has_remotes)
        renderer->remotes = git_remotes(&renderer->git);
    renderer->has_remotes = true;
    return &renderer->remotes;
}

bool source_knows_own_url(struct graph *graph)
{
    return graph->own_url.len || remotes_of(graph->renderer)->len;
}

bool source_is_remote(struct graph *graph, struct str url)
{
    const struct strs *remotes = remotes_of(graph->renderer);
    url = source_plain_url(graph->arena, url);
    for (size_t i = 0; i < remotes->len; i++)
        if (str_equal(url, source_plain_url(graph->arena, remotes->at[i])))
            return true;
    return false;
}

bool source_has_own_url(struct graph *graph, struct str url)
{
    struct str plain = source_plain_url(graph->arena, url);
    return plain.len && (str_equal(plain, graph->own_url) || source_is_remote(graph, url));
}

struct str source_plain_branch(struct str ref)
{
    return str_slice(ref, str_starts(ref, "refs/heads/") ? strlen("refs/heads/") : 0, ref.len);
}

bool source_is_main_branch(struct str branch)
{
    return str_in(branch, KEYS("", "HEAD", "main", "master"));
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t distance_to(struct graph *graph, struct str branch)
{
    struct git *git = &graph->renderer->git;
    return least(git_distance(git, branch),
                 git_distance(git, str_format(graph->arena, "origin/%.*s", SV(branch))));
}

/* Git does not record which branch a change is meant for. It may be any that lies as near to HEAD as the main
 * branch does. */
bool source_has_own_branch(struct graph *graph, struct str branch)
{
    struct renderer *renderer = graph->renderer;
    if (source_is_main_branch(branch))
        return true;
    if (!renderer->branch.ptr)
        renderer->branch = git_branch(&renderer->git);
    if (str_in(renderer->branch, KEYS("main", "master")))
        return false;
    size_t distance = distance_to(graph, branch);
    return str_equal(branch, renderer->branch) ||
           (distance != SIZE_MAX &&
            distance <= least(distance_to(graph, STR("main")), distance_to(graph, STR("master"))));
}

bool source_has_own_name(const struct graph *graph, const struct subject *id)
{
    return (str_is(id->kind, "GitRepository") && str_is(id->name, FLUX_SYSTEM) &&
            str_is(id->namespace, FLUX_SYSTEM)) ||
           (id->name.len && subject_equal(id, &graph->own_source));
}

struct subject source_id(const struct node *reference, struct str namespace)
{
    return (struct subject){TEXT_AT(reference, "kind"), str_or(TEXT_AT(reference, "namespace"), namespace),
                            TEXT_AT(reference, "name")};
}

const struct node *source_list(struct arena *arena, const struct node *spec)
{
    if (node_items(NODE_AT(spec, "sources")))
        return NODE_AT(spec, "sources");
    struct node *list = value_list(arena);
    value_push(arena, list,
               NODE_AT(spec, "sourceHydrator") ? NODE_AT(spec, "sourceHydrator", "drySource")
                                               : NODE_AT(spec, "source"));
    return list;
}

static struct tree_file *in_checkout(struct graph *graph, const struct node *path)
{
    struct tree_file *folder = tree_find(&graph->tree->root, source_path(node_text(path))).file;
    return folder && folder->kind == TREE_FOLDER ? folder : NULL;
}

static bool is_kustomization(const struct rendered *object)
{
    return data_is_kind(object->root, FLUX_KUSTOMIZE, "Kustomization");
}

/* The cluster's own source is made at bootstrap: the repository does not define it, or defines it beside a
 * Kustomization that applies the entry. */
static void recognise_flux(struct graph *graph, const struct unit *unit)
{
    struct subject bootstrapped = {STR("GitRepository"), STR(FLUX_SYSTEM), STR(FLUX_SYSTEM)};
    struct subject guess = {0};
    bool is_sure = false;
    for (size_t i = 0; !is_sure && i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        const struct node *spec = NODE_AT(object->root, "spec");
        struct subject id = source_id(NODE_AT(spec, "sourceRef"), object->id.namespace);
        const struct tree_file *folder =
            is_kustomization(object) ? in_checkout(graph, NODE_AT(spec, "path")) : NULL;
        struct str rest;
        if (!folder || !str_is(id.kind, "GitRepository"))
            continue;
        is_sure = subject_equal(&id, &bootstrapped) ||
                  (folder->parent && path_within(graph->renderer->entry, folder->path, &rest));
        if (is_sure || (!guess.name.len && folder->parent && !graph_find(graph, &id)))
            guess = id;
    }
    const struct piece *own = graph_find(graph, &bootstrapped);
    if (!own)
        own = graph_find(graph, &guess);
    if (is_sure || !graph_find(graph, &bootstrapped))
        graph->own_source = guess;
    if (own) {
        graph->own_url = source_plain_url(graph->arena, TEXT_AT(own->rendered.root, "spec", "url"));
        graph->own_branch = TEXT_AT(own->rendered.root, "spec", "ref", "branch");
    }
}

struct guess {
    struct str of_folder, of_values;
    bool is_needless;
};

/* `node` is an Application's spec, or anything in an ApplicationSet's. */
static void guess_url(struct graph *graph, const struct node *node, struct guess *guess)
{
    struct str url = TEXT_AT(node, "repoURL");
    const struct node *patterns = NODE_AT(node, NODE_AT(node, "files") ? "files" : "directories");
    struct str path = source_fixed_part(TEXT_AT(patterns ? node_item(patterns, 0) : node, "path"));
    if (url.len && !str_contains(url, "{{")) {
        const struct tree_file *found = tree_find(&graph->tree->root, source_path(path)).file;
        guess->is_needless |= !NODE_AT(node, "chart") && source_has_own_url(graph, url);
        if (found && found->parent)
            guess->of_folder = str_or(guess->of_folder, url);
        if (NODE_AT(node, "ref"))
            guess->of_values = str_or(guess->of_values, url);
        return;
    }
    for (size_t i = 0; i < node_items(node); i++)
        guess_url(graph, node_item(node, i), guess);
    for (size_t i = 0; i < node_entries(node); i++)
        guess_url(graph, node_value(node, i), guess);
}

/* A clone may have another remote than the cluster uses, or none. Then the checkout is the first repository
 * whose folder it has. */
static void recognise_argo(struct graph *graph, const struct unit *unit)
{
    struct guess guess = {0};
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct node *root = unit->objects.at[i]->root;
        if (data_is_kind(root, ARGO, "Application") || data_is_kind(root, ARGO, "ApplicationSet"))
            guess_url(graph, NODE_AT(root, "spec"), &guess);
    }
    if (!guess.is_needless)
        graph->own_url =
            str_or(graph->own_url, source_plain_url(graph->arena, str_or(guess.of_folder, guess.of_values)));
}

/* A FluxInstance that starts at the entry syncs the checkout, even if that reaches it as an OCI artifact. */
static void recognise_instance(struct graph *graph, const struct unit *unit)
{
    const struct tree_file *entry = tree_find(&graph->tree->root, graph->renderer->entry).file;
    for (size_t i = 0; entry && i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        const struct node *sync = NODE_AT(object->root, "spec", "sync");
        if (sync && str_is(object->id.kind, "FluxInstance") &&
            in_checkout(graph, NODE_AT(sync, "path")) == entry)
            graph->own_source = (struct subject){TEXT_AT(sync, "kind"), object->id.namespace,
                                                 str_or(TEXT_AT(sync, "name"), object->id.namespace)};
    }
}

void source_recognise(struct graph *graph, const struct unit *unit)
{
    recognise_flux(graph, unit);
    recognise_instance(graph, unit);
    recognise_argo(graph, unit);
}

bool source_is_entry(struct graph *graph, const struct rendered *object)
{
    const struct node *spec = NODE_AT(object->root, "spec");
    const struct tree_file *entry = tree_find(&graph->tree->root, graph->renderer->entry).file;
    struct subject id = source_id(NODE_AT(spec, "sourceRef"), object->id.namespace);
    if (is_kustomization(object))
        return source_has_own_name(graph, &id) && in_checkout(graph, NODE_AT(spec, "path")) == entry;
    const struct node *source = node_item(source_list(graph->arena, spec), 0);
    return data_is_kind(object->root, ARGO, "Application") && NODE_AT(source, "path") &&
           in_checkout(graph, NODE_AT(source, "path")) == entry &&
           source_has_own_url(graph, TEXT_AT(source, "repoURL"));
}
