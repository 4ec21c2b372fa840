#include "cli/write.h"

#include "base/rules.h"
#include "cli/report_file.h"
#include "yaml/text.h"

bool write_plan(struct run *run, const struct generated *generated, struct replacement *replacement)
{
    const char *path = generated->path;
    if (strcmp(path, "-") == 0)
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                             "%s needs a file: standard output is taken", generated->option);
    bool is_input = path_is_input(run, path);
    const struct file *old = path_is_file(path) ? file_read(&run->files, path) : NULL;
    struct str text = old ? old->source.text : STR("");
    *replacement =
        (struct replacement){path, old, .text = {.text = generated->text, .end = generated->text.len}};
    if (!old)
        return !findings_are_fatal(&run->findings);
    if (str_starts(text, UTF8_BOM))
        text = str_slice(text, strlen(UTF8_BOM), text.len);
    bool is_own = !text.len || str_starts(text, generated->header) ||
                  (generated->is_spent && generated->is_spent(run, old));
    if (is_own && !is_input)
        return true;
    findings_add(&run->findings, &rule_bad_usage, ERROR, (struct place){.source = &old->source},
                 "%s would overwrite %s", generated->option,
                 is_input ? "an input" : "a file that claimpin did not write")
        ->remedy = str_format(&run->arena, "Give %s a file of its own.", generated->option).ptr;
    return false;
}

bool write_changes_file(const struct replacement *replacement)
{
    return !replacement->old || !str_equal(replacement->old->source.text, replacement->text.text);
}

bool write_prepare(struct run *run, struct replacement *replacements, size_t count)
{
    if (!findings_reach(&run->findings, ERROR))
        replace_check(&run->findings, replacements, count);
    return run_settle(run);
}

bool write_commit(struct run *run, struct replacement *replacements, size_t count, const char *verb)
{
    if (!replace_files(&run->findings, replacements, count))
        return false;
    for (size_t i = 0; i < count; i++)
        run_say(run, replacements[i].old ? verb : "wrote", replacements[i].path);
    return true;
}
