#include "source/overlays/kustomization.h"

#include <sys/stat.h>

#include "base/rules.h"
#include "source/paths.h"

static const char *const file_names[] = {"kustomization.yaml", "kustomization.yml", "Kustomization", NULL};
static const char *const patch_keys[] = {"patches", "patchesStrategicMerge", "patchesJson6902", NULL};

bool kustomization_is_file_name(struct str name)
{
    return str_in(name, file_names);
}

bool file_name_may_hold_manifests(struct str name)
{
    return (str_ends(name, ".yaml") || str_ends(name, ".yml") || str_ends(name, ".json")) &&
           !kustomization_is_file_name(name);
}

static struct arena *arena_of(const struct kustomizations *all)
{
    return all->findings->arena;
}

static struct part *find(const struct kustomizations *all, struct str path)
{
    return dict_get(&all->by_path, KEY(path));
}

const struct part *kustomizations_find(const struct kustomizations *all, struct str path)
{
    static const struct part unknown;
    const struct part *part = find(all, path);
    return part ? part : &unknown;
}

static struct part *new_part(struct kustomizations *all, struct str path)
{
    struct part *part = NEW(arena_of(all), struct part);
    part->path = path;
    VEC_PUSH(arena_of(all), all->parts, part);
    return part;
}

static struct part *part_at(struct kustomizations *all, struct str path)
{
    struct part *part = find(all, path);
    if (!part) {
        part = new_part(all, path);
        dict_add(arena_of(all), &all->by_path, KEY(path), part);
    }
    return part;
}

/* Only a regular file is opened: a name in a kustomization may lead to a pipe. */
static const struct source *read_source(struct kustomizations *all, const char *path,
                                        struct findings *findings)
{
    struct arena *arena = arena_of(all);
    struct files files = {findings};
    const struct file *file = path_is_file(path) ? file_read(&files, path) : NULL;
    const struct source *source = file ? source_new(arena, path, str_copy(arena, file->source.text)) : NULL;
    files_close(&files);
    return source;
}

static const struct node *first_document(const struct source *source, struct findings *findings)
{
    struct documents documents = {0};
    return source && stream_read_all(source, findings, &rule_bad_input, &documents) && documents.len
               ? &documents.at[0].root
               : NULL;
}

static void read_part(struct kustomizations *all, struct part *part, bool is_input)
{
    struct findings unheard = {.arena = arena_of(all)};
    struct findings *findings = is_input ? all->findings : &unheard;
    const struct source *source = NULL;
    if (part->is_read)
        return;
    part->is_read = true;
    for (const char *const *name = file_names; *name && !source; name++)
        source = read_source(all, str_format(arena_of(all), "%.*s/%s", SV(part->path), *name).ptr, findings);
    part->root = first_document(source, findings);
}

void kustomizations_read(struct kustomizations *all, struct str folder, bool is_input)
{
    read_part(all, part_at(all, folder), is_input);
}

static void include(struct kustomizations *all, struct part *includer, struct str path)
{
    if (!path.len)
        return;
    struct part *part = part_at(all, path);
    part->is_listed = true;
    part->includers++;
    VEC_PUSH(arena_of(all), includer->includes, part);
}

static void include_list(struct kustomizations *all, struct part *includer, const struct node *list)
{
    for (size_t i = 0; i < node_items(list); i++)
        include(all, includer, path_resolve_in(arena_of(all), includer->path, node_text(node_item(list, i))));
}

/* Flux takes all that is in a folder with no kustomization. */
static void expand(struct kustomizations *all, struct part *folder)
{
    struct paths names = {0};
    read_part(all, folder, false);
    if (folder->root || folder->is_expanded)
        return;
    folder->is_expanded = true;
    folder_list(arena_of(all), str_copy(arena_of(all), folder->path).ptr, &names);
    for (size_t i = 0; i < names.len; i++) {
        struct str path = str_format(arena_of(all), "%.*s/%s", SV(folder->path), names.at[i]);
        struct stat status;
        if (lstat(path.ptr, &status) == 0 && S_ISDIR(status.st_mode)) {
            include(all, folder, path);
            expand(all, part_at(all, path));
        } else if (file_name_may_hold_manifests(str_of(names.at[i]))) {
            include(all, folder, str_of(path_resolve(arena_of(all), path.ptr)));
        }
    }
}

void kustomizations_add_flux(struct kustomizations *all, const struct node *root, const char *file,
                             struct str folder)
{
    struct part *part = new_part(all, folder);
    part->is_read = true;
    part->name = TEXT_AT(root, "metadata", "name");
    part->file = str_of(path_resolve(arena_of(all), file));
    part->root = NODE_AT(root, "spec");
    part->overlay = NEW(arena_of(all), struct overlay);
    *part->overlay = (struct overlay){
        str_format(arena_of(all), "the Flux Kustomization %.*s in %s", SV(part->name), file).ptr, folder,
        .is_flux = true};
    include(all, part, folder);
    expand(all, part_at(all, folder));
}

void kustomizations_add_autoscaler(struct kustomizations *all, const struct node *root, const char *file)
{
    all->has_autoscalers = true;
    dict_add(arena_of(all), &all->autoscalers_by_file, KEY(str_of(path_resolve(arena_of(all), file))), root);
}

static void add_autoscalers(struct kustomizations *all, struct overlay *overlay, struct str folder,
                            const struct node *resources)
{
    for (size_t i = 0; all->has_autoscalers && i < node_items(resources); i++) {
        struct str path = path_resolve_in(arena_of(all), folder, node_text(node_item(resources, i)));
        for (const struct link *link = dict_find(&all->autoscalers_by_file, KEY(path)); link;
             link = link->next)
            overlay_add_autoscaler(arena_of(all), overlay, link->value);
    }
}

static void mark_fragments(struct kustomizations *all, struct str folder, const struct node *list)
{
    for (size_t i = 0; i < node_items(list); i++) {
        const struct node *item = node_item(list, i);
        struct str names[2] = {str_or(node_text(item), TEXT_AT(item, "path"))};
        struct str key;
        str_cut(names[0], '=', &key, &names[1]);
        for (size_t j = 0; j < COUNT(names); j++) {
            struct str path = path_resolve_in(arena_of(all), folder, names[j]);
            if (path.len)
                part_at(all, path)->is_fragment = true;
        }
        mark_fragments(all, folder, NODE_AT(item, "files"));
    }
}

/* An entry is a path or the patch itself, or a mapping with either. */
static const struct source *source_of(struct kustomizations *all, struct str folder, const struct node *entry)
{
    struct findings unheard = {.arena = arena_of(all)};
    struct str path = str_or(node_text(entry), TEXT_AT(entry, "path"));
    const struct source *file = read_source(all, path_resolve_in(arena_of(all), folder, path).ptr, &unheard);
    return file ? file : source_new(arena_of(all), "", str_or(node_text(entry), TEXT_AT(entry, "patch")));
}

static void add_replacements(struct kustomizations *all, struct overlay *overlay, struct str folder,
                             const struct node *list)
{
    struct findings unheard = {.arena = arena_of(all)};
    for (size_t i = 0; i < node_items(list); i++) {
        const struct node *entry = node_item(list, i);
        if (NODE_AT(entry, "path"))
            entry = first_document(source_of(all, folder, entry), &unheard);
        overlay_add_replacement(arena_of(all), overlay, entry);
        for (size_t j = 0; j < node_items(entry); j++)
            overlay_add_replacement(arena_of(all), overlay, node_item(entry, j));
    }
}

static void add_own_changes(struct kustomizations *all, struct overlay *overlay, struct str folder,
                            const struct node *root)
{
    const struct node *replicas = NODE_AT(root, "replicas");
    struct str namespace = str_or(TEXT_AT(root, "targetNamespace"), TEXT_AT(root, "namespace"));
    overlay->namespace = str_or(overlay->namespace, namespace);
    overlay->renames |= TEXT_AT(root, "namePrefix").len || TEXT_AT(root, "nameSuffix").len;
    overlay->forces |= overlay->is_flux && str_is_any_case(TEXT_AT(root, "force"), "true");
    for (const char *const *key = patch_keys; *key; key++) {
        for (size_t i = 0; i < node_items(NODE_AT(root, *key)); i++) {
            const struct node *entry = node_item(NODE_AT(root, *key), i);
            overlay_add_patch(arena_of(all), overlay, source_of(all, folder, entry), NODE_AT(entry, "target"),
                              &all->amendments);
        }
    }
    for (size_t i = 0; i < node_items(replicas); i++)
        overlay_add_replicas(arena_of(all), overlay, node_item(replicas, i));
    add_replacements(all, overlay, folder, NODE_AT(root, "replacements"));
    add_autoscalers(all, overlay, folder, NODE_AT(root, "resources"));
    overlay_add_common_markers(arena_of(all), overlay, root);
}

/* A component acts on the resources of the kustomization that lists it. */
static void add_changes(struct kustomizations *all, struct part *user, const struct node *root)
{
    struct part first = {user->path, .root = root};
    VEC(const struct part *) pending = {0};
    VEC_PUSH(arena_of(all), pending, &first);
    for (size_t next = 0; next < pending.len; next++) {
        const struct part *part = pending.at[next];
        const struct node *components = NODE_AT(part->root, "components");
        add_own_changes(all, user->overlay, part->path, part->root);
        for (size_t i = 0; !str_is(TEXT_AT(root, "kind"), "Component") && i < node_items(components); i++) {
            struct str path = path_resolve_in(arena_of(all), part->path, node_text(node_item(components, i)));
            struct part *component = path.len ? part_at(all, path) : NULL;
            if (!component || component->last_user == user)
                continue;
            component->last_user = user;
            read_part(all, component, false);
            VEC_PUSH(arena_of(all), pending, component);
        }
    }
}

static void follow(struct kustomizations *all, struct part *part, const struct node *root)
{
    for (const char *const *key = KEYS("resources", "bases", "components"); *key; key++)
        include_list(all, part, NODE_AT(root, *key));
    for (const char *const *key = patch_keys; *key; key++)
        mark_fragments(all, part->path, NODE_AT(root, *key));
    for (const char *const *key = KEYS("configMapGenerator", "secretGenerator"); *key; key++)
        mark_fragments(all, part->path, NODE_AT(root, *key));
    if (!part->overlay) {
        part->overlay = NEW(arena_of(all), struct overlay);
        part->overlay->folder = part->path;
        part->overlay->title = str_format(arena_of(all), "the kustomization in %.*s", SV(part->path)).ptr;
    }
    add_changes(all, part, root);
}

/* Returns the number of parts, which grows as they are read. */
static size_t follow_from(struct kustomizations *all, size_t next)
{
    for (; next < all->parts.len; next++) {
        struct part *part = all->parts.at[next];
        read_part(all, part, false);
        if (part->root)
            follow(all, part, part->root);
    }
    return next;
}

/* Which Flux Kustomizations a patch reaches is judged by their names alone. */
static void amend(struct kustomizations *all)
{
    struct dict by_name = {0};
    struct amendments amendments = all->amendments;
    all->amendments = (struct amendments){0};
    for (size_t i = 0; i < amendments.len; i++)
        dict_add(arena_of(all), &by_name, KEY(amendments.at[i].name), amendments.at[i].spec);
    for (size_t i = 0; i < all->parts.len; i++) {
        struct part *part = all->parts.at[i];
        const struct str names[] = {part->name, STR("")};
        for (size_t j = 0; part->name.len && j < COUNT(names); j++)
            for (const struct link *link = dict_find(&by_name, KEY(names[j])); link; link = link->next)
                follow(all, part, link->value);
    }
}

/* A part shares the set of its only includer, until it needs one of its own. */
static struct bits *own_numbers(struct arena *arena, const struct overlay_catalogue *catalogue,
                                struct part *part)
{
    if (!part->own_overlays) {
        part->own_overlays = NEW(arena, struct overlays);
        part->own_overlays->catalogue = catalogue;
        if (part->overlays)
            bits_merge(arena, &part->own_overlays->numbers, &part->overlays->numbers);
        part->overlays = part->own_overlays;
    }
    return &part->own_overlays->numbers;
}

/* From the top down, each part after all that include it. kustomize refuses a circle, so those in one are
 * left with what reached them. */
static void hand_down_overlays(struct kustomizations *all)
{
    struct arena *arena = arena_of(all);
    struct overlay_catalogue *catalogue = NEW(arena, struct overlay_catalogue);
    VEC(struct part *) ready = {0};
    for (size_t i = 0; i < all->parts.len; i++)
        if (!all->parts.at[i]->includers)
            VEC_PUSH(arena, ready, all->parts.at[i]);
    for (size_t next = 0; next < ready.len; next++) {
        struct part *part = ready.at[next];
        struct overlay *overlay = part->overlay;
        if (overlay &&
            (overlay->is_flux || overlay->namespace.len || overlay->renames || overlay->patched.len)) {
            overlay_enter(arena, catalogue, overlay);
            bits_add(arena, own_numbers(arena, catalogue, part), overlay->number);
        }
        for (size_t i = 0; i < part->includes.len; i++) {
            struct part *included = part->includes.at[i];
            if (!included->overlays)
                included->overlays = part->overlays;
            else if (part->overlays && part->overlays != included->overlays)
                bits_merge(arena, own_numbers(arena, catalogue, included), &part->overlays->numbers);
            if (!--included->includers)
                VEC_PUSH(arena, ready, included);
        }
    }
}

void kustomizations_finish(struct kustomizations *all)
{
    size_t followed = follow_from(all, 0);
    amend(all);
    follow_from(all, followed);
    hand_down_overlays(all);
}
