/* One finding or edit on each line, each printed and freed before the next, so memory stays flat. */
#include "report/json_out.h"
#include "report/report.h"
#include "yaml/emit.h"

static void add_place(cJSON *entry, struct place place)
{
    static const struct subject nobody;
    const struct subject *subject = place.subject ? place.subject : &nobody;
    json_add_text(entry, "file", str_of(place.source ? place.source->name : ""));
    json_add_count(entry, "line", place.source ? source_line(place.source, place.offset) : 0);
    cJSON *object = json_add_object(entry, "object");
    json_add_text(object, "kind", subject->kind);
    json_add_text(object, "namespace", subject->namespace);
    json_add_text(object, "name", subject->name);
}

static cJSON *finding_entry(const struct finding *finding)
{
    cJSON *entry = json_new_object();
    json_add_text(entry, "rule", str_of(finding->rule->id));
    json_add_text(entry, "severity", str_of(severity_name(finding->severity)));
    json_add_text(entry, "message", str_of(finding->message));
    json_add_text(entry, "remedy", str_of(finding->remedy));
    add_place(entry, finding->place);
    if (finding->cluster.len)
        json_add_text(entry, "cluster", finding->cluster);
    if (finding->waiver)
        json_add_text(entry, "waivedBy", str_of(waiver_name(finding->waiver)));
    return entry;
}

static cJSON *edit_entry(const struct edit *edit)
{
    cJSON *entry = json_new_object();
    json_add_text(entry, "op", str_of(edit_op_name(edit->op)));
    add_place(entry, object_place(edit->object));
    cJSON *path = json_add_array(entry, "path");
    for (const struct step *step = edit->steps; step < edit->steps + edit->depth; step++) {
        if (step->key)
            json_add_text(path, NULL, str_of(step->key));
        else
            json_add_count(path, NULL, step->index);
    }
    if (edit->value) { /* as text, since cJSON would round a large integer */
        struct buf value = {0};
        emit_flow(&value, &style_json, NULL, edit->value, 0);
        buf_char(&value, '\0');
        json_add(entry, "value", cJSON_CreateRaw(value.ptr));
        buf_free(&value);
    }
    json_add_text(entry, "rule", str_of(edit->rule->id));
    json_add_text(entry, "reason", str_of(edit->reason));
    return entry;
}

void report_json(struct buf *out, const struct report *report)
{
    buf_puts(out, "{\"findings\": [");
    for (size_t i = 0; i < report->findings->all.len; i++)
        if (report->findings->all.at[i]->severity >= report->least)
            json_finish_line(out, finding_entry(report->findings->all.at[i]));
    buf_puts(out, "\n], \"edits\": [");
    for (size_t i = 0; i < report->edit_count; i++)
        json_finish_line(out, edit_entry(report->edits[i]));
    buf_puts(out, "\n]");
    if (report->lists_waivers && report->findings->waived.len) {
        buf_puts(out, ", \"waived\": [");
        for (size_t i = 0; i < report->findings->waived.len; i++)
            json_finish_line(out, finding_entry(report->findings->waived.at[i]));
        buf_puts(out, "\n]");
    }
    if (report->part.json)
        report->part.json(out, report->part.content);
    buf_puts(out, "}\n");
}
