#include "fix/release.h"

#include "base/closest.h"
#include "base/rules.h"
#include "edit/refusals.h"
#include "fix/patches.h"
#include "yaml/compare.h"
#include "yaml/draft.h"
#include "yaml/rewrite.h"
#include "yaml/value.h"

bool release_read(struct files *files, const char *path, const char *name, struct release *release)
{
    struct documents documents = {0};
    struct closest closest = {.wanted = str_of(name)};
    size_t count = 0;
    release->file = file_read(files, path);
    if (!release->file ||
        !stream_read_all(&release->file->source, files->findings, &rule_bad_input, &documents))
        return false;
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        if (!str_is(TEXT_AT(root, "kind"), "HelmRelease"))
            continue;
        closest_offer(&closest, TEXT_AT(root, "metadata", "name"));
        if (!name || str_is(TEXT_AT(root, "metadata", "name"), name)) {
            release->document = &documents.at[i];
            count++;
        }
    }
    if (count == 1)
        return true;
    findings_add(files->findings, &rule_bad_usage, ERROR, (struct place){.source = &release->file->source},
                 "the file has %zu HelmReleases%s%s%s", count, name ? " called " : "", name ? name : "",
                 count ? "" : closest_hint(files->findings->arena, &closest))
        ->remedy = "Give --release a file with one HelmRelease, or choose one with --release-name.";
    return false;
}

struct str release_namespace(const struct release *release, const struct overlays *overlays)
{
    const struct node *root = &release->document->root;
    const struct overlay *any = overlays_moving(overlays, STR(""));
    struct str given = overlays_target(overlays);
    if (!given.len && any && !overlays_moving(overlays, any->namespace))
        given = any->namespace;
    return str_or(TEXT_AT(root, "spec", "targetNamespace"),
                  str_or(given, TEXT_AT(root, "metadata", "namespace")));
}

struct str release_name(struct arena *arena, const struct release *release)
{
    const struct node *root = &release->document->root;
    struct str target = TEXT_AT(root, "spec", "targetNamespace");
    return str_or(TEXT_AT(root, "spec", "releaseName"),
                  str_format(arena, "%.*s%s%.*s", SV(target), target.len ? "-" : "",
                             SV(TEXT_AT(root, "metadata", "name"))));
}

struct place release_place(const struct release *release, const struct node *node)
{
    return (struct place){&release->file->source, (node ? node : &release->document->root)->start};
}

static bool is_own_patch(const struct node *patch)
{
    return str_starts(TEXT_AT(patch, "patch"), PATCH_MARK);
}

static size_t own_patches(const struct node *entry)
{
    const struct node *patches = NODE_AT(entry, "kustomize", "patches");
    size_t count = 0;
    for (size_t i = 0; i < node_items(patches); i++)
        count += is_own_patch(node_item(patches, i));
    return count;
}

static bool is_own_entry(const struct node *entry)
{
    return node_entries(entry) == 1 && node_entries(NODE_AT(entry, "kustomize")) == 1 && own_patches(entry) &&
           own_patches(entry) == node_items(NODE_AT(entry, "kustomize", "patches"));
}

/* Someone may have added to claimpin's entry; what they added stays, in an entry of its own. */
static struct node without_own_patches(struct arena *arena, const struct node *entry)
{
    struct node rest = *entry;
    struct path path = PATH("kustomize", "patches");
    const struct node *patches = path_get(entry, &path);
    for (size_t i = node_items(patches); i-- > 0;) {
        struct path patch = path_index(path, i);
        if (is_own_patch(node_item(patches, i)))
            draft_remove(arena, &rest, &patch);
    }
    return rest;
}

/* A new entry goes first: its positions in lists are the chart's, which another entry could change. */
static const struct node *new_entries(struct arena *arena, const struct node *old, const struct node *entry,
                                      bool goes_last)
{
    struct node *entries = value_list(arena);
    size_t place = 0;
    for (size_t i = node_items(old); i-- > 0;)
        place = own_patches(node_item(old, i)) ? i : place;
    if (!old || !old->len) {
        value_push(arena, entries, entry);
        return entries;
    }
    for (size_t i = 0; i < node_items(old); i++) {
        struct node rest = without_own_patches(arena, &old->children[i]);
        if (i == place && !goes_last)
            value_push(arena, entries, entry);
        if (!is_own_entry(&old->children[i]))
            value_push(arena, entries, &rest);
    }
    value_push(arena, entries, goes_last ? entry : NULL);
    return entries;
}

bool release_has(struct arena *arena, const struct release *release, const struct node *entry)
{
    const struct node *old = NODE_AT(&release->document->root, "spec", "postRenderers");
    return node_items(old) ? node_equal(old, new_entries(arena, old, entry, false)) : !entry;
}

bool release_update(struct findings *findings, const struct release *release, const struct node *entry)
{
    struct arena *arena = findings->arena;
    const struct node *root = &release->document->root;
    struct path path = PATH("spec", "postRenderers");
    const struct node *old = path_get(root, &path);
    const struct node *entries =
        new_entries(arena, node_is(old, NODE_LIST) ? old : NULL, entry, release->goes_last);
    if (node_equal(old, entries) || (!old && !entries->len))
        return true;
    size_t at = root->start;
    const char *hazard = NODE_AT(root, "sops") ? "SOPS encryption" : path_hazard(root, &path, &at);
    if (!hazard && old && !node_is(old, NODE_LIST))
        hazard = "a value that is no list";
    if (!hazard) {
        struct node draft = *root;
        if (entries->len)
            draft_set_items(arena, &draft, &path, entries);
        else
            draft_remove(arena, &draft, &path);
        struct rewriter rewriter = {.arena = arena, .out = &release->file->splices};
        hazard = rewrite_document(&rewriter, release->document, &draft) ? NULL : "the layout around it";
        rewriter_free(&rewriter);
    }
    if (hazard)
        findings_add(findings, &rule_unsafe_edit, ERROR, (struct place){&release->file->source, at, NULL},
                     "spec.postRenderers cannot be edited safely, because of %s", hazard)
            ->remedy = "Leave out --release, and paste what claimpin flux prints.";
    return !hazard;
}
