/* Objects are filed once under what they cover, so that a question costs the same among ten backups as among
 * ten thousand. */
#include "catalog/backups/tool.h"

#include "catalog/backups/disks.h"
#include "kube/pod.h"
#include "kube/selector.h"
#include "yaml/parse.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

static struct key key_in(struct backup_key key, struct str namespace)
{
    return KEY(str_of(key.topic), namespace, key.name, key.detail);
}

static struct key key_anywhere(struct backup_key key)
{
    return key_in(key, STR("/"));
}

void backups_file(struct backups *backups, struct backup_key key, const struct object *object)
{
    dict_add(backups->arena, &backups->filed, key_in(key, key.namespace), object);
    dict_add(backups->arena, &backups->filed, key_anywhere(key), object);
}

struct backup_cursor backups_filed(const struct backups *backups, const struct owner *owner,
                                   struct backup_key key)
{
    const struct link *link = dict_find(&backups->filed, key_in(key, key.namespace));
    if (!link && !str_equal(key.namespace, EVERY_NAMESPACE))
        link = dict_find(&backups->filed, key.namespace.len ? key_in(key, STR("")) : key_anywhere(key));
    return (struct backup_cursor){backups, owner, link};
}

const struct object *backups_next(struct backup_cursor *cursor)
{
    while (cursor->link) {
        const struct object *object = cursor->link->value;
        cursor->link = cursor->link->next;
        if (!cursor->backups->are_apart || !cursor->backups->are_apart(cursor->owner, object->owner))
            return object;
    }
    return NULL;
}

const struct object *backups_first(const struct backups *backups, const struct owner *owner,
                                   struct backup_key key)
{
    struct backup_cursor cursor = backups_filed(backups, owner, key);
    return backups_next(&cursor);
}

struct backup_key backup_name_key(const char *group, const char *kind, struct str namespace, struct str name)
{
    return (struct backup_key){kind, namespace, name, str_of(group)};
}

void backups_file_selector(struct backups *backups, const char *topic, struct str namespace,
                           const struct node *selector, const struct object *object)
{
    struct backup_key key = {topic, namespace};
    size_t at = 0;
    if (!selector_next_required(selector, &at, &key.name, &key.detail))
        key.name = key.detail = STR("");
    backups_file(backups, key, object);
}

const struct object *inquiry_select(struct inquiry *inquiry, const char *topic, struct str namespace,
                                    const struct node *labels,
                                    bool (*accepts)(struct inquiry *, const struct object *))
{
    labels = labels && labels->flags & NODE_HAS_MERGE ? node_flatten(inquiry->arena, labels) : labels;
    for (size_t i = 0; i <= node_entries(labels); i++) {
        struct backup_key key = {topic, namespace};
        if (i < node_entries(labels)) {
            key.name = node_key(labels, i);
            key.detail = node_text(node_value(labels, i));
        }
        struct backup_cursor cursor = backups_filed(inquiry->backups, inquiry->claim->owner, key);
        for (const struct object *object; (object = backups_next(&cursor));)
            if (accepts(inquiry, object))
                return object;
    }
    return NULL;
}

struct str backup_group_of(struct str api_version)
{
    struct str group = STR("");
    str_cut(api_version, '/', &group, &api_version);
    return group;
}

bool backup_object_is(const struct object *object, const char *group, const char *kind)
{
    return object && str_is(object->id.kind, kind) && str_is(backup_group_of(object->id.api_version), group);
}

const char *backup_title(struct arena *arena, const struct object *object)
{
    return str_format(arena, "%.*s/%.*s", SV(object->id.kind), SV(object->id.name)).ptr;
}

bool backup_is_on(const struct node *flag)
{
    bool value = false;
    return scalar_to_bool(node_text(flag), &value) && value;
}

bool backup_may_be_on(const struct node *flag)
{
    return backup_is_on(flag) || text_is_unknown(node_text(flag));
}

bool backup_list_has(const struct node *list, struct str text)
{
    for (size_t i = 0; i < node_items(list); i++)
        if (str_equal(node_text(node_item(list, i)), text))
            return true;
    return false;
}

const struct node *backups_parse(const struct backups *backups, const struct node *scalar)
{
    if (!node_text(scalar).len)
        return NULL;
    struct node *root = notes_get(backups->parsed, scalar);
    if (!root) {
        struct reader reader = {node_text(scalar), backups->arena, .keeps_bulk = true, .keeps_items = true};
        root = NEW(backups->arena, struct node);
        if (!parse_yaml(&reader, 0, reader.text.len, root))
            *root = (struct node){0};
        reader_free(&reader);
        notes_put(backups->arena, backups->parsed, scalar, root);
    }
    return root->kind == NODE_SCALAR ? NULL : root;
}

static bool container_turns_on(const struct node *container, const char *flag, const char *variable)
{
    const struct node *arguments = NODE_AT(container, "args");
    const struct node *variables = NODE_AT(container, "env");
    for (size_t i = 0; i < node_items(arguments); i++) {
        struct str name = node_text(node_item(arguments, i));
        struct str value = STR("true");
        str_cut(name, '=', &name, &value);
        if (str_is(name, flag))
            return str_is_any_case(value, "true");
    }
    for (size_t i = 0; variable && i < node_items(variables); i++)
        if (str_is(TEXT_AT(node_item(variables, i), "name"), variable))
            return backup_may_be_on(NODE_AT(node_item(variables, i), "value"));
    return false;
}

bool backup_workload_turns_on(const struct object *workload, const char *flag, const char *variable)
{
    const struct node *containers = NODE_AT(pod_spec(workload), "containers");
    for (size_t i = 0; i < node_items(containers); i++)
        if (container_turns_on(node_item(containers, i), flag, variable))
            return true;
    return false;
}

bool backup_mount_runs(const struct backup_mount *mount)
{
    enum kind kind = mount->workload->kind;
    return kind_is_workload(kind) && kind != KIND_JOB && kind != KIND_CRON_JOB &&
           workload_replicas(mount->workload) > 0;
}

const struct node *backup_pod_annotations(const struct object *workload)
{
    struct path path = PATH_UNDER(kind_pod_path(workload->kind), "metadata", "annotations");
    return path_get(workload->root, &path);
}

void backup_fault(struct arena *arena, struct backup_faults *faults, const struct object *object,
                  const struct node *node, const char *remedy, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    VEC_PUSH(arena, *faults,
             (struct backup_fault){object, node, str_vformat(arena, format, values).ptr, remedy});
    va_end(values);
}

const struct object *inquiry_find(const struct inquiry *inquiry, const char *group, const char *kind,
                                  struct str namespace, struct str name)
{
    return backups_first(inquiry->backups, inquiry->claim->owner,
                         backup_name_key(group, kind, namespace, name));
}

const struct object *inquiry_populator(struct inquiry *inquiry, const char *group, const char *kind)
{
    const struct node *reference = NODE_AT(inquiry->spec, "dataSourceRef");
    const struct node *source = reference ? reference : NODE_AT(inquiry->spec, "dataSource");
    struct str name = TEXT_AT(source, "name");
    if (!str_is(TEXT_AT(source, "kind"), kind) || !str_is(TEXT_AT(source, "apiGroup"), group))
        return NULL;
    if (!reference) {
        backup_fault(inquiry->arena, &inquiry->answer.faults, NULL, source,
                     "Write dataSourceRef in place of dataSource.",
                     "names %s/%.*s as its dataSource, which the API server drops, so the claim starts empty",
                     kind, SV(name));
        inquiry_no_restore(inquiry, NULL, "%s/%.*s is under dataSource, and needs dataSourceRef", kind,
                           SV(name));
        return NULL;
    }
    const struct object *found = inquiry_find(inquiry, group, kind, inquiry->claim->namespace, name);
    if (!found)
        inquiry_no_restore(inquiry, NULL, "%s/%.*s is not in sight", kind, SV(name));
    return found;
}

bool inquiry_backed_up(struct inquiry *inquiry, const struct object *by)
{
    if (inquiry->answer.backup)
        return false;
    inquiry->answer.backup = backup_title(inquiry->arena, by);
    inquiry->answer.backed_up_by = by;
    return true;
}

bool inquiry_restored(struct inquiry *inquiry, const struct object *by, const char *seed)
{
    if (by->origin == ORIGIN_DUMP)
        return inquiry_no_restore(inquiry, by, "is only in the cluster, so a new cluster lacks it");
    if (seed && inquiry->answer.backup)
        return inquiry_no_restore(inquiry, by, "fills the claim from %s, and not from its own backup", seed);
    if (inquiry->answer.restore)
        return false;
    inquiry->answer.restore = backup_title(inquiry->arena, by);
    inquiry->answer.restored_by = by;
    if (seed)
        inquiry_assume(inquiry, str_format(inquiry->arena,
                                           "%s is all that needs to come back; what was written to "
                                           "the claim since has no backup",
                                           seed)
                                    .ptr);
    return true;
}

static void keep_reason(struct arena *arena, const char **kept, const struct object *by, const char *format,
                        va_list values) PRINTF(4, 0);

static void keep_reason(struct arena *arena, const char **kept, const struct object *by, const char *format,
                        va_list values)
{
    if (*kept)
        return;
    const char *reason = str_vformat(arena, format, values).ptr;
    *kept = by ? str_format(arena, "%s %s", backup_title(arena, by), reason).ptr : reason;
}

bool inquiry_no_backup(struct inquiry *inquiry, const struct object *by, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    keep_reason(inquiry->arena, &inquiry->answer.no_backup, by, format, values);
    va_end(values);
    return false;
}

bool inquiry_no_restore(struct inquiry *inquiry, const struct object *by, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    keep_reason(inquiry->arena, &inquiry->answer.no_restore, by, format, values);
    va_end(values);
    return false;
}

void inquiry_assume(struct inquiry *inquiry, const char *assumption)
{
    VEC_PUSH(inquiry->arena, inquiry->answer.assumptions, assumption);
}

void inquiry_assume_store(struct inquiry *inquiry, struct str url)
{
    struct str host = url;
    struct str rest;
    if (str_contains(url, "://") && str_cut(url, ':', &rest, &host))
        host = str_slice(host, strlen("//"), host.len);
    str_cut(host, '/', &host, &rest);
    str_cut_last(host, '@', &rest, &host);
    str_cut(host, ':', &host, &rest);
    if (disks_host_is_inside(host))
        inquiry_assume(
            inquiry,
            str_format(inquiry->arena,
                       "the object store %.*s, which runs in the cluster, keeps its data outside the cluster",
                       SV(host))
                .ptr);
}

void inquiry_assume_namespace(struct inquiry *inquiry, const struct object *object)
{
    if (!str_equal(object->id.namespace, inquiry->claim->namespace))
        inquiry_assume(inquiry, "the claim and its backup are in the same namespace; pass -n to be sure");
}
