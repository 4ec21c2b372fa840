#include "repo/flux/resource_set_template.h"

#include "yaml/emit.h"

/* The real slugify transliterates, and cuts a long text at a word. This one refuses both. */
#define SLUGIFY                                                                                 \
    "{{- define \"slugify\" }}"                                                                 \
    "{{- $slug := lower . | replace \"&\" \"and\" | replace \"@\" \"at\" | replace \"'\" \"\" " \
    "| replace \"\\\"\" \"\" }}"                                                                \
    "{{- $slug = regexReplaceAll \"[^a-z0-9_]+\" $slug \"-\" | trimAll \"-_\" }}"               \
    "{{- if or (gt (len $slug) 63) (regexMatch \"[^ -~]\" .) }}"                                \
    "{{- fail \"slugify is given a text that is long or not ASCII\" }}{{ end }}{{ $slug }}{{- end }}"

static bool can_be_plain(struct str text)
{
    return !char_in(text.ptr[0], " #,[]{}&*!|>'\"%@`") && !str_starts(text, "- ") &&
           !str_starts(text, "? ") && !str_starts(text, "---") && !char_in(text.ptr[text.len - 1], " :") &&
           !str_contains(text, ": ") && !str_contains(text, " #");
}

static void write_scalar(struct buf *out, const struct node *scalar, size_t indent)
{
    struct str text = node_text(scalar);
    if (!str_contains(text, "<<")) {
        emit_scalar(out, &style_yaml, scalar, NULL, false);
    } else if (str_contains(text, "\n")) {
        buf_puts(out, str_ends(text, "\n") ? "|2" : "|2-");
        for (struct str line; str_next_part(&text, '\n', &line);) {
            buf_char(out, '\n');
            buf_spaces(out, indent);
            buf_add(out, line);
        }
    } else if (can_be_plain(text)) {
        buf_add(out, text);
    } else {
        buf_char(out, '\'');
        for (size_t i = 0; i < text.len; i++)
            buf_add(out, text.ptr[i] == '\'' ? STR("''") : str_slice(text, i, i + 1));
        buf_char(out, '\'');
    }
}

/* `indent` is that of the node's own keys or lines. A list in a map stands as far in as the map's keys. */
static void write_node(struct buf *out, const struct node *node, size_t indent)
{
    if (node->kind == NODE_SCALAR) {
        buf_char(out, ' ');
        write_scalar(out, node, indent);
    } else if (!node->len) {
        buf_puts(out, node->kind == NODE_MAP ? " {}" : " []");
    }
    for (size_t i = 0; node->kind != NODE_SCALAR && i < node->len; i++) {
        const struct node *child = &node->children[node->kind == NODE_MAP ? 2 * i + 1 : i];
        buf_char(out, '\n');
        buf_spaces(out, indent);
        if (node->kind == NODE_MAP)
            write_scalar(out, child - 1, indent);
        buf_char(out, node->kind == NODE_MAP ? ':' : '-');
        write_node(out, child, node->kind == NODE_MAP && child->kind == NODE_LIST ? indent : indent + 2);
    }
}

struct str resource_set_text(struct arena *arena, const struct node *resource)
{
    struct buf text = {0};
    write_node(&text, resource, 0);
    buf_char(&text, '\n');
    return buf_finish(&text, arena);
}

static bool is_word_part(char c)
{
    return char_is_letter(c) || char_is_digit(c) || char_in(c, "_.$");
}

/* The length of the string, comment, word or single character that an action goes on with. */
static size_t token_length(struct str text)
{
    size_t len = 1;
    if (char_in(text.ptr[0], "\"'`")) {
        while (len < text.len && text.ptr[len] != text.ptr[0])
            len += text.ptr[len] == '\\' && text.ptr[0] != '`' ? 2 : 1;
        return len < text.len ? len + 1 : text.len;
    }
    if (str_starts(text, "/*"))
        while (len < text.len && !str_ends(str_slice(text, 1, len), "*/"))
            len++;
    while (is_word_part(text.ptr[0]) && len < text.len && is_word_part(text.ptr[len]))
        len++;
    return len;
}

static void add_token(struct task *task, struct buf *out, struct str token, struct helm_template *template)
{
    template->has_condition |= str_in(token, KEYS("if", "with", "ternary"));
    if (str_in(token, KEYS("define", "block")))
        task_fail(task, "its template uses %.*s, which claimpin does not follow", SV(token));
    if (str_is(token, "inputs") || str_starts(token, "inputs."))
        buf_puts(out, "$.");
    buf_add(out, str_is(token, "slugify")      ? STR("include \"slugify\"")
                 : str_is(token, "mustToYaml") ? STR("toYaml")
                                               : token);
}

struct helm_template resource_set_translate(struct task *task, struct str text)
{
    struct helm_template template = {0};
    struct buf out = {0};
    buf_puts(&out, str_contains(text, "slugify") ? SLUGIFY : "");
    for (bool in_action = false; text.len;) {
        size_t len = in_action ? token_length(text) : 1;
        if (str_starts(text, in_action ? ">>" : "<<")) {
            buf_puts(&out, in_action ? "}}" : "{{");
            in_action = !in_action;
            len = 2;
        } else if (in_action) {
            add_token(task, &out, str_slice(text, 0, len), &template);
        } else {
            buf_add(&out, text.ptr[0] == '{' ? STR("{{\"{\"}}") : str_slice(text, 0, 1));
        }
        text = str_slice(text, len, text.len);
    }
    template.text = buf_finish(&out, task->graph->arena);
    return template;
}
