#include "report/changes.h"

#include "change/data_events.h"
#include "change/describe.h"
#include "change/ground.h"
#include "change/operated.h"
#include "report/json_out.h"
#include "report/markdown.h"
#include "yaml/emit.h"
#include "yaml/value.h"

/* Longer names stick out, and do not push every line to the right. */
enum { WIDEST_NAME = 40 };

static const struct {
    const char *name, *counted;
    char mark;
} actions[ACTION_COUNT] = {
    [ACTION_NONE] = {"", "unchanged", ' '},        [ACTION_CREATE] = {"create", "new", '+'},
    [ACTION_UPDATE] = {"update", "updated", '~'},  [ACTION_GROW] = {"grow", "grows", '~'},
    [ACTION_REJECT] = {"reject", "rejected", '!'}, [ACTION_RECREATE] = {"recreate", "recreated", '-'},
    [ACTION_DELETE] = {"delete", "deleted", '-'},  [ACTION_ABANDON] = {"abandon", "left behind", '?'},
};

static const char *describe_update(struct arena *arena, const struct change *change)
{
    struct buf text = {0};
    for (size_t i = 0; i < change->fields.len; i++) {
        const struct field_change *field = &change->fields.at[i];
        buf_puts(&text, text.len ? "; " : "");
        if (field->grows)
            buf_printf(&text, "grows from %s to %s", describe_value(arena, field->old),
                       describe_value(arena, field->new));
        else
            buf_puts(&text, describe_field(arena, change, field));
    }
    for (size_t i = 0; i < change->relocations.len; i++)
        buf_printf(&text, "%s%s", text.len ? "; " : "",
                   describe_relocation(arena, &change->relocations.at[i]));
    if (change->data_events)
        buf_printf(&text, "%s%s", text.len ? "; " : "", describe_data_events(arena, change));
    if (change_drops_marker(change))
        buf_printf(&text, "%sloses its keep marker", text.len ? "; " : "");
    for (size_t i = 0; i < change->shifts.len; i++)
        buf_printf(&text, "%s%s", text.len ? "; " : "", describe_relocation(arena, &change->shifts.at[i]));
    return buf_finish(&text, arena).ptr;
}

static const char *describe_loss(struct arena *arena, const struct change *change)
{
    static const char *const data[] = {
        [DATA_KEPT] = "", [DATA_RELEASED] = ", and its volume is Released", [DATA_LOST] = " with its data"};
    if (change->ground)
        return str_format(arena, "deleted, and %s", describe_ground(arena, change->ground)).ptr;
    if (change->unseen.type)
        return str_format(arena, "deleted, maybe with its claims; %s", describe_deletion(arena, change)).ptr;
    const char *users = describe_users(arena, change);
    const char *more =
        users && change->deletion == DELETED_BY_PRUNE ? users : describe_deletion(arena, change);
    return str_format(arena, "deleted%s%s; %s", data[change->data],
                      change->action == ACTION_RECREATE ? ", then made anew" : "", more)
        .ptr;
}

static const char *describe_leaving(struct arena *arena, const struct change *claim)
{
    const char *users = describe_users(arena, claim);
    if (claim->taken_volume)
        return str_format(arena, "its volume is reserved for %s", volume_ref_path(arena, claim->taken_volume))
            .ptr;
    if (!users && claim->user && !claim->user->next && !claim->user->deletion && !claim->user->is_gone)
        return str_format(arena, "%s leaves the manifests, but is not deleted",
                          change_title(arena, claim->user))
            .ptr;
    return users ? users : "nothing mounts it any more";
}

static const char *describe_operated(struct arena *arena, const struct change *claim)
{
    const struct operated *operated = claim->operated;
    const struct subject *resource = &operated->resource->id;
    if (claim->action == ACTION_CREATE)
        return "new";
    if (claim->action == ACTION_ABANDON)
        return str_format(arena, "%s; %s", describe_staying(claim), describe_operated_leaving(arena, claim))
            .ptr;
    if (claim->action == ACTION_GROW)
        return str_format(arena, "grows from %s to %s", describe_value(arena, operated->fields.at[0].old),
                          describe_value(arena, operated->fields.at[0].new))
            .ptr;
    return str_format(arena, "%sin %.*s/%.*s, %s",
                      claim->action == ACTION_REJECT ? "rejected: "
                      : operated->is_blocked         ? "stays as it is; "
                                                     : "",
                      SV(resource->kind), SV(resource->name), describe_operated_edit(arena, claim))
        .ptr;
}

static const char *describe_action(struct arena *arena, const struct change *change)
{
    if (change->operated && !change->deletion && operated_action(change))
        return describe_operated(arena, change);
    if (change->unseen.type && !change->deletion)
        return "its storage changes, which is not examined";
    switch (change->action) {
    case ACTION_CREATE:
        return change->kind == KIND_VOLUME ? "new volume" : "new";
    case ACTION_REJECT:
        return str_format(arena, "rejected: %s", describe_rejection(arena, change)).ptr;
    case ACTION_RECREATE:
    case ACTION_DELETE:
        return describe_loss(arena, change);
    case ACTION_ABANDON:
        return str_format(arena, "%s; %s", describe_staying(change), describe_leaving(arena, change)).ptr;
    default:
        return describe_update(arena, change);
    }
}

static struct str line_of(struct arena *arena, const struct change *change)
{
    return str_format(arena, "%s%s", describe_action(arena, change),
                      change->is_discarded && change_loses_data(change) ? " (discarded)" : "");
}

/* Claims go by their names alone. */
static struct str name_of(struct arena *arena, const struct change *change)
{
    if (change->kind == KIND_CLAIM)
        return str_of(change_path(arena, change));
    return str_of(subject_title(arena, &change->id));
}

/* Returns whether anything happens. */
static bool count_actions(const struct comparison *comparison, size_t counts[ACTION_COUNT])
{
    bool any = false;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        counts[change->action] +=
            change->action || (change->kind == KIND_CLAIM && change->old && !change->is_hidden);
        any |= change->action != ACTION_NONE;
    }
    return any;
}

static bool is_partial(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (change->is_ambiguous || change->is_twice || change->unseen.type ||
            (change->kind == KIND_NAMESPACE && change->deletion && !comparison->sides.live))
            return true;
    }
    return comparison->sides.is_partial || !sides_know_owner(&comparison->sides);
}

static void add_counts(struct buf *out, const struct comparison *comparison)
{
    size_t counts[ACTION_COUNT] = {0};
    if (!count_actions(comparison, counts)) {
        buf_puts(out, is_partial(comparison) ? "No change to the storage that was examined"
                                             : "No change to storage");
        if (comparison->sides.is_narrowed)
            buf_puts(out, " (only what the change can reach was rendered).\n");
        else
            buf_printf(out, " (%zu %s unchanged).\n", counts[ACTION_NONE],
                       counts[ACTION_NONE] == 1 ? "claim" : "claims");
        return;
    }
    buf_char(out, '\n');
    for (size_t action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (counts[action])
            buf_printf(out, "%zu %s, ", counts[action],
                       action == ACTION_GROW && counts[action] > 1 ? "grow" : actions[action].counted);
    buf_printf(out, "%zu %s\n", counts[ACTION_NONE], actions[ACTION_NONE].counted);
}

static void write_text(struct buf *out, const void *content)
{
    const struct comparison *comparison = content;
    size_t width = 0;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        size_t length =
            comparison->changes.at[i]->action ? name_of(comparison->arena, comparison->changes.at[i]).len : 0;
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (!change->action)
            continue;
        struct str name = name_of(comparison->arena, change);
        buf_printf(out, "  %c ", actions[change->action].mark);
        buf_add_printable(out, name);
        buf_spaces(out, 3 + (name.len < width ? width - name.len : 0));
        buf_add_printable(out, line_of(comparison->arena, change));
        buf_char(out, '\n');
    }
    add_counts(out, comparison);
}

static struct str cell(struct arena *arena, void (*add)(struct buf *, struct str), struct str text)
{
    struct buf out = {0};
    add(&out, text);
    return buf_finish(&out, arena);
}

static void write_markdown(struct buf *out, const void *content)
{
    const struct comparison *comparison = content;
    struct arena *arena = comparison->arena;
    const struct str header[] = {STR("action"), STR("object"), STR("data"), STR("what happens")};
    size_t counts[ACTION_COUNT] = {0};
    if (count_actions(comparison, counts))
        markdown_add_row(out, header, COUNT(header), true);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (!change->action)
            continue;
        const struct str cells[] = {
            str_of(actions[change->action].name), cell(arena, markdown_add_code, name_of(arena, change)),
            change->data == DATA_LOST ? STR("**lost**") : str_of(data_fate_name(change->data)),
            cell(arena, markdown_add_text, line_of(arena, change))};
        markdown_add_row(out, cells, COUNT(cells), false);
    }
    add_counts(out, comparison);
}

/* As text, since cJSON would round a large integer. */
static void add_value(cJSON *field, struct arena *arena, const char *key, const struct node *value)
{
    struct buf text = {0};
    if (value)
        emit_flow(&text, &style_json, NULL, node_flatten(arena, value), 0);
    buf_char(&text, '\0');
    json_add(field, key, value ? cJSON_CreateRaw(text.ptr) : cJSON_CreateNull());
    buf_free(&text);
}

static void add_field(cJSON *fields, struct arena *arena, const struct path *path, const struct node *old,
                      const struct node *new)
{
    cJSON *field = json_add_object(fields, NULL);
    struct buf text = {0};
    path_print(&text, path);
    json_add_text(field, "path", buf_finish(&text, arena));
    add_value(field, arena, "old", old);
    add_value(field, arena, "new", new);
}

static const struct node *text_or_null(struct arena *arena, struct str text)
{
    return text.len ? value_string(arena, text) : NULL;
}

/* The field is one of the workload that mounts the claim. */
static void add_mount_fields(cJSON *fields, struct arena *arena, const struct relocations *relocations)
{
    for (size_t i = 0; i < relocations->len; i++) {
        const struct relocation *each = &relocations->at[i];
        bool is_folder = each->type == ONTO_OTHER_FOLDER;
        struct path path = PATH_UNDER(each->after.path, is_folder ? "subPath" : "mountPath");
        if (is_folder || each->type == ONTO_OTHER_PATH)
            add_field(fields, arena, &path,
                      text_or_null(arena, is_folder ? each->before.sub_path : each->before.mount_path),
                      text_or_null(arena, is_folder ? each->after.sub_path : each->after.mount_path));
    }
}

static bool is_expendable(const struct comparison *comparison, const struct change *change)
{
    const struct claim_record *next =
        change->kind == KIND_CLAIM ? inventory_claim(comparison->after, change->id.namespace, change->id.name)
                                   : NULL;
    return next ? record_is_expendable(comparison->after, next) : change->is_expendable;
}

static cJSON *entry_of(const struct comparison *comparison, const struct change *change)
{
    struct arena *arena = comparison->arena;
    cJSON *entry = json_new_object();
    cJSON *object = json_add_object(entry, "object");
    json_add_text(object, "kind", change->id.kind);
    json_add_text(object, "namespace", change->id.namespace);
    json_add_text(object, "name", change->id.name);
    json_add_text(entry, "action", str_of(actions[change->action].name));
    json_add_text(entry, "data", str_of(data_fate_name(change->data)));
    if (is_expendable(comparison, change))
        json_add(entry, "expendable", cJSON_CreateTrue());
    cJSON *fields = json_add_array(entry, "fields");
    for (size_t i = 0; i < change->fields.len; i++)
        add_field(fields, arena, &change->fields.at[i].path, change->fields.at[i].old,
                  change->fields.at[i].new);
    for (size_t i = 0; change->operated && i < change->operated->fields.len; i++) {
        const struct field_change *field = &change->operated->fields.at[i];
        add_field(fields, arena, &field->path, field->old, field->new);
    }
    add_mount_fields(fields, arena, &change->relocations);
    add_mount_fields(fields, arena, &change->shifts);
    json_add_text(entry, "summary", line_of(arena, change));
    return entry;
}

static void write_json(struct buf *out, const void *content)
{
    const struct comparison *comparison = content;
    buf_puts(out, ", \"changes\": [");
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->action)
            json_finish_line(out, entry_of(comparison, comparison->changes.at[i]));
    buf_puts(out, "\n]");
}

struct report_part changes_part(const struct comparison *comparison)
{
    return (struct report_part){comparison, write_text, write_markdown, write_json};
}
