#include "repo/flux/resource_set.h"

#include "repo/argocd/templates.h"
#include "repo/files/data.h"
#include "repo/flux/resource_set_inputs.h"
#include "repo/flux/resource_set_template.h"
#include "repo/opaque.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

struct filling {
    struct templates templates;
    const struct node *inputs;
    VEC(const struct node *) texts; /* scalars, which templates_finish fills in */
    bool has_condition;
};

static bool is_annotated(const struct node *root, const char *key, const char *value)
{
    return str_is_any_case(TEXT_AT(root, "metadata", "annotations", key), value);
}

static void add_template(struct filling *filling, struct str text)
{
    struct task *task = filling->templates.task;
    struct arena *arena = task->graph->arena;
    struct helm_template template = resource_set_translate(task, text);
    filling->has_condition |= template.has_condition;
    for (size_t i = 0; text.len && i < filling->inputs->len && !task_halts(task); i++)
        VEC_PUSH(arena, filling->texts,
                 str_contains(text, "<<")
                     ? templates_defer(&filling->templates, template.text,
                                       value_entry(arena, "inputs", node_item(filling->inputs, i)))
                     : value_string(arena, text));
}

/* `step` is an entry of `steps`, or else the whole spec. */
static void add_step(struct filling *filling, const struct node *step)
{
    struct arena *arena = filling->templates.task->graph->arena;
    const struct node *resources = node_flatten(arena, NODE_AT(step, "resources"));
    for (size_t i = 0; i < node_items(resources); i++)
        add_template(filling, resource_set_text(arena, &resources->children[i]));
    add_template(filling, TEXT_AT(step, "resourcesTemplate"));
}

/* A value that is not known leaves a mark in what it is written into, but none in what it switches off. */
static void check_conditions(struct task *task, const struct node *inputs)
{
    for (size_t i = 0; i < node_items(inputs); i++)
        check_conditions(task, node_item(inputs, i));
    for (size_t i = 0; i < node_entries(inputs); i++)
        if (!str_is(node_key(inputs, i), "id"))
            check_conditions(task, node_value(inputs, i));
    if (node_is(inputs, NODE_SCALAR))
        unknown_check(task, inputs, "its templates have conditions, and an input");
}

/* False if the repository does not hold what the operator copies into the object. */
static bool copy_data(struct task *task, struct node *root)
{
    struct str name = TEXT_AT(root, "metadata", "annotations", FLUX_OPERATOR "/copyFrom");
    struct str kind = TEXT_AT(root, "kind");
    struct str namespace;
    if (!str_in(kind, KEYS("ConfigMap", "Secret")) || !str_cut(name, '/', &namespace, &name))
        return true;
    const struct piece *original = str_is(kind, "ConfigMap") ? task_find(task, kind, namespace, name) : NULL;
    if (original)
        data_merge(task->graph->arena, root,
                   data_pick(task->graph->arena, original->rendered.root, KEYS("data")));
    return original;
}

/* Of several objects with one identity, the first counts. */
static void add_objects(struct task *task, struct str text, struct texts *seen)
{
    struct arena *arena = task->graph->arena;
    struct documents documents = {0};
    const char *problem = data_parse(arena, source_new(arena, "what its templates give", text), &documents);
    const struct node *common = NODE_AT(task_spec(task), "commonMetadata");
    if (problem)
        task_fail(task, "%s", problem);
    for (size_t i = 0; i < documents.len; i++) {
        struct node *root = node_flatten(arena, &documents.at[i].root);
        struct str group = {0};
        struct str version;
        str_cut(TEXT_AT(root, "apiVersion"), '/', &group, &version);
        struct str id =
            str_format(arena, "%.*s/%.*s/%.*s/%.*s", SV(group), SV(TEXT_AT(root, "kind")),
                       SV(TEXT_AT(root, "metadata", "namespace")), SV(TEXT_AT(root, "metadata", "name")));
        if (!TEXT_AT(root, "kind").len || !TEXT_AT(root, "metadata", "name").len ||
            is_annotated(root, FLUX_OPERATOR "/reconcile", "disabled") || !texts_add(arena, seen, id) ||
            !copy_data(task, root))
            continue;
        data_merge(arena, root,
                   value_entry(arena, "metadata", data_pick(arena, common, KEYS("labels", "annotations"))));
        unit_take_object(task, root);
    }
}

static void fill_in(struct task *task)
{
    struct arena *arena = task->graph->arena;
    const struct node *spec = task_spec(task);
    struct filling filling = {{task}, resource_set_inputs(task)};
    if (!filling.inputs->len && !node_items(NODE_AT(spec, "inputsFrom"))) {
        struct node *once = value_list(arena);
        value_push(arena, once, value_map(arena));
        filling.inputs = once;
    }
    add_step(&filling, spec);
    for (size_t i = 0; i < node_items(NODE_AT(spec, "steps")); i++)
        add_step(&filling, node_item(NODE_AT(spec, "steps"), i));
    if (filling.has_condition)
        check_conditions(task, filling.inputs);
    struct texts seen = {0};
    if (templates_finish(&filling.templates))
        for (size_t i = 0; i < filling.texts.len; i++)
            add_objects(task, node_text(filling.texts.at[i]), &seen);
}

static void render(struct task *task)
{
    fill_in(task);
    if (!task->waits && (task->unit.unexamined || task->gap))
        opaque_digest_paths(task, task_spec(task));
}

void resource_set_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    owner->applier = APPLIER_RESOURCE_SET;
    owner->is_server_side = owner->prunes = true;
    owner->is_suspended = is_annotated(owner->root, FLUX_OPERATOR "/reconcile", "disabled");
    owner->forces = is_annotated(owner->root, FLUX_OPERATOR "/force", "enabled");
    owner->uninstalls = !owner->is_suspended;
    task->unit.namespace = owner->id.namespace;
    task->render = render;
}
