#include "report/fold.h"
#include "report/report.h"
#include "report/wrap.h"
#include "yaml/emit.h"

const char *edit_op_name(enum edit_op op)
{
    static const char *const names[] = {[EDIT_SET] = "set",
                                        [EDIT_REMOVE] = "remove",
                                        [EDIT_APPEND] = "append",
                                        [EDIT_CREATE] = "create",
                                        [EDIT_DROP] = "drop"};
    return names[op];
}

static void add_text(struct buf *out, const struct report *report, size_t indent, struct str text)
{
    if (report->part.wraps) {
        wrap_add(out, NULL, indent, indent ? indent : 4, text);
        return;
    }
    buf_spaces(out, indent);
    buf_add_printable(out, text);
    buf_char(out, '\n');
}

static void add_line(struct buf *out, const struct report *report, struct place place, const char *severity,
                     struct str message, const struct rule *rule)
{
    struct buf line = {0};
    buf_puts(&line, place.source ? place.source->name : "claimpin");
    if (place.source)
        buf_printf(&line, ":%zu", source_line(place.source, place.offset));
    buf_printf(&line, ": %s: ", severity);
    if (place.subject)
        buf_printf(&line, "%s: ", subject_title(report->findings->arena, place.subject));
    buf_add(&line, message);
    buf_printf(&line, " [%s]", rule->id);
    add_text(out, report, 0, buf_view(&line));
    buf_free(&line);
}

static void add_edit(struct buf *out, const struct report *report, const struct edit *edit)
{
    struct buf message = {0};
    struct path path = edit_path(edit);
    buf_printf(&message, "%s%s", edit_op_name(edit->op), path.len ? " " : "");
    path_print(&message, &path);
    if (edit->value && path.len) {
        buf_puts(&message, " = ");
        emit_flow(&message, &style_yaml, NULL, edit->value, 0);
    }
    buf_printf(&message, " (%s)", edit->reason);
    add_line(out, report, object_place(edit->object), "edit", buf_view(&message), edit->rule);
    buf_free(&message);
}

void report_text(struct buf *out, const struct report *report)
{
    struct arena *arena = report->findings->arena;
    struct folded_findings folded = findings_fold(report->findings, report->least);
    struct folded_findings waived = findings_fold_waived(report->findings);
    waived.len *= report->lists_waivers;
    if (report->part.text)
        report->part.text(out, report->part.content);
    if (out->len && (folded.len || waived.len))
        buf_char(out, '\n');
    for (size_t i = 0; i < folded.len; i++) {
        const struct finding *finding = folded.at[i]->first;
        add_line(out, report, finding->place, severity_name(finding->severity),
                 str_of(folded_message(arena, folded.at[i])), finding->rule);
        /* A run of findings with one remedy says it once. */
        if (i + 1 == folded.len || strcmp(folded.at[i + 1]->first->remedy, finding->remedy) != 0)
            add_text(out, report, 2, str_of(finding->remedy));
    }
    for (size_t i = 0; i < waived.len; i++) {
        const struct finding *finding = waived.at[i]->first;
        add_line(out, report, finding->place,
                 str_format(arena, "waived by %s", waiver_name(finding->waiver)).ptr,
                 str_of(folded_message(arena, waived.at[i])), finding->rule);
    }
    for (size_t i = 0; report->lists_edits && i < report->edit_count; i++)
        add_edit(out, report, report->edits[i]);
}
