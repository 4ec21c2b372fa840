#include "guard/revisions.h"

#include "base/rules.h"
#include "kube/names.h"
#include "repo/files/data.h"

/* The fields of struct revision, each ended by a NUL, which no manifest can hold. Helm 3's type of release
 * has no ApplyMethod, and is asked before its version is known. */
#define END "{{\"\\x00\"}}"
static const char fields_template[] =
    "--template={{with .Release}}{{.Version}}" END "{{.Info.Status}}" END "{{.Info.Description}}" END
    "{{.Manifest}}" END "{{range .Hooks}}---\n{{.Manifest}}\n{{end}}" END
    "{{if ne (printf \"%T\" .) \"*release.Release\"}}{{.ApplyMethod}}{{end}}" END
    "{{index .Labels \"" CLAIMPIN_CARRY_OVER "\"}}" END "{{end}}";

struct child *revision_request(struct helm *helm, const char *release, size_t number)
{
    const char *choice = str_format(helm->arena, "--revision=%zu", number).ptr;
    return helm_ask(helm, KEYS("get", "all", fields_template, choice), release);
}

bool revision_await(struct child *request, struct revision *revision)
{
    *revision = (struct revision){0};
    if (!child_wait(request))
        return str_contains(buf_view(&request->errors->received), "Error: release: not found") ||
               child_report(request, "read the release");
    struct str rest = buf_view(&request->output->received);
    struct str number = {0};
    struct str method = {0};
    struct str label = {0};
    struct str *fields[] = {
        &number, &revision->status, &revision->description, &revision->manifest, &revision->hooks, &method,
        &label};
    bool is_whole = true;
    for (size_t i = 0; i < COUNT(fields); i++)
        is_whole &= str_cut(rest, '\0', fields[i], &rest);
    revision->is_server_side = str_is(method, "ssa");
    revision->was_ever_carried = label.len;
    return (is_whole && str_to_count(number, &revision->number)) ||
           findings_fail(
               request->all->findings, &rule_program_failed, NOWHERE,
               "cannot read the release: helm get all did not print the fields that were asked for");
}

static bool refuse_missing(const struct helm *helm, const char *release, size_t number)
{
    if (number)
        findings_add(helm->findings, &rule_bad_usage, ERROR, NOWHERE, "the release %s has no revision %zu",
                     release, number)
            ->remedy = "helm history lists the revisions that Helm has kept.";
    else
        findings_add(helm->findings, &rule_bad_usage, ERROR, NOWHERE,
                     "there is no release %s in the namespace %s", release, helm->namespace.ptr)
            ->remedy = "helm list --all-namespaces lists the releases. Name the namespace with -n.";
    return false;
}

bool revision_read(struct helm *helm, const char *release, size_t number, struct revision *revision)
{
    return revision_await(revision_request(helm, release, number), revision) &&
           (revision->number || refuse_missing(helm, release, number));
}

bool revision_is_deployed(const struct revision *revision)
{
    return str_is(revision->status, "deployed");
}

bool revision_is_installed(const struct revision *last)
{
    return last->number && !str_is(last->status, "uninstalled");
}

bool revision_find_base(struct helm *helm, const char *release, const struct revision *last,
                        struct revision *base)
{
    *base = *last;
    if (revision_is_deployed(last))
        return true;
    const char *most = str_format(helm->arena, "--max=%zu", last->number).ptr;
    struct child *request = helm_ask(helm, KEYS("history", "--output=json", most), release);
    if (!child_wait(request))
        return child_report(request, "read the release's history");
    struct documents documents = {0};
    const char *problem =
        data_parse(helm->arena, source_new(helm->arena, "helm history", buf_view(&request->output->received)),
                   &documents);
    const struct node *history = documents.len ? &documents.at[0].root : NULL;
    if (problem || !node_items(history))
        return findings_fail(helm->findings, &rule_program_failed, NOWHERE,
                             "cannot read the release's history: %s", problem ? problem : "it is empty");
    size_t deployed = 0;
    for (size_t i = 0; i < node_items(history); i++)
        if (str_is(TEXT_AT(node_item(history, i), "status"), "deployed"))
            str_to_count(TEXT_AT(node_item(history, i), "revision"), &deployed);
    return !deployed || revision_read(helm, release, deployed, base);
}
