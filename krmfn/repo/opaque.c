#include "repo/opaque.h"

#include "repo/files/data.h"
#include "repo/own_source.h"
#include "repo/unknown.h"

/* What is known of a file or folder, with all that lies in it. Many units may ask for the same one. */
struct contents {
    bool has_digest, is_searched;
    struct digest digest;
    bool leads_on;
    struct tree_files named; /* outside of it */
};

/* Hidden folders of forges, editors and task runners. Any other may hold manifests, as .helm does. */
static const char *const *const tool_folders =
    KEYS(".bin", ".ci", ".circleci", ".config", ".devcontainer", ".direnv", ".forgejo", ".gitea", ".github",
         ".gitlab", ".husky", ".idea", ".mise", ".renovate", ".task", ".taskfiles", ".venv", ".vscode",
         ".woodpecker");

bool opaque_is_path_key(struct str key)
{
    return str_in(key, KEYS("path", "paths", "subPath", "dir", "directory", "folder"));
}

bool opaque_may_be_input(const struct tree_file *file)
{
    if (file->parent && !file->parent->parent && str_starts(file->name, "."))
        return file->kind == TREE_FOLDER ? !str_in(file->name, tool_folders)
                                         : str_in(file->name, KEYS(".sourceignore", ".helmignore", ".env")) ||
                                               str_starts(file->name, ".argocd");
    for (const char *const *end =
             KEYS(".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", "LICENSE");
         *end; end++)
        if (file->kind == TREE_FILE && str_ends(file->name, *end))
            return false;
    return true;
}

static struct contents *contents_of(struct renderer *renderer, const struct tree_file *file)
{
    struct contents *contents = notes_get(&renderer->folders, file);
    if (!contents)
        notes_put(file->tree->arena, &renderer->folders, file,
                  contents = NEW(file->tree->arena, struct contents));
    return contents;
}

/* Zero for a folder with no input in it: Git has no empty folders. */
static const struct digest *digest_contents(struct renderer *renderer, struct tree_file *file)
{
    static const struct digest nothing;
    struct contents *contents = contents_of(renderer, file);
    if (contents->has_digest)
        return &contents->digest;
    contents->has_digest = true;
    if (file->kind == TREE_FOLDER)
        tree_read(file);
    if (file->kind != TREE_FOLDER || file->is_submodule) {
        digest_add(&contents->digest, tree_identity(file));
        return &contents->digest;
    }
    for (size_t i = 0; i < file->children.len; i++) {
        struct tree_file *own = file->children.at[i];
        const struct digest *digest = opaque_may_be_input(own) ? digest_contents(renderer, own) : &nothing;
        if (digest_equal(digest, &nothing))
            continue;
        digest_add(&contents->digest, own->name);
        digest_add(&contents->digest, digest_view(digest));
    }
    return &contents->digest;
}

static void add_named(struct contents *contents, const struct tree_file *file, struct tree_file *named)
{
    struct str rest;
    if (named && !path_within(named->path, file->path, &rest))
        VEC_PUSH(file->tree->arena, contents->named, named);
}

static struct tree_file *find(struct tree_file *folder, struct str path)
{
    struct tree_found found = tree_find(folder, path);
    return found.file ? found.file : found.obstacle;
}

static bool is_in_path(char c)
{
    return c > ' ' && !char_in(c, "\"'`,:=()[]{}<>;");
}

/* Kustomizations, charts, Jsonnet and scripts all name a file elsewhere by a path that climbs. */
static void search_text(struct contents *contents, struct tree_file *file)
{
    struct str text = file->text;
    for (const char *at; (at = text_find(text, STR("..")));) {
        size_t start = (size_t)(at - text.ptr);
        size_t end = start;
        while (start && is_in_path(text.ptr[start - 1]))
            start--;
        while (end < text.len && is_in_path(text.ptr[end]))
            end++;
        add_named(contents, file,
                  find(file->parent, source_path(source_fixed_part(str_slice(text, start, end)))));
        text = str_slice(text, end, text.len);
    }
}

static const struct contents *search(struct renderer *renderer, struct tree_file *file)
{
    struct contents *contents = contents_of(renderer, file);
    if (contents->is_searched || !tree_read(file))
        return contents;
    contents->is_searched = true;
    if (file->kind == TREE_LINK) {
        add_named(contents, file, find(file->parent, file->name));
    } else if (file->kind == TREE_FILE && !memchr(str_chars(file->text), '\0', file->text.len)) {
        contents->leads_on = text_leads_on(file->text);
        search_text(contents, file);
    }
    for (size_t i = 0; i < file->children.len; i++) {
        if (!opaque_may_be_input(file->children.at[i]))
            continue;
        const struct contents *own = search(renderer, file->children.at[i]);
        contents->leads_on |= own->leads_on;
        for (size_t j = 0; j < own->named.len; j++)
            add_named(contents, file, own->named.at[j]);
    }
    return contents;
}

void opaque_digest_manifests(struct task *task, struct tree_file *folder)
{
    task->sight.is_bounded = true;
    digest_add(&task->inputs, digest_view(digest_contents(task->graph->renderer, folder)));
}

void opaque_digest_folder(struct task *task, struct tree_file *folder)
{
    struct arena scratch = {0};
    struct tree_files queue = {0};
    struct notes seen = {0};
    VEC_PUSH(&scratch, queue, folder);
    for (size_t i = 0; i < queue.len; i++) {
        struct tree_file *file = queue.at[i];
        if (!notes_add(&scratch, &seen, file, file))
            continue;
        opaque_digest_manifests(task, file);
        if (!file->parent && file->tree == task->graph->tree)
            break;
        const struct contents *contents = search(task->graph->renderer, file);
        task->may_have_children |= contents->leads_on;
        for (size_t j = 0; j < contents->named.len; j++)
            VEC_PUSH(&scratch, queue, contents->named.at[j]);
    }
    arena_free(&scratch);
}

static struct str fixed_part(struct arena *arena, struct str path)
{
    struct str start = unknown_known_start(path);
    return source_path(
        source_fixed_part(start.len < path.len ? str_format(arena, "%.*s*", SV(start)) : path));
}

void opaque_digest_path(struct task *task, struct tree_file *root, struct str path)
{
    struct tree_file *file = find(root, fixed_part(task->graph->arena, path));
    task->sight.is_bounded = true;
    if (file)
        opaque_digest_folder(task, file);
}

/* `is_vague` is set for a path that starts with a wildcard or a template. */
static void digest_paths(struct task *task, const struct node *node, bool is_path, bool *has_folder,
                         bool *is_vague)
{
    struct str path = is_path ? node_text(node) : STR("");
    struct str fixed = fixed_part(task->graph->arena, path);
    *has_folder |= fixed.len > 0;
    *is_vague |= path.len && !fixed.len;
    if (fixed.len)
        opaque_digest_path(task, &task->graph->tree->root, fixed);
    for (size_t i = 0; i < node_items(node); i++)
        digest_paths(task, node_item(node, i), is_path, has_folder, is_vague);
    for (size_t i = 0; i < node_entries(node); i++)
        digest_paths(task, node_value(node, i), opaque_is_path_key(node_key(node, i)), has_folder, is_vague);
}

void opaque_digest_paths(struct task *task, const struct node *node)
{
    bool has_folder = false;
    bool is_vague = false;
    task->sight.is_bounded = true;
    digest_paths(task, node, false, &has_folder, &is_vague);
    if (is_vague && !has_folder)
        opaque_digest_manifests(task, &task->graph->tree->root);
}

static void render(struct task *task)
{
    task_fail(task, "its controller works out what it applies, and claimpin does not; give claimpin the "
                    "manifests that it makes");
    opaque_digest_paths(task, task_spec(task));
    /* k3s lays these over a HelmChart's own values. */
    const struct subject *id = &task->unit.owner.id;
    const struct node *secrets = NODE_AT(task_spec(task), "valuesSecrets");
    task_find(task, STR("HelmChartConfig"), id->namespace, id->name);
    for (size_t i = 0; i < node_items(secrets); i++)
        task_find(task, STR("Secret"), id->namespace, TEXT_AT(node_item(secrets, i), "name"));
}

void opaque_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    owner->applier = APPLIER_UNKNOWN;
    owner->prunes = owner->uninstalls = true;
    task->render = render;
}
