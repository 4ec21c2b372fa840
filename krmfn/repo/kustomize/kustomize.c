#include "repo/kustomize/kustomize.h"

#include "repo/kustomize/helm_charts.h"
#include "repo/unknown.h"

enum role { ROLE_BASE, ROLE_FILE, ROLE_KEYED_FILE, ROLE_FILE_OR_TEXT, ROLE_NESTED, ROLE_PLUGIN, ROLE_HELM };

/* The fields that name files: in a kustomization, in its entries and in a built-in plugin's settings. */
static const struct {
    const char *key;
    enum role role;
} fields[] = {
    {"resources", ROLE_BASE},
    {"bases", ROLE_BASE},
    {"components", ROLE_BASE},
    {"crds", ROLE_FILE},
    {"configurations", ROLE_FILE},
    {"path", ROLE_FILE},
    {"targetFilePath", ROLE_FILE},
    {"env", ROLE_FILE},
    {"envs", ROLE_FILE},
    {"files", ROLE_KEYED_FILE},
    {"paths", ROLE_FILE_OR_TEXT},
    {"patchesStrategicMerge", ROLE_FILE_OR_TEXT},
    {"openapi", ROLE_NESTED},
    {"patches", ROLE_NESTED},
    {"patchesJson6902", ROLE_NESTED},
    {"replacements", ROLE_NESTED},
    {"configMapGenerator", ROLE_NESTED},
    {"secretGenerator", ROLE_NESTED},
    {"generators", ROLE_PLUGIN},
    {"transformers", ROLE_PLUGIN},
    {"validators", ROLE_PLUGIN},
    {"helmCharts", ROLE_HELM},
    {"helmChartInflationGenerator", ROLE_HELM},
};

/* The built-in plugins that name files in none but those fields. One that a later kustomize adds is refused.
 */
static const char *const plugins[] = {
    "AnnotationsTransformer", "ConfigMapGenerator",       "HashTransformer",
    "IAMPolicyGenerator",     "ImageTagTransformer",      "LabelTransformer",
    "NamespaceTransformer",   "PatchJson6902Transformer", "PatchStrategicMergeTransformer",
    "PatchTransformer",       "PrefixSuffixTransformer",  "PrefixTransformer",
    "ReplacementTransformer", "ReplicaCountTransformer",  "SecretGenerator",
    "SuffixTransformer",      "ValueAddTransformer",      NULL,
};

enum { MAX_DEPTH = 100 };

#define UNKNOWN_FILE ".claimpin-unknown"

/* A kustomization that is being staged. */
struct scan {
    struct task *task;
    struct job *job;
    struct tree_file *folder;
    const char *who;
    size_t depth;
    struct str namespace; /* the nearest that it or a kustomization above it sets */
};

static void stage_fields(const struct scan *scan, struct node *map);
static void stage_value(const struct scan *scan, enum role role, struct node *value);

struct tree_file *kustomize_file(struct tree_file *folder)
{
    struct tree_file *file = NULL;
    for (const char *const *name = KEYS("kustomization.yaml", "kustomization.yml", "Kustomization");
         !file && *name; name++)
        file = tree_file_in(folder, *name);
    return file;
}

struct node *kustomize_read(struct task *task, struct tree_file *file)
{
    const char *problem = NULL;
    struct node *map =
        tree_read(file) ? data_map(task->graph->arena, tree_name(file), file->text, &problem) : NULL;
    if (!map) {
        digest_add(&task->inputs, digest_view(&file->digest));
        task_fail(task, "%s", problem ? problem : file->problem);
    }
    return map;
}

struct str kustomize_path(struct arena *arena, const struct tree_file *file)
{
    return str_format(arena, "tree/%s", file->path.ptr);
}

static struct str own_path(struct arena *arena, const struct tree_file *folder)
{
    return str_format(arena, "tree/%s%skustomization.yaml", folder->path.ptr, folder->parent ? "/" : "");
}

/* What kustomize would download, even if a folder of that name is there. */
static bool is_remote(struct str path)
{
    struct str first = path;
    struct str rest;
    str_cut(path, '/', &first, &rest);
    return str_contains(first, ":") || str_contains(first, "@") || str_is_any_case(first, "github.com");
}

static void allow_remote(const struct scan *scan, struct str address)
{
    struct str first = {0};
    struct str rest;
    str_cut(address, ':', &first, &rest);
    /* The address is left out if it may hold a password. */
    struct str shown = str_contains(address, "://") && str_contains(address, "@") ? STR("a URL") : address;
    if (str_contains(address, "..") || str_is_any_case(first, "file") || str_contains(address, "::file"))
        task_fail(scan->task, "%s names %.*s, which leads out of the checkout", scan->who, SV(shown));
    else if (str_contains(address, "=-") || str_contains(address, "=%"))
        task_fail(scan->task, "%s names %.*s, which git could take for an option", scan->who, SV(shown));
    else if (scan->task->graph->renderer->settings->is_offline)
        task_fail(scan->task, "%s names the remote %.*s, and --offline is set", scan->who, SV(shown));
    scan->job->downloads = scan->job->is_volatile = true;
}

/* A link is staged with the way to where it really leads, so it cannot lead anywhere else. */
static struct tree_file *follow(const struct scan *scan, struct str path)
{
    struct staging *stage = &scan->job->stage;
    struct tree_found found = tree_find(scan->folder, path);
    struct tree_file *file = task_read(scan->task, found, scan->who, path);
    for (size_t i = 0; file && i < found.hops.len; i++) {
        struct buf target = {0};
        for (const struct tree_file *up = found.hops.at[i].link->parent; up->parent; up = up->parent)
            buf_puts(&target, "../");
        buf_printf(&target, "./%s", found.hops.at[i].target->path.ptr);
        struct str link = kustomize_path(stage->arena, found.hops.at[i].link);
        struct str text = buf_finish(&target, stage->arena);
        if (!stage_find(stage, link))
            stage_text(stage, link, text)->is_link = true;
    }
    return file;
}

static void stage_plain(const struct scan *scan, struct tree_file *file)
{
    if (file && file->kind == TREE_FILE)
        stage_file(&scan->job->stage, kustomize_path(scan->job->stage.arena, file), file);
}

static bool is_text(struct str value)
{
    return str_contains(value, "\n") || str_starts(str_trim(value), "{");
}

/* kustomize takes text that does not parse for a path after all. */
static void check_text(const struct scan *scan, struct str text)
{
    if (tree_find(scan->folder, text).leaves)
        task_fail(scan->task, "%s holds text that, as a path, leads out of the checkout", scan->who);
}

static void stage_named_file(const struct scan *scan, struct str path)
{
    if (str_contains(path, "://"))
        allow_remote(scan, path);
    else if (path.len)
        stage_plain(scan, follow(scan, path));
}

/* Reserves the place of the folder's kustomization. NULL if it is staged already, or on failure. */
static struct node *enter(const struct scan *outer, struct tree_file *folder, struct scan *inner)
{
    struct staging *stage = &outer->job->stage;
    struct tree_file *file = kustomize_file(folder);
    const struct staged *staged = stage_find(stage, own_path(stage->arena, folder));
    if (!file)
        task_fail(outer->task, "%s names the folder %s, which has no kustomization.yaml", outer->who,
                  tree_name(folder));
    else if (outer->depth > MAX_DEPTH)
        task_fail(outer->task, "kustomizations are nested more than %d deep", MAX_DEPTH);
    if (!file || outer->depth > MAX_DEPTH || (staged && !staged->from && !staged->is_link))
        return NULL;
    *inner =
        (struct scan){outer->task, outer->job, folder, tree_name(file), outer->depth + 1, outer->namespace};
    stage_text(stage, own_path(stage->arena, folder), STR(""));
    return kustomize_read(outer->task, file);
}

static void leave(const struct scan *scan, const struct node *kustomization)
{
    struct staging *stage = &scan->job->stage;
    stage_text(stage, own_path(stage->arena, scan->folder), data_text(stage->arena, kustomization));
}

static bool is_remote_base(const struct scan *scan, struct str path)
{
    const struct tree_file *local = tree_find(scan->folder, path).file;
    return is_remote(path) && (str_contains(path, ":") || !local || local->kind != TREE_FILE);
}

static void try_resource(const struct scan *scan, struct node *entry)
{
    if (is_remote_base(scan, node_text(entry)))
        allow_remote(scan, node_text(entry));
}

static void try_generator(const struct scan *scan, struct node *entry)
{
    stage_value(scan, ROLE_PLUGIN, entry);
}

/* Resources and generators only add objects, so the others can be built without one that fails its trial. */
static void drop_failing(const struct scan *scan, struct node *kustomization, const char *key,
                         void (*attempt)(const struct scan *scan, struct node *entry))
{
    struct arena *arena = scan->job->stage.arena;
    struct task *task = scan->task;
    const struct node *all = NODE_AT(kustomization, key);
    struct node *kept = value_list(arena);
    for (size_t i = 0; i < node_items(all) && !task->unit.unexamined; i++) {
        struct job unused = {scan->job->program, .stage.arena = arena};
        struct scan trial = *scan;
        trial.job = &unused;
        if (!node_item(all, i))
            continue;
        struct task_part part = task_begin_part(task, node_item(all, i));
        attempt(&trial, node_flatten(arena, node_item(all, i)));
        struct digest files = stage_digest(&unused.stage);
        digest_add(&task->inputs, digest_view(&files));
        if (!task->unit.unexamined)
            value_push(arena, kept, node_item(all, i));
        task_end_part(task, part);
    }
    if (!task->unit.unexamined && kept->len != node_items(all))
        data_set(arena, kustomization, str_of(key), kept);
}

static void stage_kustomization(struct scan *scan, struct node *kustomization)
{
    struct arena *arena = scan->job->stage.arena;
    const struct node *inflated = NULL;
    scan->namespace = str_or(TEXT_AT(kustomization, "namespace"), scan->namespace);
    if (scan->task->graph->renderer->settings->is_offline) {
        drop_failing(scan, kustomization, "resources", try_resource);
        drop_failing(scan, kustomization, "bases", try_resource);
    }
    if (scan->job->program == PROGRAM_KUSTOMIZE)
        drop_failing(scan, kustomization, "generators", try_generator);
    if (scan->job->program == PROGRAM_KUSTOMIZE && node_items(NODE_AT(kustomization, "helmCharts"))) {
        inflated = helm_charts_stage(scan->task, scan->job, kustomize_file(scan->folder), kustomization,
                                     scan->namespace);
        data_set(arena, kustomization, STR("helmCharts"), value_list(arena));
    }
    stage_fields(scan, kustomization);
    data_append(arena, kustomization, "resources", inflated);
    /* kustomize refuses one that says nothing. */
    if (scan->task->gap && !NODE_AT(kustomization, "resources"))
        data_set(arena, kustomization, STR("resources"), value_list(arena));
    leave(scan, kustomization);
}

static void stage_base(const struct scan *scan, struct str path)
{
    if (is_remote_base(scan, path)) {
        allow_remote(scan, path);
        return;
    }
    struct tree_file *file = follow(scan, path);
    struct scan inner;
    struct node *kustomization = file && file->kind == TREE_FOLDER ? enter(scan, file, &inner) : NULL;
    stage_plain(scan, file);
    if (kustomization)
        stage_kustomization(&inner, kustomization);
}

/* The paths in a plugin's settings count from the kustomization that uses it. Returns the text to stage. */
static struct str stage_settings(const struct scan *user, const char *name, struct str text)
{
    struct arena *arena = user->job->stage.arena;
    struct documents documents = {0};
    struct buf out = {0};
    const char *problem = data_parse(arena, source_new(arena, name, text), &documents);
    if (problem || user->depth > MAX_DEPTH)
        task_fail(user->task, "%s", problem ? problem : "plugins are nested too deep");
    struct scan scan = *user;
    scan.depth++;
    for (size_t i = 0; user->depth <= MAX_DEPTH && i < documents.len; i++) {
        struct node *settings = node_flatten(arena, &documents.at[i].root);
        struct str kind = TEXT_AT(settings, "kind");
        if (!str_is(TEXT_AT(settings, "apiVersion"), "builtin") || !str_in(kind, plugins))
            task_fail(user->task, "%s needs the plugin or function %.*s, and claimpin runs none", user->who,
                      SV(kind));
        else
            stage_fields(&scan, settings);
        buf_printf(&out, "%s%s", i ? "---\n" : "", data_text(arena, settings).ptr);
    }
    return buf_finish(&out, arena);
}

static void stage_plugin(const struct scan *user, const struct scan *scan, struct str path)
{
    struct staging *stage = &scan->job->stage;
    struct tree_file *file = NULL;
    if (is_remote(path))
        task_fail(scan->task, "%s takes the settings of a plugin from a remote", scan->who);
    else if (!(file = follow(scan, path)))
        return;
    if (!file || !texts_add(stage->arena, &stage->visited,
                            str_format(stage->arena, "%s//%s", user->folder->path.ptr, file->path.ptr)))
        return;
    if (file->kind == TREE_FILE) {
        stage_text(stage, kustomize_path(stage->arena, file),
                   stage_settings(user, tree_name(file), file->text));
        return;
    }
    /* A folder's settings are built first, and the build could change their paths. */
    struct tree_file *own = kustomize_file(file);
    const struct node *kustomization = own ? kustomize_read(scan->task, own) : NULL;
    struct node *plain = data_pick(stage->arena, kustomization, KEYS("apiVersion", "kind", "resources"));
    if (!own || node_entries(plain) != node_entries(kustomization) || scan->depth > MAX_DEPTH) {
        task_fail(scan->task, "%s takes plugins from %s, which is more than a list of resources", scan->who,
                  tree_name(file));
        return;
    }
    struct scan inner = {scan->task, scan->job, file, tree_name(own), scan->depth + 1};
    const struct node *resources = NODE_AT(plain, "resources");
    for (size_t i = 0; i < node_items(resources) && !scan->task->unit.unexamined; i++)
        stage_plugin(user, &inner, node_text(node_item(resources, i)));
    leave(&inner, plain);
}

/* What a generator would download is unknown, like the value of a Secret. It matters only where it is used.
 */
static void stage_unknown_file(const struct scan *scan, struct node *entry)
{
    struct staging *stage = &scan->job->stage;
    struct str key = node_text(entry);
    struct str rest;
    if (!str_cut(key, '=', &key, &rest))
        str_cut_last(key, '/', &rest, &key);
    struct str folder = kustomize_path(stage->arena, scan->folder);
    stage_text(stage, str_format(stage->arena, "%s/" UNKNOWN_FILE, folder.ptr),
               unknown_mark(stage->arena, STR("")));
    *entry = *value_string(stage->arena, str_format(stage->arena, "%.*s=" UNKNOWN_FILE, SV(key)));
}

static void stage_value(const struct scan *scan, enum role role, struct node *value)
{
    struct str text = node_text(value);
    struct str key;
    if (role == ROLE_HELM) {
        task_fail(scan->task, "%s has helmCharts, %s", scan->who,
                  scan->job->program == PROGRAM_FLUX ? "which Flux does not render"
                                                     : "in a form that claimpin does not render");
    } else if (value->kind == NODE_MAP) {
        stage_fields(scan, value);
    } else if (role == ROLE_BASE) {
        stage_base(scan, text);
    } else if (role == ROLE_KEYED_FILE && str_contains(text, "://") &&
               scan->task->graph->renderer->settings->is_offline) {
        stage_unknown_file(scan, value);
    } else if (role == ROLE_FILE || role == ROLE_KEYED_FILE || (role != ROLE_PLUGIN && !is_text(text))) {
        if (role == ROLE_KEYED_FILE)
            str_cut(text, '=', &key, &text);
        stage_named_file(scan, text);
    } else if (!is_text(text)) {
        stage_plugin(scan, scan, text);
    } else {
        if (role == ROLE_PLUGIN)
            *value = *value_string(scan->job->stage.arena, text = stage_settings(scan, scan->who, text));
        check_text(scan, text);
    }
}

/* Go matches keys in any case, and even takes some letters outside ASCII for "s" and "k". */
static void stage_fields(const struct scan *scan, struct node *map)
{
    for (size_t i = 0; i < node_entries(map); i++) {
        struct str key = node_key(map, i);
        struct node *value = &map->children[2 * i + 1];
        for (size_t j = 0; j < key.len; j++)
            if (key.ptr[j] & 0x80)
                task_fail(scan->task, "%s has a key that is not ASCII", scan->who);
        for (size_t j = 0; j < COUNT(fields) && !node_is_null(value); j++) {
            if (!str_is_any_case(key, fields[j].key))
                continue;
            if (value->kind != NODE_LIST)
                stage_value(scan, fields[j].role, value);
            for (size_t k = 0; k < node_items(value); k++)
                if (!node_is_null(&value->children[k]))
                    stage_value(scan, fields[j].role, &value->children[k]);
        }
    }
}

void kustomize_stage(struct task *task, struct job *job, struct tree_file *folder, struct node *kustomization)
{
    struct arena *arena = job->stage.arena;
    struct tree_file *file = kustomize_file(folder);
    struct scan scan = {task, job, folder, tree_name(file ? file : folder)};
    struct node *origins = value_list(arena);
    value_push(arena, origins, value_string(arena, STR("originAnnotations")));
    data_append(arena, kustomization, "buildMetadata", origins);
    leave(&scan, kustomization);
    stage_kustomization(&scan, kustomization);
}

void kustomize_stage_base(struct task *task, struct job *job, struct tree_file *folder, const char *who,
                          struct str path)
{
    stage_base(&(struct scan){task, job, folder, who}, path);
}
