/* Where a run's findings and results go. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/report_file.h"
#include "cli/secrets.h"
#include "write/join.h"

enum destination { TO_FILE, TO_STDOUT, TO_STDERR };

static bool wants_colour(void)
{
    return isatty(STDOUT_FILENO) && !str_of(getenv("NO_COLOR")).len &&
           !str_is(str_of(getenv("TERM")), "dumb");
}

static struct findings without_rules(const struct findings *findings, rule_list rules)
{
    struct findings rest = *findings;
    if (!rules)
        return rest;
    memset(&rest.all, 0, sizeof rest.all);
    for (size_t i = 0; i < findings->all.len; i++)
        if (!rule_find(rules, str_of(findings->all.at[i]->rule->id)))
            VEC_PUSH(findings->arena, rest.all, findings->all.at[i]);
    return rest;
}

/* Without --format, a report file's name may tell it. */
static void render(struct buf *out, const struct run *run, const char *path, enum severity least,
                   enum destination destination)
{
    struct str format = str_of(run->options.format ? run->options.format : path);
    struct report report = {&run->findings, least, run->analysis.edits.at, run->analysis.edits.len,
                            run->options.verbose};
    /* Beside a stream of manifests, people waive a finding to be rid of its line. */
    report.lists_waivers = least < ERROR && (destination != TO_STDERR || run->options.verbose ||
                                             (format.len && !str_is(format, "text")));
    if (!findings_are_fatal(&run->findings))
        report.part = run->part;
    if (findings_reach(&run->findings, ERROR))
        report.edit_count = 0;
    if (report.part.coloured && destination == TO_STDOUT && wants_colour())
        report.part.text = report.part.coloured;
    struct findings uncovered = without_rules(&run->findings, report.part.covers);
    if (str_ends(format, "json")) {
        report_json(out, &report);
    } else if (str_ends(format, "sarif")) {
        report_sarif(out, &report);
    } else {
        report.findings = &uncovered;
        (str_is(format, "markdown") || str_ends(format, ".md") ? report_markdown : report_text)(out, &report);
    }
    run_mask_secrets(run, out);
}

static void save_report(struct run *run)
{
    const char *path = report_file_path(run);
    if (!path || run->findings_saved == run->findings.all.len + 1)
        return;
    struct buf text = {0};
    render(&text, run, path, NOTICE, TO_FILE);
    report_file_save(run, buf_view(&text));
    buf_free(&text);
}

static void settle(struct run *run)
{
    findings_settle(&run->findings, run->policy.ignore, run->policy.strict || run->options.strict);
    save_report(run);
}

bool run_settle(struct run *run)
{
    settle(run);
    return !findings_reach(&run->findings, ERROR);
}

/* Helm 4 throws a post-renderer's standard error away. */
static void show_under_helm(struct str text)
{
    if (!text.len || !getenv("HELM_PLUGIN_NAME") || isatty(STDERR_FILENO))
        return;
    int terminal = open("/dev/tty", O_WRONLY | O_NOCTTY | O_CLOEXEC);
    if (terminal >= 0) {
        write_all(terminal, text);
        close(terminal);
    }
}

void run_report(struct run *run, bool on_stdout)
{
    struct buf text = {0};
    enum severity least = run->options.quiet ? ERROR : NOTICE;
    settle(run);
    if (on_stdout && !findings_are_fatal(&run->findings)) {
        render(&text, run, NULL, least, TO_STDOUT);
        if (run_print(run, &text))
            return;
    }
    render(&text, run, NULL, least, TO_STDERR);
    /* There is nowhere left to report a failure to, and the manifests are whole. */
    write_all(STDERR_FILENO, buf_view(&text));
    show_under_helm(buf_view(&text));
    buf_free(&text);
}

void run_say(struct run *run, const char *verb, const char *path)
{
    struct buf line = {0};
    if (run->options.quiet || (run->options.format && strcmp(run->options.format, "text") != 0))
        return;
    buf_printf(&line, "%s ", verb);
    buf_add_printable(&line, str_of(path));
    buf_char(&line, '\n');
    write_all(STDERR_FILENO, buf_view(&line));
    buf_free(&line);
}

bool run_print(struct run *run, struct buf *text)
{
    bool ok =
        write_all(STDOUT_FILENO, buf_view(text)) || report_errno(&run->findings, "write", "standard output");
    buf_free(text);
    return ok;
}

bool run_print_manifests(struct run *run)
{
    return join_write(STDOUT_FILENO, &run->input) || report_errno(&run->findings, "write", "standard output");
}
