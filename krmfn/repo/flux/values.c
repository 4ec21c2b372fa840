#include "repo/flux/values.h"

#include "kube/quantity.h"
#include "repo/flux/target_path.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"
#include "yaml/scalar.h"

enum { MAX_MERGE_MIB = 128, LONGEST_COUNT = 2, LONGEST_SIZE = 5 };

/* What a merge does with the values from Secrets. Settings always stay as they are. */
enum secrecy { AS_THEY_ARE, STAND_INS, LEFT_OUT };

/* An entry of valuesFrom that was found. */
struct entry {
    const struct node *reference;
    struct str text;
    bool is_secret;
};

struct entries {
    struct entry *at;
    size_t len, cap;
};

struct merge {
    struct task *task;
    struct arena *arena;
    enum secrecy secrecy;
    struct node *result, *own; /* `own` is spec.values */
    struct assignments integers;
};

static void find_unknown(struct task *task, const struct node *reference, const char *why,
                         struct entries *entries)
{
    struct str path = TEXT_AT(reference, "targetPath");
    struct str last = path;
    struct str before;
    str_cut_last(path, '.', &before, &last);
    if (path.len && !unknown_is_switch(last))
        VEC_PUSH(task->graph->arena, *entries,
                 (struct entry){reference, unknown_mark(task->graph->arena, STR(""))});
    else
        task_fail(task, "it takes values from %.*s %.*s, which %s", SV(TEXT_AT(reference, "kind")),
                  SV(TEXT_AT(reference, "name")), why);
}

static void find(struct helm_call *call, const struct node *reference, struct entries *entries)
{
    struct task *task = call->task;
    struct arena *arena = task->graph->arena;
    struct str kind = TEXT_AT(reference, "kind");
    struct str key = str_or(TEXT_AT(reference, "valuesKey"), STR("values.yaml"));
    const struct piece *piece =
        task_find(task, kind, task->unit.owner.id.namespace, TEXT_AT(reference, "name"));
    struct entry entry = {reference, .is_secret = str_is(kind, "Secret")};
    if (piece && !str_equal(piece->rendered.id.kind, kind)) {
        find_unknown(task, reference, "is made in the cluster", entries);
    } else if (!piece || !secrets_value(arena, piece->rendered.root, key, &entry.text)) {
        if (!data_is_true(NODE_AT(reference, "optional")))
            find_unknown(task, reference,
                         piece ? str_format(arena, "has no key %.*s", SV(key)).ptr
                               : "is not in the repository",
                         entries);
    } else if (entry.is_secret ? !secrets_reveal(jobs_secrets(&task->graph->renderer->jobs),
                                                 piece->rendered.root, key, &entry.text)
                               : secrets_is_encrypted(entry.text)) {
        find_unknown(task, reference, "is encrypted", entries);
    } else {
        call->job.is_private |= rendered_is_private(&piece->rendered);
        VEC_PUSH(arena, *entries, entry);
    }
}

/* A switch, a small count or a size such as 10Gi decides about storage, and can be no credential. */
static bool is_setting(struct str text)
{
    bool flag;
    struct quantity size;
    if (scalar_is_null(text) || scalar_to_bool(text, &flag))
        return true;
    return text.len <= (char_is_digit(text.ptr[text.len - 1]) ? LONGEST_COUNT : LONGEST_SIZE) &&
           quantity_parse(text, &size);
}

static void put_stand_ins(struct arena *arena, struct node *node)
{
    for (size_t i = 0; i < node_items(node); i++)
        put_stand_ins(arena, &node->children[i]);
    for (size_t i = 0; i < node_entries(node); i++)
        put_stand_ins(arena, &node->children[2 * i + 1]);
    struct str text = node_text(node);
    if (!text.len || is_setting(text))
        return;
    bool is_number = !(node->flags & NODE_STRING) && scalar_is_json_number(text);
    if (text_is_unknown(text))
        *node = *value_string(arena, unknown_mark(arena, STR("")));
    else
        *node = *(is_number ? value_plain(arena, STR("1")) : value_string(arena, STR("stand-in")));
}

/* Only the settings below `node`, or NULL. A list goes whole, since it replaces the chart's own. */
static struct node *only_settings(struct arena *arena, struct node *node)
{
    if (!node_is(node, NODE_MAP))
        return node_is(node, NODE_SCALAR) && is_setting(node_text(node)) ? node : NULL;
    struct node *kept = value_map(arena);
    for (size_t i = 0; i < node_entries(node); i++)
        value_put(arena, kept, node_key(node, i), only_settings(arena, &node->children[2 * i + 1]));
    return kept;
}

static void refuse(const struct merge *merge, const struct entry *entry, const char *why)
{
    task_fail(merge->task, "Flux cannot take its values from %.*s %.*s: %s",
              SV(TEXT_AT(entry->reference, "kind")), SV(TEXT_AT(entry->reference, "name")), why);
}

/* Flux merges spec.values in before it sets a path, and again at the end. The first merge shares each map or
 * list that has no map to be merged with, so a path through one of those changes spec.values too, and lasts.
 * A list that has to grow is no longer shared.
 */
static bool reaches_own_values(const struct merge *merge, const struct assignment *assignment)
{
    for (size_t count = 1; count < assignment->steps.len; count++) {
        const struct node *own = target_path_get(merge->own, assignment, count);
        if (!node_is(own, NODE_MAP) || !node_is(target_path_get(merge->result, assignment, count), NODE_MAP))
            return node_is(own, NODE_MAP) || assignment->steps.at[count].index < node_items(own);
    }
    return false;
}

static void merge_path(struct merge *merge, const struct entry *entry)
{
    struct assignments all = {0};
    bool ok = target_path_parse(merge->arena, TEXT_AT(entry->reference, "targetPath"), entry->text,
                                data_is_true(NODE_AT(entry->reference, "literal")), &all);
    for (size_t i = 0; entry->is_secret && merge->secrecy == LEFT_OUT && i < all.len; i++)
        if (!only_settings(merge->arena, all.at[i].value))
            return;
    for (size_t i = 0; ok && i < all.len; i++) {
        if (entry->is_secret && merge->secrecy == STAND_INS)
            put_stand_ins(merge->arena, all.at[i].value);
        if (reaches_own_values(merge, &all.at[i]))
            ok = target_path_set(merge->arena, merge->own, &all.at[i]);
    }
    data_merge(merge->arena, merge->result, merge->own);
    for (size_t i = 0; ok && i < all.len; i++) {
        ok = target_path_set(merge->arena, merge->result, &all.at[i]);
        if (all.at[i].is_integer && (!entry->is_secret || is_setting(node_text(all.at[i].value))))
            VEC_PUSH(merge->arena, merge->integers, all.at[i]);
    }
    if (!ok)
        refuse(merge, entry, "the targetPath or its value is malformed, or does not fit the other values");
}

static void merge_entry(struct merge *merge, const struct entry *entry)
{
    const char *problem = NULL;
    if (TEXT_AT(entry->reference, "targetPath").len) {
        merge_path(merge, entry);
        return;
    }
    struct node *values = data_map(merge->arena, "the value", entry->text, &problem);
    if (problem)
        refuse(merge, entry, problem);
    else if (entry->is_secret && merge->secrecy == STAND_INS)
        put_stand_ins(merge->arena, values);
    else if (entry->is_secret && merge->secrecy == LEFT_OUT)
        values = only_settings(merge->arena, values);
    data_merge(merge->arena, merge->result, values);
}

static struct str merged(struct helm_call *call, const struct entries *entries, enum secrecy secrecy)
{
    struct arena scratch = {0};
    const struct node *own = NODE_AT(task_spec(call->task), "values");
    struct merge merge = {call->task, &scratch, secrecy, value_map(&scratch),
                          node_is(own, NODE_MAP) ? node_flatten(&scratch, own) : value_map(&scratch)};
    for (size_t i = 0; i < entries->len && arena_size(&scratch) <= (size_t)MAX_MERGE_MIB << 20; i++)
        merge_entry(&merge, &entries->at[i]);
    if (arena_size(&scratch) > (size_t)MAX_MERGE_MIB << 20)
        task_fail(call->task, "merging its values takes more than %d MiB of memory", MAX_MERGE_MIB);
    else
        data_merge(&scratch, merge.result, merge.own);
    for (size_t i = 0; secrecy == AS_THEY_ARE && i < merge.integers.len; i++) {
        const struct assignment *integer = &merge.integers.at[i];
        struct str last = node_text(target_path_get(merge.result, integer, integer->steps.len));
        if (last.ptr == integer->value->text)
            helm_set(call, integer->path, last, false);
    }
    struct str text = data_text(call->job.stage.arena, merge.result);
    arena_free(&scratch);
    return text;
}

void values_add(struct helm_call *call)
{
    const struct node *references = NODE_AT(task_spec(call->task), "valuesFrom");
    struct entries entries = {0};
    bool has_secrets = false;
    for (size_t i = 0; i < node_items(references); i++)
        find(call, node_item(references, i), &entries);
    for (size_t i = 0; i < entries.len; i++)
        has_secrets |= entries.at[i].is_secret;
    if (call->task->waits)
        return;
    struct str text = merged(call, &entries, AS_THEY_ARE);
    struct str twin = has_secrets ? merged(call, &entries, STAND_INS) : text;
    helm_add_values(call, twin);
    if (str_equal(twin, text))
        return;
    call->with_secrets = text;
    call->without_secrets = merged(call, &entries, LEFT_OUT);
}
