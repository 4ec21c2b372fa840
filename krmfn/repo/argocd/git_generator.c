#include "repo/argocd/git_generator.h"

#include <fnmatch.h>

#include "repo/argocd/templates.h"
#include "repo/files/data.h"
#include "repo/sources.h"
#include "repo/unknown.h"

struct search {
    struct task *task;
    struct arena *arena;
    const struct node *patterns;
    bool wants_files;
    struct str prefix;
    const struct tree_file *root;
    struct node *results;
};

static struct str path_of(const struct search *search, const struct tree_file *file)
{
    struct str path = {0};
    path_within(file->path, search->root->path, &path);
    return str_or(path, STR("."));
}

/* `file` is NULL for a match of a folder. */
static void add_result(const struct search *search, struct node *content, const struct tree_file *folder,
                       const struct tree_file *file)
{
    struct arena *arena = search->arena;
    struct str path = path_of(search, folder);
    struct str basename = folder == search->root ? path : folder->name;
    struct node *names = value_map(arena);
    struct node *segments = value_list(arena);
    value_put_text(arena, names, "basename", basename);
    value_put_text(arena, names, "basenameNormalized", templates_normalize(arena, basename));
    value_put_text(arena, names, "filename", file ? file->name : STR(""));
    value_put_text(arena, names, "filenameNormalized",
                   file ? templates_normalize(arena, file->name) : STR(""));
    for (struct str part, rest = path; str_next_part(&rest, '/', &part);)
        value_push(arena, segments, value_string(arena, part));
    if (templates_are_go(search->task)) {
        value_put_text(arena, names, "path", path);
        value_put(arena, names, STR("segments"), segments);
        data_set(arena, content, str_or(search->prefix, STR("path")),
                 search->prefix.len ? value_entry(arena, "path", names) : names);
    } else {
        struct str key = str_format(arena, "%.*s%spath", SV(search->prefix), search->prefix.len ? "." : "");
        content = templates_flatten(arena, content);
        data_merge(arena, content, templates_flatten(arena, value_entry(arena, key.ptr, names)));
        data_set(arena, content, key, value_string(arena, path));
        for (size_t i = 0; i < segments->len; i++)
            data_set(arena, content, str_format(arena, "%s[%zu]", key.ptr, i), node_item(segments, i));
    }
    if (templates_afford(search->task, content))
        value_push(arena, search->results, content);
}

/* It holds a map, or a list of them. */
static void add_file(const struct search *search, struct tree_file *entry)
{
    struct task *task = search->task;
    struct documents documents = {0};
    const struct tree_file *file =
        task_read(task, tree_find(entry->parent, entry->name), "its git generator", entry->path);
    if (!file)
        return;
    digest_add(&task->inputs, digest_view(&file->digest));
    const char *problem =
        data_parse(search->arena, source_new(search->arena, tree_name(file), file->text), &documents);
    if (problem)
        task_fail(task, "%s", problem);
    const struct node *root = documents.len ? &documents.at[0].root : value_map(search->arena);
    bool is_list = node_is(root, NODE_LIST);
    for (size_t i = 0; i < (is_list ? node_items(root) : 1) && !task_halts(task); i++) {
        struct node *content = node_flatten(search->arena, is_list ? node_item(root, i) : root);
        if (node_is(content, NODE_MAP))
            add_result(search, content, entry->parent, entry);
        else
            task_fail(task, "%s, which its git generator reads, is no map", tree_name(file));
    }
}

/* Files are matched by git ls-files, where "*" crosses slashes and a folder stands for all that it holds. */
static bool matches(const struct search *search, struct str pattern, struct str path)
{
    struct str rest;
    if (!search->wants_files)
        return fnmatch(str_copy(search->arena, pattern).ptr, path.ptr, FNM_PATHNAME) == 0;
    return path_join(search->arena, STR(""), pattern, &pattern) &&
           (fnmatch(pattern.ptr, path.ptr, 0) == 0 || path_within(path, pattern, &rest));
}

static bool is_wanted(const struct search *search, const struct tree_file *file)
{
    bool is_included = false;
    for (size_t i = 0; i < node_items(search->patterns); i++) {
        const struct node *pattern = node_item(search->patterns, i);
        if (!matches(search, TEXT_AT(pattern, "path"), path_of(search, file)))
            continue;
        if (data_is_true(NODE_AT(pattern, "exclude")))
            return false;
        is_included = true;
    }
    return is_included;
}

/* Whether it is on the way to where a pattern's wildcards start, or below. */
static bool may_lead_to_match(const struct search *search, const struct tree_file *folder)
{
    struct str own = path_of(search, folder);
    struct str rest;
    for (size_t i = 0; i < node_items(search->patterns); i++) {
        struct str fixed = source_fixed_part(TEXT_AT(node_item(search->patterns, i), "path"));
        if (path_join(search->arena, STR(""), fixed, &fixed) &&
            (path_within(fixed, own, &rest) || path_within(own, fixed, &rest)))
            return true;
    }
    return false;
}

static size_t slashes(struct str path)
{
    size_t count = 0;
    for (size_t i = 0; i < path.len; i++)
        count += path.ptr[i] == '/';
    return count;
}

static bool may_be_deeper(const struct search *search, const struct tree_file *folder)
{
    for (size_t i = 0; i < node_items(search->patterns); i++)
        if (slashes(TEXT_AT(node_item(search->patterns, i), "path")) > slashes(path_of(search, folder)))
            return true;
    return false;
}

/* Git holds no empty folder, though one may be left in the working tree. */
static bool holds_files(struct tree_file *file)
{
    if (file->kind != TREE_FOLDER || !tree_read(file))
        return true;
    for (size_t i = 0; i < file->children.len; i++)
        if (holds_files(file->children.at[i]))
            return true;
    return false;
}

static void search_folder(const struct search *search, struct tree_file *folder)
{
    if (!tree_read(folder))
        task_fail(search->task, "%s", folder->problem);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        bool is_folder = file->kind == TREE_FOLDER;
        if (!is_folder && search->wants_files && is_wanted(search, file))
            add_file(search, file);
        if (!is_folder || (!search->wants_files && str_starts(file->name, ".")) ||
            !may_lead_to_match(search, file))
            continue;
        if (!search->wants_files && is_wanted(search, file) && holds_files(file))
            add_result(search, value_map(search->arena), file, NULL);
        if (search->wants_files || may_be_deeper(search, file))
            search_folder(search, file);
    }
}

const struct node *git_generator_run(struct task *task, const struct node *git)
{
    struct arena *arena = task->graph->arena;
    bool wants_files = !node_items(NODE_AT(git, "directories"));
    struct search search = {task,
                            arena,
                            NODE_AT(git, wants_files ? "files" : "directories"),
                            wants_files,
                            TEXT_AT(git, "pathParamPrefix"),
                            .results = value_list(arena)};
    if (!git || !unknown_check(task, git, "its git generator"))
        return search.results;
    struct node *source = data_pick(arena, git, KEYS("repoURL"));
    value_put(arena, source, STR("targetRevision"), NODE_AT(git, "revision"));
    struct tree_file *root = source_of_argo(task, source);
    if (!node_items(search.patterns))
        task_fail(task, "its git generator has neither directories nor files");
    if ((search.root = root))
        search_folder(&search, root);
    return search.results;
}
