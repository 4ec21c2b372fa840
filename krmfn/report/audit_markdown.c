/* An audit for a comment or a job summary. The answer stands open, and the long parts are folded. */
#include "report/audit_view.h"
#include "report/markdown.h"
#include "report/table.h"

enum { MOST_MOUNTS = 2 };

static void open_fold(struct buf *out, const char *title, size_t count)
{
    buf_printf(out, "\n<details><summary>%s (%zu)</summary>\n\n", title, count);
}

static void close_fold(struct buf *out)
{
    buf_puts(out, "\n</details>\n");
}

static void add_table(struct buf *out, const struct audit_view *view, const struct audit_rows *rows)
{
    const struct str header[] = {STR("CLAIM"),      STR("SIZE"),    STR("MOUNTED BY"),
                                 STR("APPLIED BY"), STR("VOLUME"),  STR("PRUNE"),
                                 STR("UNINSTALL"),  STR("REBUILD"), STR("BACKUP")};
    struct text_table table = {view->arena, COUNT(header)};
    text_table_add(&table, header);
    for (size_t i = 0; i < rows->len; i++) {
        const struct audited *claim = rows->at[i].claim;
        struct audit_rows mounts = audited_mounts(view->arena, claim);
        text_table_add(
            &table, (struct str[]){rows->at[i].name, claim->record->terms.size,
                                   audit_rows_text(view->arena, &mounts, MOST_MOUNTS),
                                   audited_applier(view->arena, claim), audited_volume(claim),
                                   audit_fate_cell(claim->prune), audit_fate_cell(claim->uninstall),
                                   str_of(rebuild_name(claim->rebuild)), str_or(claim->backup, STR("none"))});
    }
    text_table_markdown(out, &table);
}

static void add_groups(struct buf *out, const struct audit_view *view)
{
    struct str counts = audit_other_counts(view);
    for (enum audit_group group = 0; group < (view->is_verbose ? AUDIT_GROUP_COUNT : GROUP_SAFE); group++) {
        if (!view->counts[group])
            continue;
        if (group == GROUP_UNBACKED)
            buf_char(out, '\n');
        else
            open_fold(out, audit_group_title(group), view->counts[group]);
        add_table(out, view, &view->rows[group]);
        if (group != GROUP_UNBACKED)
            close_fold(out);
    }
    if (counts.len && !view->is_verbose)
        buf_printf(out, "\n%.*s.\n", SV(counts));
    if (audit_backup_caveat(view))
        buf_printf(out, "\n%s\n", audit_backup_caveat(view));
}

static void add_entry(struct buf *out, struct str text, const struct audit_rows *names)
{
    buf_puts(out, "- ");
    markdown_add_text(out, text);
    for (size_t i = 0; i < names->len; i++) {
        buf_puts(out, i ? ", " : "\n  - ");
        markdown_add_code(out, names->at[i].name);
    }
    buf_char(out, '\n');
}

static void add_gaps(struct buf *out, const struct audit_view *view)
{
    if (!view->gaps.len)
        return;
    open_fold(out, "Not examined", view->audit->unexamined.len);
    for (size_t i = 0; i < view->gaps.len; i++) {
        add_entry(out, view->gaps.at[i]->reason, &view->gaps.at[i]->parts);
        if (!view->gaps.at[i]->command.len)
            continue;
        buf_puts(out, "  - To fetch it: ");
        markdown_add_code(out, view->gaps.at[i]->command);
        buf_char(out, '\n');
    }
    if (audit_fetch_advice(view))
        buf_printf(out, "\n%s\n", audit_fetch_advice(view));
    close_fold(out);
}

static void add_remarks(struct buf *out, struct arena *arena, const struct audit_remarks *remarks,
                        const char *title)
{
    if (!remarks->len)
        return;
    open_fold(out, title, remarks->len);
    for (size_t i = 0; i < remarks->len; i++) {
        struct audit_rows rows = audit_remark_rows(arena, remarks->at[i]);
        add_entry(out, str_of(remarks->at[i]->text), &rows);
    }
    close_fold(out);
}

void audit_write_markdown(struct buf *out, const void *view)
{
    const struct audit *audit = ((const struct audit_view *)view)->audit;
    buf_printf(out, "**%.*s**\n", SV(audit_answer(view)));
    add_groups(out, view);
    add_gaps(out, view);
    add_remarks(out, audit->arena, &audit->remedies, "Remedies");
    add_remarks(out, audit->arena, &audit->assumptions, "Assumed");
}
