/* SARIF 2.1.0, which code hosts turn into comments on a pull request. */
#include "report/json_out.h"
#include "report/report.h"
#include "source/paths.h"

static void add_message(cJSON *parent, const char *key, const char *text)
{
    json_add_text(json_add_object(parent, key), "text", str_of(text));
}

/* In a message, [text](address) is a link. */
static const char *without_links(struct arena *arena, struct str message)
{
    struct buf line = {0};
    struct buf out = {0};
    buf_add_printable(&line, message);
    bool may_link = str_contains(message, "](");
    for (size_t i = 0; i < line.len; i++) {
        if (may_link && char_in(line.ptr[i], "[]\\"))
            buf_char(&out, '\\');
        buf_char(&out, line.ptr[i]);
    }
    buf_free(&line);
    return buf_finish(&out, arena).ptr;
}

/* A code host looks for the file from the root of the repository, wherever the run was started. Outside a
 * checkout, the working folder stands in for that. */
static const char *path_from_root(struct arena *arena, const char *path)
{
    const char *located = path_is_file(path) ? path_locate(arena, path) : NULL;
    if (!located)
        return path;
    struct str root =
        str_or(path_checkout(arena, path_folder(str_of(located))), str_of(path_resolve(arena, ".")));
    return root.len > 1 && path_is_in(str_of(located), root) ? located + root.len + 1 : located;
}

static struct str uri_of(struct arena *arena, const char *path)
{
    struct buf uri = {0};
    buf_puts(&uri, path[0] == '/' ? "file://" : "");
    for (path += str_starts(str_of(path), "./") ? 2 : 0; *path; path++) {
        if (char_is_letter(*path) || char_is_digit(*path) || char_in(*path, "/-._~"))
            buf_char(&uri, *path);
        else
            buf_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    return buf_finish(&uri, arena);
}

/* A result with no location makes a code host refuse the whole log, so one about the run is at the root. */
static struct str uri_at(struct arena *arena, struct notes *uris, const struct source *source)
{
    if (!source)
        return STR(".");
    if (!notes_get(uris, source)) {
        struct str uri = uri_of(arena, path_from_root(arena, source->name));
        notes_put(arena, uris, source, arena_copy(arena, &uri, sizeof uri));
    }
    return *(const struct str *)notes_get(uris, source);
}

/* Rules are listed as they first occur. Returns the rule's index. */
static size_t add_rule(cJSON *rules, const struct rule *rule)
{
    size_t index = 0;
    for (const cJSON *known = rules->child; known; known = known->next, index++)
        if (strcmp(known->child->valuestring, rule->id) == 0)
            return index;
    cJSON *entry = json_add_object(rules, NULL);
    json_add_text(entry, "id", str_of(rule->id));
    add_message(entry, "shortDescription", rule->summary);
    add_message(entry, "fullDescription", rule->explanation);
    add_message(entry, "help", rule->remedy);
    return index;
}

static void add_result(struct arena *arena, struct notes *uris, cJSON *results, cJSON *rules,
                       const struct finding *finding)
{
    struct place place = finding->place;
    cJSON *result = json_add_object(results, NULL);
    json_add_text(result, "ruleId", str_of(finding->rule->id));
    json_add_count(result, "ruleIndex", add_rule(rules, finding->rule));
    json_add_text(
        result, "level",
        str_of(finding->severity == NOTICE || finding->waiver ? "note" : severity_name(finding->severity)));
    add_message(
        result, "message",
        without_links(arena, str_format(arena, "%s%s%s. %s",
                                        place.subject ? subject_title(arena, place.subject) : "",
                                        place.subject ? ": " : "", finding->message, finding->remedy)));
    cJSON *location =
        json_add_object(json_add_object(json_add_array(result, "locations"), NULL), "physicalLocation");
    json_add_text(json_add_object(location, "artifactLocation"), "uri", uri_at(arena, uris, place.source));
    json_add_count(json_add_object(location, "region"), "startLine",
                   place.source ? source_line(place.source, place.offset) : 1);
    if (finding->waiver)
        json_add_text(json_add_object(json_add_array(result, "suppressions"), NULL), "kind",
                      finding->waiver == WAIVER_ANNOTATION ? STR("inSource") : STR("external"));
}

void report_sarif(struct buf *out, const struct report *report)
{
    struct notes uris = {0};
    cJSON *log = json_new_object();
    json_add_text(log, "$schema", STR("https://json.schemastore.org/sarif-2.1.0.json"));
    json_add_text(log, "version", STR("2.1.0"));
    cJSON *run = json_add_object(json_add_array(log, "runs"), NULL);
    cJSON *driver = json_add_object(json_add_object(run, "tool"), "driver");
    json_add_text(driver, "name", STR("claimpin"));
    json_add_text(driver, "version", STR(CLAIMPIN_VERSION));
    cJSON *rules = json_add_array(driver, "rules");
    cJSON *results = json_add_array(run, "results");
    for (size_t i = 0; i < report->findings->all.len; i++)
        if (report->findings->all.at[i]->severity >= report->least)
            add_result(report->findings->arena, &uris, results, rules, report->findings->all.at[i]);
    for (size_t i = 0; report->lists_waivers && i < report->findings->waived.len; i++)
        add_result(report->findings->arena, &uris, results, rules, report->findings->waived.at[i]);
    json_finish(out, log, true);
    buf_char(out, '\n');
}
