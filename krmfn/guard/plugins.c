#include "guard/plugins.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/rules.h"
#include "repo/files/data.h"
#include "repo/files/disk.h"
#include "source/file.h"

static const char relay_plugin[] = "apiVersion: v1\n"
                                   "type: postrenderer/v1\n"
                                   "name: " RELAY_PLUGIN "\n"
                                   "version: " CLAIMPIN_VERSION "\n"
                                   "runtime: subprocess\n"
                                   "runtimeConfig: {platformCommand: [{command: /bin/sh}]}\n";

/* The folder of each of the user's plugins. */
static struct paths list_plugins(const struct helm *helm)
{
    struct paths found = {0};
    struct str folders = helm_setting(helm, "HELM_PLUGINS");
    for (struct str folder; str_next_part(&folders, ':', &folder);) {
        const char *resolved = path_resolve(helm->arena, str_copy(helm->arena, folder).ptr);
        struct paths names = {0};
        if (resolved)
            folder_list(helm->arena, resolved, &names);
        for (size_t i = 0; i < names.len; i++)
            VEC_PUSH(helm->arena, found, str_format(helm->arena, "%s/%s", resolved, names.at[i]).ptr);
    }
    return found;
}

/* HELM_PLUGINS may be a list, but Helm then finds no downloader plugin. So the plugins are linked instead. */
bool plugins_lend(struct helm *helm, struct child *command)
{
    const char *folder = helm_scratch_path(helm, "plugins");
    if (!folder)
        return false;
    const char *path = str_format(helm->arena, "%s/" RELAY_PLUGIN "/plugin.yaml", folder).ptr;
    if (!disk_create(path, str_of(relay_plugin)))
        return report_errno(helm->findings, "write", path);
    struct paths plugins = list_plugins(helm);
    for (size_t i = 0; i < plugins.len; i++) {
        path = str_format(helm->arena, "%s%s", folder, strrchr(plugins.at[i], '/')).ptr;
        if (access(path, F_OK) != 0 && symlink(plugins.at[i], path) != 0)
            return report_errno(helm->findings, "write", path);
    }
    VEC_PUSH(helm->arena, command->environment, str_format(helm->arena, "HELM_PLUGINS=%s", folder).ptr);
    return true;
}

/* How well an entry of platformCommand fits this machine, by Helm's rules; 0 if it does not. */
static int rate_platform(const struct node *entry)
{
    struct utsname machine;
    struct str system = TEXT_AT(entry, "os");
    struct str architecture = TEXT_AT(entry, "arch");
    if (!system.len || uname(&machine) < 0)
        return !system.len && !architecture.len;
    const char *own = strcmp(machine.machine, "x86_64") == 0    ? "amd64"
                      : strcmp(machine.machine, "aarch64") == 0 ? "arm64"
                                                                : machine.machine;
    if (!str_is_any_case(system, machine.sysname))
        return 0;
    return !architecture.len ? 2 : str_is_any_case(architecture, own) ? 3 : 0;
}

static struct str variable(const struct paths *environment, const char *name)
{
    for (size_t i = 0; i < environment->len; i++)
        if (str_starts(str_of(environment->at[i]), name) && environment->at[i][strlen(name)] == '=')
            return str_of(environment->at[i] + strlen(name) + 1);
    return str_of(getenv(name));
}

/* Replaces $NAME and ${NAME}. */
static const char *expand(struct arena *arena, const struct paths *environment, struct str word)
{
    struct buf text = {0};
    for (struct str before, name; str_cut(word, '$', &before, &word);) {
        buf_add(&text, before);
        if (!str_starts(word, "{") || !str_cut(str_slice(word, 1, word.len), '}', &name, &word)) {
            size_t end = 0;
            while (end < word.len &&
                   (char_is_letter(word.ptr[end]) || char_is_digit(word.ptr[end]) || word.ptr[end] == '_'))
                end++;
            name = str_slice(word, 0, end);
            word = str_slice(word, end, word.len);
        }
        buf_add(&text, name.len ? variable(environment, str_copy(arena, name).ptr) : STR("$"));
    }
    buf_add(&text, word);
    return buf_finish(&text, arena).ptr;
}

static struct child *command_of(struct helm *helm, const char *folder, const struct node *plugin)
{
    struct arena *arena = helm->arena;
    struct str name = TEXT_AT(plugin, "name");
    const struct node *entries = NODE_AT(plugin, "runtimeConfig", "platformCommand");
    const struct node *best = NULL;
    for (size_t i = 0; i < node_items(entries); i++)
        if (rate_platform(node_item(entries, i)) > (best ? rate_platform(best) : 0))
            best = node_item(entries, i);
    struct str command = TEXT_AT(best, "command");
    struct str word;
    if (!str_is(TEXT_AT(plugin, "runtime"), "subprocess") || !str_next_part(&command, ' ', &word)) {
        findings_add(helm->findings, &rule_bad_usage, ERROR, NOWHERE,
                     "claimpin cannot run the post-renderer %.*s: the plugin has no command for this machine",
                     SV(name))
            ->remedy = "Use a plugin with runtime: subprocess.";
        return NULL;
    }
    struct paths environment = {0};
    VEC_PUSH(arena, environment, str_format(arena, "HELM_PLUGIN_NAME=%.*s", SV(name)).ptr);
    VEC_PUSH(arena, environment, str_format(arena, "HELM_PLUGIN_DIR=%s", folder).ptr);
    struct child *child = child_new(&helm->children, expand(arena, &environment, word));
    child->environment = environment;
    while (str_next_part(&command, ' ', &word))
        child_add(child, KEYS(expand(arena, &environment, word)));
    for (size_t i = 0; i < node_items(NODE_AT(best, "args")); i++)
        child_add(child, KEYS(expand(arena, &environment, node_text(node_item(NODE_AT(best, "args"), i)))));
    return child;
}

struct child *plugins_post_renderer(struct helm *helm, struct str name)
{
    struct paths plugins = list_plugins(helm);
    for (size_t i = 0; i < plugins.len; i++) {
        const char *path =
            path_resolve(helm->arena, str_format(helm->arena, "%s/plugin.yaml", plugins.at[i]).ptr);
        const char *problem = NULL;
        struct str text;
        const struct node *plugin =
            path && disk_read(helm->arena, path, &text) ? data_map(helm->arena, path, text, &problem) : NULL;
        if (str_equal(TEXT_AT(plugin, "name"), name) && str_is(TEXT_AT(plugin, "type"), "postrenderer/v1"))
            return command_of(helm, plugins.at[i], plugin);
    }
    findings_add(helm->findings, &rule_bad_usage, ERROR, NOWHERE, "no post-renderer plugin is named %.*s",
                 SV(name))
        ->remedy = "Helm 4 takes the name of a plugin for --post-renderer: see helm plugin list.";
    return NULL;
}
