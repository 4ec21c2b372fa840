#include "repo/argocd/appset.h"

#include "kube/names.h"
#include "repo/argocd/generators.h"
#include "repo/argocd/templates.h"
#include "repo/files/data.h"
#include "repo/opaque.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

struct draft {
    struct node *template, *patch;
};

/* A generator's template has to spell out fields that it does not mean to set, as empty strings. */
static void lay_over(struct arena *arena, struct node *template, const struct node *over)
{
    for (size_t i = 0; i < node_entries(over); i++) {
        struct str key = node_key(over, i);
        const struct node *value = node_value(over, i);
        if (node_is(value, NODE_MAP) && node_is(node_get(template, key), NODE_MAP)) {
            struct node *inner = node_flatten(arena, node_get(template, key));
            lay_over(arena, inner, value);
            value = inner;
        }
        if (value && value->len && !data_is_false(value))
            data_set(arena, template, key, value);
    }
}

static const struct node *template_of(struct task *task, const struct node *generator)
{
    struct arena *arena = task->graph->arena;
    struct node *template = data_pick(arena, NODE_AT(task_spec(task), "template"), KEYS("metadata", "spec"));
    lay_over(arena, template, node_flatten(arena, generator_template(generator)));
    if (node_items(NODE_AT(template, "metadata", "finalizers")) ||
        data_is_true(NODE_AT(task_spec(task), "syncPolicy", "preserveResourcesOnDeletion")))
        return template;
    struct node *finalizers = value_list(arena);
    value_push(arena, finalizers, value_string(arena, STR("resources-finalizer.argocd." ARGO)));
    data_merge(arena, template, value_entry(arena, "metadata", value_entry(arena, "finalizers", finalizers)));
    return template;
}

static void apply_patch(struct task *task, struct draft draft)
{
    struct arena *arena = task->graph->arena;
    const char *problem = NULL;
    const struct node *patch = data_map(arena, "its templatePatch", node_text(draft.patch), &problem);
    struct node *metadata = data_pick(arena, NODE_AT(draft.template, "metadata"), KEYS("finalizers"));
    if (problem || str_contains(node_text(draft.patch), "$patch"))
        task_fail(task, "%s", problem ? problem : "its templatePatch has a $patch directive");
    /* Finalizers are the one list that such a patch adds to. */
    data_append(arena, metadata, "finalizers", NODE_AT(patch, "metadata", "finalizers"));
    data_merge(arena, draft.template, patch);
    data_merge(arena, draft.template, value_entry(arena, "metadata", metadata));
}

static bool is_name(struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!char_is_letter(name.ptr[i]) && !char_is_digit(name.ptr[i]) && !char_in(name.ptr[i], "-."))
            return false;
    return name.len;
}

/* The controller deletes an Application whatever markers that has, so they are left out. */
static void add_application(struct task *task, const struct node *template)
{
    struct arena *arena = task->graph->arena;
    struct node *metadata = data_pick(arena, NODE_AT(template, "metadata"), KEYS("name", "finalizers"));
    const struct node *spec = NODE_AT(template, "spec");
    struct str name = TEXT_AT(metadata, "name");
    struct task aside = {.graph = task->graph};
    if (!unknown_check(&aside, metadata, "") || str_contains(name, "{{"))
        task_fail(task, "the name in its template needs a parameter that its generator does not give");
    else if (str_contains(TEXT_AT(spec, "destination", "namespace"), "{{"))
        task_fail(task, "the namespace in its template needs a parameter that its generator does not give");
    else if (!is_name(name))
        task_fail(task, "it makes an Application with the invalid name \"%.*s\"", SV(name));
    value_put_text(arena, metadata, "namespace", task->unit.namespace);
    value_put(arena, metadata, STR("annotations"),
              data_pick(arena, NODE_AT(template, "metadata", "annotations"), KEYS(CLAIMPIN_IGNORE)));
    struct node *root = value_entry(arena, "apiVersion", value_string(arena, STR(ARGO "/v1alpha1")));
    value_put_text(arena, root, "kind", STR("Application"));
    value_put(arena, root, STR("metadata"), metadata);
    value_put(arena, root, STR("spec"), spec);
    unit_take_object(task, root);
}

static void generate(struct task *task, const struct node *generator)
{
    struct templates templates = {task};
    const struct node *template = template_of(task, generator);
    const struct node *results = generator_run(task, generator);
    struct draft *drafts = arena_zeroed(task->graph->arena, results->len + 1, sizeof *drafts);
    for (size_t i = 0; i < results->len && !task_halts(task); i++)
        drafts[i] = (struct draft){
            templates_fill(&templates, template, node_item(results, i)),
            templates_fill(&templates, NODE_AT(task_spec(task), "templatePatch"), node_item(results, i))};
    if (!templates_finish(&templates))
        return;
    for (size_t i = 0; i < results->len; i++) {
        if (drafts[i].patch)
            apply_patch(task, drafts[i]);
        add_application(task, drafts[i].template);
    }
}

static void render(struct task *task)
{
    struct arena *arena = task->graph->arena;
    const struct node *generators = NODE_AT(task_spec(task), "generators");
    if (!node_items(generators))
        task_fail(task, "it has no generators");
    for (size_t i = 0; i < node_items(generators); i++) {
        struct node *settings = data_pick(arena, task_spec(task), KEYS("template", "templatePatch"));
        value_put(arena, settings, STR("generator"), node_flatten(arena, node_item(generators, i)));
        struct task_part part = task_begin_part(task, settings);
        generate(task, node_item(generators, i));
        if ((task->unit.unexamined || task->gap) && !task->waits)
            opaque_digest_paths(task, settings);
        task_end_part(task, part);
    }
}

void appset_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    owner->applier = APPLIER_APPLICATION_SET;
    owner->prunes = !str_in(TEXT_AT(task_spec(task), "syncPolicy", "applicationsSync"),
                            KEYS("create-only", "create-update"));
    owner->uninstalls = true; /* by ownerReferences */
    task->unit.namespace = owner->id.namespace;
    task->render = render;
}
