#include "guard/arguments.h"

#include "base/closest.h"
#include "base/rules.h"
#include "yaml/node.h"

enum { TAKES_VALUE = 1 << 0, GLOBAL = 1 << 1, OWN = 1 << 2 };

#define OWN_SWITCHES "carry-over", "strict", "quiet", "verbose"
#define OWN_VALUES "config", "discard", "pin", "existing-claim", "with", "format", "report"

const char *const helm_own_options[] = {OWN_SWITCHES, OWN_VALUES, NULL};

/* The flags of install, upgrade, rollback and uninstall in Helm 3.19 and 4.2. One whose value is optional,
 * such as --wait, never takes the next word, and so is a switch. */
static const struct flag_group {
    unsigned traits;
    const char *const *names;
} groups[] = {
    {OWN, KEYS(OWN_SWITCHES)},
    {OWN | TAKES_VALUE, KEYS(OWN_VALUES)},
    {GLOBAL, KEYS("debug", "kube-insecure-skip-tls-verify")},
    {GLOBAL | TAKES_VALUE,
     KEYS("burst-limit", "color", "colour", "content-cache", "kube-apiserver", "kube-as-group",
          "kube-as-user", "kube-ca-file", "kube-context", "kube-tls-server-name", "kube-token", "kubeconfig",
          "namespace", "qps", "registry-config", "repository-cache", "repository-config", "v")},
    {0, KEYS("atomic", "cleanup-on-fail", "create-namespace", "dependency-update", "devel",
             "disable-openapi-validation", "dry-run", "enable-dns", "force", "force-conflicts",
             "force-replace", "generate-name", "help", "hide-notes", "hide-secret", "ignore-not-found",
             "insecure-skip-tls-verify", "install", "keep-history", "no-hooks", "pass-credentials",
             "plain-http", "recreate-pods", "render-subchart-notes", "replace", "reset-then-reuse-values",
             "reset-values", "reuse-values", "rollback-on-failure", "skip-crds", "skip-schema-validation",
             "take-ownership", "verify", "wait", "wait-for-jobs")},
    {TAKES_VALUE, KEYS("ca-file", "cascade", "cert-file", "description", "history-max", "key-file", "keyring",
                       "labels", "name-template", "output", "password", "post-renderer", "post-renderer-args",
                       "repo", "server-side", "set", "set-file", "set-json", "set-literal", "set-string",
                       "timeout", "username", "values", "version")},
};

static const struct {
    char letter;
    const char *name;
} letters[] = {{'c', "config"}, {'f', "values"},    {'g', "generate-name"}, {'h', "help"},  {'i', "install"},
               {'l', "labels"}, {'n', "namespace"}, {'o', "output"},        {'q', "quiet"}, {'v', "v"}};

static const char *const *const action_names[] = {
    [HELM_INSTALL] = KEYS("install"),
    [HELM_UPGRADE] = KEYS("upgrade"),
    [HELM_ROLLBACK] = KEYS("rollback"),
    [HELM_UNINSTALL] = KEYS("uninstall", "del", "delete", "un"),
};

struct parser {
    struct helm_call *call;
    struct findings *findings;
    const char **next, **end;
    bool has_local_flag; /* in front of the subcommand, where Helm reads it by other rules */
};

enum helm_action helm_action_named(const char *word)
{
    for (enum helm_action action = HELM_INSTALL; action <= HELM_UNINSTALL; action++)
        if (str_in(str_of(word), action_names[action]))
            return action;
    return HELM_UNGUARDED;
}

const char *helm_action_name(enum helm_action action)
{
    return action_names[action][0];
}

bool helm_text_is_false(struct str text)
{
    return str_in(text, KEYS("0", "f", "F", "false", "False", "FALSE"));
}

static const struct flag_group *group_of(const struct parser *parser, struct str name)
{
    /* Helm 4's install has a switch of this name, and its other subcommands an option. */
    if (str_is(name, "server-side") && parser->call->action == HELM_INSTALL)
        name = STR("wait");
    for (size_t i = 0; i < COUNT(groups); i++)
        if (str_in(name, groups[i].names))
            return &groups[i];
    return NULL;
}

static bool refuse_unknown(const struct parser *parser, struct str flag)
{
    struct arena *arena = parser->findings->arena;
    struct closest closest = {.wanted = flag};
    for (size_t i = 0; i < COUNT(groups); i++)
        for (const char *const *name = groups[i].names; *name; name++)
            closest_offer(&closest, str_format(arena, "--%s", *name));
    findings_add(parser->findings, &rule_bad_usage, ERROR, NOWHERE,
                 "claimpin does not know the flag %.*s, so it cannot tell which release Helm would change%s",
                 SV(flag), closest_hint(arena, &closest))
        ->remedy = "If a newer Helm has the flag, write it as --flag=VALUE, or as --flag=true for a switch.";
    return false;
}

static bool may_choose_target(struct str name)
{
    return str_starts(name, "kube") || str_contains(name, "namespace") || str_contains(name, "context") ||
           str_contains(name, "release") || str_contains(name, "post-render");
}

/* `value` is NULL unless the word itself holds one. */
static bool take_flag(struct parser *parser, struct str name, const char *value)
{
    struct helm_call *call = parser->call;
    struct arena *arena = parser->findings->arena;
    const struct flag_group *group = group_of(parser, name);
    unsigned traits = group ? group->traits : 0;
    parser->has_local_flag |= !call->subcommand && !(traits & GLOBAL);
    if (!group && !value)
        return refuse_unknown(parser, str_format(arena, "--%.*s", SV(name)));
    if (!group && may_choose_target(name)) {
        findings_add(parser->findings, &rule_bad_usage, ERROR, NOWHERE,
                     "claimpin does not know the flag --%.*s, which may choose another cluster or release",
                     SV(name))
            ->remedy = "Leave the flag out, or update claimpin.";
        return false;
    }
    if (traits & TAKES_VALUE && !value && parser->next == parser->end)
        return findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "--%.*s needs a value", SV(name));
    if (traits & TAKES_VALUE && !value)
        value = *parser->next++;
    struct helm_flag flag = {str_copy(arena, name).ptr, value, traits & GLOBAL};
    if (str_is(name, "carry-over") && helm_text_is_false(str_of(value)))
        call->ends_carrying = true;
    else if (str_is(name, "carry-over") && str_is(str_of(value), "true"))
        VEC_PUSH(arena, call->own, "--carry-over");
    else if (traits & OWN)
        VEC_PUSH(arena, call->own, helm_flag_word(arena, &flag));
    else
        VEC_PUSH(arena, call->flags, flag);
    return true;
}

/* -x, -xVALUE or -x=VALUE, behind any switches. */
static bool take_letters(struct parser *parser, const char *word)
{
    for (const char *at = word + 1; *at; at++) {
        size_t i = 0;
        while (i < COUNT(letters) && letters[i].letter != *at)
            i++;
        if (i == COUNT(letters))
            return refuse_unknown(parser, str_format(parser->findings->arena, "-%c", *at));
        struct str name = str_of(letters[i].name);
        if (at[1] == '=' && at[2])
            return take_flag(parser, name, at + 2);
        if (group_of(parser, name)->traits & TAKES_VALUE)
            return take_flag(parser, name, at[1] ? at + 1 : NULL);
        take_flag(parser, name, NULL);
    }
    return true;
}

static bool take_option(struct parser *parser, const char *word)
{
    if (word[1] != '-')
        return take_letters(parser, word);
    struct str name = str_of(word + 2);
    struct str value = {0};
    str_cut(name, '=', &name, &value);
    return take_flag(parser, name, value.ptr);
}

static bool names_an_action(struct paths words)
{
    for (size_t i = 0; i < words.len; i++)
        if (helm_action_named(words.at[i]))
            return true;
    return false;
}

static bool refuse_order(struct findings *findings)
{
    findings_add(findings, &rule_bad_usage, ERROR, NOWHERE,
                 "cannot tell which of these words Helm takes for its subcommand")
        ->remedy = "Write the subcommand first, as in claimpin helm upgrade notes ./chart --wait.";
    return false;
}

bool helm_call_parse(struct helm_call *call, struct findings *findings, struct paths words)
{
    struct parser parser = {call, findings, words.at, words.at + words.len};
    size_t before = findings->all.len;
    bool takes_options = true;
    while (parser.next < parser.end && (call->action || !call->subcommand)) {
        const char *word = *parser.next++;
        if (takes_options && strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (takes_options && word[0] == '-' && word[1]) {
            if (take_option(&parser, word))
                continue;
            if (names_an_action(words))
                return false;
            findings->all.len = before; /* Helm will say what is wrong */
            return true;
        } else if (call->subcommand) {
            VEC_PUSH(findings->arena, call->operands, word);
        } else {
            call->subcommand = word;
            call->action = helm_action_named(word);
        }
    }
    bool is_doubtful = parser.has_local_flag || str_in(str_of(call->subcommand), KEYS("", "-"));
    return call->action || !is_doubtful || !names_an_action(words) || refuse_order(findings);
}

const struct helm_flag *helm_call_flag(const struct helm_call *call, const char *name)
{
    for (size_t i = call->flags.len; i--;)
        if (strcmp(call->flags.at[i].name, name) == 0)
            return &call->flags.at[i];
    return NULL;
}

struct str helm_call_value(const struct helm_call *call, const char *name)
{
    const struct helm_flag *flag = helm_call_flag(call, name);
    return str_of(flag ? flag->value : NULL);
}

bool helm_call_has(const struct helm_call *call, const char *name)
{
    return helm_call_flag(call, name) && !helm_text_is_false(helm_call_value(call, name));
}

bool helm_call_is_dry_run(const struct helm_call *call)
{
    return helm_call_has(call, "dry-run") && !str_is(helm_call_value(call, "dry-run"), "none");
}

const char *helm_flag_word(struct arena *arena, const struct helm_flag *flag)
{
    return str_format(arena, "--%s%s%s", flag->name, flag->value ? "=" : "", flag->value ? flag->value : "")
        .ptr;
}
