/* Findings as a list, for a comment on a pull request. */
#include "report/fold.h"
#include "report/markdown.h"
#include "report/report.h"

static void add_finding(struct buf *out, struct arena *arena, const struct folded *folded, bool has_remedy)
{
    const struct finding *finding = folded->first;
    const struct place *place = &finding->place;
    if (finding->waiver)
        buf_printf(out, "- **waived by %s** ", waiver_name(finding->waiver));
    else
        buf_printf(out, "- **%s** ", severity_name(finding->severity));
    if (place->subject) {
        markdown_add_code(out, str_of(subject_title(arena, place->subject)));
        buf_puts(out, ": ");
    }
    markdown_add_text(out, str_of(folded_message(arena, folded)));
    buf_printf(out, " (`%s`", finding->rule->id);
    if (place->source) {
        buf_puts(out, ", ");
        markdown_add_code(
            out, str_format(arena, "%s:%zu", place->source->name, source_line(place->source, place->offset)));
    }
    buf_puts(out, ")\n");
    if (!has_remedy)
        return;
    buf_puts(out, "  - What to do: ");
    markdown_add_text(out, str_of(finding->remedy));
    buf_char(out, '\n');
}

void report_markdown(struct buf *out, const struct report *report)
{
    struct folded_findings folded = findings_fold(report->findings, report->least);
    struct folded_findings waived = findings_fold_waived(report->findings);
    waived.len *= report->lists_waivers;
    if (report->part.markdown)
        report->part.markdown(out, report->part.content);
    if (report->part.markdown && (folded.len || waived.len))
        buf_char(out, '\n');
    for (size_t i = 0; i < folded.len; i++)
        add_finding(out, report->findings->arena, folded.at[i],
                    i + 1 == folded.len ||
                        strcmp(folded.at[i + 1]->first->remedy, folded.at[i]->first->remedy) != 0);
    for (size_t i = 0; i < waived.len; i++)
        add_finding(out, report->findings->arena, waived.at[i], false);
}
