#include "fix/seen_builds.h"

#include "repo/own_source.h"

static const struct texts *files_of(struct arena *arena, const struct unit *unit)
{
    struct texts *files = NEW(arena, struct texts);
    for (size_t i = 0; i < unit->objects.len; i++)
        texts_add(arena, files, str_copy(arena, str_of(unit->objects.at[i]->path)));
    return files;
}

static bool is_kind(const struct unit *unit, const char *kind)
{
    return str_is(unit->owner.id.kind, kind);
}

static void add_unit(struct arena *arena, struct seen_builds *seen, struct str root, const struct unit *unit)
{
    const struct rendered *manifest = unit->manifest;
    const struct node *spec = NODE_AT(unit->owner.root, "spec");
    const struct node *sources = is_kind(unit, "Application") ? source_list(arena, spec) : NULL;
    struct seen_build build = {
        str_copy(arena, str_of(manifest->path)),
        str_copy(arena, TEXT_AT(manifest->document ? &manifest->document->root : NULL, "metadata", "name")),
        .only = unit->unexamined ? files_of(arena, unit) : NULL};
    for (size_t i = 0; i < (sources ? node_items(sources) : 1); i++) {
        if (!is_kind(unit, "ApplicationSet") && !is_kind(unit, "ResourceSet"))
            build.folder = path_resolve_in(
                arena, root, str_or(TEXT_AT(sources ? node_item(sources, i) : spec, "path"), STR(".")));
        VEC_PUSH(arena, *seen, build);
    }
}

void seen_builds_add(struct arena *arena, struct seen_builds *seen, struct str root,
                     const struct paths *entries, const struct repo *repo)
{
    for (size_t i = 0; i < entries->len; i++)
        VEC_PUSH(arena, *seen,
                 (struct seen_build){
                     .folder = path_resolve_in(arena, root, str_or(str_of(entries->at[i]), STR(".")))});
    for (size_t i = 0; i < repo->units.len; i++) {
        const struct unit *unit = repo->units.at[i];
        if (unit->manifest && !is_kind(unit, "HelmRelease") && (!unit->unexamined || unit->objects.len))
            add_unit(arena, seen, root, unit);
    }
}

void seen_builds_find_others(struct other_builds *others, struct findings *findings, struct str root,
                             const struct seen_builds *seen, const struct repo *repo)
{
    other_builds_find(others, findings, root, seen->at, seen->len);
    for (size_t i = 0; i < repo->units.len; i++) {
        const struct unit *unit = repo->units.at[i];
        bool is_followed = !unit->is_elsewhere &&
                           (!unit->unexamined || (unit->objects.len && !is_kind(unit, "ApplicationSet")));
        if (!is_followed && (is_kind(unit, "Application") || is_kind(unit, "ApplicationSet")))
            other_builds_add(others, unit->owner.root, subject_title(findings->arena, &unit->owner.id));
    }
}
