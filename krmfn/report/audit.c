#include "report/audit.h"

#include "appliers/applier.h"
#include "repo/files/disk.h"
#include "report/json_out.h"
#include "report/markdown.h"
#include "report/table.h"

enum { COLUMNS = 8, MOUNTS_SHOWN = 2, LINE_WIDTH = 110 };

static const char *const rebuilds[] = {[REBUILD_FOUND] = "found",
                                       [REBUILD_CONTESTED] = "contested",
                                       [REBUILD_RESTORED] = "restored",
                                       [REBUILD_EMPTY] = "empty"};

struct row {
    struct str cells[COLUMNS];
};

static struct str applied_by(struct arena *arena, const struct owner *owner)
{
    if (owner->id.name.len)
        return str_format(arena, "%.*s/%.*s", SV(owner->id.kind), SV(owner->id.name));
    return str_of(applier_is_known(owner->applier) ? applier_name(owner->applier) : "");
}

static struct str path_of(struct arena *arena, const struct subject *id)
{
    return str_format(arena, "%.*s%s%.*s", SV(id->namespace), id->namespace.len ? "/" : "", SV(id->name));
}

static bool follows(const struct audited *claim, const struct audited *before)
{
    const struct claim_record *a = before->record;
    const struct claim_record *b = claim->record;
    return b->template.len && !a->item.manifest && !b->item.manifest && a->maker == b->maker &&
           str_equal(a->template, b->template) && b->ordinal == a->ordinal + 1;
}

/* NAMESPACE/NAME, with "..N" for a run of ordinals. */
static struct str range_of(struct arena *arena, const struct audited *first, const struct audited *last)
{
    struct str path = path_of(arena, &first->record->item.id);
    return first == last ? path : str_format(arena, "%.*s..%zu", SV(path), last->record->ordinal);
}

/* KIND/NAME of each, once. */
static struct strs mounters_of(struct arena *arena, const struct audited *claim)
{
    struct strs names = {0};
    struct texts seen = {0};
    for (size_t i = 0; i < claim->record->mounts.len; i++) {
        const struct claim_mount *mount = &claim->record->mounts.at[i];
        struct str name = str_format(arena, "%.*s/%.*s", SV(mount->kind), SV(mount->name));
        if (claim->record->mounts.len == 1 || texts_add(arena, &seen, name))
            VEC_PUSH(arena, names, name);
    }
    return names;
}

static struct str mounts_of(struct arena *arena, const struct audited *claim)
{
    struct strs names = mounters_of(arena, claim);
    struct buf text = {0};
    for (size_t i = 0; i < names.len && i < MOUNTS_SHOWN; i++)
        buf_printf(&text, "%s%.*s", i ? "," : "", SV(names.at[i]));
    if (names.len > MOUNTS_SHOWN)
        buf_printf(&text, " +%zu", names.len - MOUNTS_SHOWN);
    return buf_finish(&text, arena);
}

static struct str volume_of(const struct audited *claim)
{
    if (claim->record->volume_name.len)
        return claim->record->volume_name;
    bool is_static = claim->record->terms.has_class && !claim->record->terms.class.len;
    return str_of(claim->record->has_volume_choice ? "one of several"
                  : is_static                      ? "not in sight"
                                                   : "provisioned");
}

static struct str fate_cell(enum data_fate fate)
{
    return str_of(fate == DATA_LOST ? "LOST" : data_fate_name(fate));
}

/* All but the first cell. */
static struct row row_of(struct arena *arena, const struct audited *claim)
{
    struct str volume = volume_of(claim);
    if (claim->record->assumption && !claim->record->volume && !claim->record->class)
        volume = str_format(arena, "%.*s (Delete assumed)", SV(volume));
    return (struct row){{{0},
                         claim->record->terms.size,
                         mounts_of(arena, claim),
                         applied_by(arena, claim->owner),
                         volume,
                         fate_cell(claim->prune),
                         fate_cell(claim->uninstall),
                         str_of(rebuilds[claim->rebuild])}};
}

static bool rows_agree(const struct row *a, const struct row *b)
{
    for (size_t i = 1; i < COLUMNS; i++)
        if (!str_equal(a->cells[i], b->cells[i]))
            return false;
    return true;
}

static struct text_table table_of(const struct audit *audit)
{
    struct text_table table = {audit->arena, COLUMNS};
    text_table_add(&table, (struct str[]){STR("CLAIM"), STR("SIZE"), STR("MOUNTED BY"), STR("APPLIED BY"),
                                          STR("VOLUME"), STR("PRUNE"), STR("UNINSTALL"), STR("REBUILD")});
    struct audited *const *claims = audit->claims.at;
    for (size_t first = 0, end = 0; first < audit->claims.len; first = end) {
        struct row row = row_of(audit->arena, claims[first]);
        for (end = first + 1; end < audit->claims.len && follows(claims[end], claims[end - 1]); end++) {
            struct row next = row_of(audit->arena, claims[end]);
            if (!rows_agree(&row, &next))
                break;
        }
        row.cells[0] = range_of(audit->arena, claims[first], claims[end - 1]);
        text_table_add(&table, row.cells);
    }
    return table;
}

static void add_summary(struct buf *out, const struct audit *audit)
{
    size_t lost = 0;
    size_t empty = 0;
    size_t contested = 0;
    for (size_t i = 0; i < audit->claims.len; i++) {
        lost += audited_can_be_lost(audit->claims.at[i]);
        empty += audit->claims.at[i]->rebuild == REBUILD_EMPTY;
        contested += audit->claims.at[i]->rebuild == REBUILD_CONTESTED;
    }
    buf_printf(out, "%zu claim%s", audit->claims.len, audit->claims.len == 1 ? "" : "s");
    if (audit->claims.len)
        buf_printf(out, "; %zu can be deleted with %s data; %zu start%s empty on a new cluster", lost,
                   lost == 1 ? "its" : "their", empty, empty == 1 ? "s" : "");
    if (contested)
        buf_printf(out, "; %zu may get another volume there", contested);
    buf_char(out, '\n');
}

/* Steps through a remark's claims, a run of ordinals at a time. Start with `*at` at 0. */
static struct str next_range(struct arena *arena, const struct audit_remark *remark, size_t *at)
{
    const struct audited *const *claims = remark->claims.at;
    size_t first = (*at)++;
    while (*at < remark->claims.len && follows(claims[*at], claims[*at - 1]))
        (*at)++;
    return range_of(arena, claims[first], claims[*at - 1]);
}

static struct str unexamined_line(struct arena *arena, const struct unexamined *entry)
{
    const struct subject *id = &entry->id;
    return str_format(arena, "%.*s/%.*s%s%.*s: %s", SV(id->kind), SV(id->name),
                      id->namespace.len ? " in " : "", SV(id->namespace), entry->reason);
}

static void add_remarks(struct buf *out, struct arena *arena, const struct audit_remarks *remarks,
                        const char *label)
{
    for (size_t i = 0; i < remarks->len; i++) {
        const struct audit_remark *remark = remarks->at[i];
        buf_printf(out, "%s%s: ", i ? "" : "\n", label);
        buf_add_printable(out, str_of(remark->text));
        size_t line = 0;
        for (size_t at = 0; at < remark->claims.len;) {
            bool is_first = at == 0;
            struct str range = next_range(arena, remark, &at);
            bool breaks = is_first || out->len - line + range.len > LINE_WIDTH;
            buf_puts(out, is_first ? "" : ",");
            line = breaks ? out->len : line;
            buf_puts(out, breaks ? "\n  " : " ");
            buf_add_printable(out, range);
        }
        buf_char(out, '\n');
    }
}

static void write_text(struct buf *out, const void *content)
{
    const struct audit *audit = content;
    if (audit->claims.len) {
        struct text_table table = table_of(audit);
        text_table_write(out, &table);
        buf_char(out, '\n');
    }
    add_summary(out, audit);
    for (size_t i = 0; i < audit->unexamined.len; i++) {
        buf_puts(out, "not examined: ");
        buf_add_printable(out, unexamined_line(audit->arena, &audit->unexamined.at[i]));
        buf_char(out, '\n');
    }
    add_remarks(out, audit->arena, &audit->remedies, "remedy");
    add_remarks(out, audit->arena, &audit->assumptions, "assumed");
}

static void add_markdown_remarks(struct buf *out, struct arena *arena, const struct audit_remarks *remarks,
                                 const char *title)
{
    if (remarks->len)
        buf_printf(out, "\n**%s**\n\n", title);
    for (size_t i = 0; i < remarks->len; i++) {
        buf_puts(out, "- ");
        markdown_add_text(out, str_of(remarks->at[i]->text));
        for (size_t at = 0; at < remarks->at[i]->claims.len;) {
            buf_puts(out, at ? ", " : "\n  - ");
            markdown_add_code(out, next_range(arena, remarks->at[i], &at));
        }
        buf_char(out, '\n');
    }
}

static void write_markdown(struct buf *out, const void *content)
{
    const struct audit *audit = content;
    if (audit->claims.len) {
        struct text_table table = table_of(audit);
        text_table_markdown(out, &table);
        buf_char(out, '\n');
    }
    add_summary(out, audit);
    if (audit->unexamined.len)
        buf_puts(out, "\n**Not examined**\n\n");
    for (size_t i = 0; i < audit->unexamined.len; i++) {
        buf_puts(out, "- ");
        markdown_add_text(out, unexamined_line(audit->arena, &audit->unexamined.at[i]));
        buf_char(out, '\n');
    }
    add_markdown_remarks(out, audit->arena, &audit->remedies, "Remedies");
    add_markdown_remarks(out, audit->arena, &audit->assumptions, "Assumed");
}

static cJSON *claim_entry(struct arena *arena, const struct audited *claim)
{
    cJSON *entry = json_new_object();
    json_add_text(entry, "namespace", claim->record->item.id.namespace);
    json_add_text(entry, "name", claim->record->item.id.name);
    json_add_text(entry, "size", claim->record->terms.size);
    json_add_text(entry, "class", claim->record->terms.class);
    json_add_text(entry, "volume", volume_of(claim));
    cJSON *mounts = json_add_array(entry, "mountedBy");
    struct strs names = mounters_of(arena, claim);
    for (size_t i = 0; i < names.len; i++)
        json_add_text(mounts, NULL, names.at[i]);
    const struct item *maker = claim->record->maker;
    json_add_text(entry, "madeBy",
                  maker ? str_format(arena, "%.*s/%.*s", SV(maker->id.kind), SV(maker->id.name)) : STR(""));
    json_add_text(entry, "appliedBy", applied_by(arena, claim->owner));
    json_add_text(entry, "file", str_of(claim->place.source ? claim->place.source->name : ""));
    json_add_text(entry, "prune", str_of(data_fate_name(claim->prune)));
    json_add_text(entry, "uninstall", str_of(data_fate_name(claim->uninstall)));
    json_add_text(entry, "rebuild", str_of(rebuilds[claim->rebuild]));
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
            json_add_text(claims, NULL, path_of(arena, &remarks->at[i]->claims.at[n]->record->item.id));
        json_finish_line(out, entry);
    }
    buf_puts(out, "\n]");
}

static void write_json(struct buf *out, const void *content)
{
    const struct audit *audit = content;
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

struct report_part audit_report_part(const struct audit *audit)
{
    return (struct report_part){audit, write_text, write_markdown, write_json};
}
