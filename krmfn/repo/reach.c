#include "repo/reach.h"

#include "repo/fields.h"
#include "repo/files/data.h"
#include "repo/opaque.h"
#include "repo/own_source.h"
#include "repo/unknown.h"

static size_t text_count(const struct task *task)
{
    return task->sight.texts.len + task->sight.files.len;
}

/* An archive is no text. */
static struct str text_at(const struct task *task, size_t index)
{
    const struct sight *sight = &task->sight;
    if (index < sight->texts.len)
        return sight->texts.at[index];
    const struct tree_file *file = sight->files.at[index - sight->texts.len];
    return str_ends(file->name, ".tgz") ? STR("") : file->text;
}

bool reach_mentions(const struct task *task, const char *const *words)
{
    for (size_t i = 0; i < text_count(task); i++)
        for (const char *const *word = words; *word; word++)
            if (text_find(text_at(task, i), str_of(*word)))
                return true;
    return false;
}

static bool has_failed(const struct task *task)
{
    return task->unit.unexamined && !task->is_partial;
}

/* A path may count from the root, or from a folder that the unit reads. */
static void digest_if_path(struct task *task, struct str word)
{
    struct tree_file *root = &task->graph->tree->root;
    if (tree_find(root, word).file)
        opaque_digest_path(task, root, word);
    for (size_t i = 0; str_contains(word, "..") && i < task->sight.files.len; i++)
        if (task->sight.files.at[i]->kind == TREE_FOLDER && tree_find(task->sight.files.at[i], word).file)
            opaque_digest_path(task, task->sight.files.at[i], word);
}

/* A field that claimpin does not model may name more files, also among the words of a command line. */
static void digest_named(struct task *task, const struct node *node)
{
    struct str text = node_text(node);
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        for (end = start; end < text.len && !char_in(text.ptr[end], " \n,;=");)
            end++;
        if (end > start)
            digest_if_path(task, str_slice(text, start, end));
    }
    for (size_t i = 0; i < node_items(node); i++)
        digest_named(task, node_item(node, i));
    for (size_t i = 0; i < node_entries(node); i++)
        digest_named(task, node_value(node, i));
}

static void digest_plugin_arguments(struct task *task)
{
    const struct node *sources = source_list(task->graph->arena, task_spec(task));
    for (size_t i = 0; i < node_items(sources); i++) {
        digest_named(task, NODE_AT(node_item(sources, i), "plugin", "env"));
        digest_named(task, NODE_AT(node_item(sources, i), "plugin", "parameters"));
    }
}

static bool misses_unknown_path(const struct task *task)
{
    for (size_t i = 0; i < task->sight.missing.len; i++)
        if (unknown_known_start(task->sight.missing.at[i]).len < task->sight.missing.at[i].len)
            return true;
    return false;
}

void reach_complete_inputs(struct task *task)
{
    const struct sight *sight = &task->sight;
    bool lacks_objects = has_failed(task) || task->gap;
    bool may_read_anything =
        (has_failed(task) && (!sight->is_bounded || !task->parent)) || misses_unknown_path(task);
    /* Staging may have stopped short, and a plugin reads the files around it. */
    bool may_read_folders = has_failed(task) || (task->gap && reach_mentions(task, KEYS("generators:")));
    for (size_t i = 0; i < sight->files.len; i++) {
        struct tree_file *file = sight->files.at[i];
        if (has_failed(task) && !str_ends(file->name, ".tgz"))
            task_note_text(task, file->text);
        if (file->kind == TREE_FOLDER && (may_read_folders || file->problem))
            opaque_digest_folder(task, file);
    }
    struct field_survey survey = fields_survey(task->graph->arena, task->unit.owner.root);
    for (size_t i = 0; i < survey.values.len; i++)
        digest_named(task, survey.values.at[i]);
    digest_plugin_arguments(task);
    /* Children that were never reached may lead to any folder. */
    if (may_read_anything || (lacks_objects && (task->may_have_children || !task->parent)))
        opaque_digest_manifests(task, &task->graph->tree->root);
    task->unit.inputs = digest_short(&task->inputs);
}

/* Empty if it is not known, since that is a part of every name. `expression` stands between the braces. */
static struct str value_of(const struct task *task, struct str expression)
{
    size_t end = 0;
    while (end < expression.len && char_is_in_name(expression.ptr[end]) && expression.ptr[end] != '-')
        end++;
    struct str rest = str_slice(expression, end, expression.len);
    const struct node *value = node_get(task->sight.variables, str_slice(expression, 0, end));
    bool has_default = str_starts(rest, ":=") || str_starts(rest, ":-");
    if (rest.len && !has_default)
        return STR("");
    return unknown_known_start(value ? node_text(value) : str_slice(rest, has_default ? 2 : 0, rest.len));
}

static bool has_part(struct str name, struct str part)
{
    return !part.len || text_find(name, part);
}

bool reach_may_spell(const struct task *task, struct str text, struct str name)
{
    for (const char *at; (at = text_find(text, STR("${")));) {
        struct str before = str_slice(text, 0, (size_t)(at - text.ptr));
        struct str expression;
        if (!str_cut(str_slice(text, before.len + 2, text.len), '}', &expression, &text))
            return false;
        size_t start = before.len;
        size_t end = 0;
        while (start && (char_is_in_name(before.ptr[start - 1]) || before.ptr[start - 1] == '.'))
            start--;
        while (end < text.len && (char_is_in_name(text.ptr[end]) || text.ptr[end] == '.'))
            end++;
        struct str value = value_of(task, expression);
        if (!str_ends(before, "$") && !str_ends(before, "://") &&
            has_part(name, str_slice(before, start, before.len)) && has_part(name, str_slice(text, 0, end)) &&
            (has_part(name, value) || str_contains(value, "/")))
            return true;
    }
    return false;
}

bool reach_may_name(const struct task *task, struct str name)
{
    for (size_t i = 0; i < text_count(task); i++)
        if (text_has_word(text_at(task, i), name) ||
            (task->sight.variables && reach_may_spell(task, text_at(task, i), name)))
            return true;
    return reach_mentions(task, KEYS("\nreplacements:", "\nvars:", "ReplacementTransformer"));
}

static bool may_hide_releases(const struct task *task)
{
    for (size_t i = 0; (has_failed(task) || task->gap) && i < task->sight.files.len; i++)
        if (text_find(task->sight.files.at[i]->text, STR(FLUX_HELM "/v")))
            return true;
    return false;
}

/* A name with an unknown value in it may be that of any object of the kind. */
static bool may_mean_changed_object(const struct task *task, const struct changed *changed)
{
    for (size_t i = 0; i < task->sight.absent.len; i++) {
        const struct subject *id = &task->sight.absent.at[i];
        struct str start = unknown_known_start(id->name);
        if (start.len == id->name.len && unknown_known_start(id->namespace).len == id->namespace.len)
            continue;
        for (size_t j = 0; j < changed->objects.len; j++)
            if (str_equal(changed->objects.at[j].kind, id->kind) &&
                has_part(changed->objects.at[j].name, start))
                return true;
    }
    return false;
}

bool reach_is_touched(const struct task *task, const struct changed *changed)
{
    if (may_mean_changed_object(task, changed))
        return true;
    if (!may_hide_releases(task))
        return false;
    for (size_t i = 0; i < changed->objects.len; i++)
        if (reach_may_name(task, changed->objects.at[i].name))
            return true;
    for (size_t i = 0; i < changed->charts.len; i++)
        if (reach_may_name(task, changed->charts.at[i]))
            return true;
    return changed->is_wide;
}
