#include "repo/flux/variables.h"

#include "repo/files/data.h"
#include "repo/run/secrets.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

struct variables {
    struct task *task;
    struct job *job;
    struct arena *arena;
    VEC(const struct piece *) sources; /* the last one wins */
    struct node *resolved;
};

static bool is_name_char(char c)
{
    return char_is_letter(c) || char_is_digit(c) || c == '_';
}

static bool given_value(const struct task *task, struct str name, struct str *value)
{
    const struct paths *given = &task->graph->renderer->settings->variables;
    struct str own;
    for (size_t i = given->len; i-- > 0;)
        if (str_cut(str_of(given->at[i]), '=', &own, value) && str_equal(own, name))
            return true;
    return false;
}

enum knowledge { UNSET, HIDDEN, KNOWN };

static enum knowledge look_up(const struct variables *variables, struct str name, struct str *value)
{
    const struct node *own =
        node_find_key(NODE_AT(task_spec(variables->task), "postBuild", "substitute"), name);
    enum knowledge knowledge = own ? KNOWN : UNSET;
    *value = own && !node_is_null(own + 1) ? node_text(own + 1) : STR("");
    for (size_t i = variables->sources.len; knowledge == UNSET && i-- > 0;) {
        const struct rendered *source = &variables->sources.at[i]->rendered;
        if (!secrets_value(variables->arena, source->root, name, value))
            continue;
        knowledge = str_is(source->id.kind, "ConfigMap") ? KNOWN : HIDDEN;
        variables->job->is_private |= knowledge == KNOWN && rendered_is_private(source);
    }
    if (knowledge == KNOWN && !secrets_is_encrypted(*value))
        return KNOWN;
    if (!given_value(variables->task, name, value))
        return knowledge == UNSET ? UNSET : HIDDEN;
    variables->job->is_private = true;
    return KNOWN;
}

/* `rest` is what follows the name in ${NAME...}. */
static void resolve(struct variables *variables, struct str name, struct str rest)
{
    struct str value;
    enum knowledge knowledge = look_up(variables, name, &value);
    bool has_default = str_starts(rest, ":=") || str_starts(rest, ":-") || str_starts(rest, "=") ||
                       str_starts(rest, "-") || str_starts(rest, ":+");
    if (knowledge == UNSET && has_default)
        return;
    const struct node *text =
        value_string(variables->arena, knowledge == KNOWN ? value : unknown_mark(variables->arena, name));
    /* A part of a mark is no mark. */
    if (knowledge == HIDDEN && rest.len > 1 && rest.ptr[0] == ':' && char_is_digit(rest.ptr[1]))
        unknown_check(variables->task, text, "a substring");
    if (!node_find_key(variables->resolved, name))
        value_put(variables->arena, variables->resolved, name, text);
}

/* Only the variables that are used go into the job, so that a change of another one renders nothing anew. */
static void resolve_used(struct variables *variables, struct str text)
{
    for (size_t i = 0; i + 2 < text.len; i++) {
        if (text.ptr[i] != '$' || text.ptr[++i] != '{')
            continue;
        size_t start = i + 1 + (text.ptr[i + 1] == '#');
        size_t end = start;
        while (end < text.len && is_name_char(text.ptr[end]))
            end++;
        if (end > start && !char_is_digit(text.ptr[start]))
            resolve(variables, str_slice(text, start, end), str_slice(text, end, text.len));
    }
}

static void resolve_all(struct variables *variables, const struct node *map)
{
    for (size_t i = 0; i < node_entries(map); i++)
        resolve(variables, node_key(map, i), STR("}"));
}

const struct node *variables_resolve(struct task *task, struct job *job, const struct node *spec)
{
    struct arena *arena = task->graph->arena;
    const struct node *post_build = NODE_AT(task_spec(task), "postBuild");
    const struct node *references = NODE_AT(post_build, "substituteFrom");
    struct variables variables = {task, job, arena, .resolved = value_map(arena)};
    bool is_bare_entry = !task->unit.manifest && task->graph->renderer->settings->variables.len;
    if (!is_bare_entry && !node_entries(NODE_AT(post_build, "substitute")) && !node_items(references) &&
        !str_is(TEXT_AT(post_build, "substituteStrategy"), "Always"))
        return NULL;
    for (size_t i = 0; i < node_items(references); i++) {
        const struct node *reference = node_item(references, i);
        const struct piece *source = task_find(task, TEXT_AT(reference, "kind"),
                                               task->unit.owner.id.namespace, TEXT_AT(reference, "name"));
        if (source)
            VEC_PUSH(arena, variables.sources, source);
    }
    /* With no variable at all, flux would not even fill in defaults. */
    value_put_text(arena, variables.resolved, "_claimpin", STR("on"));
    resolve_used(&variables, data_text(arena, spec));
    for (size_t i = 0; i < job->stage.files.len; i++)
        resolve_used(&variables, job->stage.files.at[i]->text);
    if (!job->downloads)
        return variables.resolved;
    resolve_all(&variables, NODE_AT(post_build, "substitute"));
    for (size_t i = 0; i < variables.sources.len; i++) {
        resolve_all(&variables, NODE_AT(variables.sources.at[i]->rendered.root, "data"));
        resolve_all(&variables, NODE_AT(variables.sources.at[i]->rendered.root, "stringData"));
    }
    const struct paths *given = &task->graph->renderer->settings->variables;
    struct str name;
    struct str value;
    for (size_t i = 0; i < given->len; i++)
        if (str_cut(str_of(given->at[i]), '=', &name, &value))
            resolve(&variables, name, STR("}"));
    return variables.resolved;
}
