#include "write/shell.h"

#include "yaml/emit.h"

static const struct {
    const char *word, *plural;
} resources[] = {
    [KIND_VOLUME] = {"pv", "persistentvolumes"},
    [KIND_CLAIM] = {"pvc", "persistentvolumeclaims"},
    [KIND_DEPLOYMENT] = {"deployment", "deployments"},
    [KIND_STATEFUL_SET] = {"statefulset", "statefulsets"},
    [KIND_DAEMON_SET] = {"daemonset", "daemonsets"},
    [KIND_POD] = {"pod", "pods"},
    [KIND_NODE] = {"node", "nodes"},
};

/* No object's name holds a control character, so escaping one loses nothing. */
void shell_quote(struct buf *out, struct str text)
{
    buf_char(out, '\'');
    for (struct str part; str_cut(text, '\'', &part, &text);) {
        buf_add_printable(out, part);
        buf_puts(out, "'\\''");
    }
    buf_add_printable(out, text);
    buf_char(out, '\'');
}

void shell_json(struct buf *out, const struct node *value)
{
    struct style style = style_json;
    struct buf json = {0};
    style.is_compact = true;
    style.is_multi_line = false;
    emit_flow(&json, &style, NULL, value, 0);
    shell_quote(out, buf_view(&json));
    buf_free(&json);
}

const char *shell_resource(enum kind kind)
{
    return resources[kind].word;
}

void shell_target(struct buf *out, enum kind kind, struct str namespace, struct str name)
{
    /* kubectl would take a word that starts with a dash for an option. */
    buf_printf(out, "%s%c", resources[kind].word, str_starts(name, "-") ? '/' : ' ');
    shell_quote(out, name);
    if (namespace.len) {
        buf_puts(out, " --namespace=");
        shell_quote(out, namespace);
    }
}

static void add_url_segment(struct buf *out, struct str text)
{
    buf_char(out, '/');
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (char_is_letter(c) || char_is_digit(c) || char_in(c, "-."))
            buf_char(out, c);
        else
            buf_printf(out, "%%%02X", (unsigned char)c);
    }
}

/* Only a raw request can carry a precondition to a deletion. */
void shell_delete(struct buf *out, enum kind kind, struct str namespace, struct str name,
                  const struct node *options)
{
    buf_puts(out, "printf '%s' ");
    shell_json(out, options);
    buf_printf(out, " | kubectl delete --raw '/%s/v1/namespaces",
               kind == KIND_CLAIM || kind == KIND_POD ? "api" : "apis/apps");
    add_url_segment(out, namespace);
    add_url_segment(out, str_of(resources[kind].plural));
    add_url_segment(out, name);
    buf_puts(out, "' -f - >/dev/null");
}

void shell_patch(struct buf *out, enum kind kind, struct str namespace, struct str name,
                 const struct node *patch)
{
    buf_puts(out, "kubectl patch ");
    shell_target(out, kind, namespace, name);
    buf_puts(out, " --type=json -p ");
    shell_json(out, patch);
}

void shell_comment(struct buf *out, struct arena *arena, const struct finding *finding)
{
    buf_printf(out, "# %s: ", severity_name(finding->severity));
    if (finding->place.subject) {
        buf_add_printable(out, str_of(subject_title(arena, finding->place.subject)));
        buf_puts(out, ": ");
    }
    buf_add_printable(out, str_of(finding->message));
    buf_printf(out, " [%s]\n#   ", finding->rule->id);
    buf_add_printable(out, str_of(finding->remedy));
    buf_char(out, '\n');
}
