#include "repo/fields.h"

#include "base/buf.h"
#include "repo/files/data.h"
#include "yaml/compare.h"

enum { MAX_NAMED = 4 };

struct walk {
    struct arena *arena;
    const struct field_table *table;
    struct field_survey survey;
    struct buf names;
};

enum listing { UNLISTED, LISTED, HAS_LISTED_FIELDS };

static enum listing look_up(const struct field_table *table, struct str path, enum field_role *role)
{
    enum listing listing = UNLISTED;
    for (*role = 0; *role < FIELD_ROLES; ++*role) {
        struct str paths = str_of(table->paths[*role]);
        for (struct str own; str_next_part(&paths, ' ', &own);) {
            if (str_equal(own, path))
                return LISTED;
            if (own.len > path.len && own.ptr[path.len] == '.' &&
                str_equal(str_slice(own, 0, path.len), path))
                listing = HAS_LISTED_FIELDS;
        }
    }
    *role = FIELD_UNMODELLED;
    return listing;
}

static void add_field(struct walk *walk, enum field_role role, struct str shown, const struct node *value)
{
    struct field_survey *survey = &walk->survey;
    survey->digests[role] += hash_mix(str_hash(0, shown), node_digest(value));
    if (role != FIELD_UNMODELLED)
        return;
    VEC_PUSH(walk->arena, survey->values, value);
    if (survey->values.len <= MAX_NAMED)
        buf_printf(&walk->names, "%s%.*s", walk->names.len ? ", " : "", SV(shown));
    else if (survey->values.len == MAX_NAMED + 1)
        buf_puts(&walk->names, " and more");
}

static void visit(struct walk *walk, struct str path, struct str shown, const struct node *node)
{
    for (size_t i = 0; i < node_items(node); i++)
        visit(walk, path, str_format(walk->arena, "%s[%zu]", shown.ptr, i), node_item(node, i));
    for (size_t i = 0; i < node_entries(node); i++) {
        const struct node *value = node_value(node, i);
        struct str key = node_key(node, i);
        struct str own = str_format(walk->arena, "%.*s%s%.*s", SV(path), path.len ? "." : "", SV(key));
        struct str name = str_format(walk->arena, "%s.%.*s", shown.ptr, SV(key));
        for (const char *const *alias = walk->table->aliases; alias && *alias; alias += 2)
            own = str_is(own, alias[0]) ? str_of(alias[1]) : own;
        enum field_role role = FIELD_UNMODELLED;
        enum listing listing = str_contains(key, ".") ? UNLISTED : look_up(walk->table, own, &role);
        if (!value || node_is_null(value))
            continue;
        if (listing == HAS_LISTED_FIELDS)
            visit(walk, own, name, value);
        else if (listing == UNLISTED || role != FIELD_UNMODELLED || (value->len && !data_is_false(value)))
            add_field(walk, role, name, value);
    }
}

static bool has_merge_keys(const struct node *node)
{
    node = node_resolve(node);
    for (size_t i = 0; node && i < node_child_count(node); i++)
        if (has_merge_keys(&node->children[i]))
            return true;
    return node && (node->flags & NODE_HAS_MERGE);
}

struct field_survey fields_survey(struct arena *arena, const struct node *root)
{
    struct walk walk = {arena, field_tables};
    while (walk.table->kind && !data_is_kind(root, walk.table->group, walk.table->kind))
        walk.table++;
    if (!walk.table->kind)
        return walk.survey;
    const struct node *spec = NODE_AT(root, "spec");
    visit(&walk, STR(""), STR("spec"), has_merge_keys(spec) ? node_flatten(arena, spec) : spec);
    walk.survey.has_table = true;
    walk.survey.unmodelled = walk.names.len ? buf_finish(&walk.names, arena).ptr : NULL;
    return walk.survey;
}
