#include "repo/task.h"

#include "appliers/applier.h"
#include "repo/fields.h"
#include "repo/files/data.h"

enum { MAX_ATTEMPT_MIB = 512 };

const struct unit *unit_of(const struct owner *owner)
{
    return (const struct unit *)owner;
}

const struct task *task_of(const struct unit *unit)
{
    return (const struct task *)unit;
}

uint64_t subject_hash(const struct subject *id)
{
    return str_hash(str_hash(str_hash(0, id->kind), id->namespace), id->name);
}

bool subject_equal(const struct subject *a, const struct subject *b)
{
    return str_equal(a->kind, b->kind) && str_equal(a->namespace, b->namespace) &&
           str_equal(a->name, b->name);
}

bool rendered_makes_claims(const struct rendered *object)
{
    return str_is(object->id.kind, "PersistentVolumeClaim") ||
           node_items(NODE_AT(object->root, "spec", "volumeClaimTemplates"));
}

struct known {
    struct subject id;
    const struct piece *piece;
};

const struct piece *graph_find(const struct graph *graph, const struct subject *id)
{
    for (const struct link *link = table_find(&graph->pieces, subject_hash(id)); link; link = link->next) {
        const struct known *known = link->value;
        if (subject_equal(&known->id, id))
            return known->piece;
    }
    return NULL;
}

void graph_add(struct graph *graph, struct subject id, const struct piece *piece)
{
    struct known known = {id, piece};
    if (!graph_find(graph, &id))
        table_add(graph->arena, &graph->pieces, subject_hash(&id),
                  arena_copy(graph->arena, &known, sizeof known));
}

bool task_fail(struct task *task, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!task->unit.unexamined)
        task->unit.unexamined = str_vformat(task->graph->arena, format, values).ptr;
    va_end(values);
    return false;
}

bool task_halts(const struct task *task)
{
    return task->waits || task->unit.unexamined;
}

bool task_has_memory(struct task *task)
{
    const char *problem = jobs_lack_memory(&task->graph->renderer->jobs);
    if (!problem && (!task->memory_before ||
                     arena_size(task->graph->arena) - task->memory_before <= (size_t)MAX_ATTEMPT_MIB << 20))
        return true;
    task->may_have_children = true; /* its files are not all read */
    return problem ? task_fail(task, "%s", problem)
                   : task_fail(task, "rendering it takes more than %d MiB of memory", MAX_ATTEMPT_MIB);
}

struct task_part task_begin_part(struct task *task, const struct node *settings)
{
    struct task_part part = {task->inputs, task->unit.objects.len, task->unit.unexamined};
    struct arena *arena = task->graph->arena;
    task->inputs = digest_of(data_text(arena, value_entry(arena, "part", node_flatten(arena, settings))));
    return part;
}

void task_end_part(struct task *task, struct task_part part)
{
    if (task->unit.unexamined && !part.had_failed) {
        task->gap = task->gap ? task->gap : task->unit.unexamined;
        task->gap_count++;
        task->unit.unexamined = NULL;
        task->unit.objects.len = part.objects;
        digest_add(&task->gaps, digest_view(&task->inputs));
    }
    digest_add(&part.inputs, digest_view(&task->inputs));
    task->inputs = part.inputs;
}

const struct node *task_spec(const struct task *task)
{
    return NODE_AT(task->unit.owner.root, "spec");
}

bool task_builds_with_flux(const struct task *task)
{
    return applier_rules(task->unit.owner.applier)->builds_with_flux;
}

static struct wanted *want(struct graph *graph, const struct subject *id)
{
    for (const struct link *link = table_find(&graph->wanted_by_id, subject_hash(id)); link;
         link = link->next)
        if (subject_equal(&((const struct wanted *)link->value)->id, id))
            return link->value;
    struct wanted *wanted = NEW(graph->arena, struct wanted);
    wanted->id = *id;
    table_add(graph->arena, &graph->wanted_by_id, subject_hash(id), wanted);
    VEC_PUSH(graph->arena, graph->wanted, wanted);
    return wanted;
}

/* `whole` stands for an object whose kind has no table. */
static void digest_fields(struct digest *digest, struct field_survey survey, uint64_t whole)
{
    survey.digests[FIELD_IDLE] = survey.has_table ? 0 : whole;
    digest_add(digest, (struct str){(const char *)survey.digests, sizeof survey.digests});
}

struct digest task_digest_manifest(const struct task *task)
{
    const struct rendered *manifest = task->unit.manifest;
    struct arena *arena = task->graph->arena;
    if (!manifest)
        return digest_of(STR(""));
    struct digest digest =
        digest_of(data_text(arena, data_pick(arena, manifest->root, KEYS("apiVersion", "kind", "metadata"))));
    digest_fields(&digest, fields_survey(arena, manifest->root), str_hash(0, manifest->text));
    return digest;
}

static void note_survey(struct task *task, struct field_survey survey, const char *whose)
{
    task->sight.unmodelled_digest += survey.digests[FIELD_UNMODELLED];
    if (survey.unmodelled && !task->sight.unmodelled)
        task->sight.unmodelled =
            str_format(task->graph->arena, "claimpin does not model %s of %s", survey.unmodelled, whose).ptr;
}

void task_survey_fields(struct task *task, const struct node *root, const char *whose)
{
    note_survey(task, fields_survey(task->graph->arena, root), whose);
}

/* Of a source, only the fields that can matter count among the inputs. */
static const struct piece *note_piece(struct task *task, const struct piece *piece)
{
    struct arena *arena = task->graph->arena;
    if (!piece)
        return NULL;
    const struct subject *id = &piece->rendered.id;
    struct field_survey survey = fields_survey(arena, piece->rendered.root);
    digest_fields(&task->inputs, survey, piece->digest);
    VEC_PUSH(arena, task->sight.texts, piece->rendered.text);
    note_survey(task, survey, str_format(arena, "its source %.*s/%.*s", SV(id->kind), SV(id->name)).ptr);
    return piece;
}

const struct piece *task_peek(struct task *task, struct subject id)
{
    const struct graph *graph = task->graph;
    const struct piece *piece = graph_find(graph, &id);
    if (!piece) {
        struct wanted *wanted = want(task->graph, &id);
        wanted->is_settled = true;
        piece = wanted->guess = graph->before ? graph_find(graph->before, &id) : NULL;
    }
    return note_piece(task, piece);
}

const struct piece *task_find(struct task *task, struct str kind, struct str namespace, struct str name)
{
    struct subject id = {kind, namespace, name};
    const struct piece *piece = graph_find(task->graph, &id);
    if (!piece) {
        struct wanted *wanted = want(task->graph, &id);
        wanted->is_early |= task_builds_with_flux(task);
        task->sight.lacks_object |= !wanted->is_settled;
        task->waits |= !wanted->is_settled;
        piece = wanted->guess;
    }
    if (!piece)
        VEC_PUSH(task->graph->arena, task->sight.absent, id);
    return note_piece(task, piece);
}

bool char_is_in_name(char c)
{
    return char_is_letter(c) || char_is_digit(c) || char_in(c, "-_");
}

bool text_has_word(struct str text, struct str word)
{
    const char *end = str_chars(text) + text.len;
    for (const char *at = str_chars(text);
         word.len && (at = text_find((struct str){at, (size_t)(end - at)}, word)); at++)
        if ((at == text.ptr || !char_is_in_name(at[-1])) &&
            (at + word.len == end || !char_is_in_name(at[word.len])))
            return true;
    return false;
}

bool text_leads_on(struct str text)
{
    if (str_contains(text, FLUX_HELM "/v") &&
        (str_contains(text, "valuesFiles") || str_contains(text, "ExternalArtifact") ||
         str_contains(text, "HelmChart") || str_contains(text, "flux2-sync")))
        return true;
    return str_contains(text, FLUX_KUSTOMIZE "/v") || str_contains(text, "fluxcd.controlplane.io/v") ||
           str_contains(text, "repoURL:") || str_contains(text, "\"repoURL\"");
}

void task_note_text(struct task *task, struct str text)
{
    task->may_have_children = task->may_have_children || text_leads_on(text);
}

static void note_file(struct task *task, struct tree_file *file)
{
    struct arena *arena = task->graph->arena;
    if (notes_add(arena, &task->sight.noted, file, file))
        VEC_PUSH(arena, task->sight.files, file);
}

/* A chart's values may be large or secret, so they are not kept. */
static void note_stage(struct task *task, const struct job *wish)
{
    struct arena *arena = task->graph->arena;
    task->sight.is_bounded = true;
    task->sight.has_remote_base |= wish->downloads;
    struct texts searched = {0}; /* links can stage one large file thousands of times */
    for (size_t i = 0; i < wish->stage.files.len; i++) {
        const struct staged *file = wish->stage.files.at[i];
        if (file->from)
            note_file(task, file->from);
        else if (wish->program != PROGRAM_HELM)
            VEC_PUSH(arena, task->sight.texts, file->text);
        if (str_is(file->path, FLUX_MANIFEST) || str_ends(file->path, ".tgz"))
            continue;
        if (task->unit.unexamined && texts_add(arena, &searched, digest_view(&file->digest)))
            task_note_text(task, file->text);
        else if (!task->unit.unexamined && task->is_skipped && !file->from)
            task->is_dry &= !text_leads_on(file->text);
    }
}

struct job *task_run(struct task *task, struct job *wish)
{
    struct renderer *renderer = task->graph->renderer;
    struct digest files = stage_digest(&wish->stage);
    digest_add(&task->inputs, digest_view(&files));
    struct job *job = NULL;
    for (size_t i = 0; task->is_dry && i < wish->arguments.len; i++)
        task->sight.arguments = str_hash(task->sight.arguments, str_of(wish->arguments.at[i]));
    if (task->is_dry && !task_halts(task))
        task->waits = task->is_skipped = true;
    if (!task_halts(task) && task_has_memory(task))
        task->waits = !(job = jobs_ask(&renderer->jobs, wish));
    if (job && job->problem)
        task_fail(task, "%s", job->problem);
    if (wish->yields_manifests)
        note_stage(task, wish);
    return task_halts(task) ? NULL : job;
}

struct tree_file *task_read(struct task *task, struct tree_found found, const char *who, struct str path)
{
    struct tree_file *seen = found.file ? found.file : found.obstacle;
    if (!task_has_memory(task))
        return NULL;
    task->sight.is_bounded = true;
    if (seen)
        note_file(task, seen);
    else
        VEC_PUSH(task->graph->arena, task->sight.missing, path);
    if (found.obstacle)
        task_fail(task, "%s", found.obstacle->problem);
    else if (found.leaves)
        task_fail(task, "%s names %.*s, which leads out of the checkout", who, SV(path));
    else if (!found.file)
        task_fail(task, "%s names %.*s, which does not exist", who, SV(path));
    else if (!tree_read(found.file))
        task_fail(task, "%s", found.file->problem);
    else
        return found.file;
    return NULL;
}
