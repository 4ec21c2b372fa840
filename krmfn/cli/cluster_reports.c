#include "cli/cluster_reports.h"

#include "report/json_out.h"
#include "report/markdown.h"
#include "report/wrap.h"

enum form { TEXT, COLOURED, MARKDOWN };

static void add_answer(struct buf *out, enum form form, const struct cluster_run *own)
{
    struct str answer = own->run->part.answer(own->run->part.content);
    if (form != MARKDOWN) {
        wrap_add(out, form == COLOURED ? "1" : NULL, 0, 2,
                 str_format(&own->run->arena, "%.*s: %.*s", SV(own->cluster.name), SV(answer)));
        return;
    }
    buf_puts(out, "- ");
    markdown_add_code(out, own->cluster.name);
    buf_printf(out, ": **%.*s**\n", SV(answer));
}

static void add_part(struct buf *out, enum form form, const struct cluster_run *own)
{
    const struct report_part *part = &own->run->part;
    void (*writer)(struct buf *, const void *) = form == MARKDOWN                     ? part->markdown
                                                 : form == COLOURED && part->coloured ? part->coloured
                                                                                      : part->text;
    struct buf text = {0};
    if (writer)
        writer(&text, part->content);
    if (text.len) {
        buf_printf(out, "%s%s Cluster ", out->len ? "\n" : "", form == MARKDOWN ? "##" : "===");
        (form == MARKDOWN ? markdown_add_code : buf_add_printable)(out, own->cluster.name);
        buf_puts(out, "\n\n");
        buf_add(out, buf_view(&text));
    }
    buf_free(&text);
}

/* Every cluster's answer comes first, so that none lies pages down. */
static void write_all_parts(struct buf *out, enum form form, const struct several *several)
{
    for (size_t i = 0; i < several->all.len; i++)
        if (several->all.at[i]->run->part.answer)
            add_answer(out, form, several->all.at[i]);
    for (size_t i = 0; i < several->all.len; i++)
        add_part(out, form, several->all.at[i]);
}

static void write_text(struct buf *out, const void *several)
{
    write_all_parts(out, TEXT, several);
}

static void write_coloured(struct buf *out, const void *several)
{
    write_all_parts(out, COLOURED, several);
}

static void write_markdown(struct buf *out, const void *several)
{
    write_all_parts(out, MARKDOWN, several);
}

/* Lists are joined, and each object in them names its cluster. Counts are added up. */
static void merge_fields(cJSON *all, cJSON *own, struct str cluster)
{
    for (cJSON *field = own->child; field; field = field->next) {
        cJSON *known = cJSON_GetObjectItemCaseSensitive(all, field->string);
        if (cJSON_IsArray(field)) {
            known = known ? known : json_add_array(all, field->string);
            while (field->child) {
                cJSON *item = json_add(known, NULL, cJSON_DetachItemViaPointer(field, field->child));
                cJSON_DeleteItemFromObjectCaseSensitive(item, "cluster");
                if (cJSON_IsObject(item))
                    json_add_text(item, "cluster", cluster);
            }
        } else if (cJSON_IsObject(field)) {
            merge_fields(known ? known : json_add_object(all, field->string), field, cluster);
        } else if (!known) {
            json_add(all, field->string, cJSON_Duplicate(field, true));
        } else if (cJSON_IsNumber(field)) {
            cJSON_SetNumberHelper(known, known->valuedouble + field->valuedouble);
        }
    }
}

static cJSON *read_part(const struct report_part *part)
{
    struct buf text = {0};
    buf_puts(&text, "{\"clusters\": []");
    if (part->json)
        part->json(&text, part->content);
    buf_char(&text, '}');
    cJSON *fields = cJSON_ParseWithLength(text.ptr, text.len);
    buf_free(&text);
    if (!fields)
        out_of_memory();
    return fields;
}

static void write_json(struct buf *out, const void *content)
{
    const struct several *several = content;
    cJSON *all = json_new_object();
    cJSON *names = json_add_array(all, "clusters");
    for (size_t i = 0; i < several->all.len; i++) {
        cJSON *own = read_part(&several->all.at[i]->run->part);
        json_add_text(names, NULL, several->all.at[i]->cluster.name);
        merge_fields(all, own, several->all.at[i]->cluster.name);
        cJSON_Delete(own);
    }
    while (all->child) {
        cJSON *field = cJSON_DetachItemViaPointer(all, all->child);
        buf_printf(out, ", \"%s\": ", field->string);
        if (!cJSON_IsArray(field)) {
            json_finish(out, field, false);
            continue;
        }
        buf_char(out, '[');
        while (field->child)
            json_finish_line(out, cJSON_DetachItemViaPointer(field, field->child));
        buf_puts(out, "\n]");
        cJSON_Delete(field);
    }
    cJSON_Delete(all);
}

/* Repeats are folded within a cluster, not across them. */
static struct finding *in_cluster(struct arena *arena, struct finding *finding, struct str cluster,
                                  struct dict *patterns)
{
    struct key key = {{cluster}, {(uintptr_t)finding->pattern}};
    if (!dict_find(patterns, key))
        dict_add(arena, patterns, key, str_format(arena, "%.*s: %s", SV(cluster), finding->pattern).ptr);
    finding->pattern = dict_get(patterns, key);
    finding->message = str_format(arena, "in cluster %.*s: %s", SV(cluster), finding->message).ptr;
    finding->cluster = cluster;
    return finding;
}

void cluster_reports_merge(struct run *run)
{
    const struct several *several = run->options.several;
    struct arena *arena = &run->arena;
    struct dict patterns = {0};
    if (!several->all.at[0]->run) /* the call was refused */
        return;
    clusters_report_unapplied(run, several->all.at[0]->cluster.all);
    for (size_t i = 0; i < several->all.len; i++) {
        const struct run *own = several->all.at[i]->run;
        struct str name = several->all.at[i]->cluster.name;
        for (size_t j = 0; j < own->findings.all.len; j++)
            VEC_PUSH(arena, run->findings.all, in_cluster(arena, own->findings.all.at[j], name, &patterns));
        for (size_t j = 0; j < own->findings.waived.len; j++)
            VEC_PUSH(arena, run->findings.waived,
                     in_cluster(arena, own->findings.waived.at[j], name, &patterns));
        for (size_t j = 0; j < own->analysis.edits.len; j++)
            VEC_PUSH(arena, run->analysis.edits, own->analysis.edits.at[j]);
    }
    const struct report_part *first = &several->all.at[0]->run->part;
    run->part = (struct report_part){several,        write_text,    write_markdown,       write_json,
                                     write_coloured, first->covers, .wraps = first->wraps};
}
