#include "guard/helm.h"

#include <stdlib.h>

#include "repo/files/disk.h"
#include "source/file.h"
#include "yaml/node.h"

/* helmfile's helmBinary names a program, and takes no arguments. */
#define ONE_WORD_NAME "claimpin-helm"

bool helm_is_claimpin(const char *path)
{
    return str_is(str_of(path), ONE_WORD_NAME) || str_ends(str_of(path), "/" ONE_WORD_NAME);
}

const char *helm_program(void)
{
    const char *named = getenv("HELM_BIN");
    return str_of(named).len && !helm_is_claimpin(named) ? named : "helm";
}

struct child *helm_ask(struct helm *helm, const char *const *words, const char *operand)
{
    struct child *child = child_new(&helm->children, helm_program());
    child_add(child, words);
    for (size_t i = 0; i < helm->call.flags.len; i++)
        if (helm->call.flags.at[i].is_global)
            child_add(child, KEYS(helm_flag_word(helm->arena, &helm->call.flags.at[i])));
    child_add(child, KEYS("--", operand));
    child_capture(child);
    child_start(child);
    return child;
}

struct str helm_setting(const struct helm *helm, const char *name)
{
    struct str rest = helm->settings;
    for (struct str line, key, value; str_next_part(&rest, '\n', &line);)
        if (str_cut(line, '=', &key, &value) && str_is(key, name) && value.len >= strlen("\"\""))
            return str_copy(helm->arena, str_slice(value, 1, value.len - 1));
    return STR("");
}

bool helm_open(struct helm *helm)
{
    if (!children_open(&helm->children, helm->findings))
        return false;
    helm->settings_request = helm_ask(helm, KEYS("env"), NULL);
    return !findings_are_fatal(helm->findings);
}

bool helm_await_settings(struct helm *helm)
{
    struct child *child = helm->settings_request;
    if (!child_wait(child))
        return child_report(child, "ask Helm for its settings");
    helm->settings = buf_view(&child->output->received);
    helm->namespace = helm_setting(helm, "HELM_NAMESPACE");
    /* Helm 4 brought this setting, which saves a call of `helm version`. */
    helm->is_helm3 = !str_contains(helm->settings, "HELM_CONTENT_CACHE=");
    return helm->namespace.len ||
           findings_fail(helm->findings, &rule_program_failed, NOWHERE,
                         "%s env names no namespace, so this is neither Helm 3 nor 4", helm_program());
}

void helm_close(struct helm *helm)
{
    children_close(&helm->children);
    if (helm->scratch)
        disk_remove_all(helm->scratch);
}

const char *helm_scratch_path(struct helm *helm, const char *name)
{
    if (!helm->scratch) {
        struct str parent = str_or(str_of(getenv("TMPDIR")), STR("/tmp"));
        helm->scratch = mkdtemp((char *)str_format(helm->arena, "%.*s/claimpin-helm-XXXXXX", SV(parent)).ptr);
        if (!helm->scratch) {
            report_errno(helm->findings, "make a folder in", parent.ptr);
            return NULL;
        }
    }
    return str_format(helm->arena, "%s/%s", helm->scratch, name).ptr;
}

struct child *helm_command(struct helm *helm, const char *const *left_out)
{
    struct child *child = child_new(&helm->children, helm_program());
    child_add(child, KEYS(helm_action_name(helm->call.action)));
    for (size_t i = 0; i < helm->call.flags.len; i++)
        if (!str_in(str_of(helm->call.flags.at[i].name), left_out))
            child_add(child, KEYS(helm_flag_word(helm->arena, &helm->call.flags.at[i])));
    return child;
}

bool helm_start(struct helm *helm, struct child *command)
{
    child_add(command, KEYS("--"));
    for (size_t i = 0; i < helm->call.operands.len; i++)
        child_add(command, KEYS(helm->call.operands.at[i]));
    return child_start(command);
}
