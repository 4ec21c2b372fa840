#include "report/results.h"

#include "base/dict.h"
#include "report/fold.h"
#include "yaml/draft.h"
#include "yaml/value.h"

static const struct node *resource_ref(struct arena *arena, const struct subject *subject)
{
    if (!subject)
        return NULL;
    struct node *ref = value_map(arena);
    value_put_text(arena, ref, "apiVersion", subject->api_version);
    value_put_text(arena, ref, "kind", subject->kind);
    value_put_text(arena, ref, "name", subject->name);
    value_put_text(arena, ref, "namespace", subject->namespace);
    return ref;
}

static struct node *result_of(struct arena *arena, const struct folded *folded)
{
    const struct finding *finding = folded->first;
    const struct subject *subject = finding->place.subject;
    struct node *result = value_map(arena);
    value_put_text(
        arena, result, "message",
        str_format(arena, "%s [%s]. %s", folded_message(arena, folded), finding->rule->id, finding->remedy));
    value_put_text(arena, result, "severity",
                   str_of(finding->severity == NOTICE ? "info" : severity_name(finding->severity)));
    value_put(arena, result, STR("resourceRef"), resource_ref(arena, subject));
    if (subject && subject->package_file.len)
        value_put(arena, result, STR("file"),
                  value_entry(arena, "path", value_string(arena, subject->package_file)));
    value_put(arena, result, STR("tags"),
              value_entry(arena, "rule", value_string(arena, str_of(finding->rule->id))));
    return result;
}

/* A second pass may fold a notice differently, so of a notice only the rule counts. */
static struct key identity(struct arena *arena, const struct node *result)
{
    struct str rule = TEXT_AT(result, "tags", "rule");
    struct str severity = TEXT_AT(result, "severity");
    const struct node *ref = NODE_AT(result, "resourceRef");
    if (str_is(severity, "info"))
        return KEY(rule, severity);
    struct str object = str_format(arena, "%.*s/%.*s/%.*s", SV(TEXT_AT(ref, "kind")),
                                   SV(TEXT_AT(ref, "namespace")), SV(TEXT_AT(ref, "name")));
    return KEY(rule, severity, object, str_is(severity, "error") ? TEXT_AT(result, "message") : STR(""));
}

void results_add(struct findings *findings, const struct edited_list *list)
{
    struct arena *arena = findings->arena;
    const struct node *old = NODE_AT(&list->root, "results");
    struct folded_findings folded = findings_fold(findings, NOTICE);
    struct node *results = value_list(arena);
    struct dict known = {0};
    for (size_t i = 0; i < node_items(old); i++) {
        value_push(arena, results, &old->children[i]);
        dict_add(arena, &known, identity(arena, &old->children[i]), NULL);
    }
    for (size_t i = 0; i < folded.len; i++) {
        const struct node *result = result_of(arena, folded.at[i]);
        if (!dict_find(&known, identity(arena, result)))
            value_push(arena, results, result);
    }
    struct path path = PATH("results");
    size_t at = 0;
    if (results->len == node_items(old) || (old && !node_is(old, NODE_LIST)) ||
        path_hazard(&list->root, &path, &at))
        return;
    struct node draft = list->root;
    draft_set_items(arena, &draft, &path, results);
    /* If this fails there are no results, and standard error still has every finding. */
    struct rewriter rewriter = {.arena = arena, .out = &file_of(list->document->source)->splices};
    rewrite_envelope(&rewriter, list->document, &list->document->root, &draft, list->first_splice,
                     list->unchanged);
    rewriter_free(&rewriter);
}
