/* Finds the checkout, and renders its states. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rules.h"
#include "repo/files/states.h"
#include "repo/graph.h"
#include "repo/run/cache.h"
#include "repo/short_way.h"

static bool refuse(struct findings *findings, const char *remedy, const char *format, const char *value)
{
    findings_add(findings, &rule_bad_usage, ERROR, NOWHERE, "%s: %s", value, format)->remedy = remedy;
    return false;
}

static bool check_folder(struct findings *findings, const char *option, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    return refuse(findings, "Name a folder that exists.", "no such folder",
                  str_format(findings->arena, "%s %s", option, path).ptr);
}

static bool is_variable_name(struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!char_is_letter(name.ptr[i]) && name.ptr[i] != '_' && !(i && char_is_digit(name.ptr[i])))
            return false;
    return name.len;
}

static bool check_settings(struct renderer *renderer)
{
    struct findings *findings = renderer->findings;
    const struct repo_settings *settings = renderer->settings;
    struct str key;
    struct str value;
    bool ok = true;
    for (size_t i = 0; i < settings->charts.len; i++)
        ok &= check_folder(findings, "--charts", settings->charts.at[i]);
    for (size_t i = 0; i < settings->sources.len; i++) {
        if (str_cut(str_of(settings->sources.at[i]), '=', &key, &value) && str_contains(key, "/"))
            ok &= check_folder(findings, "--source", value.ptr);
        else
            ok = refuse(findings, "Write it like --source GitRepository/platform=../platform.",
                        "--source takes KIND/NAME=DIR", settings->sources.at[i]);
    }
    for (size_t i = 0; i < settings->variables.len; i++) {
        if (!str_cut(str_of(settings->variables.at[i]), '=', &key, &value) || !is_variable_name(key))
            ok = refuse(findings, "Write it like --var CLUSTER_NAME=prod.",
                        "it takes NAME=VALUE, with a name of letters, digits and _", "--var");
    }
    return ok;
}

/* The innermost folder with a .git on the way to the entry. A link in a checkout ends the search, so that
 * it cannot pass another checkout off as this one. Without Git, it is the working folder. */
static struct str find_root(struct arena *arena, struct str working, struct str entry)
{
    struct str root = {0};
    struct str rest = entry;
    struct stat status;
    for (struct str part; str_next_part(&rest, '/', &part);) {
        struct str folder = str_slice(entry, 0, (size_t)(part.ptr - entry.ptr) + part.len);
        if (root.ptr && lstat(str_format(arena, "/%.*s", SV(folder)).ptr, &status) == 0 &&
            S_ISLNK(status.st_mode))
            break;
        if (lstat(str_format(arena, "/%.*s/.git", SV(folder)).ptr, &status) == 0)
            root = folder;
    }
    if (root.ptr || (working.len && path_within(entry, working, &rest)))
        return root.ptr ? root : working;
    root = entry;
    if (stat(str_format(arena, "/%s", entry.ptr).ptr, &status) == 0 && !S_ISDIR(status.st_mode))
        str_cut_last(entry, '/', &root, &rest);
    return root;
}

static bool find_entry(struct renderer *renderer)
{
    struct findings *findings = renderer->findings;
    struct arena *arena = findings->arena;
    struct str typed = str_of(renderer->settings->entry);
    char path[PATH_MAX];
    struct str working;
    struct str entry;
    if (!getcwd(path, sizeof path))
        return report_errno(findings, "find", "the working folder");
    path_join(arena, str_of(path), STR(""), &working);
    if (!path_join(arena, str_starts(typed, "/") ? STR("") : working, typed, &entry) ||
        access(typed.ptr, F_OK) != 0)
        return refuse(findings,
                      "Give --repo the folder that the cluster's first Kustomization points at, or "
                      "a folder or file of Argo CD Applications.",
                      "no such file or folder", typed.ptr);
    struct str root = find_root(arena, working, entry);
    path_within(entry, root, &renderer->entry);
    if (!realpath(str_format(arena, "/%.*s", SV(root)).ptr, path))
        return report_errno(findings, "find", typed.ptr);
    renderer->root = renderer->git.root = str_copy(arena, str_of(path)).ptr;
    return true;
}

struct renderer *renderer_open(struct findings *findings, const struct repo_settings *settings)
{
    struct renderer *renderer = NEW(findings->arena, struct renderer);
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *renderer = (struct renderer){.findings = findings, .settings = settings, .git.findings = findings};
    renderer->jobs = (struct jobs){findings, settings->skips_cache ? NULL : cache_folder(findings->arena),
                                   settings->jobs ? settings->jobs
                                   : cores > 0    ? (size_t)cores
                                                  : 1,
                                   settings->shows_progress};
    bool ok = check_settings(renderer);
    return find_entry(renderer) && ok ? renderer : NULL;
}

const char *renderer_root(const struct renderer *renderer)
{
    return renderer->root;
}

static struct tree *commit_tree(struct renderer *renderer, const char *ref)
{
    struct str complaint;
    struct tree *tree = tree_of_commit(&renderer->git, str_of(ref), &complaint);
    struct str rest;
    if (tree || renderer->git.is_missing)
        return tree;
    str_cut(complaint, '\n', &complaint, &rest);
    findings_add(renderer->findings, &rule_bad_usage, ERROR, NOWHERE, "cannot read the commit %s in %s: %.*s",
                 ref, renderer->root, SV(complaint))
        ->remedy = "Name a branch, tag or commit that this clone has. A shallow clone must fetch it first.";
    return NULL;
}

static struct tree *working_tree(struct renderer *renderer, struct repo_state state)
{
    struct tree *tree = tree_of_checkout(&renderer->git, renderer->entry);
    for (size_t i = 0; i < state.edit_count; i++) {
        struct str path;
        struct tree_file *file = path_within(str_of(state.edits[i].path), str_of(renderer->root), &path)
                                     ? tree_put(tree, path)
                                     : NULL;
        if (file)
            tree_set_text(file, state.edits[i].text);
    }
    return tree;
}

struct tree *renderer_tree(struct renderer *renderer, struct repo_state state)
{
    return state.ref ? commit_tree(renderer, state.ref) : working_tree(renderer, state);
}

static bool render_tree(struct renderer *renderer, struct tree *tree, struct repo *repo)
{
    struct walk walk;
    if (!tree || !walk_start(&walk, renderer, tree) || !walk_on(&walk))
        return false;
    *repo = walk_finish(&walk);
    return true;
}

static bool end_renders(struct renderer *renderer, bool ok)
{
    jobs_finish(&renderer->jobs);
    git_close(&renderer->git);
    return ok;
}

static bool has_objects(const struct renderer *renderer, const struct repo *repo)
{
    return renderer->settings->may_be_empty || repo->units.at[0]->objects.len || repo->unexamined.len ||
           refuse(renderer->findings,
                  "Give --repo the folder that the cluster's first Kustomization points at, or a folder "
                  "or file of Argo CD Applications.",
                  "it holds no Kubernetes objects", renderer->settings->entry);
}

bool repo_render(struct renderer *renderer, struct repo_state state, struct repo *repo)
{
    *repo = (struct repo){0};
    return end_renders(renderer, render_tree(renderer, renderer_tree(renderer, state), repo)) &&
           (state.ref || has_objects(renderer, repo));
}

bool repo_render_change(struct renderer *renderer, const char *ref, bool may_skip, struct repo *now,
                        struct repo *old)
{
    *now = *old = (struct repo){0};
    struct tree *before = commit_tree(renderer, ref);
    struct tree *after = working_tree(renderer, (struct repo_state){0});
    enum short_way outcome = !before    ? SHORT_WAY_FAILED
                             : may_skip ? short_way_render(renderer, before, after, old, now)
                                        : SHORT_WAY_UNDECIDED;
    bool ok = outcome == SHORT_WAY_UNDECIDED
                  ? render_tree(renderer, after, now) && render_tree(renderer, before, old)
                  : outcome == SHORT_WAY_HARMLESS;
    return end_renders(renderer, ok) && has_objects(renderer, now);
}
