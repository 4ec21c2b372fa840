#include "repo/flux/values.h"

#include "repo/run/secrets.h"
#include "repo/unknown.h"
#include "yaml/scalar.h"

/* Rendered Secrets are concealed, so the value is read from what the program really wrote. */
static bool reveal(struct task *task, const struct piece *piece, struct str key, struct str *value)
{
    struct arena *arena = task->graph->arena;
    const struct rendered *secret = &piece->rendered;
    if (task_halts(task) ||
        (task->waits = piece->job && !jobs_reveal(&task->graph->renderer->jobs, piece->job)))
        return false;
    struct documents documents = {0};
    data_parse(arena, source_new(arena, "", piece->job ? piece->job->unconcealed : piece->file->text),
               &documents);
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        if (str_is(TEXT_AT(root, "kind"), "Secret") &&
            str_equal(TEXT_AT(root, "metadata", "name"), secret->id.name) &&
            str_equal(TEXT_AT(root, "metadata", "namespace"), TEXT_AT(secret->root, "metadata", "namespace")))
            return secrets_value(arena, root, key, value);
    }
    return task_fail(task, "Secret %.*s could not be rendered again", SV(secret->id.name));
}

static void set_path(struct helm_call *call, const struct node *reference, struct str value, bool is_secret)
{
    struct str path = TEXT_AT(reference, "targetPath");
    bool is_literal = data_is_true(NODE_AT(reference, "literal"));
    bool is_quoted = !is_literal && value.len > 1 && char_in(value.ptr[0], "'\"") &&
                     value.ptr[value.len - 1] == value.ptr[0];
    if (is_quoted)
        value = str_slice(value, 1, value.len - 1);
    bool is_typed = !is_quoted && value.len < 6 && scalar_looks_typed(value);
    if (is_literal || (is_secret && !is_typed))
        helm_set_file(call, path, value);
    else
        helm_set(call, path, value, is_quoted);
}

static void add_unknown(struct helm_call *call, const struct node *reference, const char *why)
{
    struct str path = TEXT_AT(reference, "targetPath");
    struct str last = path;
    struct str before;
    str_cut_last(path, '.', &before, &last);
    if (path.len && !unknown_is_switch(last))
        helm_set(call, path, unknown_mark(call->job.stage.arena, STR("")), true);
    else
        task_fail(call->task, "it takes values from %.*s %.*s, which %s", SV(TEXT_AT(reference, "kind")),
                  SV(TEXT_AT(reference, "name")), why);
}

/* A word that the release has in the clear anyway is no secret. */
static void note_secrets(struct helm_call *call, const struct node *values, struct strs *secrets)
{
    struct arena *arena = call->job.stage.arena;
    struct strs all = {0};
    secrets_collect(arena, values, &all);
    for (size_t i = 0; i < all.len; i++)
        if (!text_find(call->task->unit.manifest->text, all.at[i]))
            VEC_PUSH(arena, *secrets, all.at[i]);
    call->job.is_private = true;
}

static void add_reference(struct helm_call *call, const struct node *reference, struct strs *secrets)
{
    struct task *task = call->task;
    struct arena *arena = task->graph->arena;
    struct str kind = TEXT_AT(reference, "kind");
    struct str key = str_or(TEXT_AT(reference, "valuesKey"), STR("values.yaml"));
    const struct piece *piece =
        task_find(task, kind, task->unit.owner.id.namespace, TEXT_AT(reference, "name"));
    bool is_secret = str_is(kind, "Secret");
    bool has_path = TEXT_AT(reference, "targetPath").len;
    struct str value;
    const char *problem = NULL;
    if (piece && !is_secret)
        VEC_PUSH(arena, call->holders, piece);
    if (piece && !str_equal(piece->rendered.id.kind, kind)) {
        add_unknown(call, reference, "is made in the cluster");
    } else if (!piece || !secrets_value(arena, piece->rendered.root, key, &value)) {
        if (!data_is_true(NODE_AT(reference, "optional")))
            add_unknown(call, reference,
                        piece ? str_format(arena, "has no key %.*s", SV(key)).ptr
                              : "is not in the repository");
    } else if (secrets_is_encrypted(value) || (is_secret && !secrets_is_hidden(piece->rendered.root, key))) {
        add_unknown(call, reference, "is encrypted");
    } else if (!is_secret || reveal(task, piece, key, &value)) {
        if (is_secret)
            note_secrets(call, has_path ? value_string(arena, value) : data_map(arena, "", value, &problem),
                         secrets);
        if (has_path)
            set_path(call, reference, value, is_secret);
        else
            helm_add_values(call, value);
    }
}

void values_add(struct helm_call *call, struct strs *secrets)
{
    const struct node *spec = task_spec(call->task);
    const struct node *references = NODE_AT(spec, "valuesFrom");
    for (size_t i = 0; i < node_items(references); i++)
        add_reference(call, node_item(references, i), secrets);
    struct arena *arena = call->job.stage.arena;
    if (node_is(NODE_AT(spec, "values"), NODE_MAP))
        helm_add_values(call, data_text(arena, node_flatten(arena, NODE_AT(spec, "values"))));
}
