#include "catalog/operators/reference.h"

#include "catalog/operators/descriptor.h"
#include "catalog/operators/expression.h"

/* The conditions of one table, which stand below it with numbers. */
struct footnotes {
    struct arena arena;
    VEC(const char *) all;
};

static void add_name(struct buf *out, struct str text);

/* Shows the last choice, which holds when nothing else is set. Items mostly have a name. */
static void add_value(struct buf *out, struct str value)
{
    struct str last = {0};
    bool names_item = str_starts(value, ".name|") || str_starts(value, "^name|");
    while (expression_next(&value, "|", &last) && !names_item)
        continue;
    if (str_starts(last, "'")) {
        add_name(out, str_slice(last, 1, last.len - 1));
        return;
    }
    struct str path;
    str_cut_last(last, '/', &path, &last);
    bool is_item_name = last.len > strlen("name") && str_ends(last, "name");
    if (!is_item_name)
        str_cut_last(last, '.', &path, &last);
    if (is_item_name)
        buf_puts(out, last.ptr[0] == '^' ? "SET" : "ITEM");
    for (size_t i = 0; !is_item_name && i < last.len; i++)
        if (char_is_letter(last.ptr[i]))
            buf_char(out, (char)(char_lower(last.ptr[i]) - 'a' + 'A'));
}

static void add_name(struct buf *out, struct str text)
{
    for (struct str plain, value = {0}; str_cut(text, '{', &plain, &text);) {
        buf_add(out, plain);
        expression_next(&text, "}", &value);
        add_value(out, value);
    }
    buf_add(out, text);
}

static size_t footnote(struct footnotes *notes, const char *condition)
{
    for (size_t i = 0; i < notes->all.len; i++)
        if (strcmp(notes->all.at[i], condition) == 0)
            return i + 1;
    VEC_PUSH(&notes->arena, notes->all, condition);
    return notes->all.len;
}

static void add_deletion(struct buf *out, struct footnotes *notes, const struct deletion_rule *rule)
{
    if (!rule->when)
        buf_puts(out, " | kept");
    else if (strcmp(rule->when, DELETED_ALWAYS) == 0)
        buf_puts(out, " | **deleted**");
    else
        buf_printf(out, " | **deleted** if (%zu)", footnote(notes, rule->when));
    if (rule->when && rule->spares_data)
        buf_puts(out, ", data spared");
}

static void add_part(struct buf *out, struct footnotes *notes, const char *kind,
                     const struct claim_part *part)
{
    static const char *const reactions[] = {
        [REACTION_IGNORED] = "ignored",
        [REACTION_REFUSED] = "refused",
        [REACTION_STUCK] = "stuck",
        [REACTION_NEW_SET] = "new set",
    };
    buf_printf(out, "| %s | `", kind);
    add_name(out, str_of(part->name));
    buf_char(out, '`');
    if (part->each)
        buf_printf(out, " for `%s`", part->each);
    add_deletion(out, notes, &part->with_resource);
    if (part->count)
        add_deletion(out, notes, &part->on_scale_down);
    else
        buf_puts(out, " | ");
    if (part->removal_refused)
        buf_puts(out, " | refused");
    else
        add_deletion(out, notes, &part->on_removal);
    buf_printf(out, " | %s | %s |\n", reactions[part->smaller], reactions[part->other_class]);
}

static void add_operator(struct buf *out, const struct operator_info *info)
{
    buf_printf(out,
               "\n## %s\n\n| kind | claims | resource deleted | scaled down | part removed | smaller size | "
               "another class |\n|---|---|---|---|---|---|---|\n",
               info->title);
    struct footnotes notes = {0};
    for (const struct operator_kind *kind = info->kinds; kind->kind; kind++)
        for (const struct claim_part *part = kind->parts; part->series; part++)
            add_part(out, &notes, part == kind->parts ? kind->kind : "", part);
    for (size_t i = 0; i < notes.all.len; i++)
        buf_printf(out, "%s%zu. `%s`\n", i ? "" : "\n", i + 1, notes.all.at[i]);
    arena_free(&notes.arena);
    for (const char *const *note = info->notes; note && *note; note++)
        buf_printf(out, "\n%s\n", *note);
    buf_printf(out, "\nRead in %s, version %s:", info->repository, info->version);
    for (const char *const *file = info->files; *file; file++)
        buf_printf(out, "\n`%s`%s", *file, file[1] ? "," : ".\n");
}

void operators_reference(struct buf *out)
{
    buf_puts(
        out,
        "# Operators\n\n"
        "claimpin knows the claims that these operators make, from the custom resource alone.\n"
        "`claimpin explain --markdown operators` generates this page.\n\n"
        "In a claim's name, NAME is the resource's name and N an ordinal. ITEM is the name of an item of the "
        "list\nbeside it, and SET the name of the item around that. A `*` stands for what only the cluster "
        "knows. The\nnames are the defaults, and claimpin follows the fields that change them.\n\n"
        "In a condition, `!` means \"not\", and a field that starts with a dot belongs to the item.\n"
        "\"Data spared\" means that the claims which stay have the data, or that the operator moves the data "
        "there first.\n\n"
        "Kubernetes cannot shrink a claim or change its class. An operator meets such an edit in one of "
        "four ways:\n\n"
        "| word | what happens |\n|---|---|\n"
        "| ignored | The claims stay as they are. Only new claims follow the edit. |\n"
        "| refused | The resource is rejected as invalid. An applier that forces then deletes the resource. "
        "|\n"
        "| stuck | The resource is accepted, and the operator fails on it until the edit is undone. |\n"
        "| new set | The operator deletes its StatefulSet and makes another. The claims fare as if the "
        "resource "
        "were deleted. |\n");
    for (const struct operator_info *const *info = operator_catalog; *info; info++)
        add_operator(out, *info);
}
