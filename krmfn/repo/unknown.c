#include "repo/unknown.h"

#include "catalog/operators/request.h"
#include "repo/run/secrets.h"

#define MARK_START "claimpinUnk" /* what is left of a mark that a chart has cut short */

struct str unknown_mark(struct arena *arena, struct str name)
{
    return str_format(arena, UNKNOWN_MARK "%.*s__", SV(name));
}

/* Charts and substitutions may change its case, or cut it short. */
static bool find_mark(struct str text, struct str *name)
{
    size_t known = strlen(MARK_START);
    for (size_t i = 0; i + known <= text.len; i++) {
        if (char_lower(text.ptr[i]) != 'c' || !str_is_any_case(str_slice(text, i, i + known), MARK_START))
            continue;
        *name = str_slice(text, i + strlen(UNKNOWN_MARK) < text.len ? i + strlen(UNKNOWN_MARK) : text.len,
                          text.len);
        const char *end = text_find(*name, STR("__"));
        name->len = end ? (size_t)(end - name->ptr) : 0;
        return true;
    }
    return false;
}

struct str unknown_known_start(struct str text)
{
    size_t end = 0;
    for (struct str rest = text; rest.len; rest = str_slice(text, ++end, text.len))
        if (str_starts(rest, "${") || str_starts(rest, "ENC[") ||
            (rest.len >= strlen(MARK_START) &&
             str_is_any_case(str_slice(rest, 0, strlen(MARK_START)), MARK_START)))
            break;
    return str_slice(text, 0, end);
}

struct search {
    struct arena *arena;
    const char *cause;
};

static void search_text(struct search *search, struct str text)
{
    struct str name;
    if (find_mark(text, &name))
        search->cause = name.len ? str_format(search->arena,
                                              "${%.*s}, which is not set or comes from a Secret; give it "
                                              "with --var %.*s=VALUE",
                                              SV(name), SV(name))
                                       .ptr
                                 : "a value that the repository does not hold in the clear";
    else if (secrets_is_encrypted(text))
        search->cause = "a value that is encrypted with SOPS";
    else if (str_contains(text, SECRET_DERIVED))
        search->cause = "a value from a Secret, which no report may show";
    else if (str_contains(text, "${"))
        search->cause = str_format(search->arena, "%.*s, in which no postBuild substitutes", SV(text)).ptr;
}

static void search_node(struct search *search, const struct node *node)
{
    node = node_resolve(node);
    if (!node || search->cause)
        return;
    search_text(search, node_text(node));
    for (size_t i = 0; i < node_child_count(node); i++)
        search_node(search, &node->children[i]);
}

bool unknown_check(struct task *task, const struct node *node, const char *what)
{
    struct search search = {task->graph->arena};
    search_node(&search, node);
    return !search.cause || task_fail(task, "%s depends on %s", what, search.cause);
}

bool unknown_check_fields(struct task *task, const struct node *map, const char *const *except)
{
    for (size_t i = 0; i < node_entries(map); i++)
        if (!str_in(node_key(map, i), except) &&
            !unknown_check(task, node_value(map, i),
                           str_format(task->graph->arena, "its %.*s", SV(node_key(map, i))).ptr))
            return false;
    return true;
}

bool unknown_is_switch(struct str key)
{
    return str_in(key, KEYS("enabled", "enable", "create", "retain", "keep", "replicas", "replicaCount",
                            "existingClaim", "resourcePolicy"));
}

void unknown_check_switches(struct task *task, const struct node *values)
{
    for (size_t i = 0; i < node_items(values); i++)
        unknown_check_switches(task, node_item(values, i));
    for (size_t i = 0; i < node_entries(values); i++) {
        const struct node *value = node_value(values, i);
        if (node_is(value, NODE_SCALAR) && unknown_is_switch(node_key(values, i)))
            unknown_check(task, value,
                          str_format(task->graph->arena, "the value %.*s", SV(node_key(values, i))).ptr);
        unknown_check_switches(task, value);
    }
}

static bool is_choice(struct str key)
{
    for (const char *const *end = KEYS("type", "mode", "kind", "architecture", "backend"); *end; end++)
        if (key.len >= strlen(*end) && str_is_any_case(str_slice(key, key.len - strlen(*end), key.len), *end))
            return true;
    return false;
}

void unknown_check_choices(struct task *task, const struct node *values, struct str output)
{
    struct arena *arena = task->graph->arena;
    struct str name;
    for (size_t i = 0; i < node_items(values); i++)
        unknown_check_choices(task, node_item(values, i), output);
    for (size_t i = 0; i < node_entries(values); i++) {
        const struct node *value = node_value(values, i);
        if (is_choice(node_key(values, i)) && find_mark(node_text(value), &name) &&
            !text_find(output, unknown_mark(arena, name))) {
            struct task_part part = task_begin_part(task, task_spec(task));
            unknown_check(task, value, str_format(arena, "the value %.*s", SV(node_key(values, i))).ptr);
            task_end_part(task, part);
        }
        unknown_check_choices(task, value, output);
    }
}

static void search_fields(struct search *search, const struct node *map, const char *const *keys)
{
    for (; *keys; keys++)
        search_node(search, NODE_AT(map, *keys));
}

static void search_markers(struct search *search, const struct node *map)
{
    for (size_t i = 0; i < node_entries(map); i++)
        for (const char *const *part = KEYS("fluxcd.io/", "helm.sh/", "argoproj.io/"); *part; part++)
            if (str_contains(node_key(map, i), *part) && !str_is(node_key(map, i), "helm.sh/chart"))
                search_node(search, node_value(map, i));
}

/* An operator names its claims after the resource. */
static void search_resource(struct search *search, const struct rendered *object)
{
    struct search identity = {search->arena};
    search_fields(&identity, NODE_AT(object->root, "metadata"), KEYS("name", "namespace"));
    search_markers(&identity, NODE_AT(object->root, "metadata", "annotations"));
    search_markers(&identity, NODE_AT(object->root, "metadata", "labels"));
    if (identity.cause &&
        resource_has_storage(
            search->arena, object_new(search->arena, object->root, object->id.api_version, object->id.kind)))
        *search = identity;
}

/* A PV's server or a pod's environment may be unknown: they decide nothing about who has which data. */
static void search_object(struct search *search, const struct rendered *object)
{
    enum kind kind = kind_of(object->id.api_version, object->id.kind);
    const struct node *metadata = NODE_AT(object->root, "metadata");
    const struct node *spec = NODE_AT(object->root, "spec");
    search_fields(search, object->root, KEYS("apiVersion", "kind"));
    if (kind == KIND_OTHER && !str_is(object->id.kind, "Namespace")) {
        search_resource(search, object);
        return;
    }
    const struct node *pod = kind == KIND_CRON_JOB ? NODE_AT(spec, "jobTemplate", "spec", "template", "spec")
                             : kind == KIND_POD    ? spec
                                                   : NODE_AT(spec, "template", "spec");
    const struct node *volumes = NODE_AT(pod, "volumes");
    bool has_storage = !kind_is_workload(kind) || node_items(NODE_AT(spec, "volumeClaimTemplates"));
    for (size_t i = 0; i < node_items(volumes); i++) {
        has_storage |= NODE_AT(node_item(volumes, i), "persistentVolumeClaim") != NULL;
        search_node(search, NODE_AT(node_item(volumes, i), "persistentVolumeClaim"));
    }
    if (!has_storage || kind == KIND_AUTOSCALER)
        return;
    search_fields(search, metadata, KEYS("name", "namespace"));
    search_markers(search, NODE_AT(metadata, "annotations"));
    search_markers(search, NODE_AT(metadata, "labels"));
    search_node(search, NODE_AT(object->root, "reclaimPolicy"));
    if (kind == KIND_CLAIM)
        search_node(search, spec);
    if (kind == KIND_VOLUME)
        search_fields(search, spec,
                      KEYS("claimRef", "persistentVolumeReclaimPolicy", "storageClassName", "capacity",
                           "accessModes", "volumeMode"));
    if (kind == KIND_STATEFUL_SET)
        search_fields(
            search, spec,
            KEYS("replicas", "ordinals", "volumeClaimTemplates", "persistentVolumeClaimRetentionPolicy"));
}

/* Its name may be what must not be shown. */
static const char *title(struct search search, const struct rendered *object)
{
    search.cause = NULL;
    search_text(&search, object->id.kind);
    if (search.cause)
        return "the kind of an object";
    search_text(&search, object->id.name);
    if (!search.cause)
        return str_format(search.arena, "%.*s %.*s", SV(object->id.kind), SV(object->id.name)).ptr;
    return str_format(search.arena, "the name of a %.*s", SV(object->id.kind)).ptr;
}

void unknown_drop_objects(struct task *task)
{
    struct unit *unit = &task->unit;
    size_t kept = 0;
    if (task_halts(task) && !task->is_partial)
        return;
    for (size_t i = 0; i < unit->objects.len; i++) {
        struct rendered *object = unit->objects.at[i];
        struct search search = {task->graph->arena};
        search_object(&search, object);
        if (search.cause) {
            task_fail(task, "%s depends on %s", title(search, object), search.cause);
            task->is_partial = true;
        } else {
            unit->objects.at[kept++] = object;
        }
    }
    unit->objects.len = kept;
}
