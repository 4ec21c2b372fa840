#include "repo/argocd/templates.h"

#include "base/buf.h"
#include "repo/files/data.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

/* They come from a file, since Helm drops the nulls among values. */
#define FILLER                                                               \
    "filled:\n{{- range (.Files.Get \"templates.yaml\" | fromYaml).all }}\n" \
    "- {{ tpl .text .parameters | toJson }}\n{{- end }}\n"

enum { MAX_TEXT = 1 << 20, MAX_GENERATED = 128 << 20 };

bool templates_are_go(const struct task *task)
{
    return data_is_true(NODE_AT(task_spec(task), "goTemplate"));
}

struct str templates_normalize(struct arena *arena, struct str name)
{
    struct buf text = {0};
    for (size_t i = 0; i < name.len; i++) {
        char c = char_lower(name.ptr[i]);
        if (char_is_letter(c) || char_is_digit(c) || c == '.')
            buf_char(&text, c);
        else if ((c & 0xC0) != 0x80)
            buf_char(&text, '-');
    }
    name = buf_finish(&text, arena);
    while (name.len && char_in(name.ptr[0], "-."))
        name = str_slice(name, 1, name.len);
    while (name.len && char_in(name.ptr[name.len - 1], "-."))
        name.len--;
    return name;
}

static size_t size_of(const struct node *node)
{
    size_t size = 2 * sizeof *node + node_text(node).len;
    for (size_t i = 0; i < node_child_count(node); i++)
        size += size_of(&node->children[i]);
    return size;
}

static bool afford(struct task *task, size_t size)
{
    task->graph->generated += size;
    return task->graph->generated <= MAX_GENERATED ||
           task_fail(task, "the repository's generators and templates make more than %d MiB",
                     MAX_GENERATED >> 20);
}

bool templates_afford(struct task *task, const struct node *flat)
{
    return afford(task, flat ? size_of(flat) : 0);
}

static void flatten_into(struct arena *arena, struct node *flat, struct str name, const struct node *node)
{
    const char *dot = name.len ? "." : "";
    for (size_t i = 0; i < node_entries(node); i++)
        flatten_into(arena, flat, str_format(arena, "%.*s%s%.*s", SV(name), dot, SV(node_key(node, i))),
                     node_value(node, i));
    for (size_t i = 0; i < node_items(node); i++)
        flatten_into(arena, flat, str_format(arena, "%.*s%s%zu", SV(name), dot, i), node_item(node, i));
    if (node_is(node, NODE_SCALAR))
        value_put(arena, flat, name, value_string(arena, node_text(node)));
}

struct node *templates_flatten(struct arena *arena, const struct node *parameters)
{
    struct node *flat = value_map(arena);
    flatten_into(arena, flat, STR(""), parameters);
    return flat;
}

static bool is_field_chain(struct str action)
{
    for (size_t i = 0; i < action.len; i++)
        if (!char_is_letter(action.ptr[i]) && !char_is_digit(action.ptr[i]) && !char_in(action.ptr[i], "._"))
            return false;
    return action.len > 1 && action.ptr[0] == '.';
}

/* What is missing is unknown: Argo CD would leave the braces, write "<no value>", or refuse. */
static const struct node *look_up(const struct task *task, struct str action, const struct node *parameters)
{
    const struct node *value = parameters;
    struct str chain = str_slice(action, action.len > 0, action.len);
    if (!templates_are_go(task))
        return node_get(parameters, action);
    for (struct str key; str_next_part(&chain, '.', &key);)
        value = node_get(value, key);
    return value ? value : value_string(task->graph->arena, unknown_mark(task->graph->arena, STR("")));
}

/* False if it takes the real engine. */
static bool fill_names(struct task *task, struct node *scalar, const struct node *parameters)
{
    struct str text = node_text(scalar);
    struct buf out = {0};
    bool is_plain = true;
    for (const char *open; is_plain && out.len < MAX_TEXT && (open = text_find(text, STR("{{")));) {
        size_t start = (size_t)(open - text.ptr);
        const char *close = text_find(str_slice(text, start + 2, text.len), STR("}}"));
        size_t end = close ? (size_t)(close - text.ptr) + 2 : text.len;
        struct str action = close ? str_trim(str_slice(text, start + 2, end - 2)) : STR("");
        const struct node *value = look_up(task, action, parameters);
        is_plain = !templates_are_go(task) || (is_field_chain(action) && node_is(value, NODE_SCALAR));
        buf_add(&out, str_slice(text, 0, value ? start : end));
        buf_add(&out, node_text(value));
        text = str_slice(text, end, text.len);
    }
    if (out.len >= MAX_TEXT)
        task_fail(task, "one of its templates grows past %d bytes", MAX_TEXT);
    buf_add(&out, text);
    text = buf_finish(&out, task->graph->arena);
    afford(task, text.len);
    if (is_plain)
        *scalar = *value_string(task->graph->arena, text);
    return is_plain;
}

static void defer(struct templates *templates, struct node *scalar, const struct node *parameters)
{
    if (afford(templates->task, scalar->len + size_of(parameters)))
        VEC_PUSH(templates->task->graph->arena, templates->pending,
                 (struct pending_template){scalar, parameters});
}

const struct node *templates_defer(struct templates *templates, struct str text,
                                   const struct node *parameters)
{
    struct node *scalar = value_string(templates->task->graph->arena, text);
    defer(templates, scalar, parameters);
    return scalar;
}

static void fill(struct templates *templates, struct node *node, const struct node *parameters)
{
    if (str_contains(node_text(node), "{{") && !fill_names(templates->task, node, parameters))
        defer(templates, node, parameters);
    for (size_t i = 0; i < node_child_count(node) && !task_halts(templates->task); i++)
        fill(templates, &node->children[i], parameters);
}

struct node *templates_fill(struct templates *templates, const struct node *node,
                            const struct node *parameters)
{
    struct node *copy = node_flatten(templates->task->graph->arena, node);
    if (copy && templates_afford(templates->task, copy) && node_entries(parameters))
        fill(templates, copy, parameters);
    return copy;
}

static const struct job *run_helm(const struct templates *templates)
{
    struct arena *arena = templates->task->graph->arena;
    struct job job = job_new(arena, PROGRAM_HELM, KEYS("template", "./chart"));
    struct node *all = value_list(arena);
    for (size_t i = 0; i < templates->pending.len; i++) {
        struct node *entry = value_entry(arena, "text", templates->pending.at[i].scalar);
        value_put(arena, entry, STR("parameters"), templates->pending.at[i].parameters);
        value_push(arena, all, entry);
    }
    stage_text(&job.stage, STR("chart/Chart.yaml"), STR("apiVersion: v2\nname: template\nversion: 1.0.0\n"));
    stage_text(&job.stage, STR("chart/templates.yaml"), data_text(arena, value_entry(arena, "all", all)));
    stage_text(&job.stage, STR("chart/templates/filled.yaml"), STR(FILLER));
    job.is_private = rendered_is_private(templates->task->unit.manifest);
    return task_run(templates->task, &job);
}

bool templates_finish(struct templates *templates)
{
    struct task *task = templates->task;
    struct arena *arena = task->graph->arena;
    if (!templates->pending.len || task_halts(task))
        return !task_halts(task);
    const struct job *job = run_helm(templates);
    const char *problem = NULL;
    const struct node *filled = job ? NODE_AT(data_map(arena, "", job->output, &problem), "filled") : NULL;
    if (task->unit.unexamined)
        task->unit.unexamined = str_format(arena, "in its Go templates, %s", task->unit.unexamined).ptr;
    if (node_items(filled) != templates->pending.len)
        return job && task_fail(task, "its Go templates did not come back from helm");
    for (size_t i = 0; i < templates->pending.len; i++)
        *templates->pending.at[i].scalar = *value_string(arena, node_text(node_item(filled, i)));
    templates->pending.len = 0;
    return true;
}
