/* Puts each question to every tool. */
#include "catalog/backups/tool.h"
#include "catalog/lists.h"
#include "kube/lifetime.h"
#include "yaml/trim.h"

#define DECLARE(name) extern const struct backup_tool backup_tool_##name;
#define LIST(name) &backup_tool_##name,

BACKUP_TOOLS(DECLARE)

static const struct backup_tool *const backup_tools[] = {BACKUP_TOOLS(LIST) NULL};

const struct backup_tool *const *backup_tools_in_order(struct arena *arena)
{
    const struct backup_tool *ordered[COUNT(backup_tools)] = {0};
    size_t count = 0;
    for (enum backup_reach reach = 0; reach < REACH_COUNT; reach++)
        for (const struct backup_tool *const *tool = backup_tools; *tool; tool++)
            if ((*tool)->reach == reach)
                ordered[count++] = *tool;
    return (const struct backup_tool *const *)arena_copy(arena, (const void *)ordered, sizeof ordered);
}

static const struct backup_kind *kind_in(const struct backup_tool *tool, struct str group, struct str name)
{
    for (const struct backup_kind *kind = tool->kinds; kind && kind->kind; kind++)
        if (str_is(name, kind->kind) && str_is(group, kind->group))
            return kind;
    return NULL;
}

static const struct backup_kind *find_kind(struct str group, struct str name)
{
    const struct backup_kind *kind = NULL;
    for (const struct backup_tool *const *tool = backup_tools; *tool && !kind; tool++)
        kind = kind_in(*tool, group, name);
    return kind;
}

struct backups *backups_open(struct arena *arena,
                             bool (*are_apart)(const struct owner *, const struct owner *))
{
    struct backups backups = {arena, are_apart, backup_tools_in_order(arena),
                              .parsed = NEW(arena, struct notes), .made = NEW(arena, struct notes)};
    return arena_copy(arena, &backups, sizeof backups);
}

void backups_add(struct backups *backups, const struct objects *objects)
{
    for (size_t i = 0; i < objects->len; i++) {
        const struct object *object = objects->at[i];
        const struct backup_kind *kind = find_kind(backup_group_of(object->id.api_version), object->id.kind);
        if (!kind)
            continue;
        struct backup_key key =
            backup_name_key(kind->group, kind->kind, object->id.namespace, object->id.name);
        const struct object *known = object->origin == ORIGIN_DUMP ? backups_first(backups, NULL, key) : NULL;
        if (known || (object->origin == ORIGIN_DUMP && object_is_terminating(object)))
            continue;
        backups_file(backups, key, object);
        VEC_PUSH(backups->arena, backups->unfiled, object);
    }
}

static void file_all(struct backups *backups)
{
    for (size_t i = 0; i < backups->unfiled.len; i++) {
        const struct object *object = backups->unfiled.at[i];
        for (const struct backup_tool *const *tool = backup_tools; *tool; tool++)
            if ((*tool)->file && kind_in(*tool, backup_group_of(object->id.api_version), object->id.kind))
                (*tool)->file(backups, object);
    }
    backups->unfiled.len = 0;
}

static void explain_source(struct inquiry *inquiry)
{
    const struct node *source = NODE_AT(inquiry->spec, "dataSourceRef");
    source = source ? source : NODE_AT(inquiry->spec, "dataSource");
    struct str kind = TEXT_AT(source, "kind");
    if (kind.len && !str_is(kind, kind_name(KIND_CLAIM)))
        inquiry_no_restore(inquiry, NULL,
                           "%.*s/%.*s of the API group \"%.*s\" is no restore that claimpin knows", SV(kind),
                           SV(TEXT_AT(source, "name")), SV(TEXT_AT(source, "apiGroup")));
}

struct backup_answer backups_ask(struct backups *backups, const struct backup_question *claim)
{
    struct inquiry inquiry = {backups->arena,
                              backups,
                              claim,
                              NODE_AT(claim->request, "metadata", "labels"),
                              NODE_AT(claim->request, "metadata", "annotations"),
                              NODE_AT(claim->request, "spec")};
    file_all(backups);
    for (const struct backup_tool *const *tool = backups->tools; *tool; tool++)
        if ((*tool)->find_backup)
            (*tool)->find_backup(&inquiry);
    for (const struct backup_tool *const *tool = backups->tools; *tool; tool++)
        if ((*tool)->find_restore)
            (*tool)->find_restore(&inquiry);
    explain_source(&inquiry);
    inquiry.answer.no_backup = inquiry.answer.backup ? NULL : inquiry.answer.no_backup;
    inquiry.answer.no_restore = inquiry.answer.restore ? NULL : inquiry.answer.no_restore;
    return inquiry.answer;
}

struct backup_faults backups_examine(struct backups *backups, const struct object *object)
{
    struct backup_faults faults = {0};
    file_all(backups);
    for (const struct backup_tool *const *tool = backup_tools; *tool; tool++)
        if ((*tool)->examine)
            (*tool)->examine(backups, object, &faults);
    return faults;
}

bool backups_have(const struct backups *backups, const struct owner *owner,
                  const struct backup_reference *reference)
{
    return backups_first(
        backups, owner,
        backup_name_key(reference->group, reference->kind, reference->namespace, reference->name));
}

struct walk {
    struct arena *arena;
    const struct object *object;
    struct backup_references found;
};

static void follow(struct walk *walk, const struct backup_link *link, const char *const *field,
                   struct path path)
{
    const struct node *node = path_get(walk->object->root, &path);
    if (strcmp(*field, "[]") == 0) {
        for (size_t i = 0; i < node_items(node); i++)
            follow(walk, link, field + 1, path_index(path, i));
    } else if (node && field[1]) {
        follow(walk, link, field + 1, PATH_UNDER(path, *field));
    } else if (TEXT_AT(node, *field).len) {
        struct str namespace = str_or(TEXT_AT(node, "namespace"), walk->object->id.namespace);
        VEC_PUSH(walk->arena, walk->found,
                 (struct backup_reference){PATH_UNDER(path, *field), link->target_group, link->target_kind,
                                           namespace, TEXT_AT(node, *field)});
    }
}

struct backup_references backup_references_of(struct arena *arena, const struct object *object)
{
    struct walk walk = {arena, object};
    if (object->kind == KIND_CLAIM) {
        const struct node *source = NODE_AT(object->root, "spec", "dataSourceRef");
        const struct backup_kind *kind = find_kind(TEXT_AT(source, "apiGroup"), TEXT_AT(source, "kind"));
        if (kind && kind->is_populator)
            follow(&walk, &(struct backup_link){.target_group = kind->group, .target_kind = kind->kind},
                   KEYS("spec", "dataSourceRef", "name"), (struct path){0});
        return walk.found;
    }
    for (const struct backup_tool *const *tool = backup_tools; *tool; tool++) {
        if (!kind_in(*tool, backup_group_of(object->id.api_version), object->id.kind))
            continue;
        for (const struct backup_link *link = (*tool)->links; link && link->kind; link++)
            if (str_is(object->id.kind, link->kind))
                follow(&walk, link, link->field, (struct path){0});
    }
    return walk.found;
}

static struct node *pick(struct arena *arena, const struct node *node, const char *prefix,
                         const char *const *paths)
{
    struct node *kept = node_is(node, NODE_LIST) ? value_list(arena) : value_map(arena);
    for (size_t i = 0; i < node_items(node); i++)
        value_push(arena, kept, pick(arena, node_item(node, i), prefix, paths));
    for (size_t i = 0; i < node_entries(node); i++) {
        struct str below = str_format(arena, "%s%.*s.", prefix, SV(node_key(node, i)));
        const struct node *value = node_value(node, i);
        bool leads_on = false;
        for (const char *const *path = paths; *path; path++)
            leads_on |= str_starts(str_of(*path), below.ptr);
        if (str_in(str_slice(below, 0, below.len - 1), paths))
            value_put(arena, kept, node_key(node, i), value);
        else if (leads_on && value)
            value_put(arena, kept, node_key(node, i), pick(arena, value, below.ptr, paths));
    }
    return kept;
}

struct node *backup_locked_fields(struct arena *arena, const struct object *object)
{
    const struct backup_kind *kind = find_kind(backup_group_of(object->id.api_version), object->id.kind);
    return kind && kind->locked ? pick(arena, node_flatten(arena, object->root), "", kind->locked) : NULL;
}

bool backup_group_has_scratch(struct str group)
{
    for (const struct backup_tool *const *tool = backup_tools; *tool; tool++)
        if ((*tool)->scratch_group && str_is(group, (*tool)->scratch_group))
            return true;
    return false;
}

bool backup_setting_is_read(struct str name)
{
    for (const struct backup_tool *const *tool = backup_tools; *tool; tool++)
        if ((*tool)->settings && str_in(name, (*tool)->settings))
            return true;
    return false;
}
