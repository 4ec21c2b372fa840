#include "repo/argocd/generators.h"

#include "kube/selector.h"
#include "repo/argocd/cluster_generator.h"
#include "repo/argocd/git_generator.h"
#include "repo/argocd/templates.h"
#include "repo/files/data.h"
#include "repo/unknown.h"

enum { MAX_RESULTS = 5000, MAX_DEPTH = 2 };

struct generation {
    struct task *task;
    struct arena *arena;
    const struct node *outer; /* in the second generator of a matrix: a result of the first */
    size_t depth;
    struct node *results;
};

static const struct node *generate(struct generation own, const struct node *generator);

static bool is_full(const struct generation *own)
{
    if (own->results->len > MAX_RESULTS)
        task_fail(own->task, "it generates more than %d Applications", MAX_RESULTS);
    return task_halts(own->task);
}

static const struct node *merged(const struct generation *own, const struct node *under,
                                 const struct node *over)
{
    struct node *both = node_flatten(own->arena, under);
    data_merge(own->arena, both, over);
    templates_afford(own->task, both);
    return both;
}

static void add_elements(const struct generation *own, const struct node *elements)
{
    for (size_t i = 0; i < node_items(elements); i++) {
        const struct node *element = node_flatten(own->arena, node_item(elements, i));
        if (!node_is(element, NODE_MAP))
            task_fail(own->task, "an element of its list is no map");
        else
            value_push(own->arena, own->results,
                       templates_are_go(own->task) ? element : templates_flatten(own->arena, element));
    }
}

static void from_list(const struct generation *own, const struct node *list)
{
    struct documents documents = {0};
    const char *problem = data_parse(
        own->arena, source_new(own->arena, "its elementsYaml", TEXT_AT(list, "elementsYaml")), &documents);
    if (problem)
        task_fail(own->task, "%s", problem);
    add_elements(own, NODE_AT(list, "elements"));
    if (documents.len)
        add_elements(own, &documents.at[0].root);
}

static void add_with_values(const struct generation *own, const struct node *found, const struct node *values)
{
    struct arena *arena = own->arena;
    struct templates templates = {own->task};
    const struct node **filled = arena_zeroed(arena, found->len + 1, sizeof(struct node *));
    for (size_t i = 0; values && i < found->len && !task_halts(own->task); i++)
        filled[i] = templates_fill(&templates, values, merged(own, node_item(found, i), own->outer));
    if (!templates_finish(&templates))
        return;
    for (size_t i = 0; i < found->len && !task_halts(own->task); i++) {
        const struct node *more = value_entry(arena, "values", filled[i]);
        value_push(arena, own->results,
                   merged(own, node_item(found, i),
                          templates_are_go(own->task) ? more : templates_flatten(arena, more)));
    }
}

static void from_clusters(const struct generation *own, const struct node *settings,
                          const struct node *values)
{
    add_with_values(own, cluster_generator_run(own->task, settings), values);
    if (!data_is_true(NODE_AT(settings, "flatList")))
        return;
    const struct node *all = value_entry(own->arena, "clusters", own->results);
    *own->results = *value_list(own->arena);
    value_push(own->arena, own->results, all);
}

static void from_matrix(const struct generation *own, const struct node *generators)
{
    if (node_items(generators) != 2) {
        task_fail(own->task, "its matrix does not have two generators");
        return;
    }
    struct generation second = *own;
    const struct node *firsts = generate(*own, node_item(generators, 0));
    for (size_t i = 0; i < firsts->len && !is_full(own); i++) {
        const struct node *first = node_item(firsts, i);
        second.outer = merged(own, first, own->outer);
        const struct node *seconds = generate(second, node_item(generators, 1));
        for (size_t j = 0; j < seconds->len && !is_full(own); j++)
            value_push(own->arena, own->results, merged(own, node_item(seconds, j), first));
    }
}

static bool keys_agree(const struct node *keys, const struct node *a, const struct node *b)
{
    for (size_t i = 0; i < node_items(keys); i++) {
        struct str key = node_text(node_item(keys, i));
        if (!str_equal(node_text(node_get(a, key)), node_text(node_get(b, key))))
            return false;
    }
    return true;
}

static void from_merge(const struct generation *own, const struct node *merge)
{
    const struct node *generators = NODE_AT(merge, "generators");
    const struct node *keys = NODE_AT(merge, "mergeKeys");
    for (size_t i = 0; i < node_items(keys); i++)
        if (templates_are_go(own->task) && str_contains(node_text(node_item(keys, i)), "."))
            task_fail(own->task, "it merges by a nested key, which Argo CD cannot do with goTemplate");
    if (!node_items(keys) || node_items(generators) < 2)
        task_fail(own->task, "its merge lacks mergeKeys or a second generator");
    *own->results = *generate(*own, node_item(generators, 0));
    for (size_t n = 1; n < node_items(generators); n++) {
        const struct node *overrides = generate(*own, node_item(generators, n));
        for (size_t i = 0; i < own->results->len; i++)
            for (size_t j = 0; j < overrides->len && !task_halts(own->task); j++)
                if (keys_agree(keys, &own->results->children[i], node_item(overrides, j)))
                    own->results->children[i] =
                        *merged(own, &own->results->children[i], node_item(overrides, j));
    }
}

static void refuse(struct task *task, const struct node *generator)
{
    struct str kind = STR("empty");
    for (size_t i = 0; i < node_entries(generator); i++)
        if (!str_is(node_key(generator, i), "selector"))
            kind = node_key(generator, i);
    task_fail(task,
              "only Argo CD can run its %.*s generator; give --repo the Applications that "
              "argocd appset generate -o yaml prints",
              SV(kind));
}

/* Its `values` wait for its own results, and its `template` for those of the whole. */
static const struct node *settings_of(const struct generation *own, const struct node *settings)
{
    struct templates templates = {own->task};
    settings = templates_fill(&templates,
                              data_pick(own->arena, settings,
                                        KEYS("elements", "elementsYaml", "repoURL", "revision", "directories",
                                             "files", "pathParamPrefix", "selector", "flatList")),
                              own->outer);
    return templates_finish(&templates) ? settings : NULL;
}

static const struct node *generate(struct generation own, const struct node *generator)
{
    own.results = value_list(own.arena);
    if (own.depth++ > MAX_DEPTH)
        task_fail(own.task, "its generators are nested deeper than Argo CD allows");
    else if (NODE_AT(generator, "list"))
        from_list(&own, settings_of(&own, NODE_AT(generator, "list")));
    else if (NODE_AT(generator, "git"))
        add_with_values(&own, git_generator_run(own.task, settings_of(&own, NODE_AT(generator, "git"))),
                        NODE_AT(generator, "git", "values"));
    else if (NODE_AT(generator, "clusters"))
        from_clusters(&own, settings_of(&own, NODE_AT(generator, "clusters")),
                      NODE_AT(generator, "clusters", "values"));
    else if (NODE_AT(generator, "matrix"))
        from_matrix(&own, NODE_AT(generator, "matrix", "generators"));
    else if (NODE_AT(generator, "merge"))
        from_merge(&own, NODE_AT(generator, "merge"));
    else
        refuse(own.task, generator);
    const struct node *selector = NODE_AT(generator, "selector");
    struct node *selected = value_list(own.arena);
    unknown_check(own.task, selector, "its selector");
    for (size_t i = 0; i < own.results->len && !is_full(&own); i++)
        if (!selector || selector_matches(selector, templates_flatten(own.arena, node_item(own.results, i))))
            value_push(own.arena, selected, node_item(own.results, i));
    return selected;
}

const struct node *generator_run(struct task *task, const struct node *generator)
{
    return generate((struct generation){task, task->graph->arena}, generator);
}

const struct node *generator_template(const struct node *generator)
{
    for (const char *const *kind = KEYS("list", "git", "clusters", "matrix", "merge"); *kind; kind++)
        if (NODE_AT(generator, *kind))
            return NODE_AT(generator, *kind, "template");
    return NULL;
}
