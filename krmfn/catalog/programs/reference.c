#include "catalog/programs/reference.h"

#include "catalog/programs/descriptor.h"

static void add_list(struct buf *out, const char *list, const char *between)
{
    const char *separator = "";
    for (struct str rest = str_of(list), item; str_next_field(&rest, &item); separator = between)
        buf_printf(out, "%s`%.*s`", separator, SV(item));
}

static void add_family(struct buf *out, const struct image_family *family)
{
    buf_printf(out, "| %s | ", family->name);
    add_list(out, family->repositories, ", ");
    buf_puts(out, " | ");
    for (const struct default_folder *folder = family->folders; folder->path; folder++) {
        buf_printf(out, "%s`%s`", folder->since ? "; " : "", folder->path);
        if (folder->since)
            buf_printf(out, " from %s", folder->since);
    }
    buf_puts(out, " | ");
    add_list(out, family->folder_variables, ", ");
    buf_puts(out, " |");
    if (family->version_after)
        buf_printf(out, " The version follows `%s` in the tag.", family->version_after);
    if (family->has_other_numbers)
        buf_puts(out, " The tag does not give the version.");
    if (family->chart_folder)
        buf_printf(out, " The vendor's chart keeps the files in `%s`.", family->chart_folder);
    if (family->users) {
        buf_puts(out, " The program runs as the user ");
        add_list(out, family->users, " or ");
        buf_char(out, '.');
    }
    if (family->upgrades_files)
        buf_puts(out, " The image performs a step forward itself.");
    if (family->files_lack)
        buf_printf(out, " The files lack %s, which other images need.", family->files_lack);
    buf_puts(out, " |\n");
}

static void add_side(struct buf *out, struct version_range range, const char *settings)
{
    if (!range.since && !range.before)
        buf_puts(out, " any version");
    if (range.since)
        buf_printf(out, " from %s", range.since);
    if (range.before)
        buf_printf(out, "%s before %s", range.since ? "," : "", range.before);
    buf_puts(out, settings ? ", with " : "");
    add_list(out, settings, " or ");
}

static void add_step(struct buf *out, const struct program_step *step)
{
    static const char *const moves[] = {[MOVE_ANY] = "any",
                                        [MOVE_UP] = "later release",
                                        [MOVE_DOWN] = "earlier release",
                                        [MOVE_FORWARD] = "later series",
                                        [MOVE_SKIP] = "skips a series",
                                        [MOVE_BACK] = "earlier series"};
    static const char *const verdicts[] = {
        [STEP_RUNS] = "none", [STEP_NEEDS_CARE] = "notice", [STEP_FAILS] = "**warning**"};
    buf_printf(out, "|%s%s", step->writer ? " " : "", step->writer ? step->writer->name : "");
    buf_puts(out, step->writer ? "," : "");
    add_side(out, step->from, step->old_has);
    buf_puts(out, " |");
    add_side(out, step->to, step->new_has);
    buf_printf(out, " | %s | %s | %s | %s |\n", moves[step->move], verdicts[step->verdict], step->why,
               step->way ? step->way : "");
}

static void add_facts(struct buf *out, const struct program *program)
{
    if (program->series) {
        buf_puts(out, "- Release series start at ");
        add_list(out, program->series, ", ");
        buf_puts(out, ", and at each later major version.\n");
    } else {
        buf_printf(out, "- Each %s version is a release series.\n",
                   program->has_minor_series ? "minor" : "major");
    }
    if (program->folder_flags) {
        buf_puts(out, "- The argument ");
        add_list(out, program->folder_flags, " or ");
        buf_puts(out, " names another data folder.\n");
    }
    for (const char *const *secret = program->secrets; *secret; secret++) {
        buf_puts(out, secret == program->secrets ? "- Only the first start reads " : "; ");
        add_list(out, *secret, " or ");
        buf_puts(out, secret[1] ? "" : ".\n");
    }
    for (const struct program_resource *kind = program->resources; kind && kind->kind; kind++) {
        buf_printf(out, "- A `%s` of `%s` is read by `spec.%s`", kind->kind, kind->group,
                   kind->image ? kind->image : kind->version);
        if (kind->image && kind->version)
            buf_printf(out, " or `spec.%s`", kind->version);
        buf_puts(out, kind->upgrades_files ? ". Its operator performs a step forward itself.\n" : ".\n");
    }
    for (const char *const *source = program->sources; *source; source++)
        buf_printf(out, "- Source: <%s>\n", *source);
    if (program->is_tested)
        buf_puts(out, "- The suite `programs` starts real versions on each other's files.\n");
}

void programs_reference(struct buf *out)
{
    buf_puts(
        out,
        "# Programs\n\n"
        "This page is made by `claimpin explain --markdown programs`. It lists the programs whose files "
        "claimpin knows.\n\n"
        "An image is matched by its repository, on any registry and under any mirror's folders. `library/` "
        "marks Docker's official\n"
        "images, which are also matched by their bare names, and under a folder such as `dockerhub`, "
        "`mirror` or `arm64v8`.\n"
        "A tag such as `8` counts as the newest release of that version. A tag\n"
        "such as `latest` is unknown. In a table of steps, the first row that fits decides. If no row fits, "
        "a program runs on its\n"
        "own files, and not on those of another program.\n\n"
        "For every image, a variable that ends in `DATA_DIR` names a data folder, and one that ends in "
        "`ENCRYPTION_KEY` is a key\n"
        "that the files depend on. A password or key is also read from the file that `NAME_FILE` names.\n");
    for (const struct program *const *each = programs; *each; each++) {
        const struct program *program = *each;
        buf_printf(
            out,
            "\n## %s\n\n| family | repositories | data folder | set by | note |\n|---|---|---|---|---|\n",
            program->name);
        for (const struct image_family *family = program->families; family->name; family++)
            add_family(out, family);
        buf_puts(out, "\n| files written by | started with | step | finding | why | the way through "
                      "|\n|---|---|---|---|---|---|\n");
        for (const struct program_step *step = program->steps; step->why; step++)
            add_step(out, step);
        buf_char(out, '\n');
        add_facts(out, program);
    }
}
