#include "claims/container.h"

#include "appliers/applier.h"
#include "base/base64.h"
#include "kube/names.h"
#include "yaml/value.h"

/* Of the references that one path may follow, so that variables which name each other come to an end. */
enum { MAX_REFERENCES = 16 };

static const struct object *find_holder(const struct container *container, bool is_secret, struct str name)
{
    struct str kind = is_secret ? STR("Secret") : STR("ConfigMap");
    struct str namespace = container->workload->id.namespace;
    for (size_t i = 0; i < COUNT(container->surroundings.at); i++) {
        const struct snapshot *snapshot = container->surroundings.at[i];
        const struct object *holder = snapshot ? snapshot_other(snapshot, kind, namespace, name) : NULL;
        /* Charts often name the namespace in some objects only. */
        if (snapshot && !holder)
            holder =
                snapshot_other(snapshot, kind, namespace.len ? STR("") : snapshot->sole_namespace.name, name);
        if (holder)
            return holder;
    }
    return NULL;
}

bool env_value_is_secret(const struct env_value *value)
{
    return value->holder && str_is(value->holder->id.kind, "Secret");
}

static struct env_value value_of(struct arena *arena, const struct object *holder, struct str key,
                                 const struct node *node, bool is_encoded)
{
    struct env_value value = {ENV_UNKNOWN, node_text(node), holder, key};
    /* A repository's Secrets come without their values. */
    bool is_rendered = env_value_is_secret(&value) && holder->owner;
    if (str_is(value.text, "${drawn}") || (is_rendered && str_is(value.text, "drawn"))) {
        value.form = ENV_DRAWN;
        return value;
    }
    if (!node || text_is_unknown(value.text) ||
        (is_rendered && (str_is(value.text, "encrypted") || str_starts(value.text, "unknown-"))))
        return value;
    if (is_rendered && str_starts(value.text, "hidden-"))
        value.form = ENV_HASHED;
    else
        value = (struct env_value){ENV_CLEAR, is_encoded ? base64_decode(arena, value.text) : value.text,
                                   holder, key};
    return value;
}

static struct env_value held_value(struct arena *arena, const struct object *holder, struct str key)
{
    if (!holder)
        return (struct env_value){.key = key};
    const struct node *plain = node_get(NODE_AT(holder->root, "stringData"), key);
    return value_of(arena, holder, key, plain ? plain : node_get(NODE_AT(holder->root, "data"), key),
                    !plain && str_is(holder->id.kind, "Secret"));
}

bool env_value_stays(struct arena *arena, const struct env_value *value, const struct owner *owner)
{
    const struct object *holder = value->holder;
    if (!holder || !value->key.len)
        return false;
    const struct applier_rules *rules = applier_rules(owner->applier);
    bool is_plain = node_get(NODE_AT(holder->root, "stringData"), value->key);
    struct path path = PATH(is_plain ? "stringData" : "data", str_copy(arena, value->key).ptr);
    return applier_skips_update(owner->applier, holder, NULL) ||
           (rules->keeps_field && rules->keeps_field(owner, holder, &path));
}

static void set_variable(struct container *container, struct str name, struct env_value value)
{
    struct env_variable *variable = dict_get(&container->variables_by_name, KEY(name));
    if (!variable) {
        variable = NEW(container->arena, struct env_variable);
        dict_add(container->arena, &container->variables_by_name, KEY(name), variable);
        VEC_PUSH(container->arena, container->variables, variable);
    }
    *variable = (struct env_variable){name, value};
}

static void read_env_from(struct container *container, const struct node *source)
{
    struct arena *arena = container->arena;
    struct str secret = TEXT_AT(source, "secretRef", "name");
    struct str name = str_or(secret, TEXT_AT(source, "configMapRef", "name"));
    const struct object *holder = find_holder(container, secret.len > 0, name);
    if (!holder)
        container->unseen_source = str_or(name, container->unseen_source);
    for (const char *const *field = KEYS("data", "stringData"); holder && *field; field++) {
        const struct node *map = node_flatten(arena, NODE_AT(holder->root, *field));
        for (size_t i = 0; i < node_entries(map); i++)
            set_variable(container,
                         str_format(arena, "%.*s%.*s", SV(TEXT_AT(source, "prefix")), SV(node_key(map, i))),
                         value_of(arena, holder, node_key(map, i), node_value(map, i),
                                  secret.len && strcmp(*field, "data") == 0));
    }
}

static struct env_value env_entry(const struct container *container, const struct node *entry)
{
    const struct node *secret = NODE_AT(entry, "valueFrom", "secretKeyRef");
    const struct node *reference = secret ? secret : NODE_AT(entry, "valueFrom", "configMapKeyRef");
    if (reference)
        return held_value(container->arena,
                          find_holder(container, secret != NULL, TEXT_AT(reference, "name")),
                          TEXT_AT(reference, "key"));
    if (!NODE_AT(entry, "value") && !NODE_AT(entry, "valueFrom"))
        return (struct env_value){ENV_CLEAR, .holder = container->workload};
    return value_of(container->arena, container->workload, STR(""), NODE_AT(entry, "value"), false);
}

static void add_words(struct container *container, const struct node *list)
{
    for (size_t i = 0; i < node_items(list); i++) {
        struct str text = node_text(node_item(list, i));
        for (size_t start = 0, end = 0; start < text.len; start = ++end) {
            while (end < text.len && !char_in(text.ptr[end], " \t\r\n;&|\\\"'"))
                end++;
            if (end > start)
                VEC_PUSH(container->arena, container->words, str_slice(text, start, end));
        }
    }
}

static void read_whole(struct container *container)
{
    const struct node *sources = NODE_AT(container->node, "envFrom");
    const struct node *env = NODE_AT(container->node, "env");
    for (size_t i = 0; i < node_items(sources); i++)
        read_env_from(container, node_item(sources, i));
    for (size_t i = 0; i < node_items(env); i++)
        set_variable(container, TEXT_AT(node_item(env, i), "name"), env_entry(container, node_item(env, i)));
    add_words(container, NODE_AT(container->node, "command"));
    container->has_command = container->words.len > 0;
    add_words(container, NODE_AT(container->node, "args"));
}

struct containers containers_of(struct arena *arena, const struct object *workload,
                                struct surroundings surroundings, bool is_whole)
{
    struct containers containers = {0};
    struct container_mounts mounts = pod_mounts(arena, workload);
    size_t mount = 0;
    for (int is_init = 0; is_init < 2; is_init++) {
        const struct node *list = NODE_AT(pod_spec(workload), is_init ? "initContainers" : "containers");
        for (size_t i = 0; i < node_items(list); i++) {
            const struct node *node = node_item(list, i);
            struct container container = {arena,
                                          surroundings,
                                          workload,
                                          node,
                                          TEXT_AT(node, "name"),
                                          image_read(TEXT_AT(node, "image")),
                                          .is_init =
                                              is_init && !str_is(TEXT_AT(node, "restartPolicy"), "Always"),
                                          .is_whole = is_whole};
            /* A mount's path ends in the container's index, volumeMounts and the mount's index. */
            for (; mount < mounts.len && mounts.at[mount].is_in_init_container == is_init &&
                   mounts.at[mount].path.steps[mounts.at[mount].path.len - 3].index == i;
                 mount++) {
                mounts.at[mount].mount_path = path_cleaned(arena, mounts.at[mount].mount_path);
                VEC_PUSH(arena, container.mounts, mounts.at[mount]);
            }
            if (is_whole)
                read_whole(&container);
            VEC_PUSH(arena, containers, container);
        }
    }
    return containers;
}

const struct env_variable *container_variable(const struct container *container, struct str name)
{
    return dict_get(&container->variables_by_name, KEY(name));
}

struct str path_cleaned(struct arena *arena, struct str path)
{
    struct buf clean = {0};
    for (struct str part; str_next_part(&path, '/', &part);)
        if (part.len && !str_is(part, "."))
            buf_printf(&clean, "/%.*s", SV(part));
    return buf_finish(&clean, arena);
}

bool path_is_within(struct str path, struct str folder)
{
    return path.len >= folder.len && str_equal(str_slice(path, 0, folder.len), folder) &&
           (path.len == folder.len || path.ptr[folder.len] == '/');
}

const struct container_mount *container_mount_at(const struct container *container, struct str path)
{
    const struct container_mount *deepest = NULL;
    for (size_t i = 0; i < container->mounts.len; i++) {
        const struct container_mount *mount = &container->mounts.at[i];
        if (path_is_within(path, mount->mount_path) &&
            (!deepest || mount->mount_path.len > deepest->mount_path.len))
            deepest = mount;
    }
    return deepest;
}

/* `source` is a pod volume, or one source of a projected volume. */
static struct env_value file_in(const struct container *container, const struct node *source, struct str file)
{
    const struct node *secret = NODE_AT(source, "secret");
    const struct node *reference = secret ? secret : NODE_AT(source, "configMap");
    const struct node *items = NODE_AT(reference, "items");
    struct str key = node_items(items) ? STR("") : file;
    for (size_t i = 0; i < node_items(items); i++)
        if (str_equal(TEXT_AT(node_item(items, i), "path"), file))
            key = TEXT_AT(node_item(items, i), "key");
    struct str name = str_or(TEXT_AT(reference, "secretName"), TEXT_AT(reference, "name"));
    return held_value(container->arena,
                      key.len && name.len ? find_holder(container, secret != NULL, name) : NULL, key);
}

struct env_value container_file(const struct container *container, struct str path)
{
    const struct container_mount *mount = path.len ? container_mount_at(container, path) : NULL;
    if (!mount)
        return (struct env_value){0};
    const struct node *volume = node_item(container->workload->volumes, mount->pod_volume);
    const struct node *sources = NODE_AT(volume, "projected", "sources");
    struct str file =
        path_cleaned(container->arena, str_format(container->arena, "%.*s/%.*s", SV(mount->sub_path),
                                                  SV(str_slice(path, mount->mount_path.len, path.len))));
    file = str_slice(file, file.len > 0, file.len);
    struct env_value value = file_in(container, volume, file);
    for (size_t i = 0; i < node_items(sources) && !value.text.len; i++)
        value = file_in(container, node_item(sources, i), file);
    return value;
}

/* Kubernetes replaces $(NAME), and a shell ${NAME}. */
static bool expand(const struct container *container, struct str text, struct buf *out, size_t *budget)
{
    for (struct str plain, name; str_cut(text, '$', &plain, &text);) {
        buf_add(out, plain);
        bool is_reference =
            text.len && char_in(text.ptr[0], "({") &&
            str_cut(str_slice(text, 1, text.len), text.ptr[0] == '(' ? ')' : '}', &name, &text);
        const struct env_variable *variable = is_reference ? container_variable(container, name) : NULL;
        if (!variable || variable->value.form != ENV_CLEAR || env_value_is_secret(&variable->value) ||
            !*budget)
            return false;
        --*budget;
        if (!expand(container, variable->value.text, out, budget))
            return false;
    }
    buf_add(out, text);
    return true;
}

struct str container_path(const struct container *container, struct str text)
{
    struct buf expanded = {0};
    bool is_known = expand(container, str_trim(text), &expanded, &(size_t){MAX_REFERENCES});
    struct str path = buf_finish(&expanded, container->arena);
    return is_known && str_starts(path, "/") && !str_contains(path, ",") && !str_contains(path, "..")
               ? path_cleaned(container->arena, path)
               : STR("");
}

struct str container_path_in(const struct container *container, const struct env_value *value)
{
    return value->form == ENV_CLEAR ? container_path(container, value->text) : STR("");
}

static bool is_on(struct str value)
{
    return value.len && !str_is_any_case(value, "false") && !str_is_any_case(value, "no") &&
           !str_is_any_case(value, "off") && !str_is(value, "0");
}

static bool has_value(struct str value, struct str wanted)
{
    return wanted.len ? str_equal(value, wanted) : is_on(value);
}

static bool has_line(struct str text, struct str name, struct str wanted)
{
    for (struct str line, key, value; str_next_part(&text, '\n', &line);)
        if (str_cut(line, '=', &key, &value) && str_equal(str_trim(key), name) &&
            has_value(str_trim(value), wanted))
            return true;
    return false;
}

/* An init container may be the one that copies such a file into its place. */
static bool has_setting_in_file(const struct container *container, struct str name, struct str wanted)
{
    const struct node *volumes = container->is_whole ? container->workload->volumes : NULL;
    for (size_t i = 0; i < node_items(volumes); i++) {
        const struct object *holder =
            find_holder(container, false, TEXT_AT(node_item(volumes, i), "configMap", "name"));
        const struct node *files = holder ? NODE_AT(holder->root, "data") : NULL;
        for (size_t n = 0; n < node_entries(files); n++)
            if (has_line(node_text(node_value(files, n)), name, wanted))
                return true;
    }
    return false;
}

bool container_has_setting(const struct container *container, const char *list)
{
    for (struct str rest = str_of(list), name; str_next_field(&rest, &name);) {
        struct str wanted = {0};
        str_cut(name, '=', &name, &wanted);
        const struct env_variable *variable = container_variable(container, name);
        if (variable && (variable->value.form != ENV_CLEAR || has_value(variable->value.text, wanted)))
            return true;
        for (size_t i = 0; i < container->words.len; i++)
            if (str_equal(container->words.at[i], name) || has_line(container->words.at[i], name, wanted))
                return true;
        if (has_setting_in_file(container, name, wanted))
            return true;
    }
    return false;
}

bool container_calls(const struct container *container, const char *list)
{
    for (size_t i = 0; i < container->words.len; i++) {
        struct str name = container->words.at[i];
        struct str folder;
        str_cut_last(name, '/', &folder, &name);
        /* In pg_dump -U postgres, the last word is no program. */
        struct str before = i ? container->words.at[i - 1] : STR("");
        bool is_value = str_starts(before, "-") && !str_ends(before, "c") && !str_is(before, "--");
        if (!is_value && str_has_field(str_of(list), name))
            return true;
    }
    return false;
}

bool container_user(const struct container *container, size_t *user)
{
    if (!container->is_whole)
        return false;
    struct str own = TEXT_AT(container->node, "securityContext", "runAsUser");
    return str_to_count(str_or(own, TEXT_AT(pod_spec(container->workload), "securityContext", "runAsUser")),
                        user);
}
