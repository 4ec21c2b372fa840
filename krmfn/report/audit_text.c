/* An audit for a terminal of 100 columns. It opens with the answer, and long lists are cut unless -v is
 * given. */
#include "report/audit_view.h"
#include "report/wrap.h"

enum { GAP = 2, WIDEST_SIZE = 12, NARROWEST_LAST = 22, MOST_NAMES = 4, MOST_ENTRIES = 8 };
enum column { NAME, SIZE, PRUNE, UNINSTALL, REBUILD, LAST, COLUMNS };

static const char red[] = "1;31";
static const char yellow[] = "33";
static const char green[] = "32";
static const char bold[] = "1";
static const char dim[] = "2";

struct page {
    struct buf *out;
    const struct audit_view *view;
    bool has_colour;
};

struct line {
    struct str cells[COLUMNS];
};

static struct str printable(const struct page *page, struct str text)
{
    struct buf safe = {0};
    buf_add_printable(&safe, text);
    return buf_finish(&safe, page->view->arena);
}

static void paint(const struct page *page, const char *colour, struct str safe)
{
    wrap_paint(page->out, page->has_colour ? colour : NULL, safe);
}

static void add_wrapped(const struct page *page, const char *colour, size_t indent, size_t hanging,
                        struct str text)
{
    wrap_add(page->out, page->has_colour ? colour : NULL, indent, hanging, text);
}

static const char *colour_of(struct str cell)
{
    if (str_is(cell, "LOST"))
        return red;
    if (str_in(cell, KEYS("kept", "found", "restored")))
        return green;
    return str_in(cell, KEYS("released", "manual", "local", "contested", "empty")) ? yellow : NULL;
}

static struct str cut_to(const struct page *page, struct str text, size_t room)
{
    if (text.len <= room || room < sizeof "...")
        return text;
    size_t end = room - strlen("...");
    while (end && ((unsigned char)text.ptr[end] & 0xC0) == 0x80)
        end--;
    return str_format(page->view->arena, "%.*s...", SV(str_slice(text, 0, end)));
}

/* A name that is too long for its column stands on a line of its own. The last cell is cut short. */
static void add_line(const struct page *page, const struct line *line, const size_t *widths, bool is_header)
{
    size_t start = GAP;
    buf_spaces(page->out, GAP);
    for (size_t i = 0; i < LAST; i++) {
        struct str cell = line->cells[i];
        paint(page, is_header ? dim : i > SIZE ? colour_of(cell) : NULL, cell);
        start += widths[i] + GAP;
        if (cell.len > widths[i])
            buf_char(page->out, '\n');
        buf_spaces(page->out, cell.len > widths[i] ? start : widths[i] - cell.len + GAP);
    }
    paint(page, is_header ? dim : NULL, cut_to(page, line->cells[LAST], widths[LAST]));
    buf_char(page->out, '\n');
}

static struct line line_of(const struct page *page, const struct audit_row *row, bool shows_backup)
{
    const struct audited *claim = row->claim;
    struct line line = {{row->name, claim->record->terms.size, audit_fate_cell(claim->prune),
                         audit_fate_cell(claim->uninstall), str_of(rebuild_name(claim->rebuild)),
                         shows_backup ? claim->backup : audited_applier(page->view->arena, claim)}};
    for (size_t i = 0; i < COLUMNS; i++)
        line.cells[i] = printable(page, str_or(line.cells[i], STR("-")));
    return line;
}

static void add_details(const struct page *page, const struct audited *claim)
{
    struct arena *arena = page->view->arena;
    struct audit_rows mounts = audited_mounts(arena, claim);
    add_wrapped(page, dim, 6, 6,
                str_format(arena, "applied by %.*s; mounted by %.*s; volume %.*s; backup %.*s",
                           SV(str_or(audited_applier(arena, claim), STR("any applier"))),
                           SV(str_or(audit_rows_text(arena, &mounts, MOST_NAMES), STR("nothing in sight"))),
                           SV(audited_volume(claim)), SV(str_or(claim->backup, STR("none")))));
}

static void measure(const struct line *lines, size_t count, size_t *widths)
{
    memset(widths, 0, COLUMNS * sizeof *widths);
    for (size_t i = 0; i < count; i++)
        for (size_t n = 0; n < COLUMNS; n++)
            if (lines[i].cells[n].len > widths[n] && (n != SIZE || lines[i].cells[n].len <= WIDEST_SIZE))
                widths[n] = lines[i].cells[n].len;
}

/* Where KIND/NAME does not fit, the half that says most stays: an applier's name, and a backup's kind. */
static void fit(struct line *lines, size_t count, bool shows_backup, size_t *widths)
{
    size_t room = TERMINAL_WIDTH - COLUMNS * GAP; /* for the first column and the last */
    measure(lines, count, widths);
    for (size_t n = SIZE; n < LAST; n++)
        room -= widths[n];
    for (size_t i = 0; widths[NAME] + widths[LAST] > room && i < count; i++) {
        struct str kind;
        struct str name;
        if (str_cut(lines[i].cells[LAST], '/', &kind, &name))
            lines[i].cells[LAST] = shows_backup ? kind : name;
    }
    measure(lines, count, widths);
    size_t last = widths[LAST] < NARROWEST_LAST ? widths[LAST] : NARROWEST_LAST;
    if (widths[NAME] + last > room)
        widths[NAME] = room - last;
    widths[LAST] = room - widths[NAME];
}

static void add_group(const struct page *page, enum audit_group group)
{
    const struct audit_rows *rows = &page->view->rows[group];
    bool shows_backup = group == GROUP_BACKED_UP;
    struct line *lines = arena_zeroed(page->view->arena, rows->len + 1, sizeof *lines);
    size_t widths[COLUMNS];
    lines[0] = (struct line){{STR("CLAIM"), STR("SIZE"), STR("PRUNE"), STR("UNINSTALL"), STR("REBUILD"),
                              str_of(shows_backup ? "BACKUP" : "APPLIED BY")}};
    for (size_t i = 0; i < rows->len; i++)
        lines[i + 1] = line_of(page, &rows->at[i], shows_backup);
    fit(lines, rows->len + 1, shows_backup, widths);
    buf_char(page->out, '\n');
    add_wrapped(
        page, group == GROUP_UNBACKED ? red : bold, 0, 0,
        str_format(page->view->arena, "%s (%zu)", audit_group_title(group), page->view->counts[group]));
    for (size_t i = 0; i <= rows->len; i++) {
        add_line(page, &lines[i], widths, i == 0);
        if (i && page->view->is_verbose)
            add_details(page, rows->at[i - 1].claim);
    }
}

static void add_names(const struct page *page, const struct audit_rows *rows)
{
    add_wrapped(page, dim, 4, 4,
                audit_rows_text(page->view->arena, rows, page->view->is_verbose ? SIZE_MAX : MOST_NAMES));
}

static size_t count_shown(const struct page *page, size_t count)
{
    return page->view->is_verbose || count <= MOST_ENTRIES + 1 ? count : MOST_ENTRIES;
}

static void add_rest(const struct page *page, const char *label, size_t count)
{
    if (count_shown(page, count) < count)
        buf_printf(page->out, "%s: %zu more; -v lists them\n", label, count - MOST_ENTRIES);
}

static void add_gaps(const struct page *page)
{
    const struct audit_view *view = page->view;
    buf_puts(page->out, view->gaps.len ? "\n" : "");
    for (size_t i = 0; i < count_shown(page, view->gaps.len); i++) {
        const struct audit_gap *gap = view->gaps.at[i];
        add_wrapped(page, yellow, 0, GAP, str_format(view->arena, "not examined: %.*s", SV(gap->reason)));
        add_names(page, &gap->parts);
        wrap_add_command(page->out, 4, gap->command);
    }
    add_rest(page, "not examined", view->gaps.len);
    add_wrapped(page, NULL, 0, 0, str_of(audit_fetch_advice(view)));
}

static void add_remarks(const struct page *page, const struct audit_remarks *remarks, const char *label)
{
    buf_puts(page->out, remarks->len ? "\n" : "");
    for (size_t i = 0; i < count_shown(page, remarks->len); i++) {
        struct audit_rows rows = audit_remark_rows(page->view->arena, remarks->at[i]);
        add_wrapped(page, NULL, 0, GAP, str_format(page->view->arena, "%s: %s", label, remarks->at[i]->text));
        add_names(page, &rows);
    }
    add_rest(page, label, remarks->len);
}

static void write_page(const struct page *page)
{
    const struct audit_view *view = page->view;
    struct str counts = audit_other_counts(view);
    add_wrapped(page, view->counts[GROUP_UNBACKED] ? red : bold, 0, 0, audit_answer(view));
    for (enum audit_group group = 0; group < (view->is_verbose ? AUDIT_GROUP_COUNT : GROUP_SAFE); group++)
        if (view->counts[group])
            add_group(page, group);
    buf_puts(page->out, (counts.len && !view->is_verbose) || audit_backup_caveat(view) ? "\n" : "");
    if (counts.len && !view->is_verbose)
        add_wrapped(page, green, 0, 0, str_format(view->arena, "%.*s. -v lists every claim.", SV(counts)));
    add_wrapped(page, NULL, 0, 0, str_of(audit_backup_caveat(view)));
    add_gaps(page);
    add_remarks(page, &view->audit->remedies, "remedy");
    add_wrapped(page, NULL, 0, 0, str_of(audit_fix_advice(view)));
    add_remarks(page, &view->audit->assumptions, "assumed");
}

void audit_write_text(struct buf *out, const void *view)
{
    write_page(&(struct page){out, view});
}

void audit_write_coloured(struct buf *out, const void *view)
{
    write_page(&(struct page){out, view, .has_colour = true});
}
