#include "base/rules.h"
#include "catalog/backups/reference.h"
#include "catalog/operators/reference.h"
#include "catalog/programs/reference.h"
#include "cli/help.h"

/* The tables of the catalog. Each is Markdown, and a page of docs/reference. */
static const struct {
    const char *name;
    void (*write)(struct buf *out);
} topics[] = {
    {"backups", backups_reference},
    {"operators", operators_reference},
    {"programs", programs_reference},
};

static void add_markdown(struct buf *out, const char *prefix, const char *text)
{
    struct buf escaped = {0};
    buf_puts(&escaped, prefix);
    for (; *text; text++)
        buf_printf(&escaped, "%s%c", char_in(*text, "<*[") ? "\\" : "", *text);
    buf_char(&escaped, '\0');
    buf_char(out, '\n');
    help_wrap(out, escaped.ptr, 0);
    buf_free(&escaped);
}

static void add_reference(struct buf *out, rule_list rules)
{
    buf_puts(out, "# Rules\n\nEvery finding and every edit carries the id of a rule. `claimpin explain RULE` "
                  "prints one entry, and\n`claimpin explain --markdown` generates this page.\n\n| rule | "
                  "summary |\n|---|---|\n");
    for (rule_list rule = rules; *rule; rule++)
        buf_printf(out, "| [%s](#%s) | %s |\n", (*rule)->id, (*rule)->id, (*rule)->summary);
    for (rule_list rule = rules; *rule; rule++) {
        buf_printf(out, "\n## %s\n", (*rule)->id);
        add_markdown(out, "", (*rule)->explanation);
        add_markdown(out, "**What to do:** ", (*rule)->remedy);
    }
}

static void add_rule(struct buf *out, const struct rule *rule)
{
    buf_printf(out, "%s%s: %s\n\n", out->len ? "\n" : "", rule->id, rule->summary);
    help_wrap(out, rule->explanation, 0);
    buf_puts(out, "\nWhat to do:\n");
    help_wrap(out, rule->remedy, 0);
}

static bool explain(struct run *run)
{
    const struct paths *ids = &run->options.arguments;
    rule_list rules = run->rules;
    struct buf text = {0};
    for (size_t i = 0; ids->len == 1 && i < COUNT(topics); i++)
        if (strcmp(ids->at[0], topics[i].name) == 0) {
            topics[i].write(&text);
            return run_print(run, &text);
        }
    for (size_t i = 0; i < ids->len; i++)
        if (!rule_find(rules, str_of(ids->at[i])))
            findings_add(&run->findings, &rule_bad_usage, ERROR, NOWHERE, "there is no rule %s%s", ids->at[i],
                         rule_hint(&run->arena, rules, str_of(ids->at[i])))
                ->remedy = "claimpin explain lists them all.";
    if (run->findings.all.len)
        return false;
    if (run->options.markdown)
        add_reference(&text, rules);
    for (size_t i = 0; !run->options.markdown && i < ids->len; i++)
        add_rule(&text, rule_find(rules, str_of(ids->at[i])));
    for (; !run->options.markdown && !ids->len && *rules; rules++)
        buf_printf(&text, "%-22s %s\n", (*rules)->id, (*rules)->summary);
    return run_print(run, &text);
}

const struct command command_explain = {
    .name = "explain",
    .arguments = "[RULE]",
    .summary = "say what a rule means and what to do",
    .description =
        "Explains the rule whose id ends a finding. With no argument, it lists all rules. With the argument "
        "operators, backups or programs, it prints what claimpin knows of such software.",
    .example = "claimpin explain claim-ref-kept",
    .groups = GROUP_EXPLAIN,
    .run = explain,
};
