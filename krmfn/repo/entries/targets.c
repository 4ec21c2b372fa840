#include "repo/entries/targets.h"

#include <fnmatch.h>

#include "base/buf.h"
#include "repo/files/data.h"
#include "repo/own_source.h"

/* With a star in place of each variable and each action of a template. */
static struct str pattern_of(struct arena *arena, struct str path)
{
    static const char *const pairs[][2] = {{"{{", "}}"}, {"<<", ">>"}, {"${", "}"}};
    struct buf pattern = {0};
    while (path.len) {
        size_t len = 0;
        for (size_t i = 0; i < COUNT(pairs); i++) {
            const char *end = str_starts(path, pairs[i][0]) ? text_find(path, str_of(pairs[i][1])) : NULL;
            if (str_starts(path, pairs[i][0]))
                len = end ? (size_t)(end - path.ptr) + strlen(pairs[i][1]) : path.len;
        }
        if (!len || !str_ends(buf_view(&pattern), "*"))
            buf_add(&pattern, len ? STR("*") : str_slice(path, 0, 1));
        path = str_slice(path, len ? len : 1, path.len);
    }
    struct str joined;
    return path_join(arena, STR(""), source_path(buf_finish(&pattern, arena)), &joined) ? joined : STR("..");
}

/* Two stars stand for any number of folders. Each step keeps a file once, however many ways lead to it. */
static struct tree_files glob(struct arena *arena, struct tree_file *from, struct str pattern)
{
    struct tree_files reached = {0};
    VEC_PUSH(arena, reached, from);
    for (struct str part; reached.len && str_next_part(&pattern, '/', &part);) {
        bool is_deep = str_is(part, "**");
        bool is_name = !strpbrk(str_copy(arena, part).ptr, "*?[");
        const char *wanted = str_copy(arena, part).ptr;
        struct tree_files next = {0};
        struct notes seen = {0};
        for (size_t i = 0; i < reached.len; i++) {
            struct tree_file *folder = reached.at[i];
            if (folder->kind != TREE_FOLDER || notes_get(&seen, folder) || !tree_read(folder))
                continue;
            notes_put(arena, &seen, folder, folder);
            struct tree_file *named = is_deep ? folder : is_name ? tree_find(folder, part).file : NULL;
            if (named)
                VEC_PUSH(arena, next, named);
            for (size_t j = 0; !is_name && j < folder->children.len; j++) {
                struct tree_file *child = folder->children.at[j];
                if (fnmatch(wanted, child->name.ptr, FNM_PERIOD) == 0)
                    VEC_PUSH(arena, *(is_deep ? &reached : &next), child);
            }
        }
        reached = next;
    }
    return reached;
}

static void add_below(struct targets *targets, struct tree_file *from, struct str pattern, bool is_recursive)
{
    struct tree_files matches = glob(targets->arena, from, pattern);
    for (size_t i = 0; i < matches.len; i++)
        if (matches.at[i]->kind == TREE_FOLDER)
            VEC_PUSH(targets->arena, targets->found, (struct target_folder){matches.at[i], is_recursive});
}

/* Any repository has a root, so only a source that is surely the checkout can name the checkout's. */
static void add_path(struct targets *targets, struct str path, bool is_recursive, bool is_own)
{
    struct str pattern = pattern_of(targets->arena, path);
    if (pattern.len ? !str_is(pattern, "*") : is_own)
        add_below(targets, targets->root, pattern, is_recursive);
}

static bool is_own_url(const struct targets *targets, struct str url)
{
    url = source_plain_url(targets->arena, url);
    for (size_t i = 0; i < targets->own_urls.len; i++)
        if (str_equal(url, targets->own_urls.at[i]))
            return true;
    return !targets->own_urls.len;
}

/* Each text below `node` that may be what a template puts in for a whole path. */
static void add_values(struct targets *targets, const struct node *node, bool is_recursive)
{
    for (size_t i = 0; i < node_items(node); i++)
        add_values(targets, node_item(node, i), is_recursive);
    for (size_t i = 0; i < node_entries(node); i++) {
        struct str value = node_text(node_value(node, i));
        if (value.len && !str_starts(value, "/") && !str_contains(value, "\n") && !str_contains(value, "*"))
            add_path(targets, value, is_recursive, false);
        add_values(targets, node_value(node, i), is_recursive);
    }
}

static bool is_excluded(const struct targets *targets, const struct node *patterns,
                        const struct tree_file *file)
{
    for (size_t i = 0; i < node_items(patterns); i++) {
        const struct node *pattern = node_item(patterns, i);
        if (data_is_true(NODE_AT(pattern, "exclude")) &&
            fnmatch(pattern_of(targets->arena, TEXT_AT(pattern, "path")).ptr, file->path.ptr, FNM_PATHNAME) ==
                0)
            return true;
    }
    return false;
}

/* The folders that the git generators below `node` match, each with `rest` behind it. */
static void add_generated(struct targets *targets, const struct node *node, struct str rest,
                          bool is_recursive)
{
    const struct node *patterns =
        NODE_AT(node, "git", NODE_AT(node, "git", "files") ? "files" : "directories");
    for (size_t i = 0; i < node_items(patterns); i++) {
        struct str pattern = pattern_of(targets->arena, TEXT_AT(node_item(patterns, i), "path"));
        struct tree_files matches = glob(targets->arena, targets->root, pattern);
        for (size_t j = 0; j < matches.len; j++) {
            struct tree_file *match = matches.at[j];
            if (!is_excluded(targets, patterns, match) &&
                (match->kind == TREE_FOLDER) != !!NODE_AT(node, "git", "files"))
                add_below(targets, match->kind == TREE_FOLDER ? match : match->parent, rest, is_recursive);
        }
    }
    for (size_t i = 0; i < node_items(node); i++)
        add_generated(targets, node_item(node, i), rest, is_recursive);
    for (const char *const *kind = KEYS("matrix", "merge"); *kind; kind++)
        if (NODE_AT(node, *kind))
            add_generated(targets, NODE_AT(node, *kind, "generators"), rest, is_recursive);
}

static void add_sources(struct targets *targets, const struct node *spec, const struct node *generators)
{
    const struct node *sources = source_list(targets->arena, spec);
    for (size_t i = 0; i < node_items(sources); i++) {
        const struct node *source = node_item(sources, i);
        struct str path = TEXT_AT(source, "path");
        struct str pattern = pattern_of(targets->arena, path);
        bool is_recursive = data_is_true(NODE_AT(source, "directory", "recurse"));
        size_t before = targets->found.len;
        if (str_is(pattern, "*") || str_starts(pattern, "*/"))
            add_generated(targets, generators, source_path(str_slice(pattern, 1, pattern.len)), is_recursive);
        if (targets->found.len == before && str_is(pattern, "*"))
            add_values(targets, generators, is_recursive);
        else if (targets->found.len == before && path.len)
            add_path(targets, path, is_recursive, is_own_url(targets, TEXT_AT(source, "repoURL")));
    }
}

static void add_flux(struct targets *targets, const struct node *spec)
{
    struct str path = TEXT_AT(spec, "path");
    const struct node *components = NODE_AT(spec, "components");
    if (str_is(TEXT_AT(spec, "sourceRef", "kind"), "ExternalArtifact"))
        return;
    add_path(targets, path, true, str_is(TEXT_AT(spec, "sourceRef", "name"), FLUX_SYSTEM));
    for (size_t i = 0; i < node_items(components); i++)
        add_path(targets,
                 str_format(targets->arena, "%.*s/%.*s", SV(path), SV(node_text(node_item(components, i)))),
                 true, false);
}

/* An ArtifactGenerator copies from "@ALIAS/PATTERN". */
static void add_copied(struct targets *targets, const struct node *artifacts)
{
    for (size_t i = 0; i < node_items(artifacts); i++) {
        const struct node *copies = NODE_AT(node_item(artifacts, i), "copy");
        struct str alias;
        struct str pattern;
        for (size_t j = 0; j < node_items(copies); j++)
            if (str_cut(TEXT_AT(node_item(copies, j), "from"), '/', &alias, &pattern))
                add_path(targets, source_fixed_part(pattern), true, false);
    }
}

static void add_templates(struct targets *targets, const struct node *node)
{
    if (NODE_AT(node, "sourceRef") && NODE_AT(node, "path"))
        add_flux(targets, node);
    targets_of_template(targets, TEXT_AT(node, "resourcesTemplate"), NODE_AT(node, "inputs"));
    for (size_t i = 0; i < node_items(node); i++)
        add_templates(targets, node_item(node, i));
    for (size_t i = 0; i < node_entries(node); i++)
        add_templates(targets, node_value(node, i));
}

void targets_of_object(struct targets *targets, const struct node *root)
{
    const struct node *spec = NODE_AT(root, "spec");
    if (data_is_kind(root, FLUX_KUSTOMIZE, "Kustomization"))
        add_flux(targets, spec);
    else if (data_is_kind(root, ARGO, "Application"))
        add_sources(targets, spec, NULL);
    else if (data_is_kind(root, ARGO, "ApplicationSet"))
        add_sources(targets, NODE_AT(spec, "template", "spec"), NODE_AT(spec, "generators"));
    else if (str_is(TEXT_AT(root, "kind"), "ResourceSet"))
        add_templates(targets, spec);
    else if (str_is(TEXT_AT(root, "kind"), "ArtifactGenerator"))
        add_copied(targets, NODE_AT(spec, "artifacts"));
    else if (str_is(TEXT_AT(spec, "chart", "spec", "sourceRef", "kind"), "GitRepository"))
        add_path(targets, TEXT_AT(spec, "chart", "spec", "chart"), false, false);
}

void targets_of_template(struct targets *targets, struct str text, const struct node *values)
{
    bool is_vague = false;
    for (struct str line; str_next_part(&text, '\n', &line);) {
        line = str_trim(line);
        line = str_slice(line, str_starts(line, "- ") ? 2 : 0, line.len);
        if (!str_starts(line, "path: "))
            continue;
        struct str path = str_trim(str_slice(line, strlen("path: "), line.len));
        if (path.len > 1 && char_in(path.ptr[0], "'\""))
            path = str_slice(path, 1, path.len - 1);
        is_vague |= str_is(pattern_of(targets->arena, path), "*");
        if (!str_starts(path, "/"))
            add_path(targets, path, false, false);
    }
    if (is_vague)
        add_values(targets, values, false);
}

void targets_of_bootstrap(struct targets *targets, const struct node *root)
{
    const struct node *spec = NODE_AT(root, "spec");
    /* A FluxInstance, or the values of the chart that makes one. */
    const struct node *instance = str_is(TEXT_AT(root, "kind"), "FluxInstance") ? spec
                                  : spec ? NODE_AT(spec, "values", "instance")
                                         : NODE_AT(root, "instance");
    const struct node *sync = NODE_AT(instance, "sync");
    if (NODE_AT(sync, "path") && NODE_AT(sync, "url"))
        add_path(targets, TEXT_AT(sync, "path"), true,
                 str_starts(TEXT_AT(sync, "url"), "oci://") || is_own_url(targets, TEXT_AT(sync, "url")));
    if (data_is_kind(root, FLUX_KUSTOMIZE, "Kustomization") &&
        str_is(TEXT_AT(root, "metadata", "name"), FLUX_SYSTEM) &&
        str_is(TEXT_AT(spec, "sourceRef", "name"), FLUX_SYSTEM))
        add_flux(targets, spec);
}
