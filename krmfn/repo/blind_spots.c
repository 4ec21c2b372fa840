#include "repo/blind_spots.h"

#include "appliers/applier.h"
#include "kube/names.h"
#include "repo/argocd/destination.h"
#include "repo/fields.h"
#include "repo/files/data.h"
#include "repo/opaque.h"
#include "repo/own_source.h"
#include "repo/unknown.h"
#include "yaml/compare.h"

#define COMPARE_BY_HAND "Render each of the two sides yourself, and compare them with plan --from."

struct search {
    struct arena *arena;
    const struct graph *old, *now;
    const struct repo *repo; /* the new state */
    const struct tree_files *strays;
    struct blind_spots found;
    struct texts sources; /* that have been reported */
};

static void add(struct search *search, struct blind_spot spot)
{
    VEC_PUSH(search->arena, search->found, spot);
}

/* If the checkout has the new address as a remote, it holds the files of the new side. */
static bool is_other_address(const struct search *search, struct str old, struct str now)
{
    return texts_differ(source_plain_url(search->arena, old), source_plain_url(search->arena, now)) &&
           !source_is_remote((struct graph *)search->now, now);
}

/* What differs between two sources for which the same files stand, or NULL. */
static const char *source_difference(const struct search *search, const struct given_source *before,
                                     const struct given_source *now)
{
    if (is_other_address(search, before->url, now->url))
        return "address";
    return subject_equal(&now->id, &before->id) && !node_equal(now->revision, before->revision) ? "revision"
                                                                                                : NULL;
}

static void compare_sources(struct search *search, const struct unit *old, const struct unit *unit)
{
    struct arena *arena = search->arena;
    for (size_t i = 0; i < unit->given.len && i < old->given.len; i++) {
        const struct given_source *now = &unit->given.at[i];
        const char *difference = source_difference(search, &old->given.at[i], now);
        /* Every unit of a cluster may use the one Flux source. */
        if (!difference || (now->is_branch && now->id.namespace.len &&
                            !texts_add(arena, &search->sources, str_of(subject_title(arena, &now->id)))))
            continue;
        struct str reason =
            str_format(arena, "its source %.*s/%.*s changes its %s, and %s stands for both", SV(now->id.kind),
                       SV(now->id.name), difference, now->is_branch ? "the checkout" : "--source");
        add(search, (struct blind_spot){unit, .reason = reason.ptr, .remedy = COMPARE_BY_HAND});
        return;
    }
}

static void compare_destinations(struct search *search, const struct unit *old, const struct unit *unit)
{
    bool has_claims = false;
    if (!texts_differ(destination_of(old), destination_of(unit)))
        return;
    for (size_t i = 0; i < old->objects.len; i++)
        has_claims |= rendered_makes_claims(old->objects.at[i]);
    struct str reason =
        str_format(search->arena,
                   "its destination changes from %.*s to %.*s, and data does not follow to another cluster",
                   SV(destination_of(old)), SV(destination_of(unit)));
    if (has_claims)
        add(search, (struct blind_spot){unit, .reason = reason.ptr,
                                        .remedy = "If these are two clusters, see under REBUILD in claimpin "
                                                  "audit which claims start empty."});
}

/* Whether a template asks the cluster, or asks whether Helm upgrades, ahead of an object with a claim. */
static bool asks_before_claim(struct str text)
{
    struct str rest = {0};
    for (const char *const *word = KEYS("lookup \"", ".Release.IsInstall", ".Release.IsUpgrade"); *word;
         word++) {
        const char *at = text_find(text, str_of(*word));
        if (at && (!rest.ptr || at < rest.ptr))
            rest = str_slice(text, (size_t)(at - text.ptr), text.len);
    }
    return str_contains(rest, "kind: PersistentVolumeClaim") || str_contains(rest, "kind: StatefulSet");
}

/* A template of the unit that does so, lies in the checkout, and is not the same in the other state. */
static const struct tree_file *find_asking_template(const struct unit *unit, const struct graph *other)
{
    const struct task *task = task_of(unit);
    for (size_t i = 0; i < task->sight.files.len; i++) {
        struct tree_file *file = task->sight.files.at[i];
        while (file->original)
            file = file->original;
        if (file->tree != task->graph->tree || !str_contains(file->path, "templates/") ||
            !asks_before_claim(file->text))
            continue;
        struct tree_file *twin = tree_find(&other->tree->root, file->path).file;
        if (!twin || !str_equal(tree_identity(twin), tree_identity(file)))
            return file;
    }
    return NULL;
}

static void compare_templates(struct search *search, const struct unit *old, const struct unit *unit)
{
    if (!applier_rules(unit->owner.applier)->stores_release)
        return;
    const struct tree_file *file = find_asking_template(unit, search->old);
    if (!file && !(file = find_asking_template(old, search->now)))
        return;
    struct str reason = str_format(search->arena,
                                   "%s changes, and its claims depend on lookup or on whether Helm upgrades; "
                                   "claimpin renders an install with no cluster",
                                   tree_name(file));
    add(search, (struct blind_spot){unit, .reason = reason.ptr,
                                    .remedy = "Render the upgrade with helm upgrade --dry-run=server, and "
                                              "compare it with plan --from."});
}

/* The operator makes the cluster's first source and Kustomization from these fields. */
static void compare_instances(struct search *search, const struct rendered *object)
{
    const struct piece *twin = graph_find(search->old, &object->id);
    const struct node *before = twin ? NODE_AT(twin->rendered.root, "spec", "sync") : NULL;
    const struct node *after = NODE_AT(object->root, "spec", "sync");
    for (size_t side = 0; before && side < 2; side++) {
        const struct node *sync = side ? after : before;
        for (size_t i = 0; i < node_entries(sync); i++) {
            struct str key = node_key(sync, i);
            struct str old = node_text(node_get(before, key));
            struct str now = node_text(node_get(after, key));
            if (str_in(key, KEYS("interval", "provider", "pullSecret")) ||
                node_equal(node_get(before, key), node_get(after, key)) ||
                (str_is(key, "url") && !is_other_address(search, old, now)))
                continue;
            struct str reason = str_format(
                search->arena, "its sync.%.*s changes, so the cluster may follow other files", SV(key));
            add(search, (struct blind_spot){object->unit, object, reason.ptr, COMPARE_BY_HAND});
            return;
        }
    }
}

/* A fingerprint, or the text that SOPS made of the value. */
static struct str value_in(const struct piece *secret, const char *field, struct str key)
{
    struct str value = secret ? node_text(node_get(NODE_AT(secret->rendered.root, field), key)) : STR("");
    const struct document *written = secret ? secret->rendered.document : NULL;
    return written && str_is(value, "encrypted") ? node_text(node_get(NODE_AT(&written->root, field), key))
                                                 : value;
}

static void compare_secret(struct search *search, const struct rendered *volume, const struct subject *id)
{
    const struct piece *old = graph_find(search->old, id);
    const struct piece *now = graph_find(search->now, id);
    struct str spec = data_text(search->arena, NODE_AT(volume->root, "spec"));
    for (const char *const *field = KEYS("stringData", "data"); old && *field; field++) {
        const struct node *values = NODE_AT(old->rendered.root, *field);
        for (size_t i = 0; i < node_entries(values); i++) {
            struct str name = node_key(values, i);
            struct str value = str_or(value_in(now, "stringData", name), value_in(now, "data", name));
            if (str_equal(value_in(old, *field, name), value) ||
                !text_find(spec, unknown_mark(search->arena, name)))
                continue;
            struct str reason =
                str_format(search->arena, "it depends on ${%.*s}, which %s in Secret %.*s", SV(name),
                           value.len && !text_is_unknown(value) ? "changes" : "may change", SV(id->name));
            add(search, (struct blind_spot){volume->unit, volume, reason.ptr,
                                            "A volume's source cannot change. Check that the volume stays "
                                            "the same, or give a new volume another name.",
                                            !value.len || text_is_unknown(value) ||
                                                text_is_unknown(value_in(old, *field, name))});
        }
    }
}

/* A variable from a Secret is rendered as the same mark on both sides, whatever its value is. */
static void compare_variables(struct search *search, const struct rendered *volume)
{
    for (const struct owner *owner = &volume->unit->owner; owner; owner = owner->parent) {
        const struct node *references = NODE_AT(owner->root, "spec", "postBuild", "substituteFrom");
        for (size_t i = 0; i < node_items(references); i++)
            if (str_is(TEXT_AT(node_item(references, i), "kind"), "Secret"))
                compare_secret(search, volume,
                               &(struct subject){STR("Secret"), owner->id.namespace,
                                                 TEXT_AT(node_item(references, i), "name")});
    }
}

/* The stray file that lies at a path which a field below `node` names, or NULL. */
static const struct tree_file *find_named_stray(const struct search *search, const struct node *node,
                                                bool is_path)
{
    const struct tree_file *file = NULL;
    struct str path = source_fixed_part(node_text(node));
    struct str rest;
    bool names_folder =
        is_path && !str_starts(path, "/") && path_join(search->arena, STR(""), path, &path) && path.len;
    for (size_t i = 0; names_folder && !file && i < search->strays->len; i++)
        file = path_within(search->strays->at[i]->path, path, &rest) ? search->strays->at[i] : NULL;
    for (size_t i = 0; !file && i < node_items(node); i++)
        file = find_named_stray(search, node_item(node, i), is_path);
    for (size_t i = 0; !file && i < node_entries(node); i++)
        file = find_named_stray(search, node_value(node, i), opaque_is_path_key(node_key(node, i)));
    return file;
}

/* A resource that names a folder of manifests may be an applier that claimpin has never heard of. */
static void check_named_folders(struct search *search, const struct rendered *object)
{
    if (!str_contains(object->id.api_version, ".") || fields_survey(search->arena, object->root).has_table ||
        str_is(object->id.kind, "FluxInstance") || repo_unit(search->repo, &object->id))
        return;
    const struct tree_file *file = find_named_stray(search, NODE_AT(object->root, "spec"), false);
    if (!file)
        return;
    struct str reason =
        str_format(search->arena, "it may apply %s, which changes, and claimpin does not follow its kind",
                   tree_name(file));
    add(search, (struct blind_spot){object->unit, object, reason.ptr, COMPARE_BY_HAND});
}

static void compare_units(struct search *search, const struct unit *old, const struct unit *unit)
{
    compare_sources(search, old, unit);
    compare_destinations(search, old, unit);
    compare_templates(search, old, unit);
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        if (str_is(object->id.kind, "FluxInstance"))
            compare_instances(search, object);
        else if (str_is(object->id.kind, "PersistentVolume") && text_is_unknown(object->text) &&
                 graph_find(search->old, &object->id))
            compare_variables(search, object);
        else if (search->strays->len)
            check_named_folders(search, object);
    }
}

struct blind_spots blind_spots_find(const struct repo *old, const struct repo *now,
                                    const struct tree_files *strays)
{
    const struct graph *graph = task_of(now->units.at[0])->graph;
    struct search search = {graph->arena, task_of(old->units.at[0])->graph, graph, now, strays};
    for (size_t i = 0; i < now->units.len; i++) {
        const struct unit *unit = now->units.at[i];
        const struct unit *twin = i ? repo_unit(old, &unit->owner.id) : old->units.at[0];
        if (twin && unit == repo_unit(now, &unit->owner.id))
            compare_units(&search, twin, unit);
    }
    return search.found;
}
