#include "catalog/operators/expression.h"

#include "base/buf.h"
#include "kube/names.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

static struct str from(struct str text, size_t start)
{
    return str_slice(text, start < text.len ? start : text.len, text.len);
}

bool expression_next(struct str *rest, const char *separator, struct str *part)
{
    if (!rest->len)
        return false;
    size_t end = 0;
    for (size_t depth = 0; end < rest->len && (depth || !str_starts(from(*rest, end), separator)); end++)
        depth += (size_t)((rest->ptr[end] == '{') - (rest->ptr[end] == '}'));
    *part = str_slice(*rest, 0, end);
    *rest = from(*rest, end + strlen(separator));
    return true;
}

static const struct node *step(struct arena *arena, const struct node *node, struct str key)
{
    if (!node_is(node, NODE_LIST))
        return node_get(node, key);
    struct node *found = value_list(arena);
    for (size_t i = 0; i < node_items(node); i++)
        value_push(arena, found, step(arena, node_item(node, i), key));
    return found->len ? found : NULL;
}

static const struct node *field(const struct expression_scope *scope, struct str path)
{
    if (str_is(path, "name"))
        return NODE_AT(scope->root, "metadata", "name");
    if (str_is(path, "n"))
        return value_string(scope->arena, scope->ordinal);
    if (str_is(path, "k") || str_is(path, "i"))
        return value_string(
            scope->arena, str_format(scope->arena, "%zu", path.ptr[0] == 'k' ? scope->repeat : scope->index));
    const struct node *node = path.ptr[0] == '.'   ? scope->item
                              : path.ptr[0] == '^' ? scope->outer
                                                   : scope->root;
    struct str dotted = {0};
    path = from(path, char_in(path.ptr[0], ".^"));
    str_cut(path, '[', &path, &dotted);
    for (struct str key; expression_next(&path, ".", &key);)
        node = step(scope->arena, node, key);
    return dotted.len ? node_get(node, str_slice(dotted, 0, dotted.len - 1)) : node;
}

static enum truth equals(const struct node *node, struct str word)
{
    enum truth truth = TRUTH_NO;
    for (size_t i = 0; i < node_items(node); i++) {
        enum truth item = equals(node_item(node, i), word);
        truth = item > truth ? item : truth;
    }
    if (str_equal(node_text(node), word))
        return TRUTH_YES;
    return text_is_unknown(node_text(node)) ? TRUTH_MAYBE : truth;
}

static enum truth is_set(const struct node *node)
{
    bool value = node != NULL;
    if (node_is(node, NODE_LIST))
        value = node_items(node);
    else if (node_is(node, NODE_SCALAR) && !scalar_to_bool(node_text(node), &value))
        value = node_text(node).len && !str_is(node_text(node), "0");
    return value ? TRUTH_YES : TRUTH_NO;
}

static enum truth term_holds(const struct expression_scope *scope, struct str term)
{
    if (str_starts(term, "!"))
        return (enum truth)(TRUTH_YES - term_holds(scope, from(term, 1)));
    struct str word;
    if (!str_cut(term, '=', &term, &word))
        return is_set(field(scope, term));
    const struct node *node = field(scope, term);
    word = expression_text(scope, word);
    bool wanted;
    bool value;
    if (scalar_to_bool(word, &wanted) && scalar_to_bool(node_text(node), &value))
        return wanted == value ? TRUTH_YES : TRUTH_NO;
    return equals(node, word);
}

enum truth expression_holds(const struct expression_scope *scope, struct str condition)
{
    enum truth any = TRUTH_NO;
    for (struct str terms; expression_next(&condition, " or ", &terms);) {
        enum truth all = TRUTH_YES;
        for (struct str term; expression_next(&terms, " and ", &term);) {
            enum truth truth = term_holds(scope, term);
            all = truth < all ? truth : all;
        }
        any = all > any ? all : any;
    }
    return any;
}

const struct node *expression_value(const struct expression_scope *scope, struct str value)
{
    for (struct str choice; expression_next(&value, "|", &choice);) {
        struct str head;
        expression_next(&choice, "?", &head);
        if (choice.len && expression_holds(scope, head) != TRUTH_YES)
            continue;
        choice = str_or(choice, head);
        if (str_starts(choice, "'"))
            return value_string(scope->arena, expression_text(scope, str_slice(choice, 1, choice.len - 1)));
        if (choice.len && char_is_digit(choice.ptr[0]))
            return value_string(scope->arena, choice);
        const struct node *node = field(scope, choice);
        /* Go reads an empty text as one that is not set, so it gives way to a later choice. */
        if (node && (!value.len || !node_is(node, NODE_SCALAR) || node_text(node).len))
            return node;
    }
    return NULL;
}

struct str expression_text(const struct expression_scope *scope, struct str text)
{
    struct buf out = {0};
    for (struct str plain, value = {0}; str_cut(text, '{', &plain, &text);) {
        buf_add(&out, plain);
        expression_next(&text, "}", &value);
        buf_add(&out, node_text(expression_value(scope, value)));
    }
    buf_add(&out, text);
    return buf_finish(&out, scope->arena);
}
