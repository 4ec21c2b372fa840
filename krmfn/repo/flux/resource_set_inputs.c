#include "repo/flux/resource_set_inputs.h"

#include "base/buf.h"
#include "kube/selector.h"
#include "repo/argocd/templates.h"
#include "repo/files/data.h"
#include "repo/listing.h"
#include "repo/unknown.h"

#define PROVIDER "ResourceSetInputProvider"

enum { MAX_PERMUTATIONS = 10000 }; /* the operator's own limit */

static bool is_provider(const struct node *root)
{
    return data_is_kind(root, FLUX_OPERATOR, PROVIDER);
}

static void add_selected(struct task *task, const struct node *selector, struct listing *providers)
{
    struct listing all = task_list(task, task->unit.namespace, is_provider);
    size_t before = providers->len;
    for (size_t i = 0; i < all.len; i++)
        if (selector_matches(selector, NODE_AT(all.at[i]->rendered.root, "metadata", "labels")))
            VEC_PUSH(task->graph->arena, *providers, all.at[i]);
    if (providers->len == before && !task->waits)
        task_fail(task, "its inputsFrom selects no " PROVIDER " of the repository");
}

static struct listing find_providers(struct task *task)
{
    const struct node *references = NODE_AT(task_spec(task), "inputsFrom");
    struct listing providers = {0};
    for (size_t i = 0; i < node_items(references) && unknown_check(task, references, "its inputsFrom"); i++) {
        struct str name = TEXT_AT(node_item(references, i), "name");
        const struct piece *named =
            name.len ? task_find(task, STR(PROVIDER), task->unit.namespace, name) : NULL;
        if (named)
            VEC_PUSH(task->graph->arena, providers, named);
        else if (!name.len)
            add_selected(task, NODE_AT(node_item(references, i), "selector"), &providers);
        else if (!task->waits)
            task_fail(task, "its " PROVIDER " %.*s is not in the repository", SV(name));
    }
    listing_sort(&providers);
    return providers;
}

static struct node *with_provider(struct arena *arena, const struct node *input, const struct subject *id)
{
    struct node *copy = node_is(input, NODE_MAP) ? node_flatten(arena, input) : value_map(arena);
    struct node *provider = value_entry(arena, "apiVersion", value_string(arena, STR(FLUX_OPERATOR "/v1")));
    value_put_text(arena, provider, "kind", id->kind);
    value_put_text(arena, provider, "name", id->name);
    value_put_text(arena, provider, "namespace", id->namespace);
    data_set(arena, copy, STR("provider"), provider);
    return copy;
}

/* A Static provider has one input, whose id comes from the uid that the cluster gives the provider. */
static const struct node *inputs_of(struct task *task, const struct rendered *provider)
{
    struct arena *arena = task->graph->arena;
    struct str type = TEXT_AT(provider->root, "spec", "type");
    struct node *inputs = value_list(arena);
    if (!str_is(type, "Static")) {
        task_fail(task, "its " PROVIDER " %.*s is of type %.*s, whose inputs only the cluster knows",
                  SV(provider->id.name), SV(type));
        return inputs;
    }
    struct node *input =
        with_provider(arena, NODE_AT(provider->root, "spec", "defaultValues"), &provider->id);
    data_set(arena, input, STR("id"), value_string(arena, unknown_mark(arena, STR(""))));
    value_push(arena, inputs, input);
    return inputs;
}

/* A provider's name as a key that a template can write after a dot. */
static struct str key_of(struct arena *arena, struct str name)
{
    struct buf key = {0};
    for (size_t i = 0; i < name.len; i++)
        if (!char_in(name.ptr[i], "-."))
            buf_char(&key, name.ptr[i]);
        else if (i && !char_in(name.ptr[i - 1], "-."))
            buf_char(&key, '_');
    return buf_finish(&key, arena);
}

static uint32_t adler32(struct str text)
{
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < text.len; i++) {
        low = (low + (unsigned char)text.ptr[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

/* `offers` has each provider's inputs under its name. The last provider's inputs change fastest. */
static const struct node *permute(struct task *task, const struct node *offers)
{
    struct arena *arena = task->graph->arena;
    struct node *all = value_list(arena);
    size_t count = offers->len > 0;
    for (size_t i = 0; i < offers->len && count <= MAX_PERMUTATIONS; i++)
        count *= node_items(node_value(offers, i));
    if (count > MAX_PERMUTATIONS)
        task_fail(task, "its inputs have more than %d permutations", MAX_PERMUTATIONS);
    for (size_t n = 0; n < count && !task_halts(task); n++) {
        struct node *input = value_map(arena);
        struct buf id = {0};
        for (size_t i = 0, span = count; i < offers->len; i++) {
            const struct node *inputs = node_value(offers, i);
            struct str key = key_of(arena, node_key(offers, i));
            span /= inputs->len;
            data_set(arena, input, key, node_item(inputs, n / span % inputs->len));
            buf_printf(&id, "%s%.*s=%zu", i ? "/" : "", SV(key), n / span % inputs->len);
        }
        data_set(arena, input, STR("id"),
                 value_string(arena, str_format(arena, "%u", adler32(buf_view(&id)))));
        buf_free(&id);
        if (templates_afford(task, input))
            value_push(arena, all, input);
    }
    return all;
}

const struct node *resource_set_inputs(struct task *task)
{
    struct arena *arena = task->graph->arena;
    const struct node *spec = task_spec(task);
    bool permutes = str_is(TEXT_AT(spec, "inputStrategy", "name"), "Permute");
    struct node *inputs = value_list(arena);
    struct node *offers = value_map(arena);
    for (size_t i = 0; i < node_items(NODE_AT(spec, "inputs")); i++)
        value_push(arena, inputs,
                   with_provider(arena, node_item(NODE_AT(spec, "inputs"), i), &task->unit.owner.id));
    if (inputs->len || data_is_true(NODE_AT(spec, "inputStrategy", "includeEmptyProviders")))
        value_put(arena, offers, task->unit.owner.id.name, inputs);
    struct listing providers = find_providers(task);
    for (size_t i = 0; i < providers.len; i++) {
        const struct rendered *provider = &providers.at[i]->rendered;
        if (i && providers.at[i] == providers.at[i - 1])
            continue;
        if (permutes) {
            value_put(arena, offers, provider->id.name, inputs_of(task, provider));
            continue;
        }
        struct task_part part = task_begin_part(task, spec);
        value_push(arena, inputs, node_item(inputs_of(task, provider), 0));
        task_end_part(task, part);
    }
    return permutes ? permute(task, offers) : inputs;
}
