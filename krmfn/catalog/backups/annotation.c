/* A backup that is made outside the cluster leaves no trace in the manifests, unless its owner names it. */
#include "catalog/backups/tool.h"
#include "yaml/scalar.h"

static void find_backup(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    struct str text = TEXT_AT(inquiry->annotations, CLAIMPIN_BACKUP);
    if (!text.len && claim->maker)
        text = node_text(object_annotation(claim->maker, CLAIMPIN_BACKUP));
    if (!text.len && claim->volume)
        text = node_text(object_annotation(claim->volume, CLAIMPIN_BACKUP));
    text = str_trim(text);
    bool is_on = true;
    bool is_denied = str_is_any_case(text, "none") || (scalar_to_bool(text, &is_on) && !is_on);
    if (text.len && !is_denied && !inquiry->answer.backup)
        inquiry->answer.backup = str_copy(inquiry->arena, text).ptr;
}

const struct backup_tool backup_tool_annotation = {
    .name = "annotation",
    .title = "A backup that is made elsewhere",
    .reach = REACH_NONE,
    .backed_up = "The annotation `" CLAIMPIN_BACKUP
                 ": TEXT` is on the claim, on its template, on the StatefulSet or operator's "
                 "resource that makes it, or on its volume. The report shows TEXT.",
    .restored = "Never by itself.",
    .notes = KEYS("The first of those places that has the annotation decides. The texts `none` and `false` "
                  "name no backup."),
    .find_backup = find_backup,
};
