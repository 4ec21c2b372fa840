#include "claims/program_files.h"

bool container_mount_is_of_claim(const struct container *container, const struct container_mount *mount)
{
    return mount->template != NOT_FOUND || pod_mount_claim(container->workload, mount).len;
}

bool container_mount_keeps_files(const struct container *container, const struct container_mount *mount)
{
    if (!mount || mount->is_read_only || mount->is_device)
        return false;
    const struct node *volume = node_item(container->workload->volumes, mount->pod_volume);
    for (const char *const *type = KEYS("persistentVolumeClaim", "nfs", "hostPath"); *type; type++)
        if (NODE_AT(volume, *type))
            return !str_is_any_case(TEXT_AT(volume, *type, "readOnly"), "true");
    return mount->template != NOT_FOUND;
}

const struct container_mount *container_mount_below(const struct container *container, struct str folder)
{
    for (size_t i = 0; i < container->mounts.len; i++)
        if (path_is_within(container->mounts.at[i].mount_path, folder) &&
            container_mount_keeps_files(container, &container->mounts.at[i]))
            return &container->mounts.at[i];
    return NULL;
}

/* The last one counts, as `--flag PATH` or `--flag=PATH`. */
static bool read_flag(const struct container *container, struct data_folder *folder)
{
    struct str flags = str_of(container->image.program->folder_flags);
    for (size_t i = container->words.len; i-- > 0;) {
        struct str flag = container->words.at[i];
        struct str value = i + 1 < container->words.len ? container->words.at[i + 1] : STR("");
        struct str joined = {0};
        str_cut(flag, '=', &flag, &joined);
        if (flag.len && str_has_field(flags, flag)) {
            folder->setting = flag;
            folder->path = container_path(container, str_or(joined, value));
            return true;
        }
    }
    return false;
}

static void read_value(const struct container *container, const struct env_variable *variable,
                       struct data_folder *folder)
{
    folder->setting = variable->name;
    folder->path = container_path_in(container, &variable->value);
    folder->is_secret = env_value_is_secret(&variable->value);
    if (variable->value.form == ENV_HASHED)
        folder->digest = variable->value.text;
}

static bool read_variable(const struct container *container, struct data_folder *folder)
{
    for (struct str names = str_of(container->image.family->folder_variables), name;
         str_next_field(&names, &name);) {
        const struct env_variable *variable = container_variable(container, name);
        if (variable && (variable->value.form != ENV_CLEAR || variable->value.text.len)) {
            read_value(container, variable, folder);
            return true;
        }
    }
    return false;
}

/* Whether it starts the server as the image does, at most with more options. */
static bool starts_plainly(const struct container *container)
{
    struct container first = *container;
    if (first.words.len && str_ends(first.words.at[0], "docker-entrypoint.sh")) {
        first.words.at++;
        first.words.len--;
        first.has_command = false;
    }
    first.words.len = first.words.len > 0;
    return !first.words.len || container_calls(&first, container->image.program->servers) ||
           (!first.has_command && str_starts(first.words.at[0], "-"));
}

static bool may_be_configured(const struct container *container)
{
    for (size_t i = 0; i < container->words.len; i++) {
        struct str word = container->words.at[i];
        if (str_contains(word, "conf") || str_contains(word, ".cnf") || str_contains(word, ".toml") ||
            str_is(word, "-f"))
            return true;
    }
    for (struct str paths = str_of(container->image.program->settings_paths), settings;
         str_next_field(&paths, &settings);)
        for (size_t i = 0; i < container->mounts.len; i++) {
            struct str shown = container->mounts.at[i].mount_path;
            if (path_is_within(shown, settings) || path_is_within(settings, shown))
                return true;
        }
    return !starts_plainly(container);
}

static struct str default_path(const struct container *container, const struct default_folder *folder)
{
    const char *major = strstr(folder->path, "MAJOR");
    if (!major)
        return str_of(folder->path);
    return str_format(container->arena, "%.*s%zu%s", (int)(major - folder->path), folder->path,
                      container->image.version.parts[0], major + strlen("MAJOR"));
}

static struct data_folder located(const struct container *container, struct data_folder folder)
{
    folder.mount = folder.path.len ? container_mount_at(container, folder.path) : NULL;
    if (!folder.mount)
        return folder;
    struct str rest = str_slice(folder.path, folder.mount->mount_path.len, folder.path.len);
    folder.inside = path_cleaned(
        container->arena, str_format(container->arena, "%.*s/%.*s", SV(folder.mount->sub_path), SV(rest)));
    const struct default_folder *declared = image_folder(&container->image);
    struct str volume = str_of(declared && declared->is_volume ? declared->path : NULL);
    if (volume.len > folder.mount->mount_path.len && path_is_within(folder.path, volume))
        folder.hidden_by = volume;
    return folder;
}

static bool keeps_files_at(const struct container *container, const char *path)
{
    const struct container_mount *mount = path ? container_mount_at(container, str_of(path)) : NULL;
    return container_mount_keeps_files(container, mount) && str_is(mount->mount_path, path);
}

/* The image's default. If the tag does not tell which that is, or a chart has another, a volume at that very
 * path does. */
static struct str usual_path(const struct container *container)
{
    const struct image_family *family = container->image.family;
    const struct default_folder *usual = image_folder(&container->image);
    if (usual && container_mount_at(container, default_path(container, usual)))
        return default_path(container, usual);
    if (keeps_files_at(container, family->chart_folder))
        return str_of(family->chart_folder);
    for (size_t i = 0; !container->image.version.len && i < COUNT(family->folders); i++)
        if (keeps_files_at(container, family->folders[i].path))
            return str_of(family->folders[i].path);
    return usual ? default_path(container, usual) : STR("");
}

static struct data_folder program_folder(const struct container *container)
{
    struct data_folder folder = {.is_of_program = true};
    if (!container->is_whole)
        return folder;
    if (read_flag(container, &folder))
        return located(container, folder);
    folder.may_be_configured = !starts_plainly(container);
    if (read_variable(container, &folder))
        return located(container, folder);
    folder.path = usual_path(container);
    folder.may_be_configured = may_be_configured(container);
    folder.may_be_inherited = container->unseen_source.len && container->image.family->folder_variables;
    return located(container, folder);
}

struct data_folders container_data_folders(const struct container *container)
{
    struct data_folders folders = {0};
    const struct image_family *family = container->image.family;
    if (family)
        VEC_PUSH(container->arena, folders, program_folder(container));
    for (size_t i = 0; i < container->variables.len; i++) {
        const struct env_variable *variable = container->variables.at[i];
        if (!str_ends(variable->name, "DATA_DIR") ||
            (family && str_has_field(str_of(family->folder_variables), variable->name)))
            continue;
        if (family && !folders.at[0].setting.len)
            folders.at[0].may_be_configured = true;
        struct data_folder folder = {0};
        read_value(container, variable, &folder);
        if (folder.path.len || folder.digest.len)
            VEC_PUSH(container->arena, folders, located(container, folder));
    }
    return folders;
}

const struct container_mount *container_program_mount(const struct container *container,
                                                      const struct data_folder *folder)
{
    if (container_mount_keeps_files(container, folder->mount))
        return folder->mount;
    const struct container_mount *below =
        folder->path.len ? container_mount_below(container, folder->path) : NULL;
    bool is_certain = folder->path.len && !folder->may_be_configured && !folder->may_be_inherited;
    if (below || is_certain)
        return below;
    /* The image's clients, such as pg_dump, keep no files of the server. */
    if (!starts_plainly(container) && !container_calls(container, container->image.program->servers))
        return NULL;
    for (size_t i = 0; i < container->mounts.len; i++)
        if (container_mount_keeps_files(container, &container->mounts.at[i]) &&
            container_mount_is_of_claim(container, &container->mounts.at[i]))
            return &container->mounts.at[i];
    return NULL;
}

/* The first name of the setting that the variable stands for, or an empty text. */
static struct str first_start_setting(const struct program *program, struct str name)
{
    for (size_t i = 0; program && i < COUNT(program->secrets); i++) {
        struct str names = str_of(program->secrets[i]);
        struct str first;
        if (name.len && str_has_field(names, name) && str_next_field(&names, &first))
            return first;
    }
    return STR("");
}

struct data_secrets container_data_secrets(const struct container *container)
{
    struct data_secrets secrets = {0};
    for (size_t i = 0; i < container->variables.len; i++) {
        const struct env_variable *variable = container->variables.at[i];
        bool is_file = str_ends(variable->name, "_FILE");
        struct str name = str_slice(variable->name, 0, variable->name.len - (is_file ? strlen("_FILE") : 0));
        struct data_secret secret = {name, variable->name, variable->value, str_ends(name, "ENCRYPTION_KEY")};
        if (!secret.is_key)
            secret.setting = first_start_setting(container->image.program, name);
        if (!secret.setting.len)
            continue;
        if (is_file) {
            secret.value = container_file(container, container_path_in(container, &variable->value));
            /* The images read such a file with a shell, which drops the last line break. */
            secret.value.text = str_trim(secret.value.text);
        } else if (secret.value.holder == container->workload && str_contains(secret.value.text, "$(")) {
            secret.value.form = ENV_UNKNOWN;
        }
        VEC_PUSH(container->arena, secrets, secret);
    }
    return secrets;
}

const char *data_folder_title(struct arena *arena, const struct container *container,
                              const struct data_folder *folder)
{
    if (folder->is_secret)
        return str_format(arena, "%.*s (from a Secret)", SV(folder->setting)).ptr;
    if (folder->setting.len)
        return str_format(arena, "%.*s (%.*s)", SV(folder->path), SV(folder->setting)).ptr;
    return str_format(arena, "%.*s (the default of %.*s)", SV(folder->path), SV(container->image.text)).ptr;
}

const char *data_secret_title(struct arena *arena, const struct data_secret *secret)
{
    const struct object *holder = secret->value.holder;
    if (!holder || !secret->value.key.len)
        return str_copy(arena, secret->variable).ptr;
    return str_format(arena, "%.*s (the key %.*s of %.*s %.*s)", SV(secret->variable), SV(secret->value.key),
                      SV(holder->id.kind), SV(holder->id.name))
        .ptr;
}
