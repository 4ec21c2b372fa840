#include "repo/unit_objects.h"

#include "repo/kustomize/helm_charts.h"
#include "repo/kustomize/origin.h"
#include "repo/run/secrets.h"
#include "yaml/compare.h"
#include "yaml/draft.h"

#define ORIGIN "config.kubernetes.io/origin"

struct output {
    const struct node *root;
    struct str text;
    struct str origin; /* the file, from the folder that was built */
};

struct outputs {
    struct output *at;
    size_t len, cap;
};

/* claimpin asked for the annotation, so the cluster never sees it. */
static void take_origin(struct arena *arena, struct output *output)
{
    struct path annotations = PATH("metadata", "annotations");
    struct path path = PATH_UNDER(annotations, ORIGIN);
    const char *problem = NULL;
    if (!path_get(output->root, &path))
        return;
    const struct node *origin = data_map(arena, ORIGIN, node_text(path_get(output->root, &path)), &problem);
    /* A patch that replaced all annotations signs as the origin, which says nothing about the file. */
    if (!NODE_AT(origin, "repo") && !str_ends(TEXT_AT(origin, "configuredBy", "kind"), "Transformer"))
        output->origin = str_or(TEXT_AT(origin, "path"), TEXT_AT(origin, "configuredIn"));
    const char *chart = text_find(output->origin, STR(INFLATION_SUFFIX));
    if (chart)
        output->origin.len = (size_t)(chart - output->origin.ptr);
    struct node *root = node_flatten(arena, output->root);
    draft_remove(arena, root, node_entries(path_get(root, &annotations)) > 1 ? &path : &annotations);
    output->root = root;
    output->text = data_text(arena, root);
}

/* A definition's schema is large, and says nothing about storage. */
static void trim_definition(struct arena *arena, struct output *output)
{
    struct node *root = data_pick(arena, output->root, KEYS("apiVersion", "kind", "metadata"));
    value_put(arena, root, STR("spec"),
              data_pick(arena, NODE_AT(output->root, "spec"), KEYS("group", "names")));
    output->root = root;
    output->text = data_text(arena, root);
}

/* `text` comes from secrets_conceal, so it parses. */
static struct outputs *split(struct task *task, struct str text)
{
    struct arena *arena = task->graph->arena;
    text = secrets_rekey(jobs_secrets(&task->graph->renderer->jobs), text);
    struct outputs *outputs = NEW(arena, struct outputs);
    struct documents documents = {0};
    data_parse(arena, source_new(arena, "", text), &documents);
    for (size_t i = 0; i < documents.len; i++) {
        const struct document *document = &documents.at[i];
        struct output output = {&document->root, str_slice(text, document->root.start, document->end)};
        if (str_is(TEXT_AT(output.root, "kind"), "CustomResourceDefinition"))
            trim_definition(arena, &output);
        take_origin(arena, &output);
        VEC_PUSH(arena, *outputs, output);
    }
    return outputs;
}

static struct piece *add(struct task *task, const struct output *output, struct job *job)
{
    struct unit *unit = &task->unit;
    struct piece *piece = NEW(task->graph->arena, struct piece);
    const struct node *root = output->root;
    piece->rendered = (struct rendered){
        .id = {TEXT_AT(root, "kind"), str_or(TEXT_AT(root, "metadata", "namespace"), unit->namespace),
               TEXT_AT(root, "metadata", "name"), TEXT_AT(root, "apiVersion")},
        .text = output->text,
        .root = root,
        .unit = unit,
        .written = unit->owner.place,
        .path = unit->manifest ? unit->manifest->path : NULL,
    };
    piece->rendered.written.subject = &piece->rendered.id;
    piece->job = job;
    VEC_PUSH(task->graph->arena, unit->objects, &piece->rendered);
    return piece;
}

static void finish(struct piece *piece, struct tree_file *file)
{
    const struct rendered *rendered = &piece->rendered;
    if ((piece->file = file))
        written_locate(&piece->rendered, file);
    piece->digest = str_hash(0, rendered->text);
    /* Encrypted values have no fingerprint. */
    if (str_is(rendered->id.kind, "Secret") && str_contains(rendered->text, "encrypted"))
        piece->digest = hash_mix(piece->digest, rendered->document ? node_digest(&rendered->document->root)
                                                : piece->job       ? digest_short(&piece->job->key)
                                                : file             ? digest_short(&file->digest)
                                                                   : 0);
}

void unit_take_output(struct task *task, struct job *job, struct tree_file *folder)
{
    if (!job->parsed)
        job->parsed = split(task, job->output);
    for (size_t i = 0; i < job->parsed->len; i++) {
        const struct output *output = &job->parsed->at[i];
        struct piece *piece = add(task, output, job);
        struct tree_file *file = folder && output->origin.len ? tree_find(folder, output->origin).file : NULL;
        /* A patch that replaces all annotations takes the origin with it. The job's own files may be those
         * of another state. */
        if (folder && !output->origin.len && (file = written_search(&job->stage, &piece->rendered.id)))
            file = tree_find(&folder->tree->root, file->path).file;
        finish(piece, file && file->kind == TREE_FILE ? file : NULL);
    }
}

bool rendered_is_private(const struct rendered *object)
{
    const struct job *job = object ? ((const struct piece *)object)->job : NULL;
    return job ? job->is_private : object && rendered_is_private(object->unit->manifest);
}

void unit_take_object(struct task *task, const struct node *root)
{
    struct output output = {root, data_text(task->graph->arena, root)};
    struct concealed concealed;
    if (str_is(TEXT_AT(root, "kind"), "Secret")) {
        if (secrets_conceal(jobs_secrets(&task->graph->renderer->jobs), "", output.text, &concealed)) {
            task_fail(task, "a Secret that it makes cannot be read");
            return;
        }
        output = split(task, concealed.text)->at[0];
    }
    finish(add(task, &output, NULL), NULL);
}

void unit_take_file(struct task *task, struct tree_file *file)
{
    struct concealed concealed;
    digest_add(&task->inputs, digest_view(&file->digest));
    task_note_text(task, file->text);
    const char *problem =
        secrets_conceal(jobs_secrets(&task->graph->renderer->jobs), tree_name(file), file->text, &concealed);
    if (problem) {
        task_fail(task, "%s", problem);
        return;
    }
    const struct outputs *outputs = split(task, concealed.text);
    for (size_t i = 0; i < outputs->len; i++)
        finish(add(task, &outputs->at[i], NULL), file);
}
