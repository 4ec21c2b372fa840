#include "report/audit_view.h"

#include <stdlib.h>

#include "repo/rules.h"

struct str subject_path(struct arena *arena, const struct subject *id)
{
    return str_format(arena, "%.*s%s%.*s", SV(id->namespace), id->namespace.len ? "/" : "", SV(id->name));
}

struct str audited_applier(struct arena *arena, const struct audited *claim)
{
    bool is_named = claim->owner->id.name.len || applier_is_known(claim->owner->applier);
    return str_of(is_named ? owner_title(arena, claim->owner) : "");
}

struct str audited_volume(const struct audited *claim)
{
    const struct claim_record *record = claim->record;
    if (record->volume_name.len)
        return record->volume_name;
    bool is_static = record->terms.has_class && !record->terms.class.len;
    return str_of(record->has_volume_choice ? "one of several" : is_static ? "not in sight" : "provisioned");
}

struct audit_rows audited_mounts(struct arena *arena, const struct audited *claim)
{
    struct audit_rows names = {0};
    struct texts seen = {0};
    for (size_t i = 0; i < claim->record->mounts.len; i++) {
        const struct claim_mount *mount = &claim->record->mounts.at[i];
        struct str name = str_format(arena, "%.*s/%.*s", SV(mount->kind), SV(mount->name));
        if (claim->record->mounts.len == 1 || texts_add(arena, &seen, name))
            VEC_PUSH(arena, names, (struct audit_row){name});
    }
    return names;
}

struct str audit_rows_text(struct arena *arena, const struct audit_rows *rows, size_t most)
{
    struct buf text = {0};
    for (size_t i = 0; i < rows->len && i < most; i++)
        buf_printf(&text, "%s%.*s", i ? ", " : "", SV(rows->at[i].name));
    if (rows->len > most)
        buf_printf(&text, " and %zu more", rows->len - most);
    return buf_finish(&text, arena);
}

struct str audit_fate_cell(enum data_fate fate)
{
    return str_of(fate == DATA_LOST ? "LOST" : data_fate_name(fate));
}

/* What follows the last hyphen of its name. */
static bool number_of(const struct claim_record *record, struct str *stem, size_t *number)
{
    struct str digits;
    return record->maker && !record->item.manifest &&
           str_cut_last(record->item.id.name, '-', stem, &digits) && str_to_count(digits, number);
}

static bool is_next_ordinal(const struct audited *before, const struct audited *claim, size_t *number)
{
    struct str stems[2];
    size_t previous = 0;
    return before->record->maker == claim->record->maker && number_of(before->record, &stems[0], &previous) &&
           number_of(claim->record, &stems[1], number) && str_equal(stems[0], stems[1]) &&
           *number == previous + 1;
}

static bool answers_agree(const struct audited *a, const struct audited *b)
{
    return a->prune == b->prune && a->uninstall == b->uninstall && a->rebuild == b->rebuild &&
           str_equal(a->record->terms.size, b->record->terms.size) && str_equal(a->backup, b->backup) &&
           str_equal(audited_volume(a), audited_volume(b));
}

/* A row's `claim` is its last. */
static void add_row(struct arena *arena, struct audit_rows *rows, const struct audited *claim,
                    bool needs_agreement)
{
    struct audit_row *last = rows->len ? &rows->at[rows->len - 1] : NULL;
    size_t number = 0;
    if (!last || !is_next_ordinal(last->claim, claim, &number) ||
        (needs_agreement && !answers_agree(last->claim, claim))) {
        VEC_PUSH(arena, *rows, (struct audit_row){subject_path(arena, &claim->record->item.id), claim});
        return;
    }
    struct str first = last->name;
    struct str head;
    struct str tail;
    if (str_cut_last(first, '.', &head, &tail) && str_ends(head, ".") && !str_contains(tail, "-"))
        first = str_slice(head, 0, head.len - 1);
    *last = (struct audit_row){str_format(arena, "%.*s..%zu", SV(first), number), claim};
}

struct audit_rows audit_remark_rows(struct arena *arena, const struct audit_remark *remark)
{
    struct audit_rows rows = {0};
    for (size_t i = 0; i < remark->claims.len; i++)
        add_row(arena, &rows, remark->claims.at[i], false);
    return rows;
}

static enum audit_group group_of(const struct audited *claim)
{
    if (claim->is_expendable || claim->is_waived)
        return claim->is_expendable ? GROUP_EXPENDABLE : GROUP_WAIVED;
    if (audited_can_be_lost(claim))
        return claim->backup.len ? GROUP_BACKED_UP : GROUP_UNBACKED;
    return claim->backup.len || claim->rebuild == REBUILD_FOUND || claim->rebuild == REBUILD_RESTORED
               ? GROUP_SAFE
               : GROUP_STRANDED;
}

static int widest_first(const void *first, const void *second)
{
    const struct audit_gap *a = *(struct audit_gap *const *)first;
    const struct audit_gap *b = *(struct audit_gap *const *)second;
    if (a->parts.len != b->parts.len)
        return a->parts.len > b->parts.len ? -1 : 1;
    return strcmp(a->reason.ptr, b->reason.ptr);
}

static struct audit_gap gap_of(struct arena *arena, const char *reason)
{
    const char *hint = strstr(reason, FETCH_HINT);
    const char *end = hint ? strstr(hint, FETCH_HINT_END) : NULL;
    if (!end)
        return (struct audit_gap){str_of(reason)};
    const char *command = hint + strlen(FETCH_HINT);
    end += strlen(FETCH_HINT_END);
    return (struct audit_gap){str_format(arena, "%.*s%s", (int)(hint - reason), reason, end),
                              {command, (size_t)(end - command)}};
}

static void group_gaps(struct audit_view *view)
{
    struct dict by_reason = {0};
    for (size_t i = 0; i < view->audit->unexamined.len; i++) {
        const struct unexamined *part = &view->audit->unexamined.at[i];
        struct str reason = str_of(part->reason);
        struct audit_gap *gap = dict_get(&by_reason, KEY(reason));
        if (!gap) {
            gap = NEW(view->arena, struct audit_gap);
            *gap = gap_of(view->arena, part->reason);
            dict_add(view->arena, &by_reason, KEY(reason), gap);
            VEC_PUSH(view->arena, view->gaps, gap);
        }
        const struct subject *id = &part->id;
        VEC_PUSH(view->arena, gap->parts,
                 (struct audit_row){str_format(view->arena, "%.*s/%.*s%s%.*s", SV(id->kind), SV(id->name),
                                               id->namespace.len ? " in " : "", SV(id->namespace))});
    }
    if (view->gaps.len)
        qsort(view->gaps.at, view->gaps.len, sizeof(struct audit_gap *), widest_first);
}

const struct audit_view *audit_view_of(const struct audit *audit, bool is_verbose)
{
    struct audit_view *view = NEW(audit->arena, struct audit_view);
    *view = (struct audit_view){audit, audit->arena, is_verbose};
    for (size_t i = 0; i < audit->claims.len; i++) {
        enum audit_group group = group_of(audit->claims.at[i]);
        view->counts[group]++;
        add_row(view->arena, &view->rows[group], audit->claims.at[i], true);
    }
    group_gaps(view);
    return view;
}

struct str audit_answer(const void *content)
{
    const struct audit_view *view = content;
    size_t all = view->audit->claims.len;
    size_t worst = view->counts[GROUP_UNBACKED];
    size_t gaps = view->audit->unexamined.len;
    const char *rest =
        gaps ? str_format(view->arena, " %zu %s not examined.", gaps, gaps == 1 ? "part was" : "parts were")
                   .ptr
             : "";
    if (!all)
        return str_format(view->arena, "0 claims.%s", rest);
    return str_format(view->arena, "%zu of %zu %s can be deleted with %s no backup.%s", worst, all,
                      all == 1 ? "claim" : "claims",
                      worst == 1 || all == 1 ? "its data and has" : "their data and have", rest);
}

const char *audit_group_title(enum audit_group group)
{
    static const char *const titles[AUDIT_GROUP_COUNT] = {
        [GROUP_UNBACKED] = "Can be deleted with its data, and has no backup",
        [GROUP_BACKED_UP] = "Can be deleted with its data, and has a backup",
        [GROUP_STRANDED] = "Survives a deletion, but has no backup and may not come back on a new cluster",
        [GROUP_SAFE] = "Safe",
        [GROUP_WAIVED] = "Waived",
        [GROUP_EXPENDABLE] = "Expendable",
    };
    return titles[group];
}

struct str audit_other_counts(const struct audit_view *view)
{
    struct buf text = {0};
    for (enum audit_group group = GROUP_SAFE; group < AUDIT_GROUP_COUNT; group++)
        if (view->counts[group])
            buf_printf(&text, "%s%s: %zu", text.len ? ". " : "", audit_group_title(group),
                       view->counts[group]);
    return buf_finish(&text, view->arena);
}

const char *audit_fetch_advice(const struct audit_view *view)
{
    for (size_t i = 0; i < view->gaps.len; i++)
        if (view->gaps.at[i]->command.len)
            return "Once the charts are fetched, pass --charts charts.";
    return NULL;
}

const char *audit_fix_advice(const struct audit_view *view)
{
    bool is_at_risk = view->counts[GROUP_UNBACKED] || view->counts[GROUP_BACKED_UP];
    return is_at_risk && view->audit->repo->units.len
               ? "claimpin fix --repo . writes every keep marker that it can."
               : NULL;
}

const char *audit_backup_caveat(const struct audit_view *view)
{
    for (size_t i = 0; i < view->audit->claims.len; i++)
        if (view->audit->claims.at[i]->backup.len)
            return "Manifests show that a backup is asked for, never that it succeeded.";
    return NULL;
}
