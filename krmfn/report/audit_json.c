/* An audit as fields of the JSON report, which leaves nothing out. */
#include "report/audit_view.h"
#include "report/json_out.h"

static cJSON *claim_entry(struct arena *arena, const struct audited *claim)
{
    cJSON *entry = json_new_object();
    json_add_text(entry, "namespace", claim->record->item.id.namespace);
    json_add_text(entry, "name", claim->record->item.id.name);
    json_add_text(entry, "size", claim->record->terms.size);
    json_add_text(entry, "class", claim->record->terms.class);
    json_add_text(entry, "volume", audited_volume(claim));
    cJSON *mounts = json_add_array(entry, "mountedBy");
    struct audit_rows names = audited_mounts(arena, claim);
    for (size_t i = 0; i < names.len; i++)
        json_add_text(mounts, NULL, names.at[i].name);
    const struct item *maker = claim->record->maker;
    json_add_text(entry, "madeBy",
                  maker ? str_format(arena, "%.*s/%.*s", SV(maker->id.kind), SV(maker->id.name)) : STR(""));
    json_add_text(entry, "appliedBy", audited_applier(arena, claim));
    json_add_text(entry, "file", str_of(claim->place.source ? claim->place.source->name : ""));
    json_add_text(entry, "prune", str_of(data_fate_name(claim->prune)));
    json_add_text(entry, "uninstall", str_of(data_fate_name(claim->uninstall)));
    json_add_text(entry, "rebuild", str_of(rebuild_name(claim->rebuild)));
    json_add_text(entry, "backup", str_or(claim->backup, STR("none")));
    json_add(entry, "expendable", cJSON_CreateBool(claim->is_expendable));
    return entry;
}

static cJSON *unexamined_entry(const struct unexamined *unexamined)
{
    cJSON *entry = json_new_object();
    json_add_text(entry, "kind", unexamined->id.kind);
    json_add_text(entry, "namespace", unexamined->id.namespace);
    json_add_text(entry, "name", unexamined->id.name);
    json_add_text(entry, "reason", str_of(unexamined->reason));
    return entry;
}

static void add_json_remarks(struct buf *out, struct arena *arena, const struct audit_remarks *remarks,
                             const char *key)
{
    buf_printf(out, ", \"%s\": [", key);
    for (size_t i = 0; i < remarks->len; i++) {
        cJSON *entry = json_new_object();
        json_add_text(entry, "text", str_of(remarks->at[i]->text));
        cJSON *claims = json_add_array(entry, "claims");
        for (size_t n = 0; n < remarks->at[i]->claims.len; n++)
            json_add_text(claims, NULL, subject_path(arena, &remarks->at[i]->claims.at[n]->record->item.id));
        json_finish_line(out, entry);
    }
    buf_puts(out, "\n]");
}

void audit_write_json(struct buf *out, const void *view)
{
    const struct audit *audit = ((const struct audit_view *)view)->audit;
    buf_puts(out, ", \"claims\": [");
    for (size_t i = 0; i < audit->claims.len; i++)
        json_finish_line(out, claim_entry(audit->arena, audit->claims.at[i]));
    buf_puts(out, "\n], \"notExamined\": [");
    for (size_t i = 0; i < audit->unexamined.len; i++)
        json_finish_line(out, unexamined_entry(&audit->unexamined.at[i]));
    buf_puts(out, "\n]");
    add_json_remarks(out, audit->arena, &audit->remedies, "remedies");
    add_json_remarks(out, audit->arena, &audit->assumptions, "assumptions");
}
